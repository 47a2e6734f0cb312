"""The chance that a name is right for a mention: a logistic regression over the edit's features."""

import math
from pathlib import Path
from typing import Literal

from anaphora import fitted
from anaphora.fitted import Feature, Scorer, Task
from anaphora.model import ENTITY_TYPES, Language

Features = dict[str, float]
"""Values by name. One that is absent is 0."""

SUPPORT = "support "
"""Opens the name of each feature that a result loses when it is written to a file."""
FRAMES = """action clause contraction copula infinitive judgement noun quantity raising reflexive
subject""".split()
"""The patterns in a language's `rewriting.toml` that count against an edit, under `frames`."""

_FOR = """confidence, mentioned in this sentence, no rival, possessive, name, uses, same sentence,
opens a sentence, support probability, support margin, support unrivalled, support is a mention,
support likeness, support pull, support source is a mention, support pull of the source"""
_AGAINST = """doubt on the path, mixed path, first of its entity, distance to the last mention,
other section, before a copula, in a quotation, talk nearby, rivals, nearer rivals, support rival,
support neither, support abstract, other mention than the anchor, other words than the anchor,
distance, comes later, other paragraph, other speaker, heading, words cut, length, holds a mention,
after a preposition, predicate, bare, coordinated, other number, support source does not pull"""
_EITHER = "earlier mentions, pronouns on the path, neuter, plural"
_SIGNS: dict[Literal[-1, 0, 1], str] = {1: _FOR, -1: _AGAINST, 0: _EITHER}


def _task(name: str, *own: Feature) -> Task:
    features = [Feature("weakest link", 0.8, 1), *own]
    for sign, names in _SIGNS.items():
        features += [Feature(" ".join(each.split()), sign=sign) for each in names.split(",")]
    features += [Feature(f"frame {frame}", sign=-1) for frame in FRAMES]
    return Task(name, [*features, *(f"type {kind}" for kind in ENTITY_TYPES)])


TASKS = {
    "pronoun": _task(
        "pronoun-edits",
        Feature("doubt between them", -1.0, -1),
        Feature("follows its subject's verb", 0.5, 1),
        Feature("only person who fits", 1.6, 1),
    ),
    "description": _task(
        "description-edits",
        Feature("doubt between them", sign=-1),
        Feature("linked straight to the name", 1.5, 1),
        Feature("noun of the name's type", 1.0, 1),
        Feature("described so before", sign=1),
        Feature("main name of its type", sign=1),
    ),
}
"""By what an edit replaces. Each has a variant `STORED`, which does without the support."""
STORED = "stored"
_MOST_GAIN = (0.9, 1.3)
"""Log odds by which a pronoun's edit can be surer than its weakest link, with a rival nearby and
with none. In a text much shorter than the corpora's, all else looks well however weak the link."""


class Chances:
    """Weighs the edits of one text, with the weights of the model that resolved it."""

    def __init__(self, model: Path | None, language: Language) -> None:
        self._model, self._language = model, language
        self._scorers: dict[tuple[str, bool], Scorer] = {}

    def of(self, kind: str, features: Features) -> float:
        """The probability that an edit of a `pronoun` or a `description` names the right entity."""
        key = kind, SUPPORT + "probability" in features
        if key not in self._scorers:
            variant = "" if key[1] else STORED
            self._scorers[key] = fitted.load(TASKS[kind], self._model, self._language, variant)
        logit = self._scorers[key].logit(features)
        if kind == "pronoun":
            logit = min(logit, features["weakest link"] + _MOST_GAIN[bool(features["no rival"])])
        return round(1 / (1 + math.exp(-max(logit, -30))), 4)
