"""The outcome as JSON, for `--json`. Scores are fractions."""

from typing import Any

from anaphora.scoring import verdict
from anaphora.tuning.held_out import Gains
from anaphora.tuning.study import Ablated, Tuned
from anaphora.tuning.trials import Trial

FORMAT_VERSION = 1


def of_tuning(tuned: Tuned) -> dict[str, Any]:
    """The chosen settings, and how they do on held-out text."""
    held_out, measure = tuned.held_out, tuned.study.method.objective.measure
    return {
        **_common(tuned),
        "settled": tuned.course.settled,
        "changes": {name: {"from": old, "to": new} for name, (old, new) in tuned.changes.items()},
        "searched": _scores(tuned.baseline, tuned.course.start, tuned.course.end),
        "held_out": {
            "ids": [annotated.document.id for annotated in tuned.dev.documents],
            "documents": _comparison(held_out.documents),
            "fragments": held_out.fragments and _comparison(held_out.fragments),
            "verdict": verdict(held_out.documents.prior.total, held_out.documents.tuned.total),
            "warning": held_out.doubt(measure),
        },
    }


def of_ablation(ablated: Ablated) -> dict[str, Any]:
    """The rules by contribution."""
    ablation = ablated.ablation
    return {
        **_common(ablated),
        "measures": ablation.reference.total.scores(),
        "rules": [
            {
                "rule": rule,
                "group": group or None,
                "contribution": worth.difference,
                "interval": worth.interval,
                "p": worth.p,
                "removed": changed.total.scores() if applied else None,
                "alone": alone and alone.total.scores(),
                "added": None if applied else changed.total.scores(),
            }
            for rule, group, applied, changed, alone, worth in ablation.ranked()
        ],
    }


def _common(outcome: Tuned | Ablated) -> dict[str, Any]:
    experiment = outcome.study.experiment
    return {
        "format_version": FORMAT_VERSION,
        "engine": experiment.options.engine,
        "language": experiment.language,
        "signature": experiment.conditions.signature,
        "measure": outcome.ablation.measure,
        "fragments": len(outcome.trials.fragments),
        "trials": len(outcome.trials),
        "settings": dict(outcome.ablation.reference.settings),
    }


def _scores(baseline: Trial, prior: Trial, tuned: Trial) -> dict[str, Any]:
    named = {"baseline": baseline, "a_priori": prior, "tuned": tuned}
    return {name: trial.total.scores() for name, trial in named.items()}


def _comparison(comparison: Gains) -> dict[str, Any]:
    return {
        "count": comparison.size,
        **_scores(comparison.baseline, comparison.prior, comparison.tuned),
        "gains": {
            measure: {"gain": gain.difference, "interval": gain.interval, "p": gain.p}
            for measure, gain in comparison.gains.items()
        },
    }
