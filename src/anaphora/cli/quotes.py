"""`anaphora quotes`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from anaphora.api.options import Options
from anaphora.cli.options import with_engine_options
from anaphora.cli.progress import Jobs, Scheduler
from anaphora.cli.reading import Encoding, Markup
from anaphora.cli.shelf import BookPaths, Each, NoCache, Shelf, Whole, emit, table_width
from anaphora.store.guard import Guard


@with_engine_options
def command(
    books: BookPaths,
    options: Options,
    to: Annotated[
        str | None,
        typer.Option(
            "--to",
            metavar="FORMAT",
            help="table, json or csv; by default, as the output's name suggests. script (JSON "
            "Lines) and script-csv give the whole book as narration and speeches.",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here.")
    ] = None,
    characters: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Known characters, as `anaphora cast` takes them."),
    ] = None,
    each: Each = False,
    whole: Whole = False,
    no_cache: NoCache = False,
    markup: Markup = None,
    encoding: Encoding = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> int:
    """List the direct speech of a book, with who says it to whom."""
    from anaphora.api.novel import quotation_sheet
    from anaphora.cast.speeches import format_for

    format = format_for(to, output)
    Guard(*books, characters, *options.files).check(output)
    shelf = Shelf(books, each, options, characters, whole, markup, encoding, no_cache)
    if not shelf.is_one_book:
        return shelf.write(partial(quotation_sheet, format=format), output, jobs, scheduler)
    emit(shelf.novel().render_quotations(format, width=table_width()), output)
    return 0
