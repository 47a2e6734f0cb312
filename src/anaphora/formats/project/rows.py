"""The rows of a layer, and their conversion to and from an `Annotation`."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, pairwise
from typing import Literal, NamedTuple

from anaphora.lang import DEFAULT
from anaphora.model import Annotation, Document, Entity, Form, Mention, Span, text_order
from anaphora.text.naming import entity_name, guess_form
from anaphora.text.spelling import folded
from anaphora.text.zeros import at_verb

Level = Literal["sentence", "paragraph", "section"]
Status = Literal["proposed", "accepted", "linked", "rejected"]
"""What the annotator has decided: nothing, the span, the span and its entity, or against it."""

NAMING_MENTIONS = 30
"""An entity is named from its first mentions, so that an edit costs the same in any text."""


class BoundaryRow(NamedTuple):
    """The start of a unit, at the token `id`. It starts one of each smaller unit too."""

    id: int
    level: Level


class EntityRow(NamedTuple):
    """An entity. Its name follows its mentions unless someone has `named` it."""

    id: int
    name: str
    named: bool = False
    type: str | None = None
    identifier: str | None = None
    """Its id in the file that it came from."""
    typed: bool = False
    """Whether someone has chosen its type, which no engine then changes."""


class MentionRow(NamedTuple):
    """A mention. A rejected one stays, with no entity, so that no engine proposes it again."""

    id: int
    start: int
    end: int
    entity: int | None
    status: Status
    wording: str
    """Its folded text, indexed to find the same words anywhere in a book."""
    form: Form | None = None
    confidence: float | None = None
    certainty: float | None = None
    """How clear an engine's choice was, from 0 to 1; None if no engine proposed this span."""
    rivals: str | None = None
    """JSON: `[start, end, share]` for the antecedents that the engine weighed."""
    details: str | None = None
    """JSON: its head, parts, words and attributes."""

    @property
    def span(self) -> Span:
        """Its characters."""
        return self.start, self.end


Row = BoundaryRow | EntityRow | MentionRow


def wording(text: str) -> str:
    """The text folded and cut short, as `MentionRow.wording` stores it."""
    return folded(text[:200])


def mention_row(mention: Mention, id: int, entity: int, status: Status, text: str) -> MentionRow:
    """The row that holds all that is known of a mention."""
    details = [mention.head, mention.parts, mention.words, mention.attributes]
    return MentionRow(
        id,
        mention.start,
        mention.end,
        entity,
        status,
        wording(text[mention.start : mention.end]),
        mention.form,
        mention.confidence,
        certainty=mention.confidence,
        details=json.dumps(details) if any(details) else None,
    )


def mention_of(row: MentionRow, text: str) -> Mention:
    """The mention that a row holds."""
    head, parts, words, attributes = json.loads(row.details) if row.details else (None, (), (), ())
    return Mention(
        row.start,
        row.end,
        text[row.start : row.end],
        row.form,
        row.confidence,
        head and tuple(head),
        tuple(map(tuple, parts)),
        tuple(words),
        tuple(map(tuple, attributes)),
    )


def without_words(row: MentionRow) -> MentionRow:
    """A row for other tokens than its own, among which only its offsets hold."""
    mention = replace(mention_of(row, ""), words=())
    return row._replace(details=mention_row(mention, 0, 0, row.status, "").details)


def zero_at_verb(row: MentionRow, document: Document) -> MentionRow:
    """The row of a dropped subject, moved to where its verb begins. Any other row as it is."""
    if row.start < row.end:
        return row
    start, end = at_verb(mention_of(row, ""), document)
    return row._replace(start=start, end=end)


def automatic_name(mentions: Sequence[MentionRow], document: Document) -> str:
    """The name of an entity that nobody has named, from its mentions in text order."""
    named = []
    for row in mentions[:NAMING_MENTIONS]:
        text = document.text[row.start : row.end]
        form = row.form or guess_form(text, document.language or DEFAULT)
        named.append(Mention(row.start, row.end, text, form))
    return entity_name(named)


def annotation_rows(
    annotation: Annotation, document: Document, status: Status
) -> list[EntityRow | MentionRow]:
    """The rows of an annotation, with entities and mentions numbered from 1 in its order."""
    rows: list[EntityRow | MentionRow] = []
    ids = count(1)
    for number, entity in enumerate((e for e in annotation if e.mentions), 1):
        members = [
            mention_row(m, next(ids), number, status, document.text) for m in entity.mentions
        ]
        name = entity.name or automatic_name(members, document)
        named, typed = (
            bool(given) and status != "proposed" for given in (entity.name, entity.type)
        )
        rows += [EntityRow(number, name, named, entity.type, entity.id, typed), *members]
    return rows


def annotation_of(
    entities: Iterable[EntityRow], mentions: Iterable[MentionRow], text: str
) -> Annotation:
    """The annotation that rows hold: all that was not rejected."""
    members = defaultdict(list)
    for row in mentions:
        if row.entity is not None:
            members[row.entity].append(mention_of(row, text))
    kept = [entity for entity in entities if entity.id in members]
    taken = {entity.identifier for entity in kept}
    free = (id for number in count(1) if (id := f"e{number}") not in taken)
    for group in members.values():
        group.sort(key=text_order)
    kept.sort(key=lambda entity: text_order(members[entity.id][0]))
    return Annotation(
        tuple(
            Entity(e.identifier or next(free), tuple(members[e.id]), e.name, e.type) for e in kept
        )
    )


def boundary_rows(document: Document) -> list[BoundaryRow]:
    """The sentences and paragraphs of a segmented document."""
    opening = {first for first, _ in document.paragraphs}
    return [
        BoundaryRow(token, "paragraph" if index in opening else "sentence")
        for index, (token, _) in enumerate(document.sentences)
    ]


def segmented(document: Document, boundaries: Sequence[BoundaryRow]) -> Document:
    """The document, less its layout, cut at these boundaries, which come in text order."""
    sentences = tuple(pairwise([*(row.id for row in boundaries), len(document.tokens)]))
    opening = [index for index, row in enumerate(boundaries) if row.level != "sentence"]
    paragraphs = tuple(pairwise(sorted({0, *opening, len(sentences)}))) if opening else ()
    tokens = list(document.tokens)
    # A sentence that was split or joined no longer fits its tree.
    for first, stop in set(sentences) - set(document.sentences):
        tokens[first:stop] = [token._replace(syntax=None) for token in tokens[first:stop]]
    return replace(
        document, tokens=tuple(tokens), sentences=sentences, paragraphs=paragraphs, layout=None
    )
