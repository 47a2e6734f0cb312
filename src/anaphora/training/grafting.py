"""Joining one model's states to another's by least squares, so that no step goes on that."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from anaphora.engines.learned.network.modules import Projection
from anaphora.training.batches import by_word, collate, encode
from anaphora.training.examples import STATE_UNIT, Example
from anaphora.training.model import Model

_RIDGE = 0.02
_SAMPLE = 100
"""The passages on which a matcher is first fitted."""


@torch.no_grad()
def graft(model: Model, donor: Model, passages: Sequence[Example]) -> None:
    """Copy the donor's heads, and fit the model's projection to the donor's states on `passages`.

    Both then give like states for a word, although their pieces differ.
    """
    network, device = model.network, next(model.network.parameters()).device
    for head in ("spans", "mentions", "pairs"):
        getattr(network, head).load_state_dict(getattr(donor.network, head).state_dict())
    projection, network.reader.projection = network.reader.projection, None
    assert isinstance(projection, Projection)
    own, wanted = (_word_states(each, passages).to(device) for each in (model, donor))
    network.reader.projection = projection
    _regress(projection, own, wanted)


@torch.no_grad()
def matcher(model: Model, examples: Sequence[Example]) -> Projection | None:
    """The map from a model's states to a teacher's that fits best, if any example has those."""
    taught = [example for example in examples if example.states is not None]
    if not taught:
        return None
    passages = [example.crop(0, 200) for example in taught[:: len(taught) // _SAMPLE or 1]]
    own = _word_states(model, passages)
    states = [passage.states for passage in passages if passage.states is not None]
    wanted = torch.from_numpy(np.concatenate(states)).to(own.device) / STATE_UNIT
    projection = Projection(own.shape[1], wanted.shape[1]).to(own.device)
    _regress(projection, own, wanted)
    return projection


def _regress(projection: Projection, own: Tensor, wanted: Tensor) -> None:
    """Set a projection by ridge regression of the rows `wanted` on the rows `own`."""
    projection.centre.copy_(own.mean(0))
    projection.spread.copy_(own.std(0, correction=0).clamp(min=1e-3))
    own = (own - projection.centre) / projection.spread
    covariance = own.T @ own / len(own) + _RIDGE * torch.eye(own.shape[1], device=own.device)
    projection.linear.weight.copy_(torch.linalg.solve(covariance, own.T @ wanted / len(own)).T)
    projection.linear.bias.copy_(wanted.mean(0))


def _word_states(model: Model, passages: Sequence[Example]) -> Tensor:
    network, about = model.network.eval(), model.description
    device, rows = next(network.parameters()).device, []
    for passage in passages:
        batch, _ = collate([passage], model.vocabulary, about.window, about.context)
        batch = {name: tensor.to(device) for name, tensor in batch.items()}
        rows.append(by_word(encode(network, batch), batch)[0, : len(passage.words)])
    return torch.cat(rows)
