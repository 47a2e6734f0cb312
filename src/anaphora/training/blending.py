"""Choosing on dev how far a model moves from the weights that it started from."""

import copy
import shutil
import tempfile
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean

from torch import Tensor

from anaphora.engines.learned.assembly import assemble, assembled
from anaphora.engines.learned.folder import located
from anaphora.model import Language, SettingsError
from anaphora.training.calibration import calibrate
from anaphora.training.export import export
from anaphora.training.model import Model, from_folder
from anaphora.training.recipe import Recipe


def origin(model: Model, recipe: Recipe, language: Language) -> dict[str, Tensor]:
    """The weights to blend with: those of `recipe.blend_with`, or the model's as they now are."""
    own = model.network.own_state()
    if recipe.blend_with is None:
        return copy.deepcopy(own)
    other = from_folder(located(recipe.blend_with, language)).network.own_state()
    if {n: t.shape for n, t in other.items()} != {n: t.shape for n, t in own.items()}:
        remedy = "Give `blend_with` a model that this one was trained from."
        raise SettingsError("this model has another shape", remedy, recipe.blend_with)
    return other


def choose_blend(
    model: Model, before: Mapping[str, Tensor], recipe: Recipe, say: Callable[[str], None]
) -> None:
    """Move the weights back toward `before`, by whichever of `recipe.blends` scores best as int8.

    Averaging evens out the noise of a short run (Wortsman and colleagues 2022).
    """
    after = copy.deepcopy(model.network.own_state())

    def blend(share: float) -> None:
        state = {name: before[name].lerp(after[name], share) for name in after}
        model.network.load_own_state(state)

    def score(share: float) -> float:
        blend(share)
        with tempfile.TemporaryDirectory() as name, ExitStack() as after_scoring:
            folder = Path(name)
            export(copy.deepcopy(model), folder)
            model.save_description(folder)
            if (base := model.description.base) and not assembled(folder).exists():
                after_scoring.callback(shutil.rmtree, assemble(folder, base).parent)
            scores = calibrate(folder, recipe.dev).values()
        say(f"Blend {share}: CoNLL F1 {', '.join(f'{100 * each:.1f}' for each in scores)}")
        return fmean(scores)

    blend(max(recipe.blends, key=score))
