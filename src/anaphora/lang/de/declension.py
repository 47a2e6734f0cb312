"""A German noun phrase with the definite article, in another case, where its form is sure.

No lexicon gives a noun's gender. The phrase's own determiner and the pronoun together must.
"""

import re
from collections.abc import Sequence
from typing import Literal

from anaphora.lang import word_lists

Case = Literal["nominative", "accusative", "dative"]
Gender = Literal["Masc", "Fem", "Neut", "Plur"]
"""The plural declines as a fourth gender."""

_WORDS = word_lists("de", "rewriting")
_ARTICLES: dict[Gender, dict[Case, str]] = {
    "Masc": {"nominative": "der", "accusative": "den", "dative": "dem"},
    "Fem": {"nominative": "die", "accusative": "die", "dative": "der"},
    "Neut": {"nominative": "das", "accusative": "das", "dative": "dem"},
    "Plur": {"nominative": "die", "accusative": "die", "dative": "den"},
}
_DETERMINER = re.compile(r"(?:dies|jen|(?P<mixed>ein|sein|ihr))(?P<ending>e[mnrs]?|)")
_ENDINGS = {"der": "er", "die": "e", "das": "es", "den": "en", "dem": "em"}
_ENDINGS |= dict.fromkeys("am beim im vom zum".split(), "em")
_ENDINGS |= {"zur": "er", "ans": "es", "ins": "es"}
_ADJECTIVE = re.compile(r"([a-zäöüß][\w-]+?)e[nrs]?")


def declined(
    words: Sequence[str], genders: Sequence[Gender], case: Case, *, governed: bool
) -> list[str] | None:
    """The phrase in `case`, or None if that is unsure.

    Args:
        words: A determiner, perhaps within a preposition; any adjectives; a noun; any names.
        genders: Those that the pronoun allows.
        governed: Whether a preposition or a noun stands before, so that it is no nominative.
    """
    noun = next((at for at, word in enumerate(words) if at and word[0].isupper()), 0)
    stems = [_ADJECTIVE.fullmatch(word) for word in words[1:noun]]
    if not noun or not all(stems):
        return None
    found = set()
    for gender, given in _readings(words, noun, governed):
        if gender in genders:
            weak = case == "dative" or gender == "Plur" or (gender, case) == ("Masc", "accusative")
            head = _noun(words[noun], gender, given, case, words[0].lower())
            # In "die Potsdamer Bürger" the first capital is no noun's, so neither word may change.
            for after in words[noun + 1 : noun + 2] if words[noun].endswith("er") else ():
                same = (head, _noun(after, gender, given, case, "")) == (words[noun], after)
                head = head if same or not after[0].isupper() else None
            adjectives = [f"{stem[1]}e{'n' * weak}" for stem in stems if stem]
            found.add(head and (_ARTICLES[gender][case], *adjectives, head, *words[noun + 1 :]))
    return list(only) if len(found) == 1 and (only := found.pop()) else None


def _readings(words: Sequence[str], noun: int, governed: bool) -> list[tuple[Gender, Case]]:
    """The genders and cases that the determiner allows. A genitive counts as a dative."""
    opening = words[0].lower()
    match = _DETERMINER.fullmatch(opening)
    ending = match["ending"] if match else _ENDINGS.get(opening)
    head = words[noun].lower()
    feminine = head.endswith(tuple(_WORDS["feminine_endings"]))
    if ending == "e":
        # Only an adjective tells "die neue Karte" from "die neuen Karten".
        singular = feminine or opening == "eine" or (noun > 1 and words[noun - 1].endswith("e"))
        plural = noun > 1 and words[noun - 1].endswith("en")
        both: list[tuple[Gender, Case]] = [("Fem", "nominative"), ("Plur", "nominative")]
        return both[plural : 2 - singular]
    if ending == "er" and (governed or feminine or opening == "zur" or (match and match["mixed"])):
        singular = feminine or opening in ("einer", "zur")
        return [("Fem", "dative")] if singular else [("Fem", "dative"), ("Plur", "nominative")]
    if ending == "es" and match:
        return [] if match["mixed"] or head.endswith("s") else [("Neut", "nominative")]
    readings: dict[str | None, list[tuple[Gender, Case]]] = {
        "": [("Masc", "nominative"), ("Neut", "nominative")],
        "er": [("Masc", "nominative")],
        "es": [("Neut", "nominative")],
        "en": [("Masc", "accusative")],
        "em": [("Masc", "dative"), ("Neut", "dative")],
    }
    return readings.get(ending, [])


def _noun(noun: str, gender: Gender, given: Case, case: Case, determiner: str) -> str | None:
    """The noun in `case`. Weak nouns and those made from adjectives change, and are passed over."""
    lower = noun.lower()
    bare = determiner in ("ein", "sein", "ihr")
    if bare and lower.endswith(tuple(_WORDS["adjective_endings"])):
        return None
    if gender == "Plur" and case == "dative":
        if lower.endswith(("n", "s")):
            return noun
        return f"{noun}n" if lower.endswith(("e", "er", "el")) else None
    plain = ("nominative",) if gender == "Masc" else ("nominative", "accusative")
    if gender == "Plur" or (given in plain) == (case in plain):
        return noun
    if given not in plain:
        return None if lower.endswith(("en", "rn")) else noun
    changing = _WORDS["weak_endings" if gender == "Masc" else "participle_endings"]
    return None if lower.endswith(tuple(changing)) else noun
