"""Variants of an example that keep its labels true: other names, genders and spellings."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np

from anaphora.language.lexicon import common_first_names
from anaphora.model import ENTITY_TYPES, FORMS, Language
from anaphora.training.examples import FIRST, LAST, Example

_PAIRS = """he she, himself herself, man woman, boy girl, father mother, son daughter, brother sister,
husband wife, uncle aunt, nephew niece, gentleman lady, king queen, prince princess, duke duchess,
lord lady, sir madam, mr mrs, mr. mrs., mr. ms., mr. miss, master mistress, papa mamma, dad mom,
daddy mommy, grandfather grandmother, grandson granddaughter, widower widow, actor actress,
waiter waitress, host hostess, hero heroine, emperor empress, landlord landlady, lad lass,
fellow girl, guy girl, boyfriend girlfriend, bachelor spinster, monk nun, count countess,
god goddess, servant maid, chairman chairwoman, monsieur madame, male female, groom bride"""
_COUPLES = [pair.split() for pair in _PAIRS.split(",")]
_OPPOSITE = {b: a for a, b in reversed(_COUPLES)} | dict(map(tuple, reversed(_COUPLES)))
_OBJECTS = {"him": "her", "her": "him", "his": "hers", "hers": "his"}
_DETERMINERS = {"his": "her", "her": "his"}
_THEY = {"he": "they", "she": "they", "him": "them", "her": "them"}
_THEY |= dict.fromkeys(("himself", "herself"), "themselves")
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do", "'s": "'re", "’s": "'re"}
_CONTRACTIONS = {"du": "de le", "des": "de les", "au": "à le", "aux": "à les"}
_NAME, _POSSESSIVE = FORMS.index("name"), FORMS.index("possessive")
_PERSON = ENTITY_TYPES.index("person")


def augment(example: Example, random: np.random.Generator) -> Example:
    """The example as it is, or changed word for word."""
    forms = list(example.words.forms)
    if random.random() < 0.5:
        regender = example.language == "en" and random.random() < (0.7 if len(forms) < 400 else 0.3)
        names: dict[str, str] = {}
        for words in _people(example):
            flipped = regender and _regender(forms, words, random)
            _rename(forms, words, example.language, flipped, names, random)
    if example.language == "fr" and random.random() < 0.1:
        forms = [_CONTRACTIONS.get(form, form) for form in forms]
    if random.random() < 0.02:
        forms = [form.lower() for form in forms]
    marks = example.words.marks.copy()
    # Paragraphs and speakers are often not given.
    marks[:, 1] *= random.random() < 0.5
    marks[:, 3] *= random.random() < 0.4
    return replace(example, words=replace(example.words, forms=forms, marks=marks))


def _people(example: Example) -> list[dict[int, int]]:
    """For each entity that may be a person, its own words and their mention's form."""
    labels = max(example.labels.values(), key=len)
    owners: dict[int, tuple[int, int]] = {}
    for first, last, entity, form, kind in labels[labels[:, LAST] - labels[:, FIRST] < 8].tolist():
        # Inner mentions come later, and take their words from the outer ones.
        owner = entity if kind in (_PERSON, -1) else -1
        owners |= dict.fromkeys(range(first, last + 1), (owner, form))
    people: dict[int, dict[int, int]] = defaultdict(dict)
    for index, (entity, form) in owners.items():
        people[entity][index] = form
    return [words for entity, words in people.items() if entity >= 0]


def _regender(forms: list[str], words: dict[int, int], random: np.random.Generator) -> bool:
    """Give an entity the other gender or singular *they*, unless an unknown name tells its own."""
    lower = {index: forms[index].lower() for index in words}
    if not any(word in _THEY or word in _OBJECTS or word in _OPPOSITE for word in lower.values()):
        return False
    known = any(forms[index] in _genders("en") for index in words)
    marked = any(word in _OPPOSITE and word not in _THEY for word in lower.values())
    if _NAME in words.values() and not known and not marked:
        return False
    neutral = not marked and random.random() < (0.05 if known else 0.25)
    for index, word in lower.items():
        determiner = word == "his" or (word == "her" and words[index] == _POSSESSIVE)
        if neutral:
            new = "their" if determiner else _THEY.get(word)
            if new == "they" and index + 1 < len(forms):
                verb = forms[index + 1]
                forms[index + 1] = _PLURAL_VERBS.get(verb, verb.removesuffix("s") or verb)
        else:
            new = _DETERMINERS[word] if determiner else _OBJECTS.get(word) or _OPPOSITE.get(word)
        if new:
            forms[index] = new.capitalize() if forms[index][0].isupper() else new
    return not neutral


def _rename(
    forms: list[str],
    words: dict[int, int],
    language: Language,
    flipped: bool,
    names: dict[str, str],
    random: np.random.Generator,
) -> None:
    for index, form in words.items():
        name = forms[index]
        if form == _NAME and (gender := _genders(language).get(name)):
            if name not in names:
                pool = common_first_names(
                    language, "female" if (gender == "female") != flipped else "male"
                )
                names[name] = pool[int(len(pool) * random.random() ** 2)]
            forms[index] = names[name]


@cache
def _genders(language: Language) -> dict[str, str]:
    return {n: g for g in ("female", "male") for n in common_first_names(language, g)}
