"""Documents from the bytes of files, and those bytes again with changes."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from anaphora.documents.draft import Change
from anaphora.documents.kinds import KINDS, EditableKind, TextKind
from anaphora.documents.placing import applied
from anaphora.model import Document, InputError
from anaphora.store.opening import open_bytes, place_of
from anaphora.text.decoding import LARGEST_TEXT, encoding_of

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


@dataclass(frozen=True)
class Saved:
    """How a file was saved, for `Document.layout`."""

    encoding: str = "utf-8"
    mark: bytes = b""
    """Its byte-order mark."""
    archive: bytes | None = None


def read_document(file: Path, markup: str, id: str, encoding: str | None = None) -> Document:
    """The document in a file or `-`."""
    with open_bytes(file, peek=False) as stream:
        stream.seek(0)
        return load(stream.read(LARGEST_TEXT + 1), markup, id, encoding, place_of(file))


def load(
    data: bytes,
    markup: str,
    id: str = "document",
    encoding: str | None = None,
    path: str | None = None,
) -> Document:
    """The document in a file's content: its source for a textual kind, and else its prose.

    `encoding` is that of a textual kind, and is detected when not given. Errors name `path`.
    """
    if len(data) > LARGEST_TEXT:
        raise InputError(f"this is larger than {LARGEST_TEXT:,} bytes", "Split it.", path)
    kind = KINDS[markup]
    if isinstance(kind, TextKind):
        text, saved = decoded(data, encoding, path)
        return Document(text, id, markup=markup, layout=saved)
    try:
        document = kind.backend().extract(data).document()
    except InputError as error:
        raise InputError(error.cause, error.remedy, path) from None
    saved = Saved(archive=data if isinstance(kind, EditableKind) else None)
    return replace(document, id=id, markup=markup, layout=saved)


def decoded(data: bytes, encoding: str | None = None, path: str | None = None) -> tuple[str, Saved]:
    """The text of some bytes, and how to save it as they were."""
    codec = encoding_of(data, path, encoding)
    if not codec.startswith("utf"):
        return data.decode(codec), Saved(codec)
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    codec = _MARKS.get(mark, codec.removesuffix("-sig"))
    return data[len(mark) :].decode(codec), Saved(codec, mark)


def encoded(text: str, saved: Saved) -> bytes:
    """A text, saved as another was."""
    return saved.mark + text.encode(saved.encoding, "xmlcharrefreplace")


def suffix_of(document: Document) -> str:
    """The usual suffix of the file that `save` makes of a document."""
    kind = KINDS.get(document.markup or "")
    kept = isinstance(kind, TextKind) or _saved(document).archive
    return kind.suffixes[0] if kind and kept else ".txt"


def save(document: Document, changes: Sequence[Change], track_changes: bool = False) -> bytes:
    """A document's file with changes to its text. A PDF gives its text, in UTF-8.

    `track_changes` makes them tracked changes, which only a DOCX has.
    """
    saved, kind = _saved(document), KINDS.get(document.markup or "")
    if track_changes and (saved.archive is None or document.markup != "docx"):
        raise InputError("only a DOCX has tracked changes", "Do not ask for them here.")
    if saved.archive is None or not isinstance(kind, EditableKind):
        return encoded(applied(document.text, changes), saved)
    return kind.backend().put_back(saved.archive, changes) if changes else saved.archive


def plain_text(document: Document, changes: Sequence[Change]) -> str:
    """A document's prose with changes to its text, and with its blocks of code."""
    text, kind = applied(document.text, changes), KINDS.get(document.markup or "")
    if not isinstance(kind, TextKind):
        return text
    draft = kind.backend().extract(text)
    return applied(draft.document().text, draft.listings)


def _saved(document: Document) -> Saved:
    return document.layout if isinstance(document.layout, Saved) else Saved()
