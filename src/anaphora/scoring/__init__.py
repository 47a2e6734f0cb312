"""Filter, align, count per document, sum; significance; error analysis."""

from anaphora.scoring.bootstrap import Difference, bootstrap, verdict
from anaphora.scoring.conditions import MATCHES, Conditions
from anaphora.scoring.counts import CONLL, FIVE, MEASURES, Counts, count, total

__all__ = [
    "CONLL",
    "FIVE",
    "MATCHES",
    "MEASURES",
    "Conditions",
    "Counts",
    "Difference",
    "bootstrap",
    "count",
    "total",
    "verdict",
]
