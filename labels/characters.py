"""The characters of raw novels and their names, for learning whether two names are one person."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from anaphora.people.names.name import Name, parse_name
from anaphora.text.spelling import folded
from benchmarks.common import corpus
from labels.texts import FOLDER, FORMAT_VERSION, LabelError, digest_of, read_lines

Split = Literal["train", "dev"]
NOBODY = frozenset([""])
"""Who bears the name of a place, a group or a thing."""
_MARK = re.compile(r"\[(\w) ([^]]+)\]")
LONGEST = 450_000
"""Characters of a book that are used for fitting and measuring."""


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


class Key:
    """Looks up a book's names as a cast spells them."""

    def __init__(self, book: Book) -> None:
        self._language = book.language
        listed = {name: {c.name} for c in book.characters for name in c.names} | book.shared
        listed |= {name: NOBODY for names in book.not_characters.values() for name in names}
        self._spelt = {folded(name): frozenset(bearers) for name, bearers in listed.items()}
        self._parsed: dict[Name | None, frozenset[str]] = defaultdict(frozenset)
        for spelling, bearers in listed.items():
            if name := parse_name(spelling, book.language):
                self._parsed[name] |= frozenset(bearers)

    def bearers(self, name: str) -> frozenset[str]:
        """The main names of those who bear a name: none if it is not listed, or `NOBODY`."""
        return self._spelt.get(folded(name)) or self._parsed[parse_name(name, self._language)]


def times_named(book: Book, text: str) -> Counter[str]:
    """How often some of a book's text has a name that is one character's alone."""
    owners = {name: c.name for c in book.characters for name in c.names}
    others = [*book.shared, *(name for names in book.not_characters.values() for name in names)]
    names = "|".join(map(re.escape, sorted([*owners, *others], key=len, reverse=True)))
    found = re.findall(rf"\b(?:{names})\b", " ".join(text.split()))
    return Counter(owners[name] for name in found if name in owners)


def up_to(text: str, size: int) -> str:
    """A text up to the first line after `size` characters that ends a sentence."""
    end = re.compile(r'[.!?»"”]\n').search(text, size)
    return text[: end.end()] if end else text


def load(split: Split | None = None, language: str | None = None) -> Iterator[Book]:
    """The labelled books, or those of one split or language. Raises `LabelError` as `read` does."""
    for path in sorted((FOLDER / "characters").glob(f"{language or '*'}-*.toml")):
        book = read(path)
        if split in (None, book.split):
            yield book


def passages() -> Iterator[Book]:
    """The short passages of `passages.txt`, each as a book to train on."""
    lines = (FOLDER / "characters/passages.txt").read_text("utf-8").splitlines()
    for number, line in enumerate(lines, 1):
        if not line.startswith("#"):
            language, marked = line.split(" ", 1)
            shared = {name: [bearer] for bearer, name in _MARK.findall(marked)}
            text = _MARK.sub(r"\2", marked).replace("|", "\n\n")
            yield Book(f"passage {number}", language, "train", text, [], shared, {})


def read(path: Path) -> Book:
    """One file's book. Raises `LabelError` if its text has changed or its labels do not fit."""
    record = tomllib.loads(path.read_text("utf-8"))
    if record["format_version"] != FORMAT_VERSION:
        raise LabelError(f"{path} is in a later format. Update this repository.")
    text = _text(record["file"], record.get("id"))
    if digest_of(text) != record["digest"]:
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
