"""The reference page of knowledge sources, from their declarations."""

from anaphora.cli.sources import describe
from anaphora.engines import registry
from anaphora.settings.source import show
from benchmarks.common import table


def reference() -> str:
    """A table for each engine. A preset that differs between the languages shows both values."""
    sections = []
    for engine in registry.ENGINES:
        english, french = (describe(registry.catalogue(engine, code)) for code in ("en", "fr"))
        presets = list(english[0]["presets"])
        rows = [
            (
                f"`{source['name']}`",
                source["help"],
                source["values"],
                *(
                    " / ".join(dict.fromkeys(show(s["presets"][preset]) for s in (source, twin)))
                    for preset in presets
                ),
            )
            for source, twin in zip(english, french, strict=True)
        ]
        header = ("Source", "What it does", "Values", *(f"`{preset}`" for preset in presets))
        sections.append(f"## `{engine}`\n\n{table(header, rows)}")
    return "\n\n".join(sections)


FIGURES = {"sources": reference}
