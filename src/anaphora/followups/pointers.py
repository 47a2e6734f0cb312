"""Phrases that point into the last answer: *the second one*, *the cheaper one*, *that plan*."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from anaphora.fitted import Feature
from anaphora.followups.chat import Chat, Words
from anaphora.followups.features import Features, alternatives, choice_task, subject_features
from anaphora.followups.lists import Item
from anaphora.followups.subjects import Subjects
from anaphora.lang import table
from anaphora.model import Decision

_LONGEST = 6
"""Tokens."""
_PRICE = re.compile(r"[$€£¥] ?(\d[\d,]*(?:\.\d+)?)|(\d[\d,]*(?:\.\d+)?) ?[$€£¥](?! ?\d)")
_PREFIX = 4
"""Letters that two forms of a word share: *deadly* and *deadliest*."""
POINTERS = choice_task(
    "follow-up-pointers",
    "has a noun, same type, noun in its sentence, noun alone",
    Feature("picked from the first list", 2.0, 1),
    Feature("picked from a list", 3.0, 1),
    Feature("has the quality", 2.0, 1),
    Feature("has the noun", 2.0, 1),
)


class Pointer(NamedTuple):
    """The tokens `first:stop` of the question."""

    first: int
    stop: int
    position: int | None = None
    """The index of the item that it means, from the end if negative."""
    qualities: Words = frozenset()
    """The words that pick an item: *cheaper*."""
    noun: Words = frozenset()
    """What it says that the thing is: *plan*."""


def pointers(chat: Chat) -> Iterator[Pointer]:
    """The pointers of the question, which do not overlap."""
    done = 0
    for index in chat.question:
        if index >= done and (pointer := _pointer(chat, index)):
            done = pointer.stop
            yield pointer


def _pointer(chat: Chat, first: int) -> Pointer | None:
    passage, lists, word = chat.passage, chat.lists, chat.passage.word
    if word(first) in lists["numbered"] and re.fullmatch("[1-9]", word(first + 1)):
        return Pointer(first, first + 2, int(word(first + 1)) - 1)
    pointing = word(first) in lists["pointing"]
    if not pointing and word(first) not in lists["definite"]:
        return None
    ends = (p.stop for p in passage.starting(first, first + 1) if p.stop <= first + _LONGEST)
    stop = max(ends, default=first)
    position = _position(chat, word(first + 1))
    if position is not None:
        counted = word(first + 2) in lists["numbered"] | lists["pro_forms"]
        if counted or not chat.content(first + 2, first + 3) or stop == first + 2:
            return Pointer(first, first + 2 + counted, position)
        told = stop == first + 3 and chat.content(first + 2, stop) <= chat.known
        return Pointer(first, stop, position, noun=chat.content(first + 2, stop)) if told else None
    for index in range(first + 1, min(first + _LONGEST, chat.question.stop)):
        if word(index) in lists["pro_forms"]:
            stop = max(stop, index + 1)
            qualities = chat.content(first, index) | chat.content(index + 1, stop)
            return Pointer(first, stop, qualities=qualities) if qualities else None
        if word(index) in chat.grammar.determiners | chat.grammar.prepositions | chat.grammar.of:
            break
    noun = chat.content(first + 1, stop)
    if pointing and noun and noun.isdisjoint(chat.listed("times")):
        return Pointer(first, stop, noun=noun)
    return None


def _position(chat: Chat, word: str) -> int | None:
    if word in chat.lists["last"]:
        return -1
    ordinals = table(chat.passage.language, "followups").get("ordinals", ())
    return next((at for at, forms in enumerate(ordinals) if word in forms.split()), None)


def pointer_features(
    chat: Chat, subjects: Subjects, pointer: Pointer, decision: Decision | None
) -> list[Features]:
    """The alternatives for a pointer; none if it has no noun, and fits nothing."""
    passage, rows = chat.passage, []
    items = (
        None if pointer.noun and pointer.position is None else _picked(chat, pointer, each)
        for each in subjects.lists
    )
    heads = [item and chat.content(*item.head) for item in items]
    own = passage.phrase_at(pointer.first, pointer.stop)
    for subject, row in zip(subjects.all, subject_features(chat, subjects), strict=True):
        noun = bool(pointer.noun) and pointer.noun <= subject.words
        sentences = (chat.sentence(label.words[0]) for label in subject.labels)
        rows.append(
            row
            | {
                "picked from the first list": heads[:1] == [subject.words],
                "picked from a list": subject.words in heads,
                "has the quality": not pointer.qualities.isdisjoint(subject.words),
                "has the noun": noun and pointer.noun != subject.words,
                "noun alone": pointer.noun == subject.words,
                "noun in its sentence": any(pointer.noun & words for words in sentences),
                "same type": own is not None
                and own.entity.type == subject.label.source.entity.type,
                "named again": 0,
                "partly named": 0,
            }
        )
    if not pointer.noun and not any(r["picked from a list"] or r["has the quality"] for r in rows):
        return []
    return alternatives({"has a noun": bool(pointer.noun)}, rows, subjects, decision)


def _picked(chat: Chat, pointer: Pointer, items: Sequence[Item]) -> Item | None:
    """The one item of a list that a pointer fits: by its place, its price or its words."""
    if pointer.position is not None:
        return items[pointer.position] if pointer.position < len(items) else None
    cheap, dear = (not pointer.qualities.isdisjoint(chat.listed(k)) for k in ("cheap", "dear"))
    prices = [_price(chat, item) for item in items] if cheap or dear else [None]
    if None not in prices:
        sign = -1 if cheap or chat.has("least") else 1
        scores = [sign * (price or 0) for price in prices]
    else:
        wanted = {word[:_PREFIX] for word in pointer.qualities}
        own = ({w[:_PREFIX] for span in item.body for w in chat.content(*span)} for item in items)
        scores = [len(wanted & words) for words in own]
    best = max(scores)
    return items[scores.index(best)] if scores.count(best) == 1 else None


def _price(chat: Chat, item: Item) -> float | None:
    found = _PRICE.search(" ".join(chat.passage.spell(*span) for span in item.body))
    return float((found[1] or found[2]).replace(",", "")) if found else None
