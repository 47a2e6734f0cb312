"""The text with coloured entities, as a page or as a fragment for a notebook."""

import heapq
import zlib
from collections.abc import Iterator
from html import escape

from anaphora.formats.fitting import Placed, in_text_order, with_names
from anaphora.formats.page import colour, page_frame
from anaphora.formats.source import Slot, unix_lines
from anaphora.model import Annotated, Entity
from anaphora.text.terminal import one_line, printable

_LISTED = 30
"""Entities in the legend, which also light up all their mentions under the pointer."""

_STYLE = """
.anaphora-text { white-space: pre-wrap; overflow-wrap: anywhere; line-height: 2; }
.anaphora mark { color: inherit; background: var(--tint, none); border-radius: .25em;
  padding: .15em .1em; }
.anaphora mark mark { padding-block: 0; }
.anaphora mark.single { background: none; border-radius: 0; border-bottom: 1px dotted gray; }
.anaphora mark[data-label]::after { content: attr(data-label); font-size: .7em; line-height: 0;
  vertical-align: sub; margin-left: .1em; }
.anaphora mark.zero::before { content: "∅"; }
.anaphora-legend { display: flex; flex-wrap: wrap; gap: .4em 1em; list-style: none; padding: 0;
  margin: 0 0 1em; font-size: .9em; }
"""

# On a page of known colour, an inner mention covers the outer tint instead of mixing with it.
_OPAQUE = """.anaphora mark mark:not(.single) {
  background: linear-gradient(var(--tint), var(--tint)), var(--page); }
"""

HEAD, TAIL = page_frame("Entities", _STYLE + _OPAQUE)


def html_fragment(annotated: Annotated) -> str:
    """One document with its own style sheet, to be put inside another page."""
    return f"<style>{_STYLE}</style>\n{_view(annotated)}"


def render(annotated: Annotated, slot: Slot) -> str:
    """One document's section of a page."""
    signature = f"<p><small>{escape(slot.signature)}</small></p>\n" if slot.signature else ""
    title = escape(one_line(annotated.document.id))
    return f"<section>\n<h1>{title}</h1>\n{_view(annotated)}{signature}</section>\n"


def _view(annotated: Annotated) -> str:
    annotated = with_names(annotated)
    document = annotated.document
    chains = [entity for entity in annotated.annotation if len(entity.mentions) > 1]
    ranks = {id(entity): rank for rank, entity in enumerate(chains, 1)}
    listed = sorted(chains, key=lambda entity: -len(entity.mentions))[:_LISTED]
    scope = f"anaphora-{zlib.crc32(document.text.encode(errors='replace')):08x}"
    legend = "".join(
        f"<li>{_mark(entity, ranks, True)}{escape(_name(entity))}</mark> "
        f"×{len(entity.mentions)}</li>"
        for entity in listed
    )
    hover = "".join(
        f".{scope}:has(.c{rank}:hover) .c{rank}{{outline:2px solid}}"
        for rank in (ranks[id(entity)] for entity in listed)
    )
    language = f' lang="{escape(document.language)}"' if document.language else ""
    return (
        f'<div class="anaphora {scope}"><style>{hover}</style>\n'
        f'<ul class="anaphora-legend">{legend}</ul>\n'
        f'<div class="anaphora-text"{language}>{"".join(_marked(annotated, ranks))}</div></div>\n'
    )


def _name(entity: Entity) -> str:
    return one_line(entity.name or entity.id, 50)


def _mark(
    entity: Entity, ranks: dict[int, int], last: bool, title: str = "", zero: bool = False
) -> str:
    """An opening tag. The number after a mention tells entities apart without colour."""
    rank = ranks.get(id(entity))
    classes = (f"c{rank}" if rank else "single") + " zero" * zero
    tint = f' style="--tint:{colour(rank - 1)}"' if rank else ""
    label = f' data-label="{rank}"' if rank and last else ""
    hint = f' title="{escape(title)}"' if title else ""
    return f'<mark class="{classes}"{tint}{label}{hint}>'


def _marked(annotated: Annotated, ranks: dict[int, int]) -> Iterator[str]:
    text = annotated.document.text
    position = 0
    open_ends: list[int] = []
    for place, last in _pieces(annotated):
        while open_ends and open_ends[-1] <= place.start:
            yield _escaped(text[position : open_ends[-1]]) + "</mark>"
            position = open_ends.pop()
        entity, confidence = place.entity, place.mention.confidence
        facts = [
            _name(entity),
            entity.type,
            None if confidence is None else f"{confidence:.0%}",
        ]
        title = " · ".join(filter(None, facts))
        yield _escaped(text[position : place.start])
        yield _mark(entity, ranks, last, title, place.start == place.end)
        position = place.start
        open_ends.append(place.end)
    for end in reversed(open_ends):
        yield _escaped(text[position:end]) + "</mark>"
        position = end
    yield _escaped(text[position:])


def _pieces(annotated: Annotated) -> Iterator[tuple[Placed, bool]]:
    """Ranges that nest, and whether each ends its mention: one that crosses another is cut."""
    waiting = [
        (start, -end, rank, Placed(start, end, mention, entity))
        for rank, (mention, entity) in enumerate(in_text_order(annotated))
        for start, end in dict.fromkeys(mention.parts or ((mention.start, mention.end),))
    ]
    heapq.heapify(waiting)
    open_ends: list[int] = []
    while waiting:
        _, _, rank, place = heapq.heappop(waiting)
        while open_ends and open_ends[-1] <= place.start:
            open_ends.pop()
        if open_ends and open_ends[-1] < place.end:
            cut = open_ends[-1]
            heapq.heappush(waiting, (cut, -place.end, rank, place._replace(start=cut)))
            place = place._replace(end=cut)
        open_ends.append(place.end)
        yield place, place.end == place.mention.end


def _escaped(text: str) -> str:
    return escape(printable(unix_lines(text)), quote=False)
