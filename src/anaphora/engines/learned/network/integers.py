"""Products with a frozen matrix in 8 bits, forward and backward, on an x86 processor."""

from typing import Any
from weakref import WeakValueDictionary

import torch
from torch import Tensor

from anaphora.engines.learned.rounding import MATRIX_LEVELS

_LEVELS = 127
_ZERO = 128


def supported() -> bool:
    """Whether this processor multiplies integers faster than floats."""
    return torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")


class PackedMatrix:
    """A matrix rounded as it is for export, and laid out for oneDNN in both directions.

    `torch._int_mm` would be simpler, but without VNNI it is a hundred times slower.
    """

    def __init__(self, weight: Tensor) -> None:
        integers, steps = _rounded(weight, MATRIX_LEVELS)
        self.steps = steps[:, 0]
        sides = (integers.to(torch.int8), integers.T.contiguous().to(torch.int8))
        self.sides = [torch.ops.onednn.qlinear_prepack(side, None) for side in sides]
        # A compiled graph takes only plain tensors, so it finds the packed ones by this.
        self.handle = torch.tensor(id(self))
        _MATRICES[id(self)] = self

    def __deepcopy__(self, _: object) -> "PackedMatrix":
        # oneDNN's tensors cannot be copied, and these never change.
        return self


_MATRICES: WeakValueDictionary[int, PackedMatrix] = WeakValueDictionary()


def multiply(rows: Tensor, matrix: PackedMatrix) -> Tensor:
    """Nearly `rows @ weight.T`, with a gradient for `rows` alone."""
    product: Tensor = _Product.apply(rows, matrix.handle, matrix.steps)  # type: ignore[no-untyped-call]
    return product


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, handle: Tensor, steps: Tensor) -> Tensor:
        context.save_for_backward(handle, steps)
        context.size = rows.shape[1]
        return _through(rows, handle, 0, len(steps)) * steps

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        handle, steps = context.saved_tensors
        return _through(gradient * steps, handle, 1, context.size), None, None


def _through(rows: Tensor, handle: Tensor, side: int, size: int) -> Tensor:
    rounded, scales = _rounded(rows.float(), _LEVELS)
    product: Tensor = _kernel((rounded + _ZERO).to(torch.uint8), handle, side, size)
    return product * scales


@torch.library.custom_op("anaphora::integer_product", mutates_args=())
def _kernel(rows: Tensor, handle: Tensor, side: int, size: int) -> Tensor:
    packed = _MATRICES[int(handle)].sides[side]
    scales, zeros = torch.ones(size), torch.zeros(size, dtype=torch.long)
    product: Tensor = torch.ops.onednn.qlinear_pointwise(
        rows, 1.0, _ZERO, packed, scales, zeros, None, 1.0, 0, torch.float32, "none", [], ""
    )
    return product


@_kernel.register_fake
def _shape(rows: Tensor, handle: Tensor, side: int, size: int) -> Tensor:
    return rows.new_empty((rows.shape[0], size), dtype=torch.float32)


def _rounded(rows: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    scales = rows.abs().amax(1, keepdim=True).clamp(min=1e-30) / levels
    return (rows * (1 / scales)).round(), scales
