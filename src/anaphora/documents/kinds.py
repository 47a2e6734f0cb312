"""The kinds of document. Each one's module is imported when a file first needs it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from anaphora.documents.backends import EditableBackend, FileBackend, TextBackend
from anaphora.model import choose, require_extra


@dataclass(frozen=True)
class TextKind:
    """A kind whose file is a text with markup in it."""

    suffixes: tuple[str, ...]
    backend: Callable[[], TextBackend]


@dataclass(frozen=True)
class FileKind:
    """A kind whose text is extracted, and which is never written."""

    suffixes: tuple[str, ...]
    backend: Callable[[], FileBackend]


@dataclass(frozen=True)
class EditableKind:
    """A kind whose text is extracted, and whose file takes the edits."""

    suffixes: tuple[str, ...]
    backend: Callable[[], EditableBackend]


def _markdown() -> TextBackend:
    from anaphora.documents import markdown

    return markdown


def _html() -> TextBackend:
    from anaphora.documents import html

    return html


def _rst() -> TextBackend:
    from anaphora.documents import rst

    return rst


def _subtitles() -> TextBackend:
    from anaphora.documents import subtitles

    return subtitles


def _chat() -> TextBackend:
    from anaphora.documents import chat

    return chat


def _docx() -> EditableBackend:
    require_extra("documents", "lxml")
    from anaphora.documents import docx

    return docx


def _epub() -> EditableBackend:
    require_extra("documents", "lxml")
    from anaphora.documents import epub

    return epub


def _pdf() -> FileBackend:
    require_extra("documents", "pypdfium2")
    from anaphora.documents import pdf

    return pdf


def _mail() -> EditableBackend:
    from anaphora.documents import mail

    return mail


KINDS: dict[str, TextKind | FileKind | EditableKind] = {
    "markdown": TextKind((".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd"), _markdown),
    "html": TextKind((".html", ".htm", ".xhtml"), _html),
    "rst": TextKind((".rst", ".rest"), _rst),
    "vtt": TextKind((".vtt",), _subtitles),
    "srt": TextKind((".srt",), _subtitles),
    # A plain .json may be anything, so a chat is known by its content.
    "chat": TextKind((".chat.json",), _chat),
    "docx": EditableKind((".docx",), _docx),
    "epub": EditableKind((".epub",), _epub),
    "pdf": FileKind((".pdf",), _pdf),
    "mail": EditableKind((".eml",), _mail),
}
_OTHER_NAMES = {"restructuredtext": "rst", "webvtt": "vtt", "email": "mail"} | {
    suffix[1:]: name for name, kind in KINDS.items() for suffix in kind.suffixes
}


def markup_named(name: str) -> str:
    """The kind that a user names, by its name or its suffix; or `text`, for no markup."""
    name = str(name).lower().removeprefix(".")
    return choose("markup", _OTHER_NAMES.get(name, name), [*KINDS, "text"])


def markup_for_suffix(path: Path | str) -> str | None:
    """The kind that a file's name suggests, if any."""
    suffix = Path(path).suffix.lower()
    return next((name for name, kind in KINDS.items() if suffix in kind.suffixes), None)


def is_textual(markup: str | None) -> bool:
    """Whether this names a kind whose file is a text."""
    return isinstance(KINDS.get(markup or ""), TextKind)


def text_backend(markup: str | None) -> TextBackend:
    """The backend of a kind for which `is_textual` holds."""
    kind = KINDS[markup or ""]
    assert isinstance(kind, TextKind)
    return kind.backend()
