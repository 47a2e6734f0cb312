"""PDF: lines joined into paragraphs, with words unhyphenated and running heads left out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import TypeVar

from anaphora.documents.draft import Draft
from anaphora.documents.pdf_lines import Line, pages_of
from anaphora.documents.pdf_margins import running_lines
from anaphora.lang import LANGUAGES, word_lists
from anaphora.model import InputError

_Value = TypeVar("_Value")

_BULLET = re.compile(r"[•◦▪▫‣●○■⁃∙·\uf000-\uf8ff]\s*")
_NUMBERED = re.compile(r"(?:\(?(?:\d{1,3}(?:\.\d{1,3})*|[a-z]|[ivx]{1,4})[.)]|[-–—*])\s")
_SPACED = re.compile(r"(^[(\[]?(?:[\d.]{1,12}|\w{1,4}[.)]|[-–—*])[)\]]?|[.!?:;])\t")
_LEADER = re.compile(r"\s?(?:\.\s?){6,}")
_ENDED = re.compile(r"[.!?:…][\s\"'”’»)\]\d]{0,4}$")
_BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]{1,40})[-‐\u00ad]$")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_SCAN = "Run it through OCR first, with ocrmypdf for instance."


def extract(data: bytes) -> Draft:
    """The prose of a file, with its pages."""
    draft = Draft(shows_code=True)
    pages = pages_of(data, draft)
    pages = [page._replace(lines=[*map(_tidied, page.lines)]) for page in pages]
    lines = [line for page in pages for line in page.lines]
    if not lines:
        raise InputError("this PDF has no text, and is likely a scan", _SCAN)
    size = _commonest((line.size, len(line.text)) for line in lines) or 1
    steps = [b.top - a.top for a, b in pairwise(lines) if a.size == b.size == size]
    usual = _commonest((round(step), 1) for step in steps if 0.8 * size < step < 2.6 * size)
    # In a text of one-line paragraphs, the commonest step is that between paragraphs.
    wrapped = any(not _ENDED.search(a.text) and b.text[0].islower() for a, b in pairwise(lines))
    pitch = usual if usual and wrapped else 1.2 * size
    running = running_lines(pages, size, pitch)
    if count := sum(page.textless for page in pages):
        draft.leave_out(
            f"{count:,} of its {len(pages):,} pages, which have no text (a scan needs OCR)"
        )
    if not (kept := [line for line in lines if line not in running]):
        kept, running = lines, set()
    for line in running:
        draft.leave_out("running heads", line.text * line.text.endswith((".", "!", "?")))
    return _Joiner(kept, size, pitch).joined(draft)


def _tidied(line: Line) -> Line:
    """A line with plain bullets, and with tabs only between cells."""
    text = _BULLET.sub("• ", line.text, 1) if _BULLET.match(line.text) else line.text
    return line._replace(text=_LEADER.sub("\t", _SPACED.sub(r"\1 ", text)).strip() or text)


@cache
def _hyphenated() -> frozenset[str]:
    """The parts of compounds in any language, as a file's own is not yet known."""
    lists = (word_lists(code, "tokens").get("hyphenated", ()) for code in LANGUAGES)
    return frozenset(part for parts in lists for part in parts)


def _commonest(weighed: Iterable[tuple[_Value, int]]) -> _Value | None:
    counts: Counter[_Value] = Counter()
    for value, weight in weighed:
        counts[value] += weight
    return max(counts, key=counts.__getitem__, default=None)


