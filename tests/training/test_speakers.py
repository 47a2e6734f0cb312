"""Fitting the speakers' weights, on dialogues that are written out."""

import shutil

import numpy as np
import pytest

from anaphora import fitted
from anaphora.engines.learned.folder import shipped
from anaphora.model import Hints
from anaphora.people.sources import Rules
from anaphora.people.speech.attribution import CONFIDENCE, uncalibrated
from anaphora.people.speech.features import SPEAKERS
from anaphora.people.speech.states import States
from anaphora.people.stage import Stage
from anaphora.people.steps import People
from anaphora.text.segmentation import segment
from anaphora.training import speakers
from anaphora.training.speaker_examples import examples, scene_of
from anaphora.training.speaker_labels import from_key
from anaphora.training.speakers import Weights, calibrate, fit, loss, refit
from tests.rewriting.marked import marked


def monologue(own):
    """Ada speaks on from paragraph to paragraph, unlike anyone whom the shipped weights know."""
    lines = ["{a Ada} met {b Tom}.", "“It is late,” said {a Ada}.", f"“{{{own} I}} must go.”"]
    annotated = marked("\n\n".join(lines * 4))
    return annotated._replace(document=segment(annotated.document, "en"))


def labelled():
    return from_key(People(monologue("x"), Rules()), monologue("a"))


def spoken_by(model):
    story = Stage(Rules(), Hints(), model=model).settle(monologue("x")).story
    return {quotation.speaker for quotation in story.quotations}


@pytest.fixture
def model(tmp_path):
    ignored = shutil.ignore_patterns("fitted", "encoder.onnx")
    return shutil.copytree(shipped("en"), tmp_path / "model", ignore=ignored)


def test_the_loss_is_that_of_the_probabilities_that_attribution_gives(model):
    text, random = labelled(), np.random.default_rng(0)
    starts = np.array([token.start for token in text.people.document.tokens], np.int32)
    states = States(starts, random.normal(size=(len(starts), 5)).astype(np.float16))
    text = text._replace(labels={(3, 0): text.labels[3, 0]}, states=states)
    weights = Weights.shipped("en", 5)
    for weight in weights[-3:]:
        weight.numpy()[:] = random.normal(0, 0.15, weight.shape)
    weights.save(model, "en")
    projected = States(starts, (states.vectors @ weights.projection.numpy()).astype(np.float16))
    (ada,) = text.labels[3, 0]
    chance, blind = (
        dict(uncalibrated(scene_of(text), {}, model, given)[3].speakers)[ada]
        for given in (projected, None)
    )
    assert 0.001 < chance < 0.999 and blind != pytest.approx(chance, rel=0.05)
    assert np.exp(-loss(weights, examples([text]))) == pytest.approx(chance, abs=1e-3)


def test_weights_that_are_fitted_from_nothing_serve_their_model(model):
    assert spoken_by(model) == {"Ada", "Tom"}
    fit(examples([labelled()] * 8)).save(model, "en")
    assert spoken_by(model) == {"Ada"}


def test_a_variant_has_a_label_where_its_text_had_a_tag():
    text = labelled()._replace(labels={})
    data, tagged = examples([text], 1), SPEAKERS.columns["has named_tag"]
    assert data.hidden.tolist() == [True, False] * 4 and not data.features[..., tagged].any()
    assert data.right[::2, :, 0].sum(1).tolist() == [1] * 4
    assert len(set(data.people[::2][data.right[::2, :, 0]])) == 1


def test_calibration_lowers_the_confidence_of_verdicts_that_are_wrong(model):
    def untagged():
        story = Stage(Rules(), Hints(), model=model).settle(monologue("x")).story
        return story.quotations[1].confidence

    before = untagged()
    calibrate([labelled()] * 9, model, "en")
    assert untagged() < 0.3 < before


def test_a_model_gets_weights_of_its_own_only_from_enough_speeches(model, monkeypatch):
    monkeypatch.setattr(speakers, "labelled_corpora", lambda *_: [labelled()] * 5)
    assert refit(model, [], "en") == 0 and not fitted.own(SPEAKERS, model, "en")
    monkeypatch.setattr(speakers, "_FEWEST", 40)
    assert refit(model, [], "en") == 40 and fitted.own(CONFIDENCE, model, "en")
    assert spoken_by(model) == {"Ada"}
