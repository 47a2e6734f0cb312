"""A running chat, encoded turn by turn, so that each turn is paid for once."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from safetensors.numpy import load, save

from anaphora.engines.learned.mentions import MentionFinder, MentionTable
from anaphora.engines.learned.pieces import MARKS, PIECES
from anaphora.model import Turn

_MOST_BYTES = 64 << 20
_CONTEXT = 100
"""Words before the last turn that the encoder may read with it."""
_BOUNDARY = 1
"""A column of `Pieces.features`."""


class TurnCache:
    """A `Cache` that keeps the tables of the latest turns in memory, safe across threads.

    The last turn is read after what precedes it, a reply after the turn that it answers, and an
    earlier turn of the last speaker by itself. So a turn's tables do not depend on which other
    turns are still in the document, nor on whether they were remembered.
    """

    def __init__(self) -> None:
        self._kept: OrderedDict[str, bytes] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def get(self, key: str) -> bytes | None:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
            return self._kept.get(key)

    def put(self, key: str, value: bytes) -> None:
        with self._lock:
            self._bytes += len(value) - len(self._kept.get(key, b""))
            self._kept[key] = value
            while self._bytes > _MOST_BYTES:
                self._bytes -= len(self._kept.popitem(last=False)[1])

    def tables(
        self, finder: MentionFinder, turns: Sequence[Turn], threads: int
    ) -> Iterator[MentionTable]:
        """The tables of a document that is all in `turns`, and has no speakers' labels."""
        words = finder.words
        firsts = np.searchsorted(words.places[:, 0], [turn.start for turn in turns]).tolist()
        for number, (first, stop) in enumerate(pairwise([*firsts, len(words)])):
            if first == stop:
                continue
            start = first
            if number == len(turns) - 1:
                start = max(0, first - _CONTEXT)
            elif number and turns[number].speaker != turns[-1].speaker:
                start = max(firsts[number - 1], first - _CONTEXT)
            origin = words.places[start, 0]
            own = replace(words[start:stop], places=words.places[start:stop] - origin)
            pieces = finder.pieces.part(start, stop)
            # It opens as a document does, whichever turn stands before it.
            features = pieces.features.copy()
            features[0, _BOUNDARY] = finder.pieces.features[0, _BOUNDARY]
            inside = finder.given[:, 0].searchsorted(
                [words.places[first, 0], words.places[stop - 1, 1]]
            )
            given = finder.given[slice(*inside)] - origin
            part = replace(
                finder, words=own, pieces=replace(pieces, features=features), given=given
            )
            for table in self._read(part, first - start, threads):
                places, attributes = table.places + origin, table.attributes.copy()
                attributes[:, PIECES] += finder.pieces.bounds[start]
                attributes[:, MARKS] = finder.pieces.marks[attributes[:, 0]]
                yield table._replace(places=places, attributes=attributes)

    def _read(self, finder: MentionFinder, first: int, threads: int) -> list[MentionTable]:
        words = finder.words
        about = finder.graphs.description.language, finder.scheme, finder.rules, first, words.forms
        digest = hashlib.sha256(repr(about).encode())
        digest.update(words.places.tobytes() + finder.pieces.features.tobytes())
        digest.update(finder.given.tobytes())
        if stored := self.get(digest.hexdigest()):
            arrays = load(stored)
            numbers = range(len(arrays) // len(MentionTable._fields))
            return [
                MentionTable._make(arrays[f"{n} {name}"] for name in MentionTable._fields)
                for n in numbers
            ]
        tables = list(finder.tables(threads, first))
        arrays = {
            f"{number} {name}": np.ascontiguousarray(array)
            for number, table in enumerate(tables)
            for name, array in table._asdict().items()
        }
        self.put(digest.hexdigest(), save(arrays))
        return tables
