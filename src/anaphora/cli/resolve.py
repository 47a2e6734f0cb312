"""`anaphora resolve`."""

import sys
from typing import Annotated

import typer

from anaphora.api.options import Options
from anaphora.api.result import Result
from anaphora.cli.options import GivenMentions, with_engine_options
from anaphora.cli.progress import Jobs, Scheduler
from anaphora.cli.reading import Encoding, InputFormat, Inputs, Markup
from anaphora.cli.running import (
    Characters,
    OutputPath,
    Restart,
    TextField,
    characters_in,
    output_of,
    run_command,
)
from anaphora.cli.view import View
from anaphora.corpus.inputs import Documents
from anaphora.corpus.job import Job
from anaphora.corpus.products import BookNLP, Formatted, Product, Prose, extended, wants_parquet
from anaphora.corpus.records import Record
from anaphora.corpus.run import Output
from anaphora.formats import WRITABLE, format_for_suffix
from anaphora.model import choose, warn

_COLUMNS = ("language", "entities")


@with_engine_options
def command(
    options: Options,
    inputs: Inputs,
    to: Annotated[
        str | None,
        typer.Option(
            help=f"{', '.join(WRITABLE)}, booknlp, parquet. By default, what the suffix of -o "
            "suggests, or else the text with its entities marked.",
            metavar="FORMAT",
            show_default=False,
        ),
    ] = None,
    output: OutputPath = None,
    text_field: TextField = None,
    input_format: InputFormat = None,
    markup: Markup = None,
    encoding: Encoding = None,
    restart: Restart = False,
    given_mentions: GivenMentions = False,
    characters: Characters = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> int:
    """Find the entities of texts, annotated files or whole corpora."""
    to = None if to is None else choose("output format", to, (*WRITABLE, "booknlp", "parquet"))
    where = output_of(output, restart)
    known = characters_in(characters, options)
    corpus = Documents(
        inputs, text_field, where.path, input_format, [characters, *options.files], encoding, markup
    )
    product = BookNLP(options) if to == "booknlp" else _product(corpus, to, where)
    job = Job(options, product, given_mentions=given_mentions, characters=known)
    return run_command("Resolving", corpus, job, where, jobs, scheduler)


def _product(corpus: Documents, to: str | None, output: Output) -> Product:
    path = output.path
    if wants_parquet(corpus, to, path):
        return extended(corpus, _fields, _COLUMNS, to, path)
    format = to or (format_for_suffix(path) if path and not path.is_dir() else None)
    if corpus.text_field is not None:
        if to is None and path and path.suffix.lower() == ".tsv":
            format = None  # The table itself, and not the annotation format with that suffix.
        shown = format is None and path is None and sys.stdout.isatty()
        if not shown and (format in (None, "json") or (format == "csv" and corpus.header)):
            return extended(corpus, _fields, _COLUMNS, format, path)
        if format not in (None, "text"):
            warn(f"{format} leaves out the other fields of these records; json keeps them.")
    if format == "text" or (format is None and path is None):
        return Prose((View() if path else View.of_standard_output()).show, harmless=True)
    return Formatted(format or "json")


def _fields(result: Result, record: Record) -> dict[str, object]:
    """What a record lacks to be a document in our JSON."""
    fields = result.to_dict()
    if "id" in record.fields:
        del fields["id"]
    if record.text_field == "text":
        del fields["text"]
    return fields
