"""Where two annotations of one text differ, mention by mention.

Entities are first paired one to one so that they share as many mentions as can be. A mention then
differs if one side lacks it, or if its two entities are not a pair.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from anaphora.formats.project.rows import MentionRow, Row
from anaphora.model import Span
from anaphora.scoring.assignment import assign

Side = Mapping[Span, int]
"""The entity of each mention."""


class Difference(NamedTuple):
    """A span, with its entity on each side that has it."""

    start: int
    end: int
    left: int | None
    right: int | None


def side(rows: Iterable[Row]) -> dict[Span, int]:
    """The mentions among these rows that were not rejected."""
    return {r.span: r.entity for r in rows if isinstance(r, MentionRow) and r.entity is not None}


def pairing(left: Side, right: Side) -> dict[int, int]:
    """For each entity on the right that has one, its partner on the left."""
    shared: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for span, entity in right.items():
        if span in left:
            shared[entity][left[span]] += 1
    return assign(shared)


def differences(left: Side, right: Side, partners: Mapping[int, int]) -> list[Difference]:
    """The differences in text order, under a `pairing`."""
    found = []
    for span in sorted(left.keys() | right.keys(), key=lambda span: (span[0], -span[1])):
        one, other = left.get(span), right.get(span)
        if one is None or other is None or partners.get(other) != one:
            found.append(Difference(*span, one, other))
    return found
