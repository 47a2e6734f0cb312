"""The encoder's states, projected to the few numbers a word that the attributor reads."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.fitted import Task


@cache
def projection_task(width: int) -> Task:
    """The fitted projection from the states of an encoder of this width."""
    return Task("speech-states", [str(number) for number in range(width)])


class States(NamedTuple):
    """A vector for each word of a text."""

    starts: NDArray[np.int32]
    """The words' offsets, in order."""
    vectors: NDArray[np.float16]

    @classmethod
    def joined(cls, parts: Sequence["States"]) -> "States | None":
        """The states of a text from those of its parts; None if there are none."""
        filled = [part for part in parts if len(part.starts)]
        return cls(*map(np.concatenate, zip(*filled, strict=True))) if filled else None

    def means(self, spans: NDArray[np.int64]) -> NDArray[np.float32]:
        """The mean vector of the words that begin in each span of characters, or else zeros."""
        bounds = self.starts.searchsorted(spans.astype(np.int32))
        sizes = bounds[:, 1:] - bounds[:, :1]
        sums = np.zeros((len(spans), self.vectors.shape[1]), np.float32)
        single = sizes[:, 0] == 1
        sums[single] = self.vectors[bounds[single, 0]]
        for row in np.flatnonzero(sizes > 1).tolist():
            self.vectors[slice(*bounds[row])].sum(0, np.float32, sums[row])
        return np.asarray(sums / sizes.clip(1), np.float32)


NO_STATES = States(np.zeros(0, np.int32), np.zeros((0, 0), np.float16))
