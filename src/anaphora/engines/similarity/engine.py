"""LaSIE's coreference algorithm (Azzam, Humphreys and Gaizauskas 1998, section 2)."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from anaphora.analysis.garbage import collector_paused
from anaphora.analysis.markables import Analysis, Markable
from anaphora.engines.analysis import analyser_for
from anaphora.engines.protocol import Hints, Resolution, Setup
from anaphora.engines.similarity.discourse import Discourse
from anaphora.engines.similarity.domain import Domain
from anaphora.engines.similarity.index import Index
from anaphora.engines.similarity.search import Search
from anaphora.model import Cache, Document, Mention
from anaphora.settings import Settings


class Indexed(NamedTuple):
    """All that no setting changes."""

    analysis: Analysis
    candidates: Index

    def sentences(self) -> Iterator[list[Markable]]:
        """The markables of each sentence that has any."""
        return (list(run) for _, run in groupby(self.analysis.markables, attrgetter("sentence")))


class SimilarityEngine:
    """Merges each new instance with the most similar compatible one."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._analyser = analyser_for(setup, pleonastic=True)
        self.domain = Domain(self._analyser.lexicon)

    def prepare(
        self,
        document: Document,
        mentions: Sequence[Mention] | None = None,
        *,
        hints: Hints | None = None,
        cache: Cache | None = None,
    ) -> Indexed:
        analysis = self._analyser.analyse(document, mentions, cache)
        return Indexed(analysis, Index(analysis, self.domain))

    @collector_paused()
    def resolve(
        self, prepared: Indexed, settings: Settings, *, explain: bool = False
    ) -> Resolution:
        discourse = Discourse(prepared.analysis, self.domain, self.setup, settings, explain)
        search = Search(discourse, prepared.candidates)
        for markables in prepared.sentences():
            sentence = discourse.add(markables)
            search.names(sentence)
            search.appositions(sentence)
            search.pronouns(sentence)
            search.nouns(sentence)
            search.equations(sentence)
        return discourse.resolution()


def build(setup: Setup) -> SimilarityEngine:
    """The engine for a set-up."""
    return SimilarityEngine(setup)
