"""The stage after any engine: what it may move, what it records, and who agrees with it."""

import re

import pytest

from anaphora import Character, Resolver
from anaphora.engines import registry
from anaphora.model import Annotated, Annotation, Document, Entity, Hints, Mention
from anaphora.people.sources import SOURCES, Rules
from anaphora.people.stage import Stage, read_story
from anaphora.text.segmentation import segment
from tests.analysis.stored import stored_parses  # noqa: F401
from tests.rewriting.marked import marked

TALK = '"I am cold," said Nora.\n\n"I warned you," said Peter.\n\n"I know you did."'
NAMES = "{a Ada Stone} came in. {b Tom} sat down. {c Ada} smiled, and {c she} left."
TOLD = "{n I} met {a Ada}. {m I} sat down. {k I} left."


def settled(marks, veto=None, rules=None, **pairs):
    """The chains. A pair holds the numbers of two mentions."""
    annotated = marked(marks, "en")
    spans = [(m.start, m.end) for m in annotated.annotation.mentions()]
    hints = Hints(**{k: tuple((spans[a], spans[b]) for a, b in v) for k, v in pairs.items()})
    annotated = annotated._replace(document=segment(annotated.document, "en"))
    annotation = Stage(rules or Rules(), hints, veto).settle(annotated).annotation
    return [[m.text for m in entity.mentions] for entity in annotation]


def texts(result):
    return {e.name: [m.text for m in e.mentions] for e in result.entities}


@pytest.mark.parametrize("engine", registry.ENGINES)
def test_under_every_engine_i_and_you_are_the_speaker_and_the_addressee(engine):
    result = Resolver(engine, language="en").resolve(TALK, explain=True)
    assert texts(result) == {"Nora": ["I", "Nora", "you", "I"], "Peter": ["I", "Peter", "you"]}
    assert [q.speaker_entity for q in result.quotations] == ["e1", "e2", "e1"]
    assert [d.mention for d in result.decisions] == sorted(
        (m for e in result.entities for m in e.mentions), key=lambda m: m.start
    )
    assert [d.entity for d in result.decisions if d.created] == ["e1", "e2"]
    assert [d.rule for d in result.decisions[-2:]] == ["speaker by turns", "addressee by turns"]
    has_confidence = {m.confidence is not None for m in result.entities[0].mentions[1:]}
    assert has_confidence == {engine == "learned"}


@pytest.mark.parametrize(
    ("engine", "preset"), [("activation", "paper"), ("similarity", "level2"), ("focus", "level0")]
)
def test_a_paper_s_preset_leaves_the_stage_off(engine, preset):
    settings = registry.catalogue(engine, "en").settings(preset)
    assert not any(settings[source.name] for source in SOURCES)
    result = Resolver(engine, language="en", preset=preset).resolve(TALK, explain=True)
    assert not any(" by " in decision.rule for decision in result.decisions)
    assert [q.speaker for q in result.quotations] == ["Nora", "Peter", "Nora"]


def test_a_rule_engine_takes_a_list_of_characters():
    listed = [Character("Nora Hale", ("Nora",))]
    result = Resolver("activation", language="en").resolve(TALK, characters=listed)
    assert result.entities[0].name == result.quotations[0].speaker == "Nora Hale"


def test_a_rule_engine_s_singletons_go_where_the_scheme_has_none():
    resolver = Resolver("activation", language="en", scheme="ontonotes")
    result = resolver.resolve("Ada is a poet. She has a pencil. She has a car.")
    assert texts(result) == {"Ada": ["Ada", "She", "She"]}


def test_two_chains_are_not_joined_against_a_pair_or_a_veto():
    apart = [["Ada Stone"], ["Tom"], ["Ada", "she"]]
    assert settled(NAMES) == [["Ada Stone", "Ada", "she"], ["Tom"]]
    assert settled(NAMES, cannot_link=[(0, 3)]) == apart
    asked = []

    def veto(mention, earlier):
        asked.append((mention.text, [m.text for m in earlier]))
        return True

    assert settled(NAMES, veto) == apart
    assert asked == [("Ada", ["Ada Stone"])]


