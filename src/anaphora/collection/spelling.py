"""What two names say by themselves of whether they have one bearer."""

import math
import re
from functools import lru_cache

from anaphora.collection.cluster import relation
from anaphora.collection.naming import alias_words, conjunction
from anaphora.collection.words import RAREST, usage
from anaphora.fitted import Feature
from anaphora.people.names.given_names import first_name_gender
from anaphora.people.names.name import Name
from anaphora.people.names.proper import ProperName
from anaphora.text.naming import name_words

Features = dict[str, float]

EQUAL = ("same name", "same place")
PARTS = ("first words", "last words", "some words")
"""The relations in which one name has all the words of the other, and more."""
_NUMBER = re.compile(r"\d+(?:\.\d+)*")

OF_SPELLING = (
    Feature("other legal form", -3, -1),
    Feature("other number", -4, -1),
    Feature("known place", 2, 1),
    Feature("longer than a known place", -3, -1),
    Feature("unlike a known place", -3, -1),
    Feature("added place", 1),
    Feature("added legal form", 1, 1),
    Feature("added trade", 2, 1),
    Feature("added feature", 1, 1),
    Feature("added number", -1, -1),
    Feature("added name", -1, -1),
    Feature("added name in front", 0, 1),
    Feature("added head", -1, -1),
    Feature("added modifier", -1, -1),
    Feature("added conjunct", -2, -1),
    Feature("added words", 0, -1),
    Feature("second surname", 2, 1),
    Feature("short acronym", -1, -1),
    Feature("long acronym", 1, 1),
    Feature("loose acronym", 1, 1),
    Feature("acronym of a known place", -3, -1),
    Feature("shared rare word", 0.5, 1),
    Feature("plural", 1),
    Feature("respelt ordinary word", -1, -1),
    Feature("two known spellings", -1, -1),
    Feature("one word"),
    Feature("ordinary words", -1, -1),
    Feature("one ordinary word", -1, -1),
    Feature("rarity", 1, 1),
    Feature("other name: one word"),
    Feature("other name: ordinary words", 0, -1),
    Feature("other name: rarity", 0, 1),
    Feature("person", -1),
    Feature("person: one word", -1),
    Feature("first name alone", -2, -1),
    Feature("common surname", -0.5, -1),
    Feature("common first name", -0.2, -1),
    Feature("common lone name", -0.5, -1),
    Feature("unknown lone name", 1, 1),
)


@lru_cache(maxsize=1 << 14)
def of_spelling(a: ProperName, b: ProperName, personal: bool, language: str) -> Features:
    """The features of two names, of which either may be a person's if `personal`."""
    found = relation(a, b)
    features: Features = {found or "unlike names": 1}
    if a.legal_form and b.legal_form and a.legal_form != b.legal_form:
        features["other legal form"] = 1
    if found not in EQUAL and all(numbers := [set(_NUMBER.findall(n.text)) for n in (a, b)]):
        features["other number"] = not (numbers[0] <= numbers[1] or numbers[1] <= numbers[0])
    short, long = sorted((a, b), key=lambda name: (len(name.words), len(name.key)))
    if not found:
        return features | _of_unlike(short, long)
    if found in PARTS:
        features |= _of_addition(short, long, found)
    elif found == "acronym":
        features["short acronym"] = len(short.key) < 3
        features["long acronym"] = len(short.key) > 3
        features["acronym of a known place"] = bool(short.place)
    elif found == "other spelling":
        features |= _of_respelling(short, long)
    if found not in EQUAL:
        features["added conjunct"] = _is_list(long) and not _is_list(short)
    if short.place and found in EQUAL and not (a.person or b.person):
        features["known place"] = 1
    elif personal and (person := _as_person(short, a, b)):
        features |= _of_person(person, language)
    else:
        usages = [usage(word) for word in short.words]
        marked = short.acronym or (a.legal_form and b.legal_form)
        ordinary = all(each.ordinary for each in usages) and not marked
        own: Features = {"one word": len(usages) == 1, "ordinary words": ordinary}
        own["rarity"] = min(sum(each.rarity for each in usages), 15) / 10
        features |= own | {"one ordinary word": ordinary and len(usages) == 1}
        if found not in EQUAL:
            features |= {f"other name: {name}": value for name, value in own.items()}
    return {name: value for name, value in features.items() if value}


