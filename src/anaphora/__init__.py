"""Coreference resolution: which expressions in a text refer to the same thing.

`resolve` finds a text's entities, `read` gives those that a file marks, and `score` compares them.

The names here and in `anaphora.measures` and `anaphora.integrations` are the public API. Every
other module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from anaphora.model.version import __version__

if TYPE_CHECKING:
    from anaphora.api.index import Index, link
    from anaphora.api.linking import link_names
    from anaphora.api.novel import Novel
    from anaphora.api.reading import read
    from anaphora.api.resolver import Resolver, resolve, standalone
    from anaphora.api.result import Result
    from anaphora.api.scoring import Scores, score
    from anaphora.api.stream import Stream
    from anaphora.collection.entities import LinkedEntity
    from anaphora.followups import Standalone
    from anaphora.model import (
        AnaphoraError,
        AnaphoraWarning,
        Character,
        Entity,
        InputError,
        LanguageError,
        Mention,
        Quotation,
        SettingsError,
        SetupError,
    )
    from anaphora.rewriting import Edit, Rewritten
    from anaphora.settings import KnowledgeSource

__all__ = [
    "AnaphoraError",
    "AnaphoraWarning",
    "Character",
    "Edit",
    "Entity",
    "Index",
    "InputError",
    "KnowledgeSource",
    "LanguageError",
    "LinkedEntity",
    "Mention",
    "Novel",
    "Quotation",
    "Resolver",
    "Result",
    "Rewritten",
    "Scores",
    "SettingsError",
    "SetupError",
    "Standalone",
    "Stream",
    "__version__",
    "link",
    "link_names",
    "read",
    "resolve",
    "score",
    "standalone",
]

# Loaded on first use, so that commands which resolve nothing start at once.
_HOMES = {
    "Edit": "rewriting",
    "Index": "api.index",
    "KnowledgeSource": "settings",
    "LinkedEntity": "collection.entities",
    "Novel": "api.novel",
    "Resolver": "api.resolver",
    "Result": "api.result",
    "Rewritten": "rewriting",
    "Scores": "api.scoring",
    "Standalone": "followups",
    "Stream": "api.stream",
    "link": "api.index",
    "link_names": "api.linking",
    "read": "api.reading",
    "resolve": "api.resolver",
    "score": "api.scoring",
    "standalone": "api.resolver",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'anaphora' has no attribute {name!r}")
    return getattr(import_module(f"anaphora.{_HOMES.get(name, 'model')}"), name)


def __dir__() -> list[str]:
    return __all__
