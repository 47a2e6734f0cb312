"""What the page may choose among the server's engines."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from anaphora import lang
from anaphora.api.options import Options
from anaphora.documents import KINDS, is_textual
from anaphora.engines import registry
from anaphora.engines.learned.folder import LARGE
from anaphora.model import ENTITY_TYPES, SCHEMES, Language
from anaphora.service.engines import Choice, Engines

_TITLES = {"markdown": "Markdown", "vtt": "WebVTT", "mail": "Mail", "messages": "JSON messages"}


class PageChoice(Choice):
    """What the page may choose besides."""

    large: bool = False
    """Whether the learned engine uses the large model."""

    def over(self, base: Options) -> Options:
        """The command line's options, overridden by this choice."""
        options = super().over(base)
        if self.large and options.engine == "learned":
            # Only a command may start a download of that size.
            return replace(options, model=Path(LARGE), fetch=False)
        return options


def engine_menu(engines: Engines) -> dict[str, Any]:
    """The engines, schemes, types and languages on offer, with the server's defaults."""
    base = engines.base
    return {
        "engines": registry.ENGINES,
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
        "model": base.model and base.model.name,
    }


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
