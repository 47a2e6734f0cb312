"""The rule of every command and call that writes: a file holds what its suffix says.

A content is named as in `FORMATS` or `KINDS`, or in `_OTHERS`. A suffix that none of these knows
says nothing, so its file may hold anything.
"""

from collections.abc import Sequence
from pathlib import Path

from anaphora.documents import KINDS, Change, is_textual, markup_for_suffix, save, suffix_of
from anaphora.documents.files import plain_text
from anaphora.documents.unread import unread_markup_for_suffix
from anaphora.formats.catalogue import FORMATS, format_for_suffix
from anaphora.model import Document, InputError

_OTHERS = {
    "graphml": (".graphml",),
    "tsv": (".tsv",),
    "parquet": (".parquet", ".pq"),
    "a table": (".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".feather", ".arrow", ".orc"),
    "an office document": (".doc", ".docm", ".dotx", ".odt", ".pages", ".pptx", ".ppt", ".odp"),
    "a book": (".mobi", ".azw3", ".fb2", ".djvu"),
    "a mailbox": (".mbox", ".msg", ".pst"),
    "an archive": (".zip", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".tar", ".7z", ".rar"),
    "a database": (".db", ".sqlite", ".sqlite3", ".duckdb"),
    "binary data": (".pkl", ".pickle", ".npy", ".npz", ".h5", ".spacy", ".avro", ".msgpack"),
    "a picture": (".png", ".jpg", ".jpeg", ".gif", ".webp", ".tif", ".tiff"),
}
_BINARY = frozenset(["docx", "epub", "pdf", "parquet"])
_ALSO = {
    "chat": (".json",),
    "jsonlines": (".json", ".jsonl", ".ndjson"),
    "json": (".jsonlines",),
    "conllu": (".conll",),
    "graphml": (".xml",),
}
"""The suffixes of other contents that are true of this one too."""
_LIGHT = ("markdown", "rst")
"""Kinds that are read as they stand, and of which any plain text is an instance."""


def content_for_suffix(path: Path | str) -> str | None:
    """What a file's name says that it holds, or None if its suffix is of no known kind."""
    suffix = Path(path).suffix.lower()
    others = (name for name, suffixes in _OTHERS.items() if suffix in suffixes)
    known = format_for_suffix(path) or markup_for_suffix(path) or next(others, None)
    return known or unread_markup_for_suffix(path)


def check_suffix(path: Path | str | None, content: str, remedy: str = "") -> None:
    """Refuse to write `content`, such as `json`, to a file whose suffix says something else.

    Args:
        path: The file; None for standard output.
        content: What would be written. Any that is a text may go to a `.txt` file.
        remedy: What else the user can do than rename the file.
    """
    said = None if path is None else content_for_suffix(path)
    if path is None or said in (None, content) or (said == "text" and content not in _BINARY):
        return
    suffix = Path(path).suffix.lower()
    if suffix not in (*_suffixes(content), *_ALSO.get(content, ())):
        cause = f"the suffix {suffix} is for {said}, but this file would hold {content}"
        raise InputError(cause, f"Name a {_suffixes(content)[0]} file. {remedy}".strip(), path)


def save_as(
    document: Document, changes: Sequence[Change], path: Path | str, track_changes: bool = False
) -> bytes:
    """A document with changes, as the content of the file `path`.

    That is its own kind, or its prose alone if `path` is a `.txt` file. Any other known suffix
    raises `InputError`.
    """
    said, markup = content_for_suffix(path), document.markup
    own = markup if markup and suffix_of(document) != ".txt" else "text"
    if said == "text" and own not in ("text", *_LIGHT) and not track_changes:
        return plain_text(document, changes).encode()
    # A text that was read as it stands keeps whatever markup it had.
    if markup or not (said in _LIGHT or unread_markup_for_suffix(path)):
        unread = not markup and is_textual(said)
        remedy = f"If the text is {said}, say so with the option markup." if unread else ""
        check_suffix(path, own, remedy or "A .txt file gets the prose alone." * (own != "text"))
    return save(document, changes, track_changes)


def _suffixes(content: str) -> tuple[str, ...]:
    known = [table[content].suffixes for table in (FORMATS, KINDS) if content in table]
    return (*(suffix for own in known for suffix in own), *_OTHERS.get(content, ()))
