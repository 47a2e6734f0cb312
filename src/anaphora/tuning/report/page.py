"""The report: one self-contained page, numbered like the tables of Popescu-Belis (2003)."""

from collections.abc import Iterable
from html import escape

from anaphora.formats.page import page
from anaphora.settings.source import show
from anaphora.tuning.choice import AGREEMENT, title
from anaphora.tuning.report import ablation_tables, score_tables, search_tables
from anaphora.tuning.report.table import Table, counted, points, signed
from anaphora.tuning.study import Ablated, Tuned

_STYLE = """
body { max-width: 50rem; font: 1rem/1.5 Charter, "Bitstream Charter", Georgia, serif; }
h1 { font-size: 1.6rem; line-height: 1.25; }
h2 { font-size: 1.15rem; margin: 2.4rem 0 0; break-after: avoid; }
.warning { border-left: 3px solid #d55e00; padding-left: .8rem; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .1rem 1.2rem; font-size: .9rem; }
dt { font-weight: bold; }
dd { margin: 0; overflow-wrap: anywhere; }
figure { margin: 1.6rem 0; break-inside: avoid; }
figure.long { break-inside: auto; }
figcaption { font-size: .9rem; margin: .4rem 0; break-after: avoid; }
figure div { overflow-x: auto; }
svg { display: block; width: 100%; stroke-linejoin: round; }
table { border-collapse: collapse; margin: 0 auto; width: auto; min-width: 55%; font-size: .85rem;
  font-variant-numeric: tabular-nums lining-nums; border-block: 1.5px solid; }
th, td { border: 0; padding: .12rem .5rem; text-align: right; vertical-align: top;
  white-space: nowrap; }
thead { border-bottom: 1px solid; }
td, th { line-height: 1.35; }
tr { break-inside: avoid; }
tr + tr.first { border-top: 1px solid #8885; }
.word { text-align: left; }
.prose { white-space: normal; overflow-wrap: anywhere; }
th[colspan] { text-align: center; }
th[colspan]:not(:empty) { background: linear-gradient(#888, #888) bottom / 88% 1px no-repeat; }
.wide table { font-size: .76rem; }
.wide th, .wide td { padding-inline: .28rem; }
@page { margin: 18mm; }
@media print { html { font-size: 10pt; } figure div { overflow: visible; } }
"""


def tuning_report(tuned: Tuned) -> str:
    """The page of `anaphora tune`."""
    from anaphora.tuning.report import figures

    method = tuned.study.method
    measure = method.objective.measure
    gain = tuned.held_out.documents.gains[measure]
    doubt = tuned.held_out.doubt(measure)
    choice = "agreement of the five measures and of the fragments"
    facts = {
        "Held out": f"{tuned.dev.path}, {counted(len(tuned.dev.documents), 'document')}",
        "Choice": choice if method.objective.name == AGREEMENT else title(measure),
        "Factors": f"{method.strategy} on {title(method.objective.climbed)}, "
        f"{counted(method.cycles, 'cycle')} a round, seed {method.seed}",
    }
    drawings = [figures.course(tuned), *figures.sweeps(tuned)]
    course, *sweeps = (f"<figure>{d.svg}{_caption(d.label, d.caption)}</figure>" for d in drawings)
    no_sweep = Table("Figure 2", "No memory size or other lone numeric source was searched.")
    return _page(
        "Tuning",
        tuned,
        f"<p>The search changed {counted(len(tuned.changes), 'source')} in "
        f"{counted(len(tuned.trials), 'trial')}. On documents that it never saw, the score "
        f"({escape(title(measure))}) goes from {points(gain.a)} to {points(gain.b)} "
        f"({signed(gain.difference)}).</p>",
        f'<p class="warning"><b>Warning:</b> {escape(doubt)}</p>' if doubt else "",
        _facts(tuned, facts),
        _section("Result", *score_tables.gains(tuned.held_out)),
        _section("The texts", score_tables.texts(tuned)),
        _section("The search", course, search_tables.moves(tuned)),
        _section(
            "Bounded sources", ablation_tables.extremes(tuned.ablation), *search_tables.joint(tuned)
        ),
        _section(
            "Unbounded sources", *(sweeps or [_table(no_sweep)]), search_tables.factors(tuned)
        ),
        _section("Relevance of the rules, under the tuned settings", *_relevance(tuned)),
        _section("Final scores", score_tables.final_scores(tuned), _settings(tuned)),
    )


