"""Documents from the bytes of files, and those bytes again with changes."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from anaphora.documents.draft import Change
from anaphora.documents.kinds import KINDS, EditableKind, TextKind, is_textual
from anaphora.documents.placing import applied
from anaphora.documents.prose import draft_of
from anaphora.documents.saved import Saved, declared_encoding, decoded, encoded, saved_of
from anaphora.model import Document, InputError
from anaphora.store.opening import open_bytes, place_of
from anaphora.text.decoding import LARGEST_TEXT


def read_document(file: Path, markup: str, id: str, encoding: str | None = None) -> Document:
    """The document in a file or `-`. A page comes with the style sheets that lie beside it."""
    with open_bytes(file, peek=False) as stream:
        stream.seek(0)
        document = load(stream.read(LARGEST_TEXT + 1), markup, id, encoding, place_of(file))
    if markup != "html" or str(file) == "-":
        return document
    from anaphora.documents.linked_sheets import sheets_beside

    try:
        sheets = sheets_beside(file, document.text)
    except InputError as error:
        raise InputError(error.cause, error.remedy, file) from None
    return replace(document, layout=replace(saved_of(document), sheets=sheets))


def load(
    data: bytes,
    markup: str,
    id: str = "document",
    encoding: str | None = None,
    path: str | None = None,
) -> Document:
    """The document in a file's content: its source for a textual kind, and else its prose.

    `encoding` is that of a textual kind, and is else the declared or the detected one. Errors
    and warnings name `path`.
    """
    if len(data) > LARGEST_TEXT:
        raise InputError(f"this is larger than {LARGEST_TEXT:,} bytes", "Split it.", path)
    kind = KINDS[markup]
    if isinstance(kind, TextKind):
        declared = declared_encoding(data) if markup == "html" else None
        text, saved = decoded(data, encoding or declared, path)
        return Document(text, id, markup=markup, layout=saved)
    try:
        draft = kind.backend().extract(data)
    except InputError as error:
        raise InputError(error.cause, error.remedy, path) from None
    draft.warn_of_unread(path or id)
    saved = Saved(archive=data if isinstance(kind, EditableKind) else None)
    return replace(draft.document(), id=id, markup=markup, layout=saved)


def suffix_of(document: Document) -> str:
    """The usual suffix of the file that `save` makes of a document."""
    kind = KINDS.get(document.markup or "")
    kept = isinstance(kind, TextKind) or saved_of(document).archive
    return kind.suffixes[0] if kind and kept else ".txt"


def save(document: Document, changes: Sequence[Change], track_changes: bool = False) -> bytes:
    """A document's file with changes to its text. A PDF gives its text, in UTF-8.

    `track_changes` makes them tracked changes, which only a DOCX has.
    """
    saved, kind = saved_of(document), KINDS.get(document.markup or "")
    if track_changes and (saved.archive is None or document.markup != "docx"):
        raise InputError("only a DOCX has tracked changes", "Do not ask for them here.")
    if track_changes and saved.archive and changes:
        from anaphora.documents import docx

        return docx.put_back(saved.archive, changes, track_changes)
    if saved.archive is None or not isinstance(kind, EditableKind):
        return encoded(applied(document.text, changes), saved)
    return kind.backend().put_back(saved.archive, changes) if changes else saved.archive


def plain_text(document: Document, changes: Sequence[Change]) -> str:
    """A document's prose with changes to its text, and with its blocks of code."""
    text = applied(document.text, changes)
    if not is_textual(document.markup):
        return text
    draft = draft_of(replace(document, text=text))
    return applied(draft.document().text, draft.listings)
