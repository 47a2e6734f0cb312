"""Fitting the weights that tell who speaks to whom, with torch's Adam."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import dropout, relu

from anaphora import fitted
from anaphora.fitted import Scorer
from anaphora.model import Language
from anaphora.people.identities import Identity
from anaphora.people.speech.attribution import NEVER
from anaphora.people.speech.chain import MOVES, advance, matches, two_people
from anaphora.people.speech.features import CANDIDATES, SPEAKERS, TURNS, evidence, steps
from anaphora.training.recipe import CorpusEntry
from anaphora.training.speaker_labels import Labelled, labelled_corpora

_LENGTH, _BATCH = 24, 8
"""Speeches in a sequence, and sequences in a step."""
_UNITS, _EPOCHS, _DROPOUT = 24, 10, 0.1
_FEWEST = 500
"""Labelled speeches. With fewer, a model keeps to the shipped weights."""
_HELD_OUT = 5
"""One text in so many tells whether a model's own weights do better."""
_GENTLE = 0.1
"""The share of the learning rates with which shipped weights are fitted further."""


class Weights(NamedTuple):
    """Those of `SPEAKERS`, then of `TURNS`. Each table has a last row for `Labelled.hidden`."""

    direct: Tensor
    inward: Tensor
    unit_bias: Tensor
    outward: Tensor
    moves: Tensor
    move_bias: Tensor

    @classmethod
    def of(cls, ranker: Scorer, turns: Scorer) -> "Weights":
        """The weights of two scorers."""
        assert ranker.hidden
        inward, bias, outward = ranker.hidden
        tables = (np.pad(t, ((0, 1), (0, 0))) for t in (ranker.weights, inward, turns.weights))
        direct, inward, moves = tables
        return cls(*map(torch.tensor, (direct, inward, bias, outward, moves, turns.bias)))

    def save(self, model: Path, language: Language) -> None:
        """Store them in a model's folder."""
        direct, inward, bias, outward, moves, move_bias = (w.detach().numpy() for w in self)
        # A bias would be the same for every candidate.
        ranker = Scorer(
            SPEAKERS, direct[:-1], np.zeros(2, np.float32), (inward[:-1], bias, outward)
        )
        for scorer in (ranker, Scorer(TURNS, moves[:-1], move_bias)):
            fitted.save(scorer, model, language)


_RATES = (0.03, 0.01, 0.01, 0.02, 0.08, 0.08)
_DECAYS = (5e-4, 3e-3, 0, 3e-3, 2e-4, 2e-4)


class Sequences(NamedTuple):
    """Conversations cut and padded to one length. The first axes are sequence and speech."""

    features: NDArray[np.float32]
    steps: NDArray[np.float32]
    people: NDArray[np.int64]
    possible: NDArray[np.bool_]
    """(..., candidate, 2): whether there is such a candidate for speaker and for addressee."""
    right: NDArray[np.bool_]
    """(..., candidate, 2): whether the labels allow it as the speaker and as the addressee."""


def sequences(texts: Iterable[Labelled]) -> Sequences:
    """The features and labels of some texts, of which at least one has speech."""
    return Sequences(*map(np.array, zip(*(s for t in texts for s in _cut(t)), strict=True)))


def fit(data: Sequences, start: Weights | None = None, seed: int = 0) -> Weights:
    """Return the weights under which the labels are likeliest, whatever they leave open.

    Args:
        data: The labelled speeches.
        start: Weights to begin from and stay near. By default they are random, and drawn to zero.
        seed: Of the order, the dropout and any random weights.
    """
    torch.manual_seed(seed)
    width, moves = data.features.shape[-1], len(MOVES)
    shapes = (width, 2), (width, _UNITS), (_UNITS,), (_UNITS, 2), (data.steps.shape[-1], moves)
    base = start or Weights(*(torch.zeros(shape) for shape in (*shapes, (moves,))))
    changes = [(torch.randn_like(w) * (0 if start else 0.05)).requires_grad_() for w in base]
    optimiser = torch.optim.Adam(
        [
            {"params": [change], "lr": rate * (_GENTLE if start else 1), "weight_decay": decay}
            for change, rate, decay in zip(changes, _RATES, _DECAYS, strict=True)
        ],
        betas=(0.9, 0.99),
    )
    count = len(data.steps)
    orders = (torch.randperm(count).numpy() for _ in range(_EPOCHS))
    batches = [order[at : at + _BATCH] for order in orders for at in range(0, count, _BATCH)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))

    def weights() -> Weights:
        return Weights(*map(torch.add, base, changes))

    for batch in batches:
        optimiser.zero_grad()
        rows = Sequences(*(array[batch] for array in data))
        (loss(weights(), rows, _DROPOUT) / (_BATCH * _LENGTH)).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    return Weights(*(weight.detach() for weight in weights()))


