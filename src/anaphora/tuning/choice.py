"""Which behaviour to adopt: by agreement of measures and fragments, or by one measure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from anaphora.model import choose
from anaphora.scoring import CONLL, FIVE, MEASURES, Counts, counts
from anaphora.settings import Settings
from anaphora.tuning.trials import Trial

AGREEMENT = "agreement"
DOUBT = 4
"""A gain that this many mentions could make is a tie: chasing those loses on held-out text."""
MOST_DOUBT = 0.01
"""A gain of a point is no tie, however small the corpus."""
LEAST_GAIN = 0.0005
"""Nor is a gain worth another round if it does not show at one decimal of a point."""
SAME = 1e-6
"""Scores this close differ only by rounding."""

_SHORT = {"five": "Mean of five", "core": "C", "information": "H"}


def title(measure: str) -> str:
    """A measure's name, short enough for a column."""
    return _SHORT.get(measure) or counts.title(measure)


@dataclass(frozen=True)
class Objective:
    """`agreement`, or the one measure to maximise."""

    name: str = AGREEMENT

    def __post_init__(self) -> None:
        choose("objective", self.name, (AGREEMENT, "five", "conll", *MEASURES))

    @property
    def measure(self) -> str:
        """The figure that a choice is judged on."""
        return "five" if self.name == AGREEMENT else self.name

    @property
    def climbed(self) -> str:
        """The figure that unbounded sources are searched on. Kappa is the most sensitive."""
        return "kappa" if self.name == AGREEMENT else self.name

    @property
    def counted(self) -> tuple[str, ...]:
        """The measures that a trial must count."""
        own = {"conll": CONLL, "five": ()}.get(self.measure, (self.measure,))
        return tuple(dict.fromkeys((*FIVE, *own)))

    def value(self, trial: Trial) -> float:
        """That figure over all fragments."""
        return trial.total.value(self.measure)


class Judge:
    """Chooses among trials on some text. The a priori settings win every tie."""

    def __init__(self, objective: Objective, prior: Settings, mentions: int) -> None:
        self._objective, self._prior = objective, prior
        self._agreeing = objective.name == AGREEMENT
        self._toll = min(DOUBT / mentions, MOST_DOUBT) if self._agreeing else SAME
        self._least_gain = max(LEAST_GAIN, self._toll) if self._agreeing else 0.0

    def merit(self, trial: Trial) -> float:
        """The score, less a toll for each source that departs from its a priori behaviour."""
        return self._objective.value(trial) - self._toll * distance(trial, self._prior)

    def choose(self, current: Trial, candidates: Iterable[Trial]) -> Trial:
        """The trial to go on from. Its merit is higher at each change, so every search ends."""
        merit, away = self.merit(current), distance(current, self._prior)
        floor = self._objective.value(current) + self._least_gain
        for trial in sorted(candidates, key=self.merit, reverse=True):
            if self.merit(trial) <= merit:
                break
            if distance(trial, self._prior) < away or (
                self._objective.value(trial) > floor
                and (not self._agreeing or agreed(current, trial))
            ):
                return trial
        return current


def agreed(current: Trial, rival: Trial) -> bool:
    """Whether more of the five measures rise than fall, in all and counted fragment by fragment."""
    return (
        _margin([(current.total, rival.total)]) > 0
        and _margin(zip(current.fragments(), rival.fragments(), strict=True)) > 0
    )


def distance(trial: Trial, settings: Settings) -> int:
    """In how many sources a trial departs from some settings."""
    return sum(value != settings[name] for name, value in trial.settings.items())


def optima(trials: Sequence[Trial], fragment: int | None) -> dict[str, list[Trial]]:
    """For each of the five measures, the trials that do best on a fragment (Table 4)."""
    scored = [trial.on(fragment) for trial in trials]
    found = {}
    for measure in FIVE:
        values = [one.value(measure) for one in scored]
        top = max(values) - SAME
        found[measure] = [t for t, value in zip(trials, values, strict=True) if value >= top]
    return found


def _margin(pairs: Iterable[tuple[Counts, Counts]]) -> int:
    gaps = [b.value(measure) - a.value(measure) for a, b in pairs for measure in FIVE]
    return sum(gap > SAME for gap in gaps) - sum(gap < -SAME for gap in gaps)
