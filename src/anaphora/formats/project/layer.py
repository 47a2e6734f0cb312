"""One layer within a transaction: its rows, and the history of changes to them."""

import json
import secrets
import sqlite3
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from anaphora.formats.project.rows import (
    BoundaryRow,
    EntityRow,
    MentionRow,
    Row,
    annotation_of,
    segmented,
)
from anaphora.model import Annotated, Document, InputError, Span
from anaphora.text.zeros import zeros_at_verbs

TABLES: dict[type[Row], str] = {
    BoundaryRow: "boundaries",
    EntityRow: "entities",
    MentionRow: "mentions",
}
_KINDS = {table: kind for kind, table in TABLES.items()}


class Missing(InputError):
    """A request names something that the project does not hold."""


class Conflict(InputError):
    """A request was made from an earlier state of the layer."""


class RowChange(NamedTuple):
    """A row before and after an edit; None where it did not exist."""

    table: str
    before: Row | None
    after: Row | None


def new_revision() -> str:
    """A random revision, which a page left open on another project can never match."""
    return secrets.token_hex(8)


def fill(db: sqlite3.Connection, layer: int, rows: Iterable[Row]) -> None:
    """Write rows into a layer, outside its history."""
    for row in rows:
        query = f"INSERT OR REPLACE INTO {TABLES[type(row)]} VALUES (?{', ?' * len(row)})"
        db.execute(query, (layer, *row))


def _reversed(changes: list[RowChange]) -> list[RowChange]:
    return [RowChange(table, after, before) for table, before, after in reversed(changes)]


