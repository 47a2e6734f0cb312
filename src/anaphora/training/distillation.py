"""Raw text labelled by another model, with its probabilities, for a small one to learn from."""

import hashlib
import io
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from anaphora.engines.learned.folder import FILES, located
from anaphora.engines.learned.network.adapters import accelerate
from anaphora.model import SCHEMES, Language, Scheme
from anaphora.store.downloads import cache_root
from anaphora.store.files import write_atomically
from anaphora.training.examples import Example
from anaphora.training.fitting import Report
from anaphora.training.model import WEIGHTS, Model, from_folder, on_graphs
from anaphora.training.prediction import predict

LABELS = "labels"
"""The subfolder where a teacher keeps its labels for later students, a file for each passage."""


def passages_of(texts: Sequence[Example], size: int, words: int | None) -> list[Example]:
    """Passages of `size` words, about `words` in all. A larger sample holds the smaller one."""
    passages = [passage for text in texts for passage in text.passages(size)]
    if words is None:
        return passages
    passages.sort(key=_key)
    return passages[: np.searchsorted(np.cumsum([len(p.words) for p in passages]), words) + 1]


class Teacher:
    """A trained model that is loaded only when a passage has not been labelled before."""

    def __init__(self, model: Path, language: Language, device: torch.device, int8: bool) -> None:
        self._folder, self._device, self._int8 = located(model, language), device, int8
        self._labels = model / LABELS
        if self._folder != model:
            # The package's own folder may be read-only, and an upgrade replaces it.
            paths = (self._folder / name for name in FILES[1:])
            digest = hashlib.sha256(b"".join(path.read_bytes() for path in paths if path.exists()))
            self._labels = cache_root() / LABELS / digest.hexdigest()[:16]

    @cached_property
    def _model(self) -> Model:
        if self._int8 and self._device.type == "cpu" and not (self._folder / WEIGHTS).exists():
            return on_graphs(self._folder)
        model = from_folder(self._folder)
        model.move(self._device)
        if self._int8 and model.description.base:
            accelerate(model.network.reader.encoder)
        return model

    def label(
        self,
        passages: Sequence[Example],
        schemes: Collection[Scheme],
        report: Report,
        note: str,
        states: bool = False,
    ) -> list[Example]:
        """The passages, labelled in those of `schemes` that the teacher knows, and with `states`.

        `report` is told how many are done, with `note`.
        """
        new = [passage for passage in passages if not self._is_stored(passage, states)]
        group = 256 if self._device.type == "cuda" else 16
        for start in range(0, len(new), group):
            report(start, len(new), note)
            self._store(new[start : start + group], states)
        labelled = []
        for passage in passages:
            with np.load(self._path(passage), allow_pickle=False) as stored:
                for scheme in (scheme for scheme in schemes if scheme in stored):
                    passage.labels[scheme] = stored[scheme].astype(np.int64)
                    passage.doubts[scheme] = stored[f"{scheme}.doubts"].astype(np.int64)
                labelled.append(replace(passage, states=stored["states"]) if states else passage)
        return [passage for passage in labelled if passage.labels]

    def _is_stored(self, passage: Example, states: bool) -> bool:
        if not self._path(passage).exists():
            return False
        with np.load(self._path(passage), allow_pickle=False) as stored:
            return "states" in stored or not states

    def _path(self, passage: Example) -> Path:
        return self._labels / f"{_key(passage)}.npz"

    def _store(self, passages: Sequence[Example], states: bool) -> None:
        known = [scheme for scheme in SCHEMES if scheme in self._model.description.thresholds]
        for passage in predict(self._model, passages, known):
            arrays: dict[str, NDArray[np.integer]] = {}
            arrays |= {f"{s}": rows.astype(np.int16) for s, rows in passage.labels.items()}
            arrays |= {f"{s}.doubts": rows.astype(np.int16) for s, rows in passage.doubts.items()}
            if states and passage.states is not None:
                arrays["states"] = passage.states
            buffer = io.BytesIO()
            np.savez_compressed(buffer, allow_pickle=False, **arrays)
            write_atomically(self._path(passage), buffer.getvalue())


def _key(passage: Example) -> str:
    return hashlib.sha256(" ".join(passage.words.forms).encode()).hexdigest()[:16]
