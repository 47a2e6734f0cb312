import itertools
from importlib.resources import files

import pytest

from anaphora.analysis.lexicon import Lexicon
from anaphora.analysis.lexicon.tables import lines
from anaphora.api.options import ENTITY_TYPES
from anaphora.people.names.given_names import common_first_names

EN, FR = Lexicon("en"), Lexicon("fr")


@pytest.mark.parametrize(
    ("lexicon", "one", "other"), [(EN, "car", "automobile"), (FR, "médecin", "docteur")]
)
def test_synonyms_share_a_concept(lexicon, one, other):
    assert set(lexicon.noun(one).senses) & set(lexicon.noun(other).senses)


@pytest.mark.parametrize(
    ("lexicon", "word", "above"), [(EN, "surgeon", "doctor"), (FR, "chien", "animal")]
)
def test_hypernyms_are_above_and_not_below(lexicon, word, above):
    low, high = lexicon.noun(word).senses[0], lexicon.noun(above).senses[0]
    assert lexicon.ancestors(low)[high] > lexicon.ancestors(low)[low] == 0
    assert low not in lexicon.ancestors(high)


@pytest.mark.parametrize(
    ("lexicon", "word", "kind", "gender"),
    [
        (EN, "aunt", "person", "Fem"),
        (EN, "Queen", "person", "Fem"),
        (EN, "uncle", "person", "Masc"),
        (EN, "doctor", "person", None),
        (EN, "sailor", "person", None),
        (EN, "horse", "animal", None),
        (EN, "village", "place", None),
        (EN, "company", "organization", None),
        (FR, "comtesse", "person", "Fem"),
        (FR, "pe\u0300re", "person", "Masc"),
        (FR, "personne", "person", None),
        (FR, "table", "object", None),
    ],
)
def test_type_and_sex(lexicon, word, kind, gender):
    noun = lexicon.noun(word)
    assert (noun.type, noun.gender) == (kind, gender)


@pytest.mark.parametrize("word", ["", "zzzz", "chie", "chien\tdog", "\ud800", "🙂"])
def test_an_unknown_word_has_no_entry(word):
    assert FR.noun(word) is None


def test_first_names_depend_on_the_language():
    assert [EN.first_name_gender(n) for n in ("Ada", "George", "Jean")] == ["Fem", "Masc", None]
    french = [FR.first_name_gender(n) for n in ("Jean", "Jean-Loup", "Renée", "Dominique")]
    assert french == ["Masc", "Masc", "Fem", None]


def test_places_are_shared_between_languages_and_people_are_left_out():
    assert EN.name("London") == FR.name("Londres")
    assert "city.n.01" in EN.ancestors(EN.name("London").concept)
    assert EN.name("Elizabeth") is None


@pytest.mark.parametrize("lexicon", [EN, FR])
@pytest.mark.parametrize(("gender", "value"), [("female", "Fem"), ("male", "Masc")])
def test_common_first_names_have_their_gender(lexicon, gender, value):
    names = common_first_names(lexicon.language, gender)
    assert len(set(names)) == len(names) >= 200
    assert {lexicon.first_name_gender(name) for name in names} == {value}


def test_the_tables_are_sorted_closed_and_small():
    concepts = [line.split(b"\t") for line in lines("concepts")]
    known = {fields[0] for fields in concepts}
    assert {fields[2].decode() for fields in concepts} == set(ENTITY_TYPES)
    for table in [("concepts",), *itertools.product(("nouns", "proper"), ("en", "fr"))]:
        assert lines(*table) == sorted(lines(*table))
        assert {name for line in lines(*table) for name in line.split(b"\t")[1].split()} <= known
    folder = files("anaphora.analysis.lexicon") / "data"
    assert sum(len(file.read_bytes()) for file in folder.iterdir()) < 5_000_000
    assert "CeCILL-C" in (folder / "LICENSES.txt").read_text("utf-8")
