"""Fitting an annotation to what a format can hold, and reporting whatever that changes."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from anaphora.formats.source import quoted
from anaphora.model import (
    Annotated,
    Annotation,
    Document,
    Entity,
    Mention,
    Span,
    Token,
    text_order,
    warn,
)
from anaphora.text.detection import language_of
from anaphora.text.naming import entity_name, guess_form
from anaphora.text.segmentation import segment
from anaphora.text.terminal import first_few


class Placed(NamedTuple):
    """A mention on the characters or tokens `start:end` of the output."""

    start: int
    end: int
    mention: Mention
    entity: Entity


def report(document: Document, format: str, what: str, lost: Sequence[Mention], fate: str) -> None:
    """Warn, once for a document, of mentions that a format cannot hold as they are."""
    if lost:
        shown = first_few([f"{quoted(m.text)} at {m.start}-{m.end}" for m in lost])
        warn(f"{document.id}: {format} cannot hold {what}; {len(lost)} {fate}: {shown}.")


def single_line(text: str) -> str:
    """The text with one space for each run of white space."""
    return " ".join(text.split())


def in_text_order(annotated: Annotated) -> list[tuple[Mention, Entity]]:
    """Every mention with its entity, the outer one first."""
    pairs = [(mention, entity) for entity in annotated.annotation for mention in entity.mentions]
    return sorted(pairs, key=lambda pair: text_order(pair[0]))


def on_characters(annotated: Annotated, format: str, *, parts: bool = False) -> list[Placed]:
    """The mentions for a format that marks ranges of text, in several `parts` or in one."""
    placed = [Placed(m.start, m.end, m, entity) for m, entity in in_text_order(annotated)]
    return _continuous(annotated.document, format, placed, parts)


def on_words(annotated: Annotated, format: str) -> tuple[list[list[Token]], list[Placed]]:
    """The sentences without their zeros, and the mentions as ranges of those words."""
    document = annotated.document
    tokens = document.tokens
    overt = [index for index, token in enumerate(tokens) if token.start < token.end]
    placed = []
    for mention, entity in in_text_order(annotated):
        indices = mention.token_indices(document)
        first = bisect_left(overt, indices[0]) if indices else 0
        stop = bisect_right(overt, indices[-1]) if indices else 0
        placed.append(Placed(first, stop, mention, entity))
    placed.sort(key=lambda p: (p.start, -p.end))
    sentences = [[t for t in tokens[a:b] if t.start < t.end] for a, b in document.sentences]
    return [words for words in sentences if words], _continuous(document, format, placed, False)


def _continuous(document: Document, format: str, placed: list[Placed], parts: bool) -> list[Placed]:
    empty = [p.mention for p in placed if p.start == p.end]
    report(document, format, "zero mentions, which cover no word", empty, "left out")
    placed = [p for p in placed if p.start < p.end]
    if not parts:
        broken = [p.mention for p in placed if p.mention.parts]
        report(document, format, "discontinuous mentions", broken, "widened to one span")
    first_at: dict[Span, Mention] = {}
    kept, merged = [], []
    for place in placed:
        first = first_at.setdefault((place.start, place.end), place.mention)
        if first == place.mention or (parts and first.parts != place.mention.parts):
            kept.append(place)
        else:
            merged.append(place.mention)
    report(document, format, "mentions that would become duplicate spans", merged, "left out")
    return kept


def uncrossed(
    document: Document,
    format: str,
    placed: Sequence[Placed],
    group: Callable[[Placed], object] | None = None,
) -> list[Placed]:
    """The mentions less those that cross an earlier one (of the same `group`, if given)."""
    open_ends: dict[object, list[int]] = {}
    kept, lost = [], []
    for place in placed:
        ends = open_ends.setdefault(group(place) if group else None, [])
        while ends and ends[-1] <= place.start:
            ends.pop()
        if ends and ends[-1] < place.end:
            lost.append(place.mention)
        else:
            ends.append(place.end)
            kept.append(place)
    what = "crossing mentions of one entity" if group else "crossing mentions"
    report(document, format, what, lost, "left out")
    return kept


def segmented(document: Document) -> Document:
    """The document with tokens and sentences: its own, or else those found in its text."""
    if document.sentences:
        return document
    return replace(segment(document, language_of(document)), language=document.language)


def tokenised(annotated: Annotated, format: str, *, fixed: bool) -> Annotated:
    """The document with tokens, cut where a mention's edge falls inside one unless `fixed`."""
    document, annotation = segmented(annotated.document), annotated.annotation
    mentions = annotation.mentions()
    inside = {m: edges for m in mentions if (edges := list(_inner_edges(document, m)))}
    if inside and (fixed or any(m.words for m in mentions) or not _can_cut(document)):
        report(document, format, "mentions that end inside a word", list(inside), "widened")
    elif inside:
        document = _cut(document, sorted({edge for edges in inside.values() for edge in edges}))
    return Annotated(document, annotation)


def with_names(annotated: Annotated) -> Annotated:
    """The annotation with a name for each entity that its file gave none."""
    document, annotation = annotated
    if all(entity.name for entity in annotation):
        return annotated
    language = language_of(document)

    def name(entity: Entity) -> str | None:
        mentions = [
            replace(m, form=m.form or guess_form(m.text, language)) for m in entity.mentions
        ]
        return entity_name(mentions) or None

    entities = (
        entity if entity.name else replace(entity, name=name(entity)) for entity in annotation
    )
    return Annotated(document, Annotation(tuple(entities)))


def _inner_edges(document: Document, mention: Mention) -> Iterator[int]:
    for start, end in mention.parts or ((mention.start, mention.end),):
        first, stop = document.token_span(start, end)
        if first < stop and document.tokens[first].start < start:
            yield start
        if first < stop and end < document.tokens[stop - 1].end:
            yield end


def _can_cut(document: Document) -> bool:
    text = document.text
    return all(t.syntax is None and t.form == text[t.start : t.end] for t in document.tokens)


def _cut(document: Document, edges: list[int]) -> Document:
    tokens: list[Token] = []
    moved = []
    for token in document.tokens:
        moved.append(len(tokens))
        cuts = edges[bisect_right(edges, token.start) : bisect_left(edges, token.end)]
        for start, end in pairwise([token.start, *cuts, token.end]):
            piece = document.text[start:end]
            if form := piece.strip():
                start += piece.index(form)
                tokens.append(Token(form, start, start + len(form), token.speaker))
    moved.append(len(tokens))
    sentences = tuple((moved[first], moved[stop]) for first, stop in document.sentences)
    return replace(document, tokens=tuple(tokens), sentences=sentences)


def labels(annotated: Annotated, valid: Callable[[str], object], prefix: str) -> dict[int, str]:
    """A label for each entity, by `id()`: its own id if all are valid, or else a number."""
    entities = annotated.annotation.entities
    ids = [entity.id for entity in entities]
    if len(set(ids)) < len(ids) or not all(map(valid, ids)):
        ids = [f"{prefix}{number}" for number in range(1, len(ids) + 1)]
    return {id(entity): label for entity, label in zip(entities, ids, strict=True)}
