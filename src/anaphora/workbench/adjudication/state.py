"""How far a layer has settled the differences between two others.

This is read from the layer's own rows, so that undo, and an answer given by hand, need nothing
more. A link is settled once it is confirmed, an edge once the other span is rejected, and an
entity's name and type once it is `typed`.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from anaphora.formats.project.layer import Layer
from anaphora.formats.project.rows import EntityRow, MentionRow, Row, without_words
from anaphora.model import Span
from anaphora.scoring.assignment import assign
from anaphora.workbench.differences import (
    Correspondence,
    Disagreement,
    Kind,
    MentionPair,
    by_span,
    same_label,
)

SIDES = 0, 1
"""The left and the right."""


class Question(NamedTuple):
    """A difference, with what the third layer makes of it."""

    difference: Disagreement
    settled: bool
    like: tuple[bool, ...]
    """Whether the third layer agrees with the left, and with the right."""


def correspondence_of(left: Layer, right: Layer) -> Correspondence:
    """The mentions and entities of two layers, paired."""
    one: list[Row] = [*left.entities(), *left.mentions()]
    other: list[Row] = [*right.entities(), *right.mentions()]
    return Correspondence(one, other, left.document.language)


def first_rows(left: Layer, right: Layer) -> list[Row]:
    """The rows that the third layer starts with."""
    sides = correspondence_of(left, right)
    disputed = {difference.spans[0] for difference in sides.disagreements()}
    entities = dict(sides.entities[0])
    for theirs, ours in sides.partners.items():
        entities[ours] = common_label(entities[ours], sides.entities[1][theirs])
    mentions = [
        row._replace(status="proposed")
        if row.span in disputed
        else row._replace(status="linked", confidence=None)
        for row in left.mentions()
        if row.entity is not None
    ]
    return [*left.boundaries(), *entities.values(), *mentions]


def common_label(left: EntityRow, right: EntityRow) -> EntityRow:
    """The name and type that both give an entity, or else the left's as still open."""
    if not same_label(left, right):
        return left._replace(typed=False)
    return left._replace(named=left.named or right.named, typed=left.typed or right.typed)


class Adjudication:
    """The layer `target` beside the two that it settles, as they are when this is made.

    An entity of either side, together with its partner if it has one, is a *group*. The mentions
    that both sides put in a group are its *core*, and the entity of `target` that holds most of
    them is its *home*.
    """

    def __init__(self, target: Layer, left: Layer, right: Layer) -> None:
        self.target, self.layers = target, (left, right)
        self.sides = correspondence_of(left, right)
        rows = target.mentions()
        self.present = by_span(rows)
        self._rejected = {row.span for row in rows if row.entity is None} - self.present.keys()
        self.cores: dict[int, list[MentionPair]] = defaultdict(list)
        for pair in filter(self.sides.agrees, self.sides.pairs):
            self.cores[self.group(pair, 0)].append(pair)
        self.homes = self._homes()
        self._unconfirmed = {group for group in self.cores if self._is_unconfirmed(group)}

    def group(self, pair: MentionPair, side: int) -> int:
        """The number of the group in which a side has a mention; -1 if it lacks it."""
        if (entity := pair.entities[side]) is None:
            return -1
        partner = self.sides.partners.get(entity) if side else entity
        return 2 * entity + 1 if partner is None else 2 * partner

    def labels(self, group: int) -> tuple[EntityRow, EntityRow]:
        """A group's entity on each side; twice the same if it has no partner."""
        number, side = divmod(group, 2)
        own = self.sides.entities[side][number]
        partner = self.cores[group][0].entities[1] if group in self.cores else None
        return own, own if partner is None else self.sides.entities[1][partner]

    def row(self, pair: MentionPair) -> MentionRow | None:
        """The mention as `target` has it."""
        return self.present.get(pair.places[0]) or self.present.get(pair.places[-1])

    def copy(self, row: MentionRow, side: int) -> MentionRow:
        """A side's mention as a row of `target`, whose tokens may be others."""
        tokens, own = self.layers[side].document.tokens, self.target.document.tokens
        return without_words(row) if row.details and tokens is not own and tokens != own else row

    def is_home(self, pair: MentionPair, side: int) -> bool:
        """Whether `target` has the mention in the entity where a side has it."""
        row = self.row(pair)
        return row is not None and row.entity == self.homes.get(self.group(pair, side))

    def questions(self) -> list[Question]:
        """The differences in mentions, then in names and types, then departures from both."""
        found = [
            self._question(k, pair) for pair in self.sides.pairs for k in self.sides.kinds(pair)
        ]
        departures = (Question(own, True, (False, False)) for own in self._departures())
        return [*found, *self._label_questions(), *departures]

    def is_label_settled(self, row: EntityRow, labels: tuple[EntityRow, EntityRow]) -> bool:
        """Whether someone has chosen this entity's type, or a name that neither side gives."""
        return row.typed or (row.named and all(row.name != own.name for own in labels))

    def _homes(self) -> dict[int, int]:
        votes: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for pair in self.sides.pairs:
            if (row := self.row(pair)) and row.entity is not None:
                if self.sides.agrees(pair):
                    votes[self.group(pair, 0)][row.entity] += len(self.sides.pairs)
                    continue
                for group in {self.group(pair, side) for side in SIDES} - {-1}:
                    votes[group][row.entity] += 1
        return assign(votes)

    def _is_unconfirmed(self, group: int) -> bool:
        """A link to a core that nobody has confirmed settles nothing."""
        rows = [row for p in self.cores[group] if len(p.places) == 1 and (row := self.row(p))]
        return bool(rows) and all(row.status == "proposed" for row in rows)

    def _question(self, kind: Kind, pair: MentionPair) -> Question:
        row, rejected = self.row(pair), self._rejected.intersection(pair.places)
        like = [self.is_home(pair, side) if pair.rows[side] else row is None for side in SIDES]
        if kind == "span":
            held = [span in self.present for span in pair.places]
            like = [held == [True, False], held == [False, True]]
            settled = bool(rejected) or all(held)
        elif row is None:
            settled = len(rejected) == len(pair.places)
        elif kind == "mention":
            settled = row.status != "proposed"
        else:
            groups = {self.group(pair, side) for side in SIDES}
            settled = row.status == "linked" and not groups & self._unconfirmed
        return Question(Disagreement(kind, pair.spans, pair.entities), settled, tuple(like))

    def _label_questions(self) -> Iterator[Question]:
        entities = {row.id: row for row in self.target.entities()}
        for group, (first, *_) in self.cores.items():
            if row := entities.get(self.homes.get(group, -1)):
                labels = self.labels(group)
                like = tuple(same_label(row, own) for own in labels)
                if not (same_label(*labels) and all(like)):
                    settled = self.is_label_settled(row, labels)
                    yield Question(
                        Disagreement("label", first.spans, first.entities), settled, like
                    )

    def _departures(self) -> Iterator[Disagreement]:
        known: set[Span] = set()
        for pair in self.sides.pairs:
            known.update(pair.places)
            shown = len(pair.places) > 1 and not self.row(pair)
            if self.sides.agrees(pair) and not self.is_home(pair, 0) and not shown:
                yield Disagreement("departure", pair.spans, pair.entities)
        for span in self.present:
            if span not in known:
                yield Disagreement("departure", (span, span), (None, None))
