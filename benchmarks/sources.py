"""The reference page of knowledge sources, from their declarations."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from anaphora import lang
from anaphora.engines import registry
from anaphora.people.sources import SOURCES
from anaphora.settings import KnowledgeSource
from anaphora.settings.source import show
from benchmarks.common import table


def reference() -> str:
    """A table for the stage after every engine, then one for each engine, less what it shares."""
    sections, listed = [f"## After every engine\n\n{_table(SOURCES)}"], set(SOURCES)
    for engine in registry.ENGINES:
        sources = registry.catalogue(engine, lang.DEFAULT).sources
        own = [source for source in sources if source not in listed]
        shares = len(own) + len(SOURCES) < len(sources)
        more = ["It has the sources and presets above, and:"] if shares else []
        presets = [] if shares else _presets(engine, own)
        sections.append("\n\n".join([f"## `{engine}`", *more, _table(own), *presets]))
        listed.update(own)
    return "\n\n".join(sections)


def _table(sources: Sequence[KnowledgeSource]) -> str:
    def values(source: KnowledgeSource) -> str:
        if set(map(show, source.behaviours)) == {"false", "true"}:
            return show(source.best)
        if len(source.behaviours) == 1 and not source.range:
            return show(source.best)
        return f"{show(source.best)} ({source.choices.rpartition(' from ')[2]})"

    rows = [(f"`{source.name}`", source.help, values(source)) for source in sources]
    return table(("Source", "What it does", "Default"), rows)


def _presets(engine: str, own: Sequence[KnowledgeSource]) -> Iterator[str]:
    """What each preset changes, for each language where that differs."""
    for preset in registry.catalogue(engine, lang.DEFAULT).presets:
        languages = defaultdict(list)
        for code in ("en", "fr"):
            values = registry.catalogue(engine, code).settings(preset)
            changed = [(s.name, values[s.name]) for s in own if values[s.name] != s.best]
            names = ", ".join(f"`{name}`" for name, value in changed if value is False)
            others = ", ".join(f"`{n}={show(v)}`" for n, v in changed if v is not False)
            parts = [f"sets {others}"] * bool(others) + [f"turns off {names}"] * bool(names)
            languages[", and ".join(parts)].append(lang.name(code))
        for changes, names in languages.items():
            where = f" in {names[0]}" if len(languages) > 1 else ""
            if changes:
                yield f"`{preset}`{where} {changes}."


FIGURES = {"sources": reference}
