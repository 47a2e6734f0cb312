"""A mention and an entity, as linking sees them."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.engines.learned.words import Floats
from anaphora.model import ENTITY_TYPES, Mention
from anaphora.people.names.name import Name

LATEST = 10
DESCRIPTIONS = 6
"""An entity is represented by its latest mentions, and by its latest distinct wordings."""
_NO_CUES: frozenset[str] = frozenset()
_NO_TYPES = np.zeros(len(ENTITY_TYPES), np.float32)


class Trace(NamedTuple):
    """What memory keeps of a mention."""

    number: int
    mention: Mention
    key: NDArray[np.float32 | np.float16]
    attributes: Floats
    evidence: float
    noun: bool
    """Whether it is a name or a description."""


class Traits(NamedTuple):
    """What a mention's spelling says, and what the user said of it."""

    wording: str
    words: tuple[str, ...]
    """Those by which an entity in working memory comes on its shortlist."""
    name: Name | None
    """For the name of a person."""
    gender: str | None
    voice: tuple[int, int] | None
    """For *I* or *you*: the quotation or sentence where it stands, and its person."""
    cues: tuple[str, ...]
    """The keys under which its entity is found in the long-term store."""
    group: Hashable | None
    """Mentions of one group must share an entity."""
    implied: Name | None = None
    """The full name that a given name probably has here."""
    excluded: frozenset[Hashable] = frozenset()
    """The groups that it cannot join: *she* is not the one who says it."""
    subject: Mention | None = None
    """For an object clitic, the subject of its verb."""


@dataclass(eq=False, slots=True)
class Referent:
    """An entity being built. A novel has tens of thousands, so an empty part must cost little."""

    number: int
    mentions: list[Mention] = field(default_factory=list)
    latest: list[Trace] = field(default_factory=list)
    descriptions: dict[str, Trace] = field(default_factory=dict)
    types: Floats = field(default_factory=lambda: _NO_TYPES)
    names: dict[Name, None] = field(default_factory=dict)
    shunned: dict[tuple[Name, str | None], bool] = field(default_factory=dict)
    """Whether a name conflicts with these, under a gender. It is kept to spare the comparison."""
    implied: Name | None = None
    genders: dict[str, int] = field(default_factory=dict)
    voice: tuple[int, int] | None = None
    cues: frozenset[str] = _NO_CUES
    groups: frozenset[Hashable] = frozenset()

    def add(self, trace: Trace, traits: Traits, types: Floats) -> None:
        """Take in a mention."""
        if not self.mentions:
            self.implied = traits.implied
        self.mentions.append(trace.mention)
        self.latest.append(trace)
        del self.latest[:-LATEST]
        self.types = self.types + types
        if not self.cues.issuperset(traits.cues):
            self.cues = self.cues.union(traits.cues)
        self.voice = traits.voice or self.voice
        if traits.name and traits.name not in self.names:
            self.names[traits.name] = None
            self.shunned.clear()
        if traits.gender:
            self.genders[traits.gender] = self.genders.get(traits.gender, 0) + 1
        if traits.group is not None and traits.group not in self.groups:
            self.groups |= {traits.group}
        if trace.noun:
            self.descriptions.pop(traits.wording, None)
            self.descriptions[traits.wording] = trace
            if len(self.descriptions) > DESCRIPTIONS:
                oldest = min(self.descriptions.items(), key=lambda item: _worth(item[1]))
                del self.descriptions[oldest[0]]

    def traces(self, count: int = LATEST) -> list[Trace]:
        """The mentions that stand for it: its wordings, and so many of its latest."""
        latest = self.latest[-count:]
        return [t for t in self.descriptions.values() if t.number < latest[0].number] + latest

    def compact(self) -> None:
        """Halve its vectors, which are most of what the long-term store of a novel holds."""
        small = {
            number: Trace(number, mention, key.astype(np.float16, copy=False), row, score, noun)
            for number, mention, key, row, score, noun in self.traces()
        }
        self.latest = [small[trace.number] for trace in self.latest]
        self.descriptions = {key: small[trace.number] for key, trace in self.descriptions.items()}

    def forget(self) -> None:
        """Free what only linking needs."""
        self.latest.clear()
        self.descriptions.clear()
        self.shunned.clear()
        self.cues = _NO_CUES

    @property
    def gender(self) -> str | None:
        """What most of its pronouns and titles show."""
        return max(self.genders, key=self.genders.__getitem__, default=None)

    @property
    def type(self) -> str:
        """The likeliest type, over all its mentions."""
        return ENTITY_TYPES[self.types.argmax()]


def _worth(trace: Trace) -> int:
    """A name outlasts a description by some hundreds of mentions."""
    return trace.number + 500 * (trace.mention.form == "name")
