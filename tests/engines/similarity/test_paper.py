"""The examples of sections 2 and 3, each on a sentence of the same structure."""

import pytest

from tests.engines.similarity.running import chain_of, chains


def test_a_pleonastic_pronoun_is_not_resolved():
    text = "The engine stopped. It is unbelievable."
    assert chains(text, "level0") == [["The engine", "It"]]
    assert chains(text, "level1") == []


def test_a_pronoun_in_a_quotation_points_forward_to_its_speaker():
    text = "“I found Oliver when he was much smaller polishing his uncle's medals,” Hartley said."
    assert chains(text) == [["I", "Hartley"], ["Oliver", "he", "his"]]
    assert chain_of("I", text, cataphora=False) == []


@pytest.mark.parametrize(
    ("text", "chain"),
    [("She is a judge.", ["She", "a judge"]), ("This is a riddle.", ["This", "a riddle"])],
)
def test_a_pronoun_points_forward_across_a_copula(text, chain):
    assert chains(text) == [chain]
    assert chains(text, cataphora=False) == []


def test_a_coordination_is_a_plural_set():
    text = "Martin and his sons were not in the habit of airing their doubts about each other."
    assert chains(text) == [["Martin and his sons", "their", "each other"], ["Martin", "his"]]
    assert chain_of("their", text, coordinations=False)[0] == "his sons"


def test_a_set_has_the_lowest_common_class():
    text = "Nora fed a cat and a dog. {} woke."
    assert chains(text.format("The animals")) == [["a cat and a dog", "The animals"]]
    assert chains(text.format("The birds")) == []


def test_a_copula_links_its_two_sides():
    text = "The Kestrel is the fleet's fastest patrol boat."
    assert chains(text) == [["The Kestrel", "the fleet's fastest patrol boat"]]
    assert chains(text, copulas=False) == []


def test_an_indefinite_points_back_in_an_apposition():
    text = "We sold the boat, a small wooden yawl, about six years ago."
    assert chains(text) == [["the boat", "a small wooden yawl"]]
    assert chains(text, appositions=False) == []


def test_an_unknown_word_learns_its_class_from_a_copula():
    text = "Tom is a blogster.\n\nA bell hung above a blogster.\n\nIt rang."
    assert chain_of("It", text) == ["A bell", "It"]
    assert chain_of("It", text, learning=False) == ["a blogster", "It"]


def test_similarity_and_recency_get_the_airlines_wrong():
    text = (
        "Many shipowners are paying more, either to avoid a trial at which widows will "
        "demand damages, or because they do not think the cap will hold."
    )
    assert chain_of("they", text, verbs=False) == ["damages", "they"]
    assert chain_of("they", text) == ["widows", "they"]


def test_the_search_goes_back_past_lasie_1s_two_paragraphs():
    text = "Nora locked the door.\n\nRain fell.\n\nThe roof leaked.\n\nShe slept."
    assert chains(text) == [["Nora", "She"]]
    assert chains(text, window=4) == [["Nora", "She"]]
    assert chains(text, window=2) == []


def test_pronoun_resolution_can_be_turned_off():
    text = "Nora bought a lamp. She lit the lamp."
    assert chains(text, pronouns=False) == [["a lamp", "the lamp"]]
    assert len(chains(text)) == 2
