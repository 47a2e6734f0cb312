import os
import shutil
import signal
from pathlib import Path

import pytest

from tests.corpus.dask_cluster import wait_for
from tests.corpus.running import PATIENCE
from tests.corpus.samples import FIELD, ids, listing, write_folder, write_records

TEXTS = ["Ada", "!refuse", "Bo", "Cy !wait", "Di"]
COMMAND = ("in.jsonl", *FIELD, "-o", "out.jsonl")


@pytest.fixture
def halfway(start, toy):
    write_records(TEXTS)
    process = start(*COMMAND)
    wait_for(lambda: toy["waiting"])
    return process


def test_a_killed_run_resumes_without_loss_or_repeats(halfway, cli, toy):
    halfway.kill()
    halfway.wait(PATIENCE)
    assert not Path("out.jsonl").exists()
    toy.go()
    os.utime("in.jsonl", (0, 0))
    outcome = cli("resolve", *COMMAND)
    assert toy["resolved"] == ["d0", "d2", "d3", "d4"]
    assert "Resuming after 3 documents" in outcome.err
    assert outcome.status == 1 and "in.jsonl:2: the toy refuses" in outcome.err
    assert Path("out.jsonl").read_text() == cli("resolve", "in.jsonl", *FIELD).out
    assert listing() == ["in.jsonl", "out.jsonl"]


def test_a_second_run_is_kept_out_and_an_interrupted_one_says_how_to_go_on(halfway, cli, toy):
    outcome = cli("resolve", *COMMAND, "--restart")
    assert outcome.status == 1 and "another run is writing this" in outcome.err
    halfway.send_signal(signal.SIGINT)
    _, err = halfway.communicate(timeout=PATIENCE)
    assert halfway.returncode == 130 and "same command" in err and "Traceback" not in err
    toy.go()
    assert "Resuming after 3" in cli("resolve", *COMMAND).err


@pytest.fixture
def stopped(cli, toy):
    write_records(["Ada", "Bo", "!unset"])
    Path("lexicon.toml").write_text("")
    command = ("resolve", *COMMAND, "--engine", "activation", "--lexicon", "lexicon.toml")
    outcome = cli(*command)
    assert (outcome.status, outcome.err) == (1, "error: the toy is not set up. Set it up.\n")
    toy.go()
    return command


@pytest.mark.parametrize(
    "change",
    [("--scheme", "ontonotes"), ("--preset", "paper"), ("--lang", "fr"), ("--to", "jsonlines")],
)
def test_other_settings_are_refused_until_a_restart(cli, stopped, change):
    outcome = cli(*stopped, *change)
    assert outcome.status == 1 and "other settings" in outcome.err and "--restart" in outcome.err
    outcome = cli(*stopped, *change, "--restart")
    assert outcome.status == 0 and "Resuming" not in outcome.err


def test_changed_files_are_refused_and_the_work_is_kept(cli, stopped):
    for name, old, new, word in [
        ("in.jsonl", "Ada", "Eve", "input"),
        ("lexicon.toml", "", "#", "set"),
    ]:
        content = Path(name).read_text()
        Path(name).write_text(content.replace(old, new))
        assert f"other {word}" in cli(*stopped).err
        Path(name).write_text(content)
    assert "Resuming after 2" in cli(*stopped, "--jobs", 2, "--threads", 2).err
    assert ids(Path("out.jsonl").read_text()) == ["d0", "d1", "d2"]


def test_a_resumed_run_never_mixes_two_models(cli, toy):
    write_records(["Ada", "!unset"])
    Path("model").mkdir()
    shutil.copy(Path(__file__).parents[1] / "samples" / "model-3.json", "model/model.json")
    Path("model/pairs.onnx").write_text("one")
    own = ("resolve", "in.jsonl", *FIELD, "-o", "own.jsonl", "--model", "model", "--lang", "nl")
    assert cli(*own).status == 1
    toy.go()
    Path("model/pairs.onnx").write_text("two")
    assert "other settings" in cli(*own).err


@pytest.mark.parametrize(("output", "format"), [("out", "sacr"), ("out.html", "html")])
def test_a_run_stopped_while_publishing_only_publishes_again(cli, toy, monkeypatch, output, format):
    command = ("resolve", write_folder({"a.txt": "Ada", "b.txt": "Bo"}), "--to", format)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", interrupt)
        assert cli(*command, "-o", output).status == 130
    assert not Path(output).exists()
    assert cli(*command, "-o", output).status == 0
    assert (toy["resolved"], listing()) == (["a", "b"], [output, "texts"])
