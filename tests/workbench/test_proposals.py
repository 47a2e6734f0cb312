from dataclasses import replace

import pytest

from anaphora.api.result import Result
from anaphora.engines.registry import ENGINES
from anaphora.formats.project.layer import Missing
from anaphora.model import Candidate, Decision, Mention
from anaphora.service.engines import Choice
from anaphora.workbench import edits, proposals
from tests.workbench.marked import OpenLayer, marked

ENGINE = "[Ada|1] met [Bo|1] at [the mill|2]. [She|1] told [him|1] that [it|2] would rain."
STORY = (
    "Nora Quill found the letter. She read it twice. Felix Quill watched her from the old door. "
    "He said that Nora was pale."
)


def adopt(work, source, type=None):
    document, annotation = marked(source)
    entities = tuple(replace(entity, type=type) for entity in annotation)
    with work.project.transaction(write=True) as transaction:
        layer = transaction.layer(work.id)
        proposals.adopt(layer, Result(document, entities, "test"))
        layer.record("resolve")


def resolve(work, engine, given=False):
    ticket = work.layers.propose(work.id, Choice(engine=engine), given)
    work.layers.adopt(work.id, work.state["revision"], ticket)


@pytest.fixture
def work(path):
    return OpenLayer(path, ENGINE)


def test_an_undecided_mention_follows_the_confirmed_one_before_it(work):
    work.edit(edits.Attach(mention=work.mention("Bo"), entity="new"))
    work.edit(edits.Attach(mention=work.mention("She"), entity=work.entity("Ada")))
    adopt(work, ENGINE.replace("[She|1]", "[She|3]"))
    assert work.chains == [["Ada", "She"], ["Bo", "him"], ["the mill", "it"]]


def test_confirming_a_link_holds_it_against_another_opinion(work):
    work.edit(edits.Attach(mention=work.mention("it"), entity=work.entity("it")))
    adopt(work, ENGINE.replace("[it|2]", "[it|5]"))
    assert ["the mill", "it"] in work.chains


def test_an_accepted_span_stays_while_its_link_may_change(work):
    work.edit(edits.Accept(mentions=[work.mention("it"), work.mention("him")]))
    adopt(work, "[Ada|1] met [Bo|2] at the mill. [She|1] told [him|2] that it would rain.")
    assert work.chains == [["Ada", "She"], ["Bo", "him"], ["it"]]
    assert work.row("him")["status"] == "accepted"


def test_entities_keep_their_numbers_and_one_undo_takes_a_resolution_back(work):
    before, mill = work.state["mentions"], work.entity("it")
    adopt(work, "Ada met Bo at [the mill|1]. She told him that [it|1] would [rain|2].")
    assert work.entity("it") == mill
    work.travel(back=True)
    assert work.state["mentions"] == before


@pytest.mark.parametrize("engine", ENGINES)
def test_resolving_again_keeps_every_decision(path, engine):
    work = OpenLayer(path, STORY)
    resolve(work, engine)
    assert {row["status"] for row in work.state["mentions"]} == {"proposed"}
    # Decisions that no engine would make by itself.
    work.edit(edits.Reject(mention=work.mention("it")))
    work.edit(edits.Resize(mention=work.mention("the old door"), **work.span("old door")))
    work.edit(edits.Add(**work.span("twice"), entity=work.entity("the letter")))
    work.edit(edits.Add(**work.span("watched")))
    work.edit(edits.Attach(mention=work.mention("She"), entity="new"))
    work.edit(edits.Attach(mention=work.mention("He"), entity=work.entity("She")))
    work.edit(edits.Rename(entity=work.entity("She"), name="Someone"))

    resolve(work, engine)
    mentions = [text for chain in work.chains for text in chain]
    assert {"old door", "watched"} <= set(mentions)
    assert not {"it", "the old door"} & set(mentions)
    assert work.entity("twice") == work.entity("the letter")
    assert work.entity("He") == work.entity("She") != work.entity("Nora Quill")
    assert "Someone" in work.names


@pytest.mark.parametrize("type", ["place", None])
@pytest.mark.parametrize(
    "proposal", [ENGINE, ENGINE.replace("|2", "|1"), "[Ada|1] met Bo at the mill. She told him"]
)
def test_a_given_name_or_type_stays_while_the_entity_has_a_mention(work, proposal, type):
    work.edit(edits.Rename(entity=work.entity("it"), name="Old Mill"))
    work.edit(edits.Classify(entity=work.entity("Ada"), type=type))
    for words in ("the mill", "Ada"):
        work.edit(edits.Reject(mention=work.mention(words)))
    for _ in range(2):
        adopt(work, proposal, "person")
        entities = {row["id"]: row for row in work.state["entities"]}
        assert entities[work.entity("it")]["name"] == "Old Mill"
        assert entities[work.entity("Bo")]["type"] == type
        assert work.row("it")["status"] == "proposed"


def test_an_edit_made_while_the_engine_ran_is_kept(path):
    work = OpenLayer(path, STORY.replace("the letter", "[the letter|1]"))
    ticket = work.layers.propose(work.id, Choice(engine="activation"))
    work.edit(edits.Reject(mention=work.mention("the letter")))
    work.edit(edits.Add(**work.span("found")))
    work.layers.adopt(work.id, work.state["revision"], ticket)
    assert work.row("the letter")["status"] == "rejected"
    assert ["found"] in work.chains
    assert work.row("She")["status"] == "proposed"
    with pytest.raises(Missing):
        work.layers.adopt(work.id + 1, "", ticket)


def test_given_mentions_are_linked_and_no_others_proposed(path):
    work = OpenLayer(path, STORY.replace("Nora Quill", "[Nora Quill|1]").replace("She", "[She|2]"))
    resolve(work, "activation", given=True)
    assert work.chains == [["Nora Quill", "She"]]


def test_a_rule_engines_certainty_is_the_winners_share():
    she, ada, bo, mill = Mention(9, 12), Mention(0, 1), Mention(2, 3), Mention(4, 5)
    rivals = Candidate("e1", ada, 60), Candidate("e2", bo, 40), Candidate("e3", mill, 99, "gender")
    decision = Decision(she, "e1", False, "most active", rivals, "activation")
    row = proposals.proposed_row(she, 1, 1, "x" * 12, decision)
    assert (row.certainty, row.confidence, row.rivals) == (0.6, None, "[[0, 1, 0.6], [2, 3, 0.4]]")


@pytest.mark.parametrize("origin", ["imported", "added"])
def test_a_resized_span_never_comes_back_at_its_old_size(path, origin):
    work = OpenLayer(path, ENGINE if origin == "imported" else marked(ENGINE).document.text)
    if origin == "added":
        work.edit(edits.Add(**work.span("the mill")))
    work.edit(edits.Resize(mention=work.mention("the mill"), **work.span("mill")))
    adopt(work, ENGINE)
    mentions = [text for chain in work.chains for text in chain]
    assert ("mill" in mentions, "the mill" in mentions) == (True, False)
