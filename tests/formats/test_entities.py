import pytest

from anaphora.formats import read
from anaphora.model import InputError
from tests.formats.helpers import chains

TEXT = "Zoé rit.\nElle prit son châle."
PROPP = """\
COREF_name|COREF|start_token|end_token|cat|byte_onset|byte_offset|text
Zoé_Roy|0|0|0|PER|0|3|zoé
Zoé_Roy|0|3|3|PER|9|13|elle
|-1|5|6|FAC|19|28|son châle
Zoé_Roy|0|5|5|PER|19|22|son
"""
BOOKNLP = """\
COREF|start_token|end_token|prop|cat|text
7|0|0|PROP|PER|Zoé
7|3|3|PRON|PER|Elle
9|5|6|NOM|FAC|son châle
7|5|5|PRON|PER|son
"""
TOKENS = """\
sentence_ID|word|byte_onset|byte_offset
0|Zoé|0|3
0|rit|4|7
0|.|7|8
1|Elle|9|13
1|prit|14|18
1|son|19|22
1|châle|23|28
1|.|28|29
"""


def saved(folder, **files):
    for suffix, content in files.items():
        (folder / f"a.{suffix}").write_bytes(content.replace("|", "\t").encode())
    return folder


@pytest.mark.parametrize(
    "files",
    [
        {"entities": PROPP, "txt": TEXT},
        {"entities": PROPP.replace("\n", "\r\n"), "txt": TEXT.replace("\n", "\r\n")},
        {"entities": PROPP.replace("son châle", '"son\nchâle"'), "txt": TEXT},
        {"entities": BOOKNLP, "tokens": TOKENS, "txt": TEXT, "book": "{}"},
        {"entities": BOOKNLP, "tokens": TOKENS},
    ],
)
def test_a_table_is_read_with_the_files_beside_it(tmp_path, files):
    (found,) = read(saved(tmp_path, **files))
    assert chains(found) == [["Zoé", "Elle", "son"], ["son châle"]]
    assert [entity.type for entity in found.annotation] == ["person", "place"]
    assert found.document.text == TEXT or "txt" not in files


def test_the_four_columns_of_propps_data_sets_are_enough(tmp_path):
    table = "byte_onset|byte_offset|cat|COREF_name\n0|3|PER|Zoé_Roy\n9|13|PER|Zoé_Roy\n"
    (found,) = read(saved(tmp_path, entities=table, txt=TEXT))
    assert (chains(found), found.annotation.entities[0].name) == ([["Zoé", "Elle"]], "Zoé Roy")


def test_our_own_booknlp_output_is_read_back(cli, tmp_path):
    (tmp_path / "a.txt").write_text('Ada met Tom Reed. "I lost my key," she told him.')
    assert cli("resolve", tmp_path / "a.txt", "--to", "booknlp", "-o", tmp_path).status == 0
    (found,) = read(tmp_path / "a.entities")
    assert ["Tom Reed", "him"] in chains(found)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"entities": PROPP}, "Keep NAME.txt beside"),
        ({"entities": BOOKNLP, "txt": TEXT}, "Keep NAME.tokens beside"),
        ({"entities": PROPP, "txt": f"Oui, {TEXT}"}, "a.entities:2: this row says 'zoé'"),
        ({"entities": PROPP.replace("|9|", "|x|"), "txt": TEXT}, ":3: byte_onset is 'x'"),
        ({"entities": BOOKNLP, "tokens": TOKENS[:60]}, ":3: the tokens 3 to 3"),
        ({"entities": PROPP.replace("|-1|", "|n/a|"), "txt": TEXT}, ":4: coref is 'n/a'"),
        ({"entities": PROPP + "Total|3|9|9||4|7|\n", "txt": TEXT}, ":6: this row says ''"),
        ({"entities": "Zoé rit.", "txt": TEXT}, "no column byte_onset"),
    ],
)
def test_a_table_that_does_not_fit_is_refused(tmp_path, files, cause):
    with pytest.raises(InputError, match=cause):
        list(read(saved(tmp_path, **files)))


def test_the_text_is_never_written_over(cli, tmp_path):
    table = saved(tmp_path, entities=PROPP, txt=TEXT) / "a.entities"
    assert "would replace" in cli("rewrite", table, "-o", tmp_path / "a.txt").err
