"""Fitting the choices of `standalone`."""

import shutil

from anaphora import Resolver, lang
from anaphora.training.followups import FollowUp, fit_follow_ups


def test_a_model_learns_which_questions_need_a_topic(tmp_path):
    model = shutil.copytree(lang.model_folder("en"), tmp_path / "model")
    history, question = ["Tell me about slate."], "What are the uses?"
    assert Resolver(model=model).standalone(history, question).topic == "slate"
    rocks = ["basalt", "granite", "marble", "chalk"]
    fit_follow_ups(model, "en", [FollowUp([f"Tell me about {rock}."], question) for rock in rocks])
    assert Resolver(model=model).standalone(history, question).topic is None
