"""Raw text cut into passages, and the places in them that labels name. No model is used."""

import re
from collections.abc import Iterable, Iterator

from anaphora.model import Span
from labels.texts import LabelError, Passage

THIRD_PERSON = re.compile(
    r"(?<![\w/@.-])(?!IT\b|HE\b)(?i:he|him|his|himself|she|her|hers|herself|it|its|itself"
    r"|they|them|their|theirs|themselves)(?![\w-])"
)
_BLOCKS = r"(?ms:^[ \t>]*```.*?(?:^[ \t>]*```|\Z))|(?s:<!--.*?-->)|(?s:\A---\n.*?\n---\n)"
_ADDRESS = r"https?://[^\s)⟩{]+"
_HIDDEN = re.compile(rf"{_BLOCKS}|{_ADDRESS}|`[^`\n]+`|(?<=\]\()[^)\s]+")
_BREAK = re.compile(r"\n\s*\n|\n(?=[A-Z][\w .'-]{0,40}: )|(?<=[a-z)\"”]{2}[.?!])\s+(?=[A-Z])")
_TURN = re.compile(r"\n\s*\n|\n(?=[A-Z][\w .'-]{0,40}: )|(?<=[.?!]) *\n")
_JOINING = frozenset("of in on for to with by from at and or that which who as is are".split())
_EDGE = r"(?:(?<![^\W_])|(?![^\W_]))"
_WORD = re.compile(r"[a-z]+")


def cut(genre: str, id: str, text: str, words: int) -> Iterator[Passage]:
    """Passages of `words` words or somewhat more, which end with a paragraph if one ends soon."""
    prose, start = masked(text), 0
    paragraphs = {match.end() for match in _TURN.finditer(prose)}
    for end in sorted(paragraphs | {match.end() for match in _BREAK.finditer(prose)}):
        if len(prose[start:end].split()) >= words * (1 if end in paragraphs else 1.25):
            yield Passage(genre, id, start, end, text[start:end])
            start = end
    if text[start:].strip():
        yield Passage(genre, id, start, len(text), text[start:])


def masked(text: str) -> str:
    """The text with `_` for each character of code, comments and addresses."""
    return _HIDDEN.sub(lambda match: "_" * len(match[0]), text)


def pronouns(text: str) -> list[Span]:
    """The third-person pronouns outside code."""
    return [match.span() for match in THIRD_PERSON.finditer(masked(text))]


def shingles(text: str) -> set[str]:
    """Each run of eight words that begins with *the*, by which a copied text is known."""
    words = _WORD.findall(text.lower())
    return {" ".join(words[n : n + 8]) for n, word in enumerate(words[:-7]) if word == "the"}


def shown(text: str, marks: Iterable[tuple[int, str]]) -> str:
    """The text on one line, with each mark at its offset, and without blocks of code."""
    for offset, mark in sorted(marks, key=lambda pair: pair[0])[::-1]:
        text = text[:offset] + mark + text[offset:]
    text = re.sub(_BLOCKS, "<code>", text)
    text = re.sub(_ADDRESS, "URL", text)
    return " ".join(re.sub(r"\n\s*\n|\n(?=[A-Z*-])", " ¶ ", text.strip()).split())


def occurrences(phrase: str, text: str) -> list[Span]:
    """Where a phrase of an answer stands as whole words, whatever the case, spacing and quotes.

    `phrase@2` is only the second such place, and `phrase@1,3` the first and third. In
    `the [board] of`, the words outside the brackets only tell the place. What `shown` leaves
    out does not count.
    """
    words, numbers = re.fullmatch(r"(?s)(.*?)(?:@([1-9]\d*(?:,[1-9]\d*)*))?", phrase).groups()
    parts = re.fullmatch(r"(.*)\[(.+)\](.*)", words)
    before, core, after = map(_pattern, parts.groups() if parts else ("", words, ""))
    pattern = rf"(?i){_EDGE}{before}({core}){after}{_EDGE}"
    visible = re.sub(f"{_BLOCKS}|{_ADDRESS}", lambda match: "_" * len(match[0]), text)
    found = [match.span(1) for match in re.finditer(pattern, visible)] if core else []
    wanted = [int(number) for number in numbers.split(",")] if numbers else []
    if len(found) < max(wanted, default=1):
        raise LabelError(f"{words!r} occurs {len(found)} times")
    return [found[number - 1] for number in wanted] or found


def heads(before: str) -> bool:
    """Whether a phrase can be the head of a mention that has these words before it."""
    words = before.lower().removeprefix("that ").split()
    return len(words) <= 5 and "," not in before and _JOINING.isdisjoint(words)


def _pattern(words: str) -> str:
    loose = {" ": r"\s+", **dict.fromkeys("'’", "['’]"), **dict.fromkeys('"“”', '["“”]')}
    return "".join(loose.get(character) or re.escape(character) for character in words)
