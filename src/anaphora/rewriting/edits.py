"""A rewritten text, and the way between its offsets and the original's."""

import os
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from operator import attrgetter
from pathlib import Path
from typing import Any, Self

from anaphora.documents import Change
from anaphora.model import Document, InputError, Span
from anaphora.store.files import write_atomically


@dataclass(frozen=True, slots=True)
class Edit:
    """`original`, at `start:end` in the text, became `replacement`, at `new_start:new_end`."""

    start: int
    end: int
    original: str
    new_start: int
    new_end: int
    replacement: str
    entity: str
    """The id of the entity that it names."""
    source: Span
    """Where the original text has the words of that name."""
    confidence: float | None = None


_OLD = attrgetter("start"), attrgetter("end")
_NEW = attrgetter("new_start"), attrgetter("new_end")


class Rewritten(str):
    """The rewritten text, as a string that also knows its edits."""

    original: str
    edits: tuple[Edit, ...]
    """In text order. Every character outside them is the original's."""
    _chunks: tuple[Span, ...]
    _document: Document | None = None
    """The original, where it is a document with markup."""

    def __new__(cls, original: str, edits: Iterable[Edit], chunks: Iterable[Span] = ()) -> Self:
        edits = tuple(edits)
        pieces, position = [], 0
        for edit in edits:
            pieces += [original[position : edit.start], edit.replacement]
            position = edit.end
        self = super().__new__(cls, "".join(pieces) + original[position:])
        self.original, self.edits, self._chunks = original, edits, tuple(chunks)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.original, self.edits, self._chunks), vars(self)

    @property
    def text(self) -> str:
        """The rewritten text as a plain `str`."""
        return self[:]

    @property
    def chunks(self) -> list[str]:
        """Each chunk that was asked for, rewritten."""
        return [self[self.to_rewritten(a) : self.to_rewritten(b)] for a, b in self._chunks]

    def to_rewritten(self, offset: int) -> int:
        """Where an offset of the original is now. One inside an edit goes to the edit's start."""
        return self._move(offset, forward=True)

    def to_original(self, offset: int) -> int:
        """Where an offset of this text was. One inside an edit goes to the edit's start."""
        return self._move(offset, forward=False)

    def span_to_rewritten(self, start: int, end: int) -> Span:
        """Where a span of the original is now, widened to hold any edit that it cuts."""
        return self.to_rewritten(start), self._move(end, forward=True, widen=start < end)

    def span_to_original(self, start: int, end: int) -> Span:
        """Where a span of this text was, widened to hold any edit that it cuts."""
        return self.to_original(start), self._move(end, forward=False, widen=start < end)

    def to_dict(self) -> dict[str, Any]:
        """The fields `rewritten`, `edits` and, with chunks, `rewritten_chunks`, for JSON."""
        edits = [{**asdict(edit), "source": list(edit.source)} for edit in self.edits]
        chunks = {"rewritten_chunks": self.chunks} if self._chunks else {}
        return {"rewritten": self.text, "edits": edits, **chunks}

    def to_bytes(
        self, name: str | os.PathLike[str] | None = None, *, track_changes: bool = False
    ) -> bytes:
        """The content of a file of the original's kind, such as DOCX, and in its encoding.

        Plain text and PDF give the text in UTF-8.

        Args:
            name: The file's name, whose suffix counts as it does for `write`.
            track_changes: Make the edits to a DOCX tracked changes.
        """
        from anaphora.formats.suffixes import save_as

        changes = [Change(edit.start, edit.end, edit.replacement) for edit in self.edits]
        document = self._document or Document(self.original)
        return save_as(document, changes, Path(name or ""), track_changes)

    def write(self, path: str | os.PathLike[str], *, track_changes: bool = False) -> None:
        """Write a file of the original's kind, which appears whole or not at all.

        Args:
            path: The file. A `.txt` file gets the prose alone.
            track_changes: Make the edits to a DOCX tracked changes.

        Raises:
            InputError: If the suffix is of another kind, or of one that is not written, as PDF is.
        """
        write_atomically(Path(path), self.to_bytes(path, track_changes=track_changes))

    def _move(self, offset: int, *, forward: bool, widen: bool = False) -> int:
        length = len(self.original if forward else self)
        if not 0 <= offset <= length:
            raise InputError(f"the text has no offset {offset}", f"Give one from 0 to {length}.")
        (start, end), (other_start, other_end) = (_OLD, _NEW) if forward else (_NEW, _OLD)
        before = (bisect_left if widen else bisect_right)(self.edits, offset, key=start)
        if not before:
            return offset
        edit = self.edits[before - 1]
        beyond: int = offset - end(edit)
        moved: int = other_end(edit) + max(beyond, 0) if widen or beyond >= 0 else other_start(edit)
        return moved
