"""What an annotator can do to a layer (Popescu-Belis 2003, section 5).

A decision about a link must outlast any engine, so it always rests on confirmed mentions: each
entity that it concerns gets an anchor, the mention that the entity is named after.
"""

from collections.abc import Sequence
from math import inf

from anaphora.formats.project.layer import Layer
from anaphora.formats.project.rows import (
    NAMING_MENTIONS,
    BoundaryRow,
    EntityRow,
    Level,
    MentionRow,
    Status,
    automatic_name,
    wording,
)
from anaphora.model import Form, InputError, Span
from anaphora.text.naming import bare


class Editor:
    """Each method reads and writes only the rows that it concerns."""

    def __init__(self, layer: Layer) -> None:
        self.layer = layer

    # Level I: sentences, paragraphs and sections

    def divide(self, token: int, level: Level | None) -> None:
        """Begin a unit at this token, or with None, join it to the sentence before."""
        if not 0 < token < len(self.layer.document.tokens):
            raise InputError("no unit can begin or end here", "Choose a word after the first.")
        if level is None:
            self.layer.delete(BoundaryRow, token)
        else:
            self.layer.put(BoundaryRow(token, level))

    # Level II: the spans of mentions

    def add(self, span: Span) -> MentionRow:
        """Mark a mention, alone in a new entity. An empty span is the zero of the verb after it."""
        row = self._placed(self.layer.next_id(MentionRow), span, self._open(), "accepted")
        self.move([], row)
        return row

    def accept(self, mentions: Sequence[int]) -> None:
        """Confirm these spans, and leave their links open to the engine."""
        for row in map(self.layer.mention, mentions):
            if row.status == "proposed":
                self.layer.put(row._replace(status="accepted"))

    def reject(self, mention: int) -> None:
        """Remove a mention, and remember not to propose it again."""
        row = self.layer.mention(mention)
        self.move([row], row._replace(entity=None, status="rejected"))

    def resize(self, mention: int, span: Span) -> None:
        """Give a mention another span, in the same entity. The old span counts as rejected."""
        row = self.layer.mention(mention)
        if span == row.span:
            return
        status: Status = "linked" if row.status == "linked" else "accepted"
        self.move([row], self._placed(row.id, span, row.entity, status)._replace(rivals=row.rivals))
        id = self.layer.next_id(MentionRow)
        self.layer.put(row._replace(id=id, entity=None, status="rejected"))

    # Level III: entities

    def attach(self, mention: int, entity: int | None) -> None:
        """Put a mention in an entity, which may be its own, or with None, in a new one."""
        row = self.layer.mention(mention)
        entity = self.place(row, entity)
        # Confirming a mention where it is says nothing of those that come after it.
        self._anchor(entity, besides=row.id, before=row.end if row.entity == entity else inf)
        if row.entity is not None and row.entity != entity:
            self._anchor(row.entity)

    def place(self, row: MentionRow, entity: int | None) -> int:
        """Attach this mention and confirm no other. Returns its entity."""
        if entity is not None:
            self.layer.entity(entity)
        elif row.entity is not None and len(self.layer.members(row.entity, 2)) == 1:
            entity = row.entity
        else:
            entity = self._open()
        self.move([row], _linked(row, entity))
        return entity

    def merge(self, entity: int, into: int) -> None:
        """Join two entities. The second's name and type win, unless only the first's are chosen."""
        source, target = self.layer.entity(entity), self.layer.entity(into)
        if entity == into:
            raise InputError("an entity cannot be merged with itself", "Choose another.")
        self._anchor(entity)
        self._anchor(into)
        if source.named and not target.named:
            target = target._replace(name=source.name, named=True)
        if not target.typed and (source.typed or not target.type):
            target = target._replace(type=source.type, typed=source.typed)
        self.layer.put(target)
        rows = self.layer.members(entity)
        self.move(rows, *(row._replace(entity=into) for row in rows))

    def split(self, mentions: Sequence[int]) -> None:
        """Move some of an entity's mentions, together, to a new entity."""
        rows = [self.layer.mention(id) for id in dict.fromkeys(mentions)]
        entity = rows[0].entity
        if entity is None or any(row.entity != entity for row in rows):
            raise InputError("these mentions are in different entities", "Split one at a time.")
        if len(self.layer.members(entity, len(rows) + 1)) == len(rows):
            raise InputError("these are all of the entity's mentions", "Leave at least one.")
        old = self.layer.entity(entity)
        new = self._open(old.type, old.typed)
        self.move(rows, *(_linked(row, new) for row in rows))
        self._anchor(entity)

    def rename(self, entity: int, name: str) -> None:
        """Name an entity; an empty name lets it follow its mentions again."""
        name = " ".join(name.split())
        row = self.layer.entity(entity)
        self._anchor(entity)
        self.layer.put(row._replace(name=name or row.name, named=bool(name)))
        self._refresh(entity)

    def classify(self, entity: int, type: str | None) -> None:
        """Give an entity its type."""
        self.layer.put(self.layer.entity(entity)._replace(type=type, typed=True))
        self._anchor(entity)

    def _open(self, type: str | None = None, typed: bool = False) -> int:
        row = EntityRow(self.layer.next_id(EntityRow), "", type=type, typed=typed)
        self.layer.put(row)
        return row.id

    def _placed(self, id: int, span: Span, entity: int | None, status: Status) -> MentionRow:
        """A row for a span that is free. An earlier rejection of that span is taken back."""
        start, end = span
        text = self.layer.document.text
        zero = start == end and self._begins_word(start)
        if not zero and (not 0 <= start < end <= len(text) or text[start:end].isspace()):
            raise InputError(f"the span ({start}, {end}) covers no word", "Select some words.")
        for row in self.layer.at(span):
            if row.entity is not None:
                raise InputError("these words are already a mention", "Choose another span.")
            self.layer.delete(MentionRow, row.id)
        form: Form | None = "zero" if zero else None
        return MentionRow(id, start, end, entity, status, wording(text[start:end]), form)

    def _begins_word(self, offset: int) -> bool:
        document = self.layer.document
        first, stop = document.token_span(offset, offset + 1)
        return first < stop and document.tokens[first].start == offset

    def move(self, old: Sequence[MentionRow], *new: MentionRow) -> None:
        """Store the `new` rows of some mentions, and refresh the entities that they touch."""
        for row in new:
            self.layer.put(row)
        for entity in dict.fromkeys(row.entity for row in (*old, *new)):
            if entity is not None:
                self._refresh(entity)

    def _refresh(self, entity: int) -> None:
        row = self.layer.entity(entity)
        if not (members := self.layer.members(entity, NAMING_MENTIONS)):
            self.layer.delete(EntityRow, entity)
        elif not row.named:
            self.layer.put(row._replace(name=automatic_name(members, self.layer.document)))

    def _anchor(self, entity: int, besides: int | None = None, before: float = inf) -> None:
        if any(row.id != besides for row in self.layer.linked(entity, 2)):
            return
        members = self.layer.members(entity, NAMING_MENTIONS)
        if rows := [row for row in members if row.id != besides and row.end < before]:
            document = self.layer.document
            name = automatic_name(rows, document)
            named = (row for row in rows if bare(document.text[row.start : row.end]) == name)
            self.layer.put(_linked(next(named, rows[0]), entity))


def _linked(row: MentionRow, entity: int) -> MentionRow:
    return row._replace(entity=entity, status="linked", confidence=None)
