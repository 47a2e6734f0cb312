"""An engine's knowledge sources with its presets."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from anaphora.model import SettingsError, choose
from anaphora.settings.source import KnowledgeSource, Value

Settings = Mapping[str, Value]


@dataclass(frozen=True)
class Catalogue:
    """All that can be set in one engine. A preset lists what differs from the a priori best."""

    sources: tuple[KnowledgeSource, ...]
    presets: Mapping[str, Settings]
    """Holds at least `default`. `baseline` is derived from the sources."""
    papers: tuple[str, ...] = ()
    """The presets that reproduce a paper."""

    def __post_init__(self) -> None:
        for name, count in Counter(source.name for source in self.sources).items():
            if count > 1:
                raise SettingsError(f"two knowledge sources are named {name!r}", "Rename yours.")

    def extended(self, sources: Iterable[KnowledgeSource]) -> "Catalogue":
        """This catalogue with a user's own sources."""
        return replace(self, sources=(*self.sources, *sources))

    def followed_by(self, sources: Sequence[KnowledgeSource]) -> "Catalogue":
        """This catalogue with the sources of a later stage, which a paper's preset leaves off."""
        off = {source.name: source.baseline for source in sources}
        presets = {**self.presets, **{name: {**off, **self.presets[name]} for name in self.papers}}
        return replace(self.extended(sources), presets=presets)

    def source(self, name: str) -> KnowledgeSource:
        """The declaration of `name`."""
        by_name = {source.name: source for source in self.sources}
        return by_name[choose("knowledge source", name, by_name)]

    def settings(
        self, preset: str = "default", changes: Settings | None = None
    ) -> dict[str, Value]:
        """A checked value for every source: the preset's, then the changes."""
        presets = {**self.presets, "baseline": {s.name: s.baseline for s in self.sources}}
        chosen = {**presets[choose("preset", preset, presets)], **(changes or {})}
        values = {source.name: source.best for source in self.sources}
        return values | {name: self.source(name).parse(value) for name, value in chosen.items()}
