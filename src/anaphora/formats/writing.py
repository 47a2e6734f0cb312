"""Documents to a file, a folder, standard output or a string."""

import hashlib
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from anaphora.formats.catalogue import FORMATS
from anaphora.formats.fitting import single_line
from anaphora.formats.source import Slot
from anaphora.formats.suffixes import check_suffix
from anaphora.formats.writer import Writer, as_writer
from anaphora.model import Annotated, InputError, warn
from anaphora.store.files import atomic, write_folder, write_pair
from anaphora.store.guard import Guard
from anaphora.text.terminal import printable

_UNSAFE = re.compile(
    r'[\x00-\x1f\x7f%/\\:*?"<>|]|^[. ]|[. ]$|^(?=(?i:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)'
    r"|(?:README|LICEN[CS]E|COPYING)$)."
)
_LONGEST_STEM, _LONGEST_PATH = 240, 800


def render(
    annotated: Annotated, format: str | Writer, signature: str | None = None, position: int = 0
) -> str:
    """The text of one document in a format. `position` is its rank from 1 among several."""
    return as_writer(format).render(annotated, Slot(position, signature))


def render_files(
    annotated: Annotated, format: str | Writer, signature: str | None = None
) -> dict[str, str]:
    """The content, by suffix, of the files that hold this document alone."""
    writer = as_writer(format)
    format, content = writer.format, render(annotated, writer, signature)
    files = {FORMATS[format].suffixes[0]: writer.head + content + writer.tail}
    return {".txt": annotated.document.text, **files} if format == "brat" else files


def file_stem(id: str) -> str:
    """A file name for a document, safe on every system, from which readers get the id back."""
    stem = _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", id) or "document"
    if len(stem.encode()) <= _LONGEST_STEM:
        return stem
    start = stem.encode()[: _LONGEST_STEM - 13].decode(errors="ignore")
    return f"{start}-{hashlib.sha256(id.encode()).hexdigest()[:12]}"


def file_path(id: str, name: Callable[[str], str] = file_stem) -> str:
    """A document's path in a folder, less its suffix: `sub/notes` lies in the subfolder `sub`.

    `name` makes each part safe. An id that is no plain relative path gives a single name.
    """
    parts = id.split("/")
    plain = all(part.strip(". ") for part in parts) and len(id.encode()) <= _LONGEST_PATH
    return "/".join(map(name, parts)) if plain else file_stem(id)


def dumps(documents: Iterable[Annotated], format: str | Writer) -> str:
    """The content of one file that holds the documents; for brat, of the `.ann` file."""
    return "".join(_pieces(documents, as_writer(format)))


def write(
    documents: Iterable[Annotated],
    format: str | Writer,
    path: Path | None,
    *,
    folder: bool = False,
    guard: Guard | None = None,
    signature: str | None = None,
) -> None:
    """Write documents to a file, or to standard output if `path` is None.

    `path` is a folder, with a file for each document, if it is one already, if `folder` says so,
    or if the format cannot hold the documents in one file. `guard` knows the inputs, which must
    not be replaced, and `signature` names the engine and settings that gave the entities.
    """
    writer = as_writer(format)
    brat = writer.format == "brat"
    if path is None:
        if brat:
            raise InputError("brat is a pair of files", "Name a folder with -o.")
        for piece in _pieces(documents, writer, signature):
            sys.stdout.write(printable(piece) if sys.stdout.isatty() else piece)
        return
    several, documents = _several(documents)
    alone = not (several and FORMATS[writer.format].single)
    if folder or path.is_dir() or not alone or (brat and path.suffix not in (".ann", ".txt")):
        write_folder(path, _named_files(documents, writer, path, signature), guard)
    elif brat:
        for annotated in documents:
            write_pair(path, render_files(annotated, writer, signature), guard)
    else:
        check_suffix(path, writer.format)
        if guard:
            guard.check(path)
        with atomic(path) as stream:
            stream.writelines(piece.encode() for piece in _pieces(documents, writer, signature))


class DistinctIds:
    """Keeps apart the documents of one file: a second `a` becomes `a-2`, with a warning."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def __call__(self, annotated: Annotated) -> Annotated:
        """The document, under an id that no earlier one had."""
        # Headers are written on one line, so ids that differ only in white space would meet.
        id = free = single_line(annotated.document.id)
        while free in self._counts:
            self._counts[id] += 1
            free = f"{id}-{self._counts[id]}"
        self._counts[free] = 1
        if free == id:
            return annotated
        warn(f"several documents are named {id}; one is written as {free}.")
        return annotated._replace(document=replace(annotated.document, id=free))


def _several(documents: Iterable[Annotated]) -> tuple[bool, Iterator[Annotated]]:
    documents = iter(documents)
    first = list(islice(documents, 2))
    return len(first) > 1, chain(first, documents)


def _pieces(
    documents: Iterable[Annotated], writer: Writer, signature: str | None = None
) -> Iterator[str]:
    several, documents = _several(documents)
    if several and FORMATS[writer.format].single:
        raise InputError(f"a {writer.format} file holds one document", "Name a folder with -o.")
    yield writer.head
    for position, annotated in enumerate(map(DistinctIds(), documents), 1):
        yield writer.between * (position > 1)
        yield render(annotated, writer, signature, position if several else 0)
    yield writer.tail


def _named_files(
    documents: Iterable[Annotated], writer: Writer, folder: Path, signature: str | None
) -> Iterator[tuple[str, str]]:
    ids: dict[str, str] = {}
    for annotated in documents:
        id = annotated.document.id
        stem = file_path(id)
        # Some file systems take Emma and emma for one name.
        if stem.casefold() in ids:
            cause = f"the documents {ids[stem.casefold()]!r} and {id!r} would share a file"
            raise InputError(cause, "Give them different ids.", folder)
        ids[stem.casefold()] = id
        for suffix, content in render_files(annotated, writer, signature).items():
            yield stem + suffix, content
