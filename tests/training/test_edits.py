"""Fitting the chance of an edit."""

import random
import shutil

from anaphora import fitted, lang
from anaphora.rewriting import rewrite
from anaphora.rewriting.chance import STORED, TASKS
from anaphora.training.edits import Corpus, fit_edits
from tests.rewriting.marked import marked


def test_a_model_gets_weights_that_follow_its_dev_corpus(tmp_path):
    model = shutil.copytree(lang.model_folder("en"), tmp_path / "model")
    chance, names = random.Random(0), ["Olga", "Ruth", "Nadia", "Helen"]
    # In this key, "she" is never the woman who was just named.
    lines = (f"{{a{n} {chance.choice(names)}}} sat down. {{b{n} She}} was cold." for n in range(40))
    dev = Corpus([marked(" ".join(lines))])
    story = marked("{a Ada} won. {a@0.95 She} smiled.")
    assert rewrite(story, model=model).edits
    assert set(fit_edits(model, "en", [], [dev])) == {"pronoun"}
    assert fitted.own(TASKS["pronoun"], model, "en", STORED)
    assert not rewrite(story, model=model).edits
    assert rewrite(story).edits
