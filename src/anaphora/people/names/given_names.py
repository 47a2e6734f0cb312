"""Given names: their usual gender, and their short and pet forms."""

import gzip
import re
import unicodedata
from functools import cache

from anaphora.lang import DEFAULT, LANGUAGES, resource
from anaphora.model import Language, choose
from anaphora.text.spelling import folded

GENDERS = {"female": "Fem", "male": "Masc"}
"""The genders as users write them, and as features hold them."""


def first_name_gender(name: str, language: Language) -> str | None:
    """`Fem` or `Masc` for a first name that is nearly always one of them in this language."""
    genders, key = _table(language, "first-names"), folded(name)
    # Accents tell some names apart (Irène, René, Renée), so the exact spelling goes first.
    key = key if key in genders else unaccented(key)
    return genders.get(key, genders.get(key.split("-")[0])) or None


@cache
def has_first_names(language: Language) -> bool:
    """Whether a language has its own list of first names."""
    return resource(language, "first-names.tsv.gz") is not None


@cache
def common_first_names(language: Language, gender: str) -> tuple[str, ...]:
    """A few hundred capitalised `female` or `male` first names, commoner ones first."""
    wanted = GENDERS[choose("gender", gender, GENDERS)]
    return tuple(_table(language, "common-names")[wanted].split())


@cache
def all_first_names(language: Language, gender: str) -> tuple[str, ...]:
    """Every `female` or `male` first name that is known, capitalised."""
    known = _table(language, "first-names").items()
    return tuple(name.title() for name, own in known if own == GENDERS[gender] and name.isalpha())


def unaccented(text: str) -> str:
    """The text without its diacritics."""
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def main_forms(word: str) -> set[str]:
    """The given names of which a folded word is a listed form: *kit* has two, most words none."""
    return _nicknames().get(word, set())


def listed_together(one: str, other: str) -> bool:
    """Whether two folded words are equal, or listed as forms of one name: *Lizzy* and *Eliza*."""
    return one == other or not main_forms(one).isdisjoint(main_forms(other))


def same_given_name(one: str, other: str) -> bool:
    """Whether two folded words can be one given name.

    They can if they are listed together, or if one is cut from the other: *Huck* and
    *Huckleberry*, *Rosy* and *Rosamond*, *J.* and *John*.
    """
    short, full = sorted((unaccented(one), unaccented(other)), key=len)
    if short == full or listed_together(one, other):
        return True
    if len(short) == 1 or not full.startswith(short[:3]):
        return full.startswith(short)
    # Mary is no pet form of Marianne, nor Jean of Jean-Paul.
    if short in main_forms(short) or "-" in full:
        return False
    stem = re.sub("(?:ie|e?y)$", "", short)
    return len(stem) > 2 and len(full) > len(stem) + 2 and full.startswith(stem)


@cache
def _nicknames() -> dict[str, set[str]]:
    """Each line of a `nicknames.txt` is a given name followed by its other forms."""
    forms: dict[str, set[str]] = {}
    for path in filter(None, (resource(language, "nicknames.txt") for language in LANGUAGES)):
        for line in map(str.split, path.read_text("utf-8").splitlines()):
            for form in line:
                forms.setdefault(form, set()).add(line[0])
    return forms


@cache
def _table(language: Language, name: str) -> dict[str, str]:
    """A language without the table borrows the default's, which rests on worldwide counts."""
    path = resource(language, f"{name}.tsv.gz") or resource(DEFAULT, f"{name}.tsv.gz")
    assert path
    rows = gzip.decompress(path.read_bytes()).decode().splitlines()
    return dict(row.split("\t") for row in rows)
