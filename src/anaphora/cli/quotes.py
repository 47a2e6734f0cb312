"""`anaphora quotes`."""

from pathlib import Path
from typing import Annotated

import typer

from anaphora.api.options import Options
from anaphora.cli.cast import BookPath, Whole, read_novel, table_width
from anaphora.cli.options import with_engine_options
from anaphora.cli.reading import Encoding, Markup
from anaphora.formats.suffixes import check_suffix
from anaphora.model import choose
from anaphora.store.files import write_atomically
from anaphora.store.guard import Guard
from anaphora.text.terminal import shown

FORMATS = ("table", "json", "csv")


@with_engine_options
def command(
    book: BookPath,
    options: Options,
    to: Annotated[
        str | None,
        typer.Option(
            "--to",
            metavar="FORMAT",
            help="table, json or csv; by default, as the output's name suggests.",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here.")
    ] = None,
    characters: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Known characters, as `anaphora cast` takes them."),
    ] = None,
    whole: Whole = False,
    markup: Markup = None,
    encoding: Encoding = None,
) -> None:
    """List the direct speech of a book, with who says it to whom."""
    suffix = output.suffix[1:].lower() if output else ""
    format = choose("format", to or (suffix if suffix in FORMATS else "table"), FORMATS)
    Guard(book, characters, *options.files).check(output)
    check_suffix(output, "text" if format == "table" else format)
    novel = read_novel(book, options, characters, whole, markup, encoding)
    content = novel.render_quotations(format, width=table_width())
    if output and str(output) != "-":
        write_atomically(output, content)
    else:
        print(shown(content), end="", flush=True)
