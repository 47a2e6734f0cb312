"""Low-rank adapters (Hu and colleagues 2021) on an encoder whose own weights never change."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from anaphora.engines.learned.network import integers

_GAIN = 2.0


def layers_of(encoder: Any) -> nn.ModuleList:
    """The stack of an encoder's transformer layers."""
    stacks = (part for part in encoder.modules() if isinstance(part, nn.ModuleList))
    return next(stack for stack in stacks if len(stack) == encoder.config.num_hidden_layers)


class AdaptedLinear(nn.Module):
    """A frozen linear layer, to which `up @ down` is added unless `rank` is 0."""

    smoothing: Tensor
    """Multiplies the input before it is rounded, so that its few huge channels do not take up the
    whole range (Xiao and colleagues 2023). The weights are divided by it."""
    packed: integers.PackedMatrix | None = None

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight, self.bias, self.rank = base.weight, base.bias, rank
        self.register_buffer("smoothing", torch.ones(base.in_features))
        if rank:
            bound = _GAIN * base.in_features**-0.5
            self.down = nn.Parameter(torch.empty(rank, base.in_features).uniform_(-bound, bound))
            self.up = nn.Parameter(torch.zeros(base.out_features, rank))

    def use_integers(self) -> None:
        """From now on, multiply by the frozen weights in 8 bits, forward and backward."""
        self.packed = integers.PackedMatrix(self.weight.detach() / self.smoothing)

    def forward(self, inputs: Tensor) -> Tensor:
        if self.packed is None:
            outputs = linear(inputs, self.weight, self.bias)
        else:
            rows = (inputs * self.smoothing).flatten(0, -2)
            outputs = integers.multiply(rows, self.packed).view(*inputs.shape[:-1], -1)
            outputs = outputs if self.bias is None else outputs + self.bias
        return outputs + linear(linear(inputs, self.down), self.up) if self.rank else outputs


def adapt(encoder: Any, rank: int, frozen: int) -> None:
    """Freeze an encoder, and give an adapter to each matrix above its first `frozen` layers."""
    encoder.requires_grad_(False)
    for number, layer in enumerate(layers_of(encoder)):
        for name, part in list(layer.named_modules()):
            if isinstance(part, nn.Linear):
                layer.set_submodule(name, AdaptedLinear(part, rank if number >= frozen else 0))


def adapted(encoder: nn.Module) -> dict[str, AdaptedLinear]:
    """An encoder's frozen linear layers, by name."""
    return {name: m for name, m in encoder.named_modules() if isinstance(m, AdaptedLinear)}


@torch.no_grad()
def smooth(encoder: nn.Module, read: Callable[[], object]) -> None:
    """Set each layer's `smoothing` from the inputs that it gets during one call of `read`."""

    def measure(layer: AdaptedLinear, inputs: tuple[Tensor]) -> None:
        peaks = inputs[0].abs().flatten(0, -2).amax(0)
        usual = peaks.median()
        layer.smoothing.copy_((usual / peaks.clamp(min=usual)).sqrt())

    hooks = [layer.register_forward_pre_hook(measure) for layer in adapted(encoder).values()]
    read()
    for hook in hooks:
        hook.remove()


def accelerate(encoder: Any) -> None:
    """Run the frozen weights in 8 bits, with the rounding compiled into the layers around it.

    Does nothing on a GPU, or on a processor that would gain nothing.
    """
    if next(encoder.parameters()).device.type != "cpu" or not integers.supported():
        return
    for part in adapted(encoder).values():
        part.use_integers()
    # Layers with and without adapters or gradients, and batches of one window, each compile apart.
    torch._dynamo.config.recompile_limit = 64
    options: dict[str, Any] = {"pattern_matcher": False}  # It would fuse plain attention again.
    for layer in layers_of(encoder):
        layer.forward = torch.compile(layer.forward, dynamic=True, options=options)
