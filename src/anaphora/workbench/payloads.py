"""A text and its annotation, as the page draws them. Offsets count code points."""

from collections.abc import Iterable
from typing import Any

from anaphora.formats.project.layer import TABLES, Layer, RowChange
from anaphora.formats.project.rows import MentionRow, Row
from anaphora.model import Document

Json = dict[str, Any]


def row_json(row: Row) -> Json:
    """The fields of a row that the page draws."""
    if isinstance(row, MentionRow):
        fields = "id", "start", "end", "entity", "status", "certainty"
        return {field: getattr(row, field) for field in fields}
    return row._asdict()


def annotation_json(document: Document, rows: Iterable[Row]) -> Json:
    """A segmented document with the rows over it."""
    tables: Json = {table: [] for table in TABLES.values()}
    for row in rows:
        tables[TABLES[type(row)]].append(row_json(row))
    return {
        "name": document.id,
        "language": document.language,
        "text": document.text,
        "starts": [token.start for token in document.tokens],
        "ends": [token.end for token in document.tokens],
        **tables,
    }


def layer_json(layer: Layer) -> Json:
    """The `annotation_json` of a layer, with its revision and the labels of undo and redo."""
    rows: list[Row] = [*layer.boundaries(), *layer.entities(), *layer.mentions()]
    return {**annotation_json(layer.document, rows), **_state(layer)}


def patch(layer: Layer, changes: Iterable[RowChange]) -> Json:
    """The rows that an edit changed, as `[table, id, row or None]`, with the new revision."""
    last = {(table, row.id): after for table, before, after in changes if (row := after or before)}
    rows = [[table, id, row and row_json(row)] for (table, id), row in last.items()]
    return {"changes": rows, **_state(layer)}


def _state(layer: Layer) -> Json:
    undo, redo = layer.labels()
    return {"revision": layer.revision, "undo": undo, "redo": redo}
