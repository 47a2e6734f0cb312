"""Several books, resolved one by one on any workers, and listed in one sheet."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from anaphora.api.novel import Novel, resolve_book
from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline
from anaphora.api.pool import Pool
from anaphora.cast import Book
from anaphora.cast.sheets import Sheet
from anaphora.model import AnaphoraError, Character, InputError, SetupError
from anaphora.store.guard import Guard

Named = tuple[str, Book | AnaphoraError]
"""What the `book` column says, and the book or why it cannot be read."""


@dataclass(frozen=True)
class Listing:
    """The job of making one book's rows with `sheet`. Its model loads once for each worker."""

    options: Options
    characters: Sequence[Character]
    sheet: Callable[[Novel], Sheet]
    given_mentions: bool = False
    cache: Path | None = None

    def __call__(self, named: Named) -> Sheet | AnaphoraError:
        name, book = named
        if isinstance(book, AnaphoraError):
            return book
        try:
            novel = resolve_book(
                book,
                self._pipeline,
                self.characters,
                Guard(),
                given_mentions=self.given_mentions,
                cache=self.cache,
            )
            return self.sheet(novel).of_book(name)
        except SetupError:
            raise  # No other book would fare better.
        except AnaphoraError as error:
            return _about(name, error)

    @cached_property
    def _pipeline(self) -> Pipeline:
        return Pipeline(self.options)


def sheets_of(
    books: Iterable[Named], listing: Listing, pool: Pool
) -> Iterator[Sheet | AnaphoraError]:
    """Each book's sheet in order, or its error. Books of one name are numbered."""
    seen: Counter[str] = Counter()

    def distinct() -> Iterator[Named]:
        for name, book in books:
            seen[name] += 1
            yield name if seen[name] == 1 else f"{name} ({seen[name]})", book

    return pool.map(listing, distinct(), lambda named, error: _about(named[0], error))


def _about(name: str, error: AnaphoraError) -> AnaphoraError:
    return InputError(error.cause, error.remedy, Path(name))
