"""What the page may choose among the server's engines."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from anaphora import lang
from anaphora.api.options import Options
from anaphora.documents import KINDS, is_textual
from anaphora.engines import registry
from anaphora.engines.learned.folder import LARGE, SMALL, shipped
from anaphora.model import ENTITY_TYPES, SCHEMES, Language, SetupError
from anaphora.service.engines import Choice, Engines

_TITLES = {"markdown": "Markdown", "vtt": "WebVTT", "mail": "Mail", "messages": "JSON messages"}


class PageChoice(Choice):
    """What the page may choose besides."""

    large: bool | None = None
    """Whether the learned engine uses the large model; with None, as the server was started."""

    def over(self, base: Options) -> Options:
        """The command line's options, overridden by this choice."""
        # The model comes first, as it decides which languages may be chosen.
        base = Choice.model_validate({"engine": self.engine}).over(base)
        if self.large and base.engine == "learned" and base.model != Path(LARGE):
            # Only a command may start a download of that size.
            base = replace(base, model=Path(LARGE), fetch=False)
        elif self.large is False and base.model == Path(LARGE):
            base = replace(base, model=None)
        return super().over(base)


def engine_menu(engines: Engines) -> dict[str, Any]:
    """The engines, schemes, types and languages on offer, with the server's defaults."""
    base = engines.base
    return {
        "offer": offer(base, base.language),
        "schemes": SCHEMES,
        "types": ENTITY_TYPES,
        "languages": [[code, lang.name(code)] for code in engines.languages()],
        "examples": [
            [lang.name(code), example]
            for code in lang.served()
            if (example := lang.table(code, "workbench").get("example"))
        ],
        "engine": base.engine,
        "language": base.language,
        "scheme": base.scheme,
    }


def offer(base: Options, language: Language | None) -> dict[str, list[str]]:
    """The `engines` that read a language, and the learned one's `models`, the default first.

    Args:
        base: The options that the server was started with.
        language: The text's. With None, whatever some language has is offered.
    """
    languages = [language] if language else lang.LANGUAGES
    models = [size for size in (SMALL, LARGE) if any(_ships(code, size) for code in languages)]
    if base.model == Path(LARGE):
        models.reverse()
    elif base.model and base.model != Path(SMALL):
        models = [str(base.model), *(size for size in models if size == LARGE)]
    parsed = any(lang.resource(code, "grammar.py") for code in languages)
    engines = [name for name in registry.ENGINES if (models if name == "learned" else parsed)]
    return {"engines": engines, "models": models}


def _ships(language: Language, size: str) -> bool:
    try:
        return bool(shipped(language, large=size == LARGE))
    except SetupError:
        return False


def markups() -> list[dict[str, object]]:
    """Each kind of document with its title, and whether it can be typed as a text."""
    return [
        {"name": kind, "title": _TITLES.get(kind, kind.upper()), "typed": is_textual(kind)}
        for kind in KINDS
    ]


def sources(options: Options, language: Language) -> dict[str, Any]:
    """The engine's presets and knowledge sources, with the values that `options` give them."""
    catalogue, values = options.catalogue(language), options.settings(language)
    return {
        "preset": options.preset,
        "presets": list(dict.fromkeys([*catalogue.presets, "baseline"])),
        "sources": [
            {
                "name": source.name,
                "help": source.help,
                "group": source.group,
                "behaviours": source.behaviours,
                "range": source.range,
                "whole": not isinstance(source.best, float),
                "value": values[source.name],
            }
            for source in catalogue.sources
        ],
    }
