"""Fitting the weights that tell who speaks to whom, with torch's Adam."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import dropout, pad, relu

from anaphora import fitted
from anaphora.fitted import Scorer
from anaphora.model import Language
from anaphora.people.speech.attribution import CONFIDENCE, NEVER, confidence_features, uncalibrated
from anaphora.people.speech.chain import MOVES, advance, matches, two_people
from anaphora.people.speech.features import SPEAKERS, TURNS
from anaphora.people.speech.scene import CANDIDATES
from anaphora.people.speech.states import SIZE, SPEAKER_STATES, TURN_STATES, projection_task
from anaphora.training.recipe import CorpusEntry
from anaphora.training.regression import fit_logistic
from anaphora.training.speaker_examples import Examples, examples, scene_of
from anaphora.training.speaker_labels import Labelled, labelled_corpora

_LENGTH, _BATCH = 16, 32
"""Speeches in a sequence, and sequences in a step."""
_EPOCHS, _FEWEST_STEPS = 6, 40
_UNITS, _TURN_UNITS = 32, 16
_DROPOUT, _STATE_DROPOUT = 0.12, 0.25
_FEWEST = 500
"""Labelled speeches. With fewer, a model keeps to the shipped weights."""
_HELD_OUT = 5
"""One text in so many tells whether a model's own weights do better."""
_GENTLE, _NEAR = 0.25, 4.0
"""How the learning rates and the decays change for shipped weights that are fitted further."""


class Weights(NamedTuple):
    """Those of `SPEAKERS` and of `TURNS`, whose tables have a last row for `Labelled.hidden`, then
    the projection of the states and what is read from it.
    """

    direct: Tensor
    inward: Tensor
    unit_bias: Tensor
    outward: Tensor
    moves: Tensor
    move_bias: Tensor
    turn_inward: Tensor
    turn_bias: Tensor
    turn_outward: Tensor
    projection: Tensor
    speaker_states: Tensor
    turn_states: Tensor

    @classmethod
    def zeros(cls, width: int) -> "Weights":
        """Zeros, for states of this width."""
        features, turns, moves = len(SPEAKERS.features) + 1, len(TURNS.features) + 1, len(MOVES)
        shapes = (
            *((features, 2), (features, _UNITS), (_UNITS,), (_UNITS, 2), (turns, moves), (moves,)),
            *((turns, _TURN_UNITS), (_TURN_UNITS,), (_TURN_UNITS, moves), (width, SIZE)),
            *((len(SPEAKER_STATES.features), 2), (len(TURN_STATES.features), moves)),
        )
        return cls(*map(torch.zeros, shapes))

    @classmethod
    def shipped(cls, language: Language, width: int) -> "Weights":
        """The weights of a model that has none of its own. They make nothing of its states."""
        ranker, turns = (fitted.load(task, None, language) for task in (SPEAKERS, TURNS))
        assert ranker.hidden and turns.hidden
        arrays = ranker.weights, *ranker.hidden, turns.weights, turns.bias, *turns.hidden
        own = [torch.tensor(array) for array in arrays]
        own = [pad(t, (0, 0, 0, 1)) if n in (0, 1, 4, 6) else t for n, t in enumerate(own)]
        return cls(*own, *cls.zeros(width)[len(own) :])

    def save(self, model: Path, language: Language) -> None:
        """Store them in a model's folder."""
        w = Weights._make(weight.detach().numpy() for weight in self)._asdict()

        def unbiased(task: fitted.Task, weights: NDArray[np.float32]) -> Scorer:
            return Scorer(task, weights, np.zeros(weights.shape[1], np.float32))

        ranking = w["inward"][:-1], w["unit_bias"], w["outward"]
        turning = w["turn_inward"][:-1], w["turn_bias"], w["turn_outward"]
        scorers = [
            # A bias would be the same for every candidate.
            Scorer(SPEAKERS, w["direct"][:-1], np.zeros(2, np.float32), ranking),
            Scorer(TURNS, w["moves"][:-1], w["move_bias"], turning),
        ]
        if width := len(self.projection):
            scorers += [
                unbiased(projection_task(width), w["projection"]),
                unbiased(SPEAKER_STATES, w["speaker_states"]),
                unbiased(TURN_STATES, w["turn_states"]),
            ]
        for scorer in scorers:
            fitted.save(scorer, model, language)


_SCHEDULE = {
    "direct": (0.03, 1.5e-4),
    "moves": (0.06, 1e-4),
    "move_bias": (0.06, 1e-4),
    **dict.fromkeys(("inward", "outward", "turn_inward", "turn_outward"), (0.01, 1e-3)),
    **dict.fromkeys(("unit_bias", "turn_bias"), (0.01, 0.0)),
    "projection": (0.002, 3e-3),
    **dict.fromkeys(("speaker_states", "turn_states"), (0.005, 1e-3)),
}
"""Each weight's learning rate and decay."""
_OF_STATES = ("projection", "speaker_states", "turn_states")


