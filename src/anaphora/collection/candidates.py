"""Which clusters under one key are worth comparing with another."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from heapq import nlargest

from anaphora.collection.cluster import Cluster
from anaphora.collection.context import Context

CROWD = 12
"""The most clusters that one key proposes."""
_LARGEST = 3


class Candidates:
    """Of a crowd, it proposes the largest and those with the most rare terms in common."""

    def __init__(self, context: Callable[[Cluster], Context], clusters: Iterable[Cluster]) -> None:
        self._context = context
        self._clusters = list(clusters)
        self._by_term: dict[str, list[Cluster]] | None = None
        self._largest: list[Cluster] = []
        self._main: list[Cluster] = []

    def __len__(self) -> int:
        return len(self._clusters)

    def add(self, cluster: Cluster) -> None:
        """Take in a new cluster."""
        self._clusters.append(cluster)
        self.note(cluster)

    def note(self, cluster: Cluster, grown: bool = False) -> None:
        """Take account of a cluster's size and terms. One more profile adds little to many."""
        if self._by_term is None:
            return
        if cluster not in self._largest:
            self._largest = nlargest(_LARGEST, [*self._largest, cluster], lambda c: len(c.members))
        if not grown or len(cluster.members) < 8:
            for term in self._context(cluster).terms():
                holders = self._by_term.setdefault(term, [])
                if len(holders) < CROWD and cluster not in holders:
                    holders.append(cluster)

    def main(self) -> list[Cluster]:
        """The largest clusters, whatever their contexts."""
        if len(self._clusters) > CROWD and not self._main:
            self._main = nlargest(_LARGEST, self._clusters, lambda c: len(c.members))
        return [other for other in self._main or self._clusters if not other.merged]

    def near(self, cluster: Cluster) -> list[Cluster]:
        """The clusters to compare one with."""
        if len(self._clusters) <= CROWD:
            return [other for other in self._clusters if not other.merged]
        if self._by_term is None:
            self._by_term = {}
            for other in self._clusters:
                if not other.merged:
                    self.note(other)
        votes: dict[Cluster, float] = defaultdict(float)
        for holders in filter(None, map(self._by_term.get, self._context(cluster).terms())):
            if len(holders) < CROWD:
                vote = 1 / len(holders)
                for other in holders:
                    votes[other] += vote
        found = [*self._largest, *nlargest(CROWD - _LARGEST, votes, votes.__getitem__)]
        return [other for other in dict.fromkeys(found) if not other.merged]
