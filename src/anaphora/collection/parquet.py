"""A collection as Parquet, with the columns of its JSON. Only this module needs pyarrow."""

from itertools import islice
from typing import BinaryIO

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from anaphora.collection.database import Database
from anaphora.collection.entities import LinkedMention, read_all

_BATCH = 2000
_TYPES = pa.string(), pa.int64(), pa.int64(), pa.string(), pa.float64()
SCHEMA = pa.schema(
    [
        *((name, pa.string()) for name in ("id", "name", "type")),
        ("aliases", pa.list_(pa.string())),
        ("mentions", pa.list_(pa.struct(zip(LinkedMention._fields, _TYPES, strict=True)))),
    ]
)


def write_parquet(db: Database, stream: BinaryIO) -> None:
    """Write a row for each entity."""
    rows = (entity.to_dict() for entity in read_all(db))
    with ParquetWriter(stream, SCHEMA) as writer:
        while batch := list(islice(rows, _BATCH)):
            writer.write_table(pa.Table.from_pylist(batch, SCHEMA))
