"""The path that a GPU takes, run on the CPU; the choice of a model; and progress within a text."""

import json
import re

import numpy as np
import pytest
import torch

from anaphora import Resolver, SettingsError, SetupError
from anaphora.cli import progress
from anaphora.engines.learned import graphs
from anaphora.engines.learned.network import device
from anaphora.engines.learned.words import Words
from anaphora.model import Document
from anaphora.text.segmentation import segment

STORY = "Marta reached the lighthouse. She had brought the ledger, and Tomas took it from her. "


def agreement(model, language, text, scheme="all"):
    """The least correlation of torch's states with those of ONNX, over windows of a batch."""
    runtime = graphs.load(model, language, fetch=True)
    pieces = runtime.vocabulary.encode(Words.of(segment(Document(text), language)))
    count = len(pieces.bounds) - 1
    windows = [(pieces, pieces.part(2, count)), (pieces.part(0, 4), pieces.part(0, 4))]
    ours = device.TorchGraphs(runtime.folder, torch.device("cpu")).encode(windows, scheme)
    pairs = list(zip(ours, runtime.encode(windows, scheme), strict=True))
    assert all(a[1].shape == b[1].shape for a, b in pairs)
    return min(np.corrcoef(a[0].ravel(), b[0].ravel())[0, 1] for a, b in pairs)


def test_a_padded_batch_gives_the_states_of_the_onnx_graph():
    assert agreement(None, "en", STORY * 3) > 0.99


def test_a_resolver_on_a_device_finds_the_same_entities(monkeypatch):
    monkeypatch.setattr(device, "gpu", lambda name: torch.device("cpu"))
    results = [Resolver(device=name).resolve(STORY) for name in ("cuda:7", "cpu")]
    first, second = ([[m.start for m in e.mentions] for e in r.entities] for r in results)
    assert first == second and len(first) == 4
    assert ["device:" in result.signature for result in results] == [True, False]


def test_a_device_that_is_unknown_or_absent_is_refused():
    with pytest.raises(SettingsError, match="unknown device 'gpu'"):
        Resolver(device="gpu")
    with pytest.raises(SetupError, match="torch finds no device cuda:99"):
        Resolver(device="cuda:99").resolve(STORY)


def test_the_variable_names_the_default_model_of_the_learned_engine(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("ANAPHORA_MODEL", str(tmp_path / "absent"))
    with pytest.raises(SetupError, match="absent: there is no model here"):
        Resolver().resolve(STORY)
    (tmp_path / "a.txt").write_text(STORY)
    assert json.loads(cli("resolve", tmp_path / "a.txt", "--model", "small", "--to", "json").out)
    assert "activation" in repr(Resolver("activation"))


@pytest.mark.parametrize("command", ["resolve", "cast"])
def test_one_long_text_shows_its_progress_and_the_time_left(command, cli, monkeypatch, tmp_path):
    monkeypatch.setattr(progress, "LOG_INTERVAL", 0)
    (tmp_path / "a.txt").write_text(STORY * 50)
    outcome = cli(command, tmp_path / "a.txt", "-o", tmp_path / "out.json")
    assert re.search(r"Reading words: \d+ of 900 in [\d:]+, about [\d:]+ left", outcome.err)
