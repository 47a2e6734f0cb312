import json

import pytest

import anaphora
from anaphora.analysis.parser import Parser
from tests.analysis.stored import stored_parses  # noqa: F401

BOOK = """Title: The Ferry
Author: Ann Hollis

*** START OF THE PROJECT GUTENBERG EBOOK THE FERRY ***

Mrs. Hale rowed the ferry, and she sang as she rowed. Mr. Hale mended his nets.

Mrs. Hale met Helen on the quay.

*** END OF THE PROJECT GUTENBERG EBOOK THE FERRY ***
Professor John Founder began the project. He wrote this licence.
"""


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "ferry.txt"
    path.write_text(BOOK)
    return path


def test_json_lists_the_book_s_own_characters(cli, book):
    roles = json.loads(cli("cast", book, "--to", "json").out)
    assert [(r["name"], r["mentions"], r["first"]["line"]) for r in roles] == [
        ("Mrs. Hale", 4, 6),
        ("Mr. Hale", 2, 6),
        ("Helen", 1, 8),
    ]


def test_the_table_keeps_the_top(cli, book):
    header, row = cli("cast", book, "--top", "1").out.splitlines()
    assert header.split()[:2] == ["Mentions", "Name"]
    assert row.split() == ["4", "Mrs.", "Hale", "she", "line", "6"]


@pytest.mark.parametrize(
    ("suffix", "start"), [("html", "<!DOCTYPE"), ("graphml", "<?xml"), ("csv", "name,")]
)
def test_the_output_s_name_gives_the_format(cli, book, suffix, start):
    output = book.with_suffix(f".{suffix}")
    assert cli("cast", book, "-o", output).status == 0
    assert output.read_text("utf-8").startswith(start)


def test_listed_characters_are_used(cli, book):
    listed = book.with_name("characters.txt")
    listed.write_text("Martha Hale (female): Mrs. Hale\n")
    first, *_ = json.loads(cli("cast", book, "--characters", listed, "--to", "json").out)
    assert (first["name"], first["aliases"], first["mentions"]) == ("Martha Hale", ["Mrs. Hale"], 4)


@pytest.mark.parametrize("options", ["--to conll", "--top -1", "--given-mentions", "-o {}"])
def test_a_bad_option_gets_one_line(cli, book, options):
    outcome = cli("cast", book, *(option.format(book) for option in options.split()))
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert book.read_text() == BOOK


def test_profiles_are_the_same_from_python(cli, book):
    first, *_ = json.loads(cli("cast", book, "--profiles", "--to", "json").out)
    commonest = first["profile"]["agent"][0]
    assert (commonest["word"], commonest["count"]) == ("row", 2)
    novel = anaphora.Resolver().read_novel(book)
    (start, end, *_), _ = novel.cast(profiles=True)[0].profile.agent[0].places
    assert (novel.title, novel.text[start:end]) == ("The Ferry", "rowed")
    assert novel.cast()[0].profile is None
    assert anaphora.resolve(BOOK).cast(profiles=True)[0].profile.agent[0].places[0].start == start


def test_whole_leaves_nothing_out(cli, book):
    assert "Founder" in cli("cast", book, "--whole").out


def test_a_page_is_made_without_a_pipeline_unless_profiles_are_asked_for(cli, book, monkeypatch):
    def absent(*_):
        raise anaphora.SetupError("the pipeline is not installed", "Run: anaphora setup")

    monkeypatch.setattr(Parser, "parse_piece", absent)
    outcome = cli("cast", book, "--to", "html")
    assert outcome.status == 0 and "Mrs. Hale" in outcome.out and "anaphora setup" in outcome.err
    assert cli("cast", book, "--to", "html", "--no-profiles", "--whole").err == ""
    assert cli("cast", book, "--to", "html", "--profiles").status == 1


def test_python_does_not_write_over_the_book(book):
    with pytest.raises(anaphora.InputError, match="replace this input"):
        anaphora.Resolver().read_novel(book).write(book)
