"""Fitting the choices of `standalone`."""

import shutil

import numpy as np
import pytest
from scipy.sparse import csr_array

from anaphora import Resolver, fitted, lang
from anaphora.followups.topics import TOPICS
from anaphora.training.followups import Choice, FollowUp, fit_follow_ups, store

ROCKS = ["basalt", "granite", "marble", "chalk", "flint"] * 4


@pytest.fixture
def model(tmp_path):
    return shutil.copytree(lang.model_folder("en"), tmp_path / "model")


@pytest.mark.parametrize("few", [False, True])
def test_a_model_learns_which_questions_need_a_topic(model, few):
    history, question = ["Tell me about slate."], "What are the uses?"
    assert Resolver(model=model).standalone(history, question).topic == "slate"
    whole = [FollowUp([f"Tell me about {rock}."], question) for rock in ROCKS]
    assert fit_follow_ups(model, "en", whole[:5], few=few) == {}
    assert fit_follow_ups(model, "en", whole, few=few) == {TOPICS.name: 20}
    assert Resolver(model=model).standalone(history, question).topic is None


@pytest.mark.parametrize("generalises", [False, True])
def test_a_network_is_trusted_only_as_far_as_unseen_chats_bear_it_out(model, generalises):
    chance = np.random.default_rng(0)

    def choice(learned, fold):
        right = chance.integers(2)
        favoured = right if learned or generalises else chance.integers(2)
        rows = [{"engine's odds": 4 * (n == favoured)} for n in range(2)]
        table = csr_array(TOPICS.table([{"leave": 1}, {"something else": 1}, *rows]))
        return Choice(TOPICS, table, [False, False, right == 0, right == 1], learned, 1, fold)

    store(model, "en", [choice(n >= 150, n % 3) for n in range(600)])
    weight = fitted.own(TOPICS, model, "en").by_name["engine's odds"]
    assert weight > 1 if generalises else weight < 0.1
