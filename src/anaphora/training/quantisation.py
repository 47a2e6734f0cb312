"""Weights as 8-bit integers in ONNX graphs, and back."""

from collections.abc import Collection, Mapping

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from anaphora.engines.learned.network.weights import SCALE, TRANSPOSED
from anaphora.engines.learned.rounding import MATRIX_LEVELS, TABLE_LEVELS, rounded

_RUNTIME = "com.microsoft"
SMALLEST = 20_000
"""Smaller matrices save nothing and are the most sensitive, so they stay as floats."""


def quantise(
    model: onnx.ModelProto, state: Mapping[str, torch.Tensor], again: bool, always: Collection[str]
) -> None:
    """Quantise linear layers per output channel and embeddings per row, in place.

    The graph's inputs that `state` names become its weights, under the same names, which is what
    lets `dequantised` restore them. Those in `always` are quantised however small they are.
    Weights that are quantised `again` began on the grid, where the nearest level would undo any
    small update. They are rounded up or down by chance, which keeps updates on average.
    """
    random = np.random.default_rng(0) if again else None
    graph = model.graph
    weights = {
        value.name: state[value.name].numpy() for value in graph.input if value.name in state
    }
    sockets = [value for value in graph.input if value.name not in state]
    large = {name for name, w in weights.items() if w.ndim == 2 and w.size >= SMALLEST}.union(
        always
    )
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
            stored = name + TRANSPOSED
            integers, weights[stored + SCALE] = rounded(weights[name], MATRIX_LEVELS, random)
            weights[stored] = integers.T
            inputs = [node.input[0], stored, stored + SCALE]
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
            if name + SCALE not in weights:
                weights[name], scales = rounded(weights[name], TABLE_LEVELS, random)
                weights[name + SCALE] = scales[:, None]
            nodes += [
                helper.make_node("Gather", [name, ids], [f"{result}.rows"]),
                helper.make_node(
                    "Cast", [f"{result}.rows"], [f"{result}.cast"], to=TensorProto.FLOAT
                ),
                helper.make_node("Gather", [name + SCALE, ids], [result + SCALE]),
                helper.make_node("Mul", [f"{result}.cast", result + SCALE], [result]),
            ]
        else:
            nodes.append(node)
    needed = {name for node in nodes for name in node.input}
    nodes = [n for n in nodes if n.output[0] not in transposes or n.output[0] in needed]
    needed = {name for node in nodes for name in node.input}
    tensors = [numpy_helper.from_array(w, name) for name, w in weights.items() if name in needed]
    model.graph.CopyFrom(helper.make_graph(nodes, graph.name, sockets, graph.output, tensors))
    if all(opset.domain != _RUNTIME for opset in model.opset_import):
        model.opset_import.append(helper.make_opsetid(_RUNTIME, 1))
