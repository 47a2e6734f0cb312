"""Prose as a reader gathers it, piece by piece, each with its place in the source."""

import re
from bisect import bisect_left
from typing import NamedTuple

from anaphora.model import Block, BlockKind, Division, Document, Span, Turn

_SPACE = re.compile(r"[ \t\r\n\f\v]+")
_ODD_SPACE = re.compile(r"[ \t\r\n\f\v]{2,}|[\t\r\n\f\v]|^ | \Z")


class Piece(NamedTuple):
    """The prose `start:end`, which the source has at `source_start:source_end`.

    Where the two are of one length they match character by character. Otherwise the piece is
    indivisible, as `&amp;` is.
    """

    start: int
    end: int
    source_start: int
    source_end: int
    fixed: bool = False
    """Whether no edit may touch it."""
    in_tags: bool = False
    """Whether it is in a part of a Markdown page that is written in HTML."""


class Change(NamedTuple):
    """New text for the characters `start:end`."""

    start: int
    end: int
    text: str


class Draft:
    """Takes a document's words in order. White space is collapsed, and empty blocks are dropped.

    A reader sets `fixed`, `in_tags` and `in_note` for what follows. Where the text is all that
    a user gets, it `shows_code`: blocks of code are in the text, but outside any `Block`.
    """

    def __init__(self, shows_code: bool = False) -> None:
        self._shows_code = shows_code
        self.pieces: list[Piece] = []
        self.blocks: list[Block] = []
        self.code: list[Span] = []
        self.listings: list[Change] = []
        """The blocks of code that are not shown, as insertions into the prose."""
        self.turns: list[Turn] = []
        self.divisions: list[Division] = []
        self.title: str | None = None
        self.fixed = self.in_tags = self.in_note = False
        self.length = 0
        self._parts: list[str] = []
        self._next = Block(0, 0)
        self._open = False
        self._gap = self._lead = ""
        self._after_code = False
        self._division: tuple[str, str] | None = None
        self._sections = self._rows = 0

    def begin(self, kind: BlockKind = "paragraph", level: int = 0, column: int = 0) -> None:
        """End the block, and say what the next words are."""
        if self._open:
            self.blocks[-1] = self.blocks[-1]._replace(end=self.length)
        self._open = False
        kind = "note" if self.in_note else kind
        row = self._rows if kind == "cell" else None
        self._next = Block(0, 0, kind, level, row=row, column=column)

    def begin_row(self) -> None:
        """The cells that follow are of a new row."""
        self._rows += 1

    def begin_section(self) -> None:
        """What follows is apart from what came before, though it has no heading."""
        self.begin()
        self._sections += 1

    def skip_code(self, code: str = "") -> None:
        """Note that a block of code, or one more line of it, stands here."""
        self.begin()
        if self._shows_code and (code.strip() or self._after_code):
            self._append("\n" * bool(self.length) * (1 if self._after_code else 2))
            self._mark_division()
            self._append(code.strip("\r\n"))
        elif code.strip():
            lines = code.strip("\r\n")
            shown = f"\n\n{lines}" if self.length else f"{lines}\n\n"
            self.listings.append(Change(self.length, self.length, shown))
        self._after_code = True

    def divide(self, unit: str, label: str) -> None:
        """A page or chapter begins with the next words."""
        self._division = unit, label

    def space(self, gap: str = " ") -> None:
        """Part the next words from the last with a space, or with a line break."""
        self._gap = gap if gap == "\n" else self._gap or gap

    def copy(self, text: str, at: int) -> None:
        """Add words that the source has letter for letter, from the offset `at`."""
        done = 0
        for match in _ODD_SPACE.finditer(text):
            self.add(text[done : match.start()], (at + done, at + match.start()))
            self.space()
            done = match.end()
        self.add(text[done:], (at + done, at + len(text)))

    def add(self, text: str, place: Span | None = None) -> None:
        """Add characters that the source spells otherwise at `place`, or does not have."""
        if not text or _SPACE.fullmatch(text):
            self.space(" " * bool(text))
            return
        start = self.here()
        self._append(text)
        if place:
            self.pieces.append(Piece(start, self.length, *place, self.fixed, self.in_tags))

    def add_line(self, marks: str, text: str) -> None:
        """Add a line as it is. After `marks`, which are in the text but unread, a block begins."""
        self.space("\n")
        if marks:
            joined = self._open
            self.begin(self._next.kind)
            self._lead = ("\n" if joined else self._separator()) + marks
        self.add(text)

    def add_code(self, code: str, place: Span) -> str | None:
        """Add inline code, and return the word that the prose has for it: it is in backticks."""
        if not code.strip():
            return None
        start, word = self.here(), f"`{' '.join(code.split())}`"
        self._append(word)
        self.code.append((start, self.length))
        self.pieces.append(Piece(start, self.length, *place, True, self.in_tags))
        return word

    def fix(self, source_start: int) -> None:
        """Keep edits off the pieces so far, from this offset of the source on."""
        first = bisect_left(self.pieces, source_start, key=lambda piece: piece.source_start)
        self.pieces[first:] = [piece._replace(fixed=True) for piece in self.pieces[first:]]

    def here(self) -> int:
        """The offset that the next words will have. Call it only if there will be some."""
        if not self._open:
            self._append(self._lead or self._separator())
            self._lead = ""
            self._sections += self._next.kind in ("heading", "note")
            self.blocks.append(
                self._next._replace(
                    start=self.length, section=self._sections, after_code=self._after_code
                )
            )
            self._open, self._after_code = True, False
        else:
            self._append(self._gap)
        self._gap = ""
        self._mark_division()
        return self.length

    def document(self) -> Document:
        """The prose, with its structure."""
        self.begin()
        if self.length and not self.blocks:
            self.blocks.append(Block(self.length, self.length, after_code=True))
        return Document(
            "".join(self._parts) + "\n" * bool(self._parts),
            title=self.title,
            turns=tuple(self.turns),
            blocks=tuple(self.blocks),
            code=tuple(self.code),
            divisions=tuple(self.divisions),
        )

    def _mark_division(self) -> None:
        if self._division:
            self.divisions.append(Division(self.length, *self._division))
            self._division = None

    def _separator(self) -> str:
        if not self.blocks or self._after_code:
            return "\n\n" * bool(self.length)
        last, following = self.blocks[-1], self._next
        if following.row is not None and following.row == last.row:
            return "\t"
        close = last.kind == following.kind and last.kind in ("item", "cell", "header")
        return "\n" if close else "\n\n"

    def _append(self, text: str) -> None:
        if text:
            self._parts.append(text)
            self.length += len(text)
