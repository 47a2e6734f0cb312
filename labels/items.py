"""The benchmark's items: their form, the answers that label them, and loading them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from anaphora.model import Document, Span
from anaphora.text.segmentation import segment
from labels.passages import THIRD_PERSON, occurrences, shown
from labels.texts import FOLDER, LabelError, Passage, passage_of, read_lines

Label = Literal["linked", "empty", "clause", "first", "split", "unclear"]
_CODES: dict[str, Label] = {"e": "empty", "c": "clause", "f": "first", "s": "split", "?": "unclear"}
_GROUP = re.compile(r"(\d+(?: \d+)*) ?(?:=(.+)|([ecfs?])(?: (.+))?)")


class Item(NamedTuple):
    """A third-person pronoun, or a definite description from *the* to its noun, with its label."""

    start: int
    end: int
    label: Label
    mentions: Sequence[Span] = ()
    """The head words or names of its entity's other mentions; of a clause, its verb."""
    in_sentence: bool = False
    """Whether one of those stands before it in its sentence."""


class Labelled(NamedTuple):
    """A passage of the benchmark, with offsets that count from its start."""

    passage: Passage
    half: str
    items: list[Item]


def load(half: str | None = None) -> Iterator[Labelled]:
    """The benchmark, or one half of it. Raises `LabelError` if a raw text has changed."""
    for record in read_lines(FOLDER / "genres.jsonl"):
        if half in (None, record["half"]):
            yield Labelled(passage_of(record), record["half"], items_of(record))


def items_of(record: dict[str, Any]) -> list[Item]:
    """The items of a stored passage."""
    return [
        Item(start, end, label, [(a, b) for a, b in mentions], in_sentence)
        for start, end, label, mentions, in_sentence in record["items"]
    ]


def question(text: str, spans: Sequence[Span]) -> str:
    """A passage with its items numbered from 1."""
    closing = [(end, f"|{number}}}") for number, (_, end) in enumerate(spans, 1)]
    return shown(text, closing + [(start, "{") for start, _ in spans])


def answered(text: str, spans: Sequence[Span], answer: str) -> list[Item]:
    """The items at `spans`, labelled by an answer such as `1 3=Ada|the countess; 2 e`.

    Raises `LabelError` unless it labels each item once, with phrases that the text holds.
    """
    document = segment(Document(text), "en")
    starts = [document.tokens[first].start for first, _ in document.sentences]
    items: dict[int, Item] = {}
    for group in answer.split(";"):
        if not (match := _GROUP.fullmatch(group.strip())):
            raise LabelError(f"cannot read {group.strip()!r}")
        numbers = [int(number) for number in match[1].split()]
        if wrong := [n for n in numbers if n in items or not 1 <= n <= len(spans)]:
            raise LabelError(f"item {wrong[0]} is labelled twice, or there is none")
        label = _CODES.get(match[3], "linked")
        phrases = filter(None, (match[2] or match[4] or "").split("|"))
        places = {span for phrase in phrases for span in occurrences(phrase.strip(), text)}
        places |= {tuple(spans[n - 1]) for n in numbers if label == "linked"}
        for number in numbers:
            start, end = spans[number - 1]
            mentions = sorted(span for span in places if not start < span[1] <= end)
            pronoun = THIRD_PERSON.fullmatch(text, start, end)
            if label == "linked" and not any(pronoun or at < start for at, _ in mentions):
                raise LabelError(f"item {number} has no antecedent")
            sentence = starts[bisect_right(starts, start) - 1]
            in_sentence = any(sentence <= at < start for at, _ in mentions)
            items[number] = Item(start, end, label, mentions, in_sentence)
    if missing := [n for n in range(1, len(spans) + 1) if n not in items]:
        raise LabelError(f"item {missing[0]} has no label")
    return [items[number] for number in sorted(items)]
