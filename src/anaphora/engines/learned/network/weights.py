"""An exported model's int8 weights as tensors again."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from onnx.external_data_helper import uses_external_data
from safetensors.torch import load_file

from anaphora.engines.learned.folder import ADAPTERS, GRAPHS, REMEDY
from anaphora.model import SetupError

SCALE = ".scale"
TRANSPOSED = ".transposed"
_SMOOTHING = ".smoothing"


def dequantised(folder: Path, encoder: Path | None = None) -> dict[str, torch.Tensor]:
    """The network's parameters, from the graphs of an exported model.

    With `encoder`, the assembled graph of a model of adapters, they are merged into its matrices.
    """
    weights: dict[str, np.ndarray] = {}
    for part in GRAPHS:
        path = encoder if encoder and part == "encoder" else folder / f"{part}.onnx"
        try:
            graph = onnx.load(path, load_external_data=path == encoder).graph
        except Exception as error:  # Protobuf's own error is not part of onnx's interface.
            raise SetupError(f"cannot read this graph ({error})", REMEDY, path) from None
        held = (tensor for tensor in graph.initializer if not uses_external_data(tensor))
        weights |= {tensor.name: numpy_helper.to_array(tensor) for tensor in held}
        # Some models store equal parameters once.
        copies = [n for n in graph.node if n.op_type == "Identity" and n.input[0] in weights]
        weights |= {node.output[0]: weights[node.input[0]] for node in copies}
    state = load_file(folder / ADAPTERS) if (folder / ADAPTERS).exists() and not encoder else {}
    for name, array in weights.items():
        if name + SCALE in weights:
            array = array * weights[name + SCALE]
        if not name.endswith(SCALE) or name.removesuffix(SCALE) not in weights:
            array = array.T if name.endswith(TRANSPOSED) else array
            state[name.removesuffix(TRANSPOSED)] = torch.tensor(array)
    for name in [name for name in state if encoder and name.endswith(_SMOOTHING)]:
        state[name.removesuffix(_SMOOTHING) + ".weight"] *= state.pop(name)
    return state
