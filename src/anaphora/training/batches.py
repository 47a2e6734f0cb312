"""Examples as padded tensors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import pad

from anaphora.engines.learned.network.modules import Network
from anaphora.engines.learned.pieces import Pieces, Vocabulary
from anaphora.engines.learned.spans import WIDEST, ZERO
from anaphora.engines.learned.windows import windows
from anaphora.engines.learned.words import Integers
from anaphora.model import SCHEMES
from anaphora.training.examples import FIRST, LAST, SPAN, Example

Batch = dict[str, Tensor]
"""Flat, so that a data loader can pin and move it. See `collate` for the keys."""
_NONE = np.zeros((0, 5), np.int64)


def padded(arrays: Sequence[NDArray[np.generic]], filler: int = 0) -> Tensor:
    """Arrays stacked to the length of the longest, rounded up as GPU kernels like it."""
    length = -(-max(1, *map(len, arrays)) // 8) * 8
    stacked = np.full((len(arrays), length, *arrays[0].shape[1:]), filler, arrays[0].dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[: len(array)] = array
    return torch.from_numpy(stacked)


def collate(
    examples: Sequence[Example], vocabulary: Vocabulary, window: int, context: int
) -> tuple[Batch, list[Pieces]]:
    """The tensors by window (ids, features, mask), text, taught text (states) and scheme."""
    texts = [vocabulary.encode(example.words) for example in examples]
    framed: list[tuple[Integers, Integers]] = []
    homes = []
    for example, pieces in zip(examples, texts, strict=True):
        home = np.zeros((len(pieces), 2), np.int64)
        for cut in windows(pieces.bounds, example.words.sentence_starts(), window, context):
            first, start, stop = pieces.bounds[list(cut)]
            home[start:stop, 0] = len(framed)
            home[start:stop, 1] = np.arange(start, stop) - first + len(vocabulary.opening)
            framed.append(vocabulary.framed(pieces.part(cut.context, cut.stop)))
        homes.append(home)
    ids, features = zip(*framed, strict=True)
    batch = {
        "ids": padded(ids),
        "features": padded(features),
        "mask": padded([np.ones(len(row), np.bool_) for row in ids]),
        "homes": padded(homes),
        "codes": padded([pieces.codes() for pieces in texts]),
        "edges": torch.stack(
            [padded([p.edges()[side] for p in texts], -1 - side) for side in (0, 1)], 1
        ),
        "marks": padded([pieces.marks for pieces in texts]),
        "hashes": padded([pieces.hashes[:, 0] & 0xFFFFFF for pieces in texts]),
        "lengths": torch.tensor([len(pieces) for pieces in texts]),
        "partial": torch.tensor([example.partial for example in examples]),
        "ends": padded([np.stack([p.firsts, p.bounds[1:] - 1], 1) for p in texts]),
    }
    if taught := {row: e.states for row, e in enumerate(examples) if e.states is not None}:
        batch["taught"], batch["states"] = torch.tensor([*taught]), padded([*taught.values()])
    for scheme in SCHEMES:
        if rows := [row for row, example in enumerate(examples) if scheme in example.labels]:
            labels = [_in_pieces(examples[row].labels[scheme], texts[row]) for row in rows]
            doubts = [_in_pieces(examples[r].doubts.get(scheme, _NONE), texts[r]) for r in rows]
            batch[f"{scheme}.rows"] = torch.tensor(rows)
            batch[f"{scheme}.labels"] = padded(labels, -1)
            batch[f"{scheme}.doubts"] = padded(doubts, -1)
    return batch, texts


def _in_pieces(rows: Integers, pieces: Pieces) -> Integers:
    rows = rows.copy()
    rows[:, SPAN] = pieces.spans(rows)
    narrow: Integers = rows[rows[:, LAST] - rows[:, FIRST] < WIDEST]
    return narrow


@dataclass(frozen=True)
class Reading:
    """Some texts of a batch after the encoder, seen in one scheme."""

    network: Network
    batch: Batch
    states: Tensor
    rows: Tensor
    scheme: Tensor

    def span_scores(self) -> Tensor:
        """Logits by text, first piece and width."""
        scores: Tensor = self.network.spans(
            self.states, self.batch["edges"][self.rows], self.scheme
        )
        return scores

    def compare(self, spans: Tensor, numbers: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """The pair scores of spans [text, mention, 2], and their form and type logits.

        `numbers` gives their places among all the mentions, where some are left out.
        """
        codes, marks, hashes = (
            self.batch[name][self.rows] for name in ("codes", "marks", "hashes")
        )
        query, key, classes = self.network.mentions(self.states, codes, spans, self.scheme)
        firsts, lasts = spans.unbind(2)
        sums = hashes.cumsum(1)
        wording = (sums.gather(1, lasts) - (sums - hashes).gather(1, firsts)) & 0xFFFFFF
        if numbers is None:
            numbers = torch.arange(spans.shape[1], device=spans.device).expand_as(firsts)
        marks = marks.gather(1, firsts[..., None].expand(-1, -1, 4))
        attributes = torch.cat([numbers[..., None], spans, marks, wording[..., None]], 2).float()
        classes = torch.cat([pad(classes[..., :ZERO], (0, 1)), classes[..., ZERO:]], 2)
        return self.network.pairs(query, key, attributes, attributes), classes.float()


def encode(network: Network, batch: Batch) -> Tensor:
    """The encoder's states by text and piece, gathered from the windows."""
    states: Tensor = network.reader(batch["ids"], batch["features"], batch["mask"])
    places = batch["homes"][..., 0] * states.shape[1] + batch["homes"][..., 1]
    return states.flatten(0, 1).index_select(0, places.flatten()).view(*places.shape, -1)


def by_word(states: Tensor, batch: Batch) -> Tensor:
    """States by text and word: the mean of its first and last piece, which tokenizers share."""
    ends = batch["ends"][..., None].expand(-1, -1, -1, states.shape[2])
    return (states.gather(1, ends[:, :, 0]) + states.gather(1, ends[:, :, 1])) / 2


def precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware has it."""
    if device.type == "cuda":
        return torch.autocast("cuda", torch.bfloat16, enabled=torch.cuda.is_bf16_supported())
    return torch.autocast("cpu", torch.bfloat16, enabled=is_bfloat16_cpu(device))


def is_bfloat16_cpu(device: torch.device) -> bool:
    """Whether the device is a processor that multiplies in bfloat16 itself."""
    return device.type == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
