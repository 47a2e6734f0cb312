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
        ("ada roe", True, True, "ada roe"),
        ("北京", False, True, "北京"),
        ("''", False, True, None),
    ],
)
def test_the_name_in_a_phrase(phrase, personal, named, name):
    assert name_in(phrase, "en", personal, named) == name
