"""Elementary events: one per predicate, with the mentions that fill its roles."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from anaphora.analysis.markables import Analysis, Markable
from anaphora.analysis.relations import is_predicate, logical_subject
from anaphora.lang.words import Word


class Event(NamedTuple):
    """A simple clause."""

    first: int
    stop: int
    """The range of its own tokens."""
    subject: Markable | None
    """Also where it is understood, or stands behind a relative pronoun."""
    object: Markable | None
    candidates: tuple[Markable, ...]
    """Its mentions that can be a focus, pronouns aside, in text order."""
    pronouns: tuple[Markable, ...]
    subordinate: bool


def elementary_events(analysis: Analysis, sentence: Sequence[Markable]) -> list[Event]:
    """The events of the sentence that holds these markables, in the order in which they open."""
    first, stop = analysis.document.sentences[sentence[0].sentence]
    clauses: defaultdict[Word | None, list[Word]] = defaultdict(list)
    for word in analysis.words[first:stop]:
        if word.upos not in ("PUNCT", "SYM"):
            clauses[_predicate(word)].append(word)
    members: defaultdict[Word | None, list[Markable]] = defaultdict(list)
    for markable in sentence:
        members[markable.predicate].append(markable)
        clauses.setdefault(markable.predicate, [markable.head])
    by_head = {markable.head.index: markable for markable in reversed(sentence)}
    return [_event(verb, words, members[verb], by_head) for verb, words in clauses.items()]


def _predicate(word: Word) -> Word | None:
    return word if is_predicate(word) else next(filter(is_predicate, word.ancestors()), None)


def _event(
    predicate: Word | None,
    words: Sequence[Word],
    markables: Sequence[Markable],
    by_head: Mapping[int, Markable],
) -> Event:
    subject = logical_subject(predicate) if predicate else None
    target = predicate.child("obj") if predicate else None
    return Event(
        words[0].index,
        words[-1].index + 1,
        by_head.get(subject.index) if subject else None,
        by_head.get(target.index) if target else None,
        tuple(m for m in markables if not m.pronominal and _is_one_item(m)),
        tuple(m for m in markables if m.pronominal),
        predicate is not None and _is_subordinate(predicate),
    )


def _is_subordinate(predicate: Word) -> bool:
    """A clause that is joined to a main one by *and* or by a colon is a main clause too."""
    steps = pairwise((predicate, *predicate.ancestors()))
    return any(
        is_predicate(up) and word.relation not in ("conj", "parataxis") for word, up in steps
    )


def _is_one_item(markable: Markable) -> bool:
    """A conjunction, a compound or a date is one item of a register, and its parts are none."""
    outer = markable.parent
    if markable.function == "qualifier" or markable.apposed_to or not markable.parsed:
        return False
    if outer is None:
        return True
    return markable not in outer.conjuncts and not (outer.type == markable.type == "time")
