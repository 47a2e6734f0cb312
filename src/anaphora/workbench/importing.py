"""Texts and annotated files, brought into a project. Nothing that is there is overwritten."""

import io
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from pydantic import Field

from anaphora import formats
from anaphora.api.inputs import as_document
from anaphora.documents import load, markup_for_suffix, prose_of
from anaphora.formats.catalogue import Role
from anaphora.formats.detection import format_of
from anaphora.formats.project import SQLITE_HEADER
from anaphora.formats.project.imported import ImportedFile
from anaphora.formats.project.rows import Status, annotation_rows, boundary_rows
from anaphora.formats.project.store import Listed, Project, Provenance, Transaction, digest
from anaphora.formats.reading import id_for
from anaphora.formats.source import Source
from anaphora.model import (
    AnaphoraError,
    Annotated,
    Annotation,
    Document,
    InputError,
    Language,
    warn,
)
from anaphora.people.speech.turns import in_turns
from anaphora.scoring.offsets import text_identity
from anaphora.service.bodies import Content, Request
from anaphora.text.decoding import decode
from anaphora.text.detection import language_of
from anaphora.text.zeros import zeros_at_verbs
from anaphora.workbench.archives import Unpacker, is_archive
from anaphora.workbench.projection import projected


class Upload(Request):
    """A file from the page. Its name is a label, never a path."""

    name: str = Field(min_length=1, max_length=1000)
    content: Content


class Incoming(NamedTuple):
    """A document on its way in, with its format and the number of the upload that held it."""

    annotated: Annotated
    format: str = "text"
    upload: int = 0


def read_uploads(uploads: Sequence[Upload], role: Role | None = None) -> Iterator[Incoming]:
    """The documents of some files and zip archives, read as the command line would read them.

    `role` chooses where a file holds both a key and a response.
    """
    loose, unpacker = {upload.name: upload.content for upload in uploads}, Unpacker()
    for number, upload in enumerate(uploads):
        files, beside = {upload.name: upload.content}, loose
        if is_archive(upload.name):
            files = beside = unpacker.unpack(upload.name, upload.content)
        for name, content in files.items():
            yield from (one._replace(upload=number) for one in _read(name, content, beside, role))


def _read(
    name: str, content: bytes, beside: Mapping[str, bytes], role: Role | None
) -> list[Incoming]:
    stem, _, suffix = name.rpartition(".")
    if markup := markup_for_suffix(name):
        document = load(content, markup, id_for(PurePosixPath(name).name), path=name)
        return [Incoming(Annotated(document, Annotation()))]
    if content.startswith(SQLITE_HEADER):
        return _read_as_files(name, {".db": content})
    if suffix == "ann":
        if f"{stem}.txt" not in beside:
            raise InputError("brat needs its text too", f"Also choose {stem}.txt.", name)
        return _read_as_files(name, {".ann": content, ".txt": beside[f"{stem}.txt"]})
    if suffix == "txt" and f"{stem}.ann" in beside:
        return []
    text = decode(content, name)
    format = format_of(Source(io.StringIO(text, newline=""), name, ""))
    return [
        Incoming(annotated, format) for annotated in formats.loads(text, name, format, role=role)
    ]


def _read_as_files(name: str, contents: dict[str, bytes]) -> list[Incoming]:
    stem = formats.file_stem(unquote(PurePosixPath(name).stem))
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
    project: Project,
    incoming: Sequence[Incoming],
    layer: str,
    status: Status = "linked",
    receipt: str | None = None,
) -> list[int]:
    """Store all of the documents or none. A text that the project has already gains a layer.

    Args:
        project: Where to store them.
        incoming: The documents, as `read_uploads` gives them.
        layer: The name of their layers; a number is added where it is taken.
        status: What their mentions count as.
        receipt: Given again, nothing is stored twice.

    Returns:
        The id of the layer that each became.
    """
    ready = []
    for one in incoming:
        (document, annotation), format = _as_prose(one.annotated), one.format
        document = as_document(document, None, None)
        cut = segmented_as_resolved(document, language_of(document))
        if not cut.tokens:
            warn(f"{document.id} has no words, and is left out.")
            continue
        keeps = document.layout is not None and format in formats.WRITABLE
        content = keeps and formats.dumps([Annotated(document, annotation)], format)
        source = ImportedFile(format, content) if content else None
        placed = Annotated(cut, zeros_at_verbs(annotation, cut))
        ready.append((one._replace(annotated=placed), source))
    if not ready:
        raise InputError("there is no text here", "Give a text with some words.")
    with project.transaction(write=True, receipt=receipt) as transaction:
        importer = _Importer(transaction, layer, status)
        return transaction.written() or [importer.add(one, source) for one, source in ready]