def _of_addition(short: ProperName, long: ProperName, found: str) -> Features:
    """*Norvik Holdings* is Norvik, but *Kiruna Airport* is not Kiruna."""
    added = [word for word in long.words if word not in short.words]
    places = [word for word in added if word != word.lower()]
    trades, kinds = alias_words("trades"), alias_words("features")
    others = [w for w in added if w.isalpha() and not (w in places or w in trades or w in kinds)]
    ordinary = [word for word in others if usage(word).ordinary]
    named = len(ordinary) < len(others)
    head = found == "first words" and long.words[-1] in ordinary
    second = found == "first words" and short.person and long.person and short.person.words[1:]
    return {
        "longer than a known place": bool(short.place),
        "added legal form": bool(long.legal_form and not short.legal_form),
        "added place": added == places,
        "added trade": not others and not trades.isdisjoint(added),
        "added feature": not others and not kinds.isdisjoint(added),
        "added number": any(map(str.isdigit, "".join(added))),
        "added name": named,
        "added name in front": named and found == "last words",
        "added head": head,
        "added modifier": len(ordinary) > head,
        "added words": math.log(len(added) or 1),
        "second surname": bool(second) and named and len(added) == 1,
    }


def _of_respelling(short: ProperName, long: ProperName) -> Features:
    """*Thessalonika* may be Thessaloniki, but *Oakland* and *Auckland* are both well known."""
    if long.key == f"{short.key}s":
        return {"plural": 1}
    pairs = [(usage(a), usage(b)) for a, b in zip(short.words, long.words, strict=True) if a != b]
    return {
        "respelt ordinary word": any(a.ordinary or b.ordinary for a, b in pairs),
        "two known spellings": any(max(a.rarity, b.rarity) < RAREST for a, b in pairs),
    }


def _of_unlike(short: ProperName, long: ProperName) -> Features:
    """*COMESA* takes more than the initials of its full name."""
    letters = iter(long.key)
    loose = short.acronym and short.key[0] == long.key[0] and all(c in letters for c in short.key)
    shared = set(short.words).intersection(long.words)
    return {
        "unlike a known place": bool(short.place or long.place),
        "loose acronym": bool(loose and long.words[1:]),
        "shared rare word": any(w.islower() and not usage(w).ordinary for w in shared),
        "added conjunct": bool(shared) and _is_list(long) != _is_list(short),
    }


def _of_person(person: Name, language: str) -> Features:
    first, last = usage(person.words[0]), usage(person.words[-1])
    if person.words[1:]:
        return {
            "person": 1,
            "common first name": math.log1p(first.bearers),
            "common surname": math.log1p(last.bearers),
        }
    given = bool(first_name_gender(person.words[0], language))
    return {
        "person": 1,
        "person: one word": 1,
        "first name alone": given,
        "common lone name": math.log1p(last.bearers),
        "unknown lone name": not (given or last.bearers or person.titles),
        "one ordinary word": last.ordinary,
    }


def _as_person(short: ProperName, a: ProperName, b: ProperName) -> Name | None:
    """The shorter name's parts, if both are people's or the one is plainly a person's full name."""
    if a.person and b.person:
        return short.person
    person = a.person or b.person
    return person if person and person.usual_gender and len(short.words) > 1 else None


def _is_list(name: ProperName) -> bool:
    """Whether it may name two things. One with a legal form or an *of* names one."""
    joined = conjunction().search(name.text) and not name.legal_form
    return bool(joined) and name_words("of").isdisjoint(name.text.split())
