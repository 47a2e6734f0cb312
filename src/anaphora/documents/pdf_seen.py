"""Which words of a PDF's page a reader sees, and what else on the page may be prose."""

import ctypes
import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import pypdfium2
from pypdfium2 import raw

from anaphora.documents.draft import HIDDEN, STRUCK
from anaphora.documents.pdf_words import Word

_MOST_PIXELS = 1500
"""Along the longer side of a page."""
_CONTRAST = 12
"""Levels of grey, of 256, by which a word must differ from what is around it."""
_CJK = "\u2e80"
"""From here on, a font that the file does not hold may be drawn as nothing."""


class Sight:
    """A page as it is drawn.

    A word that leaves no trace is hidden, be it white, covered, clipped or off the page. The
    invisible words that OCR lays over a scan have the scan's ink in their place, and are seen.
    """

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        page.set_rotation(0)
        self._left, bottom, right, self._top = page.get_bbox()
        self._scale = min(1.0, _MOST_PIXELS / max(right - self._left, self._top - bottom, 1))
        with closing(page.render(self._scale, grayscale=True, may_draw_forms=False)) as bitmap:
            self._grey = bitmap.to_numpy().reshape(bitmap.height, -1).copy()
        self._bars = sorted(_bars(page))

    def unread(self, word: Word) -> str | None:
        """Why a word is not read; None if it is."""
        if max(word.text) < _CJK and not self._has_ink(word):
            return HIDDEN
        # An underline runs below the baseline, which is a fifth of the way up.
        low, high = (word.bottom + share * word.height for share in (0.33, 0.65))
        near = self._bars[bisect_left(self._bars, (low,)) : bisect_right(self._bars, (high,))]
        width = word.right - word.left
        covered = sum(max(0, min(b, word.right) - max(a, word.left)) for _, a, b in near)
        return STRUCK if covered > 0.7 * width and any(map(str.isalnum, word.text)) else None

    def _has_ink(self, word: Word) -> bool:
        if word.height <= 0 or word.right <= word.left:
            return True  # The font gives no measures.
        if word.height < 1.5 and word.right - word.left < len(word.text):
            return False
        # The edge of the box may have a neighbour's ink, but a lone letter has little else.
        inset = 0.25 * min(word.height, word.right - word.left)
        inset = inset if len(word.text) > 1 and any(map(str.isalnum, word.text)) else -0.5
        left, right = (x - self._left for x in (word.left + inset, word.right - inset))
        top, bottom = (self._top - y for y in (word.top - inset, word.bottom + inset))
        patch = self._grey[self._pixels(top, bottom), self._pixels(left, right)]
        return bool(patch.size) and int(patch.max()) - int(patch.min()) >= _CONTRAST

    def _pixels(self, start: float, end: float) -> slice:
        return slice(max(0, int(start * self._scale)), max(0, math.ceil(end * self._scale)))


def remarks(page: pypdfium2.PdfPage) -> Iterator[tuple[str, str]]:
    """The comments and filled-in fields of a page: what a warning calls each, and its text."""
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        with _annotation(page, index) as annotation:
            sort = raw.FPDFAnnot_GetSubtype(annotation)
            if sort == raw.FPDF_ANNOT_WIDGET:
                yield "the fields of forms", _string(annotation, b"V")
            elif sort != raw.FPDF_ANNOT_LINK:
                yield "comments", _string(annotation, b"Contents")


def is_picture(page: pypdfium2.PdfPage) -> bool:
    """Whether one picture fills most of a page, as a scan does."""
    width, height = page.get_size()
    boxes = (own.get_bounds() for own in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return any(
        (right - left) * (top - bottom) > width * height / 2 for left, bottom, right, top in boxes
    )


def _bars(page: pypdfium2.PdfPage) -> Iterator[tuple[float, float, float]]:
    """The level lines that may strike words out: the height of each, and its two ends."""
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1):
        left, bottom, right, top = path.get_bounds()
        if top - bottom < 3 < right - left:
            yield (top + bottom) / 2, left, right
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        with _annotation(page, index) as annotation:
            if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_STRIKEOUT:
                for number in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                    raw.FPDFAnnot_GetAttachmentPoints(annotation, number, q := raw.FS_QUADPOINTSF())
                    yield (q.y1 + q.y3) / 2, min(q.x1, q.x2), max(q.x1, q.x2)


@contextmanager
def _annotation(page: pypdfium2.PdfPage, index: int) -> Iterator[Any]:
    annotation = raw.FPDFPage_GetAnnot(page.raw, index)
    try:
        yield annotation
    finally:
        raw.FPDFPage_CloseAnnot(annotation)


def _string(annotation: Any, key: bytes) -> str:
    length = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = (ctypes.c_ushort * (length // 2 + 1))()
    raw.FPDFAnnot_GetStringValue(annotation, key, buffer, length)
    return bytes(buffer).decode("utf-16-le", "replace")
