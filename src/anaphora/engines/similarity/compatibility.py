"""The fundamental algorithm's test of a pair of instances, and its similarity score."""

from itertools import product
from typing import NamedTuple

from anaphora.analysis.agreement import persons_agree, types_agree
from anaphora.analysis.binding import disjoint
from anaphora.analysis.markables import Markable
from anaphora.analysis.names import same_name
from anaphora.engines.similarity.domain import Domain
from anaphora.engines.similarity.instance import Instance

_PER_PROPERTY = 0.25
_NEVER_PEOPLE = ("place", "time", "object", "event", "substance")


class Pair(NamedTuple):
    """A new mention and an old one, each with its instance."""

    new: Markable
    old: Markable
    mine: Instance
    theirs: Instance


def conflict(pair: Pair, domain: Domain) -> str | None:
    """The attribute on which two instances clash, if any does."""
    new, old, mine, theirs = pair
    if not persons_agree(new, old):
        return "person"
    group = mine.numbers.isdisjoint(theirs.numbers)
    if group and not _takes_up_a_group(pair) and not (new.name and new.key == old.key):
        return "number"
    if any(theirs.properties.get(name, value) != value for name, value in mine.properties.items()):
        return "properties"
    if new.name:
        return _name_conflict(pair)
    if mine.genders.isdisjoint(theirs.genders) and not group:
        return "gender"
    opposed = {mine.animate, theirs.animate} == {True, False}
    if opposed and new.pronominal and theirs.kind.type != "animal":
        return "animacy"
    if mine.names and theirs.names and mine.names.keys().isdisjoint(theirs.names):
        return "name"
    if (old.contains(new) and disjoint(new, old)) or new.possessor in theirs.markables[-4:]:
        return "nesting"
    return "class" if class_distance(pair, domain) is None else None


def _takes_up_a_group(pair: Pair) -> bool:
    new, old = pair.new, pair.old
    taken_up = old.collective or (old.pronominal and old.numbers == new.numbers)
    return new.pronominal and "Plur" in new.numbers and taken_up


def _name_conflict(pair: Pair) -> str | None:
    new, old, mine, theirs = pair
    if not same_name(new, old):
        return "name"
    assert new.name and old.name
    if new.name.words != old.name.words and not types_agree(new, old):
        return "class"
    if new.name != old.name and mine.genders.isdisjoint(theirs.genders):
        return "gender"
    # Smith matches John Smith and Ann Smith, but must not make them one.
    surname = new.name.words[-1]
    rivals = (other for name, other in theirs.names.items() if name.words[-1] == surname)
    return None if new.name in theirs.names or all(same_name(new, r) for r in rivals) else "name"


def contradiction(pair: Pair) -> str | None:
    """Why two instances stay apart even though syntax equates them: the parse may be wrong."""
    new, old, mine, theirs = pair
    if mine.names and theirs.names and not (new.name and old.name and len(mine.markables) == 1):
        pairs = product(mine.names.values(), theirs.names.values())
        if not any(same_name(one, other) for one, other in pairs):
            return "name"
    for named, other in ((mine, theirs), (theirs, mine)):
        thing = other.animate is False and not other.names and other.kind.type in _NEVER_PEOPLE
        if thing and named.names and named.animate and len(named.genders) == 1:
            return "class"
    if mine.kind.type == theirs.kind.type == "person" and (mine.names or new.pronominal):
        return "gender" if mine.genders.isdisjoint(theirs.genders) else None
    return None


def class_distance(pair: Pair, domain: Domain) -> int | None:
    """How far apart their classes are; None if they are incompatible."""
    new, old, mine, theirs = pair
    if new.name or new.pronominal or new.lemma == old.lemma:
        return 0
    if mine.kind.node is None or theirs.kind.node is None:
        return None
    return domain.distance(mine.kind, theirs.kind)


def similarity(pair: Pair, domain: Domain) -> float:
    """1 / (1 + the links between their classes), and 0.25 for each property that both have."""
    new, old, mine, theirs = pair
    shared = len(mine.modifiers & theirs.modifiers)
    shared += sum(theirs.properties.get(name) == value for name, value in mine.properties.items())
    if new.pronominal:
        shared += mine.animate is True and theirs.animate is True
        shared += len(mine.genders) == 1 and mine.genders == theirs.genders != {"Neut"}
    elif not new.name:
        shared += (new.lemma == old.lemma) + (new.key == old.key)
    return 1 / (1 + (class_distance(pair, domain) or 0)) + _PER_PROPERTY * shared
