"""Who speaks to whom in passages of raw novels, for training the attributor of speech."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from anaphora.model import Span
from labels import characters
from labels.characters import Book, Split
from labels.texts import FOLDER, FORMAT_VERSION, LabelError, digest_of, read_lines


class Person(NamedTuple):
    """Someone who speaks or is spoken to in one passage.

    `name` is a main name of the book's list, or None for someone who is not listed. `mentions` are
    some other phrases of the passage that mean them, such as *my cousin*. The passage need not
    name a listed person, nor mention any other.
    """

    name: str | None
    mentions: tuple[Span, ...]
    narrates: bool


class Speech(NamedTuple):
    """What one person says within one paragraph: `spans` are its stretches, marks included.

    `speaker` and `addressee` index the passage's `people`, and are None where they are unclear or
    several. It is `tagged` if a verb of speech reports it, whatever its subject.
    """

    spans: tuple[Span, ...]
    speaker: int | None
    addressee: int | None
    tagged: bool


class Scene(NamedTuple):
    """The characters `start:end` of a book, whole paragraphs. All spans count from `start`.

    `not_speech` has the titles, letters and the like that the finder took for speech. Speech that
    the finder missed has no label.
    """

    book: Book
    start: int
    end: int
    people: list[Person]
    speeches: list[Speech]
    not_speech: list[Span]

    @property
    def text(self) -> str:
        return self.book.text[self.start : self.end]


def load(split: Split | None = None, language: str | None = None) -> Iterator[Scene]:
    """The labelled scenes, or those of one split or language, book by book in text order.

    Raises `LabelError` if a text has changed, or its list no longer has a labelled name.
    """
    by_book = defaultdict(list)
    for record in stored():
        by_book[record["book"]].append(record)
    for book in characters.load(split, language):
        for record in sorted(by_book[book.name], key=lambda record: record["start"]):
            yield scene_of(record, book)


def stored() -> Iterator[dict[str, Any]]:
    """The records of all files of labels, unchecked."""
    for path in sorted((FOLDER / "speeches").glob("*.jsonl")):
        yield from read_lines(path)


def fields(book: Book, start: int, end: int) -> dict[str, Any]:
    """What a record says of its passage: everything but the text."""
    digest = digest_of(book.text[start:end])
    place = {"book": book.name, "start": start, "end": end, "digest": digest}
    return {"format_version": FORMAT_VERSION, **place}


def scene_of(record: dict[str, Any], book: Book) -> Scene:
    """The scene of a stored record. Raises `LabelError` as `load` does."""
    start, end = record["start"], record["end"]
    place = f"{start}:{end} of {book.name}"
    if record["format_version"] != FORMAT_VERSION:
        raise LabelError(f"The speeches at {place} are in a later format. Update this repository.")
    if record["digest"] != fields(book, start, end)["digest"]:
        raise LabelError(
            f"The text at {place} is not the one whose speeches were labelled. "
            "Use the copy of the corpus that the labels were made on."
        )
    people = [Person(name, _spans(spans), narrates) for name, spans, narrates in record["people"]]
    if lost := {p.name for p in people if p.name} - {c.name for c in book.characters}:
        raise LabelError(
            f"The speeches at {place} name {', '.join(sorted(lost))}, whom its list lacks. "
            "Use the same main names in labels/speeches/ and labels/characters/."
        )
    speeches = [Speech(_spans(spans), *rest) for spans, *rest in record["speeches"]]
    return Scene(book, start, end, people, speeches, list(_spans(record["not_speech"])))


def _spans(pairs: list[list[int]]) -> tuple[Span, ...]:
    return tuple((start, end) for start, end in pairs)
