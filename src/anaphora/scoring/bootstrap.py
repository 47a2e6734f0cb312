"""Whether a difference between two systems is real: a paired bootstrap over documents."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from anaphora.model import InputError
from anaphora.scoring.counts import CONLL, FIVE, Counts, total

Verdict = Literal["better", "worse", "same", "mixed"]

_NOISE = 1e-12
"""Differences below this come from the order in which fractions were added."""


class Difference(NamedTuple):
    """Two systems' figures on one measure. Intervals are pairs of percentiles."""

    a: float
    b: float
    difference: float
    """`b` less `a`."""
    interval: tuple[float, float]
    p: float
    """Two-sided."""
    a_interval: tuple[float, float]
    b_interval: tuple[float, float]


def bootstrap(
    a: Sequence[Counts],
    b: Sequence[Counts],
    measures: Iterable[str] | None = None,
    *,
    samples: int = 2000,
    confidence: float = 0.95,
    seed: int = 0,
) -> dict[str, Difference]:
    """Compare two systems' counts of the same documents, by a paired bootstrap.

    Args:
        a: One system's counts, by document.
        b: The other's, in the same order.
        measures: Names that `Counts.value` takes, `conll` and `five` among them. By default, all
            that was counted.
        samples: How often the documents are drawn again.
        confidence: The level of the intervals.
        seed: The same seed gives the same result.

    Returns:
        The difference from `a` to `b`, by measure.

    Raises:
        InputError: If there is no document, or the two have not equally many.
    """
    import numpy as np

    if not a or len(a) != len(b):
        raise InputError("a comparison needs both systems' counts of the same documents")
    counted = list(a[0].tallies)
    means = [mean for mean, of in (("conll", CONLL), ("five", FIVE)) if set(of) <= set(counted)]
    names = [*means, *counted] if measures is None else list(measures)
    columns = list(pairwise(accumulate((len(a[0].tallies[n]) for n in counted), initial=0)))
    matrices = [
        np.array([[x for name in counted for x in c.tallies[name]] for c in system], dtype=float)
        for system in (a, b)
    ]

    def values(sums: list[float]) -> list[float]:
        tallies = {n: tuple(sums[i:j]) for n, (i, j) in zip(counted, columns, strict=True)}
        return list(map(Counts(tallies, a[0].conditions).value, names))

    random = np.random.default_rng(seed)
    drawn = np.empty((2, len(names), samples))
    for sample in range(samples):
        weights = np.bincount(random.integers(len(a), size=len(a)), minlength=len(a))
        drawn[:, :, sample] = [values((weights @ matrix).tolist()) for matrix in matrices]

    # With n documents that differ, chance alone puts all on one side once in 2^(n-1) times. The
    # bootstrap does not know that, and would call any gap on one or two documents significant.
    differing = int((np.abs(matrices[0] - matrices[1]) > 1e-9).any(axis=1).sum())
    least_p = min(1.0, 2.0 ** (1 - differing))
    tails = [(1 - confidence) / 2, (1 + confidence) / 2]
    totals = total(a), total(b)
    differences = {}
    for name, of_a, of_b in zip(names, *drawn, strict=True):
        first, second = (counts.value(name) for counts in totals)
        gap, gaps = second - first, of_b - of_a
        extreme = int((np.abs(gaps - gap) >= abs(gap) - _NOISE).sum())
        p = max((extreme + 1) / (samples + 1), least_p)
        spread, around_a, around_b = (
            tuple(np.quantile(draws, tails).tolist()) for draws in (gaps, of_a, of_b)
        )
        differences[name] = Difference(first, second, gap, spread, p, around_a, around_b)
    return differences


def verdict(a: Counts, b: Counts) -> Verdict:
    """How `b` stands to `a` for Popescu-Belis (2003): better only if all five measures rise."""
    gaps = [b.value(name) - a.value(name) for name in FIVE]
    if all(abs(gap) <= _NOISE for gap in gaps):
        return "same"
    if all(gap > _NOISE for gap in gaps):
        return "better"
    return "worse" if all(gap < -_NOISE for gap in gaps) else "mixed"
