import csv
import json
import re
from dataclasses import replace
from html import unescape

import pytest

from anaphora.model import Annotated
from anaphora.tuning.report.table import variation
from tests.tuning import toy

LABELS = [*(f"Table {number}" for number in range(2, 11)), "Figure 1", "Figure 2"]


def figures(path):
    """Each table's rows, or figure's SVG, by label."""
    found = {}
    for figure in re.findall(r"<figure.*?</figure>", path.read_text("utf-8"), re.DOTALL):
        rows = [
            [unescape(cell).replace("−", "-") for cell in re.findall(r"<td[^>]*>(.*?)</td>", row)]
            for row in re.findall(r"<tr.*?</tr>", figure)
        ]
        label = re.search(r"<b>(.*?)\.</b>", figure)[1]
        found[label] = figure if "<svg" in figure else [row for row in rows if row]
    return found


def test_the_report_has_the_papers_tables_with_the_runs_figures(cli, engine, corpus, tmp_path):
    document, key = toy.annotated(0)
    named = Annotated(replace(document, id="<script>&"), key)
    options = "--dev", corpus([3], "dev"), "--cycles", 5, "--json", "-o", tmp_path
    summary = json.loads(cli("tune", corpus([named, 1, 2]), *engine, *options).out)
    report, html = figures(tmp_path / "report.html"), (tmp_path / "report.html").read_text("utf-8")
    assert all(report[label] for label in LABELS)
    assert not re.search(r"<script|<link|<img|https?:|@import|url\((?!#)", html)
    assert report["Table 2"][0] == ["T1", "<script>&", "90", "90", "12", "7.50"]
    assert report["Table 4"][0] == ["MUC", *["2 × b"] * 4]
    muc = summary["searched"]["tuned"]["muc"], summary["held_out"]["documents"]["tuned"]["muc"]
    assert report["Table 5"][0][1] == f"{100 * muc[0]['f1']:.1f}"
    assert report["Table 10"][0][4::3] == [f"{100 * scores['recall']:.1f}" for scores in muc]
    assert ["reach", "About reach.", "1", "10", "100"] in report["Table 7"]
    assert {"Without Fold.case", "Only Fold.case"} <= {row[1] for row in report["Table 8"]}
    assert [row[1] for row in report["Table 9"]] == ["With Fold.rest"]
    assert "MUC precision" in report["Figure 2"] and re.search(r">F \d", report["Figure 2"])


def test_table_6_is_the_loss_against_each_fragments_own_best(cli, engine, corpus, tmp_path):
    # Case tells entities apart in the last text only, so the joint choice must lose there.
    document, key = toy.annotated(2)
    halves = (
        replace(e, id=e.id + str(upper), mentions=half)
        for e in key
        for upper in (False, True)
        if (half := tuple(m for m in e.mentions if m.text[0].isupper() == upper))
    )
    odd = Annotated(document, replace(key, entities=tuple(halves)))
    options = *engine, "--only", "Fold", "--set", "reach=100", "-o"
    cli("tune", corpus([0, 1, 4, odd]), "--dev", corpus([3], "dev"), *options, tmp_path / "all")
    cli("ablate", corpus([odd], "odd"), *options, tmp_path / "odd")
    with (tmp_path / "odd" / "trials.csv").open(encoding="utf-8") as stream:
        rows = [row for row in csv.DictReader(stream) if row["Fold.plural"] == "true"]
    bcub = {r["Fold.case"]: float(r["bcub_f1"]) for r in rows if r["Fold.rest"] == "false"}
    losses = {row[0]: row[2] for row in figures(tmp_path / "all" / "report.html")["Table 6"]}
    assert losses["T1"] == "0"
    assert losses["T4"] == f"{1 - bcub['true'] / bcub['false']:.1%}"


@pytest.mark.parametrize("only", ["idle", "W", "W.idle"])
def test_a_table_with_nothing_to_show_says_so(cli, engine, corpus, tmp_path, only):
    outcome = cli("tune", corpus([0, 1]), *engine, "--only", only, "--cycles", 2, "-o", tmp_path)
    report = figures(tmp_path / "report.html")
    assert outcome.status == 0 and set(LABELS) <= set(report) and report["Table 9"] == []


def test_variations_are_relative_and_keep_their_sign_below_zero():
    pairs = (0.5, 0.55), (0.1, 0.4), (-0.2, -0.1), (0.3, 0.3), (0, 0.4)
    assert [variation(*pair) for pair in pairs] == ["+10.0%", "+300%", "+50.0%", "0", "–"]
