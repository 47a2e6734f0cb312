"""Books from files and folders, with a word on whatever is joined or left out."""

from pathlib import Path

from anaphora.cast.book import Book, open_book
from anaphora.cast.order import in_reading_order
from anaphora.documents import markup_named
from anaphora.formats.reading import input_files, read_member
from anaphora.model import Annotated, warn
from anaphora.text.terminal import first_few, one_line


def read_book(path: Path, whole: bool, markup: str | None, encoding: str | None) -> Book:
    """Return the book in a file, or in a folder of its chapters.

    The arguments are those of `Resolver.read_novel`.
    """
    return open_book(_parts(path, markup, encoding), path.resolve().name, whole=whole)


def report_left_out(book: Book) -> None:
    """Warn of the words that are not read, and say where the longest passages begin."""
    passages = [(book.text[start:end], start) for start, end in book.left_out]
    sized = sorted(((len(text.split()), start, text) for text, start in passages), reverse=True)
    places = [
        f"line {book.line_of(start + len(text) - len(text.lstrip())):,} ({one_line(text, 30)})"
        for words, start, text in sized
        if words
    ]
    if total := sum(words for words, _, _ in sized):
        count = f"{total:,} words are" if total > 1 else "1 word is"
        warn(
            f"{book.title}: {count} left out as no story, from {first_few(places)}. "
            "Use --whole to read everything."
        )


def _parts(path: Path, markup: str | None, encoding: str | None) -> list[Annotated]:
    files = input_files(path)
    files = files if files == [path] else in_reading_order(files, path)
    kind = markup and markup_named(markup)
    return [part for file in files for part in read_member(file, path, kind, encoding=encoding)]
