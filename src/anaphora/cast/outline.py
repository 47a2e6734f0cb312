"""From a book's headings to its chapters, and to what stands before and after the story."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from anaphora.cast.headings import STORY, Heading, read_heading
from anaphora.cast.words import choice
from anaphora.model import Span

SHORTEST_CHAPTER = 400
"""Characters. A heading with less under it may belong to a table of contents, or to a stanza."""
SHORTEST_OPENING = 1000
"""Characters. So much prose before the first chapter, under no heading, is part of the story."""

_PARAGRAPH = re.compile(r"\S[^\r\n]*(?:(?:\r\n?|\n)[^\S\r\n]*\S[^\r\n]*)*")
_NOTE = re.compile(r"\s*[\[({]?[\d*†]")
_NAME = re.compile(r"(?<=[a-zà-ÿ,] )[A-ZÀ-Þ][a-zà-ÿ]+|[A-ZÀ-Þ][a-zà-ÿ]+(?= [A-ZÀ-Þ][a-zà-ÿ])")
_CAPITALISED = re.compile(r"[A-ZÀ-Þ][a-zà-ÿ]+(?=[,.]| [a-zà-ÿ])")
_LEGAL = re.compile(rf"©|\b{choice('legal')}\b")
_BYLINE = re.compile(
    rf"\s*(?:\S[^\r\n]{{0,79}}(?<![.,;])[^\S\r\n]*[\r\n]\s*){{1,3}}?{choice('bylines')}\s+"
    r"(?:[A-ZÀ-Þ][\w.'’-]*[^\S\r\n]?(?:[a-z]{2,3} )?){1,5}+"
    r"(?=[^\S\r\n]*(?:\r\n?+|\n)[^\S\r\n]*[\r\n])"
)


class Chapter(NamedTuple):
    """A chapter's title, and the offset where it begins."""

    start: int
    title: str


class Outline(NamedTuple):
    """What a book's markup or headings tell."""

    chapters: Sequence[Chapter] = ()
    left_out: Sequence[Span] = ()
    """What is no part of the story, in any order."""
    title: str | None = None


def outline_of(text: str, body: Span, headings: Iterable[Heading]) -> Outline:
    """The chapters that some headings open within `body`, and the front and back matter."""
    start, end = body
    found = list(headings)
    entries = _contents(found, end)
    found = _without_false_numerals([h for h in found if h not in entries], body)
    story, left_out = _story(text, found, body)
    chapters = titled(
        (h.start, h.label, h.kind == "part", size) for h, size in _sized(story, end).items()
    )
    if len(chapters) < 2:
        byline = _BYLINE.match(text, start, end)
        return Outline((), left_out + ([(start, byline.end())] if byline else []))
    front = [h for h in found if h.start < story[0].start and h.kind != "end"]
    listed = max((entry.end for entry in entries), default=start)
    return Outline(chapters, [*_front_matter(text, start, [*front, story[0]], listed), *left_out])


def titled(openings: Iterable[tuple[int, str, bool, int]]) -> list[Chapter]:
    """Chapters from the start, label, being a part, and size of each division of a story.

    A part with next to no text of its own lends its start to its first chapter. Where the chapters'
    numbers begin again, each title names its part: *Book II, Chapter 1*.
    """
    divisions = list(openings)
    labels = Counter(label for _, label, is_part, _ in divisions if not is_part)
    repeated = labels.total() > len(labels)
    chapters, part, lent = [], "", None
    for number, (start, label, is_part, size) in enumerate(divisions, 1):
        start = start if lent is None else lent
        part, lent = label if is_part else part, None
        if is_part and size < SHORTEST_CHAPTER and labels and number < len(divisions):
            lent = start
        else:
            named = repeated and part and not is_part
            chapters.append(Chapter(start, f"{part}, {label}" if named else label))
    return chapters


def _sized(headings: Sequence[Heading], end: int) -> dict[Heading, int]:
    """Each heading with the number of characters under it."""
    stops = [*(heading.start for heading in headings[1:]), end]
    return {heading: stop - heading.end for heading, stop in zip(headings, stops, strict=False)}


