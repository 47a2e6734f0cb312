"""What the module of each kind of document offers. mypy checks every module against these."""

from collections.abc import Sequence
from typing import Protocol

from anaphora.documents.draft import Change, Draft


class TextBackend(Protocol):
    """Reads a kind whose file is a text, such as Markdown. Offsets count in that text."""

    def extract(self, source: str) -> Draft:
        """The prose of `source`, with the place in it of each piece."""

    def write(self, name: str, in_tags: bool) -> str:
        """The markup that shows `name` as plain text. `in_tags` is that of the replaced piece."""

    def write_code(self, code: str, written: str, in_tags: bool) -> str:
        """The markup that shows `code` as inline code. The source spells it as `written`."""


class FileBackend(Protocol):
    """Reads a kind whose text must be extracted, such as PDF. Offsets count in that text."""

    def extract(self, data: bytes) -> Draft:
        """The prose of a file's content."""


class EditableBackend(FileBackend, Protocol):
    """Also writes edits back into the file, as for DOCX."""

    def put_back(self, data: bytes, changes: Sequence[Change]) -> bytes:
        """The file `data` with `changes`, which are in order and count in its extracted text."""
