"""What a heading says: that a chapter or a part begins, and its number, or that a preface does."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from anaphora.cast.words import choice, pooled
from anaphora.lang import LANGUAGES, table
from anaphora.text.spelling import folded

Kind = Literal["part", "chapter", "numeral", "episode", "contents", "front", "back", "end"]
STORY: tuple[Kind, ...] = ("part", "chapter", "numeral", "episode")
LONGEST_HEADING = 200

_SPELLED = {
    word: number
    for code in LANGUAGES
    for number, words in enumerate(table(code, "book").get("numbers", "").split(), 1)
    for word in words.split("/")
}
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_WORD = "|".join(sorted({*_SPELLED, *pooled("higher_numbers", "book")}, key=lambda w: (-len(w), w)))
_NUMBER = rf"(?P<number>(?i:(?:{_WORD})(?:-\w+|[ ](?:{_WORD}))*|[ivxlc]{{1,9}})|\d{{1,3}})\b"
_BREAK = r"\s*(?:$|[.:)—–]|--| - )"
_TITLED = rf"(?={_BREAK}|,?\s+[A-ZÀ-Þ“\"«‘'(\[])"
_SEQUEL = rf"(?:\s+(?:[A-Z]|[IVX]+|\d+))?(?:\W*$|\s*(?::|—|--).*|\s+{choice('sequels')}\s.*[^.!?]$)"
_NUMBERED: tuple[tuple[Kind, str], ...] = (("chapter", "chapters"), ("part", "parts"))
_PARATEXT: tuple[Kind, ...] = ("contents", "front", "back")
_PATTERNS: list[tuple[Kind, str]] = [
    *(
        (kind, rf"{choice(key)}\s+(?:{choice('number_articles')}\s+)?{_NUMBER}{_TITLED}")
        for kind, key in _NUMBERED
    ),
    *((kind, rf"{_NUMBER}\s+{choice(key)}(?={_BREAK})") for kind, key in _NUMBERED),
    ("numeral", rf"(?P<number>[IVXLC]{{1,9}})\b{_TITLED}"),
    ("numeral", r"(?P<number>\d{1,3})(?=\.?$|\s*(?:\.|—|–|--)\s*[A-ZÀ-Þ])"),
    ("episode", rf"{choice('episodes')}(?=\.?$|\s*(?::|—|–|--)|\.\s+[A-ZÀ-Þ ]+$)"),
    *((kind, rf"(?:{choice('qualifiers')}\s+)*{choice(kind)}(?={_SEQUEL})") for kind in _PARATEXT),
    ("end", rf"{choice('ends')}(?=\W*$)"),
]
_COMPILED = [(kind, re.compile(pattern)) for kind, pattern in _PATTERNS]
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_ORNAMENTS = " \t\xa0\f#*_="


class Heading(NamedTuple):
    """A heading's line. `label` is its *Chapter IV*, without the title that may follow."""

    start: int
    end: int
    kind: Kind
    label: str
    number: int | None = None

    @property
    def key(self) -> tuple[bool, int | str]:
        """What it shares with its entry in a table of contents."""
        return self.kind == "part", self.number or folded(self.label)

    @property
    def introduces(self) -> bool:
        """Whether it says *Introduction* and no more."""
        return folded(self.label) in pooled("introductions", "book")


def read_heading(line: str, start: int = 0) -> Heading | None:
    """The heading that a line is, if its words are those of one. `start` is the line's offset."""
    words = line.strip(_ORNAMENTS)
    if not words or len(words) > LONGEST_HEADING or words[0].islower():
        return None
    for kind, pattern in _COMPILED:
        if found := pattern.match(words):
            number = found.groupdict().get("number")
            label = " ".join(found[0].split())
            place = start + line.index(words), start + len(line)
            return Heading(*place, kind, label, number_of(number.lower()) if number else None)
    return None


def plain_headings(text: str, start: int, end: int) -> Iterator[Heading]:
    """The headings of a plain text: lines that read as one, and that no sentence runs into."""
    before, after_heading = "", False
    for match in _LINE.finditer(text, start, end):
        line, heading = match[1], None
        if after_heading or not before or not (before[-1].islower() or before[-1] in ",;:"):
            heading = read_heading(line, match.start())
        if heading and _stands_out(heading, line.strip(_ORNAMENTS), before, text, match.end()):
            yield heading
        before, after_heading = line.strip(), heading is not None


def _stands_out(heading: Heading, words: str, before: str, text: str, following: int) -> bool:
    """Whether a line is more than a sentence or the start of one: *I Said so.*, *Note:*."""
    rest = words[len(heading.label) :]
    if heading.kind in ("chapter", "part") or words.isupper():
        return True
    next_line = _LINE.match(text, following)
    below = next_line[1].strip() if next_line else ""
    if heading.kind == "numeral":
        titled = rest.lstrip()[:1].isalpha()
        return not below[:1].islower() and not (titled and (before or rest.endswith(tuple(".,;"))))
    return not before and not below[:1].islower() and not (":" in rest and rest.endswith("."))


def number_of(number: str) -> int | None:
    """The value of digits, or of a Roman or spelled number in lower case."""
    if number.isdecimal():
        return int(number)
    if number in _SPELLED or not set(number) <= _ROMAN.keys():
        return _SPELLED.get(number)
    values = [_ROMAN[letter] for letter in number]
    return sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))
