"""The entities that the mentions of one window can join, and their odds."""

import math
from collections.abc import Collection, Iterable
from itertools import islice

import numpy as np

from anaphora.engines.learned.graphs import Graphs
from anaphora.engines.learned.referent import Referent, Trace
from anaphora.engines.learned.words import Floats

NEGLIGIBLE = 0.005
"""Odds below which an entity is not looked at by itself."""
_ROWS = 80
"""Mentions scored in one call, at most. More would waste pairs whose antecedent comes later."""
_NOUNS, _OLDER = 3, 2
_TERMS = np.arange(3)[:, None]


class Candidates:
    """Pools pair scores by entity, as the network's `entity_scores` does.

    The window's mentions are taken in order: `odds` asks about the next, and `assign` settles it.
    `reachable` entities are open to every mention. So are `older` ones, for which fewer mentions
    stand. `recalled` ones are open only to a mention that names them.
    """

    def __init__(
        self,
        graphs: Graphs,
        reachable: Collection[Referent],
        older: Collection[Referent],
        recalled: Iterable[Referent],
        queries: Floats,
        own: list[Trace],
    ) -> None:
        self._referents = list(dict.fromkeys([*older, *reachable, *recalled]))
        self._slots = {referent: slot for slot, referent in enumerate(self._referents)}
        self._traces: list[Trace] = []
        self._columns: list[list[int]] = []
        for slot, referent in enumerate(self._referents):
            first = len(self._traces)
            self._traces += referent.traces(_OLDER) if slot < len(older) else referent.traces()
            self._columns.append([*range(first, len(self._traces))])
        sizes = [*map(len, self._columns)]
        self._first = self._column = len(self._traces)
        self._traces += own
        # The last slot gathers the mentions that are not settled yet.
        self._width = len(sizes) + len(own) + 1
        self._owners = np.repeat([*range(len(sizes)), self._width - 1], [*sizes, len(own)])
        self._sizes = np.array([*sizes, *[1] * (len(own) + 1)], np.float64)
        self._open = np.zeros(self._width)
        """The size of each entity that is open to every mention, and 0 for the others."""
        count = len(older) + len(reachable)
        self._open[:count] = sizes[:count]
        self._rows = math.ceil(len(own) / math.ceil(len(own) / _ROWS))
        self._graphs, self._queries = graphs, queries
        _, _, keys, attributes, _, self._nouns = zip(*self._traces, strict=True)
        self._keys, self._attributes = (
            np.concatenate(rows, dtype=np.float32).reshape(len(rows), -1)
            for rows in (keys, attributes)
        )

    def odds(self, recalled: Iterable[Referent]) -> tuple[dict[Referent, float], float]:
        """The next mention's odds of joining each entity against opening one.

        Returns those that are not `NEGLIGIBLE`, and the sum of the others.
        """
        row = (self._column - self._first) % self._rows
        if not row:
            self._score()
        self._row = self._terms[row]
        width, sizes, referents = self._width, self._sizes, self._referents
        sums = np.bincount(self._bins, self._row, 3 * width)
        # Attraction × exp(mean affinity) / (1 + mean conflict), but for a factor of the size.
        shares = np.exp(sums[width:-width] / sizes)
        shares *= sums[:width]
        shares /= sums[-width:] + sizes
        opened = self._open
        for referent in recalled:
            if (slot := self._slots.get(referent)) is not None and not opened[slot]:
                opened = opened.copy()
                opened[slot] = sizes[slot]
        self._odds = odds = shares * opened
        slots = (odds > NEGLIGIBLE).nonzero()[0]
        values = odds[slots].tolist()
        likely = dict(zip(map(referents.__getitem__, slots.tolist()), values, strict=True))
        return likely, max(0.0, float(shares.dot(opened)) - sum(values))

    def odds_of(self, referent: Referent) -> float:
        """One entity's odds for the mention last asked about, however small; 0 if out of reach."""
        return float(self._odds[self._slots[referent]]) if referent in self._slots else 0

    def faint(self) -> dict[Referent, float]:
        """The entities within reach whose odds were `NEGLIGIBLE`."""
        pairs = zip(self._referents, self._odds.tolist(), strict=False)
        return {referent: odds for referent, odds in pairs if 0 < odds <= NEGLIGIBLE}

    def antecedent(self, referent: Referent) -> Trace:
        """The mention of an entity that most attracts the mention last asked about."""
        return self._traces[max(self._columns[self._slots[referent]], key=self._row.__getitem__)]

    def pulls(self, referent: Referent) -> tuple[tuple[int, int, float], ...]:
        """`Support.pulls`: the strongest of all, then the strongest names and descriptions."""
        if referent not in self._slots:
            return ()
        row = self._row.data
        best, *others = sorted(
            self._columns[self._slots[referent]], key=row.__getitem__, reverse=True
        )
        pulls = []
        for column in (best, *islice(filter(self._nouns.__getitem__, others), _NOUNS)):
            mention = self._traces[column].mention
            pulls.append((mention.start, mention.end, math.log(row[column])))
        return tuple(pulls)

    def assign(self, referent: Referent) -> None:
        """Settle the next mention."""
        slot = self._slots.setdefault(referent, len(self._referents))
        if slot == len(self._referents):
            self._referents.append(referent)
            self._columns.append([])
        column, width, bins, stop = self._column, self._width, self._bins, len(self._bins) // 3
        self._columns[slot].append(column)
        self._sizes[slot] = self._open[slot] = len(self._columns[slot])
        self._owners[column] = bins[column] = slot
        bins[stop + column], bins[2 * stop + column] = width + slot, 2 * width + slot
        self._column += 1

    def close(self, referent: Referent) -> None:
        """Note that an entity has left working memory."""
        if referent in self._slots:
            self._open[self._slots[referent]] = 0

    def _score(self) -> None:
        row, stop = self._column - self._first, self._column + self._rows
        scores = self._graphs.pairs(
            self._queries[row : row + self._rows],
            self._keys[:stop],
            self._attributes[self._column : stop],
            self._attributes[:stop],
        )
        scores.clip(-40, 40, out=scores)
        np.exp(scores[::2], out=scores[::2])
        # A row holds a mention's attraction, affinity and conflict, which one call then sums.
        self._terms = scores.swapaxes(0, 1).astype(np.float64, "C").reshape(scores.shape[1], -1)
        self._bins = (self._owners[:stop] + self._width * _TERMS).ravel()
