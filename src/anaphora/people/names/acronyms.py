"""Acronyms, and the phrases that they stand for."""

import re
from functools import lru_cache
from typing import Generic, TypeVar

from anaphora.model import Form, Mention
from anaphora.people.names.given_names import unaccented
from anaphora.text.naming import bare, name_words
from anaphora.text.spelling import plain

_LONGEST = 10
"""Words in a phrase that may have an acronym."""
_WORD = re.compile(r"[dDlL]'|&|\w[\w.&']*")

Bearer = TypeVar("Bearer")


@lru_cache(maxsize=8192)
def acronym_in(phrase: str) -> str | None:
    """The letters, in lower case, of a phrase that is an acronym: `un` for *the U.N.*"""
    words = _words(phrase)
    letters = re.sub("[.&]", "", words[0]) if len(words) == 1 else ""
    return letters.lower() if letters.isupper() and 1 < len(letters) < 8 else None


@lru_cache(maxsize=8192)
def acronyms_of(phrase: str) -> frozenset[str]:
    """The acronyms that a phrase may have: `doj` and `dj` for *the Department of Justice*."""
    words = _words(phrase)
    if not 1 < len(words) <= _LONGEST or not all(
        word[0].isalpha() or word == "&" for word in words
    ):
        return frozenset()
    major = [word for word in words if word.lower() not in name_words("minor_words")]
    choices = [major]
    if words[0][0].isupper():
        choices.append(words)
        if len(major) > 4 or words[-1].lower().rstrip(".") in name_words("legal_forms"):
            choices.append(major[:-1])
    elif len(major) < max(3, len(words)):
        # Too many ordinary phrases have the same initials by chance.
        return frozenset()
    found = (unaccented("".join(word[0] for word in choice)).lower() for choice in choices)
    return frozenset(letters for letters in found if len(letters) > 1)


def abbreviates(one: str, other: str) -> bool:
    """Whether either phrase is an acronym of the other."""
    return acronym_in(one) in acronyms_of(other) or acronym_in(other) in acronyms_of(one)


class Acronyms(Generic[Bearer]):
    """Follows a text, to give an acronym the bearer of its full form, and the reverse."""

    def __init__(self) -> None:
        self._short: dict[str, Bearer] = {}
        self._full: dict[str, tuple[Bearer, int]] = {}

    def bearer(self, mention: Mention) -> Bearer | None:
        """The latest bearer of a full form of this acronym, or of this phrase's unexplained one."""
        if letters := acronym_in(mention.text):
            bearer, end = self._full.get(letters, (None, 0))
            return bearer if end <= mention.start else None
        for letters in _likely(mention.text, mention.form):
            if letters not in self._full and (bearer := self._short.get(letters)):
                return bearer
        return None

    def note(self, mention: Mention, bearer: Bearer) -> None:
        """Take in a mention and its entity."""
        if letters := acronym_in(mention.text):
            self._short[letters] = bearer
        for letters in _likely(mention.text, mention.form):
            # Once an acronym has been used, a phrase with the same initials does not take it over.
            if letters not in self._short or letters not in self._full:
                self._full[letters] = bearer, mention.end


@lru_cache(maxsize=8192)
def _likely(phrase: str, form: Form | None) -> tuple[str, ...]:
    """Two initials are too little, except in a name."""
    return tuple(sorted(a for a in acronyms_of(phrase) if len(a) > 2 or form == "name"))


def _words(phrase: str) -> list[str]:
    """The words between a phrase's article and its first comma or bracket."""
    words = _WORD.findall(plain(bare(re.split(r"[,(]", phrase, maxsplit=1)[0])))
    return words[1:] if words[1:] and words[0].lower() in name_words("articles") else words
