"""What the three choices of a follow-up share.

A pronoun or a pointer chooses its referent, and a question its topic. The first alternative is
always to leave the question as it is, the second is something that no subject names, and the
subjects follow.
"""

import math
from collections.abc import Iterable, Iterator

from anaphora.fitted import Feature, Task
from anaphora.followups.chat import Chat
from anaphora.followups.subjects import PROMINENCE, Subjects
from anaphora.model import Decision

Features = dict[str, float]
_FAINT = 0.005
"""The least probability of the engine's that is told from none."""
_ODDS = Feature("engine's odds", sign=1), Feature("engine's odds for none", sign=1)
ENGINE = (
    *(feature.name for feature in _ODDS),
    *("engine's choice", "rewrite's chance", "engine leaves it", "is a mention"),
)
"""The features that tell what the engine made of a gap."""


def choice_task(name: str, names: str, *own: Feature | str) -> Task:
    """A task with the features of any subject, and those in `names`, which commas part."""
    listed = f"{PROMINENCE}, leave, something else, named again, partly named, context, {names}"
    return Task(name, [*(" ".join(each.split()) for each in listed.split(",")), *_ODDS, *own])


def subject_features(chat: Chat, subjects: Subjects) -> Iterator[Features]:
    """Each subject's prominence, and what it shares with the question."""
    telling = chat.asked - chat.listed("general")
    for subject in subjects.all:
        sentences = (chat.sentence(label.words[0]) for label in subject.labels)
        named = subject.words <= chat.asked
        yield subject.features | {
            "named again": named,
            "partly named": not named and not subject.words.isdisjoint(chat.asked),
            "context": min(2, max(len((words - subject.words) & telling) for words in sentences)),
        }


def alternatives(
    left: Features, rows: Iterable[Features], subjects: Subjects, decision: Decision | None
) -> list[Features]:
    """All the alternatives for a gap, with the engine's odds.

    Args:
        left: The features of leaving the question as it is.
        rows: Those of each subject.
        subjects: What the history offers.
        decision: The engine's for the mention at the gap, if there is one.
    """
    weighed = decision.candidates if decision and decision.measure == "probability" else ()
    odds = {c.entity: c.score for c in weighed if c.score}
    none = {"leave": 1, "engine's odds for none": _log(1 - sum(odds.values())) if odds else 0}
    best = (max((odds.get(id, 0) for id in s.entities), default=0) for s in subjects.all)
    own = (row | {"engine's odds": _log(p)} for row, p in zip(rows, best, strict=True))
    return [left | none, {"something else": 1}, *own]


def _log(probability: float) -> float:
    return math.log(max(probability, _FAINT) / _FAINT)
