"""The formats, and what the module of each one offers.

A module that reads has `parse(block) -> Annotated`, and `blocks(source)` unless a file is one
block. A module that writes has `render(annotated, slot) -> str`, and may have the `HEAD` and `TAIL`
of a file and what stands `BETWEEN` its documents.
"""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Literal, NamedTuple

Role = Literal["key", "response"]


class Format(NamedTuple):
    """A file format. We write the first of its suffixes."""

    suffixes: tuple[str, ...]
    single: bool = False
    """Whether a file holds one document."""


FORMATS = {
    "text": Format((".txt",), single=True),
    "json": Format((".json", ".jsonl", ".ndjson")),
    "conll": Format((".conll",)),
    "conllu": Format((".conllu",)),
    "jsonlines": Format((".jsonlines",)),
    "muc": Format((".sgml", ".sgm", ".muc")),
    "tei": Format((".xml", ".tei"), single=True),
    "sacr": Format((".sacr",), single=True),
    "brat": Format((".ann",), single=True),
    "webanno": Format((".tsv",), single=True),
    "labelstudio": Format((".json",)),
    "entities": Format((".entities",), single=True),
    "xrenner": Format((), single=True),
    "html": Format((".html", ".htm")),
    "csv": Format((".csv",)),
}
WRITABLE = tuple(name for name in FORMATS if name not in ("entities", "xrenner"))
READABLE = (*(name for name in FORMATS if name not in ("html", "csv")), "project")


def format_for_suffix(path: Path | str) -> str | None:
    """The format that a file's name suggests, if any."""
    suffix = Path(path).suffix.lower()
    if suffix.endswith("_conll"):
        return "conll"
    return next((name for name, format in FORMATS.items() if suffix in format.suffixes), None)


def module_of(format: str) -> ModuleType:
    """The module that reads and writes a format."""
    return import_module(f"anaphora.formats.{format}")
