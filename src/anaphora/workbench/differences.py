"""Where two annotations of one text differ, mention by mention.

Mentions are paired by their span, or else by overlap, where the sides differ on an edge. Entities
are then paired one to one, so that they share as many mentions as can be. A pronoun counts for
little there: if two people link *it* differently, it is *it* that differs and not its antecedents.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from anaphora.formats.project.rows import EntityRow, MentionRow, Row
from anaphora.lang import DEFAULT
from anaphora.model import Language, Span
from anaphora.scoring.assignment import assign
from anaphora.text.pronouns import pronoun

Kind = Literal["mention", "span", "entity", "label", "departure"]
"""One side lacks a mention; its edges differ; its entities are no pair; a pair of entities differs
in name or type; an adjudicated layer departs from what both sides say."""
Spans = tuple[Span | None, Span | None]
EntityIds = tuple[int | None, int | None]

_PRONOUN, _PHRASE, _SAME_NAME = 1, 20, 10
"""What a shared mention, and a shared name, weigh in pairing entities."""


class Disagreement(NamedTuple):
    """A mention, with its span and its entity on the left and on the right, if they have it."""

    kind: Kind
    spans: Spans
    entities: EntityIds


class MentionPair:
    """One mention as each side has it. Each attribute holds None where a side lacks it.

    Attributes:
        rows: The mention on the left and on the right.
        spans: Its characters on each side.
        entities: Its entity on each side.
        places: Its one span, or its two.
    """

    __slots__ = "entities", "places", "rows", "spans"

    def __init__(self, left: MentionRow | None, right: MentionRow | None) -> None:
        self.rows = left, right
        self.spans: Spans = left and left.span, right and right.span
        self.entities: EntityIds = left and left.entity, right and right.entity
        self.places = [span for span in dict.fromkeys(self.spans) if span]


class Correspondence:
    """The mentions and entities of two annotations, paired.

    Attributes:
        pairs: Every mention of either side, in text order.
        partners: For each entity on the right that has one, its partner on the left.
        entities: Each side's entities, by id.
    """

    def __init__(self, left: Sequence[Row], right: Sequence[Row], language: Language | None):
        self.entities = [
            {row.id: row for row in rows if isinstance(row, EntityRow)} for rows in (left, right)
        ]
        self.pairs = _mention_pairs(by_span(left), by_span(right))
        shared: dict[int, dict[int, float]] = defaultdict(dict)
        is_pronoun = cache(lambda words: not words or pronoun(words, language or DEFAULT))
        for one, other in (pair.rows for pair in self.pairs):
            if one and other and one.entity is not None and other.entity is not None:
                weak = is_pronoun(one.wording)
                alike = self.entities[0][one.entity].name == self.entities[1][other.entity].name
                weight = shared[other.entity].get(one.entity, _SAME_NAME * alike)
                shared[other.entity][one.entity] = weight + (_PRONOUN if weak else _PHRASE)
        self.partners = assign(shared)

    def agrees(self, pair: MentionPair) -> bool:
        """Whether both sides have the mention, in entities that are partners."""
        left, right = pair.entities
        return left is not None and right is not None and self.partners.get(right) == left

    def kinds(self, pair: MentionPair) -> list[Kind]:
        """How the sides differ on a mention; empty if they do not."""
        if None in pair.spans:
            return ["mention"]
        edge: list[Kind] = ["span"] if len(pair.places) > 1 else []
        return edge if self.agrees(pair) else [*edge, "entity"]

    def disagreements(self) -> list[Disagreement]:
        """The differences in mentions, edges and links, in text order."""
        return [
            Disagreement(kind, p.spans, p.entities) for p in self.pairs for kind in self.kinds(p)
        ]

    def relabelled(self) -> list[int]:
        """The entities on the left whose partner has another name or type."""
        left, right = self.entities
        return [a for b, a in self.partners.items() if not same_label(left[a], right[b])]


def same_label(one: EntityRow, other: EntityRow) -> bool:
    """Whether two entities have one type and name. Names that nobody gave do not count."""
    return one.type == other.type and (one.name == other.name or not (one.named or other.named))


def by_span(rows: Iterable[Row]) -> dict[Span, MentionRow]:
    """The mentions among these rows that were not rejected."""
    return {r.span: r for r in rows if isinstance(r, MentionRow) and r.entity is not None}


def _mention_pairs(
    left: dict[Span, MentionRow], right: dict[Span, MentionRow]
) -> list[MentionPair]:
    pairs = [MentionPair(row, right[span]) for span, row in left.items() if span in right]
    ours = [left[span] for span in sorted(left.keys() - right.keys())]
    theirs = [right[span] for span in sorted(right.keys() - left.keys())]
    edges = _edges(ours, theirs, pairs)
    taken = set(edges.values())
    pairs += [MentionPair(a, theirs[edges[n]] if n in edges else None) for n, a in enumerate(ours)]
    pairs += [MentionPair(None, b) for n, b in enumerate(theirs) if n not in taken]
    return sorted(pairs, key=lambda pair: ((first := min(pair.places))[0], -first[1]))


def _edges(
    ours: Sequence[MentionRow], theirs: Sequence[MentionRow], exact: Sequence[MentionPair]
) -> dict[int, int]:
    """Which of the spans that only one side has are one mention with other edges, by index.

    Overlap is not enough, or *her* would be *her brother*. Their entities must have another
    mention in common or none with anyone, or the spans must end alike and be mostly the same.
    """
    overlaps = list(_overlaps(ours, theirs))
    together = Counter(pair.entities for pair in exact)
    placed = [{entities[side] for entities in together} for side in (0, 1)]
    together.update((ours[a].entity, theirs[b].entity) for a, b in overlaps)
    weights: dict[int, dict[int, float]] = defaultdict(dict)
    for a, b in overlaps:
        one, other = ours[a], theirs[b]
        starts, ends = sorted((one.start, other.start)), sorted((one.end, other.end))
        share = (ends[0] - starts[1]) / (ends[1] - starts[0])
        linked = together[one.entity, other.entity] > 1
        loose = one.entity not in placed[0] and other.entity not in placed[1]
        if linked or loose or (one.end == other.end and share > 0.5):
            weights[a][b] = share + linked
    return assign(weights)


def _overlaps(ours: Sequence[MentionRow], theirs: Sequence[MentionRow]) -> Iterator[Span]:
    """The indices of the spans that share a character. Both sides come sorted by start."""
    active: list[int] = []
    reached = 0
    for a, row in enumerate(ours):
        while reached < len(theirs) and theirs[reached].start < row.end:
            active.append(reached)
            reached += 1
        active = [b for b in active if theirs[b].end > row.start]
        for b in active:
            if max(row.start, theirs[b].start) < min(row.end, theirs[b].end):
                yield a, b
