"""The body and style of the HTML page of errors. It needs no script."""

from collections.abc import Iterator, Sequence
from html import escape

from anaphora.model import Document, Mention
from anaphora.scoring.counts import CONLL, title
from anaphora.scoring.error_report import MOST_PARTS, TITLES, ErrorReport, excerpt, part_summary
from anaphora.scoring.errors import Error, Kind
from anaphora.scoring.report import percent
from anaphora.text.terminal import one_line

_MEANINGS: dict[Kind, str] = {
    "missed_link": "The key links the filled mention to the outlined one; the response does not.",
    "wrong_link": "The response links the filled mention to the outlined one; the key does not.",
    "split_entity": "One entity of the key, in the parts that the response makes of it.",
    "merged_entity": "One entity of the response, in the parts that the key keeps apart.",
    "missed_mention": "The key marks it and the response does not.",
    "extra_mention": "The response marks it and the key does not.",
}
_OPEN_UP_TO = 60
"""With more errors than this, the groups start folded."""

STYLE = """
.errors { --hue: #d97706; font: 15px/1.5 system-ui, sans-serif }
.errors .wrong_link, .errors .merged_entity, .errors .extra_mention { --hue: #8b5cf6 }
.errors h1 { margin-bottom: .2em }
.errors h2 { margin: 2em 0 0; padding-left: .5em; border-left: 4px solid var(--hue) }
.errors small, .errors .note { color: var(--muted); font-weight: normal; overflow-wrap: anywhere }
.errors .note { margin: .3em 0 .8em }
.errors dl { display: flex; flex-wrap: wrap; gap: .6em; margin: 1.2em 0 }
.errors dl div { flex: 1 1 7em; padding: .5em .9em; border-radius: 8px; background: var(--panel) }
.errors dt { font-size: .85em; color: var(--muted); white-space: nowrap }
.errors dd { margin: 0; font-size: 1.5em; font-weight: 600 }
.errors nav { overflow-x: auto }
.errors table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
.errors th, .errors td { padding: .4em .8em; text-align: right }
.errors th:first-child { text-align: left; white-space: nowrap }
.errors td { background: color-mix(in srgb, var(--hue) var(--share, 0%), transparent) }
.errors thead th + th { width: 13% }
.errors td a { display: block; color: inherit }
.errors details { border-top: 1px solid var(--rule) }
.errors summary { position: sticky; top: 0; z-index: 1; padding: .5em 0; cursor: pointer;
  font-weight: 600; background: var(--page) }
.errors ol { margin: 0 0 1em; padding: 0; list-style: none; scroll-margin-top: 3em }
.errors ol > li { margin-bottom: .4em; padding: .5em .8em; border-radius: 8px;
  background: var(--panel); content-visibility: auto; contain-intrinsic-size: auto 4.5em }
.errors header { display: flex; flex-wrap: wrap; gap: 0 .6em; align-items: baseline }
.errors .place { margin-left: auto }
.errors ul { margin: .2em 0 0; padding-left: 1.2em }
.errors li p { margin: .15em 0; font: 1.05em/1.6 Georgia, serif; overflow-wrap: anywhere }
.errors mark { padding: 0 .15em; border-radius: 3px; color: inherit;
  background: color-mix(in srgb, var(--hue) 40%, transparent);
  -webkit-box-decoration-break: clone; box-decoration-break: clone }
.errors mark.antecedent { background: none; box-shadow: inset 0 0 0 1.5px var(--hue) }
"""


def _text(text: str, width: int | None = None) -> str:
    return escape(one_line(text, width))


def _in_context(document: Document, mentions: Sequence[Mention]) -> str:
    marks = ['<mark class="antecedent">', "<mark>"][-len(mentions) :]
    pieces = (
        escape(text) if mention is None else f"{marks[mention]}{escape(text)}</mark>"
        for text, mention in excerpt(document.text, mentions, 70)
    )
    return f"<p>{''.join(pieces).strip()}</p>"


def _item(document: Document, error: Error) -> str:
    instead = f", to <q>{_text(error.instead.text, 60)}</q>" if error.instead else ""
    caption = (
        f"<header><b>{_text(error.entity, 60)}</b> "
        f"<small>{error.detail}{instead}</small> "
        f'<small class="place">{_text(document.id)} at {error.start}</small></header>'
    )
    if not error.parts:
        return f"<li>{caption}{_in_context(document, error.mentions)}</li>"
    parts = [
        f"<li><small>{escape(part_summary(part))}</small>{_in_context(document, part[:1])}</li>"
        for part in error.parts[:MOST_PARTS]
    ]
    if rest := error.parts[MOST_PARTS:]:
        firsts = "; ".join(_text(part[0].text, 40) for part in rest)
        parts.append(f"<li><small>{len(rest)} more parts, which begin: {firsts}</small></li>")
    return f"<li>{caption}<ul>{''.join(parts)}</ul></li>"


def _overview(report: ErrorReport) -> Iterator[str]:
    most = max(map(len, report.groups.values()))
    yield '<nav aria-label="Errors by kind and class"><table><thead><tr><th>Errors</th>'
    yield from (f'<th scope="col">{name}</th>' for name in (*report.classes, "all"))
    yield "</tr></thead><tbody>"
    for kind in report.kinds:
        numbers = report.numbers(kind)
        yield f'<tr class="{kind}"><th scope="row">{TITLES[kind]}</th>'
        for name, n in zip(report.classes, numbers, strict=True):
            cell = f'<a href="#{kind}-{name}">{n}</a>' if n else "<small>0</small>"
            yield f'<td style="--share:{40 * n // most}%">{cell}</td>'
        yield f"<td><b>{sum(numbers)}</b></td></tr>"
    yield "</tbody></table></nav>"


def _sections(report: ErrorReport) -> Iterator[str]:
    unfolded = " open" if sum(map(len, report.groups.values())) <= _OPEN_UP_TO else ""
    for kind in report.kinds:
        if not any(report.numbers(kind)):
            continue
        yield f'<section class="{kind}"><h2>{TITLES[kind]}</h2>'
        yield f'<p class="note">{_MEANINGS[kind]}</p>'
        for name in report.classes:
            if group := report.groups.get((kind, name)):
                heading = f"{TITLES[kind]}: {name} <small>{len(group)}</small>"
                yield f"<details{unfolded}><summary>{heading}</summary>"
                # The target of a link is inside, so that following the link unfolds the group.
                yield f'<ol id="{kind}-{name}">'
                yield from (_item(document, error) for document, error in group)
                yield "</ol></details>"
        yield "</section>"


def body(report: ErrorReport, key: str, response: str) -> str:
    """The page's content, for the files named `key` and `response`."""
    scores = "".join(
        f"<div><dt>{title(name)}</dt><dd>{percent(report.counts.value(name))}</dd></div>"
        for name in ("conll", *CONLL, "mentions")
    )
    return "\n".join(
        [
            '<div class="errors"><h1>Coreference errors</h1>',
            f'<p class="note">Response <b>{_text(response)}</b> against key <b>{_text(key)}</b>',
            f"<br>{escape(report.counts.conditions.signature)}</p><dl>{scores}</dl>",
            *([*_overview(report), *_sections(report)] if report.groups else ["<p>No errors.</p>"]),
            "</div>",
        ]
    )
