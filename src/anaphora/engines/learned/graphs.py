"""A model's three graphs on ONNX Runtime."""

import hashlib
import shlex
from collections.abc import Sequence
from copy import copy
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path

import numpy as np

from anaphora import lang
from anaphora.engines.learned.assembly import assemble, assembled
from anaphora.engines.learned.confidence import link_scorer
from anaphora.engines.learned.folder import (
    FILES,
    GRAPHS,
    REMEDY,
    TOKENIZER,
    describe,
    load_vocabulary,
    located,
)
from anaphora.engines.learned.pieces import Pieces
from anaphora.engines.learned.runtime import Session, session
from anaphora.engines.learned.spans import ZERO
from anaphora.engines.learned.words import Floats, Integers
from anaphora.fitted import FOLDER, Scorer
from anaphora.model import SCHEMES, Language, Scheme, SetupError, require_extra


class Graphs:
    """Every call handles one window on one thread.

    Dynamic quantisation takes its ranges per tensor, so padding or a neighbour in a batch would
    change the result. More cores are used by reading several windows at once instead.
    """

    batch = 1
    """How many windows to give `encode` at once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.description = describe(folder)
        home = assembled(folder).parent if self.description.base else folder
        borrowed = self.description.borrows_tokenizer
        self.vocabulary = load_vocabulary((home if borrowed else folder) / TOKENIZER)
        self._load_encoder(home / "encoder.onnx")
        self._mentions, self._pairs = (_session(folder / f"{name}.onnx") for name in GRAPHS[1:])
        self._link_scorer = cache(partial(link_scorer, folder))

    def _load_encoder(self, path: Path) -> None:
        self._encoder = _session(path)

    @cached_property
    def digest(self) -> str:
        """Stands for the model's content."""
        digest = hashlib.sha256()
        for path in _paths(self.folder):
            digest.update(path.read_bytes())
        return digest.hexdigest()

    def link_scorer(self, scheme: Scheme) -> Scorer:
        """What turns a link's odds into its confidence."""
        return self._link_scorer(self.description.language, scheme)

    def encode(
        self, windows: Sequence[tuple[Pieces, Pieces]], scheme: Scheme
    ) -> list[tuple[Floats, Floats]]:
        """For each window and its own part, which ends it, that part's states and span scores."""
        return [self._encode(whole, own, scheme) for whole, own in windows]

    def _encode(self, window: Pieces, own: Pieces, scheme: Scheme) -> tuple[Floats, Floats]:
        ids, features = self.vocabulary.framed(window)
        stop = len(self.vocabulary.opening) + len(window)
        return self._run(ids, features, np.arange(stop - len(own), stop), own.edges(), scheme)

    def states(self, ids: Integers, features: Integers) -> Floats:
        """The state of each piece of a window that the vocabulary has `framed`."""
        edges = np.zeros((2, len(ids)), np.int64)
        return self._run(ids, features, np.arange(len(ids)), edges, SCHEMES[0])[0]

    def _run(
        self, ids: Integers, features: Integers, own: Integers, edges: Integers, scheme: Scheme
    ) -> tuple[Floats, Floats]:
        inputs = {
            "ids": ids[None],
            "features": features[None],
            "own": own,
            "edges": edges[None],
            "scheme": np.array([SCHEMES.index(scheme)]),
        }
        states, scores = self._encoder.run(None, inputs)
        return states[0], scores[0]

    def mentions(
        self, states: Floats, own: Pieces, spans: Integers, scheme: Scheme
    ) -> tuple[Floats, Floats, Floats]:
        """Each span's vectors as an anaphor and as an antecedent, and its class logits."""
        inputs = {
            "states": states[None],
            "codes": own.codes()[None],
            "spans": spans[None],
            "scheme": np.array([SCHEMES.index(scheme)]),
        }
        query, key, classes = self._mentions.run(None, inputs)
        zero = np.full((len(spans), 1), 0 if self.description.zeros else -np.inf, np.float32)
        columns = classes[0, :, :ZERO], zero, classes[0, :, ZERO:]
        return query[0], key[0], np.concatenate(columns, 1)

    def pairs(self, query: Floats, key: Floats, later: Floats, earlier: Floats) -> Floats:
        """Attraction, affinity and conflict, each by anaphor and antecedent."""
        inputs = {"query": query, "key": key, "later": later, "earlier": earlier}
        scores: Floats = self._pairs.run(None, {n: a[None] for n, a in inputs.items()})[0][0]
        return scores


def load(
    model: Path | None, language: Language, fetch: bool = False, device: str | None = None
) -> Graphs:
    """The model that `--model` names. Resolvers share it for as long as its files are unchanged.

    A model of adapters that is not set up is refused, unless `fetch` allows a download. With a
    `device`, its encoder runs on that GPU.
    """
    folder = located(model, language)
    if (base := describe(folder).base) and not assembled(folder).is_file():
        if not fetch:
            command = f"anaphora setup --model {shlex.quote(str(model))}"
            if folder != located(model, lang.DEFAULT):
                command += f" --lang {language}"
            raise SetupError(f"the model {model} is not set up", f"Run: {command}")
        assemble(folder, base)
    paths = [*_paths(folder), *folder.glob(f"{FOLDER}/*.json")]
    graphs = _load(folder.absolute(), device, tuple(path.stat().st_mtime_ns for path in paths))
    if (own := graphs.description.of(language)) is not graphs.description:
        graphs = copy(graphs)
        graphs.description = own
    return graphs


def _paths(folder: Path) -> list[Path]:
    return [folder / name for name in FILES if (folder / name).is_file()]


@lru_cache(maxsize=4)
def _load(folder: Path, device: str | None, _changed: tuple[int, ...]) -> Graphs:
    if device is None:
        return Graphs(folder)
    require_extra("gpu", "torch", "transformers", "onnx")
    from anaphora.engines.learned.network.device import TorchGraphs, gpu

    return TorchGraphs(folder, gpu(device))


def _session(path: Path) -> Session:
    if not path.is_file():
        raise SetupError("this file is missing", REMEDY, path)
    try:
        return session(path)
    except Exception as error:  # ONNX Runtime's errors share no narrower class.
        raise SetupError("this graph is damaged", REMEDY, path) from error
