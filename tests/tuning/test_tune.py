import csv
import json
import tomllib
from pathlib import Path

import pytest

from anaphora.model import Annotated, Annotation, Entity
from anaphora.tuning.report import page
from tests.tuning import toy

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def tune(cli, engine, tmp_path, monkeypatch):
    """Run the command, without the cost of a report, which has tests of its own."""
    monkeypatch.setattr(page, "tuning_report", lambda tuned: "")

    def run(corpus, *options, output="out"):
        outcome = cli("tune", corpus, *engine, "-o", tmp_path / output, "--json", *options)
        outcome.folder = tmp_path / output
        outcome.summary = json.loads(outcome.out) if outcome.status == 0 else None
        return outcome

    return run


def trials(outcome):
    with (outcome.folder / "trials.csv").open(newline="", encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def test_the_search_finds_the_best_settings_and_resolve_takes_them(tune, corpus, cli, tmp_path):
    dev = corpus(range(10, 18), "dev")
    outcome = tune(corpus(range(4)), "--dev", dev, "--cycles", 40)
    settings = tomllib.loads((outcome.folder / "config.toml").read_text())["settings"]
    assert settings == outcome.summary["settings"]
    assert abs(settings.pop("W.x") - 18) + abs(settings.pop("W.y") - 4) <= 1
    assert settings == {
        "Fold.case": True,
        "Fold.plural": True,
        "Fold.rest": False,
        "lock": 2,
        "key": "b",  # Neither helps without the other.
        "reach": 100,
        "idle": True,
        "W.idle": 10,
    }
    held_out = outcome.summary["held_out"]
    assert outcome.summary["settled"] and held_out["verdict"] == "better"
    assert held_out["documents"]["gains"]["five"]["interval"][0] > 0
    assert "warning" not in outcome.err

    response = tmp_path / "response.json"
    cli("resolve", dev, "--config", outcome.folder / "config.toml", "--to", "json", "-o", response)
    scored = json.loads(cli("score", dev, response, "--json").out)["measures"]
    for measure, figures in held_out["documents"]["tuned"].items():
        assert figures == pytest.approx(scored[measure], abs=1e-6)


def test_every_trial_is_listed_once_from_the_baseline_on(tune, corpus):
    outcome = tune(corpus([0, 1]), "--dev", corpus([2], "dev"), "--cycles", 5)
    rows = trials(outcome)
    assert [row["stage"] for row in rows[:3]] == ["baseline", "a priori", "round 1: Fold"]
    assert [int(row["trial"]) for row in rows] == list(range(1, outcome.summary["trials"] + 1))
    assert len({tuple(row[s.name] for s in toy.SOURCES) for row in rows}) == len(rows)
    joint = {(row["lock"], row["key"]) for row in rows if row["stage"] == "round 1: lock × key"}
    assert len(joint | {("0", "a")}) == 6
    start = outcome.summary["searched"]["a_priori"]
    assert float(rows[1]["muc_recall"]) == pytest.approx(start["muc"]["recall"], abs=1e-6)


def test_held_out_text_has_no_say(tune, corpus):
    searched = corpus([0, 1])
    first, second = (
        tune(searched, "--dev", corpus([n], f"dev{n}"), "--cycles", 5, output=f"out{n}")
        for n in (2, 3)
    )
    assert trials(first) == trials(second)
    assert first.summary["held_out"] != second.summary["held_out"]


def test_a_split_holds_out_a_quarter_and_copies_of_a_text_stay_together(tune, corpus):
    summary = tune(corpus([0, 1, 2, 3] * 2), "--only", "Fold").summary
    first, second = summary["held_out"]["ids"]
    assert first == second and summary["fragments"] == 6


def test_what_dev_shares_with_the_corpus_is_not_searched(tune, corpus):
    outcome = tune(corpus([0, 1, 2]), "--dev", corpus([2, 3], "dev"), "--only", "Fold")
    assert outcome.summary["fragments"] == 2 and "the search leaves out" in outcome.err


def test_a_gain_on_little_text_is_said_to_be_within_noise(tune, corpus):
    outcome = tune(corpus([0, 1]), "--only", "Fold")
    assert outcome.summary["held_out"]["documents"]["gains"]["five"]["gain"] > 0
    assert "warning: the gain on held-out text is within noise" in outcome.err
    # Each gain is named for what it was measured on, and the interval follows its own.
    whole, parts = (outcome.summary["held_out"][unit] for unit in ("documents", "fragments"))
    gain = parts["gains"]["five"]
    points = [whole["gains"]["five"]["gain"], gain["gain"], *gain["interval"]]
    said = "{} on whole documents; {} on fragments, with a 95% interval of {} to {},"
    assert said.format(*(f"{100 * x:+.1f}" for x in points)) in outcome.err


def test_one_long_held_out_document_gets_intervals_from_its_fragments(tune, corpus):
    outcome = tune(corpus([0]), "--dev", corpus([toy.annotated(9, 100)], "dev"), "--only", "Fold")
    fragments = outcome.summary["held_out"]["fragments"]
    assert fragments["count"] == 12 and fragments["gains"]["five"]["p"] < 0.05
    assert "warning" not in outcome.err


def test_a_loss_on_held_out_text_is_told(tune, corpus):
    def by_spelling(seed):
        document, key = toy.annotated(seed)
        chains = {}
        for mention in key.mentions():
            chains.setdefault(mention.text.removesuffix("s"), []).append(mention)
        return Annotated(document, Annotation(tuple(Entity(*c) for c in chains.items())))

    dev = corpus(map(by_spelling, range(10, 18)), "dev")
    outcome = tune(corpus([0, 1]), "--dev", dev, "--only", "Fold", "--set", "reach=100")
    assert "the tuned settings lose on held-out text" in outcome.err


def test_finding_nothing_is_told(tune, corpus):
    outcome = tune(corpus([0, 1]), "--only", "idle,W.idle")
    assert outcome.summary["changes"] == {} and "kept the a priori settings" in outcome.err


@pytest.mark.parametrize(("objective", "column"), [("conll", "conll"), ("lea", "lea_f1")])
def test_one_measure_can_be_the_objective(tune, corpus, objective, column):
    outcome = tune(corpus([0, 1]), "--objective", objective, "--skip", "W")
    best = max(trials(outcome), key=lambda row: float(row[column]))
    assert outcome.summary["measure"] == objective
    assert (best["Fold.case"], best["lock"], best["W.x"]) == ("true", "2", "10")
    assert str(outcome.summary["settings"]["reach"]) == best["reach"]


def test_rounds_can_be_limited(tune, corpus):
    outcome = tune(corpus([0, 1]), "--rounds", 1, "--cycles", 0)
    assert not outcome.summary["settled"]
    assert not any(row["stage"].startswith("round 2") for row in trials(outcome))


@pytest.mark.parametrize("strategy", ["ascent", "optuna"])
def test_each_strategy_climbs_and_follows_its_seed(tune, corpus, strategy):
    searched, dev = corpus([0, 1]), corpus([2], "dev")
    options = "--dev", dev, "--only", "W,reach", "--strategy", strategy, "--cycles", 15
    first, again, other = (
        tune(searched, *options, "--rounds", 1, "--seed", seed, output=f"out{n}")
        for n, seed in enumerate((1, 1, 2))
    )
    settings = first.summary["settings"]
    assert abs(settings["W.x"] - 18) + abs(settings["W.y"] - 4) < 14
    assert trials(first) == trials(again) != trials(other)


@pytest.mark.parametrize("given", [(), ("--given-mentions",)])
def test_persons_only(tune, corpus, given):
    easy = [f"--set={x}" for x in ("reach=1000", "Fold.case=true", "W.x=18", "W.y=4")]
    outcome = tune(corpus([0, 1]), *easy, *given, "--types", "person", "--only", "lock,key")
    # The lock bars only words that are no persons.
    assert outcome.summary["changes"] == {}
    assert outcome.summary["searched"]["tuned"]["bcub"]["f1"] == pytest.approx(1)


def test_text_is_prepared_once_a_run_and_parsed_once_for_all_runs(tune, corpus):
    searched, dev = corpus([0, 1]), corpus([toy.annotated(2, 5)], "dev")
    tune(searched, "--dev", dev, "--only", "Fold", "--fragment-size", 30)
    assert toy.CALLS["prepare"] == toy.CALLS["parse"] == 7
    tune(searched, "--dev", dev, "--only", "reach", "--fragment-size", 30, output="other")
    assert (toy.CALLS["prepare"], toy.CALLS["parse"]) == (14, 7)


def test_the_json_keeps_its_shape(tune, corpus):
    def shape(value):
        return {k: shape(v) for k, v in value.items()} if isinstance(value, dict) else type(value)

    stored = json.loads((SAMPLES / "tune-1.json").read_text("utf-8"))
    assert shape(tune(corpus([0, 1]), "--only", "Fold").summary) == shape(stored)
