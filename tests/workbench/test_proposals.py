from dataclasses import replace

import pytest

from anaphora.api.result import Result
from anaphora.engines.registry import ENGINES
from anaphora.formats.project.layer import Missing
from anaphora.model import Candidate, Decision, Mention
from anaphora.service.engines import Choice
from anaphora.workbench import edits, proposals
from tests.workbench.sheets import Sheet, marked

ENGINE = "[Ada|1] met [Bo|1] at [the mill|2]. [She|1] told [him|1] that [it|2] would rain."
STORY = (
    "Nora Quill found the letter. She read it twice. Felix Quill watched her from the old door. "
    "He said that Nora was pale."
)


def adopt(sheet, source, type=None):
    document, annotation = marked(source)
    entities = tuple(replace(entity, type=type) for entity in annotation)
    with sheet.project.transaction(write=True) as transaction:
        layer = transaction.layer(sheet.id)
        proposals.adopt(layer, Result(document, entities, "test"))
        layer.record("resolve")


def resolve(sheet, engine, given=False):
    ticket = sheet.desk.propose(sheet.id, Choice(engine=engine), given)
    sheet.desk.adopt(sheet.id, sheet.state["revision"], ticket)


@pytest.fixture
def sheet(path):
    return Sheet(path, ENGINE)


def test_an_undecided_mention_follows_the_confirmed_one_before_it(sheet):
    sheet.edit(edits.Attach(mention=sheet.mention("Bo"), entity="new"))
    sheet.edit(edits.Attach(mention=sheet.mention("She"), entity=sheet.entity("Ada")))
    adopt(sheet, ENGINE.replace("[She|1]", "[She|3]"))
    assert sheet.chains == [["Ada", "She"], ["Bo", "him"], ["the mill", "it"]]


def test_confirming_a_link_holds_it_against_another_opinion(sheet):
    sheet.edit(edits.Attach(mention=sheet.mention("it"), entity=sheet.entity("it")))
    adopt(sheet, ENGINE.replace("[it|2]", "[it|5]"))
    assert ["the mill", "it"] in sheet.chains


def test_an_accepted_span_stays_while_its_link_may_change(sheet):
    sheet.edit(edits.Accept(mentions=[sheet.mention("it"), sheet.mention("him")]))
    adopt(sheet, "[Ada|1] met [Bo|2] at the mill. [She|1] told [him|2] that it would rain.")
    assert sheet.chains == [["Ada", "She"], ["Bo", "him"], ["it"]]
    assert sheet.row("him")["status"] == "accepted"


def test_entities_keep_their_numbers_and_one_undo_takes_a_resolution_back(sheet):
    before, mill = sheet.state["mentions"], sheet.entity("it")
    adopt(sheet, "Ada met Bo at [the mill|1]. She told him that [it|1] would [rain|2].")
    assert sheet.entity("it") == mill
    sheet.travel(back=True)
    assert sheet.state["mentions"] == before


@pytest.mark.parametrize("engine", ENGINES)
def test_resolving_again_keeps_every_decision(path, engine):
    sheet = Sheet(path, STORY)
    resolve(sheet, engine)
    assert {row["status"] for row in sheet.state["mentions"]} == {"proposed"}
    # Decisions that no engine would make by itself.
    sheet.edit(edits.Reject(mention=sheet.mention("it")))
    sheet.edit(edits.Resize(mention=sheet.mention("the old door"), **sheet.span("old door")))
    sheet.edit(edits.Add(**sheet.span("twice"), entity=sheet.entity("the letter")))
    sheet.edit(edits.Add(**sheet.span("watched")))
    sheet.edit(edits.Attach(mention=sheet.mention("She"), entity="new"))
    sheet.edit(edits.Attach(mention=sheet.mention("He"), entity=sheet.entity("She")))
    sheet.edit(edits.Rename(entity=sheet.entity("She"), name="Someone"))

    resolve(sheet, engine)
    mentions = [text for chain in sheet.chains for text in chain]
    assert {"old door", "watched"} <= set(mentions)
    assert not {"it", "the old door"} & set(mentions)
    assert sheet.entity("twice") == sheet.entity("the letter")
    assert sheet.entity("He") == sheet.entity("She") != sheet.entity("Nora Quill")
    assert "Someone" in sheet.names


@pytest.mark.parametrize("type", ["place", None])
@pytest.mark.parametrize(
    "proposal", [ENGINE, ENGINE.replace("|2", "|1"), "[Ada|1] met Bo at the mill. She told him"]
)
def test_a_given_name_or_type_stays_while_the_entity_has_a_mention(sheet, proposal, type):
    sheet.edit(edits.Rename(entity=sheet.entity("it"), name="Old Mill"))
    sheet.edit(edits.Classify(entity=sheet.entity("Ada"), type=type))
    for words in ("the mill", "Ada"):
        sheet.edit(edits.Reject(mention=sheet.mention(words)))
    for _ in range(2):
        adopt(sheet, proposal, "person")
        entities = {row["id"]: row for row in sheet.state["entities"]}
        assert entities[sheet.entity("it")]["name"] == "Old Mill"
        assert entities[sheet.entity("Bo")]["type"] == type
        assert sheet.row("it")["status"] == "proposed"


def test_an_edit_made_while_the_engine_ran_is_kept(path):
    sheet = Sheet(path, STORY.replace("the letter", "[the letter|1]"))
    ticket = sheet.desk.propose(sheet.id, Choice(engine="activation"))
    sheet.edit(edits.Reject(mention=sheet.mention("the letter")))
    sheet.edit(edits.Add(**sheet.span("found")))
    sheet.desk.adopt(sheet.id, sheet.state["revision"], ticket)
    assert sheet.row("the letter")["status"] == "rejected"
    assert ["found"] in sheet.chains
    assert sheet.row("She")["status"] == "proposed"
    with pytest.raises(Missing):
        sheet.desk.adopt(sheet.id + 1, "", ticket)


def test_given_mentions_are_linked_and_no_others_proposed(path):
    sheet = Sheet(path, STORY.replace("Nora Quill", "[Nora Quill|1]").replace("She", "[She|2]"))
    resolve(sheet, "activation", given=True)
    assert sheet.chains == [["Nora Quill", "She"]]


def test_a_rule_engines_certainty_is_the_winners_share():
    she, ada, bo, mill = Mention(9, 12), Mention(0, 1), Mention(2, 3), Mention(4, 5)
    rivals = Candidate("e1", ada, 60), Candidate("e2", bo, 40), Candidate("e3", mill, 99, "gender")
    decision = Decision(she, "e1", False, "most active", rivals, "activation")
    row = proposals.proposed_row(she, 1, 1, "x" * 12, decision)
    assert (row.certainty, row.confidence, row.rivals) == (0.6, None, "[[0, 1, 0.6], [2, 3, 0.4]]")
