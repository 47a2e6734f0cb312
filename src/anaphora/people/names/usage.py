"""What the use of two sets of names in a book tells of whether they are one person's."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from anaphora.people.names.census import Alias, Census
from anaphora.people.speech.script import Part, Script

SCENE = 1500
"""Characters within which two names are in the same scene."""
ONE_BREATH = 0.06
"""The share of a name's uses in one utterance with the other that makes them two people."""
TALK = 0.08
"""The share of a name's speeches that answer or name the other that makes them two people."""


def note_speeches(script: Script, census: Census) -> None:
    """Tell each alias the speeches that are tagged with it, and those in which it is said."""
    number = stop = 0
    for speech in script.speeches:
        # A paragraph of narration takes a number too: what follows it answers nobody.
        opened = sum(map(script.tokens.opens_paragraph, range(stop, speech.first + 1)))
        number, stop = number + 1 + (opened > 1), speech.stop
        if speech.tag and speech.tag.verb and (alias := census.of.get(speech.tag.subject)):
            alias.says.add(number)
        for mention in speech.mentions(Part.NAMED_VOCATIVE, Part.SPOKEN_NAME):
            if alias := census.of.get(mention):
                alias.said_in.add(number)


def nearness(one: Sequence[Alias], other: Sequence[Alias]) -> float:
    """The share of the rarer side's uses that have one of the other's in the same scene."""
    rarer, commoner = sorted((one, other), key=lambda aliases: sum(a.count for a in aliases))
    return share_near([at for a in rarer for at in a.offsets], [a.offsets for a in commoner])


def share_near(ours: list[int], theirs: list[list[int]]) -> float:
    """The share of our offsets that are within a scene of one in their sorted lists."""
    near = sum(any(is_within(SCENE, at, places) for places in theirs) for at in ours)
    return near / len(ours) if ours else 0


def is_within(reach: int, offset: int, places: list[int]) -> bool:
    """Whether one of some sorted offsets is within reach of another."""
    return bisect_left(places, offset - reach) < bisect_left(places, offset + reach)


def linked(alias: Alias, others: Iterable[Alias]) -> float:
    """The share of an alias's uses that the engine put in an entity with one of the others."""
    shared = {e for other in others for e in alias.entities.keys() & other.entities.keys()}
    return sum(alias.entities[entity] for entity in shared) / alias.count


def in_one_breath(one: Sequence[Alias], other: Sequence[Alias]) -> bool:
    """Whether they often share a sentence, as a father and a son do."""
    ours, theirs = ({u for alias in aliases for u in alias.utterances} for aliases in (one, other))
    return len(ours & theirs) >= max(3, ONE_BREATH * min(len(ours), len(theirs)))


def talk_together(one: Sequence[Alias], other: Sequence[Alias]) -> bool:
    """Whether each side often speaks next to the other, or says the other's name."""
    ours, theirs = ({n for alias in aliases for n in alias.says} for aliases in (one, other))
    of_us, of_them = ({n for alias in aliases for n in alias.said_in} for aliases in (one, other))
    turns = sum(number - 1 in theirs or number + 1 in theirs for number in ours)
    signs = turns + len(ours & of_them) + len(theirs & of_us)
    return signs >= max(3, TALK * min(len(ours | of_us), len(theirs | of_them)))
