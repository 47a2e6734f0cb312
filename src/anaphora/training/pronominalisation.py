"""New examples of pronouns: a repeated name or description gives way to its pronoun.

Repeats are easy to link, so the labels are true even where a weak teacher gave them.
"""

from dataclasses import replace

import numpy as np

from anaphora.engines.learned.words import QUOTATION, SENTENCE, Integers
from anaphora.model import FORMS
from anaphora.text.pronouns import pronoun
from anaphora.training.examples import ENTITY, FIRST, FORM, LAST, SPAN, Example
from anaphora.training.wording import first_names, wording

_PRONOUN = FORMS.index("pronoun")
_LONGEST = 5


def pronominalise(example: Example, share: float, random: np.random.Generator) -> Example:
    """Make pronouns of `share` of the subjects whose entity is in the sentence before."""
    if example.partial:
        return example
    rows = max(example.labels.values(), key=len)
    forms, kept = list(example.words.forms), np.ones(len(example.words), np.bool_)
    changed = []
    for first, last, entity in _repeated_subjects(example, rows):
        if random.random() < share and (word := _pronoun(example, rows, entity, first, last)):
            forms[first], kept[first + 1 : last + 1] = word.capitalize(), False
            changed.append((first, last))
    if not changed:
        return example
    # A dropped word counts as the pronoun before it.
    moved = np.cumsum(kept) - 1

    def shortened(table: Integers, labelled: bool) -> Integers:
        table = table.copy()
        for first, last in changed:
            whole = (table[:, FIRST] == first) & (table[:, LAST] == last)
            if labelled:
                table[whole, FORM] = _PRONOUN
            table = table[whole | (table[:, FIRST] > last) | (table[:, LAST] < first)]
        table[:, SPAN] = moved[table[:, SPAN]]
        return table

    words = replace(
        example.words,
        forms=[form for form, keep in zip(forms, kept, strict=True) if keep],
        places=example.words.places[kept],
        marks=example.words.marks[kept],
    )
    labels = {scheme: shortened(table, True) for scheme, table in example.labels.items()}
    doubts = {scheme: shortened(table, False) for scheme, table in example.doubts.items()}
    states = example.reworded(forms).states
    states = None if states is None else states[kept]
    return replace(example, words=words, labels=labels, doubts=doubts, states=states)


def _repeated_subjects(example: Example, rows: Integers) -> list[tuple[int, int, int]]:
    """Short mentions that open a sentence before a plain word, and hold no other mention."""
    forms, marks = example.words.forms, example.words.marks
    opening = set(example.words.sentence_starts().tolist())
    latest: dict[int, int] = {}
    found = []
    for first, last, entity, _, _ in rows.tolist():
        before, latest[entity] = latest.get(entity), first
        if (
            before is not None
            and first in opening
            and last - first < _LONGEST
            and marks[first, SENTENCE] - marks[before, SENTENCE] == 1
            and marks[first, QUOTATION] == marks[before, QUOTATION]
            and last + 1 < len(forms)
            and forms[last + 1].isalpha()
            and forms[last + 1].islower()
            and np.count_nonzero((rows[:, FIRST] >= first) & (rows[:, FIRST] <= last)) == 1
        ):
            found.append((first, last, entity))
    return found


def _pronoun(example: Example, rows: Integers, entity: int, first: int, last: int) -> str | None:
    """The pronoun that the mention's first word calls for, or else the entity's own pronouns."""
    forms, subjects = example.words.forms, wording(example.language).subjects
    own = rows[rows[:, ENTITY] == entity]
    if first == last and pronoun(forms[first], example.language):
        return None
    if word := subjects.get(first_names(example.language).get(forms[first], forms[first].lower())):
        return word
    used = {subjects.get(forms[a].lower()) for a, b in own[:, SPAN].tolist() if a == b} - {None}
    return used.pop() if len(used) == 1 else None