class _Joiner:
    def __init__(self, lines: Sequence[Line], size: float, pitch: float) -> None:
        self._lines, self._size, self._pitch = lines, size, pitch
        self._words = {word.lower() for word in _WORD.findall(self._whole_words())}
        # A screenplay is set in Courier throughout.
        self._has_code = sum(len(x.text) * (1 if x.monospaced else -2) for x in lines) < 0
        self._plain = not _commonest((line.bold, len(line.text)) for line in lines)
        self._sizes = sorted({line.size for line in lines if line.size > size}, reverse=True)

    def joined(self, draft: Draft) -> Draft:
        lines, page, runs_on = self._lines, 0, False
        for index, line in enumerate(lines):
            if line.page != page:
                draft.divide("page", str(page := line.page))
            if self._is_code(line):
                draft.skip_code(line.text)
                continue
            text, following = line.text, lines[index + 1] if index + 1 < len(lines) else None
            if not runs_on:
                self._begin(draft, line)
            runs_on = following is not None and self._runs_on(index)
            broken = _BROKEN.search(text[-50:]) if runs_on else None
            if broken and following and not self._is_compound(broken, following.text):
                text = text[:-1]
            for column, cell in enumerate(text.split("\t")):
                if column:
                    draft.begin("cell", column=column)
                draft.add(cell)
            if not (broken or re.search(r"\S[-–—/]$", text)):
                draft.space()
        return draft

    def _whole_words(self) -> str:
        """The text, less both halves of each word that a line breaks."""
        text = "\n".join(line.text for line in self._lines)
        return re.sub(r"(?<!\w)\w++[-‐\u00ad]\n\w+", " ", text)

    def _is_code(self, line: Line) -> bool:
        return self._has_code and line.monospaced

    def _begin(self, draft: Draft, line: Line) -> None:
        if "\t" in line.text:
            draft.begin_row()
            draft.begin("cell")
        elif line.size > 1.15 * self._size:
            draft.begin("heading", min(6, self._sizes.index(line.size) + 1))
        elif line.bold and self._plain and not _ENDED.search(line.text):
            draft.begin("heading", min(6, len(self._sizes) + 1))
        else:
            marked = _BULLET.match(line.text) or _NUMBERED.match(line.text)
            draft.begin("item" if marked else "paragraph")

    def _runs_on(self, index: int) -> bool:
        """Whether the line after this one is of the same paragraph."""
        line, following = self._lines[index : index + 2]
        step = following.top - line.top
        below = line.page == following.page and step > -self._pitch / 2
        ended, lower = _ENDED.search(line.text), following.text[0].islower()
        if self._is_code(following) or _BULLET.match(following.text) or "\t" in following.text:
            return False
        if abs(line.size - following.size) > 0.08 * self._size:
            return False
        if below and step > 1.25 * self._pitch * max(1, line.size / self._size):
            return False
        if _NUMBERED.match(following.text) and (ended or line.text[-1] == ";"):
            return False
        if lower and not ended:
            return True
        if "\t" in line.text or (line.bold != following.bold and (ended or line.bold)):
            return False
        if ended and self._is_indented(index + 1):
            return False
        return not self._has_room(index)

    def _neighbours(self, index: int) -> list[Line]:
        """The lines around one that are in its column, on its page or at that place on the next."""
        line = self._lines[index]
        near = self._lines[max(0, index - 8) : index + 9]
        return [
            other
            for other in near
            if other.left < line.right and line.left < other.right and other.size == line.size
        ] or [line]

    def _is_indented(self, index: int) -> bool:
        """Whether a line is set in as a first line is, and not as those under an item's mark."""
        before, line = self._lines[index - 1 : index + 1]
        if line.page == before.page and line.top > before.top:
            hanging = _BULLET.match(before.text) or _NUMBERED.match(before.text)
            return line.left - before.left > 0.7 * line.size and not hanging
        left = min(other.left for other in self._neighbours(index) if other.page == line.page)
        return line.left - left > 0.7 * line.size

    def _has_room(self, index: int) -> bool:
        """Whether the next line's first word would have fitted, so that the writer ended this."""
        line, following = self._lines[index : index + 2]
        right = max(other.right for other in self._neighbours(index) if other.page == line.page)
        letter = (following.right - following.left) / len(following.text)
        return right - line.right > letter * (1.3 * len(following.text.split(" ")[0]) + 3)

    def _is_compound(self, broken: re.Match[str], following: str) -> bool:
        """Whether a hyphen that ends a line belongs to the word, as the rest of the text shows."""
        if broken[0][-1] == "\u00ad":
            return False
        rest = re.match(r"[^\W\d_]+", following)
        if rest is None or (rest[0][0].isupper() and not broken[1].isupper()):
            return True
        first, second, words = broken[1].lower(), rest[0].lower(), self._words
        if first + second in words:
            return False
        halves = first in words and second in words
        usual = not _hyphenated().isdisjoint([f"{first}-", f"-{second}"])
        return (len(first) > 2 and (halves or usual)) or f"{first}-{second}" in words