def ablation_report(ablated: Ablated) -> str:
    """The page of `anaphora ablate`."""
    return _page(
        "Ablation",
        ablated,
        _facts(ablated, {}),
        _section("Relevance of the rules", *_relevance(ablated)),
        _section("The widest range of behaviours", ablation_tables.extremes(ablated.ablation)),
        _section("The texts and settings", score_tables.texts(ablated), _settings(ablated)),
    )


def _page(kind: str, outcome: Tuned | Ablated, *parts: str) -> str:
    heading = f"{kind} of the {outcome.study.experiment.options.engine} engine"
    return page(heading, "\n".join((f"<h1>{escape(heading)}</h1>", *parts)), _STYLE)


def _relevance(outcome: Tuned | Ablated) -> list[Table]:
    builders = ablation_tables.ranking, ablation_tables.removed, ablation_tables.added
    return [build(outcome.ablation) for build in builders]


def _facts(outcome: Tuned | Ablated, more: dict[str, str]) -> str:
    corpus, experiment = outcome.study.corpus, outcome.study.experiment
    facts = {
        "Corpus": f"{corpus.path}, {counted(len(corpus.documents), 'document')}",
        **more,
        "Mentions": "given" if experiment.given_mentions else "found by the engine",
        "A priori": experiment.options.signature(experiment.language),
        "Scoring": f"{experiment.conditions.signature}; scores and kappa are out of 100",
        "Method": "A. Popescu-Belis (2003), Evaluation-driven design of a robust coreference "
        "resolution system. Tables 2 to 10 and Figure 2 have that paper's numbers.",
    }
    return f"<dl>{''.join(f'<dt>{k}</dt><dd>{escape(v)}</dd>' for k, v in facts.items())}</dl>"


def _settings(outcome: Tuned | Ablated) -> str:
    settings, prior = outcome.ablation.reference.settings, outcome.study.prior
    listed = (
        f"<b>{pair}</b>" if value != prior[name] else pair
        for name, value in settings.items()
        for pair in [escape(f"{name}={show(value)}")]
    )
    note = "; changes are in bold" if settings != prior else ""
    return f"<dl><dt>Settings</dt><dd>{', '.join(listed)}{note}.</dd></dl>"


def _section(heading: str, *parts: Table | str) -> str:
    laid_out = (_table(part) if isinstance(part, Table) else part for part in parts)
    return "\n".join((f"<h2>{heading}</h2>", *laid_out))


def _caption(label: str, caption: str) -> str:
    return f"<figcaption><b>{escape(label)}.</b> {escape(caption)}</figcaption>"


def _table(table: Table) -> str:
    caption = _caption(table.label, table.caption)
    if not table.rows:
        return f"<figure>{caption}</figure>"

    def cells(tag: str, row: Iterable[str]) -> str:
        return "".join(
            f'<{tag} class="word{" prose" * (len(cell) > 32)}">{escape(cell)}</{tag}>'
            if column < table.words
            else f"<{tag}>{escape(cell.replace('-', '−') if tag == 'td' else cell)}</{tag}>"
            for column, cell in enumerate(row)
        )

    above = "".join(f'<th colspan="{span}">{escape(name)}</th>' for name, span in table.above)
    head = (f"<tr>{above}</tr>" if above else "") + f"<tr>{cells('th', table.header)}</tr>"
    grouped = not all(row[0] for row in table.rows)
    body = "\n".join(
        ('<tr class="first">' if grouped and row[0] else "<tr>") + f"{cells('td', row)}</tr>"
        for row in table.rows
    )
    kinds = ["wide"] * (len(table.header) > 10) + ["long"] * (len(table.rows) > 25)
    return (
        f'<figure class="{" ".join(kinds)}">{caption}<div><table>'
        f"<thead>{head}</thead><tbody>{body}</tbody></table></div></figure>"
    )
