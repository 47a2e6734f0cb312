"""The characters of raw novels and their names, for learning whether two names are one person."""

import hashlib
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from benchmarks.common import corpus
from labels.texts import FOLDER, FORMAT_VERSION, LabelError, read_lines

Split = Literal["train", "dev"]


class Character(NamedTuple):
    """A main name, which the text need not hold, and the names that mean this character alone."""

    name: str
    gender: Literal["female", "male"]
    names: list[str]


class Book(NamedTuple):
    """A novel with its labels. A space in a name stands for any white space in `text`.

    `shared` gives the main names of those who bear each ambiguous name. `not_characters` lists
    names under `places`, `groups` and `other`.
    """

    name: str
    language: str
    split: Split
    text: str
    characters: list[Character]
    shared: dict[str, list[str]]
    not_characters: dict[str, list[str]]


def load(split: Split | None = None, language: str | None = None) -> Iterator[Book]:
    """The labelled books, or those of one split or language. Raises `LabelError` as `read` does."""
    for path in sorted((FOLDER / "characters").glob(f"{language or '*'}-*.toml")):
        book = read(path)
        if split in (None, book.split):
            yield book


def read(path: Path) -> Book:
    """One file's book. Raises `LabelError` if its text has changed or its labels do not fit."""
    record = tomllib.loads(path.read_text("utf-8"))
    if record["format_version"] != FORMAT_VERSION:
        raise LabelError(f"{path} is in a later format. Update this repository.")
    text = _text(record["file"], record.get("id"))
    if hashlib.sha256(text.encode()).hexdigest()[:16] != record["digest"]:
        raise LabelError(
            f"{record['file']} lacks the text that {path} labels. "
            "Use the copy of the corpus that the labels were made on."
        )
    characters = [Character(**character) for character in record["characters"]]
    shared, others = record.get("shared", {}), record.get("not_characters", {})
    book = Book(path.stem, record["language"], record["split"], text, characters, shared, others)
    if faults := list(_faults(book)):
        raise LabelError("\n".join([f"Mend these in {path}:", *faults]))
    return book


def _text(file: str, id: str | None) -> str:
    if id is None:
        return corpus(file).read_text("utf-8")
    return next((record["text"] for record in read_lines(corpus(file)) if record["id"] == id), "")


def _faults(book: Book) -> Iterator[str]:
    main_names = [character.name for character in book.characters]
    lists = [*(c.names for c in book.characters), book.shared, *book.not_characters.values()]
    names = [name for listed in lists for name in listed]
    for listed in main_names, names:
        yield from (f"{name!r} is listed twice" for name, n in Counter(listed).items() if n > 1)
    for name, bearers in book.shared.items():
        yield from (
            f"{b!r} bears {name!r} but is not listed" for b in bearers if b not in main_names
        )
    text = " ".join(book.text.split())
    yield from (f"{name!r} is not in the text" for name in names if not _occurs(name, text))


def _occurs(name: str, text: str) -> bool:
    # A pattern that starts with a literal is found far faster than one with a look-behind.
    found = re.finditer(rf"{re.escape(name)}(?![^\W_])", text)
    return any(not text[match.start() - 1 : match.start()].isalnum() for match in found)
