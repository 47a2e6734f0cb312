"""Variants of an example that keep its labels true: other names, genders and spellings."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from anaphora.engines.learned.words import PARAGRAPH, SPEAKER
from anaphora.model import ENTITY_TYPES, FORMS, Language
from anaphora.people.names.given_names import all_first_names, common_first_names
from anaphora.training.examples import FIRST, FORM, LAST, Example
from anaphora.training.wording import Agreement, Wording, first_names, wording

_NAME, _NOMINAL, _POSSESSIVE = map(FORMS.index, ("name", "nominal", "possessive"))
_PERSON = ENTITY_TYPES.index("person")
_RARE = 0.25
"""The share of new names that are drawn from all those known, most of which the encoder is not."""


def augment(example: Example, random: np.random.Generator) -> Example:
    """The example as it is, or changed word for word."""
    forms = list(example.words.forms)
    own, short = wording(example.language), len(forms) < 400
    gendered = bool(own.couples)
    rename = random.random() < 0.5
    regender = gendered and rename and random.random() < (0.7 if short else 0.3)
    anonymise = bool(own.roles) and not rename and random.random() < (0.5 if short else 0.15)
    names: dict[tuple[str, bool], str] = {}
    described: list[int] = []
    # Unmarked mentions would keep the old name and gender.
    for words in () if example.partial else _people(example):
        if anonymise and (replaced := _describe(forms, words, own, random)):
            described += replaced
            words = {index: form for index, form in words.items() if index not in replaced}
        # What someone does must say nothing of their gender, so it is drawn anew every time.
        free = gendered and _NAME not in words.values() and not _marked(forms, words, own)
        wanted = random.random() < 0.5 if free else regender
        flipped = wanted and _regender(forms, words, example.language, random)
        if rename:
            _rename(forms, words, example.language, flipped, names, random)
    labels = {scheme: rows.copy() for scheme, rows in example.labels.items()}
    for rows in labels.values():
        rows[np.isin(rows[:, FIRST], described) & (rows[:, FORM] == _NAME), FORM] = _NOMINAL
    if own.expansions and random.random() < 0.1:
        forms = [own.expansions.get(form, form) for form in forms]
    if random.random() < 0.02:
        forms = [form.lower() for form in forms]
    marks = example.words.marks.copy()
    # Paragraphs and speakers are often not given.
    marks[:, PARAGRAPH] *= random.random() < 0.5
    marks[:, SPEAKER] *= random.random() < 0.4
    example = example.reworded(forms)
    return replace(example, words=replace(example.words, marks=marks), labels=labels)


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


def _marked(forms: list[str], words: dict[int, int], own: Wording) -> bool:
    """Whether a noun or a title tells an entity's gender."""
    lower = (forms[index].lower() for index in words)
    return any(word in own.opposites and word not in own.neutral.pronouns for word in lower)


def _describe(
    forms: list[str], words: dict[int, int], own: Wording, random: np.random.Generator
) -> list[int]:
    """Call a person with a one-word name *the baker* or the like, and give the words changed."""
    named = [index for index, form in words.items() if form == _NAME and forms[index][0].isupper()]
    gendered = any(
        forms[index].lower() in own.neutral.pronouns | own.determiners for index in words
    )
    if not gendered or _marked(forms, words, own) or any(index + 1 in named for index in named):
        return []
    phrase = own.description.format(role=random.choice(own.roles.split()))
    for index in named:
        opens = index == 0 or forms[index - 1] in ".?!“"
        forms[index] = phrase.capitalize() if opens else phrase
    return named


def _regender(
    forms: list[str], words: dict[int, int], language: Language, random: np.random.Generator
) -> bool:
    """Give an entity the other gender or singular *they*, unless an unknown name tells its own."""
    own = wording(language)
    lower = {index: forms[index].lower() for index in words}
    if not any(word in own.objects or word in own.opposites for word in lower.values()):
        return False
    known = any(forms[index] in first_names(language) for index in words)
    marked = _marked(forms, words, own)
    if _NAME in words.values() and not known and not marked:
        return False
    if own.agreement and _is_agreed_with(forms, words, language):
        return False
    neutral = bool(own.neutral.pronouns) and not marked and random.random() < 0.08
    for index, word in lower.items():
        # A word that is also a personal pronoun is a determiner only where its label says so.
        determiner = word in own.determiners and (
            word not in own.neutral.pronouns or words[index] == _POSSESSIVE
        )
        if neutral:
            new = own.neutral.determiner if determiner else own.neutral.pronouns.get(word)
            if new == own.neutral.subject and index + 1 < len(forms):
                verb = forms[index + 1]
                plural = verb.removesuffix(own.neutral.singular_ending) or verb
                forms[index + 1] = own.neutral.verbs.get(verb, plural)
        elif own.agreement and _is_stressed(forms, index, own.agreement):
            new = own.agreement.stressed[word]
        elif determiner:
            new = own.determiners[word]
        else:
            new = own.objects.get(word) or own.opposites.get(word)
        if new:
            forms[index] = new.capitalize() if forms[index][0].isupper() else new
    return not neutral


def _is_agreed_with(forms: list[str], words: dict[int, int], language: Language) -> bool:
    """Whether a word that cannot be changed may show an entity's gender."""
    own = wording(language)
    assert own.agreement
    known = {*own.opposites, *own.objects, *own.agreement.invariant.split()}
    copulas = set(own.agreement.copulas.split())
    return any(
        (forms[index].lower() not in known and not (form == _NAME and forms[index][0].isupper()))
        or not copulas.isdisjoint(forms[index + 1 : index + 4])
        for index, form in words.items()
    )


def _is_stressed(forms: list[str], index: int, agreement: Agreement) -> bool:
    after_preposition = index > 0 and forms[index - 1].lower() in agreement.prepositions.split()
    return after_preposition and forms[index].lower() in agreement.stressed


def _rename(
    forms: list[str],
    words: dict[int, int],
    language: Language,
    flipped: bool,
    names: dict[tuple[str, bool], str],
    random: np.random.Generator,
) -> None:
    for index, form in words.items():
        name = forms[index]
        if form == _NAME and (gender := first_names(language).get(name)):
            if (name, flipped) not in names:
                wanted = "female" if (gender == "female") != flipped else "male"
                rare = random.random() < _RARE
                pool = (all_first_names if rare else common_first_names)(language, wanted)
                names[name, flipped] = pool[int(len(pool) * random.random() ** (2 - rare))]
            forms[index] = names[name, flipped]
