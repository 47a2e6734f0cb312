import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from anaphora import AnaphoraWarning, SetupError, fitted
from anaphora.fitted import Feature, Scorer, Task
from anaphora.fitted.storage import network_digest
from anaphora.training.regression import fit_choice, fit_logistic

ROOT = Path(__file__).parents[2]
TASK = Task("sample", ["near", Feature("clash", sign=-1)])


@pytest.fixture
def model(tmp_path):
    return shutil.copytree(ROOT / "tests/samples/model-1", tmp_path / "model")


def test_an_undeclared_feature_is_an_error():
    scorer = Scorer.linear(TASK, {"near": 2}, -1)
    assert scorer.logit({"near": 1.5}) == 2
    for use in (scorer.chance, lambda values: TASK.table([values])):
        with pytest.raises(KeyError, match="nearby"):
            use({"nearby": 1})


def test_scorers_come_back_by_language_and_variant(model):
    layer = tuple(np.float32(part) for part in ([[1, -1], [0, 0]], [0, 0], [[2], [3]]))
    fitted.save(Scorer(TASK, np.float32([[1], [0]]), np.float32([0.5]), layer), model, "fr", "a")
    fitted.save(Scorer.linear(TASK, {"near": 7}), model, "es", "a")
    logits = [
        fitted.load(TASK, model, code, "a").logit({"near": -1}) for code in ("fr", "es", "it")
    ]
    assert logits == [2.5, -7, 2.5]
    assert fitted.own(TASK, model, "fr", "b") is None


def test_a_file_of_version_1_opens(model):
    (model / "fitted").mkdir()
    shutil.copy(ROOT / "tests/samples/fitted-1.json", model / "fitted/sample.json")
    assert fitted.load(TASK, model, "en").by_name == {"near": 2, "clash": -0.5}


def test_weights_of_renamed_features_are_refused(model):
    fitted.save(Scorer.linear(TASK, {"near": 1}), model, "en")
    with pytest.raises(SetupError, match=r"sample\.json: .*feature 'close'"):
        fitted.load(Task("sample", ["close", "clash"]), model, "en")


def test_weights_of_another_network_are_not_used(model):
    fitted.save(Scorer.linear(TASK, {"near": 1}), model, "en")
    (model / "pairs.onnx").write_bytes(b"trained again")
    with pytest.warns(AnaphoraWarning, match="another network"):
        assert fitted.own(TASK, model, "en") is None


def test_all_shipped_weights_were_fitted_for_their_networks():
    paths = list(ROOT.glob("src/anaphora/lang/*/*/fitted/*.json"))
    stale = [
        p for p in paths if json.loads(p.read_text())["network"] != network_digest(p.parents[1])
    ]
    assert paths and not stale


def test_a_logistic_fit_finds_the_weights_and_keeps_a_declared_sign():
    random = np.random.default_rng(0)
    table = random.normal(size=(20_000, 2))
    right = random.random(20_000) < 1 / (1 + np.exp(-(2 * table[:, 0] + 0.2 * table[:, 1] - 1)))
    scorer = fit_logistic(TASK, table, right)
    assert scorer.by_name == {"near": pytest.approx(2, abs=0.15), "clash": 0}
    assert scorer.bias[0] == pytest.approx(-1, abs=0.15)


def test_a_choice_is_fitted_within_groups():
    # The near one of two is right three times in four, whatever the level of its group.
    table = TASK.table({"near": level + near} for level in range(400) for near in (1, 0))
    right = [True, False] * 300 + [False, True] * 100
    scorer = fit_choice(TASK, table, right, [2] * 400, penalty=0.01)
    assert scorer.by_name["near"] == pytest.approx(np.log(3), abs=0.01)


def test_a_hidden_layer_learns_what_no_single_feature_tells():
    # The right one has either feature, and the wrong one has both or neither.
    task = Task("sample", ["left", "right"])
    table = np.array([[1, 0], [0, 0], [0, 1], [0, 0], [1, 0], [1, 1], [0, 1], [1, 1]], np.float32)
    scorer = fit_choice(task, table, [True, False] * 4, [2] * 4, shares=500, units=16)
    scores = scorer.scores(table)[:, 0]
    assert (scores[::2] - scores[1::2]).min() > 2
