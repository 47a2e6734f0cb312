"""The real engine, with the documented plug-in, on real workers."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from anaphora.cli.main import main
from anaphora.tuning import trials
from tests.corpus.dask_cluster import loopback_cluster, wait_for

EXAMPLES = Path(__file__).parents[2] / "examples"
ENGINE = "--engine", "activation", "--plugin", EXAMPLES / "fleet.py", "--given-mentions"
OUTPUTS = "config.toml", "trials.csv", "report.html"


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    search = "--set", "fleet=false", "--only", "fleet,M,A", "--cycles", 10, "--seed", 3
    cache = "--cache", tmp_path_factory.mktemp("analyses")
    return list(map(str, ("tune", EXAMPLES / "harbour", *ENGINE, *search, *cache, "-o")))


@pytest.fixture(scope="module")
def expected(command, tmp_path_factory):
    folder = tmp_path_factory.mktemp("alone")
    assert main([*command, str(folder)]) == 0
    return outputs(folder)


def outputs(folder):
    return {name: (folder / name).read_text("utf-8") for name in OUTPUTS}


def test_a_users_source_shows_in_tune_ablate_and_explain(expected, cli):
    assert "fleet = true" in expected["config.toml"] and "Without fleet" in expected["report.html"]
    ablated = cli("ablate", EXAMPLES / "harbour", *ENGINE, "--only", "fleet", "--json")
    (rule,) = json.loads(ablated.out)["rules"]
    assert rule["rule"] == "fleet" and rule["contribution"] > 0
    explained = cli("explain", EXAMPLES / "harbour" / "02-tuesday.sacr", *ENGINE)
    assert "rejected by fleet" in explained.out


def test_local_processes_give_the_same_files(command, expected, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(trials, "TASK_SIZE", 30)  # So that the workers share each trial.
    assert cli(*command, tmp_path, "--jobs", 2).status == 0
    assert outputs(tmp_path) == expected


def test_a_dask_cluster_gives_the_same_files(command, expected, cli, tmp_path):
    with loopback_cluster(workers=2) as cluster:
        assert cli(*command, tmp_path, "--scheduler", cluster.address).status == 0
    assert outputs(tmp_path) == expected


def test_a_killed_run_resumes(command, expected, cli, tmp_path):
    def finished():
        return [
            line
            for path in tmp_path.glob("journal/*.jsonl")
            for line in path.read_bytes().splitlines()[1:]
        ]

    with subprocess.Popen([sys.executable, "-m", "anaphora", *command, tmp_path]) as process:
        try:
            wait_for(lambda: len(finished()) > 5)
        finally:
            process.kill()
    assert not (tmp_path / "report.html").exists()
    outcome = cli(*command, tmp_path)
    assert "resumed from the journal" in outcome.err and outputs(tmp_path) == expected
    assert len(set(finished())) == len(finished())


def test_the_manual_prints_the_plug_in_as_it_is():
    code = (EXAMPLES / "fleet.py").read_text("utf-8").partition('"""\n\n')[2]
    assert "veto=" in code and code in (EXAMPLES.parent / "docs" / "tuning.md").read_text("utf-8")
