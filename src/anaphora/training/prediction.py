"""Labelling passages with a network in training, many at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import torch
from scipy.special import expit
from torch import Tensor
from torch.nn.functional import layer_norm, pad

from anaphora.engines.learned.network.modules import NEVER, entity_scores
from anaphora.engines.learned.spans import ZERO, select
from anaphora.engines.learned.words import Floats, Integers
from anaphora.model import FORMS, SCHEMES, Scheme
from anaphora.training.batches import Reading, by_word, collate, encode, padded, precision
from anaphora.training.examples import ENTITY, SPAN, STATE_UNIT, WHOLE, Example
from anaphora.training.model import Model

PASSAGE = 2400
"""The most words that are labelled as one text, since pairs grow with their square."""
_POSSIBLE = -4.0
"""The span score from which a span's chance is kept."""


@torch.no_grad()
def predict(model: Model, passages: Sequence[Example], schemes: Sequence[Scheme]) -> list[Example]:
    """The passages with the model's labels, doubts and states. Memory is unbounded here."""
    model.network.eval()
    device = next(model.network.parameters()).device
    done: dict[int, Example] = {}
    for group in _groups(passages, 150_000 if device.type == "cuda" else PASSAGE):
        bare = [Example(passages[i].words, {}, passages[i].language) for i in group]
        about = model.description.of(bare[0].language)
        batch, texts = collate(bare, model.vocabulary, about.window, about.context)
        batch = {name: tensor.to(device) for name, tensor in batch.items()}
        rows = torch.arange(len(group), device=device)
        with precision(device):
            states = encode(model.network, batch)
            for scheme in schemes:
                number = torch.tensor([SCHEMES.index(scheme)], device=device)
                reading = Reading(model.network, batch, states, rows, number)
                found = _label(reading, about.thresholds[scheme], about.zeros)
                for passage, pieces, (labels, doubts) in zip(bare, texts, found, strict=True):
                    for table in (labels, doubts):
                        table[:, SPAN] = pieces.words(table[:, SPAN])
                    passage.doubts[scheme] = doubts
                    shared = np.bincount(labels[:, ENTITY])[labels[:, ENTITY]] > 1
                    passage.labels[scheme] = labels[shared] if scheme == "ontonotes" else labels
        standard = layer_norm(by_word(states.float(), batch), states.shape[2:])
        rounded = (STATE_UNIT * standard).round().clamp(-127, 127).to(torch.int8).cpu().numpy()
        for index, passage, own in zip(group, bare, rounded, strict=True):
            done[index] = replace(passage, states=own[: len(passage.words)])
    return [done[index] for index in range(len(passages))]


def _groups(passages: Sequence[Example], words: int) -> Iterator[list[int]]:
    order = sorted(range(len(passages)), key=lambda index: -len(passages[index].words))
    while order:
        count = max(1, words // len(passages[order[0]].words))
        yield order[:count]
        order = order[count:]


def _label(reading: Reading, threshold: float, zeros: bool) -> Iterator[tuple[Integers, Integers]]:
    """Each text's labels and doubts, with spans in pieces."""
    scores = reading.span_scores().cpu().numpy()
    chosen = [select(own, threshold) for own in scores]
    spans = padded(chosen).to(reading.states.device)
    pairs, classes = reading.compare(spans)
    if not zeros:
        classes[..., ZERO] = -torch.inf
    forms, types = classes[..., : len(FORMS)].argmax(2), classes[..., len(FORMS) :].argmax(2)
    entities, rivals, shares = _link(pairs)
    labels = torch.cat([spans, torch.stack([entities, forms, types], 2)], 2).cpu().numpy()
    seconds = torch.stack([rivals, shares], 2).cpu().numpy()
    for own, found, rows, second in zip(scores, chosen, labels, seconds, strict=True):
        yield rows[: len(found)].copy(), _doubts(own, found, second[: len(found)])


def _doubts(scores: Floats, chosen: Integers, seconds: Integers) -> Integers:
    table = np.zeros((*scores.shape, 2), np.int64)
    table[chosen[:, 0], chosen[:, 1] - chosen[:, 0]] = seconds
    firsts, widths = np.nonzero(scores > _POSSIBLE)
    chances = np.rint(WHOLE * expit(scores[firsts, widths])).astype(np.int64)
    return np.column_stack([firsts, firsts + widths, chances, table[firsts, widths]])


def _link(pairs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Each mention's entity, its second choice, and the share of that choice."""
    texts, _, count, _ = pairs.shape
    entities = torch.arange(count, device=pairs.device).repeat(texts, 1)
    rivals, shares = torch.zeros_like(entities), torch.zeros_like(entities)
    one = torch.ones((), device=pairs.device).expand(texts, 1, count)
    for index in range(1, count):
        row = pairs[:, :, index : index + 1, :index]
        scores = entity_scores(row, entities[:, :index], one[..., :index])[:, 0]
        # Column 0 is a new entity, which is chosen if it outweighs all the others together.
        choice = ((scores.argmax(1) + 1) * (scores.logsumexp(1) > 0))[:, None]
        scores = pad(scores, (1, 0))
        second, rival = scores.scatter(1, choice, NEVER).max(1)
        entities[:, index] = (choice[:, 0] - 1).where(choice[:, 0] > 0, index)
        rivals[:, index] = rival - 1
        shares[:, index] = (WHOLE * (second - scores.gather(1, choice)[:, 0]).sigmoid()).round()
    return entities, rivals, shares
