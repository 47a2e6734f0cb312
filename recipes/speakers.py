"""Fit the weights that tell who speaks to whom.

    python -m recipes.speakers CORPORA

It resolves the texts of `recipes/speaker_labels.py` with the shipped models, which takes five to
ten minutes, and writes `people/speech/speakers.safetensors`. Run it after retraining a model.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save_file

from anaphora.people.identities import Identity
from anaphora.people.speech.chain import MOVES, posterior
from anaphora.people.speech.features import CANDIDATES, evidence
from anaphora.people.speech.ranker import NEVER, WEIGHTS, Ranker
from recipes.speaker_labels import Labelled, training_texts

LENGTH, BATCH = 24, 8
"""Speeches in a sequence, and sequences in a step."""
UNITS, EPOCHS, DROPOUT = 24, 10, 0.1
RATES = Ranker(0.03, 0.01, 0.01, 0.02, 0.08)
DECAYS = Ranker(5e-4, 3e-3, 0, 3e-3, 2e-4)


class Sequences(NamedTuple):
    """Conversations cut and padded to one length. The first axes are sequence and speech."""

    features: NDArray[np.float32]
    steps: NDArray[np.float32]
    people: NDArray[np.int64]
    possible: NDArray[np.bool_]
    """(..., candidate, 2): whether there is such a candidate for speaker and for addressee."""
    right: NDArray[np.bool_]
    """(..., candidate, 2): whether the labels allow it as the speaker and as the addressee."""


def sequences(texts: list[Labelled]) -> Sequences:
    """The features and labels of these texts.

    An author writes a tag where the turns do not tell, so a speech whose tag was hidden is no
    fair sample of those without one. One more feature marks it and takes up that difference.
    """
    return Sequences(*map(np.array, zip(*(s for t in texts for s in _cut(t)), strict=True)))


def _cut(text: Labelled) -> Iterator[Sequences]:
    found = list(evidence(text.reading.script, text.reading.who))
    numbers = {None: -1}
    for start in range(0, len(found), LENGTH):
        width, moves = found[0].features.shape[1], len(found[0].step)
        part = Sequences(
            np.zeros((LENGTH, CANDIDATES, width + 1), np.float32),
            np.zeros((LENGTH, moves + 1), np.float32),
            np.full((LENGTH, CANDIDATES), -1),
            np.tile((np.arange(CANDIDATES) == 0)[:, None], (LENGTH, 1, 2)),
            np.ones((LENGTH, CANDIDATES, 2), np.bool_),
        )
        for at, (candidates, features, step, possible) in enumerate(found[start : start + LENGTH]):
            count, hidden = len(candidates), start + at in text.hidden
            part.features[at, :count] = np.column_stack([features, [hidden] * count])
            part.steps[at] = [*step, hidden]
            part.people[at, :count] = [numbers.setdefault(c, len(numbers)) for c in candidates]
            part.possible[at, :count] = np.column_stack([possible, [True] * count])
            for side in (0, 1):
                if (wanted := text.labels.get((start + at, side))) is not None:
                    allowed = part.possible[at, :count, side]
                    if (right := _right(candidates, wanted) & allowed).any():
                        part.right[at, :count, side] = right
            if np.count_nonzero(part.right[at, :count].any(1)) == 1:
                part.right[at, :, 1] = True  # The labels have someone talk to themself.
        yield part


def _right(candidates: list[Identity | None], wanted: set[Identity]) -> NDArray[np.bool_]:
    """Of the pieces into which the engine split the right person, those with a name are best."""
    found = [candidate for candidate in candidates if candidate in wanted]
    best = [candidate for candidate in found if candidate.person] or found or [None]
    return np.array([candidate in best for candidate in candidates])


def fit(data: Sequences, seed: int = 0) -> Ranker:
    """Maximise the likelihood of the labels, summed over all that they leave open, with Adam."""
    random, width = np.random.default_rng(seed), data.features.shape[-1]
    shapes = (width, 2), (width, UNITS), (UNITS,), (UNITS, 2), (data.steps.shape[-1], len(MOVES))
    ranker = Ranker(*(random.normal(0, 0.05, shape).astype(np.float32) for shape in shapes))
    means, squares = ([np.zeros_like(weight) for weight in ranker] for _ in range(2))
    batches = [
        batch
        for _ in range(EPOCHS)
        for batch in np.array_split(random.permutation(len(data.steps)), len(data.steps) // BATCH)
    ]
    for step, batch in enumerate(batches, 1):
        gradients = _gradients(ranker, Sequences(*(array[batch] for array in data)), random)
        parts = zip(ranker, gradients, means, squares, RATES, DECAYS, strict=True)
        for weight, gradient, mean, square, peak, decay in parts:
            rate = peak * (1 - step / len(batches))
            gradient = gradient / (BATCH * LENGTH) + decay * weight
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weight -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    direct, hidden, bias, output, moves = ranker
    return Ranker(direct[:-1], hidden[:-1], bias, output, moves[:-1])


def _gradients(ranker: Ranker, batch: Sequences, random: np.random.Generator) -> Ranker:
    """Of the negative log likelihood: expectations without the labels, less those with them."""
    rows = batch.features.reshape(-1, batch.features.shape[-1])
    units = ranker.units(rows)
    kept = (
        (random.random(units.shape, np.float32) > DROPOUT) * (units > 0) / np.float32(1 - DROPOUT)
    )
    scores = (rows @ ranker.direct + (units * kept) @ ranker.output).reshape(batch.right.shape)
    free = np.where(batch.possible, scores.astype(np.float64), NEVER)
    both = np.concatenate([free, np.where(batch.right, free, NEVER)])
    moves, people = (np.concatenate([a, a]) for a in (batch.steps @ ranker.moves, batch.people))
    pairs, taken = (
        np.subtract(*np.split(array, 2)).astype(np.float32)
        for array in posterior(both[..., 0], both[..., 1], moves.astype(np.float64), people)
    )
    errors = np.stack([pairs.sum(3), pairs.sum(2)], -1).reshape(-1, 2)
    inner = errors @ ranker.output.T * kept
    steps = np.einsum("btf,btm->fm", batch.steps, taken)
    return Ranker(rows.T @ errors, rows.T @ inner, inner.sum(0), (units * kept).T @ errors, steps)


if __name__ == "__main__":
    save_file(fit(sequences(list(training_texts(Path(sys.argv[1])))))._asdict(), WEIGHTS)
