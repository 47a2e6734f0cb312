"""The labeller's agreement with GUM's key, on pronouns of its dev set that were labelled blind."""

import random
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

from anaphora import formats
from anaphora.model import Annotated, Annotation, Document, Mention
from benchmarks.common import corpus, table
from labels.items import Item, items_of
from labels.passages import THIRD_PERSON, pronouns
from labels.texts import FOLDER, LabelError, Passage, read_lines

COUNT, BEFORE, AFTER = 200, 700, 120
"""The pronouns, and the characters shown on each side of one."""


@cache
def documents() -> dict[str, Annotated]:
    """GUM's dev set by id."""
    return {found.document.id: found for found in formats.read(corpus("gum/dev"))}


def draw() -> Iterator[dict[str, Any]]:
    """Records of passages with `spans`. Pronouns that stand close together share a passage."""
    texts = {id: found.document.text for id, found in documents().items()}
    pool = [(id, span) for id, text in sorted(texts.items()) for span in pronouns(text)]
    runs: list[tuple[str, list]] = []
    for id, span in sorted(random.Random(0).sample(pool, COUNT)):
        if runs and runs[-1][0] == id and span[0] - runs[-1][1][-1][1] < BEFORE + AFTER:
            runs[-1][1].append(span)
        else:
            runs.append((id, [span]))
    for id, spans in runs:
        start = texts[id].rfind(" ", 0, max(0, spans[0][0] - BEFORE)) + 1
        end = min(len(texts[id]), spans[-1][1] + AFTER)
        passage = Passage("gum", id, start, end, texts[id][start:end])
        yield passage.fields() | {"spans": [(a - start, b - start) for a, b in spans]}


def text_of(record: dict[str, Any]) -> str:
    """The text of a stored passage."""
    id, start, end = record["id"], record["start"], record["end"]
    passage = Passage("gum", id, start, end, documents()[id].document.text[start:end])
    if passage.digest != record["digest"]:
        raise LabelError(f"{id} has changed. Use the copy of GUM that the labels were made on.")
    return passage.text


def agrees(item: Item, shift: int, document: Document, key: Annotation) -> bool:
    """Whether the key has the labelled antecedent nearest to a pronoun, or also has none."""
    start, end = item.start + shift, item.end + shift
    entities = (
        e.mentions for e in key if any((m.start, m.end) == (start, end) for m in e.mentions)
    )
    chain = next(entities, ())
    if item.label != "linked":
        return not any(m.start < start and _head(m, document) in ("NOUN", "PROPN") for m in chain)
    spans = [(a + shift, b + shift) for a, b in item.mentions]
    spans = [span for span in spans if not THIRD_PERSON.fullmatch(document.text[slice(*span)])]
    a, b = max((span for span in spans if span[0] < start), default=spans[0])
    around = (m for m in key.mentions() if m.start <= a and b <= m.end)
    return min(around, key=lambda m: m.end - m.start, default=None) in chain


def _head(mention: Mention, document: Document) -> str:
    words = mention.token_indices(document)
    trees = (document.tokens[index].syntax for index in words)
    return next((tree.upos for tree in trees if tree and tree.head not in words), "")


def agreement() -> str:
    """A table of agreement by label."""
    counts, agreed = Counter[str](), Counter[str]()
    for record in read_lines(FOLDER / "gum-dev.jsonl"):
        text_of(record)
        for item in items_of(record):
            counts[item.label] += 1
            if item.label != "unclear":
                agreed[item.label] += agrees(item, record["start"], *documents()[record["id"]])
    rows = [[label, count, agreed[label]] for label, count in counts.most_common()]
    return table(["Label", "Pronouns", "As in the key"], [*rows, ["All", COUNT, agreed.total()]])
