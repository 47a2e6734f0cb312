"""Merging an engine's result into a layer, keeping every decision of the annotator.

The learned engine is told of the decisions and builds on them. The others cannot be, so the
decisions are put back afterwards, in the same way for every engine.
"""

import json
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import count, pairwise

from anaphora.api.result import Result
from anaphora.engines.protocol import Hints
from anaphora.formats.project.layer import Layer
from anaphora.formats.project.rows import (
    EntityRow,
    MentionRow,
    automatic_name,
    mention_of,
    mention_row,
)
from anaphora.model import Decision, Mention, Span
from anaphora.workbench.differences import by_span

RIVALS = 5
NEIGHBOURS = 8
"""An engine is told that each confirmed entity differs from this many that follow it."""


def hints(rows: Iterable[MentionRow]) -> Hints | None:
    """The confirmed links among rows in text order, as pairs that must and must not be linked."""
    chains: dict[int | None, list[Span]] = defaultdict(list)
    # An imported span may be in two entities, and can be told of only one.
    linked = by_span(row for row in rows if row.status == "linked" and not _is_odd(row))
    for span, row in linked.items():
        chains[row.entity].append(span)
    firsts = [chain[0] for chain in chains.values()]
    must = tuple(pair for chain in chains.values() for pair in pairwise(chain))
    cannot = tuple(
        (first, other)
        for index, first in enumerate(firsts, 1)
        for other in firsts[index : index + NEIGHBOURS]
    )
    return Hints(must, cannot) if must or cannot else None


def _is_odd(row: MentionRow) -> bool:
    """Whether offsets alone cannot name it, as with a zero or a discontinuous mention."""
    mention = mention_of(row, "")
    return bool(mention.parts or mention.words) or row.start == row.end


def wanted_mentions(rows: Sequence[MentionRow], found: Iterable[Mention]) -> set[Mention]:
    """The mentions to link: those found, less the rejected, and all that the annotator marked."""
    known = _known(rows)
    marked = {mention_of(row, "") for row in rows if row.status in ("accepted", "linked")}
    return marked | {m for m in found if m not in known or known[m].status == "proposed"}


def _known(rows: Sequence[MentionRow]) -> dict[Mention, MentionRow]:
    """The row for each mention that an engine may give.

    An engine names a zero or a contraction by offsets alone, where a file also gave its tokens.
    """
    # Where a span was both rejected and marked, the mark comes last and wins.
    ranked = sorted(rows, key=lambda row: (row.entity is not None, row.status != "proposed"))
    exact = [(mention_of(row, ""), row) for row in ranked]
    plain = {Mention(m.start, m.end, parts=m.parts): row for m, row in exact}
    return dict(exact) | plain


def adopt(layer: Layer, result: Result) -> None:
    """Replace what the annotator has not decided with what the engine proposes."""
    text = layer.document.text
    rows = layer.mentions()
    known = _known(rows)
    decisions = {decision.mention: decision for decision in result.decisions}
    old = {row.id: row for row in layer.entities()}
    pins = _pins(rows, old, result)
    pinned = {row.entity for row in pins.values()}
    free = old.keys() - pinned
    entity_ids, mention_ids = count(layer.next_id(EntityRow)), count(layer.next_id(MentionRow))
    kept = {row.id: row for row in rows if row.status != "proposed"} | pins
    types: dict[int, str | None] = {}

    for entity in result.entities:
        mentions = [m for m in entity.mentions if m not in known or known[m].entity is not None]
        homes = _homes(mentions, known, pins)
        if homes is None:
            # Numbers and colours stay put wherever the entity does.
            numbers = (known[m].entity for m in mentions if m in known)
            number = next((n for n in numbers if n is not None and n in free), 0)
            free.discard(number)
            homes = [number or next(entity_ids)] * len(mentions)
        for mention, home in zip(mentions, homes, strict=True):
            types.setdefault(home, entity.type)
            row = known.get(mention)
            if row and row.id in pins:
                continue
            id = row.id if row else next(mention_ids)
            new = proposed_row(mention, id, home, text, decisions.get(mention))
            if row and row.status == "accepted":
                new = new._replace(status="accepted", details=row.details or new.details)
            elif row and mention_of(row, "").words:
                new = new._replace(details=row.details)
            kept[id] = new

    before = {row.id: row for row in rows}
    members = defaultdict(list)
    for id in sorted(before.keys() - kept.keys()):
        layer.delete(MentionRow, id)
    for row in sorted(kept.values(), key=lambda row: (row.start, -row.end)):
        if row != before.get(row.id):
            layer.put(row)
        if row.entity is not None:
            members[row.entity].append(row)
    for number in sorted(old.keys() - members.keys()):
        layer.delete(EntityRow, number)
    for number, group in members.items():
        found = old[number] if number in pinned else EntityRow(number, "")
        name = found.name if found.named else automatic_name(group, layer.document)
        type = found.type if found.typed else found.type or types.get(number)
        layer.put(found._replace(name=name, type=type))


def _pins(
    rows: Sequence[MentionRow], entities: dict[int, EntityRow], result: Result
) -> dict[int, MentionRow]:
    """The mentions that hold their entities in place, by id.

    They are the confirmed ones, and one of each entity that was named or typed but has none left.
    """
    pins = {row.id: row for row in rows if row.status == "linked"}
    loose = {e.id for e in entities.values() if e.named or e.typed}
    loose -= {row.entity for row in pins.values()}
    found = {(m.start, m.end) for entity in result.entities for m in entity.mentions}
    for row in sorted(rows, key=lambda row: row.span not in found):
        if row.entity in loose:
            loose.remove(row.entity)
            pins[row.id] = row
    return pins


def _homes(
    mentions: Sequence[Mention], known: dict[Mention, MentionRow], pinned: Container[int]
) -> list[int] | None:
    """Each mention follows the pinned one before it in the engine's entity, else the first."""
    rows = [known.get(mention) for mention in mentions]
    pins = [row.entity if row and row.id in pinned else None for row in rows]
    home = next((pin for pin in pins if pin is not None), None)
    if home is None:
        return None
    return [home := home if pin is None else pin for pin in pins]


def proposed_row(
    mention: Mention, id: int, entity: int, text: str, decision: Decision | None
) -> MentionRow:
    """A mention as an engine proposes it, with how sure it was and what else it weighed."""
    row = mention_row(mention, id, entity, "proposed", text)
    weighed = sorted(_shares(decision), key=lambda rival: -rival[2])[:RIVALS] if decision else []
    certainty = mention.confidence
    if certainty is None and decision and decision.measure == "probability":
        certainty = decision.score
    if certainty is None:
        # A rule engine gives no probability, so the winner's share of the scores stands in.
        certainty = weighed[0][2] if weighed and decision and not decision.created else 1.0
    return row._replace(certainty=certainty, rivals=json.dumps(weighed) if weighed else None)


def _shares(decision: Decision) -> Iterator[tuple[int, int, float]]:
    allowed = [candidate for candidate in decision.candidates if not candidate.veto]
    # Where there are no scores, as in the focus registers, the earlier candidate is preferred.
    scores = [1 / n if c.score is None else max(c.score, 0) for n, c in enumerate(allowed, 1)]
    total = 1 if decision.measure == "probability" else sum(scores) or 1
    for candidate, score in zip(allowed, scores, strict=True):
        yield candidate.antecedent.start, candidate.antecedent.end, round(score / total, 3)
