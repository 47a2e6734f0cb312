"""Two annotators' layers settled into a third.

The third begins as the left one, with all that both agree on confirmed. Each difference is then
ruled for one side; ruling them all for a side gives exactly that side's annotation.
"""

from anaphora.formats.project.layer import Layer
from anaphora.formats.project.rows import MentionRow, Row, wording
from anaphora.model import Span
from anaphora.workbench.differences import differences, pairing, side
from anaphora.workbench.editor import Editor


def first_rows(left: Layer, right: Layer) -> list[Row]:
    """What the third layer starts with."""
    rows = [row for row in left.mentions() if row.entity is not None]
    one, other = side(rows), side(right.mentions())
    disputed = {(d.start, d.end) for d in differences(one, other, pairing(one, other))}
    mentions = [
        row._replace(status="proposed")
        if row.span in disputed
        else row._replace(status="linked", confidence=None)
        for row in rows
    ]
    return [*left.boundaries(), *left.entities(), *mentions]


def rule(target: Layer, source: Layer, span: Span) -> None:
    """Make a span in `target` what it is in `source`."""
    editor = Editor(target)
    theirs, ours = (
        next((row for row in layer.at(span) if row.entity is not None), None)
        for layer in (source, target)
    )
    if theirs and theirs.entity is not None:
        settled = _settled(target)
        settled.pop(span, None)
        entity = pairing(settled, side(source.mentions())).get(theirs.entity)
        if ours is None:
            for rejected in target.at(span):
                target.delete(MentionRow, rejected.id)
            ours = theirs._replace(id=target.next_id(MentionRow), entity=None)
        placed = editor.place(ours, entity)
        if entity is None:
            like = source.entity(theirs.entity)
            target.put(like._replace(id=placed, identifier=None))
    elif ours:
        editor.reject(ours.id)
    elif not target.at(span):
        words = wording(target.document.text[span[0] : span[1]])
        target.put(MentionRow(target.next_id(MentionRow), *span, None, "rejected", words))


def rulings(target: Layer, left: Layer, right: Layer) -> list[list[bool] | None]:
    """For each difference: None while it is open, else whether `target` agrees with each side."""
    one, other = side(left.mentions()), side(right.mentions())
    settled = _settled(target)
    rejected = {row.span for row in target.mentions() if row.entity is None}
    partners = pairing(settled, one), pairing(settled, other)
    found: list[list[bool] | None] = []
    for start, end, *entities in differences(one, other, pairing(one, other)):
        if (entity := settled.get((start, end))) is not None:
            pairs = zip(partners, entities, strict=True)
            found.append([own is not None and pair.get(own) == entity for pair, own in pairs])
        else:
            found.append([own is None for own in entities] if (start, end) in rejected else None)
    return found


def _settled(layer: Layer) -> dict[Span, int]:
    return side(row for row in layer.mentions() if row.status == "linked")
