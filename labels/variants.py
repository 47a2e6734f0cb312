"""Labelled passages in forms that the raw text lacks: placeholders for names, and new pronouns."""

import random
import re

from anaphora.model import Span

Entities = list[tuple[str | None, list[Span]]]
"""Each entity's type and mentions."""

PLACEHOLDERS = (
    "<PERSON_{}>",
    "[PERSON_{}]",
    "[NAME_{}]",
    "PERSON_{}",
    "{{{{name{}}}}}",
    "<Person{}>",
)
NEOPRONOUNS = ("xe xem xyr xemself", "ze zir zir zirself", "ze hir hir hirself", "ey em eir emself")
_CASES = {"he": 0, "she": 0, "him": 1, "her": 1, "his": 2, "himself": 3, "herself": 3}
_NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z]\.)?(?: [A-Z][a-z]+){0,2}(?=(?:['’]s)?$)")


def anonymised(text: str, entities: Entities, chance: random.Random) -> tuple[str, Entities] | None:
    """The passage with a numbered placeholder for each person's names; None if it has none."""
    pattern, changes = chance.choice(PLACEHOLDERS), {}
    people = [spans for _, spans in entities if _gendered(text, spans)]
    for number, spans in enumerate(chance.sample(people, len(people)), 1):
        for start, end in {*spans} - {*_gendered(text, spans)}:
            if name := _NAME.match(text[start:end]):
                changes[start, start + name.end()] = pattern.format(number)
    return _changed(text, entities, changes)


def with_neopronouns(
    text: str, entities: Entities, chance: random.Random
) -> tuple[str, Entities] | None:
    """The passage with a pronoun like *xe* for one person's *he* or *she*; None if it has none."""
    people = [found for _, spans in entities if (found := _gendered(text, spans))]
    forms, changes = chance.choice(NEOPRONOUNS).split(), {}
    every = [span for _, spans in entities for span in spans]
    for start, end in chance.choice(people) if people else ():
        word = text[start:end]
        # "Her" is possessive where it opens a longer mention.
        possessive = word.lower() == "her" and any(a == start and b > end for a, b in every)
        form = forms[2 if possessive else _CASES[word.lower()]]
        changes[start, end] = form.capitalize() if word.istitle() else form
    return _changed(text, entities, changes)


def _gendered(text: str, spans: list[Span]) -> list[Span]:
    return [(start, end) for start, end in spans if text[start:end].lower() in _CASES]


def _changed(
    text: str, entities: Entities, changes: dict[Span, str]
) -> tuple[str, Entities] | None:
    """Make changes, dropping the mentions that begin or end inside one."""
    changes = {
        (start, end): new
        for (start, end), new in changes.items()
        if not any(a <= start and end <= b and (a, b) != (start, end) for a, b in changes)
    }
    if not changes:
        return None

    def moved(offset: int) -> int:
        return offset + sum(len(new) - (b - a) for (a, b), new in changes.items() if b <= offset)

    def survives(span: Span) -> bool:
        return not any(start < offset < end for start, end in changes for offset in span)

    for (start, end), new in sorted(changes.items(), reverse=True):
        text = text[:start] + new + text[end:]
    kept = ((type, list(filter(survives, spans))) for type, spans in entities)
    return text, [(type, [(moved(a), moved(b)) for a, b in spans]) for type, spans in kept if spans]
