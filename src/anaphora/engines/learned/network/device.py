"""A model whose encoder runs through torch, many windows at a time."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModel

from anaphora.engines.learned.graphs import Graphs
from anaphora.engines.learned.network.modules import Network
from anaphora.engines.learned.network.weights import dequantised
from anaphora.engines.learned.pieces import Pieces
from anaphora.engines.learned.words import Floats, Integers
from anaphora.model import SCHEMES, Scheme, SetupError


class TorchGraphs(Graphs):
    """The weights are those of the ONNX graphs, as floats.

    The heads that compare mentions stay on the CPU: linking calls them window by window, with too
    little work for a GPU.
    """

    batch = 32

    def __init__(self, folder: Path, device: torch.device) -> None:
        self._device = device
        super().__init__(folder)

    def _load_encoder(self, path: Path) -> None:
        about = self.description
        encoder = AutoModel.from_config(AutoConfig.for_model(**about.encoder))
        self._network = Network(encoder, 0, about.width, about.base.frozen if about.base else 0)
        self._network.load_state_dict(dequantised(self.folder, path if about.base else None))
        self._network.eval().to(self._device)

    @torch.inference_mode()
    def encode(
        self, windows: Sequence[tuple[Pieces, Pieces]], scheme: Scheme
    ) -> list[tuple[Floats, Floats]]:
        """As `Graphs.encode`, in one padded batch."""
        ids, features = zip(*(self.vocabulary.framed(whole) for whole, _ in windows), strict=True)
        mask = self._padded([np.ones_like(row) for row in ids])
        states = self._network.reader(self._padded(ids), self._padded(features), mask)
        number = torch.tensor([SCHEMES.index(scheme)], device=self._device)
        found = []
        for row, (whole, own) in zip(states, windows, strict=True):
            stop = len(self.vocabulary.opening) + len(whole)
            kept = row[None, stop - len(own) : stop]
            found.append((kept, self._network.spans(kept, self._padded([own.edges()]), number)))
        return [(kept[0].cpu().numpy(), scores[0].cpu().numpy()) for kept, scores in found]

    def _padded(self, arrays: Sequence[Integers]) -> Tensor:
        return pad_sequence([*map(torch.from_numpy, arrays)], batch_first=True).to(self._device)


def gpu(name: str) -> torch.device:
    """The device that `cuda`, `cuda:1` or `mps` names, if this machine has it."""
    device = torch.device(name)
    if (device.index or 0) >= getattr(torch, device.type).device_count():
        raise SetupError(f"torch finds no device {name}", "Name no device, to use the CPU.")
    return device
