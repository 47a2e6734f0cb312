"""Whether two names can have one bearer. Every engine, the cast and collections ask here."""

import re
from difflib import SequenceMatcher
from typing import Literal

from anaphora.people.names.given_names import listed_together, same_given_name
from anaphora.people.names.name import Name
from anaphora.people.names.proper import ProperName
from anaphora.people.names.titles import of_kind, rival_titles

Genders = tuple[str | None, str | None]
Relation = Literal[
    "same name",
    "same place",
    "other forenames",
    "other order",
    "initials",
    "other spelling",
    "acronym",
    "surname",
    "given name",
    "first words",
    "last words",
    "some words",
]
"""How two names are alike, the closest first."""
_CAPITALS = re.compile(r"[A-Z][.&o]?[A-Z]")


def related(one: Name, other: Name) -> bool:
    """Whether two names share a word, or a form of one given name. An initial is not enough."""
    if any(listed_together(a, b) for a in one.all_words if len(a) > 1 for b in other.all_words):
        return True
    ours, theirs = one.words[0], other.words[0]
    opening = all(len(name.words) > 1 or not name.surname for name in (one, other))
    if opening and min(len(ours), len(theirs)) > 1 and ours[0] == theirs[0]:
        return _same_given(one, other)
    return one.words == other.words


def conflict(one: Name, other: Name, shown: Genders = (None, None)) -> bool:
    """Whether two names cannot be one person's.

    *John Hale* conflicts with *Mrs. Hale*, *Ada Hale* and *John Roe*, but not with *Mr. Hale*,
    *Jack* or *J. P. Hale*. `shown` is the gender that the text gives each bearer, if it gives one,
    and overrules that of a first name.
    """
    genders = _gender(one, other, shown[0]), _gender(other, one, shown[1])
    if (one.gender or other.gender) and set(genders) == {"Masc", "Fem"}:
        return True
    if one.suffix and other.suffix and one.suffix != other.suffix:
        return True
    if one.second_surname and other.second_surname not in (None, one.second_surname):
        return True
    if not related(one, other):
        # Only a given name and a surname can be two names of one person.
        kinds = {(bool(name.given), bool(name.surname)) for name in (one, other)}
        return kinds not in ({(True, False), (False, True)}, {(False, False), (False, True)})
    full = len(one.words) > 1 and len(other.words) > 1
    if one.surname and one.surname == other.surname:
        if full:
            return not same_forenames(one, other)
        return rival_titles(_claims(one, other), _claims(other, one), genders == ("Fem", "Fem"))
    return full and one.words[-1] not in other.all_words and other.words[-1] not in one.all_words


def relation(one: ProperName, other: ProperName) -> Relation | None:
    """How two names of any kind are alike, or None if nothing suggests that they have one bearer.

    *Norvik* is the `first words` of *Norvik Mining*, and *Londres* the `same place` as *London*.
    """
    if one.key == other.key:
        return "same name"
    if one.place and other.place:
        return "same place" if one.place == other.place else None
    if one.words == other.words:
        return "same name"  # The US Senate and the United States Senate.
    if one.person and other.person and (found := _personal_relation(one.person, other.person)):
        return found
    for short, full in ((one, other), (other, one)):
        if short.key in full.initials and _CAPITALS.match(short.text):
            return "acronym"
    few, many = sorted((one.words, other.words), key=len)
    if sorted(few) == sorted(many):
        return "other order"
    # Boeing is no spelling of Beijing.
    if one.sound == other.sound and len(few) == len(many) and not (one.place or other.place):
        respelt = all(map(_respelt, few, many)) and _likeness(one.key, other.key) > 0.7
        return "other spelling" if respelt and len(one.sound) > 2 else None
    if few == many[: len(few)]:
        return "first words"
    if few == many[-len(few) :]:
        return "last words"
    return "some words" if len(few) > 1 and set(few) < set(many) else None


def excludes(one: ProperName, other: ProperName) -> bool:
    """Whether two names cannot have one bearer, whatever their contexts say."""
    if one.place and other.place:
        return one.place != other.place
    if one.person and other.person:
        respelt = one.key != other.key and relation(one, other) in ("other spelling", "other order")
        genders = {one.person.usual_gender, other.person.usual_gender}
        if respelt and genders != {"Masc", "Fem"}:
            return False
        return one.person != other.person and conflict(one.person, other.person)
    return False


def _respelt(one: str, other: str) -> bool:
    """*Ben* may be *Bin*, but *ABC News* is not *BBC News*, nor *Group A* *Group B*."""
    return _likeness(one, other) >= 0.6 and (one[0] == other[0] or min(len(one), len(other)) > 3)


def _likeness(one: str, other: str) -> float:
    return 1.0 if one == other else SequenceMatcher(None, min(one, other), max(one, other)).ratio()


def _personal_relation(one: Name, other: Name) -> Relation | None:
    short, full = sorted((one, other), key=lambda name: len(name.words))
    if len(short.words) > 1:
        if short.surname != full.surname or not same_forenames(short, full):
            return None
        spelt = all(len(name.forenames[0]) > 1 for name in (short, full) if name.forenames)
        return "other forenames" if spelt else "initials"
    if short.words[0] == full.words[-1]:
        return "surname"
    return "given name" if listed_together(short.words[0], full.words[0]) else None


def same_forenames(one: Name, other: Name) -> bool:
    """Whether the given names and initials of two full names agree, though one may omit some."""
    few, many = sorted((one.forenames, other.forenames), key=len)
    if not few:
        return True
    if not _same_given(one, other):
        # F. Scott Fitzgerald goes by his middle name.
        return len(few) < len(many) and len(few[0]) > 1 and few == many[-len(few) :]
    # George W. is not George H. W., but a name that is spelled out may follow one that is omitted.
    return all(
        same_given_name(word, many[place]) or (len(word) > 1 and word in many[place:])
        for place, word in enumerate(few[1:], 1)
    )


def _same_given(one: Name, other: Name) -> bool:
    ours, theirs = ((name.forenames or name.words)[0] for name in (one, other))
    # Paul is not short for Pauline.
    opposed = {one.usual_gender, other.usual_gender} == {"Masc", "Fem"}
    return listed_together(ours, theirs) if opposed else same_given_name(ours, theirs)


def _gender(name: Name, other: Name, shown: str | None) -> str | None:
    """Beside *Mrs. Allen*, *Allen* is no first name; beside *Mary Holt*, *M. Holt* has no title."""
    if name.titles and name.initial and other.words[0].startswith(name.initial) and other.given:
        return None
    return name.gender or shown or (None if name.given == other.surname else name.usual_gender)


def _claims(name: Name, other: Name) -> set[str]:
    """The titles that may tell a name from another. *Dr. Alan Reed* is also called *Mr. Reed*."""
    plain = len(name.words) > 1 and other.gender == "Masc"
    return set(name.titles) - (of_kind("offices", name.titles) if plain else set())
