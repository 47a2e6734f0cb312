"""The chapters, front matter and notes that a TEI novel marks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from anaphora.cast.headings import LONGEST_HEADING, STORY, read_heading
from anaphora.cast.outline import Outline, titled
from anaphora.formats.tei_markup import Element, Markup

_PARATEXT = frozenset("front back note fw figure trailer titlePage castList".split())
_PARATEXT_TYPES = frozenset("liminal titlepage toc".split())
"""ELTeC's and other common types of `div`, beside those that are also headings: `preface`."""
_DIVISION = re.compile(r"div[1-7]?")


class _Division(NamedTuple):
    element: Element
    heads: list[str]
    inner: list["_Division"]

    @property
    def kind(self) -> str | None:
        """What its type says that it is, or else its first head."""
        type = self.element.attributes.get("type", "").capitalize()
        headings = filter(
            None, map(read_heading, [type, f"{type} 1"] * bool(type) + self.heads[:1])
        )
        return next((heading.kind for heading in headings), None)


def left_out_of(markup: Markup) -> Iterator[Element]:
    """The elements that hold no story."""
    for element in markup.elements:
        type = element.attributes.get("type", "") if _DIVISION.fullmatch(element.name) else ""
        heading = read_heading(type.capitalize())
        marked = type.lower() in _PARATEXT_TYPES or (heading and heading.kind not in STORY)
        if marked or element.name in _PARATEXT:
            yield element


def tei_outline(markup: Markup, story: str) -> Outline:
    """The chapters: the outermost divisions that are no parts. `story` is blank but for itself."""
    top: list[_Division] = []
    opened: list[_Division] = []
    for element in markup.elements:
        is_division = _DIVISION.fullmatch(element.name)
        if not (is_division or element.name == "head"):
            continue
        if not (words := story[element.start : element.end].strip()):
            continue
        while opened and opened[-1].element.end <= element.start:
            opened.pop()
        if is_division:
            (opened[-1].inner if opened else top).append(division := _Division(element, [], []))
            opened.append(division)
        elif opened and element.start - opened[-1].element.start <= LONGEST_HEADING:
            opened[-1].heads.append(" ".join(words.split()))
    while len(top) == 1:
        top = top[0].inner
    aside = [d for d in top if d.kind not in (*STORY, None) and "type" not in d.element.attributes]
    told = [d.element.start for d in top if d not in aside] or [0]
    aside = [d for d in aside if d.kind == "back" or not told[0] < d.element.start < told[-1]]
    chapters = titled(_openings([d for d in top if d not in aside], markup))
    return Outline(chapters, [(d.element.start, d.element.end) for d in aside])


def _openings(divisions: list[_Division], markup: Markup) -> Iterator[tuple[int, str, bool, int]]:
    for number, division in enumerate(divisions, 1):
        element, heads, inner = division
        holds_chapters = any(child.kind in ("chapter", "part") for child in inner)
        is_part = bool(inner) and (division.kind == "part" or holds_chapters)
        label = ". ".join([*(head.rstrip(".") for head in heads[:2][:-1]), *heads[:2][-1:]])
        size = (inner[0].element.start if is_part else element.end) - element.start
        start = markup.span_of(element)[0]
        yield start, label or element.attributes.get("n") or str(number), is_part, size
        if is_part:
            yield from _openings(inner, markup)
