import hashlib

import pytest

from labels import characters
from labels.texts import LabelError, write_lines

TEXT = "Mrs. Orme left Fenby with Tilda\nOrme and Hal. Old Orme missed _Tilly_. Orme wrote."
LABELS = f"""
format_version = 1
file = "orme.txt"
digest = "{hashlib.sha256(TEXT.encode()).hexdigest()[:16]}"
language = "en"
split = "train"
characters = [
    {{ name = "Matilda Orme", gender = "female", names = ["Tilda Orme", "Tilly"] }},
    {{ name = "Mrs. Orme", gender = "female", names = ["Mrs. Orme"] }},
    {{ name = "Hal", gender = "male", names = ["Hal"] }},
    {{ name = "Old Orme", gender = "male", names = ["Old Orme"] }},
]
shared = {{ Orme = ["Hal", "Old Orme"] }}
not_characters = {{ places = ["Fenby"] }}
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    """The labels of one book, whose text is both a file and a record of JSON Lines."""
    monkeypatch.setattr(characters, "corpus", lambda name: tmp_path / name)
    monkeypatch.setattr(characters, "FOLDER", tmp_path)
    (tmp_path / "orme.txt").write_text(TEXT)
    write_lines(tmp_path / "all.jsonl", [{"id": "a", "text": "Other."}, {"id": "b", "text": TEXT}])
    (tmp_path / "characters").mkdir()
    path = tmp_path / "characters" / "en-orme.toml"
    path.write_text(LABELS)
    return path


def test_a_book_comes_with_its_text_and_labels(path):
    [book] = characters.load()
    assert book[:4] == ("en-orme", "en", "train", TEXT)
    assert book.characters[0] == ("Matilda Orme", "female", ["Tilda Orme", "Tilly"])
    assert book.shared == {"Orme": ["Hal", "Old Orme"]}
    assert book.not_characters == {"places": ["Fenby"]}


def test_books_are_chosen_by_split_and_language(path):
    other = LABELS.replace('"orme.txt"', '"all.jsonl"\nid = "b"').replace('"train"', '"dev"')
    path.with_name("es-orme.toml").write_text(other.replace('"en"', '"es"'))
    assert [(book.name, book.text) for book in characters.load("dev")] == [("es-orme", TEXT)]
    assert [book.name for book in characters.load(language="en")] == ["en-orme"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2", "later format"),
        ('digest = "', 'digest = "0', "orme.txt lacks the text"),
        ('"orme.txt"', '"all.jsonl"\nid = "c"', "all.jsonl lacks the text"),
        ('"Tilly"', '"Till"', "'Till' is not in the text"),
        ('"Fenby"', '"enby"', "'enby' is not in the text"),
        ("{ Orme =", "{ Ormes =", "'Ormes' is not in the text"),
        ('"Tilly"', '"Orme"', "'Orme' is listed twice"),
        ('"Matilda Orme"', '"Hal"', "'Hal' is listed twice"),
        ('["Hal", ', '["Henry", ', "'Henry' bears 'Orme' but is not listed"),
    ],
)
def test_labels_that_do_not_fit_are_refused(path, old, new, message):
    path.write_text(LABELS.replace(old, new))
    with pytest.raises(LabelError, match=message):
        characters.read(path)
