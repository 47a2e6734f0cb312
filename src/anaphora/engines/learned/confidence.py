"""How sure a link is: the chance that a mention and the one before it in its entity corefer."""

import math
from pathlib import Path

from anaphora import fitted
from anaphora.engines.learned.folder import inline_calibration
from anaphora.engines.learned.referent import Trace
from anaphora.fitted import Feature, Scorer, Task
from anaphora.model import Language, Mention, Scheme
from anaphora.text.pronouns import pronoun

LINKS = Task(
    "links",
    [
        Feature("log odds", prior=1),
        Feature("mention's log chance", prior=1),
        Feature("antecedent's log chance", prior=1),
        "pronoun's log odds",
        "pronoun",
        "change of person",
    ],
)
_INLINE_BIAS = 3
"""Where the bias stands among the weights in the `model.json` of release 0.1."""


def link_features(
    probability: float, trace: Trace, earlier: Trace, language: Language
) -> dict[str, float]:
    """The `LINKS` features of a mention that joins an entity with some probability.

    A pronoun's odds are the more trustworthy. A change of person is a guess at who speaks.
    """
    probability = min(max(probability, 1e-4), 1 - 1e-4)
    odds = math.log(probability / (1 - probability))
    pronominal = trace.mention.pronominal
    return {
        "log odds": odds,
        "mention's log chance": _log_chance(trace),
        "antecedent's log chance": _log_chance(earlier),
        "pronoun's log odds": odds * pronominal,
        "pronoun": pronominal,
        "change of person": _person(trace.mention, language) != _person(earlier.mention, language),
    }


def link_scorer(model: Path, language: Language, scheme: Scheme) -> Scorer:
    """The scorer of a model's links in one scheme."""
    if weights := inline_calibration(model, language).get(scheme):
        bias = weights.pop(_INLINE_BIAS)
        return Scorer.linear(LINKS, dict(zip(LINKS.columns, weights, strict=False)), bias)
    return fitted.load(LINKS, model, language, scheme)


def _log_chance(trace: Trace) -> float:
    return -math.log1p(math.exp(-max(trace.evidence, -20)))


def _person(mention: Mention, language: Language) -> int:
    found = pronoun(mention.text, language) if mention.pronominal else None
    return found.person if found else 3
