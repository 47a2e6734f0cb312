"""Contexts as weighted terms, and how alike two of them are."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from anaphora.collection.profile import Profile, Topic
from anaphora.collection.words import stem, usage

CHANNELS = ("description", "nearby words", "topic", "other names")
_PRIOR = 100
"""How many documents of the collection weigh as much as a word's rarity in the language."""

Vector = dict[str, float]


class Frequencies(NamedTuple):
    """In how many of a collection's documents each of its commoner terms occurs."""

    documents: int
    counts: Mapping[str, int]

    @classmethod
    def of(cls, topics: Iterable[Topic]) -> "Frequencies":
        """Count the terms of each document's topic."""
        counts, documents = Counter[str](), 0
        for topic in topics:
            counts.update({*topic.terms.split(), *topic.names.split()})
            documents += 1
        least = max(3, documents // 2000)
        return cls(documents, {term: count for term, count in counts.items() if count >= least})


class Weights(dict[str, tuple[str, float]]):
    """Each term's stem and weight. A template's words weigh little, however rare elsewhere."""

    def __init__(self, frequencies: Frequencies) -> None:
        self._frequencies = frequencies
        self.spellings: dict[str, str] = {}
        """A term for each stem."""
        self.of_topic = lru_cache(maxsize=2000)(self.vector)

    def __missing__(self, term: str) -> tuple[str, float]:
        documents, counts = self._frequencies
        expected = _PRIOR * math.exp(-usage(term).rarity) + counts.get(term, 1) - 0.5
        self[term] = found = stem(term), max(0.1, math.log((documents + _PRIOR) / expected))
        self.spellings.setdefault(found[0], term)
        return found

    def vector(self, terms: str) -> Vector:
        """The unit vector of some terms."""
        vector: Vector = {}
        for key, weight in map(self.__getitem__, terms.split()):
            vector[key] = vector[key] + weight / 2 if key in vector else weight
        length = math.hypot(*vector.values())
        return {key: weight / length for key, weight in vector.items()}


class Context:
    """The sum of some profiles' vectors, for each channel."""

    __slots__ = ("squares", "vectors")

    def __init__(self, profile: Profile, weights: Weights, own: Iterable[str]) -> None:
        """The context of one profile, less the terms of its `own` names."""
        topic = profile.topic
        shared = weights.of_topic(topic.terms).copy(), weights.of_topic(topic.names).copy()
        for key in map(stem, own):
            for vector in shared:
                vector.pop(key, None)
        self.vectors = [
            weights.vector(profile.description),
            weights.vector(profile.nearby),
            *shared,
        ]
        self.squares = [math.hypot(*vector.values()) ** 2 for vector in self.vectors]

    def add(self, other: "Context") -> None:
        """Take in another's profiles."""
        for at, (ours, theirs) in enumerate(zip(self.vectors, other.vectors, strict=True)):
            shared = {key: ours[key] for key in ours.keys() & theirs.keys()}
            product = math.fsum([weight * theirs[key] for key, weight in shared.items()])
            ours.update(theirs)
            for key, weight in shared.items():
                ours[key] += weight
            self.squares[at] += other.squares[at] + 2 * product

    def likeness(self, other: "Context") -> list[float]:
        """The cosine in each channel."""
        cosines = []
        for ours, theirs, a, b in zip(
            self.vectors, other.vectors, self.squares, other.squares, strict=True
        ):
            # An exact sum, as the order of a set changes from run to run.
            product = math.fsum([ours[key] * theirs[key] for key in ours.keys() & theirs.keys()])
            cosines.append(product and product / math.sqrt(a * b))
        return cosines

    def terms(self) -> list[str]:
        """Its stems, up to a few hundred."""
        return [key for vector in self.vectors for key in islice(vector, 100)]

    def shared(self, other: "Context") -> list[str]:
        """The stems that do most to make two contexts alike."""
        found: Vector = {}
        for ours, theirs in zip(self.vectors[:3], other.vectors, strict=False):
            for key in ours.keys() & theirs.keys():
                found[key] = found.get(key, 0) + ours[key] * theirs[key]
        return sorted(found, key=lambda key: (-found[key], key))[:4]
