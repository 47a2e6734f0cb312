"""A text that arrives piece by piece."""

from collections.abc import Sequence

import numpy as np

from anaphora.engines.learned.constraints import Constraints
from anaphora.engines.learned.engine import LearnedEngine, mentions_of
from anaphora.engines.learned.linking import Linker
from anaphora.engines.learned.mentions import MentionFinder
from anaphora.engines.learned.pieces import PIECES
from anaphora.engines.learned.sources import SpanRules
from anaphora.engines.learned.words import SPEAKER, Words
from anaphora.engines.protocol import Hints
from anaphora.model import Document, Entity, Mention
from anaphora.settings import Settings

_CONTEXT = 120
"""Words of earlier pieces that the encoder reads before a new one."""


class StreamLinker:
    """Links each piece to all that came before, at a cost that does not grow with the text."""

    def __init__(self, engine: LearnedEngine, settings: Settings, hints: Hints) -> None:
        self._engine, self._rules = engine, SpanRules.of(settings)
        constraints = Constraints(hints, engine.setup.language)
        self._linker = Linker(engine.graphs, engine.setup, settings, constraints)
        self._tail = Words.of(Document(""))
        self._speakers = constraints.speakers
        self._marks = np.zeros(4, np.int64)
        self._pieces = 0

    def add(self, piece: Document, whole: Document) -> list[tuple[str, Mention]]:
        """Read a segmented piece, which ends `whole`. Gives its mentions after their ids."""
        words = Words.of(piece, self._speakers)
        if not words:
            return []
        # Sentences, paragraphs and quotations are numbered on from the earlier pieces.
        marks = np.where(words.marks > 0, words.marks + self._marks, 0)
        self._marks[:SPEAKER] = np.maximum(self._marks, marks.max(0))[:SPEAKER]
        places = words.places + len(whole.text) - len(piece.text)
        start, words = len(self._tail), self._tail + Words(words.forms, places, marks)
        graphs, setup = self._engine.graphs, self._engine.setup
        finder = MentionFinder.of(graphs, setup.scheme, self._rules, words)
        shift = self._pieces - finder.pieces.bounds[start]
        found = []
        for table in finder.tables(setup.threads, start, graphs.description.window // 2 - 1):
            table.attributes[:, PIECES] += shift
            found += self._linker.link(table, mentions_of(table, whole.text), whole)
        self._tail, self._pieces = words[-_CONTEXT:], shift + len(finder.pieces)
        return [(f"e{number}", mention) for number, mention in found]

    def entity(self, id: str, mentions: Sequence[Mention]) -> Entity:
        """An entity with these mentions, and the type and any listed name that it has by now."""
        return self._linker.entity(self._linker.referents[int(id[1:]) - 1], mentions)
