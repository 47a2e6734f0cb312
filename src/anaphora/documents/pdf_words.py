"""The words of a PDF's page with their places, as PDFium finds them."""

import ctypes
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

_LINE_HYPHEN = 2
"""What PDFium gives for a hyphen that ends a line, in place of both."""
_LIGATURES = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
)
_MARK = re.compile(r"[\d*†‡]")


class Word(NamedTuple):
    """A word and its box in points, which count up from the page's lower left corner."""

    text: str
    first: int
    """The index of its first character in the page's text."""
    left: float
    bottom: float
    right: float
    top: float
    glued: bool = False
    """Whether no space stands before it, as none does before the mark of a note."""

    @property
    def height(self) -> float:
        """About the size of its type."""
        return self.top - self.bottom

    @property
    def middle(self) -> float:
        """The height at which a line through it would run."""
        return (self.top + self.bottom) / 2


def rows_of(text: pypdfium2.PdfTextPage) -> list[list[Word]]:
    """The words of each line, in the order in which the file has them."""
    rows: list[list[Word]] = []
    for row in _rows(text):
        last, first = rows[-1][-1] if rows else None, row[0]
        # PDFium cuts a line at a raised or lowered character.
        if last and _abuts(last, first):
            glued = first.left - last.right < 0.12 * max(first.height, last.height)
            rows[-1] += [first._replace(glued=glued), *row[1:]]
        else:
            rows.append(row)
    return rows


def baseline(text: pypdfium2.PdfTextPage, index: int) -> float:
    """The height at which a character stands."""
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(text.raw, index, x, y)
    return y.value


def size(text: pypdfium2.PdfTextPage, index: int) -> float:
    """The size of a character's type. Some programs set every font at one point, and scale it."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text.raw, index, matrix)
    found: float = raw.FPDFText_GetFontSize(text.raw, index) * abs(complex(matrix.c, matrix.d))
    return found


def font(text: pypdfium2.PdfTextPage, index: int) -> str:
    """The name of a character's font."""
    name = ctypes.create_string_buffer(256)
    raw.FPDFText_GetFontInfo(text.raw, index, name, len(name), None)
    return name.value.decode("latin-1")


def _abuts(word: Word, following: Word) -> bool:
    reach = max(word.height, following.height)
    near = abs(following.left - word.right) < 0.9 * reach
    return near and abs(following.middle - word.middle) < 0.5 * reach


def _rows(text: pypdfium2.PdfTextPage) -> Iterator[list[Word]]:
    words: list[Word] = []
    word, count = "", text.count_chars()
    for index in range(count + 1):
        code = raw.FPDFText_GetUnicode(text.raw, index) if index < count else 10
        character = "-" if code == _LINE_HYPHEN else chr(code) if 0 < code <= 0x10FFFF else ""
        inked = character > " " and character not in "\ufffe\uffff"
        word += character * inked
        if word and (not inked or code == _LINE_HYPHEN):
            words += _parts(text, word, index + inked - len(word))
            word = ""
        if words and code in (10, _LINE_HYPHEN):
            yield words
            words = []


def _parts(text: pypdfium2.PdfTextPage, word: str, first: int) -> Iterator[Word]:
    """A word, in several parts if some of its digits stand higher than the rest."""
    cuts = [0, len(word)]
    if _MARK.search(word):
        heights = [baseline(text, first + offset) for offset in range(len(word))]
        cuts[1:1] = [at for at, (a, b) in enumerate(pairwise(heights), 1) if abs(a - b) > 1]
    for start, end in pairwise(cuts):
        one, other = (text.get_charbox(first + at, loose=True) for at in (start, end - 1))
        # Characters beyond the basic plane come in halves.
        whole = word[start:end].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        (left, bottom), (right, top) = map(min, one[:2], other[:2]), map(max, one[2:], other[2:])
        yield Word(whole.translate(_LIGATURES), first + start, left, bottom, right, top, start > 0)
