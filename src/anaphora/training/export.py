"""A trained network as the folder that the learned engine loads."""

import io
import warnings
from functools import partial
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from anaphora.engines.learned.network.modules import Attributes, Network
from anaphora.engines.learned.pieces import CODE_BITS
from anaphora.store.files import write_atomically
from anaphora.training.attention import prepare_for_export
from anaphora.training.model import Model
from anaphora.training.quantisation import quantise
from anaphora.training.skeleton import Skeleton


class _Graph(nn.Module):
    """Holds the network's parts under their own names, so that parameters keep theirs."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.reader, self.spans = network.reader, network.spans
        self.mentions, self.pairs = network.mentions, network.pairs


class _Encoder(_Graph):
    def forward(
        self, ids: Tensor, features: Tensor, own: Tensor, edges: Tensor, scheme: Tensor
    ) -> tuple[Tensor, Tensor]:
        states = self.reader(ids, features).index_select(1, own)
        return states, self.spans(states, edges, scheme)


class _Mentions(_Graph):
    def forward(self, states: Tensor, codes: Tensor, spans: Tensor, scheme: Tensor) -> object:
        return self.mentions(states, codes, spans, scheme)


class _Pairs(_Graph):
    def forward(self, query: Tensor, key: Tensor, later: Tensor, earlier: Tensor) -> object:
        return self.pairs(query, key, later, earlier)


@torch.no_grad()
def export(model: Model, folder: Path) -> None:
    """Write the three int8 graphs, and any adapters. The network cannot be trained afterwards."""
    network = model.network.cpu().eval()
    prepare_for_export(network.reader.encoder)
    skeleton = Skeleton(network.reader.encoder) if model.description.base else None
    if skeleton:
        skeleton.save(folder)
    write = partial(_write, again=model.dequantised)
    scheme = torch.zeros(1, dtype=torch.long)
    inputs = {
        "ids": torch.ones(1, 12, dtype=torch.long),
        "features": torch.ones(1, 12, 3, dtype=torch.long),
        "own": torch.arange(1, 10),
        "edges": torch.ones(1, 2, 9, dtype=torch.long),
        "scheme": scheme,
    }
    axes = {"ids": 1, "features": 1, "own": 0, "edges": 2}
    states, _ = write(_Encoder(network), inputs, axes, folder / "encoder.onnx", skeleton)
    codes = torch.ones(1, 9, CODE_BITS, dtype=torch.uint8)
    spans = torch.ones(1, 5, 2, dtype=torch.long)
    inputs = {"states": states, "codes": codes, "spans": spans, "scheme": scheme}
    axes = {"states": 1, "codes": 1, "spans": 1}
    query, key, _ = write(_Mentions(network), inputs, axes, folder / "mentions.onnx")
    attributes = torch.ones(1, 5, len(Attributes._fields))
    inputs = {"query": query[:, :4], "key": key, "later": attributes[:, :4], "earlier": attributes}
    write(_Pairs(network), inputs, dict.fromkeys(inputs, 1), folder / "pairs.onnx")


def _write(
    graph: _Graph,
    inputs: dict[str, Tensor],
    axes: dict[str, int],
    path: Path,
    skeleton: Skeleton | None = None,
    *,
    again: bool,
) -> tuple[Tensor, ...]:
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        # The tracing exporter warns of every Python condition, and of its own age.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            graph.eval(),
            tuple(inputs.values()),
            buffer,  # type: ignore[arg-type]
            input_names=list(inputs),
            dynamic_axes={name: {axis: f"{name}_length"} for name, axis in axes.items()},
            opset_version=17,
            export_params=False,
            do_constant_folding=False,
            dynamo=False,
        )
    proto = onnx.load_from_string(buffer.getvalue())
    for node in proto.graph.node:
        # It would name the source files of the machine that trained.
        node.doc_string = ""
    quantise(proto, graph.state_dict(), again, skeleton.matrices if skeleton else ())
    if skeleton:
        skeleton.hollow(proto.graph)
    write_atomically(path, proto.SerializeToString())
    outputs: tuple[Tensor, ...] = graph(*inputs.values())
    return outputs
