import pytest

from anaphora import Resolver
from tests.engines.similarity.running import chain_of, chains, run


def registers(text, event=-1):
    step = run(text, "level2", "focus").steps[event]
    return {name: [mention.text for mention in held] for name, held in step.registers}


def rule_for(pronoun, text, **settings):
    decisions = run(text, "level2", "focus", **settings).decisions
    return next(decision.rule for decision in decisions if decision.mention.text == pronoun)


def test_each_predicate_is_an_event():
    result = run("When the bell rang, the man who owned it said that Nora left.", engine="focus")
    events = [result.text[step.start : step.end].split()[0] for step in result.steps]
    assert events == ["When", "the", "who", "that"]


@pytest.mark.parametrize(
    ("text", "focus"),
    [
        ("Nora opened the gate with a key.", "the gate"),
        ("The gate creaked in the wind.", "The gate"),
        ("On Monday, Nora walked to the mill.", "the mill"),
        ("Nora laughed.", "Nora"),
    ],
)
def test_the_expected_focus(text, focus):
    assert registers(text)["CF"] == [focus]


def test_an_agent_pronoun_takes_the_actor_focus():
    text = "Brandt said he knew the drivers."
    assert chains(text, "level2", "focus") == [["Brandt", "he"]]
    assert rule_for("he", text) == "AF, agent rule"


def test_an_agent_pronoun_goes_on_to_the_list_and_the_stack():
    assert rule_for("She", "Tom sent a letter to Nora. She smiled.") == "AFL, agent rule"
    assert rule_for("She", "Nora sent a letter. Tom read a book. She smiled.") == "AFS, agent rule"


def test_a_non_agent_pronoun_prefers_the_focus_to_the_nearest():
    text = "Nora put a cup on a plate. It broke."
    assert chain_of("It", text, "level2", "focus") == ["a cup", "It"]
    assert chain_of("It", text, "level2", "similarity") == ["a plate", "It"]


def test_a_focus_that_returns_leaves_its_stack():
    text = "Nora bought some apples. Tom sold a car. A dog ate them."
    assert rule_for("them", text) == "FS, non-agent rule"
    assert (registers(text)["CF"], registers(text)["FS"]) == (["some apples"], ["a car"])


def test_a_pronoun_on_the_focus_keeps_it_against_a_new_theme():
    assert registers("Nora bought a box. Tom put a coin in it.")["CF"] == ["a box"]


def test_a_possessive_takes_its_own_events_list():
    text = "The sisters sailed to Orkney and were on their way back."
    assert chains(text, "level2", "focus") == [["The sisters", "their"]]
    assert rule_for("their", text) == "Intra-AFL, possessive rule"


@pytest.mark.parametrize(
    ("text", "pronoun"),
    [("Nora hurt herself.", "herself"), ("The boys hit each other.", "each other")],
)
def test_so_do_reflexives_and_reciprocals(text, pronoun):
    assert rule_for(pronoun, text) == "Intra-AFL, possessive rule"


def test_focus_gets_the_organisations_wrong():
    text = (
        "In May, chiefs of several northern rebel groups met in Oslo to plan a raid. "
        "Among them was the Polar Front."
    )
    assert chain_of("them", text, "level2", "focus")[0] == "chiefs of several northern rebel groups"


def test_the_level_decides_what_is_accepted():
    text = "Nora spent a week near a lake. It was deep."
    assert chain_of("It", text, "level1", "focus") == ["a week", "It"]
    assert chain_of("It", text, "level2", "focus") == ["a lake", "It"]


def test_the_fallback_resolves_what_the_registers_leave():
    text = "Nora opened the gate. Her dog ran out."
    assert chains(text, "level2", "focus") == []
    assert chains(text, "level2", "focus", fallback=True) == [["Nora", "Her"]]
    assert rule_for("Her", text, fallback=True) == "fallback"


def test_the_fallback_does_not_overrule_the_registers():
    text = "Nora put a cup on a plate. It broke."
    assert chain_of("It", text, "level2", "focus", fallback=True) == ["a cup", "It"]


def test_other_mentions_resolve_as_in_similarity():
    text = "Ann Weller, a vet, found a poodle. Weller fed the dog. It slept."
    found = chains(text, "level2", "focus", pronouns=False)
    assert found == chains(text, "level2", "similarity", pronouns=False)
    assert len(found) == 2


def test_steps_cost_nothing_unless_asked_for():
    assert not Resolver("focus", language="en").resolve("Nora laughed.").steps


@pytest.mark.parametrize("subject", ["Many landlords", "Many companies"])
def test_a_subordinate_clause_takes_the_actor_focus_under_the_papers_rules_alone(subject):
    text = (
        f"{subject} are lowering rents, either to avoid a hearing at which tenants will complain, "
        "or because they do not think the rules will last."
    )
    assert chain_of("they", text, "level2", "focus") == ["tenants", "they"]
    assert chain_of("they", text, "level2", "focus", main_clause=True) == [subject, "they"]
    assert chain_of("they", text, "default", "focus") == [subject, "they"]


def test_a_subordinate_clauses_agent_is_still_found_and_a_second_main_clause_takes_over():
    text = "Nora thanked the man who had helped. He smiled."
    assert chain_of("He", text, "default", "focus")[0] == "the man who had helped"
    assert "Brandt" in chain_of("he", "Tom left and Brandt said he knew why.", "default", "focus")
