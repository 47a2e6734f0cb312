"""Fitted weights in a model's folder, as `fitted/TASK.json`.

A file holds the digest of the network that it was fitted for, and a scorer for each language and
variant, such as a scheme. A language that it lacks gets the scorers of its first.
"""

import hashlib
import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from anaphora import lang
from anaphora.fitted.scorer import Floats, Scorer, Task
from anaphora.model import Language, SetupError, warn
from anaphora.store.files import write_atomically
from anaphora.store.versions import check_version
from anaphora.text.decoding import read_text

FOLDER = "fitted"
FORMAT_VERSION = 1
_HEADS = ("mentions.onnx", "pairs.onnx")
"""Any training changes these, and they are a twentieth of the size of the encoder."""
_NUMBERS = re.compile(r"\[[-+\d.e,\s]+\]")

Scorers = dict[Language, dict[str, Scorer]]


def load(task: Task, model: Path | None, language: Language, variant: str = "") -> Scorer:
    """The scorer to use with a model.

    Args:
        task: The decision.
        model: The model's folder, or None for a result that no network made.
        language: The text's language.
        variant: Which of the task's scorers, if it has several.

    Returns:
        The model's own scorer, or else that of the language's small model, or of the default
        language's.
    """
    for folder in (model, lang.model_folder(language), lang.model_folder(lang.DEFAULT)):
        if folder and (scorer := own(task, folder, language, variant)):
            return scorer
    raise SetupError(f"the weights for {task.name} are missing", "Install anaphora again.")


def own(task: Task, model: Path, language: Language, variant: str = "") -> Scorer | None:
    """The scorer that was fitted for the network in this very folder, if there is one."""
    scorers = _stored(task, model)
    return next(
        (s[variant] for s in (scorers.get(language, {}), *scorers.values()) if variant in s), None
    )


def save(scorer: Scorer, model: Path, language: Language, variant: str = "") -> None:
    """Store a scorer beside the others of its task, less those of another network or features."""
    try:
        scorers = {code: dict(kept) for code, kept in _stored(scorer.task, model).items()}
    except SetupError:
        scorers = {}
    scorers.setdefault(language, {})[variant] = scorer
    content = {
        "format_version": FORMAT_VERSION,
        "network": network_digest(model),
        "scorers": {
            code: {name: _plain(each) for name, each in variants.items()}
            for code, variants in scorers.items()
        },
    }
    text = _NUMBERS.sub(
        lambda found: json.dumps(json.loads(found[0])), json.dumps(content, indent=1)
    )
    path = _path(scorer.task, model)
    path.parent.mkdir(exist_ok=True)
    write_atomically(path, text + "\n")
    _read.cache_clear()


def network_digest(model: Path) -> str:
    """Stands for the network in a model's folder."""
    return hashlib.sha256(b"".join((model / name).read_bytes() for name in _HEADS)).hexdigest()


def _path(task: Task, model: Path) -> Path:
    return model / FOLDER / f"{task.name}.json"


def _stored(task: Task, model: Path) -> Scorers:
    try:
        changed = _path(task, model).stat().st_mtime_ns
    except FileNotFoundError:
        return {}
    return _read(task, model.absolute(), changed)


@lru_cache(maxsize=64)
def _read(task: Task, model: Path, _changed: int) -> Scorers:
    path = _path(task, model)
    remedy = "Delete the file to use the shipped weights, or train the model again."
    try:
        content = json.loads(read_text(path))
        check_version(content["format_version"], FORMAT_VERSION, path, error=SetupError)
        if content["network"] != network_digest(model):
            warn(f"{path} was fitted for another network, and is not used. {remedy}")
            return {}
        return {
            code: {name: _scorer(task, each) for name, each in variants.items()}
            for code, variants in content["scorers"].items()
        }
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise SetupError(f"these weights do not fit ({error})", remedy, path) from None


def _scorer(task: Task, content: dict[str, Any]) -> Scorer:
    def array(values: object) -> Floats:
        found = np.array(values, np.float32)
        if not np.isfinite(found).all():
            raise ValueError("a weight is no number")
        return found

    def by_feature(rows: dict[str, list[float]]) -> Floats:
        if odd := set(rows).symmetric_difference(task.columns):
            raise ValueError(f"only one side knows the feature {min(odd)!r}")
        return array([rows[name] for name in task.columns])

    layer = content.get("hidden")
    hidden = layer and (by_feature(layer["inward"]), array(layer["bias"]), array(layer["outward"]))
    scorer = Scorer(task, by_feature(content["weights"]), array(content["bias"]), hidden)
    scorer.scores(task.table([{}]))  # Shapes that do not fit fail here, and not in a user's text.
    return scorer


def _plain(scorer: Scorer) -> dict[str, Any]:
    def listed(array: Floats) -> Any:
        return array.astype(float).round(4).tolist()

    def by_feature(array: Floats) -> dict[str, Any]:
        return dict(zip(scorer.task.columns, listed(array), strict=True))

    content = {"weights": by_feature(scorer.weights), "bias": listed(scorer.bias)}
    if scorer.hidden:
        inward, bias, outward = scorer.hidden
        layer = {"inward": by_feature(inward), "bias": listed(bias), "outward": listed(outward)}
        content["hidden"] = layer
    return content
