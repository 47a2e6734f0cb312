"""Knowledge sources, presets and settings files. Private: import from `anaphora` instead."""

from anaphora.settings.catalogue import Catalogue, Settings
from anaphora.settings.source import KnowledgeSource, Value, Veto, switch

__all__ = ["Catalogue", "KnowledgeSource", "Settings", "Value", "Veto", "switch"]
