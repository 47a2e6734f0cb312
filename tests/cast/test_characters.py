from pathlib import Path

import pytest

from anaphora.cast import load_characters
from anaphora.model import AnaphoraWarning, Character, InputError
from tests.cast.stories import as_csv, as_json, cast_of

SAMPLE = Path(__file__).with_name("characters.v1.txt")
EXPECTED = [
    Character("Ada Stone", ("Addie", "Miss Stone"), "female"),
    Character("Mr. Hale", (), "male"),
    Character("Renée", ("the pilot",)),
]


def load(folder, content, encoding="utf-8"):
    path = folder / "list"
    path.write_bytes(content.encode(encoding))
    return load_characters(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_plain_lines_however_they_are_saved(tmp_path, encoding):
    content = SAMPLE.read_text("utf-8").replace("\n", "  \r\n").rstrip()
    assert load(tmp_path, content, encoding) == EXPECTED


@pytest.mark.parametrize(
    "content",
    [
        "```\nAda Stone, female, Addie, Miss Stone\nMr. Hale\tmale\nRenée; the pilot\n```",
        'Name,Gender,Aliases\nAda Stone,F,"Addie, Miss Stone"\nMr. Hale,M\n,,\nRenée,,the pilot',
        'My cast\nname;aliases;gender\nAda Stone;"Addie; Miss Stone";female\nMr. Hale;;male\n'
        "Renée;the pilot;",
        '[{"name": "Ada Stone", "aliases": ["Addie", "Miss Stone"], "gender": "female"},'
        '{"name": "Mr. Hale", "gender": "male"}, {"name": "Renée", "aliases": "the pilot"}]',
    ],
)
def test_tables_and_json(tmp_path, content):
    assert load(tmp_path, content) == EXPECTED


@pytest.mark.parametrize("write", [as_json, as_csv])
def test_a_cast_s_own_output_is_read_back(tmp_path, write):
    source = "{a Addie} met {b Mr. Hale}. {a Miss Stone} knew {b him}. {c Renée} flew."
    found = load(tmp_path, write(cast_of(source, listed=EXPECTED)))
    assert found == [*EXPECTED[:2], Character("Renée", ("the pilot",), "female")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "lists no character"),
        ("name,aliases,gender", "lists no character"),
        ("aliases,gender\nAddie,female", "no column name"),
        ("Ada\nBo (tall)", "list:2: 'Bo' has the gender 'tall'"),
        ("Ada (female", "list:1: cannot read"),
        ("Ada\nada", "list:2: 'ada' is listed twice"),
        (": Addie", "no name"),
        ("# format_version: 2\nAda", "format_version 2 is too new"),
        ("name,aliases\nAda,Addie,Miss Stone", "list:2: this row has more cells"),
        ('name\n"Ada', "bad CSV"),
        ('[{"name": "Ada"}', "bad JSON"),
        ("[" * 100_000, "too deep"),
        ('{"name": "Ada"}', "not a list"),
        ('[{"name": "Ada", "aliases": [1]}]', "not names"),
        ("Ada Stone, Leo Hale", "list:1: 'Ada Stone' and 'Leo Hale' look like two people"),
        ("Ada\nMr. Hale; Mrs. Hale", "list:2: .* two people. Give each person a line"),
        ("Anna, Peter, Paul", "two people"),
    ],
    ids=range(17),
)
def test_a_bad_list_is_refused_with_its_place(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, content)


@pytest.mark.parametrize("marks", ["1. |2. ", "1) |10) ", "(1) |(2) ", "1.|2.", "* |• ", "1\t|2\t"])
def test_numbers_and_bullets_are_no_part_of_a_name(tmp_path, marks):
    content = "{}Ada Stone (female)\n{}Leo Hale".format(*marks.split("|"))
    assert [character.name for character in load(tmp_path, content)] == ["Ada Stone", "Leo Hale"]


def test_no_break_spaces_are_spaces(tmp_path):
    line = "Leo Hale, Jr. (male) : Leo".replace(" ", "\xa0")
    assert load(tmp_path, line) == [Character("Leo Hale, Jr.", ("Leo",), "male")]


def test_a_suffix_stays_with_its_name(tmp_path):
    assert load(tmp_path, "Leo Hale, Jr. (male): Hale, Jr., Leo\nRex Roe, III, Rex\n50 Cent") == [
        Character("Leo Hale, Jr.", ("Hale, Jr.", "Leo"), "male"),
        Character("Rex Roe, III", ("Rex",)),
        Character("50 Cent"),
    ]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "line", ["Ada Stone: Eve Roe", "Ada Stone, female, Eve Roe", "Ada Stone, Addie"]
)
def test_an_unlike_alias_is_kept_where_the_line_is_clear(tmp_path, line):
    (character,) = load(tmp_path, line)
    assert len(character.aliases) == 1


def test_a_doubtful_alias_is_reported(tmp_path):
    with pytest.warns(AnaphoraWarning, match="'Anna' and 'Clara' look like two people"):
        assert load(tmp_path, "Anna, Clara") == [Character("Anna", ("Clara",))]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "content",
    [
        "name,sex,alias\nAda,F,Addie",
        "Character;Gender;Also called\nAda;female;Addie",
        "nom,sexe,surnoms\nAda,femme,Addie",
        '[{"Name": "Ada", "sex": "female", "nicknames": ["Addie"]}]',
    ],
)
def test_columns_have_other_names(tmp_path, content):
    assert load(tmp_path, content) == [Character("Ada", ("Addie",), "female")]


def test_a_column_that_is_not_read_is_reported(tmp_path):
    with pytest.warns(AnaphoraWarning, match="'age', 'nickname'"):
        load(tmp_path, "name,age,aliases,nickname\nAda,30,Addie,Ad")


def test_a_list_parts_names_and_excludes_others(tmp_path):
    content = "Ada Stone: Addie\nAddie != Mrs. Stone\n- Not a character: West Egg, Heaven\n# a != b"
    assert load(tmp_path, content) == [
        Character("Ada Stone", ("Addie",)),
        Character("West Egg", excluded=True),
        Character("Heaven", excluded=True),
        Character("Mrs. Stone"),
    ]
    table = load(tmp_path, "name,excluded\nAda,\nWest Egg,yes")
    assert table == load(tmp_path, '["Ada", {"name": "West Egg", "excluded": true}]')
    assert [character.excluded for character in table] == [False, True]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Ada: Addie\nAda != Addie", "list:2: 'Ada' and 'Addie' are two people here"),
        ("Ada !=", "list:1: a name is missing"),
        ("name,excluded\nAda,perhaps", "'perhaps' under excluded"),
    ],
)
def test_a_list_that_contradicts_itself_or_is_unclear(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, content)
