"""Titles, from every language's `names.toml`."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from anaphora.text.naming import name_entries, name_words

_LISTS = {"masculine_titles": "Masc", "feminine_titles": "Fem", "common_titles": None}


class Title(NamedTuple):
    """What a title stands for."""

    main: str
    """The form that stands for all: `mrs` for *Missus* and for *Mme*."""
    gender: str | None


@cache
def titles() -> dict[str, Title]:
    """Every title by its folded form, without a full stop."""
    return {
        form: Title(entry.split()[0], gender)
        for key, gender in _LISTS.items()
        for entry in name_entries(key)
        for form in entry.split()
    }


def title_gender(word: str) -> str | None:
    """`Masc` for *sir*, `Fem` for *madame*, None for *doctor* and for any other word."""
    return titles()[word].gender if word in titles() else None


def of_kind(kind: str, held: Iterable[str]) -> frozenset[str]:
    """Those of the main forms `held` that `names.toml` lists under `kind`, such as `offices`."""
    return name_words(kind).intersection(held)


def rival_titles(ours: set[str], theirs: set[str], women: bool = False) -> bool:
    """Whether the titles of two bearers of a surname make them two people.

    *Mrs.* and *Miss Hale* are. So are *Captain* and *Mrs. Hale*, unless both are known for `women`.
    """
    if not (ours and theirs):
        return False
    both = ours | theirs
    by_marriage = of_kind("married", both) or of_kind("unmarried", both)
    if by_marriage and of_kind("offices", both) and ours.isdisjoint(theirs) and not women:
        return True
    rivals = (set(entry.split()) for entry in name_entries("rival_titles"))
    return any(ours & kind and theirs & kind and not ours & theirs & kind for kind in rivals)
