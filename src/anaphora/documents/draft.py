"""Prose as a reader gathers it, piece by piece, each with its place in the source."""

import re
from bisect import bisect_left
from typing import NamedTuple

from anaphora.documents.note_marks import SUPERSCRIPTS, Marking, as_exponent, is_note_mark
from anaphora.model import Block, BlockKind, Division, Document, Span, Turn, warn

HIDDEN, STRUCK = "hidden text", "struck text"

_SPACE = re.compile(r"[ \t\r\n\f\v]+")
_ODD_SPACE = re.compile(r"[ \t\r\n\f\v]{2,}|[\t\r\n\f\v]|^ | \Z")
_WORD = re.compile(r"\w")
_PROSE = re.compile(r"\b[^\W\d]{2}\w*+\W++\w++\W++\w")
"""Three words, which may make a sentence."""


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
    """Whether a name must be escaped there as in HTML, in a kind where not all must be."""


class Change(NamedTuple):
    """New text for the characters `start:end`."""

    start: int
    end: int
    text: str


class _Held(NamedTuple):
    """Words that wait for those after them, which tell whether they are the mark of a note."""

    gap: str
    text: str
    place: Span | None
    fixed: bool
    in_tags: bool
    marking: Marking


class Draft:
    """Takes a document's words in order. White space is collapsed, and empty blocks are dropped.

    A reader sets `fixed`, `in_tags`, `in_note` and `marking` for what follows. Where the text is
    all that a user gets, it `shows_code`: blocks of code are in the text, but outside any `Block`.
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
        self.marking: Marking = ""
        self.length = 0
        self.left_out: dict[str, None] = {}
        """What a warning calls each part that may be prose and is not read."""
        self._held: list[_Held] = []
        self._parts: list[str] = []
        self._next = Block(0, 0)
        self._open = False
        self._gap = self._lead = ""
        self._after_code = False
        self._division: tuple[str, str] | None = None
        self._sections = self._rows = 0

    def begin(self, kind: BlockKind = "paragraph", level: int = 0, column: int = 0) -> None:
        """End the block, and say what the next words are."""
        self._settle()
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
        if self.marking:
            self._held.append(_Held(self._gap, text, place, self.fixed, self.in_tags, self.marking))
            self._gap = ""
        elif SUPERSCRIPTS.search(text):
            self._add_with_superscripts(text, place)
        else:
            self._settle(text)
            self._put(text, place, self.fixed, self.in_tags)

    def leave_out(self, part: str, text: str | None = None) -> None:
        """Note that a `part` is not read, unless its `text` is too short to be prose."""
        # An extracted text is all that a user gets, so there a single word is a loss.
        least = _WORD if self._shows_code and part in (HIDDEN, STRUCK) else _PROSE
        if part not in self.left_out and (text is None or least.search(text)):
            self.left_out[part] = None

    def warn_of_unread(self, name: str) -> None:
        """Warn of what was left out of the document called `name`, if anything was."""
        if self.left_out:
            warn(f"{name}: not read, and not rewritten: {'; '.join(self.left_out)}.")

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

    def include(self, other: "Draft") -> Span:
        """Add the blocks of another draft, without its pieces. Returns where its text now is."""
        inner = other.document()
        self.begin()
        self.left_out |= other.left_out
        self._append("\n\n" * bool(self.length and inner.text))
        shift, sections, rows = self.length, self._sections, self._rows
        self._append(inner.text.removesuffix("\n"))
        self.blocks += [
            block._replace(
                start=block.start + shift,
                end=block.end + shift,
                section=block.section + sections,
                row=None if block.row is None else block.row + rows,
            )
            for block in inner.blocks
        ]
        self.code += [(start + shift, end + shift) for start, end in inner.code]
        self._sections, self._rows = sections + other._sections, rows + other._rows
        return shift, self.length

    def fix(self, source_start: int) -> None:
        """Keep edits off the pieces so far, from this offset of the source on."""
        self._settle()
        first = bisect_left(self.pieces, source_start, key=lambda piece: piece.source_start)
        self.pieces[first:] = [piece._replace(fixed=True) for piece in self.pieces[first:]]

    def here(self) -> int:
        """The offset that the next words will have. Call it only if there will be some."""
        self._settle()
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

    def _add_with_superscripts(self, text: str, place: Span | None) -> None:
        at, parts = place[0] if place else 0, SUPERSCRIPTS.split(text)
        for number, part in enumerate(parts):
            self.marking = "raised" if number % 2 else ""
            if place and place[1] - place[0] == len(text):
                self.copy(part, at)
            else:
                self.space(" " * part[:1].isspace())
                self.add(part.strip(), place)
                self.space(" " * part[-1:].isspace())
            at += len(part)

    def _put(self, text: str, place: Span | None, fixed: bool, in_tags: bool) -> None:
        start = self.here()
        self._append(text)
        if place:
            self.pieces.append(Piece(start, self.length, *place, fixed, in_tags))

    def _settle(self, following: str = "") -> None:
        """Drop the words that are held if they are a note's mark, and else add them."""
        if not self._held:
            return
        held, self._held, gap = self._held, [], self._gap
        last = "".join(part[-20:] for part in self._parts[-3:]) if self._open else ""
        marking = min(own.marking for own in held)
        text = "".join(own.gap + own.text for own in held)
        if is_note_mark(text, marking, last + held[0].gap, gap + following):
            parted = marking == "raised" and last[-1:].isalnum() and following[:1].isalnum()
            closes = not gap and following[:1] in tuple(".,")
            self._gap = "" if closes else held[0].gap or " " * parted
        else:
            for own in held:
                self._gap = own.gap
                shown = as_exponent(own.text) if own.marking == "raised" else own.text
                self._put(shown, own.place, own.fixed, own.in_tags)
        self.space(gap)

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
