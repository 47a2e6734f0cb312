"""From span scores to mentions that nest and never cross."""

import numpy as np

from anaphora.engines.learned.words import Floats, Integers
from anaphora.model import FORMS

WIDEST = 96
"""Pieces in the longest mention that can be found."""
ZERO = FORMS.index("zero")
"""The form of a verb that stands for its dropped subject. The network has no output for it: its
logit is 0, and those of the other forms are measured against that."""
_FAINT = 3.0
"""How far below the threshold a span still counts as a rival."""


def select(
    scores: Floats, threshold: float, given: Integers | None = None, pooling: bool = True
) -> Integers:
    """First and last pieces in text order, from `scores[first piece, width - 1]`.

    They neither cross nor repeat a given span.
    """
    starts, widths = _likely(scores, threshold) if pooling else np.nonzero(scores > threshold)
    # An untrained model may propose everything; text has under one mention a piece.
    order = np.argsort(-scores[starts, widths], kind="stable")[: len(scores)]
    proposed = zip(starts[order].tolist(), (starts + widths)[order].tolist(), strict=True)
    fixed = [] if given is None else [(first, last) for first, last in given.tolist()]
    furthest = [-1] * len(scores)
    earliest = [len(scores)] * len(scores)
    kept = set()
    for first, last in (*fixed, *proposed):
        if first == last or (
            max(furthest[first + 1 : last + 1]) <= last and min(earliest[first:last]) >= first
        ):
            furthest[first] = max(furthest[first], last)
            earliest[last] = min(earliest[last], first)
            kept.add((first, last))
    found = sorted(kept.difference(fixed), key=lambda span: (span[0], -span[1]))
    return np.array(found, np.int64).reshape(-1, 2)


def _likely(scores: Floats, threshold: float) -> tuple[Integers, Integers]:
    """The spans that pass, alone or with the odds of the weaker ones that share an edge.

    A network that is sure of a mention, but not of where it begins or ends, divides its odds.
    """
    starts, widths = np.nonzero(scores > threshold - _FAINT)
    odds = np.exp(np.minimum(scores[starts, widths] - threshold, 20))
    passes = odds > 1
    for edges in (starts + widths, starts):
        best = np.zeros(len(scores) + WIDEST, odds.dtype)
        np.maximum.at(best, edges, odds)
        best[edges[passes]] = np.inf
        passes |= (odds == best[edges]) & (np.bincount(edges, odds)[edges] > 1)
    return starts[passes], widths[passes]
