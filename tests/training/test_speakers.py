"""Fitting the speakers' weights, on dialogues that are written out."""

import shutil

import numpy as np
import pytest
import torch

from anaphora import fitted
from anaphora.engines.learned.folder import shipped
from anaphora.model import Hints
from anaphora.people.sources import Rules
from anaphora.people.speech.features import SPEAKERS, TURNS
from anaphora.people.stage import Stage
from anaphora.people.steps import People
from anaphora.text.segmentation import segment
from anaphora.training import speakers
from anaphora.training.speaker_labels import from_key
from anaphora.training.speakers import Weights, fit, loss, refit, sequences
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


def test_the_loss_is_that_of_the_probabilities_that_attribution_gives():
    text = labelled()
    text = text._replace(labels={(3, 0): text.labels[3, 0]})
    weights = Weights.of(*(fitted.load(task, None, "en") for task in (SPEAKERS, TURNS)))
    cost = float(loss(weights, sequences([text])))
    text.people.attribute()
    (ada,) = text.labels[3, 0]
    chance = dict(text.people.attributed[3].verdict.speakers)[ada]
    assert 0.001 < chance < 0.999 and np.exp(-cost) == pytest.approx(chance, abs=1e-3)


def test_weights_that_are_fitted_from_nothing_serve_their_model(model):
    assert spoken_by(model) == {"Ada", "Tom"}
    fit(sequences([labelled()] * 8)).save(model, "en")
    assert spoken_by(model) == {"Ada"}


def test_a_model_gets_weights_of_its_own_only_from_enough_speeches(model, monkeypatch):
    monkeypatch.setattr(speakers, "labelled_corpora", lambda *_: [labelled()] * 5)
    assert refit(model, [], "en") == 0 and not fitted.own(SPEAKERS, model, "en")
    monkeypatch.setattr(speakers, "_FEWEST", 40)
    assert refit(model, [], "en") == 40
    own, base = (
        Weights.of(*(fitted.load(task, folder, "en") for task in (SPEAKERS, TURNS)))
        for folder in (model, None)
    )
    data = sequences([labelled()])
    assert torch.lt(loss(own, data), loss(base, data))
