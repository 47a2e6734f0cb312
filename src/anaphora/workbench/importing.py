"""Texts and annotated files, brought into a project. Nothing that is there is overwritten."""

import io
import tempfile
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pydantic import Base64Bytes, Field

from anaphora import formats
from anaphora.api.inputs import as_document
from anaphora.formats.detection import format_of
from anaphora.formats.project import SQLITE_HEADER
from anaphora.formats.project.rows import Status, annotation_rows, boundary_rows
from anaphora.formats.project.store import Listed, Project, Transaction, digest
from anaphora.formats.source import Source
from anaphora.model import (
    AnaphoraError,
    Annotated,
    Annotation,
    Document,
    InputError,
    Mention,
    Span,
    warn,
)
from anaphora.scoring.offsets import text_maps
from anaphora.text.decoding import decode
from anaphora.text.detection import language_of
from anaphora.text.segmentation import segment
from anaphora.workbench.edits import Request


class Upload(Request):
    """A file from the page. Its name is a label, never a path."""

    name: str = Field(min_length=1, max_length=1000)
    content: Base64Bytes


class Incoming(NamedTuple):
    """A document on its way in, with the format that it came in."""

    annotated: Annotated
    format: str = "text"


def read_uploads(uploads: Sequence[Upload]) -> Iterator[Incoming]:
    """The documents of some files, read as the command line would read them."""
    files = {upload.name: upload.content for upload in uploads}
    for name, content in ((upload.name, upload.content) for upload in uploads):
        stem, _, suffix = name.rpartition(".")
        if content.startswith(SQLITE_HEADER):
            yield from _read_as_files(name, {".db": content})
        elif suffix == "ann":
            if f"{stem}.txt" not in files:
                raise InputError("brat needs its text too", f"Also choose {stem}.txt.", name)
            yield from _read_as_files(name, {".ann": content, ".txt": files[f"{stem}.txt"]})
        elif suffix != "txt" or f"{stem}.ann" not in files:
            text = decode(content, name)
            format = format_of(Source(io.StringIO(text, newline=""), name, ""))
            yield from (Incoming(one, format) for one in formats.loads(text, name, format))


def _read_as_files(name: str, contents: dict[str, bytes]) -> list[Incoming]:
    stem = formats.file_stem(PurePosixPath(name).stem)
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, stem + suffix) for suffix in contents]
        for path, content in zip(paths, contents.values(), strict=True):
            path.write_bytes(content)
        try:
            format = formats.detect(paths[0])
            return [Incoming(annotated, format) for annotated in formats.read(paths[0])]
        except AnaphoraError as error:
            raise InputError(error.cause, error.remedy, name, error.line) from None


def add_documents(
    project: Project, incoming: Sequence[Incoming], layer: str, status: Status = "linked"
) -> list[int]:
    """Store all of the documents or none. Returns the layer that each became."""
    ready = []
    for (document, annotation), format in incoming:
        document = as_document(document, None, None)
        cut = segment(document, language_of(document))
        if not cut.tokens:
            warn(f"{document.id} has no words, and is left out.")
            continue
        keeps = document.layout is not None and format in formats.WRITABLE
        source = (
            (format, formats.dumps([Annotated(document, annotation)], format)) if keeps else None
        )
        ready.append((Annotated(cut, annotation), source))
    if not ready:
        raise InputError("there is no text here", "Give a text with some words.")
    with project.transaction(write=True) as transaction:
        importer = _Importer(transaction, layer, status)
        return [importer.add(annotated, source) for annotated, source in ready]


class _Importer:
    def __init__(self, transaction: Transaction, layer: str, status: Status) -> None:
        self._transaction, self._layer, self._status = transaction, layer, status
        listed = transaction.documents()
        self._by_name = {document.name: document for document in listed}
        self._by_digest = {document.digest: document for document in reversed(listed)}
        self._names = set(self._by_name)

    def add(self, annotated: Annotated, source: tuple[str, str] | None) -> int:
        document, annotation = annotated
        known = self._by_name.get(document.id), self._by_digest.get(digest(document.text))
        for listed in filter(None, known):
            stored = self._transaction.document(listed.id)
            if (carried := _carried(annotated, stored)) is not None:
                return self._add_layer(listed, stored, Annotated(document, carried))
        if document.id in self._names:
            warn(f"Another text is already called {document.id}; this one is kept apart.")
        document = replace(document, id=_unused(document.id, self._names))
        self._names.add(document.id)
        rows = *boundary_rows(document), *annotation_rows(annotation, document, self._status)
        number = self._transaction.add_document(document, source)
        return self._transaction.add_layer(number, self._layer, rows)

    def _add_layer(self, listed: Listed, document: Document, annotated: Annotated) -> int:
        name = _unused(self._layer, listed.layers)
        if name != self._layer:
            warn(f"{listed.name} already has a layer {self._layer}, so the new one is {name}.")
        same = [t[1:3] for t in annotated.document.tokens] == [t[1:3] for t in document.tokens]
        boundaries = boundary_rows(annotated.document if same else document)
        rows = *boundaries, *annotation_rows(annotated.annotation, document, self._status)
        listed.layers[name] = self._transaction.add_layer(listed.id, name, rows)
        return listed.layers[name]


def _unused(name: str, taken: Collection[str]) -> str:
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(name for name in names if name not in taken)


def _carried(annotated: Annotated, onto: Document) -> Annotation | None:
    """An annotation moved to another spacing or tokenisation of its text; None for another text."""
    document, annotation = annotated
    if document.text == onto.text and len(document.tokens) == len(onto.tokens):
        return annotation
    try:
        maps = text_maps(document, onto, lenient=False)
    except InputError:
        return None

    def span(start: int, end: int) -> Span:
        for step in maps:
            start, end = step(start, end)
        return start, end

    def moved(mention: Mention) -> Mention:
        start, end = span(mention.start, mention.end)
        head, parts = mention.head and span(*mention.head), [span(*p) for p in mention.parts]
        return replace(mention, start=start, end=end, head=head, parts=tuple(parts), words=())

    if zeros := sum(m.start == m.end for m in annotation.mentions()):
        warn(f"{onto.id} has other tokens here, so {zeros} zero mentions are left out.")
    return Annotation(
        tuple(
            replace(entity, mentions=tuple(moved(m) for m in entity.mentions if m.start < m.end))
            for entity in annotation
        )
    )
