"""The verdict on text that the search never saw."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from anaphora.model import Annotated
from anaphora.scoring import CONLL, FIVE, Difference, bootstrap
from anaphora.settings import Settings
from anaphora.tuning.choice import title
from anaphora.tuning.fragments import cut, mention_count
from anaphora.tuning.job import Experiment
from anaphora.tuning.trials import Trial, Trials, Workplace

ENOUGH = 6
"""With fewer documents to resample, no gain could ever be told from chance."""
FRAGMENT_SIZES = 50, 200
LEVEL = 0.05
SAMPLES = 2000
_KEEP = "Keep the a priori settings, or tune on more text."


class Gains(NamedTuple):
    """Three settings on the same documents or fragments."""

    unit: str
    size: int
    baseline: Trial
    prior: Trial
    tuned: Trial
    gains: dict[str, Difference]
    """From `prior` to `tuned`, by measure."""


class HeldOut(NamedTuple):
    """Scores on whole documents, and where those are too few for an interval, on fragments too."""

    documents: Gains
    fragments: Gains | None

    @property
    def resampled(self) -> Gains:
        """The comparison whose intervals count."""
        return self.fragments or self.documents

    def doubt(self, measure: str) -> str | None:
        """Why the tuned settings cannot be called better, unless they can."""
        comparison = self.resampled
        if comparison.tuned is comparison.prior:
            return "the search found no gain beyond noise, and kept the a priori settings."
        gain = comparison.gains[measure]
        whole = self.documents.gains[measure].difference
        low, high = gain.interval
        # Fragments are scored by themselves, so their gain is not that of the whole documents.
        before = f"{100 * whole:+z.1f} on whole documents; " if self.fragments else ""
        figures = (
            f"{title(measure)} {before}{100 * gain.difference:+z.1f} on {comparison.unit}s, "
            "with a 95% interval of "
            f"{100 * low:+z.1f} to {100 * high:+z.1f}, p = {gain.p:.3f}"
        )
        if gain.p < LEVEL and min(low, whole) > 0:
            return None
        if gain.p < LEVEL and max(high, whole) < 0:
            return f"the tuned settings lose on held-out text ({figures}). {_KEEP}"
        advice = "More annotated text would tell." if whole > 0 else _KEEP
        return f"the gain on held-out text is within noise ({figures}). {advice}"


def evaluate(
    experiment: Experiment,
    documents: Sequence[Annotated],
    workplace: Workplace,
    settings: tuple[Settings, Settings, Settings],
    seed: int,
) -> HeldOut:
    """Score the baseline, a priori and tuned settings."""
    shown = list(dict.fromkeys((*FIVE, "five", "conll", *experiment.measures)))
    counted = replace(experiment, measures=tuple(dict.fromkeys((*experiment.measures, *CONLL))))

    def compare(unit: str, texts: Sequence[Annotated]) -> Gains:
        baseline, prior, tuned = Trials(counted, texts, workplace).run(settings, "held out")
        gains = bootstrap(prior.fragments(), tuned.fragments(), shown, samples=SAMPLES, seed=seed)
        return Gains(unit, len(texts), baseline, prior, tuned, gains)

    whole = compare("document", documents)
    smallest, largest = FRAGMENT_SIZES
    pieces = cut(documents, min(max(mention_count(documents) // 12, smallest), largest))
    few = len(documents) < min(ENOUGH, len(pieces))
    return HeldOut(whole, compare("fragment", pieces) if few else None)
