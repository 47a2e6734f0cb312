"""What both families of engines ask of the analysis."""

import pytest

from anaphora.analysis import agreement
from anaphora.analysis.binding import disjoint
from anaphora.analysis.entities import annotate
from anaphora.analysis.names import name_keys, same_name
from anaphora.analysis.speakers import participant
from tests.analysis.stored import analyse, find, stored_parses  # noqa: F401


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("John Smith", "Mr. Smith", True),
        ("John Smith", "John", True),
        ("John Smith", "J. Smith", True),
        ("John Smith", "Jane Smith", False),
        ("Mr. Smith", "Mrs. Smith", False),
        ("Miss Smith", "Mrs. Smith", False),
        ("International Business Machines", "IBM", True),
        ("Ford Motor Co.", "Ford", True),
        ("New York", "York", False),
    ],
)
def test_names(first, second, same):
    analysis = analyse(f"We wrote to {first} today. Then we called {second} again.")
    one, other = (
        find(analysis, first),
        [m for m in analysis.markables if m.mention.text == second][-1],
    )
    assert same_name(one, other) == same_name(other, one) == same
    assert not same or name_keys(one) & name_keys(other)


@pytest.mark.parametrize(
    ("text", "one", "other", "forbidden"),
    [
        ("Ada saw her.", "Ada", "her", True),
        ("Ada saw herself.", "Ada", "herself", False),
        ("Ada saw her dog.", "Ada", "her", False),
        ("Ada saw her dog.", "her dog", "her", True),
        ("Ada wanted to help her.", "Ada", "her", True),
        ("Ada said that she left.", "Ada", "she", False),
        ("She said that Ada left.", "She", "Ada", True),
        ("When she left, Ada cried.", "she", "Ada", False),
    ],
)
def test_binding(text, one, other, forbidden):
    analysis = analyse(text)
    assert disjoint(find(analysis, one), find(analysis, other)) == forbidden


def test_agreement():
    analysis = analyse("The committee met the queen. They thanked him. I saw it.")
    committee, queen, they, him, i, it = analysis.markables
    assert agreement.numbers_agree(committee, they) and not agreement.numbers_agree(queen, they)
    assert agreement.genders_agree(queen, they) and not agreement.genders_agree(queen, him)
    assert agreement.animacy_agrees(committee, it) and not agreement.animacy_agrees(queen, it)
    assert agreement.persons_agree(queen, him) and not agreement.persons_agree(queen, i)
    assert agreement.types_agree(queen, him) and not agreement.types_agree(queen, committee)


def participants(text, language="en"):
    analysis = analyse(text, language)
    found = (participant(analysis, m) for m in analysis.markables)
    return [who if isinstance(who, str) else who.mention.text for who in found if who]


def test_a_verb_of_speech_names_speaker_and_addressee():
    assert participants('"I trust you," Nora told Peter.') == ["Nora", "Peter"]
    assert participants('"I trust you, Peter," said Nora.') == ["Nora", "Peter"]


def test_a_tag_tells_an_engine_the_speaker_and_leaves_turns_to_the_stage():
    text = '"I am cold," said Nora.\n\n"I warned you," said Peter.\n\n"I know you did."'
    nora, peter, *untold = participants(text)
    assert (nora, peter) == ("Nora", "Peter") and len({nora, peter, *untold}) == 5


def test_a_speech_of_two_paragraphs_keeps_its_speaker():
    assert participants('Nora said, "I am cold.\n\n"I am tired too."') == ["Nora", "Nora"]


def test_french_dialogue_dashes():
    text = "— Je pars, dit Marie.\n\n— Je te suis, répondit Paul."
    assert participants(text, "fr")[:2] == ["Marie", "Paul"]


def test_the_narrator_is_not_an_unknown_speaker():
    first, quoted, last = participants('I woke up.\n\n"I am here."\n\nMy door opened.')
    assert first == last != quoted


def test_a_script_labels_its_speakers():
    text = "Nora: I am cold.\nPeter: I warned you.\nNora: I know.\nPeter: Good."
    nora, peter, you, again = participants(text)
    assert nora == you == again != peter


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [
        ("all", [["Ada", "a poet", "She"], ["a pencil"], ["a car"]]),
        ("characters", [["Ada", "She"], ["a poet"], ["a car"]]),
        ("ontonotes", [["Ada", "She"], ["a poet"], ["a pencil"], ["a car"]]),
    ],
)
def test_clusters_under_each_scheme(scheme, expected):
    analysis = analyse("Ada is a poet. She has a pencil. She has a car.", scheme=scheme)
    ada, poet, she, pencil, _, car = analysis.markables
    annotation, ids = annotate(analysis, [[car], [she, poet, ada], [pencil]])
    assert [[m.text for m in entity.mentions] for entity in annotation] == expected
    assert (ids[she.index], annotation.entities[0].type) == ("e1", "person")
