"""Each source that the paper lacks, on a text where it changes the outcome."""

import pytest

from anaphora.engines.activation.sources import FURTHER
from tests.engines.activation.reading import linked, read

CROWD = "A dog chased a cat. A bird saw a fish. "
NO_SEARCH = {"open.name": True, "open.description": True, "open.short": True}
ON, OFF = (True, False), (False, True)

# The text, the source, the behaviours that link and part the marked mentions, the other settings.
# All start from the preset `paper`, so that a source is seen alone.
CASES = [
    ("The king came. [A boy] hurt [himself].", "link.reflexive", ON, {"A.word": 0, "H": "never"}),
    ("fr:Il a vendu [une maison] [qui] brûle.", "link.relative", ON, {"H": "never"}),
    ("[Mary Stone], [a famous painter], left.", "link.apposition", ON, {}),
    ("[Mary] is [a painter].", "link.copula", ON, {}),
    ('"[I] am late," [Mary] said.', "link.speaker", ON, {}),
    ("Before [she] left, [Mary] sang.", "link.cataphora", ON, {"filter.unnamed": True}),
    ("[Mary Stone] came. Then [Mary] sang.", "link.alias", ON, {}),
    ("[The World Health Organization] met. [The WHO] voted.", "link.alias", ON, {}),
    ("[A red car] stopped. [The red car] left.", "link.repeat", ON, NO_SEARCH),
    ("[A red car] stopped. [The car] left.", "link.head", ON, NO_SEARCH),
    ("[Paris] is old. [The city] is large.", "link.related", ON, {**NO_SEARCH, "evidence": -15}),
    ("They hired [Mary] as [a painter].", "link.neighbour", ON, {"evidence": -15}),
    (f"[Mary] came. {CROWD}[Mary] left.", "recall.names", ON, {"link.alias": True, "M": 1}),
    (f"[A car] came. {CROWD}[The car] left.", "recall.nouns", ON, {"link.repeat": True, "M": 1}),
    ("[Mary] saw [her].", "filter.binding", OFF, {}),
    ("[The table] broke. [She] wept.", "filter.animacy", OFF, {"Co.gender": False}),
    ("[She] came. [Mary] left.", "filter.unnamed", OFF, {}),
    ("[Mary] came. [Mary] left.", "open.name", OFF, {}),
    ("[A car] stopped. [A car] left.", "open.description", OFF, {}),
    ("[A car] stopped. [The car] left.", "open.short", OFF, {}),
    ("[A car] stopped. [The car] left.", "evidence", (0, 50), {**NO_SEARCH, "link.repeat": True}),
    ("[The king] met a boy. [He] smiled.", "preferences", ON, {}),
    ("[A car] stopped. [It] broke.", "eagerness", (0, -500), {"preferences": True}),
    ("[Mary] wept. [The poor child] was tired.", "epithets", ON, {"eagerness": 100}),
    ("given:They [shouted] loudly. [That] helped.", "clauses", ON, {}),
    ("[A car] stopped. The car hit a tree. [It] broke.", "retention", (1.0, 0.0), {}),
    ("[A car] hit a tree. [It] broke.", "A.subject", (15, 0), {}),
    ("We left [a car] in a field. [It] broke.", "A.object", (15, 0), {}),
    ("[The roof of a car] fell. [It] broke.", "A.outermost", (15, 0), {}),
    ("[The boys] saw the cars. [They] left.", "A.animate", (15, 0), {}),
    ('[A boy] said, "The king left." [He] wept.', "A.narration", (30, 0), {}),
]


@pytest.mark.parametrize(("text", "source", "behaviours", "rest"), CASES)
def test_a_source_changes_the_outcome(text, source, behaviours, rest):
    flag, _, text = text.rpartition(":")
    options = {"language": "fr" if flag == "fr" else "en", "given": flag == "given"}
    outcomes = [linked(text, {**rest, source: value}, **options) for value in behaviours]
    assert outcomes == [True, False]


def test_every_source_has_a_case():
    assert {case[1] for case in CASES} == {source.name for source in FURTHER}


@pytest.mark.parametrize("preset", ["default", "tuned"])
@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("[Mr. Stone] met Mrs. Stone. Later [Mr. Stone] left.", "en", True),
        ("[Mr. Stone] came. Later [Mrs. Stone] left.", "en", False),
        ("[A red car] stopped. [A blue car] left.", "en", False),
        ("[The red car] stopped. [The blue car] left.", "en", False),
        ("[A car] stopped. Later [a car] left.", "en", False),
        ("[John Stone] came. John sat. Then [Stone] left.", "en", True),
        ("[Mary] met Peter. [She] smiled.", "en", True),
        ("[Mary] lost [her] coat.", "en", True),
        ('Mary met [Peter]. "[You] are late," she told him.', "en", True),
        ("[Marie] a vu Pierre. [Elle] a souri.", "fr", True),
        ("[Marie] [lui] a parlé.", "fr", False),
    ],
)
def test_the_presets_get_plain_cases_right(preset, text, language, expected):
    assert linked(text, preset=preset, language=language) is expected


def test_the_default_follows_a_hypernym():
    assert linked("[A tanker] sank. [The ship] was old.", preset="default")


def test_a_pronoun_with_an_antecedent_is_no_cataphora():
    text = "[Mary] came. Before [she] left, [the queen] sang."
    mary, she, queen = read(text, {"link.cataphora": True})
    assert mary.entity == she.entity != queen.entity
