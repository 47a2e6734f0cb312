"""A key or a response as flat lists, each span in one entity."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import NamedTuple

from anaphora.model import Annotation, Entity, Mention
from anaphora.scoring.frame import Frame, Place


class Duplicate(NamedTuple):
    """A span that a file puts in two entities."""

    mention: Mention
    kept: Entity
    dropped: Entity


@dataclass
class Side:
    """Mentions by number. `labels` gives the index in `entities` and `sizes` of each."""

    mentions: list[Mention]
    places: list[Place]
    labels: list[int]
    entities: list[Entity]
    sizes: list[int]
    duplicates: list[Duplicate] = field(default_factory=list)
    classes: list[str] | None = None
    """The class of each mention, kept once it has been asked for."""

    @cached_property
    def numbers(self) -> dict[Place, int]:
        """The mention at each place."""
        return dict(zip(self.places, range(len(self.places)), strict=True))

    @cached_property
    def chains(self) -> list[list[int]]:
        """The mentions of each entity, in text order."""
        chains: list[list[int]] = [[] for _ in self.sizes]
        for number in self.in_order(range(len(self.places))):
            chains[self.labels[number]].append(number)
        return chains

    @cached_property
    def zeros(self) -> frozenset[int]:
        """The mentions that are an empty node, or have one for their head."""
        return frozenset(
            [
                n
                for n, m in enumerate(self.mentions)
                if m.start == m.end or (m.head and m.head[0] == m.head[1])
            ]
        )

    def in_order(self, numbers: Iterable[int]) -> list[int]:
        """Mentions sorted by start, then by end."""
        return sorted(numbers, key=self.places.__getitem__)

    def only(self, numbers: Iterable[int]) -> "Side":
        """The side with some of its mentions, and without the entities that this empties."""
        numbers = list(numbers)
        sizes = Counter(self.labels[number] for number in numbers)
        renumbered = {label: new for new, label in enumerate(sizes)}
        return Side(
            [self.mentions[number] for number in numbers],
            [self.places[number] for number in numbers],
            [renumbered[self.labels[number]] for number in numbers],
            [self.entities[label] for label in sizes],
            list(sizes.values()),
            self.duplicates,
        )

    @cached_property
    def without_singletons(self) -> "Side":
        """The side less its entities of one mention."""
        return self.only(n for n, label in enumerate(self.labels) if self.sizes[label] > 1)


def side_of(annotation: Annotation, frame: Frame) -> Side:
    """Flatten an annotation. A span in several entities stays with the one that starts first."""
    entities = [entity for entity in annotation.entities if entity.mentions]
    mentions = [mention for entity in entities for mention in entity.mentions]
    labels = [label for label, entity in enumerate(entities) for _ in entity.mentions]
    sizes = [len(entity.mentions) for entity in entities]
    side = Side(mentions, frame.places(mentions), labels, entities, sizes)
    return side if len(side.numbers) == len(mentions) else _settled(side, frame)


def _settled(side: Side, frame: Frame) -> Side:
    own_places = Frame(frame.document, frame.document, frame.own_words).places(side.mentions)
    # Entities compare mention by mention, so that neither names nor file order decide.
    starts = [[*dict.fromkeys(side.places[n][:2] for n in chain), (inf,)] for chain in side.chains]
    owners: dict[Place, int] = {}
    taken: set[Place] = set()
    kept = []
    for label in sorted(range(len(starts)), key=starts.__getitem__):
        for number in side.chains[label]:
            place = side.places[number]
            if (owner := owners.get(own_places[number])) is None:
                owners[own_places[number]] = label
                kept.append(number)
                if place in taken:
                    # Two spans that only the key's text cannot tell apart are still two mentions.
                    side.places[number] = (place[0], place[1], (), (inf, number))
                taken.add(place)
            elif owner != label:
                entities = side.entities[owner], side.entities[label]
                side.duplicates.append(Duplicate(side.mentions[number], *entities))
    return side.only(sorted(kept))
