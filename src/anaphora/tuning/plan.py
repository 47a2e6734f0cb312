"""The steps of the search, read from the knowledge sources' declarations (section 4, step 2)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Literal

from anaphora.model import SettingsError, choose
from anaphora.settings import KnowledgeSource, Settings, Value

MOST_COMBINATIONS = 32
"""Past this many combinations, a group's rules are searched one by one."""
SAMPLES = 9
"""The values tried in a range that lists none."""

Kind = Literal["exhaustive", "joint", "sweep", "ascent"]


@dataclass(frozen=True)
class Step:
    """Sources that are searched together."""

    name: str
    kind: Kind
    sources: tuple[KnowledgeSource, ...]

    def grid(self, around: Settings) -> list[Settings]:
        """Every combination of the sources' behaviours, the other sources staying as they are."""
        names = [source.name for source in self.sources]
        values = (behaviours(source, around[source.name]) for source in self.sources)
        return [{**around, **dict(zip(names, row, strict=True))} for row in product(*values)]


def behaviours(source: KnowledgeSource, current: Value) -> list[Value]:
    """The values to try. Numbers come in rising order, between the words that surround them."""
    values = list(source.behaviours)
    if source.range is None:
        return values
    if not any(map(is_number, values)):
        low, high = source.range
        values += [in_range(source, low + (high - low) * n / (SAMPLES - 1)) for n in range(SAMPLES)]
    values = list(dict.fromkeys([*values, source.baseline, source.best, current]))
    first = next(n for n, value in enumerate(values) if is_number(value))
    words = [value for value in values[first:] if not is_number(value)]
    return [*values[:first], *sorted(filter(is_number, values), key=float), *words]


def in_range(source: KnowledgeSource, number: float) -> Value:
    """The value of an unbounded source that is nearest to a number."""
    assert source.range
    rounded = float(f"{number:.4g}") if isinstance(source.best, float) else round(number)
    return source.parse(min(max(rounded, source.range[0]), source.range[1]))


def selected(
    sources: Sequence[KnowledgeSource], only: Sequence[str] = (), skip: Sequence[str] = ()
) -> list[KnowledgeSource]:
    """The sources that can vary, by importance. A name stands for a source or for a group."""
    known = dict.fromkeys(name for s in sources for name in (s.group, s.name) if name)
    for name in (*only, *skip):
        choose("knowledge source", name, known)
    kept = [
        source
        for source in sources
        if (source.range or len(source.behaviours) > 1)
        and (not only or source.name in only or source.group in only)
        and not (source.name in skip or source.group in skip)
    ]
    if not kept:
        raise SettingsError("no knowledge source is left to vary", "Change --only or --skip.")
    return sorted(kept, key=lambda source: -source.importance)


def plan(sources: Sequence[KnowledgeSource]) -> list[Step]:
    """The steps for these sources, the most important first."""
    steps = []
    groups: dict[tuple[str, bool], list[KnowledgeSource]] = {}
    for linked in _coupled(sources):
        first = linked[0]
        if len(linked) > 1:
            listed = any(source.behaviours for source in linked)
            name = " × ".join(source.name for source in linked)
            steps.append(Step(name, "joint" if listed else "ascent", linked))
        else:
            groups.setdefault((first.group or first.name, bool(first.range)), []).append(first)
    for (name, unbounded), members in groups.items():
        steps += _group_steps(name, unbounded, tuple(members))
    return sorted(steps, key=lambda step: min(map(sources.index, step.sources)))


def _group_steps(
    name: str, unbounded: bool, members: tuple[KnowledgeSource, ...]
) -> Iterable[Step]:
    if len(members) > 1 and unbounded:
        return [Step(name, "ascent", members)]
    if len(members) > 1 and prod(len(s.behaviours) for s in members) <= MOST_COMBINATIONS:
        return [Step(name, "exhaustive", members)]
    return [Step(s.name, "sweep" if unbounded else "exhaustive", (s,)) for s in members]


def _coupled(sources: Sequence[KnowledgeSource]) -> Iterator[tuple[KnowledgeSource, ...]]:
    """The sets of sources that couplings join, whichever of the two declares it."""
    sets = {source.name: {source.name} for source in sources}
    for source in sources:
        for other in sets.keys() & source.coupled:
            union = sets[source.name] | sets[other]
            sets.update(dict.fromkeys(union, union))
    for names in dict.fromkeys(map(frozenset, sets.values())):
        yield tuple(source for source in sources if source.name in names)


def is_number(value: Value) -> bool:
    """Whether a behaviour lies on a scale, unlike `unlimited` or `true`."""
    return not isinstance(value, str | bool)
