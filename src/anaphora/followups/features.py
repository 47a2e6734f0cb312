"""What the three choices of a follow-up share.

A pronoun or a pointer chooses its referent, and a question its topic. The first alternative is
always to leave the question as it is, the second is something that no subject names, and the
subjects follow.
"""

import math
from collections.abc import Iterator, Mapping

from anaphora.fitted import Feature, Task
from anaphora.followups.chat import Chat
from anaphora.followups.subjects import PROMINENCE, Subject, Subjects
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


def engine_odds(chat: Chat, decision: Decision | None) -> dict[str, float]:
    """The probability of each entity that the engine weighed for a mention, by its id."""
    if decision is None or decision.measure != "probability":
        return {}
    return {c.entity: c.score for c in decision.candidates if c.score}


def odds_of(subject: Subject, odds: Mapping[str, float]) -> float:
    """The log of the engine's best probability for a subject, from 0 for none."""
    best = max(odds.get(label.source.entity.id, 0) for label in subject.labels)
    return math.log(max(best, _FAINT) / _FAINT)


def odds_of_none(odds: Mapping[str, float]) -> float:
    """The same for the probability that the engine leaves to a new entity."""
    return math.log(max(1 - sum(odds.values()), _FAINT) / _FAINT) if odds else 0
