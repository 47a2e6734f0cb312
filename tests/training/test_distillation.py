import json
import shutil

import numpy as np
import pytest
import torch

from anaphora.engines.learned.folder import shipped
from anaphora.model import Annotated, Annotation, Document, SettingsError
from anaphora.training import distillation
from anaphora.training.batches import collate
from anaphora.training.blending import origin
from anaphora.training.corpora import unlabelled
from anaphora.training.examples import CHANCE, ENTITY, RIVAL, SHARE, STATE_UNIT, WHOLE, example
from anaphora.training.grafting import matcher
from anaphora.training.loss import losses
from anaphora.training.model import from_folder, on_graphs
from anaphora.training.prediction import predict
from anaphora.training.pronominalisation import pronominalise
from anaphora.training.recipe import CorpusEntry, Recipe
from tests.training.test_train import STORY, recipe


def passage_of(text):
    return example(Annotated(Document(text), Annotation()), "en", None)


@pytest.fixture(scope="module")
def model():
    return from_folder(shipped("en"))


def test_a_teacher_keeps_the_other_reading_of_an_ambiguous_pronoun(model):
    (found,) = predict(model, [passage_of("Tom met Bob at the club. He smiled.")], ["all"])
    entities = {row[0]: row[ENTITY] for row in found.labels["all"]}
    (he,) = (row for row in found.doubts["all"] if row[0] == row[1] == 7)
    assert {entities[7], he[RIVAL]} == {entities[0], entities[2]}
    assert 0.02 * WHOLE < he[SHARE] <= 0.5 * WHOLE < he[CHANCE]


def test_a_teacher_on_its_graphs_labels_as_it_does_in_floats(model):
    # The first takes several windows, and the second is padded beside it.
    passages = [passage_of(" ".join([STORY] * 12)), passage_of("Ada met Tom. He left.")]
    exact, near = (predict(each, passages, ["all"]) for each in (model, on_graphs(shipped("en"))))
    assert near[1].labels["all"].tolist() == exact[1].labels["all"].tolist()
    for one, other in zip(exact, near, strict=True):
        assert np.abs(one.states.astype(int) - other.states).mean() < 0.15 * STATE_UNIT


def test_raw_records_are_read_as_a_resolver_reads_them(tmp_path):
    path = tmp_path / "raw.jsonl"
    path.write_text(json.dumps({"body": "# Title\n\n```\nx = 1\n```\n\nIt **works**."}))
    (found,) = unlabelled(CorpusEntry(path=str(path), text_field="body", markup="markdown"), "en")
    assert found.words.forms == ["Title", "It", "works", "."]


def test_its_own_probabilities_move_a_model_less_than_its_own_decisions(model):
    text = "Tom met Bob at the old club by the river. He said that it was late, and he smiled."
    (passage,) = predict(model, [passage_of(text)], ["all"])

    def pull(part):
        batch, _ = collate([passage], model.vocabulary, 320, 0)
        torch.manual_seed(0)
        head = [*(model.network.spans if part == 0 else model.network.pairs).parameters()]
        gradients = torch.autograd.grad(losses(model.network, batch)[part], head)
        return torch.cat([gradient.flatten() for gradient in gradients]).norm()

    soft = pull(0), pull(3)
    passage.doubts.clear()
    assert soft[0] < 0.5 * pull(0)
    assert soft[1] < 0.5 * pull(3)


def test_a_larger_sample_of_raw_text_holds_the_smaller():
    texts = [passage_of(f"Text {number} is short.") for number in range(50)]
    few, many = (
        {tuple(p.words.forms) for p in distillation.passages_of(texts, 1200, words)}
        for words in (50, 99)
    )
    assert (len(few), len(many), few < many) == (10, 20, True)


