"""The knowledge sources of `focus`: those of `similarity`, whose tests it uses, and two more."""

from anaphora.engines.similarity.sources import LEVELS, PRESETS, SOURCES
from anaphora.model import Language
from anaphora.settings import Catalogue, switch

FALLBACK = switch(
    "fallback",
    "Search by similarity for a pronoun that the registers leave unresolved.",
    best=False,
    importance=6,
)
MAIN_CLAUSE = switch(
    "main_clause",
    "A main clause's agent or organisation keeps the actor focus against subordinate clauses.",
    importance=2,
    group="further",
)


def catalogue(language: Language) -> Catalogue:
    """The sources and presets, which are the same in every language."""
    levels = {name: {**PRESETS[name], "main_clause": False} for name in LEVELS}
    return Catalogue((FALLBACK, MAIN_CLAUSE, *SOURCES), {**PRESETS, **levels}, papers=LEVELS)
