"""A person's name taken apart: *my dear Miss Eliza Bennet* has one title and two words."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from anaphora.text.naming import bare
from anaphora.text.spelling import folded

PARTICLES = frozenset(
    "de du des d' la le l' of the van von der den da di del della al el bin ibn".split()
)
ARTICLES = frozenset("the le la les l' du".split())

_EPITHETS = frozenset(
    """my our your his her their this that a an o oh dear dearest poor old young little good
    sweet mon ma notre votre son sa ce cet cette un une du au cher chère pauvre vieux vieille
    jeune petit petite bon bonne""".split()
)
_KIN = frozenset("father mother uncle aunt brother sister cousin widow".split())
_OF = frozenset("of de du d'".split())
_AND = frozenset(["and", "or", "et", "ou", "&"])
_ASIDE = re.compile(r"[,;:(\[!?—]|--")
_WORD = re.compile(r"[dDlL]['’]|[^\s\"“”«»_*)\]]+")


class PersonName(NamedTuple):
    """What a mention says of a person's name. `titles` and `words` are folded."""

    text: str
    """The name as written, from its first title or word to its last."""
    titles: tuple[str, ...]
    """Each in its main form: `mr` for *Mister*, `madame` for *Mme*."""
    words: tuple[str, ...]
    """Given names, initials and surnames, without particles."""
    gender: str | None
    """`Masc` or `Fem`, where a title tells."""


_NOBODY = PersonName("", (), (), None)


@cache
def titles() -> dict[str, tuple[str, str | None]]:
    """The main form and gender of each title, in English and French, which borrow each other's."""
    table = {}
    for line in _lines("titles.tsv")[1:]:
        forms, _, gender = line.partition("\t")
        table.update(dict.fromkeys(forms.split(), (forms.split()[0], gender or None)))
    return table


@lru_cache(maxsize=4096)
def parse_name(text: str) -> PersonName:
    """The name in a phrase, less the words that describe it.

    `words` is empty where the phrase names no one person: *Ada and Bo*, *the mother of Bo*.
    """
    text = bare(_ASIDE.split(text, maxsplit=1)[0])
    pieces = list(_WORD.finditer(text))
    keys = [folded(piece[0]).rstrip(".") for piece in pieces]
    if not _AND.isdisjoint(keys):
        return _NOBODY
    found: list[tuple[str, str | None]] = []
    words: list[str] = []
    start = end = None
    for index, (piece, key) in enumerate(zip(pieces, keys, strict=True)):
        last = index + 1 == len(pieces)
        capital = piece[0][0].isupper()
        if words and not capital and key not in PARTICLES:
            break
        if not words and key in titles() and not (last and found and capital):
            found.append(titles()[key])
        elif key in PARTICLES and not last:
            if start is None and index and key not in ARTICLES and not capital:
                return _NOBODY
            if key in _OF and not words and found and found[-1][0] in _KIN:
                return _NOBODY
            # Le Goff keeps its article; The White Rabbit and Le père Roux do not.
            own = capital and key != "the" and keys[index + 1] not in titles()
            if start is None and key in ARTICLES and not own:
                continue
        elif key in _EPITHETS and not words and not last:
            continue
        elif capital and not key.endswith("'s"):
            words.append(key)
            end = piece.end()
        else:
            found, words, start = [], [], None
            continue
        start = piece.start() if start is None else start
    if not words:
        return _NOBODY
    gender = next((gender for _, gender in found if gender), None)
    return PersonName(text[start:end], tuple(title for title, _ in found), tuple(words), gender)


def same_given_name(one: str, other: str) -> bool:
    """Whether two folded words can be one given name: *Lizzy*, *Eliza* and *Elizabeth*."""
    return one == other or not given_name_families(one).isdisjoint(given_name_families(other))


def given_name_families(word: str) -> set[str]:
    """The main forms of the given names that a folded word can be: *kit* has two."""
    return _families().get(word, set())


@cache
def _families() -> dict[str, set[str]]:
    families: dict[str, set[str]] = {}
    for line in _lines("nicknames.txt"):
        for name in line.split():
            families.setdefault(name, set()).add(line.split()[0])
    return families


def _lines(name: str) -> list[str]:
    return files("anaphora.text").joinpath(f"data/{name}").read_text("utf-8").splitlines()
