"""The name of anything, less the way it was typed: *NORVIK CORP.* and *Norvik* have equal words."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from anyascii import anyascii

from anaphora.lang import LANGUAGES, resource, table
from anaphora.model import Language
from anaphora.people.names.acronyms import acronym_in, acronyms_of
from anaphora.people.names.name import Name, parse_name
from anaphora.people.names.titles import titles
from anaphora.text.naming import name_words

_DOTTED = re.compile(r"(?<=\b\w)\.(?=\w\b)")
_WORD = re.compile(r"[a-z0-9]+(?:\+\+?|#)?")
_ELISION = re.compile(r"\b[dl]'|'")
_SOUNDS = str.maketrans("qcwzb", "kkvsp", "aeiouyjh")
_DOUBLE = re.compile(r"(\D)\1+")


@dataclass(frozen=True, slots=True, eq=False)
class ProperName:
    """The name of a person, a firm, a place or anything else, ready to be compared."""

    text: str
    words: tuple[str, ...]
    """In ASCII and lower case, without minor words or a legal form, and with abbreviations
    written out. A person's titles are left out too. A well-known place at either end of a longer
    name is one word, its English name: *US Senate* has `United States` and `senate`."""
    legal_form: str | None
    """The main form of its kind: `inc` for *Corp.*"""
    person: Name | None
    """Its parts, if the bearer is a person."""
    acronym: str | None
    """Its letters, if it is one."""
    initials: frozenset[str]
    """The keys of its possible acronyms, whole or in part: `uc` and `ucberkeley`."""
    place: str | None
    """The English name of the well-known place that has this name."""
    key: str
    """Equal for names that differ only in how they were typed."""
    sound: str
    """Its consonants, equal for most transliterations of one name."""


@lru_cache(maxsize=1 << 18)
def proper_name(text: str, language: Language, personal: bool) -> ProperName:
    """Take a name apart. `personal` says whether its bearer is thought to be a person."""
    words, legal_form = _words(text)
    spelt = text if text.isascii() else anyascii(text)
    uncased = spelt.islower() or (spelt.isupper() and " " in spelt)
    person = None
    # The King of Spain is not called Spain.
    if personal and not legal_form and name_words("of").isdisjoint(_after_title(spelt)):
        person = parse_name(spelt.title() if uncased else spelt, language)
    # With a title before one word it may be General Motors, so the title stays.
    if person and len(person.words) > 1:
        words, _ = _words(" ".join([*person.all_words, person.suffix or ""]))
    clipped = (
        "".join([word[0] for word in words[:cut]] + [*words[cut:]]) for cut in range(2, len(words))
    )
    initials = frozenset() if person and len(words) < 3 else acronyms_of(spelt).union(clipped)
    key = "".join(words)
    sound = _DOUBLE.sub(r"\1", key.replace("ph", "f").translate(_SOUNDS)).removesuffix("s")
    if place := _places().get(key):
        words = (place,)
    elif not person:
        words = _with_place(words)
    return ProperName(
        text, words, legal_form, person, acronym_in(spelt), initials, place, key, sound
    )


def romanised(text: str) -> str:
    """The text in ASCII and lower case, whatever its script."""
    return (text if text.isascii() else anyascii(text)).lower()


def is_legal_form(word: str) -> bool:
    """Whether a word, such as *Inc.* or *S.A.*, says what kind of firm a name is of."""
    return romanised(word).replace(".", "") in _main_forms("legal_forms")


def _words(text: str) -> tuple[tuple[str, ...], str | None]:
    found = _WORD.findall(_ELISION.sub("", _DOTTED.sub("", romanised(text))))
    # The last word is never a minor one: Vitamin A.
    words = [word for word in found[:-1] if word not in _minor_words()] + found[-1:]
    legal_form = None
    while len(words) > 1 and words[-1] in _main_forms("legal_forms"):
        legal_form = _main_forms("legal_forms")[words.pop()]
    full = _main_forms("abbreviations")
    return tuple(full.get(word, word) for word in words) or (text,), legal_form


def _after_title(text: str) -> list[str]:
    first, *rest = text.lower().split() or [""]
    return rest[:1] if first in titles() and titles()[first].main not in ("mr", "mrs") else []


def _with_place(words: tuple[str, ...]) -> tuple[str, ...]:
    for size in range(min(3, len(words) - 1), 0, -1):
        if place := _places().get("".join(words[:size])):
            return place, *words[size:]
        if place := _places().get("".join(words[-size:])):
            return *words[:-size], place
    return words


@cache
def _minor_words() -> frozenset[str]:
    # A single letter may be an initial, and "un" the United Nations.
    return frozenset(word for word in name_words("minor_words") if len(word) > 1) - {"un"}


def alias_entries(key: str) -> list[str]:
    """The entries under `key` in every language's `aliases.toml`."""
    return [entry for code in LANGUAGES for entry in table(code, "aliases").get(key, ())]


@cache
def _main_forms(key: str) -> dict[str, str]:
    return {form: entry[0] for entry in map(str.split, alias_entries(key)) for form in entry}


@cache
def _places() -> dict[str, str]:
    tables = filter(None, (resource(code, "places.tsv") for code in LANGUAGES))
    rows = [line.split("\t") for path in tables for line in path.read_text("utf-8").splitlines()]
    rows += [entry.split("/") for key in ("places", "states") for entry in alias_entries(key)]
    return {"".join(_words(name)[0]): row[0] for row in rows for name in row}
