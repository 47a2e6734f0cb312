"""The fundamental algorithm's test of a pair of instances, and its similarity score."""

from typing import NamedTuple

from anaphora.engines.similarity.domain import Domain
from anaphora.engines.similarity.instance import Instance
from anaphora.language.agreement import types_agree
from anaphora.language.binding import disjoint
from anaphora.language.markables import Markable
from anaphora.language.names import same_name

_PER_PROPERTY = 0.25


class Pair(NamedTuple):
    """A new mention and an old one, each with its instance."""

    new: Markable
    old: Markable
    mine: Instance
    theirs: Instance


def conflict(pair: Pair, domain: Domain) -> str | None:
    """The attribute on which two instances clash, if any does."""
    new, old, mine, theirs = pair
    if new.person != old.person:
        return "person"
    group = mine.numbers.isdisjoint(theirs.numbers)
    if group and not _takes_up_a_group(pair):
        return "number"
    if new.name:
        return _name_conflict(pair)
    if mine.genders.isdisjoint(theirs.genders) and not group:
        return "gender"
    if new.pronominal and {mine.animate, theirs.animate} == {True, False}:
        if theirs.kind.type != "animal":
            return "animacy"
    if any(theirs.properties.get(name, value) != value for name, value in mine.properties.items()):
        return "properties"
    if mine.names and theirs.names and mine.names.keys().isdisjoint(theirs.names):
        return "name"
    if old.contains(new) and disjoint(new, old):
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
    rivals = (
        other
        for name, other in theirs.names.items()
        if len(name.words) > 1 and len(new.name.words) > 1 and name.words[-1] == new.name.words[-1]
    )
    return None if all(same_name(new, other) for other in rivals) else "name"


def class_distance(pair: Pair, domain: Domain) -> int | None:
    """How far apart their classes are; None if they are incompatible."""
    new, old, mine, theirs = pair
    if new.name or new.pronominal or new.lemma == old.lemma:
        return 0
    if mine.kind.node is None or theirs.kind.node is None:
        return None
    return domain.distance(mine.kind, theirs.kind)


def similarity(pair: Pair, domain: Domain) -> float:
    """More for nearer classes, and for each property that both are known to have."""
    new, old, mine, theirs = pair
    shared = len(mine.modifiers & theirs.modifiers)
    shared += sum(theirs.properties.get(name) == value for name, value in mine.properties.items())
    if new.pronominal:
        shared += mine.animate is True and theirs.animate is True
        shared += len(mine.genders) == 1 and mine.genders == theirs.genders != {"Neut"}
    elif new.name:
        shared += 4 * (new.name in theirs.names)
    else:
        shared += (new.lemma == old.lemma) + (new.key == old.key)
    return 1 / (1 + (class_distance(pair, domain) or 0)) + _PER_PROPERTY * shared
