"""Setting up a model that holds only adapters: merging them into its public encoder, once.

Such a model's `encoder.onnx` lacks the encoder's matrices. It names a file for the integers and a
file for the scales of each, which are written beside a copy of it in the user's cache. The
encoder's tokenizer goes there too, if the model has none.
"""

import hashlib
import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from anaphora.engines.learned.folder import ADAPTERS, REMEDY, TOKENIZER, Base
from anaphora.engines.learned.rounding import MATRIX_LEVELS, TABLE_LEVELS, rounded
from anaphora.model import SetupError
from anaphora.store.downloads import cache_root, locked

ENCODER_FILE = "model.safetensors"
PREFIX = "reader.encoder."
"""What the names of the encoder's parts begin with in our network."""


def file_names(number: int) -> tuple[str, str]:
    """The files of the integers and of the scales of the matrix at this place in the list."""
    return f"{number}.integers", f"{number}.scales"


def assembled(folder: Path) -> Path:
    """Where the cache keeps the whole encoder graph of a model. It exists once that is set up."""
    digest = hashlib.sha256()
    for path in (folder / "encoder.onnx", folder / ADAPTERS):
        if not path.is_file():
            raise SetupError("this file is missing", REMEDY, path)
        digest.update(path.read_bytes())
    return cache_root() / "models" / digest.hexdigest()[:16] / "encoder.onnx"


def assemble(folder: Path, base: Base, encoder: Path | None = None) -> Path:
    """Set a model up, unless that is done, and give its whole encoder graph.

    The encoder is downloaded unless `encoder` names its folder or its weights.
    """
    graph = assembled(folder)
    if graph.is_file():
        return graph
    with locked(graph.parent):
        if graph.is_file():
            return graph
        tokenizer = base.tokenizer_sha256 and public_file(base, TOKENIZER, encoder)
        source = public_file(base, ENCODER_FILE, encoder)
        print(f"Merging {base.name} into {graph.parent}.", file=sys.stderr)
        draft = graph.parent.with_suffix(".part")
        for stale in (draft, graph.parent):
            shutil.rmtree(stale, ignore_errors=True)
        try:
            draft.mkdir()
            for number, arrays in enumerate(_merged(folder / ADAPTERS, source)):
                for name, array in zip(file_names(number), arrays, strict=True):
                    (draft / name).write_bytes(array.tobytes())
            shutil.copyfile(folder / graph.name, draft / graph.name)
            if tokenizer:
                shutil.copyfile(tokenizer, draft / TOKENIZER)
            draft.rename(graph.parent)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return graph


def public_file(base: Base, name: str, encoder: Path | None = None) -> Path:
    """The encoder's weights or tokenizer, checked against the model's checksum.

    It is downloaded unless `encoder` names its folder or its weights.
    """
    place = encoder or (Path(base.name) if base.revision is None else _fetched(base, name))
    if place.is_dir():
        path = place / name
    else:
        path = place if name == ENCODER_FILE else place.with_name(name)
    remedy = f"Give --encoder a folder with the {name} of {base.name}."
    try:
        digest = checksum(path)
    except OSError as error:
        raise SetupError(f"cannot read the encoder ({error.strerror})", remedy, path) from error
    if digest != (wanted := base.sha256 if name == ENCODER_FILE else base.tokenizer_sha256):
        cause = f"its SHA-256 is not {wanted}, so this is another encoder or a damaged one"
        raise SetupError(cause, f"{remedy} Delete a damaged download.", path.resolve())
    return path


def checksum(path: Path) -> str:
    """A file's SHA-256."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _fetched(base: Base, name: str) -> Path:
    from huggingface_hub import constants, hf_hub_download

    print(f"Fetching the {name} of {base.name} from Hugging Face, once.", file=sys.stderr)
    try:
        return Path(hf_hub_download(base.name, name, revision=base.revision))
    except Exception as error:  # Its errors are those of whichever HTTP library it uses.
        offline = constants.HF_HUB_OFFLINE
        why = "HF_HUB_OFFLINE is set" if offline else type(error).__name__
        first = "Unset it" if offline else "Check the network and free space"
        raise SetupError(
            f"could not fetch {base.name} ({why})",
            f"{first}, or get its {name} in another way and give that file's folder to "
            "`anaphora setup --model` with --encoder.",
        ) from error


def _merged(adapters: Path, source: Path) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
    try:
        with safe_open(adapters, "np") as own, safe_open(source, "np") as public:
            ours, theirs = set(own.keys()), public.keys()
            for name in json.loads(own.metadata()["matrices"]):
                # A published encoder's names may begin with that of the model around it.
                (key,) = (key for key in theirs if f".{key}".endswith(f".{name}.weight"))
                weight, part = public.get_tensor(key).astype("float32"), PREFIX + name
                if f"{part}.smoothing" not in ours:
                    yield rounded(weight, TABLE_LEVELS)
                    continue
                if f"{part}.up" in ours:
                    up, down = (own.get_tensor(f"{part}.{side}") for side in ("up", "down"))
                    weight += up.astype("float32") @ down.astype("float32")
                weight /= own.get_tensor(f"{part}.smoothing")
                integers, scales = rounded(weight, MATRIX_LEVELS)
                yield integers.T, scales
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise SetupError(f"these adapters do not fit ({error})", REMEDY, adapters) from error
