"""The engines by name, each imported on first use.

An engine is a package with `sources.catalogue(language)`, which imports nothing heavy, and
`engine.build(setup)`.
"""

from importlib import import_module
from typing import Any

from anaphora.engines.protocol import Engine, Setup
from anaphora.model import Language, choose
from anaphora.people.sources import SOURCES
from anaphora.settings import Catalogue

ENGINES = ("learned", "activation", "similarity", "focus")
DEFAULT_ENGINE = "learned"


def catalogue(name: str, language: Language) -> Catalogue:
    """The knowledge sources and presets of an engine, with those of the stage after it."""
    module = import_module(f"anaphora.engines.{choose('engine', name, ENGINES)}.sources")
    found: Catalogue = module.catalogue(language)
    return found.followed_by(SOURCES)


def build(name: str, setup: Setup) -> Engine[Any]:
    """A ready engine."""
    module = import_module(f"anaphora.engines.{choose('engine', name, ENGINES)}.engine")
    engine: Engine[Any] = module.build(setup)
    return engine
