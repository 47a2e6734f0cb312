"""A model's folder: `model.json`, `tokenizer.json`, three ONNX graphs, and perhaps adapters."""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from anaphora import lang
from anaphora.engines.learned.pieces import Vocabulary
from anaphora.model import SCHEMES, Language, SetupError
from anaphora.store.files import write_atomically
from anaphora.store.versions import check_version
from anaphora.text.decoding import read_text

FORMAT_VERSION = 4
_SINCE = {"width": 2, "base": 2, "zeros": 3, "others": 3, "any_language": 4}
"""The keys that later versions added. A model is written in the first version that holds it."""
_BY_LANGUAGE = ("thresholds", "zeros")
GRAPHS = ("encoder", "mentions", "pairs")
ADAPTERS = "adapters.safetensors"
TOKENIZER = "tokenizer.json"
FILES = ("model.json", TOKENIZER, *(f"{name}.onnx" for name in GRAPHS), ADAPTERS)
SMALL, LARGE = "small", "large"
REMEDY = "Name a folder that `anaphora train` wrote."


@dataclass(frozen=True)
class Base:
    """The public encoder under a model that holds only adapters and heads."""

    name: str
    """Its name on Hugging Face, or its folder."""
    revision: str | None
    sha256: str
    """Of its `model.safetensors`."""
    rank: int
    frozen: int
    """How many of its first layers have no adapters."""
    tokenizer_sha256: str | None = None
    """Of its `tokenizer.json`, where the model's folder has none of its own."""


@dataclass(frozen=True)
class Description:
    """The content of `model.json`."""

    language: str
    thresholds: dict[str, float]
    """The schemes that the model serves, each with the span score that makes a mention."""
    encoder: dict[str, Any]
    """The encoder's configuration, from which training rebuilds it."""
    typed: bool = True
    """Whether it has learned entity types."""
    window: int = 320
    context: int = 32
    width: int | None = None
    """The size of the states that the heads read, where it is not the encoder's own."""
    base: Base | None = None
    zeros: bool = False
    """Whether it finds dropped subjects."""
    others: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The other languages that it serves, each with its own thresholds and zeros."""
    any_language: bool = False
    """Whether it also reads languages that it was not trained on, with its main thresholds."""

    @property
    def borrows_tokenizer(self) -> bool:
        """Whether its tokenizer comes with the public encoder."""
        return bool(self.base and self.base.tokenizer_sha256)

    def of(self, language: Language) -> "Description":
        """The same model with `language` as its main one, if it serves that."""
        if language not in self.others:
            if language == self.language or not self.any_language:
                return self
            # Dropped subjects carry over, and the network would otherwise call their verbs names.
            zeros = self.zeros or any(own["zeros"] for own in self.others.values())
            return replace(self, language=language, zeros=zeros)
        others = {self.language: {key: getattr(self, key) for key in _BY_LANGUAGE}} | self.others
        own = others.pop(language)
        return replace(self, language=language, others=others, **{k: own[k] for k in _BY_LANGUAGE})

    def save(self, folder: Path) -> None:
        """Write `model.json`."""
        content = {key: value for key, value in asdict(self).items() if value or key not in _SINCE}
        versions = [_SINCE.get(key, 1) for key in content]
        if self.borrows_tokenizer:
            versions.append(4)
        elif self.base:
            del content["base"]["tokenizer_sha256"]
        content = {"format_version": max(versions)} | content
        write_atomically(folder / "model.json", json.dumps(content, indent=1) + "\n")


def shipped(language: Language, large: bool = False) -> Path:
    """The folder of a language's small or large model inside the package."""
    if folder := lang.model_folder(language, LARGE if large else "model"):
        return folder
    cause = f"the small models read only {lang.listed(codes=lang.served())}"
    raise SetupError(cause, f"For {lang.name(language)}, use --model large.")


def located(model: Path | None, language: Language) -> Path:
    """The folder that `--model` stands for, or without it that of the language's small model."""
    # The user's own folder of such a name comes before the shipped model.
    if model and (str(model) not in (SMALL, LARGE) or model.is_dir()):
        return model
    return shipped(language, large=str(model) == LARGE)


def describe(folder: Path) -> Description:
    """Read `model.json`."""
    path = folder / "model.json"
    if not path.is_file():
        raise SetupError("there is no model here", REMEDY, folder)
    try:
        content = json.loads(read_text(path))
        check_version(content.pop("format_version"), FORMAT_VERSION, path, error=SetupError)
        base = content.pop("base", None)
        for part in (content, *content.get("others", {}).values()):
            part.pop("calibration", None)
        found = Description(**content, base=base and Base(**base))
        schemes = {s for code in (found.language, *found.others) for s in found.of(code).thresholds}
        if not (schemes <= set(SCHEMES) and 0 <= 2 * found.context < found.window):
            raise ValueError("wrong schemes, window or context")
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise SetupError(f"this does not describe a model ({error})", REMEDY, path) from None
    return found


def inline_calibration(folder: Path, language: Language) -> dict[str, list[float]]:
    """The weights of link confidence by scheme, which release 0.1 wrote into `model.json`."""
    content = json.loads(read_text(folder / "model.json"))
    return dict(content.get("others", {}).get(language, content).get("calibration", {}))


def load_vocabulary(path: Path) -> Vocabulary:
    """Read a `tokenizer.json`."""
    content = read_text(path)
    try:
        return Vocabulary(Tokenizer.from_str(content))
    except Exception as error:  # The library raises nothing narrower.
        raise SetupError(f"this is no tokenizer ({error})", REMEDY, path) from None
