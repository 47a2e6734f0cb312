"""Models and recipes of every released format version still open."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest
import torch

from anaphora import Resolver, SetupError, fitted
from anaphora.engines.learned import assembly
from anaphora.engines.learned.confidence import LINKS, link_scorer
from anaphora.engines.learned.folder import describe, shipped
from anaphora.model import SCHEMES
from anaphora.settings.files import parse_toml, validated
from anaphora.training.attention import use_plain_products
from anaphora.training.model import from_folder
from anaphora.training.recipe import Recipe

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests/samples"


def test_a_model_of_version_1_resolves_and_can_be_trained_further():
    resolver = Resolver(model=SAMPLES / "model-1", language="en")
    for pronoun, name in (("She", "Eve"), ("He", "Tom")):
        (chain,) = resolver.resolve(f"Tom met Eve. {pronoun} left.").chains
        assert [mention.text for mention in chain.mentions] == [name, pronoun]
    assert from_folder(SAMPLES / "model-1").network.reader.encoder.config.hidden_size == 32


def test_a_description_of_version_2_names_its_encoder(tmp_path):
    shutil.copy(SAMPLES / "model-2.json", tmp_path / "model.json")
    about = describe(tmp_path)
    assert (about.base.name, about.base.rank, about.width) == ("FacebookAI/roberta-large", 16, 384)


def test_a_model_of_version_3_serves_its_other_language(tmp_path):
    folder = shutil.copytree(SAMPLES / "model-1", tmp_path / "model")
    shutil.copy(SAMPLES / "model-3.json", folder / "model.json")
    assert describe(folder).of("es").zeros and not describe(folder).zeros
    assert Resolver(model=folder, language="es").resolve("Tom met Eve. She left.").chains


def test_a_calibration_inside_the_description_still_serves(tmp_path):
    content = json.loads((SAMPLES / "model-3.json").read_text())
    content["others"]["es"]["calibration"] = {"all": [1, 2, 3, 4, 5, 6, 7]}
    (tmp_path / "model.json").write_text(json.dumps(content))
    english, spanish = (link_scorer(tmp_path, code, "all") for code in ("en", "es"))
    assert english.weights[:, 0].tolist() == pytest.approx([1.0015, 1, 1, 0, 0, 0])
    assert (spanish.weights[:, 0].tolist(), spanish.bias[0]) == ([1, 2, 3, 5, 6, 7], 4)


@pytest.mark.parametrize(
    "path", [SAMPLES / "recipe-1.toml", *sorted(ROOT.glob("recipes/*.toml"))], ids=lambda p: p.name
)
def test_a_recipe_opens_whole(path):
    content = path.read_text()
    recipe = validated(Recipe, parse_toml(content, path), path)
    assert recipe.model_dump(mode="json", exclude_unset=True) == tomllib.loads(content)


@pytest.mark.parametrize(
    ("language", "schemes", "option"),
    [("en", SCHEMES, ""), ("de", ["all", "characters"], " --lang de")],
)
def test_a_large_model_is_small_and_waits_for_its_encoder(
    language, schemes, option, tmp_path, monkeypatch
):
    monkeypatch.setattr(assembly, "cache_root", lambda: tmp_path)
    folder = shipped(language, large=True)
    assert sum(path.stat().st_size for path in folder.iterdir()) < 15_000_000
    assert all(fitted.own(LINKS, folder, language, scheme) for scheme in schemes)
    with pytest.raises(SetupError, match=f"Run: anaphora setup --model large{option}$"):
        Resolver(model="large", language=language).resolve("Tom left.")


def test_a_description_of_version_4_reads_any_language(tmp_path):
    shutil.copy(SAMPLES / "model-4.json", tmp_path / "model.json")
    about = describe(tmp_path)
    assert about.borrows_tokenizer and about.base.name == "FacebookAI/xlm-roberta-large"
    zeros = {code: about.of(code).zeros for code in ("fr", "de", "es", "it")}
    assert zeros == {"fr": False, "de": False, "es": True, "it": True}
    assert about.of("it").language == "it"


def test_plain_attention_gives_the_states_of_the_fused_one():
    encoder = from_folder(SAMPLES / "model-1").network.reader.encoder.eval()
    ids, mask = torch.arange(1, 13).view(2, 6), torch.tensor([[1] * 6, [1] * 4 + [0] * 2])
    fused = encoder(ids, mask)[0]
    use_plain_products(encoder)
    assert encoder.config._attn_implementation == "products"
    assert torch.allclose(encoder(ids, mask)[0], fused, atol=1e-4)
