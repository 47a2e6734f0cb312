"""A model in training, and where one starts from."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save
from tokenizers import Tokenizer
from torch import Tensor
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import cached_file

from anaphora.engines.learned.assembly import ENCODER_FILE, assemble, checksum, public_file
from anaphora.engines.learned.folder import (
    REMEDY,
    TOKENIZER,
    Base,
    Description,
    describe,
    load_vocabulary,
)
from anaphora.engines.learned.graphs import Graphs
from anaphora.engines.learned.network.adapters import adapt
from anaphora.engines.learned.network.modules import Network
from anaphora.engines.learned.network.weights import dequantised
from anaphora.engines.learned.pieces import Vocabulary
from anaphora.engines.learned.words import Floats
from anaphora.model import Language, SettingsError, SetupError
from anaphora.store.files import write_atomically
from anaphora.training.attention import use_plain_products
from anaphora.training.batches import is_bfloat16_cpu, padded
from anaphora.training.recipe import Recipe

WEIGHTS = "weights.safetensors"
"""Full-precision weights, which a teacher has instead of graphs."""


@dataclass
class Model:
    """A network with all that is needed to use it."""

    network: Network
    vocabulary: Vocabulary
    description: Description
    dequantised: bool = False
    """Whether it started from an exported model."""

    def move(self, device: torch.device) -> None:
        """Put the network on a device, with the attention that is fastest there."""
        self.network.to(device)
        if is_bfloat16_cpu(device):
            use_plain_products(self.network.reader.encoder)

    def save_description(self, folder: Path) -> None:
        """Write the tokenizer and `model.json`, which marks the folder as complete."""
        if not self.description.borrows_tokenizer:
            write_atomically(folder / TOKENIZER, self.vocabulary.tokenizer.to_str())
        self.description.save(folder)

    def save_weights(self, folder: Path) -> None:
        """Write the weights at full precision."""
        write_atomically(folder / WEIGHTS, save(self.network.own_state()))


def from_encoder(recipe: Recipe, language: Language, width: int | None = None) -> Model:
    """A new network around the recipe's Hugging Face encoder, with heads that read `width`."""
    name, revision = str(recipe.encoder), recipe.revision
    with _loading(name):
        config = AutoConfig.from_pretrained(name, revision=revision)
        tokenizer = AutoTokenizer.from_pretrained(name, revision=revision).backend_tokenizer
    if config.is_encoder_decoder:
        raise SettingsError(f"{name} has a decoder", "Choose an encoder such as BERT or MiniLM.")
    if recipe.layers is not None:
        config.num_hidden_layers = min(recipe.layers, config.num_hidden_layers)
        if getattr(config, "layer_types", None):
            config.layer_types = config.layer_types[: recipe.layers]
    if recipe.frozen >= config.num_hidden_layers:
        raise SettingsError(f"{name} would have no layer left to adapt", "Lower `frozen`.")
    # Adapters are too few to need dropout, which takes a CPU longer than they do.
    hidden = 0.0 if recipe.adapters else recipe.dropout
    for key, value in (("hidden_dropout_prob", hidden), ("attention_probs_dropout_prob", 0.0)):
        if hasattr(config, key):
            setattr(config, key, value)
    settings = json.loads(config.to_json_string(use_diff=False))
    settings.pop("_name_or_path", None)
    description = Description(language, {}, settings, typed=False, width=width)
    encoder = _pretrained(name, config, revision)
    if recipe.adapters:
        path = Path(cached_file(name, ENCODER_FILE, revision=revision))
        local = Path(name).is_dir()
        place, revision = (str(Path(name).resolve()), None) if local else (name, path.parent.name)
        base = Base(place, revision, checksum(path), recipe.adapters, recipe.frozen)
        if revision and (public := path.with_name(TOKENIZER)).is_file():
            # It may be as large as all the rest, so it is fetched with the encoder.
            base = replace(base, tokenizer_sha256=checksum(public))
            tokenizer = load_vocabulary(public).tokenizer
        description = replace(description, base=base)
    vocabulary = Vocabulary(Tokenizer.from_str(tokenizer.to_str()))
    return Model(_network(encoder, description, recipe.dropout), vocabulary, description)


def from_folder(folder: Path, dropout: float = 0.1) -> Model:
    """A trained model, dequantised if it was exported."""
    description = describe(folder)
    base, weights = description.base, folder / WEIGHTS
    try:
        config = AutoConfig.for_model(**description.encoder)
        if not base and hasattr(config, "hidden_dropout_prob"):
            config.hidden_dropout_prob = dropout
        encoder = (
            _pretrained(base.name, config, base.revision) if base else AutoModel.from_config(config)
        )
        network = _network(encoder, description, dropout)
        network.load_own_state(load_file(weights) if weights.exists() else dequantised(folder))
    except (RuntimeError, ValueError, TypeError) as error:
        cause = f"its weights do not load: {str(error).splitlines()[0]}"
        raise SetupError(cause, REMEDY, folder) from None
    borrowed = base and description.borrows_tokenizer and public_file(base, TOKENIZER)
    vocabulary = load_vocabulary(borrowed or folder / TOKENIZER)
    return Model(network, vocabulary, description, not weights.exists())


def on_graphs(folder: Path) -> Model:
    """An exported model that can only predict: its encoder stays in ONNX Runtime, as int8."""
    about = describe(folder)
    if about.base:
        assemble(folder, about.base)
    graphs = Graphs(folder)
    with torch.device("meta"):
        encoder = AutoModel.from_config(AutoConfig.for_model(**about.encoder))
    network = Network(encoder, 0, about.width)
    network.register_module("reader", _ExportedReader(graphs))
    heads = {name: t for name, t in dequantised(folder).items() if not name.startswith("reader.")}
    network.load_state_dict(heads)
    return Model(network, graphs.vocabulary, about, dequantised=True)


class _ExportedReader(torch.nn.Module):
    """Stands in for `Reader`. It reads window by window, and so spends nothing on padding."""

    def __init__(self, graphs: Graphs) -> None:
        super().__init__()
        self._graphs = graphs

    def forward(self, ids: Tensor, features: Tensor, mask: Tensor) -> Tensor:
        def read(row: int) -> Floats:
            return self._graphs.states(
                ids[row, mask[row]].numpy(), features[row, mask[row]].numpy()
            )

        with ThreadPoolExecutor(torch.get_num_threads()) as pool:
            return padded([*pool.map(read, range(len(ids)))])


def _pretrained(name: str, config: Any, revision: str | None = None) -> Any:
    with _loading(name):
        return AutoModel.from_pretrained(
            name, config=config, revision=revision, use_safetensors=True, dtype=torch.float32
        )


@contextmanager
def _loading(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, AttributeError) as error:
        raise SetupError(
            f"cannot load the encoder {name!r}: {str(error).splitlines()[0]}",
            "Give the name or folder of a Hugging Face encoder with safetensors weights.",
        ) from None


def _network(encoder: torch.nn.Module, description: Description, dropout: float) -> Network:
    if base := description.base:
        adapt(encoder, base.rank, base.frozen)
    return Network(encoder, dropout, description.width, base.frozen if base else 0)
