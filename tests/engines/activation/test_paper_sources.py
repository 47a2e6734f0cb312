"""Each behaviour of the paper's sources, on a text where it changes the outcome."""

import pytest

from anaphora.engines import registry
from anaphora.engines.activation.sources import FURTHER, PAPER
from tests.engines.activation.reading import linked, read

OTHER_HEAD = "[A car] stopped. [The table] broke."
OTHER_MODIFIER = "[A red car] stopped. [The blue car] left."
SAME_HEAD = "[A car] stopped. [The car] left."
FITS_FIRST = "[A surgeon] came. The doctor smiled. [The surgeon] left."
FITS_PRONOUN = "[The doctor] came. He smiled. [The pilot] left."
TWICE_NAMED = "[A car] stopped. The car hit a tree. [It] broke."
PAUSE = "We waited and waited and waited. " * 6

# The text, the source, a behaviour that links the marked mentions, one that does not, the rest.
CASES = [
    ("[The king] left. [She] wept.", "Co.gender", False, True, {}),
    ("[The boxes] fell. [It] broke.", "Co.number", False, True, {}),
    (OTHER_HEAD, "Co.semantics", False, True, {}),
    (OTHER_HEAD, "Co.semantics", "modifiers", "heads", {}),
    (OTHER_MODIFIER, "Co.semantics", "heads", True, {}),
    (OTHER_MODIFIER, "Co.semantics", False, "modifiers", {}),
    (OTHER_HEAD, "H", "always", "any", {}),
    (SAME_HEAD, "H", "all", "never", {}),
    (FITS_FIRST, "H", "first", "all", {}),
    (FITS_PRONOUN, "H", "any", "first", {}),
    (FITS_FIRST, "H", 0.5, 0.6, {}),
    (OTHER_HEAD, "Cr.definite", True, False, {}),
    ("[A car] stopped. [A car] left.", "Cr.indefinite", False, True, {}),
    (SAME_HEAD, "Cr.noun-phrase", False, True, {}),
    ("[A famous surgeon] came. The doctor smiled. [The surgeon] left.", "L", 1, "unlimited", {}),
    (FITS_PRONOUN, "P", True, False, {"H": "any"}),
    ("[A car] stopped. A dog barked. [The car] left.", "M", 2, 1, {}),
    (f"[A car] stopped. {PAUSE}A tree hit the car. [It] broke.", "A.creation", 0, 15, {}),
    (TWICE_NAMED, "A.noun-phrase", 20, 0, {}),
    ("[A car] stopped. It hit a tree. [It] broke.", "A.pronoun", 13, 0, {}),
    ("[Peter] met a boy. [He] smiled.", "A.name", 15, 0, {}),
    (TWICE_NAMED, "A.word", 1, 10, {}),
    ("[A car] stopped. The car shook. A tree fell. [It] broke.", "A.sentence", 0, 30, {}),
    ("[A car] stopped. The car shook.\n\nA tree fell. [It] broke.", "A.paragraph", 0, 30, {}),
]


@pytest.mark.parametrize(("text", "source", "joining", "parting", "rest"), CASES)
def test_a_behaviour_changes_the_outcome(text, source, joining, parting, rest):
    assert linked(text, {**rest, source: joining})
    assert not linked(text, {**rest, source: parting})


def test_every_source_with_a_choice_has_a_case():
    assert {case[1] for case in CASES} == {source.name for source in PAPER} - {"At"}


def test_the_preset_is_section_9():
    settings = registry.catalogue("activation", "fr").settings("paper")
    assert [settings[source.name] for source in PAPER] == [
        *(True, True, True, 0.8, False, False, False, "unlimited", True, 30),
        *(15, 20, 13, 15, 1, 3, 5, "most-active"),
    ]
    assert all(settings[s.name] == s.baseline for s in FURTHER if s.name != "evidence")


def test_the_baseline_gathers_every_mention():
    decisions = read("[Ada] met [two boys]. [It] pleased [me].", preset="baseline")
    assert {decision.entity for decision in decisions} == {"e1"}


