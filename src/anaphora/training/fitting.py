"""The optimisation loop."""

import os
import time
from collections.abc import Callable

import torch
from torch.utils.data import DataLoader

from anaphora.engines.learned.network.modules import Network
from anaphora.model import SettingsError
from anaphora.training.batches import precision
from anaphora.training.checkpoint import Checkpoint
from anaphora.training.loss import losses
from anaphora.training.recipe import Recipe
from anaphora.training.sampling import Batches

Report = Callable[[int, int, str], None]
"""Told the steps done, the steps expected and a note."""

SECONDS_PER_CHECKPOINT = 60
"""For a model of the shipped size. A larger one is saved less often."""
_WARM_UP = 0.06


def fit(
    network: Network,
    batches: Batches,
    recipe: Recipe,
    steps: int,
    checkpoint: Checkpoint,
    report: Report,
) -> int:
    """Train until `steps` are done or `recipe.minutes` are spent, and give the steps done."""
    device = next(network.parameters()).device
    optimiser = _optimiser(network, recipe)
    step, spent = checkpoint.restore(network, optimiser)
    workers = min(7, (os.cpu_count() or 1) // 2) if device.type == "cuda" else 0
    loader = DataLoader(
        batches, None, sampler=range(step, steps), num_workers=workers, pin_memory=workers > 0
    )
    began, saved = time.monotonic() - spent, time.monotonic()
    trained = sum(p.numel() for p in network.parameters() if p.requires_grad)
    patience = SECONDS_PER_CHECKPOINT * max(1, trained / 3e7)
    recent = []
    network.train()
    for batch in loader:
        elapsed = time.monotonic() - began
        done = max((step + 0.5) / steps, elapsed / 60 / recipe.minutes if recipe.minutes else 0)
        if done >= 1:
            break
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        torch.manual_seed(recipe.seed * 1_000_003 + step)
        with precision(device):
            moved = {name: tensor.to(device, non_blocking=True) for name, tensor in batch.items()}
            parts = losses(network, moved, recipe.states)
        parts.sum().backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        step += 1
        recent.append(parts.detach())
        # Reading a loss makes a GPU wait, so that is done seldom.
        if device.type == "cpu" or step % 50 == 0:
            recent = recent[-50:]
            report(step, min(steps, round(step / done)), _note(torch.stack(recent).mean(0)))
        if time.monotonic() - saved > patience:
            checkpoint.save(network, optimiser, step, elapsed)
            saved = time.monotonic()
    return step


def _optimiser(network: Network, recipe: Recipe) -> torch.optim.Optimizer:
    groups = [
        {
            "params": [
                parameter
                for name, parameter in network.named_parameters()
                if name.startswith("reader.encoder.") == encoder
                and (parameter.ndim > 1) == matrix
                and parameter.requires_grad
            ],
            "peak": peak,
            "weight_decay": 0.02 if matrix else 0.0,
        }
        for encoder, peak in zip((True, False), recipe.rates(), strict=True)
        for matrix in (True, False)
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-7, fused=True)


def _note(loss: torch.Tensor) -> str:
    if not loss.isfinite().all():
        raise SettingsError("training has diverged", "Lower `rate` and `head_rate` in a recipe.")
    spans, classes, *links, states = loss.tolist()
    note = f"loss: spans {spans:.3f}, classes {classes:.3f}, links {sum(links):.3f}"
    return f"{note}, states {states:.3f}" if states else note
