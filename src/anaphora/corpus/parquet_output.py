"""A run's records as Parquet, written from its journal once all are done.

Rows of Parquet inputs are copied from those files, so that their types are kept exactly. The
types of all other columns are inferred in a first pass over the journal.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from anaphora.corpus.inputs import Documents
from anaphora.corpus.journal import Finished
from anaphora.corpus.parquet import BATCH, ParquetTable
from anaphora.corpus.products import free_name
from anaphora.model import InputError, warn
from anaphora.store.files import atomic
from anaphora.store.opening import place_of

Row = dict[str, Any]

ROW_GROUP = 32_000_000
"""Bytes."""

_SPAN = [("start", pa.int64()), ("end", pa.int64())]
_MENTION = [*_SPAN, ("text", pa.string()), ("form", pa.string()), ("confidence", pa.float64())]
_NAMES = [(name, pa.string()) for name in ("id", "name", "type")]
_EDIT = [*_SPAN, ("original", pa.string()), ("replacement", pa.string())]
_OURS = {
    "language": pa.string(),
    "entities": pa.list_(pa.struct([*_NAMES, ("mentions", pa.list_(pa.struct(_MENTION)))])),
    "rewritten": pa.string(),
    "edits": pa.list_(pa.struct(_EDIT)),
}
"""The least that our columns hold, even where no row shows it."""


def write_parquet(
    journal: Finished, corpus: Documents, added: Sequence[str], path: Path, folder: bool
) -> None:
    """Write the journal of a `ParquetRows` run, whose columns `added` follow the user's own.

    With `folder`, each Parquet input gets a file in `path`, under the name that it had.
    """

    def records() -> Iterator[Row]:
        return (json.loads(row) for outcome in journal for row in outcome.files.values())

    ours = _Columns(lambda: (r["added"] for r in records()), {n: _OURS.get(n) for n in added})
    if not corpus.is_parquet:
        own = _Columns(lambda: (r["own"] for r in records()), {})
        parts = (
            _joined(own.table([r["own"] for r in rows]), ours.table([r["added"] for r in rows]))
            for rows in _batched(records())
        )
        _write(path, _joined(own.table([]), ours.table([])).schema, parts, journal.folder)
        return
    inputs, pending = corpus.parquet_tables(), _Pending(records())
    targets = [path / name for name, _ in inputs] if folder else [path]
    if len(set(targets)) < len(targets):
        raise InputError("two inputs have one name", "Give their common folder.", path)
    corpus.guard.check(*targets)
    tables = [table for _, table in inputs]
    for target, group in zip(targets, [[t] for t in tables] if folder else [tables], strict=True):
        empty = _shared_schema(group, target).empty_table()
        parts = (
            _joined(_like(empty, batch), ours.table(rows))
            for table in group
            for batch, rows in pending.beside(table)
        )
        _write(target, _joined(empty, ours.table([])).schema, parts, journal.folder)


class _Pending:
    """What was added to the rows of Parquet inputs, in their order."""

    def __init__(self, records: Iterator[Row]) -> None:
        self._records, self._next = records, next(records, None)

    def beside(self, table: ParquetTable) -> Iterator[tuple[Any, list[Row]]]:
        """Each batch with the additions to its rows, which are empty where a row failed."""
        place, done = place_of(table.path), 0
        with suppress(InputError):  # The run has reported where the file is damaged.
            for batch in table.batches():
                yield batch, [self._take([place, done + n + 1]) for n in range(len(batch))]
                done += len(batch)

    def _take(self, row: list[object]) -> Row:
        if self._next is None or self._next["row"] != row:
            return {}
        added: Row = self._next["added"]
        self._next = next(self._records, None)
        return added


class _Columns:
    """Columns of JSON values. One whose values have no common type holds them as JSON text."""

    def __init__(self, rows: Callable[[], Iterable[Row]], least: dict[str, Any]) -> None:
        self._types = {name: kind or pa.null() for name, kind in least.items()}
        for batch in _batched(rows()):
            for name in dict.fromkeys(name for row in batch for name in row):
                known = self._types.get(name, pa.null())
                self._types[name] = known and _widened(known, [row.get(name) for row in batch])
        for name, kind in self._types.items():
            if kind is None or "struct<>" in str(kind):  # Parquet has no empty group.
                warn(f"the values of {name!r} have no one type, so they are written as JSON text.")
                self._types[name] = None

    def table(self, rows: list[Row]) -> Any:
        columns = {}
        for name, kind in self._types.items():
            values = [row.get(name) for row in rows]
            if kind is None:
                values = [v if v is None else json.dumps(v, ensure_ascii=False) for v in values]
            columns[name] = pa.array(values, pa.string() if kind is None else kind)
        return pa.table(columns)


def _widened(known: Any, values: list[Any]) -> Any:
    """The type that holds both `known` and the values, or None."""
    try:
        schemas = [pa.schema({"": kind}) for kind in (known, pa.array(values).type)]
        return pa.unify_schemas(schemas, promote_options="permissive").types[0]
    except (pa.ArrowException, OverflowError):
        return None


def _shared_schema(tables: list[ParquetTable], target: Path) -> Any:
    if all(table.schema == tables[0].schema for table in tables):
        return tables[0].schema
    try:
        empty = [table.schema.empty_table() for table in tables]
        return pa.concat_tables(empty, promote_options="permissive").schema
    except pa.ArrowException as error:
        cause = f"the inputs' columns do not fit in one file ({error})"
        raise InputError(cause, "Name a folder with -o.", target) from None


def _like(empty: Any, batch: Any) -> Any:
    """A batch with the columns and types of an empty table."""
    table = pa.Table.from_batches([batch])
    if table.schema == empty.schema:
        return table
    return pa.concat_tables([empty, table], promote_options="permissive")


def _joined(own: Any, ours: Any) -> Any:
    for name, column in zip(ours.column_names, ours.columns, strict=True):
        own = own.append_column(free_name(name, own.column_names), column)
    return own


def _batched(rows: Iterable[Row]) -> Iterator[list[Row]]:
    rows = iter(rows)
    return iter(lambda: list(islice(rows, BATCH)), [])


def _write(path: Path, schema: Any, parts: Iterable[Any], scratch: Path) -> None:
    try:
        with atomic(path, scratch) as stream, ParquetWriter(stream, schema) as writer:
            group, size = [], 0
            for part in parts:
                group.append(part)
                size += part.nbytes
                if size >= ROW_GROUP:
                    writer.write_table(pa.concat_tables(group))
                    group, size = [], 0
            if group:
                writer.write_table(pa.concat_tables(group))
    except pa.ArrowException as error:
        cause = f"these records cannot be written as Parquet ({error})"
        raise InputError(cause, "Write JSON Lines instead.", path) from None
