"""Descriptions that share a noun and cannot share a referent: *the left wing*, *the right wing*."""

from collections.abc import Iterable
from functools import cache, lru_cache

from anaphora.lang import table
from anaphora.model import Language

_LONGEST = 5
"""Words. In a longer phrase, a modifier may be that of another noun."""
_NUMBERS = -1


@lru_cache(maxsize=8192)
def contrasts(wording: str, language: Language) -> frozenset[tuple[int, str, str]]:
    """Each contrasting word of a folded phrase, after its line's number and before a neighbour."""
    words = wording.split()
    if not 1 < len(words) <= _LONGEST:
        return frozenset()
    found = set()
    for place, word in enumerate(words):
        if word.isdigit() and place == len(words) - 1:
            found.add((_NUMBERS, word, words[place - 1]))
        noun = words[-1] if place < len(words) - 1 else words[place - 1]
        found |= {(line, word, noun) for line in _lines(language).get(word, ())}
    return frozenset(found)


def are_opposed(wording: str, others: Iterable[str], language: Language) -> bool:
    """Whether some of the others say the opposite of a phrase about its noun, and none the same."""
    theirs = {entry for other in others for entry in contrasts(other, language)}
    return any(
        (line, noun) == (other_line, other_noun)
        for line, _, noun in contrasts(wording, language) - theirs
        for other_line, _, other_noun in theirs - contrasts(wording, language)
    )


@cache
def _lines(language: Language) -> dict[str, list[int]]:
    lines: dict[str, list[int]] = {}
    for number, line in enumerate(table(language, "contrasts").get("contrasts", ())):
        for word in line.split():
            lines.setdefault(word, []).append(number)
    return lines
