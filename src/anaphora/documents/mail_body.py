"""The lines of a mail's body, each with how deeply it is quoted."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from anaphora.documents import html
from anaphora.documents.draft import Draft

_QUOTED = re.compile(r"(?:>[ ]?(?=>))*>[ ]?")
_WRAPPED = 50
"""Characters. A quoted line that is shorter was ended by its writer."""


class Line(NamedTuple):
    """A line, less its marks of quoting."""

    text: str
    depth: int = 0
    code: bool = False


def plain_lines(text: str, flowed: bool, tight: bool) -> Iterator[Line]:
    """The lines of plain text. Wrapped quotes are joined, so that no mark stands in a sentence.

    `flowed` text (RFC 3676) ends a wrapped line with a space, which `tight` makes no part of it.
    """
    parts: list[str] = []
    depth, fenced, runs_on = 0, False, False
    for written in text.splitlines():
        marks = _QUOTED.match(written)
        own, words = (marks[0].count(">"), written[marks.end() :]) if marks else (0, written)
        words = words.removeprefix(" ") if flowed and not marks else words
        fence = words.lstrip().startswith("```") and words.count("```") == 1
        if parts and (fence or not (runs_on and own == depth and words.strip())):
            yield Line("".join(parts), depth)
            parts = []
        if fence or fenced:
            fenced ^= fence
            yield Line(written, own, code=True)
            continue
        depth, soft = own, flowed and words.endswith(" ") and words != "-- "
        # The fields of a forwarded mail are long too, but each is whole.
        long = own > 0 and len(words) >= _WRAPPED and not re.match(r"\S+ ?: ", words)
        runs_on = soft or (long and not flowed)
        parts.append(words[: -1 if tight else None] if soft else words.rstrip() + " ")
    if parts:
        yield Line("".join(parts), depth)


def html_draft(source: str) -> tuple[Draft, list[tuple[int, int]]]:
    """The prose of an HTML part, and how deeply it is quoted from each of some offsets on."""
    draft = Draft(shows_code=True)
    draft.in_tags = True
    reader = html.Reader(draft)
    reader.read(source, int)
    return draft, reader.quoting


def html_lines(source: str, whole: Draft) -> Iterator[Line]:
    """The lines of an HTML part, where a `blockquote` quotes. `whole` notes what is left out."""
    draft, quoting = html_draft(source)
    whole.left_out |= draft.left_out
    document, done = draft.document(), 0
    for block in document.blocks:
        if block.after_code:
            yield Line(document.text[done : block.start], code=True)
        number = bisect_right(quoting, block.start, key=lambda pair: pair[0])
        depth, done = quoting[number - 1][1], block.end
        yield from (Line(line, depth) for line in document.text[block.start : done].split("\n"))
        yield Line("", depth)
    yield Line(document.text[done:], code=True)
