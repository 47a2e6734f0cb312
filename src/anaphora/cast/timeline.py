"""Who appears where, drawn as SVG."""

from collections import Counter
from html import escape

from anaphora.cast.roles import Cast
from anaphora.text.terminal import one_line

MOST_ROWS = 25
MOST_SLICES = 100
_LEFT, _WIDTH, _TOP, _ROW = 190, 810, 24, 26

STYLE = """
.timeline .name { text-anchor: end; }
.timeline rect { fill: var(--tone); }
.timeline rect.row { fill: transparent; }
.timeline g:hover rect.row { fill: var(--panel); }
.timeline line { stroke: var(--rule); }
.timeline .tick { fill: var(--muted); font-size: 12px; }
"""


def timeline(cast: Cast) -> str:
    """A row for each main character, with a bar for each equal slice of the book."""
    roles, book = cast.roles[:MOST_ROWS], cast.book
    start, end = book.body
    slices = max(10, min(MOST_SLICES, len(book.document.sentences)))
    step, height = _WIDTH / slices, _TOP + _ROW * len(roles)
    rows = [Counter((m.start - start) * slices // (end - start) for m in r.mentions) for r in roles]
    peak = max(max(row.values()) for row in rows)
    parts = _axis(cast, height)
    for rank, (role, row) in enumerate(zip(roles, rows, strict=True)):
        base = _TOP + _ROW * (rank + 1)
        name = escape(one_line(role.name, 26))
        parts.append(
            f'<g class="{role.gender or "unknown"}"><rect class="row" y="{base - _ROW}" '
            f'width="{_LEFT + _WIDTH}" height="{_ROW}"/>'
            f'<text class="name" x="{_LEFT - 10}" y="{base - 7}">{name}</text>'
            f'<line x1="{_LEFT}" x2="{_LEFT + _WIDTH}" y1="{base}" y2="{base}"/>'
        )
        for number, count in sorted(row.items()):
            tall = max(1.5, (_ROW - 3) * (count / peak) ** 0.5)
            middle = start + int((number + 0.5) * (end - start) / slices)
            place = book.chapter_at(middle) or f"line {cast.line_of(middle):,}"
            parts.append(
                f'<rect x="{_LEFT + number * step:.1f}" y="{base - tall:.1f}" '
                f'width="{step - 1:.1f}" height="{tall:.1f}">'
                f"<title>{name}, {escape(one_line(place))}: {count}</title></rect>"
            )
        parts.append("</g>")
    return (
        f'<svg class="timeline" viewBox="0 0 {_LEFT + _WIDTH} {height + 4}" role="img" '
        f'aria-label="Mentions of each character through the book">{"".join(parts)}</svg>'
    )


def _axis(cast: Cast, height: int) -> list[str]:
    """Marks for as many chapters as have room, or else for tenths of the book."""
    start, end = cast.book.body
    marks = [((c.start - start) / (end - start), c.title) for c in cast.book.chapters]
    parts = []
    free = 0.0
    for share, title in marks or [(tenth / 10, f"{10 * tenth}%") for tenth in range(10)]:
        x, label = _LEFT + share * _WIDTH, one_line(title, 18)
        room = 7 * len(label) + 14
        if free <= x <= _LEFT + _WIDTH - room + 10:
            parts.append(
                f'<line x1="{x:.0f}" x2="{x:.0f}" y1="4" y2="{height}"/>'
                f'<text class="tick" x="{x + 4:.0f}" y="15">{escape(label)}</text>'
            )
            free = x + room
    return parts
