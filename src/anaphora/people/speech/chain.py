"""Forward-backward over a conversation whose states are pairs of a speaker and an addressee.

Each speech has its own few candidates, of which number 0 is nobody known. A step from one speech
to the next is scored by its move alone, so it costs little however many people the book has.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

MOVES = (
    "they swap",
    "both stay",
    "the addressee speaks to another",
    "another answers the speaker",
    "the speaker turns to another",
    "another speaks to the addressee",
    "both are new",
)
_BACKWARDS = [0, 1, 3, 2, 4, 5, 6]
_FLOOR = 1e-12


def posterior(speakers: Array, addressees: Array, moves: Array, people: NDArray[np.int64]) -> Array:
    """The probability of each (speech, speaker, addressee) under these log scores.

    `speakers`, `addressees` and `people` are (speech, candidate), and `moves` is (speech, move).
    `people` numbers the candidates across speeches, with -1 for none.
    """
    emitted = _scaled(speakers)[:, :, None] * _scaled(addressees)[:, None, :]
    emitted *= two_people(people.shape[1])
    weights = _scaled(moves)
    pairs = np.ones_like(emitted)
    same, backwards = matches(people[1:], people[:-1]), weights[:, _BACKWARDS].tolist()
    for at in range(len(people) - 1, 0, -1):
        mass = pairs[at] * emitted[at]
        pairs[at - 1] = advance(mass / mass.sum(), same[at - 1], backwards[at])
    same, forward = matches(people[:-1], people[1:]), emitted[0]
    pairs[0] *= forward
    for at, step in enumerate(weights[1:].tolist(), 1):
        forward = advance(forward / forward.sum(), same[at - 1], step) * emitted[at]
        pairs[at] *= forward
    return np.asarray(pairs / pairs.sum((1, 2), keepdims=True))


def advance(mass: Any, same: Any, weights: Sequence[Any]) -> Any:
    """The weight that reaches each pair of the next speech. It takes arrays or tensors.

    Args:
        mass: The probability of each (..., speaker, addressee).
        same: The `matches` of the two speeches' candidates.
        weights: That of each of the `MOVES`.
    """
    swap, stay, passes, answered, turns, joined, new = weights
    kept = same.swapaxes(-1, -2) @ mass @ same
    # The last row and column hold the sums, whoever the other was.
    both, spoke, heard = kept[..., :-1, :-1], kept[..., :-1, -1:], kept[..., -1:, :-1]
    # Each move counts only where no earlier one does.
    reached = (swap - passes - answered + new) * both.swapaxes(-1, -2)
    reached = reached + (stay - turns - joined + new) * both
    reached = reached + ((passes - new) * heard.swapaxes(-1, -2) + (turns - new) * spoke + new)
    reached = reached + ((answered - new) * spoke.swapaxes(-1, -2) + (joined - new) * heard)
    return reached.clip(_FLOOR)


def matches(ours: NDArray[np.int64], theirs: NDArray[np.int64]) -> NDArray[np.bool_]:
    """(..., ours, theirs + 1): whether two candidates are one person, then a column of ones."""
    same = (ours[..., :, None] == theirs[..., None, :]) & (ours[..., :, None] >= 0)
    return np.concatenate([same, np.ones_like(same[..., :1])], -1)


def two_people(candidates: int) -> NDArray[np.bool_]:
    """(speaker, addressee): the pairs that can be. Nobody known may talk to nobody known."""
    apart = ~np.eye(candidates, dtype=np.bool_)
    apart[0, 0] = True
    return apart


def _scaled(scores: Array) -> Array:
    scaled: Array = np.exp(scores - scores.max(-1, keepdims=True))
    return scaled
