"""`anaphora cast`."""

import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from anaphora.api.options import Options
from anaphora.cli.options import GivenMentions, with_engine_options
from anaphora.cli.progress import progress
from anaphora.cli.reading import Encoding, Markup
from anaphora.cli.reporting import say
from anaphora.model import InputError, SettingsError
from anaphora.store.guard import Guard
from anaphora.text.terminal import shown

if TYPE_CHECKING:
    from anaphora.api.novel import Novel

TABLE_ROWS = 30

BookPath = Annotated[
    str, typer.Argument(metavar="BOOK", help="A file, a folder of its chapters, or -.")
]
Whole = Annotated[
    bool, typer.Option("--whole", help="Read the front matter, notes and boilerplate too.")
]


@with_engine_options
def command(
    book: BookPath,
    options: Options,
    to: Annotated[
        str | None,
        typer.Option(
            "--to",
            metavar="FORMAT",
            help="table, json, csv, html, graphml, speech-graphml or booknlp; by default, as the "
            "output's name suggests.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="PATH", help="A file; for booknlp, a folder."),
    ] = None,
    characters: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Known characters, a line each: Ada Stone (female): Addie, Ada"
        ),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(
            metavar="N", help=f"Keep the N most mentioned; 0 for all. A table keeps {TABLE_ROWS}."
        ),
    ] = None,
    profiles: Annotated[
        bool | None,
        typer.Option(
            "--profiles/--no-profiles",
            help="Add what each character does, undergoes, has, is called and says. "
            "By default only html has them.",
            show_default=False,
        ),
    ] = None,
    whole: Whole = False,
    given_mentions: GivenMentions = False,
    markup: Markup = None,
    encoding: Encoding = None,
) -> None:
    """List the characters of a book, with their names, counts, first appearance and profiles."""
    from anaphora.cast.tables import format_for

    format = format_for(to, output)
    output = None if str(output) == "-" else output
    if top is not None and top < 0:
        raise SettingsError(f"--top cannot be {top}", "Choose 1 or more, or 0 for all.")
    if format == "booknlp" and (output is None or output.is_file()):
        raise InputError("booknlp is four files", "Name a folder with -o.", output)
    Guard(book, characters, *options.files).check(output)
    novel = read_novel(book, options, characters, whole, markup, encoding, given_mentions)
    most = TABLE_ROWS if top is None and format == "table" else top
    if output:
        novel.write(output, format, profiles=profiles, top=most)
    else:
        content = novel.render(format, profiles=profiles, top=most, width=table_width())
        print(shown(content), end="", flush=True)
    if top is None and most and len(novel.cast()) > most:
        say(f"{len(novel.cast()) - most:,} more are not shown; --top 0 lists all.")


def table_width() -> int:
    """The columns that a table may fill: the terminal's, or 120 in a pipe."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else 120


def read_novel(
    path: str,
    options: Options,
    characters: Path | None,
    whole: bool,
    markup: str | None,
    encoding: str | None,
    given_mentions: bool = False,
) -> "Novel":
    """Resolve the book at a path, with the characters that a file lists."""
    from anaphora.api.resolver import resolver_for
    from anaphora.cast import load_characters

    listed = load_characters(characters) if characters else []
    with progress():
        return resolver_for(options).read_novel(
            path,
            characters=listed,
            whole=whole,
            given_mentions=given_mentions,
            markup=markup,
            encoding=encoding,
        )