def fit(data: Examples, start: Weights | None = None, seed: int = 0) -> Weights:
    """Return the weights under which the labels are likeliest, whatever they leave open.

    Args:
        data: The labelled speeches.
        start: Weights to begin from and stay near. By default they are random, and drawn to zero.
        seed: Of the order, the dropout and any random weights.
    """
    torch.manual_seed(seed)
    base = start or Weights.zeros(data.vectors.shape[1])
    changes, groups = [], []
    for name, weight in base._asdict().items():
        (rate, decay), further = _SCHEDULE[name], start and name not in _OF_STATES
        spread = 0 if further else 0.02 if name in _OF_STATES else 0.05
        changes.append((torch.randn_like(weight) * spread).requires_grad_())
        rate, decay = (rate * _GENTLE, decay * _NEAR) if further else (rate, decay)
        groups.append({"params": changes[-1:], "lr": rate, "weight_decay": decay})
    optimiser = torch.optim.Adam(groups, betas=(0.9, 0.99))
    random = np.random.default_rng(seed)
    batches: list[NDArray[np.int64]] = []
    epochs = 0
    while epochs < _EPOCHS or len(batches) < _FEWEST_STEPS:
        order = random.permutation(_sequences(data, int(random.integers(_LENGTH))))
        batches += np.array_split(order, max(1, round(len(order) / _BATCH)))
        epochs += 1
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))

    def weights() -> Weights:
        return Weights(*map(torch.add, base, changes))

    for batch in batches:
        optimiser.zero_grad()
        (_loss(weights(), data.rows(batch), True) / batch.size).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    return Weights(*(weight.detach() for weight in weights()))


def loss(weights: Weights, data: Examples) -> float:
    """The negative log likelihood of the labels."""
    return float(_loss(weights, data.rows(_sequences(data, 0)), False))


def _sequences(data: Examples, start: int) -> NDArray[np.int64]:
    """(sequence, speech): the speeches in runs of one length. The last run wraps around."""
    count = len(data.steps)
    length = min(_LENGTH, count)
    return (np.arange(start, start + count, length)[:, None] + np.arange(length)) % count


def _loss(weights: Weights, data: Examples, training: bool) -> Tensor:
    """All paths through some sequences, against those that the labels allow."""
    scores, moves = _scores(weights, data, training)
    free = scores.double().where(torch.from_numpy(data.possible), NEVER)
    both = torch.stack([free, free.where(torch.from_numpy(data.right), NEVER)]).exp()
    emitted = both[..., :, None, 0] * both[..., None, :, 1] * torch.tensor(two_people(CANDIDATES))
    moves = moves.double().softmax(-1)[..., None, None]
    same = torch.tensor(matches(data.people[:, :-1], data.people[:, 1:])).double().unbind(1)
    first, *later = emitted.unbind(2)
    forward, sums = first, [first.sum((-1, -2), keepdim=True)]
    for scored, kept, move in zip(later, same, moves.unbind(1)[1:], strict=True):
        forward = advance(forward / sums[-1], kept, move.unbind(1)) * scored
        sums.append(forward.sum((-1, -2), keepdim=True))
    every, allowed = torch.stack(sums, 1).log().flatten(1).sum(1)
    return torch.sub(every, allowed)


def _scores(w: Weights, data: Examples, training: bool) -> tuple[Tensor, Tensor]:
    """As `attribution` scores the candidates and the moves."""
    hidden = torch.from_numpy(data.hidden).float()[..., None]
    step = torch.cat([torch.from_numpy(data.steps), hidden], -1)
    flags = hidden[..., None].expand(-1, -1, CANDIDATES, 1)
    features = torch.cat([torch.from_numpy(data.features).float(), flags], -1)
    # A feature is dropped for all of a speech's candidates at once.
    features *= dropout(torch.ones_like(features[..., :1, :]), _DROPOUT, training)
    units = dropout(relu(features @ w.inward + w.unit_bias), _DROPOUT, training)
    scores = features @ w.direct + units @ w.outward
    moves = step @ w.moves + w.move_bias + relu(step @ w.turn_inward + w.turn_bias) @ w.turn_outward

    def projected(rows: NDArray[np.int64]) -> Tensor:
        distinct, back = np.unique(rows, return_inverse=True)
        vectors = torch.from_numpy(data.vectors[distinct]).float() @ w.projection
        found = vectors[torch.from_numpy(back.reshape(rows.shape))].flatten(-2)
        return dropout(found, _STATE_DROPOUT, training)

    said = projected(data.said)
    gendered = torch.from_numpy(data.genders)[..., None] * said[..., None, :]
    scores = scores + torch.cat([projected(data.nearest), gendered], -1) @ w.speaker_states
    return scores, moves + torch.cat([said, said.roll(1, -2)], -1) @ w.turn_states


def calibrate(texts: Iterable[Labelled], model: Path, language: Language) -> None:
    """Fit and store a model's `CONFIDENCE`, on texts that its weights were not fitted on."""
    rows, outcomes = [], []
    for text in texts:
        scene = scene_of(text)
        states = text.states
        if states and (projection := fitted.own(projection_task(states.width), model, language)):
            states = states._replace(vectors=projection.scores(states.vectors).astype(np.float16))  # type: ignore[arg-type]
        verdicts = uncalibrated(scene, {}, model, states)
        for (number, side), wanted in text.labels.items():
            if not side and (speaker := verdicts[number].speakers[0][0]):
                speech = scene.script.speeches[number]
                rows.append(confidence_features(scene, speech, verdicts[number]))
                outcomes.append(speaker in wanted or (not wanted and not speaker.person))
    fitted.save(fit_logistic(CONFIDENCE, CONFIDENCE.table(rows), outcomes, 4), model, language)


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
    data = examples(text for number, text in enumerate(texts) if number % _HELD_OUT)
    held_out = examples(texts[::_HELD_OUT])
    if not (len(data.steps) and len(held_out.steps)):
        return 0
    shipped = Weights.shipped(language, data.vectors.shape[1])
    own = fit(data, shipped)
    if loss(own, held_out) >= loss(shipped, held_out):
        return 0
    own.save(model, language)
    calibrate(texts[::_HELD_OUT], model, language)
    return count
