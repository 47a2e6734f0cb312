import pytest

from anaphora.text.titles import parse_name, same_given_name


@pytest.mark.parametrize(
    ("phrase", "text", "titles", "words", "gender"),
    [
        ("my dear Miss Eliza Stone", "Miss Eliza Stone", "miss", "eliza stone", "Fem"),
        ("Mr.\nHale’s", "Mr. Hale", "mr", "hale", "Masc"),
        ("Mr. King", "Mr. King", "mr", "king", "Masc"),
        ("Poor Jane", "Jane", "", "jane", None),
        ("the young poet Keane", "Keane", "", "keane", None),
        ("Ada's brother Tom", "brother Tom", "brother", "tom", "Masc"),
        ("Tom, the baker", "Tom", "", "tom", None),
        ("J. R. Hale", "J. R. Hale", "", "j r hale", None),
        ("the Duke of Kent", "Duke of Kent", "duke", "kent", "Masc"),
        ("The White Rabbit", "White Rabbit", "", "white rabbit", None),
        ("Le père Roux", "père Roux", "father", "roux", "Masc"),
        ("Le Goff", "Le Goff", "", "goff", None),
        ("Mme d'Arlon", "Mme d'Arlon", "madame", "arlon", "Fem"),
        ("Paul de Vaux", "Paul de Vaux", "", "paul vaux", None),
    ],
)
def test_a_name_is_taken_apart(phrase, text, titles, words, gender):
    assert parse_name(phrase) == (text, tuple(titles.split()), tuple(words.split()), gender)


@pytest.mark.parametrize(
    "phrase",
    ["", "the Queen", "Mr. and Mrs. Hale", "the mother of Tom", "la sœur de Roux", "Ada's dog"],
)
def test_some_phrases_name_no_one_person(phrase):
    assert parse_name(phrase).words == ()


def test_nicknames_share_a_given_name():
    assert same_given_name("lizzy", "elizabeth")
    assert same_given_name("oyelaran", "oyelaran")
    assert not same_given_name("kitty", "elizabeth")
