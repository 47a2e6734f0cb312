"""Forward-backward over a conversation whose states are pairs of a speaker and an addressee.

Each speech has its own few candidates, of which number 0 is nobody known. A step from one speech
to the next is scored by its move alone, so it costs little however many people the book has.
"""

from typing import NamedTuple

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


class Posterior(NamedTuple):
    """Probabilities, for a batch of conversations."""

    pairs: Array
    """(batch, speech, speaker, addressee)"""
    moves: Array
    """(batch, speech, move): of the move that leads to each speech."""


def posterior(
    speakers: Array, addressees: Array, moves: Array, people: NDArray[np.int64]
) -> Posterior:
    """The marginals under these log scores.

    `speakers`, `addressees` and `people` are (batch, speech, candidate), and `moves` is
    (batch, speech, move). `people` numbers the candidates across speeches, with -1 for none.
    """
    length, width = people.shape[1:]
    apart = 1 - np.eye(width)
    apart[0, 0] = 1
    emitted = _scaled(speakers)[..., :, None] * _scaled(addressees)[..., None, :] * apart
    weights = _scaled(moves)[..., None, None]

    def same(one: int, other: int) -> Array:
        ours = people[:, one, :, None]
        return np.asarray((ours == people[:, other, None, :]) & (ours >= 0), np.float64)

    pairs = np.ones_like(emitted)
    for at in range(length - 1, 0, -1):
        flows = _flows(_normal(pairs[:, at] * emitted[:, at]), same(at, at - 1))
        pairs[:, at - 1] = (flows * weights[:, at, _BACKWARDS]).sum(1)
    taken = np.zeros_like(moves)
    forward = _normal(emitted[:, 0])
    pairs[:, 0] = _normal(pairs[:, 0] * forward)
    for at in range(1, length):
        flows = _flows(forward, same(at - 1, at)) * weights[:, at] * emitted[:, at, None]
        forward = _normal(flows.sum(1))
        taken[:, at] = (flows * pairs[:, at, None]).sum((2, 3))
        taken[:, at] /= taken[:, at].sum(1, keepdims=True)
        pairs[:, at] = _normal(pairs[:, at] * forward)
    return Posterior(pairs, taken)


def _flows(mass: Array, same: Array) -> Array:
    """(batch, move, speaker, addressee): how much of the mass reaches each pair by each move."""
    stay = same.transpose(0, 2, 1) @ mass @ same
    swap = stay.transpose(0, 2, 1)
    spoke, heard = mass.sum(2)[:, None] @ same, mass.sum(1)[:, None] @ same
    flows = np.empty((len(mass), len(MOVES), *mass.shape[1:]))
    flows[:, 0], flows[:, 1] = swap, stay
    flows[:, 2], flows[:, 3] = heard.transpose(0, 2, 1) - swap, spoke - swap
    flows[:, 4], flows[:, 5] = spoke.transpose(0, 2, 1) - stay, heard - stay
    flows[:, 6] = 1 - flows[:, :6].sum(1)
    return flows.clip(_FLOOR)


def _scaled(scores: Array) -> Array:
    scaled: Array = np.exp(scores - scores.max(-1, keepdims=True))
    return scaled


def _normal(mass: Array) -> Array:
    total: Array = mass.sum((1, 2), keepdims=True)
    return mass / total
