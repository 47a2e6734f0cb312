"""The knowledge sources of `focus`: those of `similarity`, whose tests it uses, and one more."""

from anaphora.engines.similarity.sources import LEVELS, PRESETS, SOURCES
from anaphora.model import Language
from anaphora.settings import Catalogue, switch

FALLBACK = switch(
    "fallback",
    "Search by similarity for a pronoun that the registers leave unresolved.",
    best=False,
    importance=6,
)


def catalogue(language: Language) -> Catalogue:
    """The sources and presets, which are the same in every language."""
    return Catalogue((FALLBACK, *SOURCES), PRESETS, papers=LEVELS)
