"""A WebAnno TSV 3 file as layers, sentences and rows, and the text that they spell."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from anaphora.formats.source import Block, quoted
from anaphora.formats.utf16 import Utf16
from anaphora.model import warn

LONGEST_PADDING = 10_000_000
"""Characters between sentences, which a file counts but does not hold."""

_FORMAT = re.compile(r"#FORMAT=WebAnno TSV 3\.[0-9]+")
_LAYER = re.compile(r"#T_(SP|CH|RL)=(\S+)")
_PLACE = re.compile(r"[0-9]+-[0-9]+(\.[0-9]{1,9})?\t([0-9]{1,12})-([0-9]{1,12})")
_ESCAPE = re.compile(r"\\(->|[][\\|_;*tnrfb\x00-\x1f])")
_LETTERS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}
_CODES = {character: letter for letter, character in _LETTERS.items()}
_IN_TEXT = re.compile(r"[\\\x00-\x0a\x0c-\x1f]")
_IN_VALUE = re.compile(r"->|[][\\|_;*\t\n]")


class WebannoLayer(NamedTuple):
    """A layer that the header declares."""

    kind: str
    """`SP` for spans, `CH` for chains or `RL` for relations."""
    declaration: str
    columns: range
    """Its cells in a row, counted from the one after the word."""


class Row(NamedTuple):
    """A token, or a sub-token: a part of one that some annotation needs."""

    id: str
    start: int
    end: int
    """Its characters in the text."""
    units: int
    """Its start as the file counts it."""
    cells: tuple[str, ...] = ()
    line: int = 0

    @property
    def is_token(self) -> bool:
        """Whether it is a whole token."""
        return "." not in self.id


class Sentence(NamedTuple):
    """The comment lines of a sentence, with `#Text=`, and its rows."""

    comments: list[str]
    rows: list[Row]


class Table(NamedTuple):
    """A whole file."""

    layers: list[WebannoLayer]
    sentences: list[Sentence]
    text: str


def escape_text(text: str) -> str:
    """Text for a line of the file. INCEpTION leaves the other reserved characters as they are."""
    return _IN_TEXT.sub(lambda match: "\\" + _CODES.get(match[0], match[0]), text)


def escape_value(value: str) -> str:
    """A feature's value for a cell."""
    return _IN_VALUE.sub(lambda m: "\\" + _CODES.get(m[0], m[0]), value.replace("\r", "\n"))


def unescape(text: str) -> str:
    """Undo `escape_text` and `escape_value`."""
    return _ESCAPE.sub(lambda match: _LETTERS.get(match[1], match[1]), text)


def take_apart(block: Block) -> Table:
    """Parse a file. Each row's word is checked against the text of its sentence."""
    lines = [(n, line.rstrip("\t")) for n, line in enumerate(block.content.split("\n"))]
    lines = [(n, line) for n, line in lines if line.strip(" \x1a")]
    if not lines or not _FORMAT.match(lines[0][1].lstrip()):
        remedy = "Export it as WebAnno TSV 3.3, and do not save it again from a spreadsheet."
        raise block.error("this is not WebAnno TSV 3", remedy)
    layers: list[WebannoLayer] = []
    width = 0
    for _, line in lines[1:]:
        if not (layer := _LAYER.match(line.strip())):
            break
        # A layer without features still has a column.
        count = max(1, layer[2].rstrip("|").count("|"))
        layers.append(WebannoLayer(layer[1], layer[2], range(width, width + count)))
        width += count
    speller = _Speller(block, width)
    sentences = [speller.add(*parts) for parts in _sentences(lines[1 + len(layers) :], block)]
    return Table(layers, sentences, "".join(speller.pieces))


_Lines = list[tuple[int, str]]


