"""How common a word is, from every language's `frequencies.tsv.gz`."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from anaphora.lang import LANGUAGES
from anaphora.people.names.frequencies import frequencies
from anaphora.people.names.proper import romanised

WORD = re.compile(r"[^\W_]+")
RAREST = 9.0
_FUNCTION_WORD = 2.2
"""A word in lower case that is less rare than this says nothing of a subject."""
_STEM = 7


class Usage(NamedTuple):
    """What large samples of text say of a word."""

    rarity: float = RAREST
    """Minus the log of the share of passages that hold it."""
    lower: float = 0.0
    """The share of its uses within a sentence that are in lower case."""
    bearers: int = 0
    """How many different full names of people it is part of."""

    @property
    def ordinary(self) -> bool:
        """Whether it is a word of the dictionary, like *Court*, and not only a name."""
        return self.lower >= 0.3

    @property
    def functional(self) -> bool:
        """Whether it is as common as an article or a preposition."""
        return self.rarity < _FUNCTION_WORD and self.lower > 0.8


@lru_cache(maxsize=1 << 17)
def usage(word: str) -> Usage:
    """A word's usage in the language in which it is commonest. An unknown word is rare."""
    spelt = romanised(word)
    rows = (row.split("\t") for table in _tables() if (row := table.get(spelt)))
    found = (Usage(float(rarity), float(lower), int(bearers)) for rarity, lower, bearers in rows)
    return min(found, default=Usage())


@lru_cache(maxsize=1 << 17)
def term(word: str) -> str:
    """The form in which a word stands in a context, or nothing if it tells nothing."""
    spelt = "".join(WORD.findall(romanised(word)))
    if len(spelt) < 3 or usage(word).functional or (spelt.isdigit() and len(spelt) != 4):
        return ""
    return spelt


def stem(term: str) -> str:
    """What most inflections of a word share, and many of its cognates. A name stays whole."""
    return term.removesuffix("s")[:_STEM] if len(term) > 4 and usage(term).ordinary else term


def known_words() -> list[str]:
    """Every word whose usage is known."""
    return sorted({word for table in _tables() for word in table})


@cache
def _tables() -> list[dict[str, str]]:
    return [frequencies(code) for code in LANGUAGES]
