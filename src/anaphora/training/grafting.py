"""Giving a new encoder the trained heads of another model, so that no step goes on their basics."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from anaphora.engines.learned.network.modules import Projection
from anaphora.training.batches import collate, encode
from anaphora.training.examples import Example
from anaphora.training.model import Model

_RIDGE = 0.02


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
    projection.centre.copy_(own.mean(0))
    projection.spread.copy_(own.std(0).clamp(min=1e-3))
    own = (own - projection.centre) / projection.spread
    covariance = own.T @ own / len(own) + _RIDGE * torch.eye(own.shape[1], device=device)
    projection.linear.weight.copy_(torch.linalg.solve(covariance, own.T @ wanted / len(own)).T)
    projection.linear.bias.copy_(wanted.mean(0))


def _word_states(model: Model, passages: Sequence[Example]) -> Tensor:
    """Two rows a word: the states of its first and of its last piece."""
    network, about = model.network.eval(), model.description
    device, rows = next(network.parameters()).device, []
    for passage in passages:
        batch, (pieces,) = collate([passage], model.vocabulary, about.window, about.context)
        states = encode(network, {name: tensor.to(device) for name, tensor in batch.items()})[0]
        rows.append(states[torch.from_numpy(np.append(pieces.firsts, pieces.bounds[1:] - 1))])
    return torch.cat(rows)
