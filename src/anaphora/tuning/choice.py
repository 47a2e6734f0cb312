"""Which behaviour to adopt: by agreement of measures and fragments, or by one measure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from anaphora.model import choose
from anaphora.scoring import CONLL, FIVE, MEASURES, Counts, counts
from anaphora.settings import Settings
from anaphora.tuning.trials import Trial

AGREEMENT = "agreement"
TIE = 0.0005
"""Scores this close are tied: they differ by less than shows at one decimal of a point."""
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
        """The figure that every adopted change raises."""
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

    def choose(self, current: Trial, candidates: Sequence[Trial], prior: Settings) -> Trial:
        """The trial to go on from. In a tie, the one nearest to the a priori settings wins."""
        floor = self.value(current)
        best: list[Trial] = []
        for trial in sorted(candidates, key=self.value, reverse=True):
            value = self.value(trial)
            if value <= floor + TIE or (best and value < self.value(best[0]) - TIE):
                break
            if self.name != AGREEMENT or agreed(current, trial):
                best.append(trial)
        if not best:
            away = distance(current, prior)
            nearer = [t for t in candidates if distance(t, prior) < away and self.value(t) >= floor]
            best = nearer or [current]
        return min(best, key=lambda trial: (distance(trial, prior), -self.value(trial)))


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
