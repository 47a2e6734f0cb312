import pytest

from anaphora.people.names.acronyms import abbreviates
from anaphora.people.names.comparison import conflict
from anaphora.people.names.name import parse_name


@pytest.mark.parametrize(
    ("phrase", "text", "titles", "words", "gender"),
    [
        ("my dear Miss Eliza Stone", "Miss Eliza Stone", "miss", "eliza stone", "Fem"),
        ("Mr.\nHale’s", "Mr. Hale", "mr", "hale", "Masc"),
        ("Mr. King", "Mr. King", "mr", "king", "Masc"),
        ("Another Jane Holt", "Jane Holt", "", "jane holt", None),
        ("Poor Jane", "Jane", "", "jane", None),
        ("the young poet Keane", "Keane", "", "keane", None),
        ("Ada's brother Tom", "brother Tom", "brother", "tom", "Masc"),
        ("Tom, the baker", "Tom", "", "tom", None),
        ("A. Hale", "A. Hale", "", "a hale", None),
        ("Leo Hale, Jr., a baker", "Leo Hale, Jr.", "", "leo hale", None),
        ("Dr. King Jr.", "Dr. King Jr.", "doctor", "king", None),
        ("J. R. Hale", "J. R. Hale", "", "j r hale", None),
        ("the Duke of Kent", "Duke of Kent", "duke", "kent", "Masc"),
        ("The White Rabbit", "White Rabbit", "", "white rabbit", None),
        ("Le père Roux", "père Roux", "father", "roux", "Masc"),
        ("Le Goff", "Le Goff", "", "goff", None),
        ("Mme d'Arlon", "Mme d'Arlon", "mrs", "arlon", "Fem"),
        ("Paul de Vaux", "Paul de Vaux", "", "paul vaux", None),
    ],
)
def test_a_name_is_taken_apart(phrase, text, titles, words, gender):
    name = parse_name(phrase, "en")
    assert (name.text, name.gender) == (text, gender)
    assert (name.titles, name.words) == (tuple(titles.split()), tuple(words.split()))


@pytest.mark.parametrize(
    "phrase",
    ["", "the Queen", "Mr. and Mrs. Hale", "the mother of Tom", "la sœur de Roux", "Ada's dog"],
)
def test_some_phrases_name_no_one_person(phrase):
    assert parse_name(phrase, "en") is None


def pairs(lines):
    return [tuple(map(str.strip, pair.split("/"))) for pair in lines.split(";")]


TWO = """Mr. Holt / Mrs. Holt; Mrs. Holt / Miss Holt; Jane Holt / Mary Holt; Jane Holt / Jane Avery;
Jane / Mary; Mr. Holt / Mr. Avery; Peter Holt / Ms Holt; Peter / Mrs. Holt;
Captain Holt / Mrs. Holt; Peter Holt / Mrs. Peter Holt; Dr. Susan Holt / Mr. Holt;
Ann B. Holt / Ann C. Holt; Ann Beth Holt / Ann C. Holt; Tom W. Holt / Tom H. W. Holt;
J.R. Holt / J.K. Holt; Leo Holt Jr. / Leo Holt, Sr.; Henry VII / Henry VIII;
Paul Holt / Pauline Holt; Sir Peter Holt / Mr. Holt; Joan Holt / Mr. Holt;
Mary Holt / Marianne Holt; Ann B. Holt / Tom B. Avery"""
ONE = """Miss Eliza Holt / Elizabeth Holt; J. Holt / Jane Holt; Jane / Miss Holt; Holt / Mr. Holt;
Peter Holt / Mr. Holt; Allen / Mrs. Allen; Ann B. Holt / Ann Holt; Ann Beth Holt / Ann B. Holt;
J.R. Holt / John Ronald Holt; F. Scott Holt / Scott Holt; Leo Holt Jr. / Leo Holt, Junior;
Leo Holt Jr. / Holt; Dr. Susan Holt / Mrs. Holt; Dr. Alan Holt / Mr. Holt; Mary Holt / M. Holt;
Alex Holt / Ms. Holt;
Huck / Huckleberry Holt; Sam Holt / Samantha Holt; Ann Lee Roe Holt / Ann Roe Holt"""
TWO_FR = """Claire Roux / M. Roux; Jean Roux / Mme Roux; Mme Roux / Mlle Roux;
Jean-Paul Roux / Jean-Pierre Roux; Jean-Marie Roux / Marie Roux; Louis Roux / Louise Roux;
Roux père / Roux fils"""
ONE_FR = """Jean Roux / M. Roux; Mme Roux / madame Roux; J.-P. Roux / Jean-Paul Roux;
Eugene Roux / Eugène Roux; Margot / Marguerite Roux"""


@pytest.mark.parametrize(
    ("language", "lines", "expected"),
    [("en", TWO, True), ("en", ONE, False), ("fr", TWO_FR, True), ("fr", ONE_FR, False)],
    ids=["two", "one", "two-fr", "one-fr"],
)
def test_conflicts(language, lines, expected):
    for pair in pairs(lines):
        one, other = (parse_name(text, language) for text in pair)
        assert conflict(one, other) == conflict(other, one) == expected, pair


def test_the_text_overrules_a_first_name_s_gender():
    names = parse_name("Shirley Holt", "en"), parse_name("Mr. Holt", "en")
    assert conflict(*names)
    assert not conflict(*names, shown=("Masc", None))


def test_a_language_without_a_folder_borrows_titles_and_first_names():
    assert conflict(parse_name("Anna van Dijk", "nl"), parse_name("Mr. van Dijk", "nl"))


def test_acronyms():
    for pair in pairs(
        """the Department of Justice / DOJ; the Federal Bureau of Investigation / the F.B.I.;
        Hewlett-Packard / HP's; Advanced Micro Devices Inc. / AMD; l'Union européenne / l’UE;
        Électricité de France / EDF; natural language processing / NLP"""
    ):
        assert abbreviates(*pair), pair
    for pair in pairs("tall vase / TV; Royal Air Force / RFA; Royal Air Force / Raf; UN / UN"):
        assert not abbreviates(*pair), pair
