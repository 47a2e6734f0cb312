"""The structure that EPUB, Markdown, HTML and DOCX files mark: chapters, headings and notes."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from anaphora.cast.headings import STORY, Heading, Kind, read_heading
from anaphora.cast.outline import SHORTEST_OPENING
from anaphora.model import Document, Span

_SENTENCE_END = re.compile(r"\w[a-zà-ÿ] ?[.!?…]")


def marked_paratext(document: Document) -> Iterator[Span]:
    """The notes, and the divisions that the file says are no story."""
    yield from ((block.start, block.end) for block in document.blocks if block.kind == "note")
    edges = [*(division.start for division in document.divisions), len(document.text)]
    for division, span in zip(document.divisions, pairwise(edges), strict=True):
        if division.unit == "paratext":
            yield span


def marked_headings(document: Document, body: Span) -> list[Heading]:
    """The titles of the file's chapters if it has several, or else its headings of that rank."""
    divisions = [d for d in document.divisions if d.unit == "chapter" and d.label]
    if len(divisions) > 1:
        found = [_titled(d.label, d.start, d.start) for d in divisions]
    else:
        found = _of_blocks(document)
    found = [heading for heading in found if body[0] <= heading.start < body[1]]
    if not any(heading.number for heading in found):
        found = [h._replace(kind="episode") if h.introduces else h for h in found]
    while len(found) > 1 and _is_title_page(found, document.text):
        del found[0]
    return found


def _titled(label: str, start: int, end: int) -> Heading:
    """A marked heading opens a chapter, unless its words say otherwise. It keeps its title."""
    label = " ".join(label.split())
    known = read_heading(label)
    kind: Kind = known.kind if known else "episode"
    number = known.number if known else None
    return Heading(start, end, "chapter" if kind == "numeral" else kind, label, number)


def _of_blocks(document: Document) -> list[Heading]:
    """The headings down to the highest level that has several chapters."""
    levels = {
        _titled(document.text[block.start : block.end], block.start, block.end): block.level
        for block in document.blocks
        if block.kind == "heading"
    }
    counts = Counter(level for h, level in levels.items() if h.kind in STORY and h.kind != "part")
    rank = min((level for level, count in counts.items() if count > 1), default=0)
    return [heading for heading, level in levels.items() if level <= rank]


def _is_title_page(headings: list[Heading], text: str) -> bool:
    """Whether the first heading has no sentence under it, or little and a preface or chapter 1."""
    first, second = headings[:2]
    under = text[first.end : second.start]
    if read_heading(first.label):
        return False
    opening = second.kind not in STORY or second.number == 1
    return not _SENTENCE_END.search(under) or (opening and len(under) < SHORTEST_OPENING)
