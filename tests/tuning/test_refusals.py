import importlib.util
from dataclasses import replace

import pytest

from anaphora.model import Annotated, Annotation, Entity
from tests.tuning import toy


@pytest.fixture
def refusal(cli, engine, tmp_path):
    def run(*arguments, command="tune", status=1, options=engine):
        outcome = cli(command, *arguments, *options, "-o", tmp_path / "out")
        assert (outcome.status, outcome.out) == (status, "")
        assert outcome.err.startswith("error: ") and outcome.err.count("\n") == 1
        assert not toy.CALLS and not list(tmp_path.glob("out/*"))
        return outcome.err

    return run


@pytest.mark.parametrize("command", ["tune", "ablate"])
def test_a_corpus_with_no_annotation(refusal, corpus, tmp_path, command):
    text = tmp_path / "story.txt"
    text.write_text("Ada came. She left.")
    assert "story.txt: this corpus has no coreference annotation" in refusal(text, command=command)
    document, key = toy.annotated(0)
    alone = Annotation(tuple(Entity(str(m.start), (m,)) for m in key.mentions()))
    assert "links none" in refusal(corpus([Annotated(document, alone)]), command=command)


@pytest.mark.parametrize("documents", [[0], [0, 0]])
def test_a_corpus_too_small_to_split(refusal, corpus, documents):
    error = refusal(corpus(documents))
    assert "too small to split" in error and "--dev" in error


def test_held_out_text_that_is_the_corpus(refusal, corpus):
    folder = corpus([0, 1])
    assert "none is left to search on" in refusal(folder, "--dev", folder)


def test_two_languages(refusal, corpus):
    def written_in(language, seed):
        document, key = toy.annotated(seed)
        return Annotated(replace(document, language=language), key)

    english, french, options = written_in("en", 0), written_in("fr", 1), ("--engine", "toy")
    assert "mixes English and French" in refusal(corpus([english, french]), options=options)
    apart = corpus([english], "en"), "--dev", corpus([french], "fr")
    assert "not in the language of" in refusal(*apart, options=options)


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["--types", "place"], 1, "Its types are animal, person"),
        (["--only", "Fould"], 1, "Did you mean 'Fold'"),
        (["--objective", "f1"], 1, "Choose from: agreement"),
        (["--strategy", "luck"], 1, "ascent, optuna"),
        (["--jobs", "0"], 1, "--jobs cannot be 0"),
        (["--cycles", "-1"], 2, "--cycles"),
        (["--fragment-size", "-1"], 2, "--fragment-size"),
    ],
)
def test_bad_options(refusal, corpus, options, status, words):
    assert words in refusal(corpus([0, 1]), *options, status=status)


def test_a_file_in_place_of_the_folder(refusal, corpus, tmp_path):
    (tmp_path / "out").write_text("mine")
    assert "Name a folder" in refusal(corpus([0, 1]))


def test_a_missing_extra_is_named_before_any_work(refusal, corpus, monkeypatch):
    find = importlib.util.find_spec
    monkeypatch.setattr(
        importlib.util, "find_spec", lambda name: None if name == "matplotlib" else find(name)
    )
    assert "[tune]" in refusal(corpus([0, 1]))


def test_unannotated_documents_are_left_out_with_a_warning(cli, engine, corpus):
    folder = corpus([0, 1])
    (folder / "notes.txt").write_text("Not annotated yet.")
    outcome = cli("ablate", folder, *engine, "--only", "idle")
    assert outcome.status == 0 and "left out 1 of 3 documents" in outcome.err
