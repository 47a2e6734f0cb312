"""Texts with all their mentions marked, of kinds that no corpus we may train on has."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from anaphora.model import ENTITY_TYPES, Annotated, Annotation, Document, Entity, Form, Mention
from anaphora.text.pronouns import pronoun
from benchmarks.common import corpus
from labels.characters import Split
from labels.texts import FOLDER, FORMAT_VERSION, LabelError, digest_of, read_lines

Record = dict[str, Any]

TYPES = dict(zip("plobetnfsa", ENTITY_TYPES, strict=True))
_RAW = ("raw/de-encyclopedia.jsonl", "raw/de-novels.jsonl")
_MARK = re.compile(r"\[|\|(\d*)([a-z]?)(!?)\]|[\]|]")
_PRONOUN = re.compile(r"(?i)(beide|letztere|alle)[mnrs]?|this|that|these|those|both")
"""Beyond those in the languages' tables."""
_DEV = 8
"""One text in so many is for choosing."""


def load(language: str, split: Split) -> Iterator[Annotated]:
    """The texts with their entities. Raises `LabelError` if a raw text has changed."""
    for path in sorted((FOLDER / "marked").glob(f"{language}-*.jsonl")):
        for record in read_lines(path):
            if (int(record["digest"], 16) % _DEV == 0) == (split == "dev"):
                yield _annotated(record, language)


def parse(path: Path) -> list[Record]:
    """The records of a file of marked texts. Raises `LabelError` with every fault in it."""
    _, *parts = re.split(r"(?m)^# (\S.*)\n", path.read_text("utf-8"))
    records, faults = [], []
    for id, marked in zip(parts[::2], parts[1::2], strict=True):
        try:
            text, entities = _unmarked(marked.strip())
            head = {"format_version": FORMAT_VERSION, "id": id, "digest": digest_of(text)}
            records.append(head | _place(id, text) | {"entities": entities})
        except LabelError as error:
            faults.append(f"{id}: {error}")
    if faults:
        raise LabelError("\n".join([f"Mend these in {path}:", *faults]))
    return records


def _unmarked(marked: str) -> tuple[str, list[list[Any]]]:
    """The plain text, and each entity's type and mentions: start, end and 1 for a name."""
    text, done = "", 0
    opened: list[int] = []
    entities: dict[object, list[Any]] = {}
    for mark in _MARK.finditer(marked):
        text, done = text + marked[done : mark.start()], mark.end()
        if mark[0] == "[":
            opened.append(len(text))
            continue
        number, letter, name = mark.groups()
        if number is None or not opened or (letter and letter not in TYPES):
            raise LabelError(f"a mark does not fit at the end of {marked[: mark.end()][-60:]!r}")
        entity = entities.setdefault(number or mark.start(), [None, []])
        entity[0] = entity[0] or TYPES.get(letter)
        entity[1].append([opened.pop(), len(text), len(name)])
    if opened:
        raise LabelError(f"the mention at {text[opened[-1] :][:60]!r} is not closed")
    return text + marked[done:], [[type, sorted(spans)] for type, spans in entities.values()]


def _place(id: str, text: str) -> Record:
    """Where a text stands in the raw corpora. One that was written for us is kept whole."""
    if (whole := _raw().get(id)) is None:
        return {"text": text}
    if (start := whole.find(text)) < 0:
        same = next(text[:end] for end in range(len(text), -1, -1) if text[:end] in whole)
        raise LabelError(f"the text differs from the original after {same[-60:]!r}")
    return {"start": start, "end": start + len(text)}


@cache
def _raw() -> dict[str, str]:
    return {record["id"]: record["text"] for name in _RAW for record in read_lines(corpus(name))}


def _annotated(record: Record, language: str) -> Annotated:
    id = record["id"]
    if record["format_version"] != FORMAT_VERSION:
        raise LabelError(f"The labels of {id} are in a later format. Update this repository.")
    text = record.get("text") or _raw().get(id, "")[record["start"] : record["end"]]
    if digest_of(text) != record["digest"]:
        raise LabelError(
            f"The raw German lacks the text of {id} that was labelled. "
            "Use the copy of the corpus that the labels were made on."
        )
    entities = (
        Entity(f"e{number}", tuple(_mention(text, language, *span) for span in spans), type=type)
        for number, (type, spans) in enumerate(record["entities"], 1)
    )
    return Annotated(Document(text, id, language), Annotation(tuple(entities)))


def _mention(text: str, language: str, start: int, end: int, name: int) -> Mention:
    words = text[start:end]
    form: Form | None = "name" if name else "nominal"
    if not name and (pronoun(words, language) or _PRONOUN.fullmatch(words)):
        # Training tells a possessive by the mention that it opens.
        form = None if pronoun(words, language) else "pronoun"
    return Mention(start, end, words, form)
