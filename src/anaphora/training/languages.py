"""The languages that a trained model will serve."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from anaphora.engines.learned.folder import Description
from anaphora.engines.learned.spans import ZERO
from anaphora.model import Language
from anaphora.training.examples import FORM, Example
from anaphora.training.recipe import Recipe

# A scheme without singletons can afford doubtful mentions: those that link nowhere are dropped.
_THRESHOLDS = {"all": 0.0, "characters": 0.0, "ontonotes": -2.0}


def serving(
    about: Description, recipe: Recipe, main: Language, examples: Sequence[Example]
) -> Description:
    """The description for the languages of the recipe's `train`, with `main` first."""
    thresholds = {corpus.scheme: _THRESHOLDS[corpus.scheme] for corpus in recipe.train}

    def own(language: Language) -> dict[str, Any]:
        before = replace(about, any_language=False).of(language)
        labels = (rows for e in examples if e.language == language for rows in e.labels.values())
        zeros = any((rows[:, FORM] == ZERO).any() for rows in labels)
        corpora = (corpus for corpus in recipe.train if (corpus.language or main) == language)
        asked = {c.scheme: c.threshold for c in corpora if c.threshold is not None}
        return {
            "thresholds": thresholds | before.thresholds | asked,
            "zeros": zeros or (before.zeros and before.language == language),
        }

    others = sorted({corpus.language or main for corpus in recipe.train} - {main})
    return replace(
        about,
        language=main,
        others={code: own(code) for code in others},
        any_language=about.any_language or recipe.any_language,
        **own(main),
    )
