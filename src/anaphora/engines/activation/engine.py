"""The engine `activation`."""

from collections.abc import Sequence

from anaphora.analysis.entities import annotate
from anaphora.engines.activation.expressions import Expressions, prepare
from anaphora.engines.activation.resolution import Pass
from anaphora.engines.activation.trace import TracedPass
from anaphora.engines.analysis import analyser_for
from anaphora.engines.protocol import Hints, Resolution, Setup
from anaphora.model import Cache, Document, Mention
from anaphora.settings import Settings


class ActivationEngine:
    """Resolves mention by mention, against a working memory of the most active entities."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._analyser = analyser_for(setup)

    def prepare(
        self,
        document: Document,
        mentions: Sequence[Mention] | None = None,
        *,
        hints: Hints | None = None,
        cache: Cache | None = None,
    ) -> Expressions:
        """Parse a document and look up its words."""
        analysis = self._analyser.analyse(document, mentions, cache)
        return prepare(analysis, self._analyser.lexicon)

    def resolve(
        self, prepared: Expressions, settings: Settings, *, explain: bool = False
    ) -> Resolution:
        """Group the mentions into entities."""
        traced = TracedPass(prepared, settings, self._setup) if explain else None
        entities = (traced or Pass(prepared, settings, self._setup)).entities()
        clusters = [[member.markable for member in entity.expressions] for entity in entities]
        annotation, ids = annotate(prepared.analysis, clusters)
        return Resolution(annotation, traced.decisions(ids) if traced else ())


def build(setup: Setup) -> ActivationEngine:
    """A ready engine."""
    return ActivationEngine(setup)
