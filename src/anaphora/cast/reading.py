"""Books from files and folders, with a word on whatever is joined or left out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from anaphora.cast.book import Book, open_book
from anaphora.cast.headings import read_heading
from anaphora.cast.order import in_reading_order
from anaphora.documents import markup_named
from anaphora.formats.reading import id_for, input_files, read_member
from anaphora.model import Annotated, InputError, warn
from anaphora.text.terminal import first_few, one_line


def read_book(path: Path, whole: bool, markup: str | None, encoding: str | None) -> Book:
    """Return the book in a file, or in a folder of its chapters.

    The arguments are those of `Resolver.read_novel`.
    """
    parts = _parts(path, markup, encoding)
    names = [part.document.id for part in parts]
    if len(parts) > 1 and not all(map(_names_a_chapter, names)):
        warn(
            f"{path}: its {len(parts):,} texts are read as the chapters of one book, in the order "
            f"{first_few(names)}. If each is a book, use --each."
        )
    return open_book(parts, path.resolve().name, whole=whole)


def places_of(paths: Sequence[Path], each: bool) -> list[tuple[str, Path]]:
    """Each book's name and path. With `each`, a folder stands for its files and subfolders."""
    places: list[Path] = []
    for path in paths:
        files = input_files(path)
        if each and files != [path]:
            inner = (file.relative_to(path).parts[0] for file in in_reading_order(files, path))
            places += map(path.joinpath, dict.fromkeys(inner))
        else:
            places.append(path)
    names = [place.resolve().name if place.is_dir() else id_for(place.name) for place in places]
    uses = Counter(names)
    return [(n if uses[n] == 1 else str(p), p) for n, p in zip(names, places, strict=True)]


def read_shelf(
    places: Sequence[tuple[str, Path]],
    each: bool,
    whole: bool,
    markup: str | None,
    encoding: str | None,
) -> Iterator[tuple[str, Book | InputError]]:
    """Each book or its error, after its name. With `each`, every document of a file is a book."""
    for name, path in places:
        try:
            if not each or path.is_dir():
                yield name, read_book(path, whole, markup, encoding)
                continue
            parts = _parts(path, markup, encoding)
            for part in parts:
                own = part.document.id if len(parts) > 1 else name
                yield own, open_book([part], own, whole=whole)
        except InputError as error:
            yield name, error


def report_left_out(book: Book, remedy: str = "--whole") -> None:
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
            f"Use {remedy} to read everything."
        )


def _parts(path: Path, markup: str | None, encoding: str | None) -> list[Annotated]:
    files = input_files(path)
    files = files if files == [path] else in_reading_order(files, path)
    kind = markup and markup_named(markup)
    return [part for file in files for part in read_member(file, path, kind, encoding=encoding)]


def _names_a_chapter(id: str) -> bool:
    heading = read_heading(id.replace("_", " ").replace("-", " ").capitalize())
    return heading is not None and heading.kind not in ("part", "numeral")
