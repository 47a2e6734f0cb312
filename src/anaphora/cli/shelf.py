"""What `cast` and `quotes` share: their books, and one table for several."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from anaphora.api.options import Options
from anaphora.cli.progress import progress
from anaphora.cli.reporting import say, status_after
from anaphora.model import AnaphoraError, Character
from anaphora.store.files import write_atomically
from anaphora.text.terminal import shown

if TYPE_CHECKING:
    from anaphora.api.novel import Novel
    from anaphora.cast.sheets import Sheet

BookPaths = Annotated[
    list[str],
    typer.Argument(
        metavar="BOOK...", help="A file, a folder of its chapters, or -. Several give one table."
    ),
]
Each = Annotated[
    bool, typer.Option("--each", help="Take each file and subfolder of a folder as a book.")
]
Whole = Annotated[
    bool, typer.Option("--whole", help="Read the front matter, notes and boilerplate too.")
]
NoCache = Annotated[
    bool,
    typer.Option(
        "--no-cache",
        envvar="ANAPHORA_NO_CACHE",
        help="Do not keep the model's work, encrypted, in books/ of your cache folder. It makes a "
        "second run quick.",
    ),
]


class Shelf(NamedTuple):
    """The books that a command names, and how to read them."""

    paths: list[str]
    each: bool
    options: Options
    characters: Path | None
    whole: bool
    markup: str | None
    encoding: str | None
    no_cache: bool
    given_mentions: bool = False

    @property
    def is_one_book(self) -> bool:
        """Whether the output goes without a `book` column."""
        return len(self.paths) == 1 and not self.each

    def novel(self) -> "Novel":
        """Resolve the one book."""
        from anaphora.api.resolver import resolver_for

        listed = self._listed()
        with self._cache() as cache, progress():
            return resolver_for(self.options).read_novel(
                self.paths[0],
                characters=listed,
                whole=self.whole,
                given_mentions=self.given_mentions,
                markup=self.markup,
                encoding=self.encoding,
                cache=cache,
            )

    def write(
        self,
        sheet: Callable[["Novel"], "Sheet"],
        output: Path | None,
        jobs: int,
        scheduler: str | None,
    ) -> int:
        """Write the books' sheets as one, and return the exit status. A bad book stops no other."""
        from anaphora.api.shelf import Listing, sheets_of
        from anaphora.cast.reading import places_of, read_shelf
        from anaphora.cast.sheets import stacked
        from anaphora.corpus.workers import open_pool

        places = places_of([Path(path) for path in self.paths], self.each)
        books = read_shelf(places, self.each, self.whole, self.markup, self.encoding)
        listed, outcomes = self._listed(), []
        with (
            self._cache() as cache,
            open_pool(jobs, scheduler) as pool,
            progress("Books", len(places)) as update,
        ):
            # A scheduler's workers are on other machines.
            own = None if scheduler else cache
            listing = Listing(self.options, listed, sheet, self.given_mentions, own)
            for outcome in sheets_of(books, listing, pool):
                outcomes.append(outcome)
                update(len(outcomes), max(len(outcomes), len(places)))
        if sheets := [o for o in outcomes if not isinstance(o, AnaphoraError)]:
            emit(stacked(sheets).render(table_width()), output)
        return status_after([o for o in outcomes if isinstance(o, AnaphoraError)])

    @contextmanager
    def _cache(self) -> Iterator[Path | None]:
        """The folder for the model's work. The run that first uses it says so."""
        from anaphora.store.downloads import cache_root

        folder = cache_root() / "books"
        new = not folder.exists()
        yield None if self.no_cache else folder
        if new and folder.exists():
            say(f"The model's work is kept, encrypted, in {folder}. --no-cache keeps none.")

    def _listed(self) -> list[Character]:
        from anaphora.cast import load_characters

        return load_characters(self.characters) if self.characters else []


def emit(content: str, output: Path | None) -> None:
    """Write to a file, or to standard output."""
    if output and str(output) != "-":
        write_atomically(output, content)
    else:
        print(shown(content), end="", flush=True)


def table_width() -> int:
    """The columns that a table may fill: the terminal's, or 120 in a pipe."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else 120
