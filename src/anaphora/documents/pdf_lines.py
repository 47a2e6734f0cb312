"""The lines that a reader sees on a PDF's pages, with their places."""

import threading
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from anaphora.documents.draft import Draft
from anaphora.documents.fonts import is_monospaced
from anaphora.documents.note_marks import as_exponent, is_note_mark
from anaphora.documents.pdf_numbering import LineNumbers
from anaphora.documents.pdf_seen import Sight, is_picture, remarks
from anaphora.documents.pdf_words import Word, baseline, font, rows_of, size
from anaphora.model import InputError

MOST_PAGES = 20_000

_LOCK = threading.Lock()
"""PDFium must be called by one thread at a time."""
_STAMP = 15
"""Words. A scan may have so many as text, such as a court's stamp."""


class Line(NamedTuple):
    """A line of text. Lengths are in points, and `top` counts down from the top of the page."""

    text: str
    """A tab stands for a gap as wide as that between cells."""
    page: int
    left: float
    right: float
    top: float
    size: float
    bold: bool = False
    monospaced: bool = False


class Page(NamedTuple):
    """A page's lines, in the order in which the file has them."""

    lines: list[Line]
    height: float
    textless: bool = False
    """Whether it has no text, or is a picture with only a few words on it."""


def pages_of(data: bytes, draft: Draft) -> list[Page]:
    """The pages of a file. `draft` is told what they leave out."""
    with _LOCK:
        try:
            with closing(pypdfium2.PdfDocument(data)) as file:
                if len(file) > MOST_PAGES:
                    raise InputError(f"this has more than {MOST_PAGES:,} pages", "Split it.")
                if file.count_attachments():
                    draft.leave_out("attachments")
                numbers = LineNumbers()
                return [_page(file, index, numbers, draft) for index in range(len(file))]
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError("this PDF is encrypted", "Save a copy with no password.") from None
            remedy = "Get the file again, or save it again from the program that made it."
            raise InputError("this is damaged, or is no PDF file", remedy) from None


def _page(file: pypdfium2.PdfDocument, index: int, numbers: LineNumbers, draft: Draft) -> Page:
    with closing(file[index]) as page, closing(page.get_textpage()) as text:
        _, bottom, _, top = page.get_bbox()
        for part, words in remarks(page):
            draft.leave_out(part, words)
        if rows := rows_of(text):
            sight = Sight(page)
            rows = [seen for row in rows if (seen := _seen(row, sight, draft))]
        lines = (_line(text, index + 1, top, row) for row in numbers.removed(rows))
        textless = not rows or (sum(map(len, rows)) <= _STAMP and is_picture(page))
        return Page([line for line in lines if line.text], top - bottom, textless)


def _seen(row: list[Word], sight: Sight, draft: Draft) -> list[Word]:
    """The words that are read, moved together where others are gone from between them."""
    seen: list[Word] = []
    for reason, group in groupby(row, sight.unread):
        words = list(group)
        if not reason:
            seen += words
            continue
        draft.leave_out(reason, " ".join(word.text for word in words))
        if seen and words[-1] is not row[-1]:
            seen[-1] = seen[-1]._replace(right=max(seen[-1].right, words[-1].right))
    return seen


def _line(text: pypdfium2.PdfTextPage, page: int, top: float, words: list[Word]) -> Line:
    plain = [word for word in words if any(map(str.isalpha, word.text))] or words
    samples = [plain[(len(plain) - 1) * step // 4].first for step in range(5)]
    fonts = [font(text, index).lower() for index in samples]
    points = round(median(size(text, index) for index in samples), 1)
    level = median(baseline(text, index) for index in samples)
    height = median(word.height for word in plain)
    raised = [
        word.height < 0.9 * height and baseline(text, word.first) > level + 0.15 * points
        for word in words
    ]
    return Line(
        _text(words, list(_joints(words, points)), raised),
        page,
        words[0].left,
        words[-1].right,
        top - level,
        points,
        all("bold" in name or "cmbx" in name for name in fonts),
        all(map(is_monospaced, fonts)),
    )


def _joints(words: list[Word], points: float) -> Iterator[str]:
    """What stands before each word."""
    gaps = [b.left - a.right for a, b in pairwise(words) if not b.glued]
    # The spaces of a justified line may be wide, but all alike.
    wide = max(0.8 * points, 3 * min(gaps) if len(gaps) > 2 else 1.5 * points)
    yield ""
    for a, b in pairwise(words):
        yield "" if b.glued else "\t" if b.left - a.right > wide else " "


def _text(words: list[Word], joints: list[str], raised: list[bool]) -> str:
    """A line's text, without the marks of notes."""
    text, spelt = "", [joint + word.text for joint, word in zip(joints, words, strict=True)]
    for at, word in enumerate(words):
        before, after = text[-40:] + joints[at], "".join(spelt[at + 1 : at + 2])
        if not raised[at]:
            text += spelt[at]
        elif not is_note_mark(word.text, "raised", before, after):
            text += joints[at] + as_exponent(word.text)
    return text.strip()