def _sentences(lines: _Lines, block: Block) -> Iterator[tuple[list[str], _Lines]]:
    comments: list[str] = []
    rows: _Lines = []
    for number, line in lines:
        if _FORMAT.match(line):
            cause = "a second document begins here"
            raise block.error(cause, "Keep each in a file of its own.", number)
        if not line.lstrip().startswith("#"):
            rows.append((number, line))
            continue
        if rows:
            yield comments, rows
            comments, rows = [], []
        comments.append(line.lstrip())
    if rows:
        yield comments, rows
    elif any(line.startswith("#Text=") for line in comments):
        remedy = "Check whether the file was cut short."
        raise block.error("this sentence has no tokens", remedy, lines[-1][0])


class _Speller:
    """Builds the text a sentence at a time, and finds each row in it."""

    def __init__(self, block: Block, width: int) -> None:
        self.pieces: list[str] = []
        self._block = block
        self._width = width
        self._length = self._padding = 0
        self._units = 0
        """Where the last token ends, as the file counts."""

    def add(self, comments: list[str], lines: _Lines) -> Sentence:
        parts = [line.removeprefix("#Text=") for line in comments if line.startswith("#Text=")]
        text = unescape("\n".join(parts)).strip(" ")
        rows: list[Row] = []
        token, cursor = None, 0
        for number, line in lines:
            row, end, form = self._row(line, number)
            if not rows:
                self._pad(row.units - self._units, number)
                self._units = row.units
            if row.is_token:
                # Offsets only suggest a place: converters often count code points, or wrongly.
                start, stop = self._find(form, text, cursor, cursor + row.units - self._units, row)
                token = row = row._replace(start=start, end=stop)
                cursor, self._units = stop, end
            elif token:
                word = text[token.start : token.end]
                guess = Utf16(word).offset(row.units - token.units)
                start, stop = self._find(form, word, 0, guess, row)
                row = row._replace(start=token.start + start, end=token.start + stop)
            else:
                raise self._block.error("this sub-token has no token", "Add its row.", number)
            rows.append(row._replace(start=self._length + row.start, end=self._length + row.end))
        if rest := text[cursor:].strip():
            place = f"{self._block.path}:{self._block.line + lines[-1][0]}"
            warn(f"{place}: no row holds {quoted(rest)}. Check whether the file was cut short.")
        self.pieces.append(text)
        self._length += len(text)
        self._units += len(text) - cursor
        return Sentence(comments, rows)

    def _row(self, line: str, number: int) -> tuple[Row, int, str]:
        """The row without its place in the text, its end as the file counts it, and its word."""
        line = line.strip(" \t")
        cells = line.split("\t") if "\t" in line else line.split()
        if "\t" not in line and (stop := len(cells) - self._width) > 3:
            cells[2:stop] = [" ".join(cells[2:stop])]
        cells = [cell.strip(" ") for cell in cells]
        place = _PLACE.fullmatch("\t".join(cells[:2]))
        if not place or len(cells) != self._width + 3:
            cause = f"{quoted(line)} is not a row of this WebAnno table"
            remedy = f"Give a number such as 1-2, offsets, a word and {self._width} more columns."
            raise self._block.error(cause, remedy, number)
        row = Row(cells[0], 0, 0, int(place[2]), tuple(cells[3:]), number)
        return row, int(place[3]), cells[2]

    def _pad(self, size: int, number: int) -> None:
        size = size if size >= 0 else 1
        self._padding += size
        if self._padding > LONGEST_PADDING:
            cause = f"the offsets leave more than {LONGEST_PADDING:,} characters between sentences"
            raise self._block.error(cause, "Count them from the start of this file's text.", number)
        self.pieces.append(("\n\n" if size > 1 and self._length else "").ljust(size))
        self._length += size

    def _find(self, form: str, text: str, first: int, guess: int, row: Row) -> tuple[int, int]:
        """Where a word stands in `text[first:]`. Only some tools escape it."""
        words = (form, unescape(form))
        found = [(guess, word) for word in words if guess >= first and text.startswith(word, guess)]
        found = found or [(at, word) for word in words if (at := text.find(word, first)) >= 0]
        if not found:
            cause = f"the word {quoted(form)} does not come next in the #Text= of its sentence"
            raise self._block.error(cause, "Make the two agree.", row.line)
        start, word = min(found, key=lambda place: (place[0], len(place[1])))
        return start, start + len(word)
