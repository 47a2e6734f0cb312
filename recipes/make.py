"""Make a shipped model with its fitted scorers: `python -m recipes.make NAME`.

Run it in the repository, with the corpora in corpora/. Repeat it to go on after an interruption.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import ROOT

LANG = ROOT / "src/anaphora/lang"
ENGLISH = ("convert_gap", "convert_winogrande", "convert_labels")
OTHERS = ("convert_ancora", "ancora_questions", "convert_labels")
EDITS = [f"{fit} {code}" for code in ("fr", "es", "de") for fit in ("fit_edits", "fit_follow_ups")]


class Model(NamedTuple):
    """What surrounds a recipe: the modules that run before it and after it, and its place."""

    converters: tuple[str, ...]
    folder: str
    fits: tuple[str, ...] = ()
    """Each needs the scorers of those before it."""


MODELS = {
    "english-large": Model(
        ENGLISH,
        "en/large",
        ("speakers en large", "fit_edits en --model large", "fit_follow_ups --model large"),
    ),
    "english-small": Model(
        ENGLISH,
        "en/model",
        ("fit_aliases", "speakers", "fit_edits en", "fit_follow_ups", "fit_merges"),
    ),
    "multilingual-large": Model(
        OTHERS, "mul/large", ("speakers fr large", *(f"{fit} --model large" for fit in EDITS))
    ),
    "multilingual-small": Model(OTHERS, "fr/model", ("fit_aliases", "speakers fr", *EDITS)),
}


def make(name: str, options: list[str]) -> None:
    """Convert, train into runs/NAME, put the result in the package, and fit its scorers there."""
    converters, folder, fits = MODELS[name]
    trained = Path("runs", name)
    # The checkpoint goes and model.json comes when training ends.
    if not (trained / "model.json").exists() or (trained / "checkpoint.safetensors").exists():
        for converter in converters:
            run(f"recipes.{converter}")
        run("anaphora", "train", "--recipe", f"recipes/{name}.toml", "-o", str(trained), *options)
    install(trained, LANG / folder)
    for fit in fits:
        run(*f"recipes.{fit}".split())


def install(trained: Path, target: Path) -> None:
    """Replace all of a shipped model but its licence."""
    licence = (target / "LICENSE.txt").read_bytes()
    draft = shutil.copytree(trained, target.with_suffix(".part"), dirs_exist_ok=True)
    (draft / "LICENSE.txt").write_bytes(licence)
    shutil.rmtree(target)
    draft.rename(target)


def run(module: str, *arguments: str) -> None:
    """Run a module on the corpora of this folder, and stop if it fails."""
    environment = os.environ | {"ANAPHORA_DATA": str(Path.cwd())}
    environment.pop("ANAPHORA_MODEL", None)
    if status := subprocess.call([sys.executable, "-m", module, *arguments], env=environment):
        sys.exit(status)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__.splitlines()[0], epilog="Other options go to `anaphora train`."
    )
    parser.add_argument("name", choices=MODELS)
    known, rest = parser.parse_known_args()
    make(known.name, rest)
