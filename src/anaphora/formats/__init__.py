"""Reading and writing files. Private: import from `anaphora` instead."""

from anaphora.formats.catalogue import FORMATS, READABLE, WRITABLE, format_for_suffix
from anaphora.formats.csv import mention_rows
from anaphora.formats.json import to_dict
from anaphora.formats.reading import detect, input_files, loads, read
from anaphora.formats.writing import (
    DistinctIds,
    dumps,
    file_path,
    file_stem,
    render,
    render_files,
    write,
)

__all__ = [
    "FORMATS",
    "READABLE",
    "WRITABLE",
    "DistinctIds",
    "detect",
    "dumps",
    "file_path",
    "file_stem",
    "format_for_suffix",
    "input_files",
    "loads",
    "mention_rows",
    "read",
    "render",
    "render_files",
    "to_dict",
    "write",
]
