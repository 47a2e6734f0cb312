"""Working memory, and the long-term store behind it."""

from collections.abc import Iterable

from anaphora.engines.learned.referent import Referent

STORED = 3000
"""The store holds this many recurring or named entities, and as many others."""
PER_CUE = 4


class Memory:
    """The `size` entities mentioned last, and older ones by their cues."""

    def __init__(self, size: int) -> None:
        self._size = size
        self.working: dict[Referent, None] = {}
        self._tiers: tuple[dict[Referent, None], ...] = ({}, {})
        self._index: dict[str, list[Referent]] = {}

    def touch(self, referent: Referent, cues: Iterable[str]) -> Referent | None:
        """Note a mention of an entity, and give the one that this pushes out, if any."""
        for place in (self.working, *self._tiers):
            place.pop(referent, None)
        self.working[referent] = None
        for cue in cues:
            bearers = self._index.setdefault(cue, [])
            if referent not in bearers:
                if len(bearers) == PER_CUE:
                    bearers.remove(min(bearers, key=lambda other: len(other.mentions)))
                bearers.append(referent)
        if len(self.working) <= self._size:
            return None
        oldest = next(iter(self.working))
        del self.working[oldest]
        self._tiers[bool(oldest.names or oldest.groups) or len(oldest.mentions) > 2][oldest] = None
        return oldest

    def recall(self, cues: Iterable[str]) -> list[Referent]:
        """The entities that bear any of these cues."""
        return [referent for cue in cues for referent in self._index.get(cue, ())]

    def trim(self) -> None:
        """Forget the entities that have been in a full store for longest."""
        for tier in self._tiers:
            while len(tier) > STORED:
                oldest = next(iter(tier))
                del tier[oldest]
                for cue in oldest.cues & self._index.keys():
                    self._index[cue] = [other for other in self._index[cue] if other is not oldest]
                    if not self._index[cue]:
                        del self._index[cue]
                oldest.forget()
