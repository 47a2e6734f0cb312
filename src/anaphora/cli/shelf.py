"""What `cast` and `quotes` share: their books, and one table for several."""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from anaphora.api.options import Options
from anaphora.cli.progress import progress
from anaphora.cli.reporting import status_after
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


class Shelf(NamedTuple):
    """The books that a command names, and how to read them."""

    paths: list[str]
    each: bool
    options: Options
    characters: Path | None
    whole: bool
    markup: str | None
    encoding: str | None
    given_mentions: bool = False

    @property
    def is_one_book(self) -> bool:
        """Whether the output goes without a `book` column."""
        return len(self.paths) == 1 and not self.each

    def novel(self) -> "Novel":
        """Resolve the one book."""
        from anaphora.api.resolver import resolver_for

        listed = self._listed()
        with progress():
            return resolver_for(self.options).read_novel(
                self.paths[0],
                characters=listed,
                whole=self.whole,
                given_mentions=self.given_mentions,
                markup=self.markup,
                encoding=self.encoding,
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
        listing = Listing(self.options, self._listed(), sheet, self.given_mentions)
        outcomes = []
        with open_pool(jobs, scheduler) as pool, progress("Books", len(places)) as update:
            for outcome in sheets_of(books, listing, pool):
                outcomes.append(outcome)
                update(len(outcomes), max(len(outcomes), len(places)))
        if sheets := [o for o in outcomes if not isinstance(o, AnaphoraError)]:
            emit(stacked(sheets).render(table_width()), output)
        return status_after([o for o in outcomes if isinstance(o, AnaphoraError)])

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