def test_a_corpus_may_have_its_own_teacher_and_short_passages(cli, corpus, tmp_path):
    shutil.copytree(shipped("en"), tmp_path / "own")
    (tmp_path / "raw.txt").write_text("Ada met Tom at noon. He left at one. She went home too.")
    entry = f"path = '{tmp_path / 'raw.txt'}', passage = 5, teacher = '{tmp_path / 'own'}'"
    settings = recipe(tmp_path, teacher="absent", language="en", export=False)
    settings.write_text(f"{settings.read_text()}raw = [{{{entry}}}]")
    cli("train", corpus, "--recipe", settings, "--steps", 1, "-o", tmp_path / "m")
    assert len([*(tmp_path / "own/labels").iterdir()]) == 3


def test_a_shipped_teacher_keeps_its_labels_in_the_cache(cli, corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(distillation, "cache_root", lambda: tmp_path / "cache")
    (tmp_path / "raw.txt").write_text("Ada met Tom. He left.")
    settings = recipe(tmp_path, teacher="small", rate=0.05, blends=[1.0, 0.001], language="en")
    settings.write_text(f"{settings.read_text()}raw = [{{path = '{tmp_path / 'raw.txt'}'}}]")
    arguments = [corpus, "--dev", corpus, "--recipe", settings, "--steps", 2, "--threads", 1]
    said = cli("train", *arguments, "-o", tmp_path / "m").err
    (stored,) = (tmp_path / "cache").glob("labels/*/*.npz")
    assert np.load(stored)["all"][:, :3].tolist() == [[0, 0, 0], [2, 2, 1], [4, 4, 1]]
    # Such a rate ruins the model, so the blend that is nearest to the start must win.
    ruined, kept, *_, final = (float(x.split()[0]) for x in said.split("CoNLL F1 ")[1:])
    assert ruined < kept == final


def test_a_blend_can_lead_to_another_model_of_the_same_shape(model):
    moved = from_folder(shipped("en"))
    name, weight = next(moved.network.named_parameters())
    weight.data += 1
    assert origin(moved, Recipe(), "en")[name].equal(weight)
    earlier = origin(moved, Recipe(blend_with="small"), "en")
    assert earlier[name].equal(model.network.own_state()[name])
    with pytest.raises(SettingsError, match="another shape"):
        origin(moved, Recipe(blend_with=shipped("fr")), "fr")


def test_a_student_that_matches_states_comes_nearer_to_them_and_keeps_its_shape(
    cli, corpus, encoder, tmp_path
):
    shutil.copytree(shipped("en"), tmp_path / "own")
    (tmp_path / "raw.txt").write_text(" ".join([STORY] * 3))
    raw = f"raw = [{{path = '{tmp_path / 'raw.txt'}', weight = 1000}}]"

    def error(states):
        settings = recipe(tmp_path, teacher=str(tmp_path / "own"), export=False, states=states)
        settings.write_text(f"{settings.read_text()}{raw}")
        arguments = [corpus, "--encoder", encoder, "--recipe", settings, "--steps", 25]
        assert cli("train", *arguments, "-o", tmp_path / f"m{states}").status == 0
        student = from_folder(tmp_path / f"m{states}")
        (passage,) = predict(from_folder(shipped("en")), [passage_of(STORY)], ["all"])
        student.network.matcher = matcher(student, [passage])
        return losses(student.network, collate([passage], student.vocabulary, 64, 0)[0], 1)[-1]

    # The first run stores no states, so the second must label again.
    assert error(0) > error(50)


def test_a_word_that_augmentation_changes_has_no_state_to_match(model):
    text = "Mr. Roe rose. Mr. Roe fell again."
    (passage,) = predict(model, [passage_of(text)], ["all"])
    changed = pronominalise(passage, 1, np.random.default_rng(0))
    forms = ["Then" if form == "again" else form for form in changed.words.forms]
    states = changed.reworded(forms).crop(3, 8).states
    assert forms[3:] == [".", "He", "fell", "Then", "."]
    assert states.any(1).tolist() == [True, False, True, False, True]
    assert states[2].tolist() == passage.states[6].tolist()