def _contents(headings: Sequence[Heading], end: int) -> set[Heading]:
    """The entries of an opening table of contents: headings with no text, that come again."""
    sizes = _sized([heading for heading in headings if heading.kind in STORY], end)
    story = list(sizes)
    full = next((n for n, h in enumerate(story) if sizes[h] >= SHORTEST_CHAPTER), len(story))
    again = [n for n, h in enumerate(story[: full + 2]) if n > 1 and h.key == story[0].key]
    if not again:
        return set()
    first = again[-1]
    while story[first - 1].kind == "part" and story[first - 1].number == 1 and first > 2:
        first -= 1
    if any(sizes[entry] < SHORTEST_CHAPTER // 2 for entry in story[: first - 1]):
        within = range(story[0].start, story[first - 1].end)
        return {heading for heading in headings if heading.start in within}
    return set()


def _without_false_numerals(headings: list[Heading], body: Span) -> list[Heading]:
    """Bare numbers open chapters only if no word does, and if they count on from the beginning."""
    numerals = [h for h in headings if h.kind == "numeral"]
    worded = [h for h in headings if h.kind == "chapter"]
    pairs = [
        (a, b)
        for a, b in pairwise(sorted(numerals + worded))
        if a.number and b.number and 0 < b.number - a.number <= 3
    ]
    kept = sorted({heading for pair in pairs for heading in pair})
    start, end = body
    gaps = sorted(b.start - a.end for a, b in pairs)
    real = (
        len(worded) < 2
        and kept
        and (kept[0].start - start < (end - start) / 3 or gaps[0] > 20 * SHORTEST_CHAPTER)
        and gaps[len(gaps) // 2] >= min(SHORTEST_CHAPTER, (end - start) / (4 * len(kept)))
    )
    false = set(numerals).difference(kept if real else ())
    return [heading for heading in headings if heading not in false]


def _story(text: str, headings: Sequence[Heading], body: Span) -> tuple[list[Heading], list[Span]]:
    """The headings of the story, and the notes and back matter that follow its chapters."""
    start, end = body
    story: list[Heading] = []
    left_out: list[Span] = []
    aside: Heading | None = None
    ending: Heading | None = None
    seen: set[object] = set()
    last = 0
    first = next((h.start for h in headings if h.kind in STORY), (start + end) // 2)
    for heading, size in _sized(headings, end).items():
        if heading.kind not in STORY:
            is_title = story and not text[story[-1].end : heading.start].strip()
            told = heading.kind == "end" and _goes_on(text, first, heading, size)
            if heading.kind != "front" and heading.start > first and not (is_title or told):
                aside = aside if aside and aside.kind != "end" else heading
                ending = ending or heading
            continue
        # An appendix or a closing table of contents may name chapters too.
        new = heading.key not in seen or heading.number == last + 1
        if aside and not (new or (heading.number == 1 and size >= SHORTEST_CHAPTER)):
            continue
        if aside and aside.kind != "end":
            brief = heading.start - aside.end < SHORTEST_OPENING
            if brief or _NOTE.match(text, aside.end):
                left_out.append((aside.start, heading.start))
        aside = ending = None
        story.append(heading)
        seen.add(heading.key)
        last = 0 if heading.kind == "part" else heading.number or last
    return story, left_out + ([(ending.start, end)] if ending else [])


def _goes_on(text: str, first: int, ending: Heading, size: int) -> bool:
    """Whether *THE END* is told: a sentence leads up to it, or the story's people act after it."""
    before = text[max(first, ending.start - 5 * SHORTEST_OPENING) : ending.start]
    after = text[ending.end : ending.end + min(size, SHORTEST_CHAPTER)]
    names = set(_NAME.findall(before)).intersection(_CAPITALISED.findall(after))
    lower = set(re.findall(r"\w+", before))
    acts = any(name.lower() not in lower for name in names) and not _LEGAL.search(after)
    return bool(after.strip()) and (acts or before.rstrip().endswith((":", ",")))


def _front_matter(text: str, start: int, headings: list[Heading], listed: int) -> Iterator[Span]:
    """The title page, contents and prefaces, given their headings and the story's first one.

    `listed` is where the entries of the table of contents end.
    """
    opens = headings[-1].number in (1, None)
    edges = [(start, "contents"), *((heading.start, heading.kind) for heading in headings)]
    for (begin, kind), (stop, _) in pairwise(edges):
        if kind in ("front", "back"):
            yield begin, stop
        elif opens or stop < headings[-1].start:
            prose = _prose_start(text, min(max(begin, listed), stop), stop)
            yield begin, stop if prose is None else prose


def _prose_start(text: str, start: int, end: int) -> int | None:
    """Where running prose begins, if there is enough of it to be an untitled opening."""
    paragraphs = list(_PARAGRAPH.finditer(text, start, end))
    prose = [
        paragraph
        for paragraph in paragraphs
        if paragraph[0].count(" ") > 10
        and 2 * sum(map(str.islower, words := paragraph[0].split())) > len(words)
        and not _LEGAL.search(paragraph[0])
        and not read_heading(paragraph[0].splitlines()[0])
    ]
    if sum(len(paragraph[0]) for paragraph in prose) < SHORTEST_OPENING:
        return None
    first = paragraphs.index(prose[0])
    # The opening may begin with short sentences, where a title page has none.
    while first and re.search(r"[a-zà-ÿ][.!?…]+\W*$", paragraphs[first - 1][0][-40:]):
        first -= 1
    return paragraphs[first].start()