def segmented_as_resolved(document: Document, language: Language) -> Document:
    """A document cut as `Resolver` cuts it. Turns that were inferred are not kept."""
    return replace(in_turns(document, language), turns=document.turns)


def _as_prose(annotated: Annotated) -> Annotated:
    """A project holds what engines read of a document, without its markup."""
    document, annotation = annotated
    if prose := prose_of(document):
        moved = (
            replace(
                entity, mentions=tuple(filter(None, map(prose.mention_in_prose, entity.mentions)))
            )
            for entity in annotation
        )
        return Annotated(prose.document, Annotation(tuple(moved)))
    plain = replace(document, markup=None, layout=None) if document.markup else document
    return Annotated(plain, annotation)


class _Importer:
    def __init__(self, transaction: Transaction, layer: str, status: Status) -> None:
        self._transaction, self._layer, self._status = transaction, layer, status
        self._listed = {document.name: document for document in transaction.documents()}
        self._identity = cache(lambda id: text_identity(transaction.document(id).text))
        self._filled: set[tuple[int, int]] = set()
        """Uploads and the documents that they went into: twins in one corpus stay apart."""

    def add(self, incoming: Incoming, source: ImportedFile | None) -> int:
        (document, _), format, upload = incoming
        for listed in self._alike(document, upload):
            stored = self._transaction.document(listed.id)
            if moved := projected(incoming.annotated, stored):
                self._filled.add((upload, listed.id))
                return self._add_layer(listed, moved, format, moved.document, source)
        if document.id in self._listed:
            warn(f"Another text is already called {document.id}; this one is kept apart.")
        document = replace(document, id=unused(document.id, self._listed))
        number = self._transaction.add_document(document, source)
        size = len(document.tokens)
        listed = Listed(number, document.id, "", digest(document.text), size, {})
        self._listed[document.id] = listed
        self._filled.add((upload, number))
        return self._add_layer(listed, incoming.annotated, format)

    def _alike(self, document: Document, upload: int) -> Iterator[Listed]:
        """The documents that may have the same text, by tests that grow in cost."""
        free = [d for d in self._listed.values() if (upload, d.id) not in self._filled]
        yield from (listed for listed in free if listed.name == document.id)
        own = digest(document.text)
        yield from (listed for listed in free if listed.digest == own)
        # The scorer also overlooks quotation marks, escaped brackets and split contractions.
        near = [listed for listed in free if 0.5 < listed.size / len(document.tokens) < 2]
        identity = near and text_identity(document.text)
        yield from (listed for listed in near if self._identity(listed.id) == identity)

    def _add_layer(
        self,
        listed: Listed,
        annotated: Annotated,
        format: str,
        over: Document | None = None,
        source: ImportedFile | None = None,
    ) -> int:
        name = unused(self._layer, listed.layers)
        if name != self._layer:
            warn(f"{listed.name} already has a layer {self._layer}, so the new one is {name}.")
        document, annotation = annotated
        rows = *boundary_rows(document), *annotation_rows(annotation, document, self._status)
        layer = self._transaction.add_layer(listed.id, name, rows, Provenance(format), over, source)
        listed.layers[name] = layer
        return layer


def unused(name: str, taken: Collection[str], joint: str = "-") -> str:
    """The name itself, or if it is taken, the name with the lowest free number from 2."""
    names = (f"{name}{joint}{number}" if number > 1 else name for number in count(1))
    return next(name for name in names if name not in taken)
