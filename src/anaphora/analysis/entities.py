"""From an engine's clusters of markables to the annotation that a scheme asks for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from anaphora.analysis.grammar import grammar_of
from anaphora.analysis.markables import Analysis, Markable
from anaphora.model import Annotation, Entity

_CHARACTER_TYPES = frozenset(["person", "place", "organization"])


def annotate(
    analysis: Analysis, clusters: Iterable[Sequence[Markable]]
) -> tuple[Annotation, dict[int, str]]:
    """The entities, and the entity's id for the index of each markable that the scheme keeps."""
    groups = [sorted(cluster, key=lambda markable: markable.index) for cluster in clusters]
    if not analysis.given:
        groups = [kept for group in groups for kept in _under_scheme(analysis, group)]
    entities: list[Entity] = []
    ids: dict[int, str] = {}
    for group in sorted(filter(None, groups), key=lambda group: group[0].index):
        mentions = tuple(markable.mention for markable in group)
        entities.append(Entity(f"e{len(entities) + 1}", mentions, type=entity_type(group)))
        ids.update(dict.fromkeys((markable.index for markable in group), entities[-1].id))
    return Annotation(tuple(entities)), ids


def entity_type(markables: Sequence[Markable]) -> str | None:
    """The type that most of an entity's mentions have, where any has one."""
    if len(markables) == 1:
        return markables[0].type
    votes: Counter[str] = Counter()
    for markable in markables:
        if markable.type:
            sure = markable.animate is not None
            votes[markable.type] += (2 if markable.pronominal else 4) if sure else 1
    return max(votes, key=votes.__getitem__, default=None)


def _under_scheme(analysis: Analysis, group: list[Markable]) -> Iterator[list[Markable]]:
    parts = [group]
    if not grammar_of(analysis.language).conventions[analysis.scheme].predicates:
        described = [m for m in group if (m.predicated_of or m.apposed_to) and not m.pronominal]
        if described:
            parts = [[m for m in group if m not in described], *([m] for m in described)]
    for part in parts:
        if all(m.optional for m in part):
            continue
        if analysis.scheme != "characters" or _is_character(part):
            yield part


def _is_character(group: Sequence[Markable]) -> bool:
    kind = entity_type(group)
    if kind is None:
        # People that only *they* or *il* stands for.
        return all(m.kind in ("personal", "possessive") and m.animate is not False for m in group)
    return kind in _CHARACTER_TYPES or any(markable.vehicle for markable in group)
