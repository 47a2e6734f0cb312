"""Whom each mention refers to, once the names of the whole text are known.

Over a book an engine splits one character into several chains, and now and then runs two into one.
So people are made from names, and every other mention follows the nearest name in its chain.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from anaphora.model import Entity, Language, Mention
from anaphora.people.names.census import BEINGS, Alias, Census, gender_of
from anaphora.people.names.person import Person
from anaphora.people.names.usage import SCENE

REACH = 6000
"""Characters. In a long text, a chain this far from all of its names has probably strayed."""


@dataclass(eq=False)
class Identity:
    """A person with a name, or what is left of one of the engine's chains."""

    person: Person | None = None
    gender: str | None = None
    described: bool = True
    """Whether it has more than pronouns."""
    narrates: bool = False


def identify(
    chains: Sequence[Entity],
    census: Census,
    people: Sequence[Person],
    language: Language,
    long: bool,
) -> dict[Mention, Identity]:
    """The identity of every mention of the chains."""
    named = {person: Identity(person, person.gender) for person in people}
    owners = {alias: [named[person]] for person in people for alias in person.aliases}
    places = {}
    for person in people:
        for alias in person.shared:
            owners[alias].append(named[person])
        aliases = person.aliases + person.shared
        places[named[person]] = sorted(offset for alias in aliases for offset in alias.offsets)
    who: dict[Mention, Identity] = {}
    for chain in chains:
        if anchors := _anchors(chain, census, owners):
            for mention, identity in _followed(chain, anchors, language):
                if not long or mention in census.of or _is_near(mention, places[identity]):
                    who[mention] = identity
        if rest := [mention for mention in chain.mentions if mention not in who]:
            described = not all(mention.pronominal for mention in rest)
            who |= dict.fromkeys(rest, Identity(None, _gender(rest, language), described))
    return who


def _anchors(
    chain: Entity, census: Census, owners: dict[Alias, list[Identity]]
) -> dict[Mention, Identity]:
    """A chain's named mentions. A name that several share goes to one who was just named here."""
    anchors: dict[Mention, Identity] = {}
    last, named = None, 0
    for mention in chain.mentions:
        alias = census.of.get(mention)
        if alias and (chain.type in BEINGS or alias.beings >= 0.8 * alias.count):
            if not last or last not in owners[alias][1:] or mention.start - named > SCENE:
                last, named = owners[alias][0], mention.start
            anchors[mention] = last
    return anchors


def _followed(
    chain: Entity, anchors: dict[Mention, Identity], language: Language
) -> Iterator[tuple[Mention, Identity]]:
    """Each mention with the last named in its chain whose gender it fits."""
    current = next(iter(anchors.values()))
    latest = {identity.gender: identity for identity in reversed(anchors.values())}
    for mention in chain.mentions:
        current = anchors.get(mention, current)
        latest[current.gender] = current
        gender = gender_of(mention, language)
        if gender in (None, current.gender) or not current.gender or len(latest) == 1:
            yield mention, current
        elif gender in latest:
            yield mention, latest[gender]


def is_within(reach: int, offset: int, places: list[int]) -> bool:
    """Whether one of some sorted offsets is within reach of another."""
    return bisect_left(places, offset - reach) < bisect_left(places, offset + reach)


def _is_near(mention: Mention, names: list[int]) -> bool:
    return is_within(min(REACH, len(names) * REACH // 4), mention.start, names)


def _gender(mentions: list[Mention], language: Language) -> str | None:
    votes = Counter(gender_of(m, language) for m in mentions if m.pronominal)
    del votes[None]
    return max(votes, key=votes.__getitem__, default=None)