def test_a_must_link_pair_makes_two_names_one_person():
    marks = "{a Ada} came in. {a Ruth} sat down. {b Ruth} sang. {c Ada} left."
    assert settled(marks) == [["Ada", "Ada"], ["Ruth", "Ruth"]]
    assert settled(marks, must_link=[(0, 1)]) == [["Ada", "Ruth", "Ruth", "Ada"]]


def test_a_must_link_group_moves_only_whole():
    assert settled(TOLD.replace("{m ", "{n "), must_link=[(0, 2)]) == [["I", "I", "I"], ["Ada"]]
    marks = "{n I} met {a Ada}. {m I} sat down. {m The fool} left. {k I} slept."
    assert settled(marks, must_link=[(2, 3)]) == [["I", "I"], ["Ada"], ["I", "The fool"]]


def test_a_pronoun_is_not_moved_to_a_speaker_against_a_pair():
    marks = "“{x I} am cold,” said {a Ada}."
    assert settled(marks) == [["I", "Ada"]]
    assert settled(marks, cannot_link=[(0, 1)]) == [["I"], ["Ada"]]


def test_each_rule_has_its_switch():
    assert len(settled(NAMES, rules=Rules(whole_text=False))) == 3
    assert len(settled(TOLD)) == 2
    assert len(settled(TOLD, rules=Rules(narrator=False))) == 4
    call = "{a Ada} met {b Tom}.\n\n“Come in, {c dear boy},” said {a Ada} to {b Tom}."
    assert len(settled(call)) == 2
    assert len(settled(call, rules=Rules(vocatives=False))) == 3


def test_a_series_of_questions_gets_no_pair_that_nobody_gave():
    result = Resolver(language="en").resolve("What is rust?\nCan paint stop it?", explain=True)
    assert "must-link" not in {decision.rule for decision in result.decisions}


def test_a_list_parts_two_people_whom_only_an_epithet_tells_apart():
    marks = "{a Old Noel} sat. {a He} read. Then {a poor young Noel} came, and {a he} sang."
    listed = [Character("Old Noel"), Character("Young Noel")]
    cast = read_story(marked(marks), listed).figures
    assert {f.name: [m.text for m in f.entity.mentions] for f in cast} == {
        "Old Noel": ["Old Noel", "He"],
        "Young Noel": ["poor young Noel", "he"],
    }


def test_an_excluded_name_is_no_character_and_no_speaker():
    marks = "{a Ada} woke. {b Quill} lay dark, and {b he} was quiet.\n\n“It is late.”"
    assert {f.name for f in read_story(marked(marks)).figures} == {"Ada", "Quill"}
    story = read_story(marked(marks), [Character("Quill", excluded=True)])
    assert [f.name for f in story.figures] == ["Ada"]
    assert [q.speaker for q in story.quotations] == ["Ada"]


def test_a_language_without_word_lists_goes_by_the_engine_s_forms_and_types():
    text = "Aino Virta tuli. Mies istui. Aino nauroi. Mies lähti.\n\n“Hyvä on,” sanoi Aino."
    found = re.finditer("Aino Virta|Aino|Mies", text)
    mentions = (Mention(*m.span(), m[0], "nominal" if m[0] == "Mies" else "name") for m in found)
    chains = tuple(Entity(f"e{n}", (m,), type="person") for n, m in enumerate(mentions, 1))
    annotated = Annotated(segment(Document(text), "fi"), Annotation(chains))
    annotation, _, story = Stage(Rules(), Hints()).settle(annotated)
    assert [len(entity.mentions) for entity in annotation] == [3, 1, 1]
    assert [q.speaker for q in story.quotations] == ["Aino Virta"]
