"""Settling a difference for one side.

What both sides agree on survives any mix of rulings. Mentions that both put together form a
*block*, which a ruling moves whole. Where that would join two blocks that both keep apart, the
other one goes to the same side. Nothing is ever opened again, so rulings come to an end.
"""

from collections import defaultdict

from anaphora.formats.project.rows import (
    NAMING_MENTIONS,
    EntityRow,
    MentionRow,
    Status,
    automatic_name,
    wording,
)
from anaphora.model import InputError, Span, warn
from anaphora.text.terminal import one_line
from anaphora.workbench.adjudication.state import SIDES, Adjudication, common_label
from anaphora.workbench.differences import EntityIds, Kind, MentionPair, Spans
from anaphora.workbench.editor import Editor


class Adjudicator:
    """Changes the third layer, and keeps the mentions and homes of its `state` in step."""

    def __init__(self, state: Adjudication) -> None:
        self._state, self._target, self._editor = state, state.target, Editor(state.target)
        self._pairs = {span: pair for pair in state.sides.pairs for span in pair.places}
        self._blocks: dict[EntityIds, list[MentionPair]] = defaultdict(list)
        for pair in state.sides.pairs:
            if "entity" in state.sides.kinds(pair):
                self._blocks[pair.entities].append(pair)

    def rule(self, kind: Kind, spans: Spans, winner: int) -> None:
        """Settle the difference of this kind on these spans, for the left (0) or the right (1).

        Raises:
            InputError: If the layers have no such difference.
        """
        state, span = self._state, spans[0] or spans[1] or (-1, -1)
        pair = self._pairs.get(span)
        if pair is None and kind == "departure":
            self.reject(span)
            return
        agreed: list[Kind] = ["label", "departure"] if pair and state.sides.agrees(pair) else []
        if not pair or pair.spans != spans or kind not in state.sides.kinds(pair) + agreed:
            raise InputError("these layers do not differ here", "Compare them again.")
        if kind == "label":
            group = state.group(pair, winner)
            self.label(self._home(group), state.labels(group)[winner]._replace(typed=True))
        elif kind == "entity":
            self._rule_block(pair, winner)
        elif kind == "span":
            self._rule_edge(pair, winner)
        elif pair.rows[winner]:
            self.place(pair, winner, "linked")
        else:
            self.reject(span)

    def rule_rest(self, winner: int) -> None:
        """Settle every difference that is still open for one side."""
        done: set[EntityIds] = set()
        for (kind, spans, entities), settled, _ in self._state.questions():
            if not settled and not (kind == "entity" and entities in done):
                self.rule(kind, spans, winner)
                done.update([entities] if kind == "entity" else [])

    def place(self, pair: MentionPair, side: int, status: Status) -> None:
        """Put a mention in the entity where a side has it, and add it if need be."""
        home = self._home(self._state.group(pair, side))
        row = self._state.row(pair) or self._added(pair, side)
        self._put(row._replace(entity=home, status=status))

    def reject(self, span: Span) -> None:
        """Leave a span out of the layer, and remember that."""
        words = wording(self._target.document.text[span[0] : span[1]])
        row = self._state.present.get(span) or next(iter(self._target.at(span)), None)
        row = row or MentionRow(self._target.next_id(MentionRow), *span, None, "rejected", words)
        self._put(row._replace(entity=None, status="rejected"))

    def label(self, entity: int, like: EntityRow) -> None:
        """Give an entity the name and type of a side's, and its id in that side's file if free."""
        identifier = like.identifier
        if identifier and self._target.identified(identifier) not in (None, entity):
            identifier = None
        members = self._target.members(entity, NAMING_MENTIONS)
        name = like.name if like.named else automatic_name(members, self._target.document)
        self._target.put(like._replace(id=entity, name=name, identifier=identifier))

    def _rule_edge(self, pair: MentionPair, winner: int) -> None:
        """The mention takes one side's span, and keeps its entity."""
        state, won, lost = self._state, pair.places[winner], pair.places[1 - winner]
        if not (old := state.row(pair)):
            old = self._added(pair, winner)._replace(entity=self._home(state.group(pair, winner)))
        row = state.present.get(won) or self._added(pair, winner)._replace(entity=old.entity)
        linked = state.sides.agrees(pair) or (old.status == "linked" and old.span in state.present)
        self._put(row._replace(status="linked" if linked else "accepted"))
        self.reject(lost)

    def _rule_block(self, pair: MentionPair, winner: int) -> None:
        state = self._state
        for own in self._blocks[pair.entities]:
            self.place(own, winner, "linked")
        for core in (own for side in SIDES for own in state.cores.get(state.group(pair, side), ())):
            if len(core.places) == 1 and (row := state.row(core)) and row.status == "proposed":
                self._put(row._replace(status="linked"))
        moved, seen = [pair], {pair.entities}
        for newcomer in moved:
            for block in self._clashing(newcomer, winner):
                if block[0].entities not in seen:
                    seen.add(block[0].entities)
                    moved.append(block[0])
                    self._give_way(block, newcomer, winner)

    def _clashing(self, pair: MentionPair, winner: int) -> list[list[MentionPair]]:
        """The blocks that share an entity with this mention, though both sides keep them apart."""
        blocks = defaultdict(list)
        for row in self._target.members(self._home(self._state.group(pair, winner))):
            own = self._pairs.get(row.span)
            disputed = own and own.entities in self._blocks
            if own and disputed and all(own.entities[s] != pair.entities[s] for s in SIDES):
                blocks[own.entities].append(own)
        return list(blocks.values())

    def _give_way(self, block: list[MentionPair], newcomer: MentionPair, winner: int) -> None:
        rows = [(own, row) for own in block if (row := self._state.row(own))]
        for own, row in rows:
            self.place(own, winner, row.status)
        if any(row.status == "linked" for _, row in rows):
            text = self._target.document.text
            one, other = (one_line(text[slice(*p.places[0])], 40) for p in (block[0], newcomer))
            warn(
                f'Both layers keep "{one}" apart from "{other}", so it is now settled for '
                f"{self._state.layers[winner].name} too."
            )

    def _home(self, group: int) -> int:
        """The entity that stands for a group, which is opened if there is none."""
        state = self._state
        if group not in state.homes:
            # A core with no home of its own was merged into another by hand.
            merged = (state.row(pair) for pair in state.cores.get(group, ()))
            if (row := next(filter(None, merged), None)) and row.entity is not None:
                return row.entity
            self.open(group)
        return state.homes[group]

    def open(self, group: int) -> None:
        """Give a group a new home, with the name and type that the sides give it."""
        self._state.homes[group] = entity = self._target.next_id(EntityRow)
        self.label(entity, common_label(*self._state.labels(group)))

    def _added(self, pair: MentionPair, side: int) -> MentionRow:
        """A new row for a side's span, whose rejection is taken back."""
        row = pair.rows[side]
        assert row
        for rejected in self._target.at(row.span):
            self._target.delete(MentionRow, rejected.id)
        return self._state.copy(row, side)._replace(id=self._target.next_id(MentionRow))

    def _put(self, row: MentionRow) -> None:
        state = self._state
        old = state.present.pop(row.span, None)
        if row.entity is not None:
            row = row._replace(confidence=None) if row.status == "linked" else row
            state.present[row.span] = row
        if row == old:
            return
        self._editor.move([old] if old else [], row)
        if old and old.entity is not None and not self._target.members(old.entity, 1):
            state.homes = {g: home for g, home in state.homes.items() if home != old.entity}
