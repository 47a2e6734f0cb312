"""Running heads, running feet and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from anaphora.documents.note_marks import PAGE, ROMAN
from anaphora.documents.pdf_lines import Line, Page

_NUMBER = re.compile(rf"\d{{1,9}}|^\W*\b{ROMAN}\b|\b{ROMAN}\W*$")
_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_BEFORE_FOLIO = re.compile(rf"(?:^\W*|[\t|·•—–]\s*|\s-\s*|\b{PAGE}\W+)$")
_AFTER_FOLIO = re.compile(r"\W*$|\s*[\t|·•]|\s?(?:/|[a-z]{2,3})\s?\d+\W*$")
_FOLIO = re.compile(rf"\W*(?:{PAGE}\W+)?#(?:\W+(?:\w+\W+)?#)?\W*")
_SENTENCE = re.compile(r"[.!?:;,]\W*$")
_MARGIN = 0.2
"""The share of a page's height, at its top and at its foot, where they may stand."""
_MOST_LINES = 3
_REACH = 2
"""Pages. Left and right ones have different heads."""
_FRONT_MATTER = 50
"""Pages, by which a number that nothing marks as the page's may differ from its place."""


class _Head(NamedTuple):
    """A line that stands apart in a margin."""

    line: Line
    wording: str
    """Its text with `#` for each number."""
    numbers: list[int]
    folios: list[bool]
    """Whether each number stands where a page's would."""


def running_lines(pages: Sequence[Page], size: float, pitch: float) -> set[Line]:
    """The lines that stand apart in a margin, and whose numbers are constant or follow the page's.

    `size` and `pitch` are the body's size of type and distance between lines.
    """
    heads = [[_head(line) for line in _marginal(page, pitch)] for page in pages]
    found: set[Line] = set()
    varying: set[str] = set()
    for number, own in enumerate(heads):
        near = [head for page in heads[number + 1 : number + 1 + _REACH] for head in page]
        for one, other in ((a, b) for a in own for b in near if abs(a.line.top - b.line.top) < 8):
            if one.wording != other.wording:
                continue
            if not _recurs(one, other):
                varying.add(one.wording)
            # "Chapter 2" follows the page too in a book of short ones, but in large type.
            elif one.line.size < 1.15 * size or one.numbers == other.numbers:
                found |= {one.line, other.line}
    small = [head for own in heads for head in own if head.line.size < 1.15 * size]
    found |= set(_alike(small, found))
    # Each invoice of several pages has its own line, which must be read once.
    changing = (h for h in reversed(small) if h.wording in varying and not any(h.folios))
    return found - set({head.line.text: head.line for head in changing}.values())


def _head(line: Line) -> _Head:
    text = line.text.lower()
    matches = list(_NUMBER.finditer(text))
    numbers = [_value(match[0]) for match in matches]
    folios = []
    for match, number in zip(matches, numbers, strict=True):
        before, after = text[: match.start()], text[match.end() :]
        near = abs(number - line.page) <= _FRONT_MATTER
        opens = _BEFORE_FOLIO.search(before[-20:]) and after[:1] not in tuple(":,/.)")
        folios.append(bool(opens or (near and _AFTER_FOLIO.match(after))))
    return _Head(line, _NUMBER.sub("#", text), numbers, folios)


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    values = [_VALUES[letter] for letter in number if letter in _VALUES]
    return sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))


def _recurs(one: _Head, other: _Head) -> bool:
    """Whether each number of two lines of one wording is constant, or follows the page's."""
    pages = other.line.page - one.line.page
    return all(
        a == b or (folio and b - a == pages)
        for a, b, folio in zip(one.numbers, other.numbers, one.folios, strict=False)
    )


def _offsets(head: _Head) -> set[int]:
    """How far each number that may be its page's is from the page's place in the file."""
    return {n - head.line.page for n, folio in zip(head.numbers, head.folios, strict=True) if folio}


def _alike(heads: Sequence[_Head], running: set[Line]) -> Iterator[Line]:
    """The heads that never recur: that of a lone page, or one that gives a section's title."""
    bands: dict[int, list[_Head]] = defaultdict(list)
    for head in heads:
        bands[round(head.line.top / 4)].append(head)
    anywhere = Counter(offset for head in heads for offset in _offsets(head))
    for band in bands.values():
        sizes = [head.line.size for head in band if head.line in running]
        usual = set(sizes) if len(sizes) > 2 and 2 * len(sizes) >= len(band) else set()
        here = Counter(offset for head in band for offset in _offsets(head))
        for head in band:
            offsets = _offsets(head)
            if _FOLIO.fullmatch(head.wording):
                alike = any(anywhere[offset] > 2 or not offset for offset in offsets)
            elif _SENTENCE.search(head.wording):
                alike = False
            elif head.numbers:
                alike = len(head.numbers) == 1 and any(here[offset] > 2 for offset in offsets)
            else:
                alike = head.line.size in usual
            if alike:
                yield head.line


def _marginal(page: Page, pitch: float) -> Iterator[Line]:
    """The few lines at either end of a page that a gap parts from the rest."""
    lines = sorted(page.lines, key=lambda line: line.top)
    for ordered, edge in ((lines, 0.0), (lines[::-1], page.height)):
        apart = 0
        for count, line in enumerate(ordered[:_MOST_LINES], 1):
            if abs(line.top - edge) > _MARGIN * page.height:
                break
            if count < len(ordered):
                apart = count if abs(ordered[count].top - line.top) > 1.5 * pitch else apart
            elif abs(line.top - edge) < _MARGIN / 2 * page.height:
                apart = count
            # Past the margin proper, the first line to stand apart is the last that may be a head.
            if apart and abs(line.top - edge) > _MARGIN / 3 * page.height:
                break
        yield from ordered[:apart]
