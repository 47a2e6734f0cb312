import pytest

from anaphora.collection.naming import name_in


@pytest.mark.parametrize(
    "phrase, personal, named, name",
    [
        ("Mining company Norvik", False, False, "Norvik"),
        ("the shares of Norvik", False, False, None),
        ("Oslo based Norvik Mining in Peru", False, True, "Norvik Mining"),
        ("Norvik, Inc.", False, True, "Norvik, Inc."),
        ("the Department of Justice's", False, True, "Department of Justice"),
        ("Norway's Halden Institute", False, True, "Halden Institute"),
        ("Mobile, Alabama", False, True, "Mobile"),
        ("the Boeing 747", False, True, "Boeing 747"),
        ("Norvik President Ada Roe of Oslo", True, True, "Ada Roe"),
        ("Mrs. Roe, a widow", True, True, "Mrs. Roe"),
        ('Vincent "Chin" Okafor', True, True, "Vincent Okafor"),
        ("the President of Peru", True, True, None),
        ("the British Prime Minister", True, True, None),
        ("the Secretary General", True, True, None),
        ("Victoria Justice", True, True, "Victoria Justice"),
        ("Newport No 8 Andrew Powell", True, True, "Andrew Powell"),
        ("Armando Roe 60 M40", True, True, "Armando Roe"),
        ("36-year-old Ada Roe", True, False, "Ada Roe"),
        ("A hungry, wet and barefoot Ada Roe", True, True, "Ada Roe"),
        ("Norway's new man Tom Hale", True, True, "Tom Hale"),
        ("Norvik, Halden and Osprey Steel", False, True, None),
        ("Norvik, a maker of pipes and valves", False, True, "Norvik"),
        ("Ministry of Food, Water and Energy", False, True, "Ministry of Food, Water and Energy"),
        ("ada roe", True, True, "ada roe"),
        ("北京", False, True, "北京"),
        ("''", False, True, None),
    ],
)
def test_the_name_in_a_phrase(phrase, personal, named, name):
    assert name_in(phrase, "en", personal, named) == name


@pytest.mark.parametrize(
    "phrase, name",
    [
        ("l'Organisation mondiale de la santé", "Organisation mondiale de la santé"),
        ("L'Union européenne", "Union européenne"),
        ("aux Nations unies", "Nations unies"),
        ("la Banque mondiale située à Washington", "Banque mondiale"),
        ("la France entière", "France"),
        ("la Seine en crue", "Seine"),
    ],
)
def test_a_french_name_goes_on_in_lower_case(phrase, name):
    assert name_in(phrase, "fr", False, True) == name
