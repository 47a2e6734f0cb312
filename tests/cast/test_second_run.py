"""Correcting a list and running again."""

import json

import pytest

from anaphora import Character, InputError, Resolver
from anaphora.api import pipeline
from anaphora.cast import load_characters
from anaphora.engines.learned.graphs import Graphs

SCENE = """Marta Lindqvist met Tomas Reed by the harbour. She waved to him.

“Is the boat late?” asked Marta.

“It is always late.”

“Then I shall wait.”

"""
TEXT = SCENE * 3 + "“Good night,” said Reed.\n"


@pytest.fixture(params=["book", "story"])
def book(request, tmp_path, monkeypatch):
    """A short text that is kept as a book's chains would be, or as a story's vectors."""
    monkeypatch.setattr(pipeline, "_WORTH_KEEPING", 0)
    if request.param == "book":
        monkeypatch.setattr(pipeline, "LONG", 0)
    (tmp_path / "book.txt").write_text(TEXT, "utf-8")
    return tmp_path / "book.txt"


def test_a_second_run_encodes_nothing_and_gives_what_a_fresh_one_would(book, monkeypatch):
    listed, cache = [Character("Marta Lindqvist", says="Good night")], book.parent / "cache"
    resolver = Resolver(language="en")
    fresh = resolver.read_novel(book, characters=listed)
    assert resolver.read_novel(book, cache=cache).quotations[-1].speaker == "Tomas Reed"
    monkeypatch.delattr(Graphs, "encode")
    again = resolver.read_novel(book, characters=listed, cache=cache)
    assert again.quotations == fresh.quotations and again.render("json") == fresh.render("json")
    assert again.quotations[-1].speaker == "Marta Lindqvist"


def test_a_changed_text_is_read_anew(book):
    resolver, cache = Resolver(language="en"), book.parent / "cache"
    resolver.read_novel(book, cache=cache)
    book.write_text(TEXT.replace("said Reed", "said Marta"), "utf-8")
    assert resolver.read_novel(book, cache=cache).quotations[-1].speaker == "Marta Lindqvist"


def test_the_command_says_once_where_its_cache_is(book, cli, monkeypatch):
    root = book.parent / "root"
    monkeypatch.setattr("anaphora.store.downloads.cache_root", lambda: root)
    monkeypatch.delenv("ANAPHORA_NO_CACHE")
    assert not cli("quotes", book, "--no-cache").err and not root.exists()
    assert str(root / "books") in cli("cast", book).err
    (book.parent / "list.txt").write_text("Marta says: “Good night,”", "utf-8")
    second = cli("quotes", book, "--to", "json", "--characters", book.parent / "list.txt")
    assert json.loads(second.out)[-1]["speaker"] == "Marta" and not second.err
    assert len([*root.glob("books/*/*")]) == 1


def test_says_goes_to_the_entry_that_has_the_name(tmp_path):
    path = tmp_path / "list.txt"
    path.write_text("- Ada says: a != b\nAda Stone: Ada\nAda Stone says : Go: now\n# Bo says: no")
    assert load_characters(path) == [Character("Ada Stone", "Ada", says=("a != b", "Go: now"))]
    path.write_text("Ada\nAda says: ...")
    with pytest.raises(InputError, match=r"list\.txt:2: the words are missing"):
        load_characters(path)
