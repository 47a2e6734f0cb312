from pathlib import Path

import pytest

from anaphora.cast import load_characters, tables
from anaphora.model import Character, InputError
from tests.cast.stories import cast_of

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


@pytest.mark.parametrize("write", [tables.to_json, tables.to_csv])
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
        ("# format_version: 2\nAda", "format 2"),
        ("name,aliases\nAda,Addie,Miss Stone", "list:2: this row has more cells"),
        ('name\n"Ada', "bad CSV"),
        ('[{"name": "Ada"}', "bad JSON"),
        ("[" * 100_000, "too deep"),
        ('{"name": "Ada"}', "not a list"),
        ('[{"name": "Ada", "aliases": [1]}]', "not names"),
    ],
    ids=range(14),
)
def test_a_bad_list_is_refused_with_its_place(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, content)
