import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from tests.corpus.conftest import toy  # noqa: F401
from tests.corpus.running import importable

KEY = '{a:x="1" Ada} ran, and {a:x="1" she} won.\n'
SETTINGS = 'format_version = 1\nengine = "learned"\n'
FILES = {
    "key.sacr": KEY,
    "other.sacr": KEY,
    "texts/one.sacr": KEY,
    "texts/deep/two.sacr": KEY,
    "story.txt": "Ada ran.",
    "story.ann": "T1\tperson 0 3\tAda\n",
    "people.txt": "Ada\n",
    "tuned/config.toml": SETTINGS,
    "tuned/trials.csv": KEY,
}


@pytest.fixture(autouse=True)
def files(toy):  # noqa: F811
    for name, content in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content)
    yield
    assert {name: Path(name).read_text() for name in FILES} == FILES


def assert_refused(outcome):
    assert outcome.status == 1 and "the output would replace this input" in outcome.err


@pytest.mark.parametrize(
    "command",
    [
        *(f"{name} key.sacr -o key.sacr" for name in ("resolve", "rewrite", "convert")),
        "cast tuned/trials.csv -o tuned/trials.csv",
        "stats other.sacr key.sacr -o key.sacr",
        *(f"{name} key.sacr other.sacr -o other.sacr" for name in ("errors", "agree")),
        "score key.sacr story.txt -o story.txt",
        "compare key.sacr key.sacr other.sacr -o other.sacr",
        *(f"{name} texts -o texts/deep/two.sacr" for name in ("resolve", "rewrite", "stats")),
        "cast tuned -o tuned/trials.csv",
        "resolve texts --to sacr -o texts",
        "stats story.ann -o story.txt",
        *(f"{n} story.txt --characters people.txt -o people.txt" for n in ("rewrite", "cast")),
        "resolve story.txt --config tuned/config.toml -o tuned/config.toml",
        "tune texts --config tuned/config.toml -o tuned",
        "ablate tuned/trials.csv -o tuned",
    ],
)
def test_no_command_replaces_an_input(cli, command):
    assert_refused(cli(*command.split()))


@pytest.mark.parametrize("output", ["soft", "hard", "here/key.sacr", "new/../key.sacr"])
def test_another_name_is_the_same_file(cli, output):
    Path("soft").symlink_to("key.sacr")
    Path("hard").hardlink_to("key.sacr")
    Path("here").symlink_to(".")
    assert_refused(cli("stats", "key.sacr", "-o", output))
    assert_refused(cli("stats", "soft", "-o", Path(output).absolute()))


def test_a_file_behind_standard_input_or_a_folders_link_is_an_input(cli, monkeypatch):
    Path("texts/link.sacr").symlink_to("../key.sacr")
    Path("texts/loop").symlink_to(".")
    assert_refused(cli("stats", "texts", "-o", "key.sacr"))
    with open("key.sacr") as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        assert_refused(cli("stats", "-", "-o", "key.sacr"))


def test_a_subfolder_of_texts_is_not_taken_for_an_earlier_output(cli):
    Path("texts/two.sacr").write_text("Bo left.")
    for _ in range(2):
        assert_refused(cli("resolve", "texts", "--to", "sacr", "-o", "texts/deep"))


@pytest.mark.parametrize("output", ["texts/out.txt", "texts/out/", "out.txt"])
def test_an_earlier_output_is_replaced(cli, output):
    assert [cli("rewrite", "texts", "-o", output).status for _ in range(3)] == [0] * 3


@pytest.mark.parametrize(
    ("source", "cause"), [("-", "temporary folder"), ("records.jsonl", "there is no room")]
)
def test_a_full_disk_is_an_error_and_the_old_output_stays(source, cause):
    records = '{"text": "Ada ran."}\n' * 2000
    Path("records.jsonl").write_text(records)
    Path("out.jsonl").write_text("old")
    done = subprocess.run(
        [sys.executable, *f"-m anaphora rewrite {source} --text-field text -o out.jsonl".split()],
        input=records,
        capture_output=True,
        text=True,
        env=importable(),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192)),
        timeout=120,
    )
    assert done.returncode == 1 and cause in done.stderr and "Traceback" not in done.stderr
    assert Path("out.jsonl").read_text() == "old"


@pytest.mark.parametrize("command", ["stats", "resolve"])
def test_a_read_only_folder_is_named_as_the_cause(cli, monkeypatch, command):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    # Mocked, as permissions do not bind root.
    with monkeypatch.context() as patch:
        patch.setattr(Path, "mkdir", refuse)
        patch.setattr(os, "access", lambda path, mode: mode != os.W_OK or not os.path.isdir(path))
        outcome = cli(command, "key.sacr", "-o", "texts/one.txt")
    assert outcome.status == 1 and f"folder {Path.cwd() / 'texts'} is read-only" in outcome.err
