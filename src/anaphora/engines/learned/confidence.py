"""How sure a link is: the chance that a mention and the one before it in its entity corefer."""

import math
from collections.abc import Sequence

from anaphora.engines.learned.referent import Trace
from anaphora.model import Language, Mention
from anaphora.text.pronouns import pronoun

UNCALIBRATED = (1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0)


def signs(
    probability: float, trace: Trace, earlier: Trace, language: Language
) -> tuple[float, ...]:
    """The entity's log odds, the log chance that each of the two spans is a mention, and 1.

    The first and the last come again for a pronoun, whose odds are the more trustworthy. Last is
    whether the grammatical person changes, which makes the link a guess at who speaks.
    """
    probability = min(max(probability, 1e-4), 1 - 1e-4)
    odds = math.log(probability / (1 - probability))
    doubts = (-math.log1p(math.exp(-max(each.evidence, -20))) for each in (trace, earlier))
    pronominal = float(trace.mention.pronominal)
    shifts = _person(trace.mention, language) != _person(earlier.mention, language)
    return odds, *doubts, 1.0, odds * pronominal, pronominal, float(shifts)


def calibrated(weights: Sequence[float], values: Sequence[float]) -> float:
    """A logistic regression over the `signs`. Older models have no weight for the last."""
    logit = sum(weight * value for weight, value in zip(weights, values, strict=False))
    return round(1 / (1 + math.exp(-max(logit, -30))), 4)


def _person(mention: Mention, language: Language) -> int:
    found = pronoun(mention.text, language) if mention.pronominal else None
    return found.person if found else 3
