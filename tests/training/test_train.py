import json
import shutil
from itertools import count
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch

from anaphora import Resolver, SetupError, fitted
from anaphora.engines.learned.confidence import LINKS
from anaphora.engines.learned.folder import shipped
from anaphora.engines.learned.network.weights import dequantised
from anaphora.model import SCHEMES, Annotated, Annotation, Document
from anaphora.training import fitting
from anaphora.training.augmentation import augment
from anaphora.training.calibration import calibrate
from anaphora.training.debiasing import neutralise
from anaphora.training.examples import example
from anaphora.training.export import export
from anaphora.training.model import from_folder
from anaphora.training.prediction import predict
from anaphora.training.recipe import CorpusEntry

ROOT = Path(__file__).parents[2]
STORY = (ROOT / "examples/story.txt").read_text("utf-8")


def recipe(folder, **keys):
    keys = {"batch": 60, "rate": 3e-3, "head_rate": 3e-3, "augment": False, "dropout": 0} | keys
    path = folder / "recipe.toml"
    path.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items()))
    return path


def chains(folder, text):
    result = Resolver(model=folder, language="en").resolve(text)
    return [[mention.text for mention in entity.mentions] for entity in result.chains]


def test_a_tiny_model_learns_is_exported_and_resolves(cli, corpus, encoder, tmp_path):
    settings, folder = recipe(tmp_path, vocabulary=100, layers=1), tmp_path / "model"
    arguments = [corpus, "--dev", corpus, "--encoder", encoder, "--recipe", settings]
    outcome = cli("train", *arguments, "--steps", 200, "--threads", 1, "-o", folder)
    assert outcome.status == 0, outcome.err
    assert f"{corpus}: CoNLL F1 100.0\n" in outcome.err
    assert chains(folder, "Tom met Eve. She left.") == [["Eve", "She"]]
    assert chains(folder, "Tom met Eve. He left.") == [["Tom", "He"]]
    about = json.loads((folder / "model.json").read_text())
    assert about["encoder"]["vocab_size"] == 100
    assert [s for s in SCHEMES if fitted.own(LINKS, folder, "en", s)] == ["all"]
    assert not (folder / "checkpoint.safetensors").exists()


def test_an_interrupted_run_resumes_to_the_same_weights(
    cli, corpus, encoder, tmp_path, monkeypatch
):
    def train(name, steps=8):
        settings = recipe(tmp_path, export=False, dropout=0.1, augment=True)
        arguments = ["--encoder", encoder, "--recipe", settings, "--steps", steps]
        return cli("train", corpus, *arguments, "--threads", 1, "-o", tmp_path / name)

    assert train("whole").status == 0
    calls, losses = count(), fitting.losses

    def interrupted(*arguments):
        if next(calls) == 5:
            raise KeyboardInterrupt
        return losses(*arguments)

    monkeypatch.setattr(fitting, "losses", interrupted)
    monkeypatch.setattr(fitting, "SECONDS_PER_CHECKPOINT", 0)
    assert train("cut").status == 130
    assert "had other data or settings" in train("cut", steps=9).err
    assert "Resuming" in train("cut").err
    assert next(calls) == 9
    whole, cut = (
        (tmp_path / name / "weights.safetensors").read_bytes() for name in ("whole", "cut")
    )
    assert whole == cut


def test_a_teacher_labels_raw_text_for_a_student(cli, corpus, encoder, tmp_path):
    teacher = tmp_path / "teacher"
    first = ["train", corpus, "--encoder", encoder, "--steps", 2, "--threads", 1]
    assert cli(*first, "--recipe", recipe(tmp_path, export=False), "-o", teacher).status == 0
    (tmp_path / "raw.txt").write_text("Ada met Tom. He left.")
    settings = recipe(tmp_path, export=False, teacher=str(teacher))
    settings.write_text(f"{settings.read_text()}raw = [{{path = '{tmp_path / 'raw.txt'}'}}]")
    assert "119 words of 17 texts" in cli(*first, "--recipe", settings, "-o", tmp_path / "a").err
    (teacher / "weights.safetensors").unlink()
    assert cli(*first, "--recipe", settings, "-o", tmp_path / "b").status == 0


@pytest.mark.parametrize(
    ("language", "text"),
    [("en", STORY), ("fr", "Odile a vendu son piano à un voisin. Elle le regrette souvent.")],
)
def test_a_shipped_model_and_its_dequantised_form_agree(language, text):
    passage = example(Annotated(Document(text), Annotation()), language, None)
    (labelled,) = predict(from_folder(shipped(language)), [passage], ["all"])
    places, rows = passage.words.places.tolist(), labelled.labels["all"].tolist()
    floats = {(places[a][0], places[b][1]): places[rows[e][0]][0] for a, b, e, _, _ in rows}
    result = Resolver(language=language, settings={"threshold": 0.5}).resolve(text)
    integers = {(m.start, m.end): e.mentions[0].start for e in result.entities for m in e.mentions}
    assert len(floats.items() & integers.items()) >= 0.9 * max(len(floats), len(integers), 1)


