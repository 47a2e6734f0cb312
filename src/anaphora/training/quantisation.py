"""Weights as 8-bit integers in ONNX graphs, and back."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from anaphora.engines.learned.folder import GRAPHS, REMEDY
from anaphora.model import SetupError

_RUNTIME = "com.microsoft"
_SCALE = ".scale"
_TRANSPOSED = ".transposed"
_SMALLEST = 20_000
"""Smaller matrices save nothing and are the most sensitive, so they stay as floats."""
_MATRIX_LEVELS = 63
"""Seven bits. Without VNNI, two products of 255 and 127 would overflow their 16-bit sum."""


def quantise(model: onnx.ModelProto, again: bool) -> None:
    """Quantise linear layers per output channel and embeddings per row, in place.

    Weights keep their parameters' names, which is what lets `dequantised` restore them.
    Weights that are quantised `again` began on the grid, where the nearest level would undo any
    small update. They are rounded up or down by chance, which keeps updates on average.
    """
    random = np.random.default_rng(0) if again else None
    graph = model.graph
    weights = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    large = {name for name, w in weights.items() if w.ndim == 2 and w.size >= _SMALLEST}
    transposes = {
        node.output[0]: node.input[0]
        for node in graph.node
        if node.op_type == "Transpose" and node.input[0] in large
    }
    nodes = []
    products = {}
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in transposes:
            name = transposes[node.input[1]]
            stored = name + _TRANSPOSED
            integers, weights[stored + _SCALE] = _rounded(weights[name], _MATRIX_LEVELS, random)
            weights[stored] = integers.T
            inputs = [node.input[0], stored, stored + _SCALE]
            nodes.append(
                helper.make_node("DynamicQuantizeMatMul", inputs, node.output, domain=_RUNTIME)
            )
            products[node.output[0]] = nodes[-1]
        elif node.op_type == "Add" and node.input[0] in weights and node.input[1] in products:
            # A linear layer's bias, which the product can add in the same pass.
            product = products.pop(node.input[1])
            product.input.extend(["", node.input[0]])
            product.output[0] = node.output[0]
        elif node.op_type == "Gather" and node.input[0] in large:
            (name, ids), result = node.input, node.output[0]
            if name + _SCALE not in weights:
                weights[name], scales = _rounded(weights[name], 127, random)
                weights[name + _SCALE] = scales[:, None]
            nodes += [
                helper.make_node("Gather", [name, ids], [f"{result}.rows"]),
                helper.make_node(
                    "Cast", [f"{result}.rows"], [f"{result}.cast"], to=TensorProto.FLOAT
                ),
                helper.make_node("Gather", [name + _SCALE, ids], [result + _SCALE]),
                helper.make_node("Mul", [f"{result}.cast", result + _SCALE], [result]),
            ]
        else:
            nodes.append(node)
    needed = {name for node in nodes for name in node.input}
    nodes = [n for n in nodes if n.output[0] not in transposes or n.output[0] in needed]
    needed = {name for node in nodes for name in node.input}
    tensors = [numpy_helper.from_array(w, name) for name, w in weights.items() if name in needed]
    model.graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, tensors))
    if all(opset.domain != _RUNTIME for opset in model.opset_import):
        model.opset_import.append(helper.make_opsetid(_RUNTIME, 1))


def _rounded(
    matrix: np.ndarray, levels: int, random: np.random.Generator | None
) -> tuple[np.ndarray, np.ndarray]:
    scales = (np.abs(matrix).max(axis=1) / levels).clip(min=1e-12).astype(np.float32)
    dither = random.uniform(-0.499, 0.499, matrix.shape) if random else 0
    return np.rint(matrix / scales[:, None] + dither).astype(np.int8), scales


def dequantised(folder: Path) -> dict[str, torch.Tensor]:
    """The network's parameters, from the graphs of an exported model."""
    weights: dict[str, np.ndarray] = {}
    for part in GRAPHS:
        path = folder / f"{part}.onnx"
        try:
            graph = onnx.load(path, load_external_data=False).graph
        except Exception as error:  # Protobuf's own error is not part of onnx's interface.
            raise SetupError(f"cannot read this graph ({error})", REMEDY, path) from None
        weights |= {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
        # The exporter stores equal parameters once.
        copies = [n for n in graph.node if n.op_type == "Identity" and n.input[0] in weights]
        weights |= {node.output[0]: weights[node.input[0]] for node in copies}
    state = {}
    for name, array in weights.items():
        if name + _SCALE in weights:
            array = array * weights[name + _SCALE]
        if not name.endswith(_SCALE) or name.removesuffix(_SCALE) not in weights:
            array = array.T if name.endswith(_TRANSPOSED) else array
            state[name.removesuffix(_TRANSPOSED)] = torch.tensor(array)
    return state
