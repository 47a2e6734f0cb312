"""Working memory, and the long-term store behind it."""

from collections.abc import Iterable

from anaphora.engines.learned.referent import Referent

STORED = 3000
"""The store holds this many recurring or named entities, and as many others."""
PER_CUE = 4


class Memory:
    """The `size` entities mentioned last, and older ones by their cues."""

    def __init__(self, size: int, latest: int) -> None:
        self._size, self._latest = size, latest
        self._by_word: dict[str, Referent] = {}
        self.working: dict[Referent, None] = {}
        self._tiers: tuple[dict[Referent, None], ...] = ({}, {})
        self._index: dict[str, list[Referent]] = {}

    def touch(
        self, referent: Referent, cues: Iterable[str], words: Iterable[str]
    ) -> Referent | None:
        """Note a mention of an entity, and give the one that this pushes out, if any."""
        if self.working.pop(referent, True):
            for tier in self._tiers:
                tier.pop(referent, None)
        self.working[referent] = None
        for word in words:
            self._by_word[word] = referent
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
        oldest.compact()
        self._tiers[bool(oldest.names or oldest.groups) or len(oldest.mentions) > 2][oldest] = None
        return oldest

    def shortlist(
        self, words: Iterable[str], recalled: Iterable[Referent]
    ) -> tuple[list[Referent], list[Referent]]:
        """The part of working memory that is worth scoring for some mentions.

        That is its latest entities, and the older ones that are recalled or were the last to be
        called by one of these words.
        """
        working, called = list(self.working), {*map(self._by_word.get, words), *recalled}
        return working[-self._latest :], [r for r in working[: -self._latest] if r in called]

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