def loss(weights: Weights, data: Sequences, dropped: float = 0) -> Tensor:
    """The negative log likelihood of the labels: all paths, against those that they allow."""
    features, step, _, possible, right = map(torch.from_numpy, data)
    units = dropout(relu(features @ weights.inward + weights.unit_bias), dropped)
    free = (features @ weights.direct + units @ weights.outward).double().where(possible, NEVER)
    scores = torch.stack([free, free.where(right, NEVER)]).exp()
    emitted = (
        scores[..., :, None, 0] * scores[..., None, :, 1] * torch.tensor(two_people(CANDIDATES))
    )
    moves = (step @ weights.moves + weights.move_bias).double().softmax(-1)[..., None, None]
    same = torch.tensor(matches(data.people[:, :-1], data.people[:, 1:])).double().unbind(1)
    first, *later = emitted.unbind(2)
    forward, sums = first, [first.sum((-1, -2), keepdim=True)]
    for scored, kept, move in zip(later, same, moves.unbind(1)[1:], strict=True):
        forward = advance(forward / sums[-1], kept, move.unbind(1)) * scored
        sums.append(forward.sum((-1, -2), keepdim=True))
    every, allowed = torch.stack(sums, 1).log().flatten(1).sum(1)
    return torch.sub(every, allowed)


def refit(model: Path, corpora: Sequence[CorpusEntry], language: Language) -> int:
    """Fit the shipped weights further for a model, and store them if held-out texts gain by it.

    Args:
        model: The folder of an exported model.
        corpora: Annotated texts, whose *I*, *you* and speech tags show who speaks.
        language: The model's main language.

    Returns:
        How many labelled speeches the stored weights rest on, or 0 if none were stored.
    """
    texts = [text for text in labelled_corpora(model, corpora, language) if text.labels]
    count = sum(not side for text in texts for _, side in text.labels)
    if count < _FEWEST or len(texts) < _HELD_OUT:
        return 0
    shipped = Weights.of(*(fitted.load(task, None, language) for task in (SPEAKERS, TURNS)))
    own = fit(sequences(t for n, t in enumerate(texts) if n % _HELD_OUT), shipped)
    held_out = sequences(texts[::_HELD_OUT])
    if loss(own, held_out) >= loss(shipped, held_out):
        return 0
    own.save(model, language)
    return count


def _cut(text: Labelled) -> Iterator[Sequences]:
    script = text.people.script
    found, turns = list(evidence(script, text.people.who)), steps(script)
    numbers: dict[Identity | None, int] = {None: -1}
    for start in range(0, len(found), _LENGTH):
        part = Sequences(
            np.zeros((_LENGTH, CANDIDATES, len(SPEAKERS.features) + 1), np.float32),
            np.zeros((_LENGTH, len(TURNS.features) + 1), np.float32),
            np.full((_LENGTH, CANDIDATES), -1),
            np.tile((np.arange(CANDIDATES) == 0)[:, None], (_LENGTH, 1, 2)),
            np.ones((_LENGTH, CANDIDATES, 2), np.bool_),
        )
        for at, (candidates, features, possible) in enumerate(found[start : start + _LENGTH]):
            count, hidden = len(candidates), start + at in text.hidden
            part.features[at, :count] = np.column_stack([features, [hidden] * count])
            part.steps[at] = [*turns[start + at], hidden]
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
    found = [candidate for candidate in candidates if candidate and candidate in wanted]
    best = [candidate for candidate in found if candidate.person] or found
    return np.array([c in best if best else c is None for c in candidates])
