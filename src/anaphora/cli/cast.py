"""`anaphora cast`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from anaphora.api.options import Options
from anaphora.cli.options import GivenMentions, with_engine_options
from anaphora.cli.progress import Jobs, Scheduler
from anaphora.cli.reading import Encoding, Markup
from anaphora.cli.reporting import say
from anaphora.cli.shelf import BookPaths, Each, NoCache, Shelf, Whole, emit, table_width
from anaphora.model import InputError, SettingsError
from anaphora.store.guard import Guard

TABLE_ROWS = 30


@with_engine_options
def command(
    books: BookPaths,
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
    why: Annotated[
        bool, typer.Option("--why", help="Below a table, say why each pair of names was joined.")
    ] = False,
    each: Each = False,
    whole: Whole = False,
    given_mentions: GivenMentions = False,
    no_cache: NoCache = False,
    markup: Markup = None,
    encoding: Encoding = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> int:
    """List the characters of a book, with their names, counts, first appearance and profiles."""
    from anaphora.api.novel import cast_sheet
    from anaphora.cast.tables import SHEETS, format_for

    format = format_for(to, output)
    output = None if str(output) == "-" else output
    if top is not None and top < 0:
        raise SettingsError(f"--top cannot be {top}", "Choose 1 or more, or 0 for all.")
    if format == "booknlp" and (output is None or output.is_file()):
        raise InputError("booknlp is four files", "Name a folder with -o.", output)
    Guard(*books, characters, *options.files).check(output)
    shelf = Shelf(
        books, each, options, characters, whole, markup, encoding, no_cache, given_mentions
    )
    most, width = TABLE_ROWS if top is None and format == "table" else top, table_width()
    if not shelf.is_one_book:
        if format not in SHEETS:
            remedy = "Choose table, json or csv, or name one book."
            remedy += " anaphora resolve --to booknlp takes many." * (format == "booknlp")
            raise SettingsError(f"{format} is for one book", remedy)
        sheet = partial(
            cast_sheet, format=format, profiles=bool(profiles), top=most, width=width, why=why
        )
        status = shelf.write(sheet, output, jobs, scheduler)
        if top is None and most:
            say(f"At most {most} characters of a book are shown; --top 0 lists all.")
        return status
    novel = shelf.novel()
    if output:
        novel.write(output, format, profiles=profiles, top=most, why=why)
    else:
        emit(novel.render(format, profiles=profiles, top=most, why=why, width=width), None)
    if top is None and most and len(novel.cast()) > most:
        say(f"{len(novel.cast()) - most:,} more are not shown; --top 0 lists all.")
    return 0
