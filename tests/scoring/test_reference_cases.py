"""The figures that scorer.pl and the CorefUD scorer give on their own test cases."""

import csv
import json
from collections import defaultdict
from functools import cache

import pytest

from anaphora import formats
from anaphora.cli import conll_scorer, corefud_scorer
from anaphora.scoring import Conditions, count, total

# The CorefUD scorer counts a span in two entities once for recall and twice for precision.
SPAN_IN_TWO_ENTITIES = {"exact/TC-A-8.response", "exact/TC-A-9.response"}


@cache
def documents(path):
    return list(formats.read(path))


def expected(folder):
    runs = defaultdict(dict)
    with (folder / "expected.tsv").open(newline="") as stream:
        for row in csv.DictReader(stream, delimiter="\t"):
            run = row["key"], row["response"], row["match"], row["singletons"] == "yes"
            runs[run][row["measure"]] = [float(row[name]) for name in ("recall", "precision", "f1")]
    return runs


def departures(wanted, scores):
    found = {name: [100 * figure for figure in scores[name].values()] for name in wanted}
    return {
        name: (figures, wanted[name])
        for name, figures in found.items()
        if figures != pytest.approx(wanted[name], abs=0.010001)
    }


def scores_of(key, response, conditions):
    pairs = zip(documents(key), documents(response), strict=True)
    return total(count(*pair, conditions) for pair in pairs).scores()


def test_score_gives_every_figure_of_scorer_pl(shared, cli):
    folder = shared / "scorer-cases/conll"
    wrong = {}
    for (key, response, _, _), wanted in expected(folder).items():
        outcome = cli("score", folder / key, folder / response, "--json", "--allow-text-mismatch")
        if found := departures(wanted, json.loads(outcome.out)["measures"]):
            wrong[response] = found
    assert wrong == {}


def test_counts_give_every_figure_of_the_corefud_scorer(shared):
    folder = shared / "scorer-cases/corefud"
    wrong = {}
    for (key, response, *settings), wanted in expected(folder).items():
        scores = scores_of(folder / key, folder / response, Conditions(*settings))
        if found := departures(wanted, scores):
            wrong[response, *settings] = found
    assert {run: found for run, found in wrong.items() if run[0] not in SPAN_IN_TWO_ENTITIES} == {}


@pytest.mark.parametrize("response", sorted(SPAN_IN_TWO_ENTITIES))
def test_a_span_in_two_entities_scores_as_if_it_were_in_the_first(shared, response):
    folder = shared / "scorer-cases/corefud"
    runs = expected(folder)
    for key, name, *settings in runs:
        if name == response:
            scores = scores_of(folder / key, folder / response, Conditions(*settings))
            assert departures(runs[key, "exact/TC-A-7.response", *settings], scores) == {}


def test_zeros_without_dependencies_are_scored_by_position(shared, cli):
    folder = shared / "scorer-cases/corefud/zeros"
    for response in sorted(folder.glob("*.response")):
        key = folder / f"{response.name[:5]}.key"
        outcome = cli("score", key, response, "--json", "--match", "head")
        assert outcome.status == 0, outcome.err
        if response.name in ("TC-ZA-1.response", "TC-ZB-1.response", "TC-ZC-1.response"):
            assert json.loads(outcome.out)["measures"]["zero"]["f1"] == 1


def test_the_conll_command_prints_what_scorer_pl_prints(shared, capsys):
    folder = shared / "scorer-cases/conll"
    files = [str(folder / name) for name in ("litbank.key", "litbank-1.response")]
    assert conll_scorer.main(["muc", *files, "none"]) == 0
    sample = (folder / "litbank-1.muc.txt").read_text()
    assert capsys.readouterr().out.split("\n")[1:] == sample.split("\n")[1:]


def test_the_corefud_command_prints_what_that_scorer_prints(shared, capsys):
    folder = shared / "scorer-cases/corefud/gum"
    assert corefud_scorer.main([str(folder / "gum.key"), str(folder / "gum-1.response")]) == 0
    assert capsys.readouterr().out == (folder / "gum-1.default.txt").read_text()
