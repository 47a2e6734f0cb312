"""LaSIE with a focusing mechanism (Azzam, Humphreys and Gaizauskas 1998, section 3)."""

from anaphora.analysis.garbage import collector_paused
from anaphora.engines.focus.events import elementary_events
from anaphora.engines.focus.focusing import Focusing
from anaphora.engines.protocol import Resolution, Setup
from anaphora.engines.similarity.discourse import Discourse
from anaphora.engines.similarity.engine import Indexed, SimilarityEngine
from anaphora.engines.similarity.search import Search
from anaphora.settings import Settings


class FocusEngine(SimilarityEngine):
    """Takes a pronoun's candidates from the focus registers, and all else from `similarity`."""

    @collector_paused()
    def resolve(
        self, prepared: Indexed, settings: Settings, *, explain: bool = False
    ) -> Resolution:
        discourse = Discourse(prepared.analysis, self.domain, self.setup, settings, explain)
        search = Search(discourse, prepared.candidates)
        focusing = Focusing(discourse, search)
        for markables in prepared.sentences():
            if sentence := discourse.add(markables):
                search.names(sentence)
                search.appositions(sentence)
                # The registers compare entities, so nouns must have theirs first.
                search.nouns(sentence)
                focusing.sentence(elementary_events(prepared.analysis, sentence))
                search.equations(sentence)
        return discourse.resolution(focusing.steps)


def build(setup: Setup) -> FocusEngine:
    """The engine for a set-up."""
    return FocusEngine(setup)
