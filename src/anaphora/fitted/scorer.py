"""Declared features, and a scorer that is linear in them, with an optional hidden layer."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Values = Mapping[str, float]
"""The features of one candidate by name. One that is left out is 0."""


@dataclass(frozen=True)
class Feature:
    """One input of a decision."""

    name: str
    prior: float = 0.0
    """The weight that fitting starts from and is drawn toward."""
    sign: Literal[-1, 0, 1] = 0
    """1 or -1 if it can only speak for a candidate, or only against one."""


class Task:
    """A kind of decision. `name` is also that of its file in a model's folder."""

    def __init__(self, name: str, features: Iterable[Feature | str]) -> None:
        self.name = name
        self.features = tuple(Feature(f) if isinstance(f, str) else f for f in features)
        self.columns = {feature.name: at for at, feature in enumerate(self.features)}
        if len(self.columns) < len(self.features):
            raise ValueError(f"{name} declares a feature twice")

    def table(self, candidates: Iterable[Values]) -> Floats:
        """A row for each candidate, a column for each feature. An undeclared one is a KeyError."""
        candidates = list(candidates)
        table = np.zeros((len(candidates), len(self.features)), np.float32)
        for row, values in zip(table, candidates, strict=True):
            row[[self.columns[name] for name in values]] = list(values.values())
        return table


@dataclass(frozen=True, eq=False)
class Scorer:
    """The weights of a task. Most tasks have one output and no hidden layer."""

    task: Task
    weights: Floats
    """(feature, output)"""
    bias: Floats
    """(output,)"""
    hidden: tuple[Floats, Floats, Floats] | None = None
    """A ReLU layer that adds to the scores: (feature, unit), (unit,) and (unit, output)."""

    @classmethod
    def linear(cls, task: Task, weights: Values, bias: float = 0.0) -> "Scorer":
        """A scorer with one output, from weights by feature."""
        return cls(task, task.table([weights]).T, np.array([bias], np.float32))

    def scores(self, table: Floats) -> Floats:
        """The log odds of rows of features, as (..., output)."""
        scores = table @ self.weights + self.bias
        if self.hidden:
            inward, bias, outward = self.hidden
            scores += np.maximum(table @ inward + bias, 0) @ outward
        return scores

    def logit(self, values: Values) -> float:
        """The first output for one candidate. An undeclared feature is a KeyError."""
        if self.hidden:
            return float(self.scores(self.task.table([values]))[0, 0])
        # For one row, plain Python is several times as fast as NumPy.
        weights = self.by_name
        return sum([weights[name] * value for name, value in values.items()], self._bias)

    def chance(self, values: Values) -> float:
        """The probability of one candidate, to four places."""
        return round(1 / (1 + math.exp(-max(self.logit(values), -30))), 4)

    @cached_property
    def by_name(self) -> dict[str, float]:
        """Each feature's direct weight in the first output."""
        return dict(zip(self.task.columns, self.weights[:, 0].tolist(), strict=True))

    @cached_property
    def _bias(self) -> float:
        return float(self.bias[0])
