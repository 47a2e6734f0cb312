"""Exporting an adapted encoder without its public weights, which `assembly` puts back."""

import json
from pathlib import Path

import onnx
import torch
from safetensors.torch import save
from torch import Tensor, nn
from torch.nn.functional import linear

from anaphora.engines.learned.assembly import PREFIX, file_names
from anaphora.engines.learned.folder import ADAPTERS
from anaphora.engines.learned.network.adapters import AdaptedLinear, adapted, layers_of
from anaphora.engines.learned.network.weights import SCALE, TRANSPOSED
from anaphora.store.files import write_atomically
from anaphora.training.quantisation import SMALLEST


class _Merged(nn.Module):
    """An adapted layer as it runs once its adapter and smoothing are in its weights."""

    smoothing: Tensor

    def __init__(self, layer: AdaptedLinear) -> None:
        super().__init__()
        self.weight, self.bias = layer.weight, layer.bias
        self.register_buffer("smoothing", layer.smoothing)

    def forward(self, inputs: Tensor) -> Tensor:
        inputs = inputs * self.smoothing
        # ONNX Runtime rounds a window on one scale, and a few pieces are far larger than the rest.
        peaks = inputs.abs().amax(-1, keepdim=True) + 1e-12
        outputs = linear(inputs / peaks, self.weight) * peaks
        return outputs if self.bias is None else outputs + self.bias


class Skeleton:
    """Takes the adapters off an encoder, which is then fit only for export."""

    def __init__(self, encoder: nn.Module) -> None:
        self._tensors: dict[str, Tensor] = {}
        self._stored: dict[str, str] = {}
        """By the name of each public matrix, the name of its integers in the graph."""
        for block in layers_of(encoder):
            # A compiled layer cannot be traced.
            vars(block).pop("forward", None)
        for name, part in list(encoder.named_modules()):
            if isinstance(part, nn.Embedding) and part.weight.numel() >= SMALLEST:
                self._stored[name] = f"{PREFIX}{name}.weight"
        for name, layer in adapted(encoder).items():
            self._stored[name] = f"{PREFIX}{name}.weight{TRANSPOSED}"
            self._tensors[f"{PREFIX}{name}.smoothing"] = layer.smoothing
            for side in ("down", "up") if layer.rank else ():
                self._tensors[f"{PREFIX}{name}.{side}"] = getattr(layer, side).to(torch.float16)
            encoder.set_submodule(name, _Merged(layer))
        self.matrices = {f"{PREFIX}{name}.weight" for name in self._stored}

    def hollow(self, graph: onnx.GraphProto) -> None:
        """Replace each public matrix of a quantised graph with the name of a file."""
        tensors = {tensor.name: tensor for tensor in graph.initializer}
        for number, stored in enumerate(self._stored.values()):
            for name, file in zip((stored, stored + SCALE), file_names(number), strict=True):
                tensors[name].ClearField("raw_data")
                tensors[name].data_location = onnx.TensorProto.EXTERNAL
                tensors[name].external_data.add(key="location", value=file)

    def save(self, folder: Path) -> None:
        """Write the adapters, with the list of the public matrices."""
        listed = {"matrices": json.dumps(list(self._stored))}
        write_atomically(folder / ADAPTERS, save(self._tensors, listed))
