import json
from pathlib import Path

import pytest

from anaphora import Resolver
from anaphora.api.result import annotated
from anaphora.scoring import count, total
from tests.tuning import toy


def counts(changes):
    resolver = Resolver("toy", language="en", settings=changes)
    keys = map(toy.annotated, (0, 1))
    return total(count(key, annotated(resolver.resolve(key.document))) for key in keys)


def test_each_rule_is_removed_alone_or_added_and_ranked(cli, engine, corpus):
    base = {"Fold.case": True}
    outcome = cli("ablate", corpus([0, 1]), *engine, "--set", "Fold.case=true", "--json")
    rules = {rule["rule"]: rule for rule in json.loads(outcome.out)["rules"]}
    worths = [rule["contribution"] for rule in rules.values()]
    assert worths == sorted(worths, reverse=True)
    for rule, test, changes in [
        ("Fold.plural", "removed", {**base, "Fold.plural": False}),
        ("Fold.plural", "alone", {}),
        ("Fold.rest", "added", {**base, "Fold.rest": True}),
        ("Fold.rest", "alone", {"Fold.plural": False, "Fold.rest": True}),
        ("Fold (all)", "removed", {"Fold.plural": False}),
        ("W (all)", "removed", {**base, "W.x": 0, "W.y": 0, "W.idle": 0}),
        ("reach", "removed", {**base, "reach": 1}),
    ]:
        assert rules[rule][test]["bcub"] == pytest.approx(counts(changes).scores()["bcub"])
    gain = counts(base).value("five") - counts({}).value("five")
    assert rules["Fold.case"]["contribution"] == pytest.approx(gain)
    assert rules["Fold.case"]["added"] is rules["Fold.rest"]["removed"] is None
    assert rules["idle"]["contribution"] == rules["lock=2"]["contribution"] == 0


def test_the_json_keeps_its_fields(cli, engine, corpus):
    stored = json.loads((Path(__file__).parent / "samples" / "ablate-1.json").read_text("utf-8"))
    found = json.loads(cli("ablate", corpus([0]), *engine, "--only", "Fold.case", "--json").out)
    assert found.keys() == stored.keys() and found["rules"][0].keys() == stored["rules"][0].keys()


def test_the_terminal_shows_the_ranking_and_the_extremes(cli, engine, corpus):
    outcome = cli("ablate", corpus([0]), *engine, "--only", "Fold,reach", "--objective", "muc")
    lines = [line.split()[:2] for line in outcome.out.splitlines()]
    assert lines.index(["reach", "removed"]) < lines.index(["Fold.rest", "added"])
    assert "no rule can be told from chance" in " ".join(outcome.out.split())
    assert "(MUC," in outcome.out and "from reach=1 to reach=100" in outcome.out


def test_the_extremes_are_two_behaviours_even_when_they_link_alike(cli, engine, corpus):
    assert (
        "from idle=false to idle=true" in cli("ablate", corpus([0]), *engine, "--only", "idle").out
    )