def test_training_starts_from_the_shipped_model(cli, corpus, tmp_path):
    outcome = cli(
        "train",
        corpus,
        "--lang",
        "en",
        "--recipe",
        recipe(tmp_path, rate=1e-6, head_rate=1e-6),
        "--steps",
        1,
        "-o",
        tmp_path / "m",
    )
    assert outcome.status == 0, outcome.err
    assert chains(tmp_path / "m", "Nadia sold the piano. She misses it.") == [
        ["Nadia", "She"],
        ["the piano", "it"],
    ]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_shipped_matrices_cannot_saturate_without_vnni(language):
    graph = onnx.load(shipped(language) / "encoder.onnx").graph
    used = {node.input[1] for node in graph.node if node.op_type == "DynamicQuantizeMatMul"}
    matrices = [onnx.numpy_helper.to_array(t) for t in graph.initializer if t.name in used]
    assert len(matrices) > 30
    assert 2 * 255 * max(int(np.abs(m.astype(int)).max()) for m in matrices) < 2**15


def test_augmentation_changes_gender_consistently():
    text = "The pilot lost her hat, so she blamed herself."
    passage = example(Annotated(Document(text), Annotation()), "en", None)
    rows = [[0, 1, 0, 1, 0], [3, 4, 1, 1, 3], [3, 3, 0, 3, 0], [7, 7, 0, 2, 0], [9, 9, 0, 2, 0]]
    passage.labels["all"] = np.array(rows)
    variants = (augment(passage, np.random.default_rng(seed)).words.forms for seed in range(200))
    assert {(forms[3], forms[7], forms[9]) for forms in variants} == {
        ("her", "she", "herself"),
        ("his", "he", "himself"),
        ("their", "they", "themselves"),
    }


def test_neutralising_levels_roles_and_leaves_gendered_nouns():
    model = from_folder(shipped("en"))
    table = model.network.reader.encoder.get_input_embeddings().weight.data
    nurse, pilot, he, she = (
        table[model.vocabulary.whole_piece(w)] for w in ("nurse", "pilot", "he", "she")
    )
    gender = he - she
    nurse -= gender
    before = (pilot - nurse) @ gender
    neutralise(model)
    assert abs((pilot - nurse) @ gender) < 0.7 * before
    assert torch.equal(he - she, gender)


def test_links_that_speakers_settle_are_calibrated_without_the_speakers(tmp_path):
    words = [["Tom", "met", "Eve", "."], ["Eve", "left", "."]]
    speakers = [["Eve"] * len(sentence) for sentence in words]
    line = {
        "doc_key": "d",
        "sentences": words,
        "speakers": speakers,
        "clusters": [[[2, 2], [4, 4]]],
    }
    (tmp_path / "dev.jsonlines").write_text(json.dumps(line))
    shutil.copytree(shipped("en"), tmp_path / "model", ignore=shutil.ignore_patterns("fitted"))
    (score,) = calibrate(
        tmp_path / "model", [CorpusEntry(path=str(tmp_path / "dev.jsonlines"))]
    ).values()
    assert score > 0.5
    assert [s for s in SCHEMES if fitted.own(LINKS, tmp_path / "model", "en", s)] == ["all"]


def test_updates_smaller_than_a_level_survive_a_second_export(tmp_path):
    model = from_folder(ROOT / "tests/samples/model-1")
    weight = model.network.mentions.query.weight.data
    before, update = weight.clone(), 0.1 * weight.abs().amax(1, keepdim=True) / 63
    weight += update * (weight.abs() < weight.abs().amax(1, keepdim=True) / 2)
    export(model, tmp_path)
    kept = dequantised(tmp_path)["mentions.query.weight"] - before
    assert float(kept.mean()) == pytest.approx(float((weight - before).mean()), rel=0.1)


def test_refusals(cli, corpus, tmp_path):
    def error(*arguments):
        outcome = cli("train", *arguments, "-o", tmp_path / "model")
        assert outcome.status == 1
        return outcome.err

    assert "nothing to train on" in error()
    assert "no two mentions are linked" in error(ROOT / "examples/story.txt")
    assert "cannot load the encoder" in error(corpus, "--encoder", tmp_path)
    assert "there is no model here" in error(corpus, "--model", tmp_path)
    assert "steps" in error(corpus, "--steps", 0)
    if not torch.cuda.is_available():
        assert "no GPU" in error(corpus, "--device", "cuda")


def test_a_damaged_model_is_named(tmp_path):
    for name in ("model.json", "tokenizer.json"):
        (tmp_path / name).write_bytes((shipped("en") / name).read_bytes())
    (tmp_path / "encoder.onnx").write_text("not a graph")
    with pytest.raises(SetupError, match=r"encoder\.onnx: this graph is damaged"):
        Resolver(model=tmp_path).resolve("She left.")


def test_a_language_without_a_folder_is_trained_and_resolved(cli, corpus, encoder, tmp_path):
    settings, folder = recipe(tmp_path, layers=1, augment=True), tmp_path / "model"
    arguments = [corpus, "--dev", corpus, "--encoder", encoder, "--recipe", settings]
    outcome = cli("train", *arguments, "--lang", "sv", "--steps", 200, "--threads", 1, "-o", folder)
    assert outcome.status == 0, outcome.err
    (tmp_path / "a.txt").write_text("Tom met Eve. She left.")
    outcome = cli("resolve", tmp_path / "a.txt", "--model", folder, "--to", "json")
    found = json.loads(outcome.out)
    assert (found["language"], outcome.err) == ("sv", "")
    assert max(len(entity["mentions"]) for entity in found["entities"]) == 2


def test_the_model_that_a_run_starts_from_is_not_replaced(cli, corpus, tmp_path):
    folder = shutil.copytree(ROOT / "tests/samples/model-1", tmp_path / "model")
    outcome = cli("train", corpus, "--model", folder, "-o", folder)
    assert (outcome.status, "input" in outcome.err) == (1, True)