def test_activation_through_two_paragraphs_follows_table_7():
    # Words are numbered from 0, punctuation included: Mary 0, a lamp 3, She 5, it 7;
    # then, in a new paragraph, The lamp 10 and Mary 13.
    text = "[Mary] bought [a lamp]. [She] lit [it].\n\n[The lamp] pleased [Mary]."
    mary, lamp, she, it, lamp_again, mary_again = read(text)
    assert mary.score == 15 + 20 + 15
    assert lamp.score == 15 + 20
    assert she.score == 50 - 5 * 1 - 3 + 13 == 55
    assert it.score == 35 - 4 * 1 - 3 + 13 == 41
    assert [(c.antecedent.text, c.score, c.veto) for c in lamp_again.candidates] == [
        ("She", 55 - 5 * 1 - 3 - 5, "Co.gender"),
        ("it", 41 - 3 * 1 - 3 - 5, None),
    ]
    assert lamp_again.score == 30 + 20
    assert mary_again.score == 55 - 7 * 1 - 3 - 5 + 20 + 15


def test_activation_stops_at_zero_and_starts_again_from_there():
    _, again = read(f"[A car] stopped. {PAUSE}[The car] left.")
    assert [c.score for c in again.candidates if c.entity == again.entity] == [0]
    assert again.score == 20


@pytest.mark.parametrize("pause", ["", PAUSE * 2])
def test_the_most_recent_of_equally_active_entities_wins(pause):
    settings = {} if pause else {"A.word": 0, "A.noun-phrase": 0}
    assert linked(f"A car stopped. The car hit [a tree]. {pause}[It] broke.", settings)


def test_memory_forgets_the_least_active_and_not_the_oldest():
    text = "[Peter] saw [a car] and then saw a dog. [The car] left. [Peter] stayed."
    peter, car, car_again, peter_again = read(text, {"M": 2})
    assert peter.entity == peter_again.entity
    assert car.entity != car_again.entity


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("[A car] stopped. [The automobile] left.", "en", True),
        ("[A surgeon] came. [The doctor] smiled.", "en", True),
        ("[A doctor] came. [The surgeon] smiled.", "en", False),
        ("[A car door] opened. [The automobile door] creaked.", "en", True),
        ("[Paris] is old. [The city] is large.", "en", True),
        ("[Paris] is old. [Rome] is large.", "en", False),
        ("[Un chien] est entré. [L'animal] avait faim.", "fr", True),
        ("[Un animal] est entré. [Le chien] avait faim.", "fr", False),
        ("[Une voiture] passa. [Le véhicule] était rouge.", "fr", False),
        ("[Peter] came. [I] smiled.", "en", False),
    ],
)
def test_a_later_head_may_be_a_synonym_or_hypernym_but_no_hyponym(text, language, expected):
    assert linked(text, language=language) is expected


def test_four_mentions_in_five_make_80_percent():
    text = "[The doctor] came. He lost his way. We saw him. He hurt himself. [The pilot] left."
    assert linked(text, {"H": 0.8})
    assert not linked(text, {"H": 0.81})


def test_repeats_are_discarded_from_the_characteristic_list():
    assert not linked("[The doctor] came. He sat. He ate. He slept. He woke. [The pilot] left.")


def test_without_pronouns_an_entity_opened_by_one_keeps_it_until_a_noun_comes():
    text = "[He] came. [The doctor] smiled. [The pilot] left."
    he, doctor, pilot = read(text, {"P": False, "H": "any"})
    assert he.entity == doctor.entity != pilot.entity


def test_a_mention_with_no_usable_parse_is_compatible_with_nothing():
    first, second, third = read("They [shouted] loudly. [It] helped. They [shouted].", given=True)
    assert first.created and second.created and third.created
    assert second.candidates[0].veto == "unparsed"


def test_a_given_span_that_is_no_constituent_takes_its_topmost_word():
    text = "We saw [the car of] a friend. [The car] left."
    first, _ = read(text, given=True)
    assert first.mention.head == (11, 14)
    assert linked(text, given=True)
