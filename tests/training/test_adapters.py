import json
import shutil
from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest
import torch

from anaphora import Resolver, SetupError
from anaphora.cli.main import main
from anaphora.engines.learned import assembly
from anaphora.engines.learned.folder import describe, shipped
from anaphora.engines.learned.network.adapters import AdaptedLinear
from anaphora.training import corpora
from anaphora.training.batches import collate
from anaphora.training.grafting import graft
from anaphora.training.loss import losses
from anaphora.training.model import from_encoder, from_folder
from anaphora.training.prediction import predict
from anaphora.training.recipe import CorpusEntry, Recipe
from tests.learned.test_device import agreement
from tests.training.test_train import chains, recipe


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(assembly, "cache_root", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture(scope="module")
def model(tmp_path_factory, corpus, encoder):
    """A model of adapters that is not set up."""
    home = tmp_path_factory.mktemp("adapted")
    settings = recipe(home, adapters=8, frozen=1, rate=1e-2)
    arguments = [corpus, "--encoder", encoder, "--recipe", settings, "--steps", 250]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(assembly, "cache_root", lambda: home / "cache")
        assert main(["train", *map(str, arguments), "--threads", "1", "-o", str(home / "m")]) == 0
    return home / "m"


def test_the_library_refuses_until_the_model_is_set_up_once(cli, model, cache):
    with pytest.raises(SetupError, match=f"Run: anaphora setup --model {model}"):
        chains(model, "Tom met Eve. She left.")
    assert not cache.exists()
    assert "Merging" in cli("setup", "--model", model).err
    assert "Merging" not in cli("setup", "--model", model).err
    assert chains(model, "Tom met Eve. She left.") == [["Eve", "She"]]
    assert chains(model, "Tom met Eve. He left.") == [["Tom", "He"]]


def test_the_command_line_sets_up_on_first_need(cli, model, tmp_path):
    (tmp_path / "a.txt").write_text("Tom met Eve. She left.")
    outcome = cli("resolve", tmp_path / "a.txt", "--model", model, "--to", "json")
    entities = json.loads(outcome.out)["entities"]
    assert [len(entity["mentions"]) for entity in entities] == [1, 2]


def test_a_folder_stands_in_for_the_encoder_if_its_checksum_fits(cli, model, encoder, tmp_path):
    copy = shutil.copytree(encoder, tmp_path / "copy")
    weights = (copy / "model.safetensors").read_bytes()
    (copy / "model.safetensors").write_bytes(weights[:-1] + bytes([weights[-1] ^ 1]))
    outcome = cli("setup", "--model", model, "--encoder", copy)
    assert (outcome.status, "SHA-256" in outcome.err) == (1, True)
    assert not assembly.assembled(model).parent.exists()
    (copy / "model.safetensors").write_bytes(weights)
    assert cli("setup", "--model", model, "--encoder", copy).status == 0


@pytest.mark.parametrize(("barred", "remedy"), [(False, "the network"), (True, "OFFLINE.*Unset")])
def test_a_failed_download_names_the_other_way(model, monkeypatch, barred, remedy):
    def offline(*_, **__):
        raise ConnectionError

    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", barred)
    with pytest.raises(SetupError, match=f"could not fetch maker/encoder.*{remedy}.*--encoder"):
        assembly.assemble(model, replace(describe(model).base, name="maker/encoder", revision="0"))


def test_it_teaches_and_trains_on(cli, model, corpus, encoder, tmp_path):
    (tmp_path / "raw.txt").write_text("Ada met Tom. He left.")
    teacher = shutil.copytree(model, tmp_path / "teacher")
    settings = recipe(tmp_path, teacher=str(teacher), rate=1e-6, head_rate=1e-6)
    settings.write_text(f"{settings.read_text()}raw = [{{path = '{tmp_path / 'raw.txt'}'}}]")
    arguments = ["--model", model, "--recipe", settings, "--steps", 1, "-o", tmp_path / "next"]
    assert "119 words of 17 texts" in cli("train", corpus, *arguments).err
    assert chains(tmp_path / "next", "Tom met Eve. She left.") == [["Eve", "She"]]


def test_it_is_blended_and_only_the_result_stays_in_the_cache(cli, model, corpus, cache, tmp_path):
    settings = recipe(tmp_path, blends=[1.0, 0.5])
    arguments = ["--model", model, "--recipe", settings, "--dev", corpus, "--steps", 2]
    outcome = cli("train", corpus, *arguments, "-o", tmp_path / "next")
    assert (outcome.status, outcome.err.count("Blend ")) == (0, 2)
    assert list(cache.glob("models/*/encoder.onnx")) == [assembly.assembled(tmp_path / "next")]


def test_a_folder_called_large_wins(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SetupError, match="Run: anaphora setup --model large --lang fr"):
        Resolver(model="large").resolve("Odile a vendu son piano à un voisin.")
    shutil.copytree(shipped("en"), "large")
    assert chains("large", "Nadia fell, and she wept.") == [["Nadia", "she"]]


def test_products_in_8_bits_follow_those_in_floats():
    torch.manual_seed(0)
    layer = AdaptedLinear(torch.nn.Linear(64, 48).requires_grad_(False), 4)
    layer.smoothing.uniform_(0.5, 1)
    inputs, wanted = torch.randn(2, 20, 64, requires_grad=True), torch.randn(2, 20, 48)

    def run():
        outputs = layer(inputs)
        return outputs.detach(), *torch.autograd.grad((outputs * wanted).sum(), inputs)

    floats = run()
    layer.use_integers()
    layer = deepcopy(layer)  # As for each blend.
    for exact, near in zip(floats, run(), strict=True):
        assert 0 < (exact - near).norm() < 0.02 * exact.norm()


def test_borrowed_heads_work_on_a_new_encoder_at_once(model, corpus, encoder):
    passages = corpora.labelled(CorpusEntry(path=str(corpus)), "en")
    donor = from_folder(model)
    new = from_encoder(Recipe(encoder=str(encoder)), "en", width=32)
    new.description = replace(new.description, thresholds={"all": 0.0})
    graft(new, donor, passages)
    for key, found in zip(passages, predict(new, passages, ["all"]), strict=True):
        assert np.array_equal(found.labels["all"][:, :2], key.labels["all"][:, :2])


def test_partial_annotation_teaches_links_and_not_spans(corpus, encoder):
    model = from_encoder(Recipe(encoder=str(encoder), dropout=0), "en")

    def parts(partial):
        passages = corpora.labelled(CorpusEntry(path=str(corpus), partial=partial), "en")
        return losses(model.network, collate(passages, model.vocabulary, 64, 0)[0]).tolist()

    spans, _, antecedents, *_ = parts(partial=True)
    assert spans == 0 < antecedents
    assert parts(partial=False)[0] > 0


def test_a_document_in_two_schemes_is_read_once(corpus):
    entries = [CorpusEntry(path=str(corpus), scheme=scheme) for scheme in ("all", "characters")]
    examples = corpora.weighted(entries, "en")
    assert [list(example.labels) for example, _ in examples] == [["all", "characters"]] * 16


def test_a_device_runs_it_from_the_merged_weights(model):
    assert agreement(model, "en", "Tom met Eve. She left.") > 0.99


def test_a_public_tokenizer_is_set_up_with_its_encoder(cli, model, encoder, tmp_path):
    folder, public = (shutil.copytree(path, tmp_path / path.name) for path in (model, encoder))
    about = describe(folder)
    shutil.move(folder / "tokenizer.json", public / "tokenizer.json")
    base = replace(about.base, tokenizer_sha256=assembly.checksum(public / "tokenizer.json"))
    replace(about, base=base, any_language=True).save(folder)
    assert json.loads((folder / "model.json").read_text())["format_version"] == 4
    whole = (public / "tokenizer.json").read_bytes()
    (public / "tokenizer.json").write_bytes(whole + b" ")
    assert "tokenizer.json: its SHA-256" in cli("setup", "--model", folder, "--encoder", public).err
    (public / "tokenizer.json").write_bytes(whole)
    assert cli("setup", "--model", folder, "--encoder", public).status == 0
    (chain,) = Resolver(model=folder, language="sw").resolve("Tom met Eve. She left.").chains
    assert [mention.text for mention in chain.mentions] == ["Eve", "She"]
