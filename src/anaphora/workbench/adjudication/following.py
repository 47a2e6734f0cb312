"""An adjudicated layer follows what its two annotators change later, in the same transaction.

What they come to agree on is taken over, and a new difference is open. A ruling stands for as long
as the side that it chose does, and an answer that neither side gave is left alone.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from anaphora.formats.project.rows import MentionRow, Status
from anaphora.formats.project.store import Transaction
from anaphora.model import Span
from anaphora.workbench.adjudication.ruling import Adjudicator
from anaphora.workbench.adjudication.state import SIDES, Adjudication, common_label
from anaphora.workbench.differences import MentionPair, same_label

FOLLOWING = "follow an annotator's change"


@contextmanager
def followed(transaction: Transaction, layer: int) -> Iterator[None]:
    """Carry what the block changes in a layer into every layer that adjudicates it."""
    states = [
        Adjudication(*map(transaction.layer, ids)) for ids in transaction.adjudications(layer)
    ]
    yield
    for before in states:
        target = transaction.layer(before.target.id)
        with followed(transaction, target.id):
            _Follower(before, Adjudication(target, *before.layers)).follow()
            target.record(FOLLOWING)


class _Follower:
    def __init__(self, before: Adjudication, now: Adjudication) -> None:
        self._before, self._now, self._adjudicator = before, now, Adjudicator(now)
        self._old = {span: pair for pair in before.sides.pairs for span in pair.places}
        self._own: set[Span | None] = set()
        self._open: set[Span | None] = set()
        for (kind, spans, _), settled, like in before.questions():
            if settled and not any(like) and kind != "label":
                self._own.update(spans)
            elif not settled and kind == "entity":
                self._open.update(spans)

    def follow(self) -> None:
        now, target = self._now, self._now.target
        labelled = {home: self._before.labels(g) for g, home in self._before.homes.items()}
        for group, home in now.homes.items():
            row, old, new = target.entity(home), labelled.get(home), now.labels(group)
            if old == new or (old and not any(same_label(row, own) for own in old)):
                continue
            ruled = old and not same_label(*old) and now.is_label_settled(row, old)
            if same_label(*new) or not (ruled and any(same_label(row, own) for own in new)):
                self._adjudicator.label(home, common_label(*new))
        for pair in now.sides.pairs:
            if self._own.isdisjoint(pair.places):
                self._follow(pair)
        kept = {span for pair in now.sides.pairs for span in pair.places}
        for span in sorted(self._old.keys() - kept - self._own):
            if span in now.present:
                self._adjudicator.reject(span)
            for gone in target.at(span):
                target.delete(MentionRow, gone.id)

    def _follow(self, pair: MentionPair) -> None:
        now, row = self._now, self._now.row(pair)
        if row is None and not all(pair.rows):
            return
        old = self._old.get(row.span) if row else None
        # The sides that the layer agreed with, and that have not changed their answer.
        held = [
            side
            for side in SIDES
            if old and old.entities[side] == pair.entities[side] and self._before.is_home(old, side)
        ]
        side = held[0] if held else 0 if pair.rows[0] else 1
        kinds = now.sides.kinds(pair)
        status: Status = "proposed" if kinds else "linked"
        if row and old and held and kinds and set(kinds) <= set(self._before.sides.kinds(old)):
            status = "proposed" if row.status == "linked" and row.span in self._open else row.status
        if (group := now.group(pair, side)) not in now.homes:
            self._adjudicator.open(group)
        if row is None or row.status != status or not now.is_home(pair, side):
            self._adjudicator.place(pair, side, status)
