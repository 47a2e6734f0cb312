"""The texts (Table 2), the held-out gains, and the final scores (Table 10)."""

from collections.abc import Sequence

from anaphora.model import Annotated
from anaphora.scoring import FIVE
from anaphora.tuning.choice import title
from anaphora.tuning.fragments import mention_count
from anaphora.tuning.held_out import Gains, HeldOut
from anaphora.tuning.report.table import (
    IN_COLUMNS,
    LISTED,
    Table,
    counted,
    evidence,
    points,
    spread,
    triple,
)
from anaphora.tuning.study import Ablated, Tuned


def texts(outcome: Tuned | Ablated) -> Table:
    """Table 2: the sizes of the fragments."""
    study, fragments = outcome.study, outcome.trials.fragments
    listed = sorted({*spread(len(fragments), LISTED), *spread(len(fragments), IN_COLUMNS)})
    rows = [[f"T{n + 1}", fragments[n].document.id, *_sizes([fragments[n]])] for n in listed]
    documents = counted(len(study.corpus.documents), "document")
    rows.append(["All", f"{counted(len(fragments), 'fragment')}, {documents}", *_sizes(fragments)])
    if isinstance(outcome, Tuned):
        held = outcome.dev.documents
        rows.append(["Held out", counted(len(held), "document"), *_sizes(held)])
    types = study.experiment.options.types
    size = f"of about {study.fragment_size:,} mentions" if study.fragment_size else "(documents)"
    return Table(
        "Table 2",
        f"{'Some of the' if len(listed) < len(fragments) else 'The'} fragments {size}, with "
        f"{'only entities of type ' + ' or '.join(types) if types else 'all referents'}. "
        "A shorter document stays whole.",
        ["", "Text", "Tokens", "Mentions", "Entities", "Mentions per entity"],
        rows,
        words=2,
    )


def _sizes(fragments: Sequence[Annotated]) -> list[str]:
    tokens = sum(len(fragment.document.tokens) for fragment in fragments)
    mentions, entities = mention_count(fragments), sum(len(f.annotation) for f in fragments)
    return [f"{tokens:,}", f"{mentions:,}", f"{entities:,}", f"{mentions / entities:.2f}"]


def gains(held_out: HeldOut) -> list[Table]:
    """The tuned settings against the a priori ones."""
    whole = _gains("Held out", held_out.documents)
    if held_out.fragments is None:
        return [whole]
    return [
        whole._replace(
            caption=f"Scores on {counted(held_out.documents.size, 'document')} that the search "
            "never saw.",
            header=[*whole.header[:4], "Gain"],
            rows=[[*row[:4], row[5]] for row in whole.rows],
        ),
        _gains("Held out, in fragments", held_out.fragments),
    ]


def _gains(label: str, comparison: Gains) -> Table:
    trials = comparison.baseline, comparison.prior, comparison.tuned
    return Table(
        label,
        f"Scores on {counted(comparison.size, comparison.unit)} that the search never saw, with "
        f"95% intervals from a paired bootstrap over {comparison.unit}s.",
        ["", "Baseline", "A priori", "Tuned", "Interval", "Gain", "Interval", "p"],
        [
            [
                title(measure),
                *(points(trial.total.value(measure)) for trial in trials),
                f"[{', '.join(map(points, gain.b_interval))}]",
                *evidence(gain),
            ]
            for measure, gain in comparison.gains.items()
        ],
    )


def final_scores(tuned: Tuned) -> Table:
    """Table 10: the baseline, a priori and tuned scores, on searched and on held-out text."""
    held = tuned.held_out.documents
    searched = tuned.baseline, tuned.course.start, tuned.course.end
    totals = [trial.total for trial in (*searched, held.baseline, held.prior, held.tuned)]
    rows = []
    for measure in FIVE:
        lines = zip(*(triple(total, measure) for total in totals), strict=True)
        named = zip(("Recall", "Precision", "" if measure == "kappa" else "F"), lines, strict=True)
        known = [(name, line) for name, line in named if None not in line]
        for n, (name, line) in enumerate(known):
            rows.append(["" if n else title(measure), name, *map(points, line)])
    return Table(
        "Table 10",
        "Final scores. Those on the searched fragments flatter the tuned settings.",
        ["", "", *["Baseline", "A priori", "Tuned"] * 2],
        rows,
        words=2,
        above=[("", 2), ("Searched fragments", 3), ("Held-out documents", 3)],
    )