class Layer:
    """A layer's rows and history. Reads use an index, except those that return all rows."""

    def __init__(
        self,
        db: sqlite3.Connection,
        id: int,
        document: Document,
        header: tuple[str, str, int],
        next_revision: str,
    ) -> None:
        self.id = id
        self.document = document
        self.name, self.revision, self._position = header
        self._db, self._next_revision = db, next_revision
        self._changes: list[RowChange] = []

    def require(self, revision: str) -> None:
        """Raise `Conflict` unless `revision` is the layer's present one."""
        if revision != self.revision:
            raise Conflict("this layer was changed elsewhere", "Load its latest state.")

    def annotated(self) -> Annotated:
        """The segmented document with its entities, less the rejected mentions."""
        annotation = annotation_of(self.entities(), self.mentions(), self.document.text)
        # A file that is only read may be of a version that kept zeros on their empty nodes.
        return Annotated(self.segmented(), zeros_at_verbs(annotation, self.document))

    def segmented(self) -> Document:
        """The document with this layer's sentences and paragraphs."""
        return segmented(self.document, self.boundaries())

    def boundaries(self) -> list[BoundaryRow]:
        """All boundaries, in text order."""
        return [BoundaryRow(*row) for row in self._select(BoundaryRow, "ORDER BY id")]

    def entities(self) -> list[EntityRow]:
        """All entities."""
        return [EntityRow(*row) for row in self._select(EntityRow, "ORDER BY id")]

    def mentions(self) -> list[MentionRow]:
        """All mentions in text order, the rejected ones too."""
        return self._mentions("place", "ORDER BY start, end DESC, id")

    def entity(self, id: int) -> EntityRow:
        """The entity with this number."""
        for row in self._select(EntityRow, "AND id = ?", id):
            return EntityRow(*row)
        raise Missing(f"there is no entity {id}", "Load the layer again.")

    def mention(self, id: int) -> MentionRow:
        """The mention with this number, which must not be a rejected one."""
        for row in self._select(MentionRow, "AND id = ? AND entity NOT NULL", id):
            return MentionRow(*row)
        raise Missing(f"there is no mention {id}", "Load the layer again.")

    def identified(self, identifier: str) -> int | None:
        """The entity that has this id from an imported file, if one has."""
        rows = self._select(EntityRow, "AND identifier = ? LIMIT 1", identifier)
        return rows[0][0] if rows else None

    def at(self, span: Span) -> list[MentionRow]:
        """The mentions on exactly these characters, the rejected ones too."""
        return self._mentions("place", "AND start = ? AND end = ?", *span)

    def members(self, entity: int, limit: int = -1) -> list[MentionRow]:
        """The first mentions of an entity, or all."""
        return self._mentions("entity", "AND entity = ? ORDER BY start LIMIT ?", entity, limit)

    def linked(self, entity: int, limit: int) -> list[MentionRow]:
        """Some of the mentions that the annotator has put in an entity."""
        return self._mentions(
            "status", "AND entity = ? AND status = 'linked' LIMIT ?", entity, limit
        )

    def around(self, offset: int, before: int, after: int) -> list[MentionRow]:
        """The mentions that start nearest to an offset, in text order."""
        return self._nearest("place", "", (), offset, before, after)

    def worded(self, wording: str, offset: int, limit: int) -> list[MentionRow]:
        """The mentions with this wording that are nearest to an offset, on either side."""
        return self._nearest("wording", "AND wording = ?", (wording,), offset, limit, limit)

    def next_id(self, kind: type[Row]) -> int:
        """A number that no row of this kind has."""
        query = f"SELECT max(id) FROM {TABLES[kind]} WHERE layer = ?"
        return int(self._db.execute(query, (self.id,)).fetchone()[0] or 0) + 1

    def put(self, row: Row) -> None:
        """Add a row, or replace the one with its number."""
        self._change(type(row), row.id, row)

    def delete(self, kind: type[Row], id: int) -> None:
        """Remove a row, if it exists."""
        self._change(kind, id, None)

    def record(self, label: str) -> list[RowChange]:
        """Store what `put` and `delete` did as one step of the history, and drop the redo steps."""
        changes, self._changes = self._changes, []
        if changes:
            position = self._position + 1
            self._db.execute(
                "DELETE FROM history WHERE layer = ? AND position >= ?", (self.id, position)
            )
            self._db.execute(
                "INSERT INTO history VALUES (?, ?, ?, ?)",
                (self.id, position, label, json.dumps(changes, separators=(",", ":"))),
            )
            self._move(position)
        return changes

    def labels(self) -> tuple[str | None, str | None]:
        """The edits that `undo` and `redo` would act on."""
        done, undone = self._position, self._position + 1
        query = "SELECT position, label FROM history WHERE layer = ? AND position IN (?, ?)"
        found = dict(self._db.execute(query, (self.id, done, undone)))
        return found.get(done), found.get(undone)

    def undo(self) -> list[RowChange]:
        """Take back the last edit, if there is one."""
        return self._replay(_reversed(self._recorded(self._position)), -1)

    def redo(self) -> list[RowChange]:
        """Make the edit that was last taken back, if there is one."""
        return self._replay(self._recorded(self._position + 1), 1)

    def last_changes(self, *, undone: bool = False) -> list[RowChange]:
        """What the last edit or redo changed, or with `undone`, the last undo."""
        changes = self._recorded(self._position + undone)
        return _reversed(changes) if undone else changes

    def has_done(self, label: str) -> bool:
        """Whether the history holds an edit with this label, even one that was undone."""
        query = "SELECT 1 FROM history WHERE layer = ? AND label = ? LIMIT 1"
        return bool(self._db.execute(query, (self.id, label)).fetchone())

    def migrate(self, convert: Callable[[MentionRow], MentionRow]) -> None:
        """Convert every mention, in the layer and throughout its history."""
        fill(self._db, self.id, [new for row in self.mentions() if (new := convert(row)) != row])
        query = "SELECT position FROM history WHERE layer = ?"
        for (position,) in self._db.execute(query, (self.id,)).fetchall():
            changes = [
                [table, *(convert(row) if isinstance(row, MentionRow) else row for row in rows)]
                for table, *rows in self._recorded(position)
            ]
            self._db.execute(
                "UPDATE history SET changes = ? WHERE layer = ? AND position = ?",
                (json.dumps(changes, separators=(",", ":")), self.id, position),
            )

    def _recorded(self, position: int) -> list[RowChange]:
        query = "SELECT changes FROM history WHERE layer = ? AND position = ?"
        return [
            RowChange(table, *(row and _KINDS[table](*row) for row in rows))
            for (changes,) in self._db.execute(query, (self.id, position))
            for table, *rows in json.loads(changes)
        ]

    def _replay(self, changes: list[RowChange], step: int) -> list[RowChange]:
        for change in changes:
            self._write(change)
        if changes:
            self._move(self._position + step)
        return changes

    def _move(self, position: int) -> None:
        self._position, self.revision = position, self._next_revision
        self._db.execute(
            "UPDATE layers SET position = ?, revision = ? WHERE id = ?",
            (position, self.revision, self.id),
        )

    def _change(self, kind: type[Row], id: int, after: Row | None) -> None:
        before = next((kind(*row) for row in self._select(kind, "AND id = ?", id)), None)
        if before != after:
            self._changes.append(RowChange(TABLES[kind], before, after))
            self._write(self._changes[-1])

    def _write(self, change: RowChange) -> None:
        table, before, after = change
        if after:
            fill(self._db, self.id, [after])
        elif before:
            query = f"DELETE FROM {table} WHERE layer = ? AND id = ?"
            self._db.execute(query, (self.id, before.id))

    def _select(self, kind: type[Row], clause: str, *values: object, by: str = "") -> list[Any]:
        # Without statistics, SQLite would often rather scan the layer than use the index.
        index = f"INDEXED BY mentions_by_{by}" if by else ""
        query = f"SELECT * FROM {TABLES[kind]} {index} WHERE layer = ? {clause}"
        return [row[1:] for row in self._db.execute(query, (self.id, *values))]

    def _mentions(self, by: str, clause: str, *values: object) -> list[MentionRow]:
        return [MentionRow(*row) for row in self._select(MentionRow, clause, *values, by=by)]

    def _nearest(
        self, by: str, clause: str, values: tuple[str, ...], offset: int, before: int, after: int
    ) -> list[MentionRow]:
        clause += " AND entity NOT NULL AND start"
        left = self._mentions(
            by, f"{clause} < ? ORDER BY start DESC LIMIT ?", *values, offset, before
        )
        right = self._mentions(by, f"{clause} >= ? ORDER BY start LIMIT ?", *values, offset, after)
        return left[::-1] + right
