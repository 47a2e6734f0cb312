import pytest

import anaphora
from anaphora.engines.learned.contrasts import are_opposed


@pytest.mark.parametrize(
    ("one", "other", "language", "opposed"),
    [
        ("the upper deck", "the lower deck", "en", True),
        ("the old north gate", "its south gate", "en", True),
        ("table 2", "table 3", "en", True),
        ("la rive gauche", "la rive droite", "fr", True),
        ("the upper deck", "the deck", "en", False),
        ("the first car", "the red car", "en", False),
        ("the black and white cat", "the white cat", "en", False),
        ("the younger son", "the elder statesman", "en", False),
    ],
)
def test_which_descriptions_are_opposed(one, other, language, opposed):
    assert are_opposed(one, [other], language) is opposed
    assert are_opposed(other, [one], language) is opposed


def test_opposite_modifiers_keep_two_things_apart():
    text = "The front tyre burst first. The rear tyre held. The front tyre was replaced."
    chains = [[m.text for m in entity.mentions] for entity in anaphora.resolve(text).chains]
    assert chains == [["The front tyre", "The front tyre"]]
