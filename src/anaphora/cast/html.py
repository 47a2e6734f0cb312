"""A cast as one self-contained page."""

from html import escape

from anaphora.cast import network, timeline
from anaphora.cast.roles import Cast, Role
from anaphora.cast.tables import first_place, pronouns
from anaphora.formats.page import page
from anaphora.text.terminal import one_line

_CONTEXT = 45
_STYLE = """
:root { --accent: #2563c9; }
.female { --tone: #d9772b; } .male { --tone: #3b7fc4; } .unknown { --tone: #8a919b; }
h1 { margin-bottom: .2rem; } h2 { margin: 2.5rem 0 .2rem; }
p, small { color: var(--muted); } p { margin: 0 0 1rem; }
figure { margin: 0; overflow-x: auto; }
svg { display: block; width: 100%; min-width: 44rem; font-size: 14px; }
svg text { fill: var(--text); }
i { display: inline-block; width: .65em; height: .65em; margin-right: .4em; border-radius: 50%;
  background: var(--tone); }
p i { margin-left: 1em; }
table { width: 100%; } td { vertical-align: top; } small { display: block; }
th { white-space: nowrap; } .count { text-align: right; font-variant-numeric: tabular-nums; }
td:first-child { width: 36%; } td { overflow-wrap: break-word; }
mark { background: none; color: var(--text); }
"""


def to_html(cast: Cast) -> str:
    """The timeline, the network and the list of characters."""
    title, roles = one_line(cast.book.title), cast.roles
    if not roles:
        return page(title, f"<h1>{escape(title)}</h1><p>No characters were found.</p>", _STYLE)
    mentions = sum(len(role.mentions) for role in roles)
    genders = dict.fromkeys(role.gender or "unknown" for role in roles[: timeline.MOST_ROWS])
    legend = "".join(f'<i class="{gender}"></i>{gender}' for gender in sorted(genders))
    body = f"""<h1>{escape(title)}</h1>
<p>Characters: {len(roles):,}. Mentions, pronouns included: {mentions:,}. {legend}</p>
<h2>Who appears where</h2>
<p>The book runs from left to right. A taller bar means more mentions there.</p>
<figure>{timeline.timeline(cast)}</figure>
<h2>Who appears together</h2>
<p>Each character’s strongest ties: a thicker line means more paragraphs that mention both.</p>
<figure>{network.network(cast)}</figure>
<h2>Characters</h2>
<figure><table>
<thead><tr><th>Name</th><th class="count">Mentions</th><th>Pronouns</th><th>First named</th></tr>
</thead><tbody>
{"".join(_row(cast, role) for role in roles)}</tbody></table></figure>"""
    return page(f"The cast of {title}", body, _STYLE + timeline.STYLE + network.STYLE)


def _row(cast: Cast, role: Role) -> str:
    return (
        f'<tr><td><i class="{role.gender or "unknown"}"></i><b>{_text(role.name)}</b>'
        f"<small>{_text(', '.join(role.aliases))}</small></td>"
        f'<td class="count">{len(role.mentions):,}</td><td>{_text(pronouns(role))}</td>'
        f"<td>{_text(first_place(cast, role))}<small>{_excerpt(cast, role)}</small></td></tr>\n"
    )


def _excerpt(cast: Cast, role: Role) -> str:
    text, start, end = cast.book.document.text, role.first.start, role.first.end
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    # Whole words only, and the spaces beside the name as they were.
    before = "…" + before.partition(" ")[2] if start > _CONTEXT else before
    after = after.rpartition(" ")[0] + "…" if end + _CONTEXT < len(text) else after
    left, right = " " * before[-1:].isspace(), " " * after[:1].isspace()
    name = escape(one_line(text[start:end], 60))
    return f"{_text(before)}{left}<mark>{name}</mark>{right}{_text(after)}"


def _text(text: str) -> str:
    return escape(one_line(text))
