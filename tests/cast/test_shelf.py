import csv
import io
import json

import pytest

MILL = (
    'Chapter 1\n\nIris Vane woke.\n\n"I am cold," said Iris, "and hungry."\n\nChapter 2\n\nRain.\n'
)
PIER = 'Noel Hart fished.\n\n"I have one," said Noel.\n'


@pytest.fixture
def shelf(tmp_path):
    folder = tmp_path / "shelf"
    (folder / "pier").mkdir(parents=True)
    (folder / "mill.txt").write_text(MILL)
    (folder / "pier" / "chapter-1.txt").write_text(PIER)
    (folder / "pier" / "chapter-2.txt").write_text("Noel slept.")
    return folder


def test_several_books_give_one_table_on_any_workers(cli, shelf):
    named = cli("cast", shelf / "mill.txt", shelf / "pier", "--to", "csv")
    rows = [(row["book"], row["name"]) for row in csv.DictReader(io.StringIO(named.out))]
    assert (rows, named.err) == ([("mill", "Iris Vane"), ("pier", "Noel Hart")], "")
    assert cli("cast", shelf, "--each", "--to", "csv", "--jobs", "2").out == named.out
    assert cli("cast", shelf, "--each").out.split()[:2] == ["Book", "Mentions"]


def test_a_bad_book_stops_no_other(cli, shelf):
    (shelf / "bad.xml").write_text("<TEI><text>")
    outcome = cli("quotes", shelf, "--each", "--to", "json")
    assert outcome.status == 1 and "bad.xml" in outcome.err
    assert [row["book"] for row in json.loads(outcome.out)] == ["mill", "mill", "pier"]


def test_books_are_not_pooled_without_a_word(cli, shelf):
    assert "If each is a book, use --each" in cli("cast", shelf).err
    assert "html is for one book" in cli("cast", shelf, "--each", "--to", "html").err


def test_a_script_is_the_whole_story_in_order(cli, shelf):
    book, output = shelf / "mill.txt", shelf.with_name("mill.csv")
    rows = [json.loads(line) for line in cli("quotes", book, "--to", "script").out.splitlines()]
    assert [(row["kind"], row["voice"], row["text"]) for row in rows[1:5]] == [
        ("narration", "the narrator", "Iris Vane woke."),
        ("speech", "Iris Vane", '"I am cold,"'),
        ("narration", "the narrator", "said Iris,"),
        ("speech", "Iris Vane", '"and hungry."'),
    ]
    assert " ".join(MILL[row["start"] : row["end"]] for row in rows).split() == MILL.split()
    cli("quotes", book, "--to", "script", "-o", output)
    table = list(csv.DictReader(io.StringIO(output.read_text())))
    assert [(r["chapter"], r["text"]) for r in table] == [(r["chapter"], r["text"]) for r in rows]


@pytest.mark.parametrize("flags", [(), ("--no-profiles",)])
def test_booknlp_without_a_parser_has_all_but_syntax(cli, tmp_path, flags, monkeypatch):
    monkeypatch.setattr("anaphora.cast.parsing.table", lambda language, name: {})
    book = tmp_path / "faro.txt"
    book.write_text("Marta subió al faro con su hermano.\n\n—Tengo frío —dijo Marta.\n")
    outcome = cli("cast", book, "--lang", "es", "--to", "booknlp", "-o", tmp_path / "out", *flags)
    assert outcome.status == 0 and "no lemmas" in outcome.err
    assert "Marta" in (tmp_path / "out" / "faro.quotes").read_text()
    assert "\tfaro\tfaro\t" in (tmp_path / "out" / "faro.tokens").read_text()
