"""Parquet records, read a batch at a time. pyarrow is imported only for a Parquet file."""

import json
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

from anaphora.corpus.records import Entry, Header, Record, named_columns
from anaphora.formats.source import quoted
from anaphora.formats.suffixes import content_for_suffix
from anaphora.model import InputError, require_extra
from anaphora.store.opening import PARQUET, open_bytes, place_of
from anaphora.text.spelling import folded

BATCH = 256
"""Rows that are held as Python's values at once."""


def is_parquet(path: Path) -> bool:
    """Whether a file or `-` is named as Parquet or begins as it. A pipe can still be read after."""
    if content_for_suffix(path) == "parquet":
        return True
    try:
        with open_bytes(path, peek=True) as stream:
            stream.seek(0)
            return stream.read(len(PARQUET)) == PARQUET
    except InputError:
        return False


class ParquetTable:
    """A Parquet file with a column of texts. Every method raises `InputError` for a bad file."""

    def __init__(self, path: Path, text_field: str) -> None:
        require_extra("parquet", "pyarrow")
        self.path = path
        with self._open() as file:
            self.schema, self.rows = file.schema_arrow, int(file.metadata.num_rows)
        columns = named_columns(self.schema.names)
        alike = [name for name in columns if folded(name) == folded(text_field)]
        if not alike:
            remedy = f"Its columns are {', '.join(map(quoted, list(columns)[:20]))}."
            raise InputError(f"there is no column {quoted(text_field)}", remedy, place_of(path))
        name = text_field if text_field in alike else alike[0]
        self.header = Header(columns, ",", False, name, 0, 0)

    def batches(self) -> Iterator[Any]:
        """The rows, as pyarrow's record batches."""
        with self._open() as file:
            yield from file.iter_batches(BATCH, use_threads=False)

    def entries(self, stem: str) -> Iterator[Entry | InputError]:
        """Each row, or what is wrong with it. Its number from 1 stands for its line."""
        names, text_field = list(self.header.columns), self.header.text_field
        id_field = next((name for name in names if folded(name) == "id"), "id")
        number = 0
        for batch in self.batches():
            with self._reading():
                columns = [_values(column) for column in batch.columns]
            for cells in zip(*columns, strict=True):
                number += 1
                values = dict(zip(names, cells, strict=True))
                text, id = values[text_field], values.get(id_field)
                if not isinstance(text, str):
                    found = "empty" if text is None else quoted(text)
                    cause = f"the cell {quoted(text_field)} of this row is {found}"
                    yield InputError(cause, "It must be a string.", place_of(self.path), number)
                    continue
                record = Record({name: _json(cell) for name, cell in values.items()}, text_field)
                id = str(id) if type(id) in (str, int) else ""
                yield Entry(record, text, id or f"{stem}-{number}", number)

    @contextmanager
    def _open(self) -> Iterator[Any]:
        from pyarrow.parquet import ParquetFile

        with open_bytes(self.path, peek=True) as stream, self._reading():
            stream.seek(0)
            # With a buffer, a row group is not read whole.
            yield ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        from pyarrow import ArrowException

        try:
            yield
        except (ArrowException, OSError, ValueError, OverflowError) as error:
            cause = f"this cannot be read as Parquet ({' '.join(str(error).split())[:200]})"
            raise InputError(cause, "Export it again.", place_of(self.path)) from None


def _values(column: Any) -> list[Any]:
    import pyarrow

    # Python's own times are too coarse for nanoseconds.
    temporal = pyarrow.types.is_temporal(column.type)
    values: list[Any] = (column.cast(pyarrow.string()) if temporal else column).to_pylist()
    return values


def _json(value: object) -> str:
    """A cell as JSON, which has no bytes, no times and no NaN."""
    if isinstance(value, Decimal):
        return format(value, "f")
    written = json.dumps(value, ensure_ascii=False, default=_as_text)
    if isinstance(value, str) or not ("NaN" in written or "Infinity" in written):
        return written
    return json.dumps(json.loads(written, parse_constant=lambda _: None), ensure_ascii=False)


def _as_text(value: object) -> str:
    return b64encode(value).decode() if isinstance(value, bytes) else str(value)
