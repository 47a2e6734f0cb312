"""Fitting a `Scorer` with SciPy's L-BFGS, under its features' priors and signs."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from anaphora.fitted import Scorer, Task

Array = NDArray[np.float64]
Loss = Callable[[Array], tuple[float, Array]]
"""From each row's score, the negative log likelihood and its slope in each score."""

_BOUNDS = {-1: (None, 0), 0: (None, None), 1: (0, None)}
_HIDDEN_PENALTY, _HIDDEN_STEPS = 25.0, 100


def fit_logistic(
    task: Task,
    table: ArrayLike,
    outcomes: ArrayLike,
    penalty: float = 1.0,
    shares: ArrayLike = 1.0,
    bias_penalty: float = 0.01,
) -> Scorer:
    """Fit the chance that a row is right.

    Args:
        task: The decision.
        table: A row of features for each example, as `Task.table` gives.
        outcomes: Whether each is right.
        penalty: The precision of the Gaussian that holds each weight near its feature's prior.
        shares: How much each example counts.
        bias_penalty: The same precision for the bias, around 0.
    """
    right, counts = np.asarray(outcomes, float), np.asarray(shares, float)

    def loss(scores: Array) -> tuple[float, Array]:
        costs = np.logaddexp(0, scores) - right * scores
        return float((counts * costs).sum()), counts * (expit(scores) - right)

    return _fit(task, table, loss, penalty, bias_penalty)


def fit_choice(
    task: Task,
    table: ArrayLike,
    outcomes: ArrayLike,
    sizes: Sequence[int],
    penalty: float = 1.0,
    shares: ArrayLike = 1.0,
    units: int = 0,
) -> Scorer:
    """Fit a softmax over each group of candidates.

    Args:
        task: The decision.
        table: A row of features for each candidate, group after group.
        outcomes: Whether each is right. Every group needs one that is, and may have several.
        sizes: How many candidates each group has.
        penalty: As in `fit_logistic`.
        shares: How much each group counts.
        units: The size of a hidden layer, if any. `table` may then be a sparse matrix.
    """
    right = np.asarray(outcomes, bool)
    counts = np.broadcast_to(np.asarray(shares, float), len(sizes))
    starts = np.cumsum([0, *sizes[:-1]])
    if not np.logical_or.reduceat(right, starts).all():
        raise ValueError("a group has no right candidate")

    def loss(scores: Array) -> tuple[float, Array]:
        sides = scores, np.where(right, scores, -np.inf)
        totals = [np.logaddexp.reduceat(side, starts) for side in sides]
        free, told = (np.exp(s - np.repeat(t, sizes)) for s, t in zip(sides, totals, strict=True))
        return float(counts @ (totals[0] - totals[1])), np.repeat(counts, sizes) * (free - told)

    if units:
        return _fit_layered(task, csr_array(table), loss, penalty, units)
    return _fit(task, table, loss, penalty, 1.0)


def _fit(task: Task, table: ArrayLike, loss: Loss, penalty: float, bias_penalty: float) -> Scorer:
    rows = np.pad(np.asarray(table, float), ((0, 0), (0, 1)), constant_values=1)
    priors = np.array([*(feature.prior for feature in task.features), 0])
    precisions = np.array([*[penalty] * len(task.features), bias_penalty])
    bounds = [*(_BOUNDS[feature.sign] for feature in task.features), _BOUNDS[0]]

    def cost(weights: Array) -> tuple[float, Array]:
        value, slopes = loss(rows @ weights)
        pull = precisions * (weights - priors)
        return value + pull @ (weights - priors) / 2, rows.T @ slopes + pull

    best = minimize(cost, priors, jac=True, bounds=bounds, method="L-BFGS-B").x.astype(np.float32)
    return Scorer(task, best[:-1, None], best[-1:])


def _fit_layered(task: Task, rows: csr_array, loss: Loss, penalty: float, units: int) -> Scorer:
    priors = np.array([feature.prior for feature in task.features])
    width = len(priors)

    def parts(values: Array) -> tuple[Array, Array, Array, Array]:
        layer = values[width:].reshape(width + 2, units)
        return values[:width], layer[:width], layer[width], layer[width + 1]

    def cost(values: Array) -> tuple[float, Array]:
        direct, inward, bias, outward = parts(values)
        hidden = np.maximum(rows @ inward + bias, 0)
        value, slopes = loss(rows @ direct + hidden @ outward)
        back = np.outer(slopes, outward) * (hidden > 0)
        layer = np.vstack([rows.T @ back, back.sum(0), slopes @ hidden])
        pull = precisions * (values - centre)
        gradient = np.concatenate([rows.T @ slopes, layer.ravel()])
        return value + pull @ (values - centre) / 2, gradient + pull

    size = (width + 2) * units
    centre = np.pad(priors, (0, size))
    precisions = np.repeat([penalty, _HIDDEN_PENALTY], [width, size])
    parts(precisions)[2][:] = 0
    start = np.concatenate([priors, np.random.default_rng(0).normal(0, 0.15, size)])
    bounds = [*(_BOUNDS[feature.sign] for feature in task.features), *[_BOUNDS[0]] * size]
    options = {"maxiter": _HIDDEN_STEPS}
    best = minimize(cost, start, jac=True, bounds=bounds, method="L-BFGS-B", options=options).x
    direct, inward, bias, outward = (part.astype(np.float32) for part in parts(best))
    layer = inward, bias, outward[:, None]
    return Scorer(task, direct[:, None], np.zeros(1, np.float32), layer)
