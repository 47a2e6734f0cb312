"""How sure a link is: the chance that a mention and the one before it in its entity corefer."""

import math
from collections.abc import Sequence

UNCALIBRATED = (1.0, 1.0, 1.0, 0.0, 0.0, 0.0)


def signs(
    probability: float, evidence: float, earlier_evidence: float, pronominal: bool
) -> tuple[float, ...]:
    """The entity's log odds, the log chance that each of the two spans is a mention, and 1.

    The first and the last come again for a pronoun, whose odds are the more trustworthy.
    """
    probability = min(max(probability, 1e-4), 1 - 1e-4)
    odds = math.log(probability / (1 - probability))
    doubts = (-math.log1p(math.exp(-max(score, -20))) for score in (evidence, earlier_evidence))
    return odds, *doubts, 1.0, odds * pronominal, float(pronominal)


def calibrated(weights: Sequence[float], values: Sequence[float]) -> float:
    """A logistic regression over the `signs`."""
    logit = sum(weight * value for weight, value in zip(weights, values, strict=True))
    return round(1 / (1 + math.exp(-max(logit, -30))), 4)
