"""The worked example of section 3.2, on a text of the same structure."""

import re

import pytest

from anaphora.analysis.parser import Parser
from tests.analysis.stored import really_parse
from tests.engines.similarity.running import chain_of, run

TEXT = """The Norwegian company Fjordline has been served with a lawsuit for injury and losses.

All 40 people on board the Fjordline ferry drowned when it ploughed into a Baltic reef in May 1988.

The Fjordline manager for Denmark said on Monday that he was unaware the lawsuit had been filed.

The lawsuit is for "compensation, interest and fees" of nine travellers who drowned. It claims the
deaths were "caused by carelessness."
"""
# CF, FS, AF, AFS, and AFL less the two foci. A mention stands here as its head word.
TRACE = [
    ("company", "", "", "", "lawsuit injury"),
    ("company", "", "people", "", "board ferry"),
    ("ferry", "company", "people", "", "board reef May"),
    ("ferry", "company", "manager", "people", "Denmark Monday"),
    ("ferry", "company", "manager", "people", "Denmark Monday"),
    ("lawsuit", "ferry company", "manager", "people", "Denmark Monday"),
    ("lawsuit", "ferry company", "manager", "people", "compensation travellers"),
    ("lawsuit", "ferry company", "travellers", "manager people", "compensation"),
    ("lawsuit", "ferry company", "travellers", "manager people", ""),
    ("deaths", "lawsuit ferry company", "travellers", "manager people", "lawsuit carelessness"),
]
EXACT_AFL = {
    4: "manager Denmark Monday",
    5: "manager Denmark Monday",
    6: "lawsuit manager Denmark Monday",
    7: "lawsuit compensation travellers",
    9: "lawsuit",
}


@pytest.fixture
def lexicon(tmp_path):
    """As the paper assumes, *plough* rejects a company and *board* as its subject."""
    (tmp_path / "verbs.toml").write_text('[verbs.plough]\nsubject = "vehicle"')
    return tmp_path / "verbs.toml"


def check_trace(result):
    for number, (step, expected) in enumerate(zip(result.steps, TRACE, strict=True), 1):
        held = {name: [result.text[slice(*m.head)] for m in ms] for name, ms in step.registers}
        assert tuple(" ".join(held[name]) for name in ("CF", "FS", "AF", "AFS")) == expected[:4]
        assert set(held["AFL"]) - {*held["CF"], *held["AF"]} == set(expected[4].split())
        assert step.label == f"EE-{number}"
        if number in EXACT_AFL:
            assert " ".join(held["AFL"]) == EXACT_AFL[number]


@pytest.mark.parametrize("preset", ["level2", "default"])
def test_the_registers_after_each_event(lexicon, preset):
    result = run(TEXT, preset, "focus", lexicon=lexicon, main_clause=False)
    check_trace(result)
    rules = {d.mention.text: d for d in result.decisions if d.mention.pronominal}
    assert {text: (d.rule, d.candidates[-1].antecedent.text) for text, d in rules.items()} == {
        "it": ("AFL, non-agent rule", "the Fjordline ferry"),
        "he": ("AF, agent rule", "The Fjordline manager for Denmark"),
        "It": ("CF, non-agent rule", "the lawsuit"),
    }
    assert [c.veto for c in rules["it"].candidates] == ["verbs", "number", "verbs", None]


def test_explain_prints_the_registers(cli, lexicon, tmp_path):
    (tmp_path / "text.txt").write_text(TEXT)
    out = cli("explain", "--engine", "focus", "--lexicon", lexicon, tmp_path / "text.txt").out
    assert re.search(
        r"EE-3: when it ploughed.*\n +CF += the Fjordline ferry\n +FS += The Norw", out
    )
    assert out.count("Intra-AFL") == 10


@pytest.mark.parametrize("preset", ["level0", "level1", "level2", "default"])
def test_the_papers_own_text(shared, monkeypatch, preset):
    monkeypatch.setattr(Parser, "parse_piece", really_parse)
    paper = next((shared / "papers").glob("001_*")).read_text("utf-8")
    text = paper.split("from the following example:")[1].split("EE-1")[0].strip()
    assert "manager" in chain_of("he", text, preset, "focus")[0]
    assert "writ" in chain_of("It", text, preset, "focus")[0]
