"""`anaphora rewrite`."""

import json
import re
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from anaphora.api.options import Options
from anaphora.api.result import Result, annotated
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
from anaphora.corpus.inputs import Documents, Task
from anaphora.corpus.job import Job
from anaphora.corpus.products import Product, Shape, extended, wants_parquet
from anaphora.corpus.records import Record
from anaphora.corpus.same_kind import same_kind
from anaphora.documents.prose import paragraph_starts
from anaphora.formats import format_for_suffix
from anaphora.formats.records import dump
from anaphora.model import InputError, SettingsError, choose
from anaphora.rewriting import DEFAULT_CONFIDENCE, Choices, Chunks, Rewritten

if TYPE_CHECKING:
    from anaphora.api.index import Index

FORMAT_VERSION = 1
_OFFSETS = re.compile(r"[\s,]*(?:[0-9]{1,12}(?:[\s,]+|$))+")


@with_engine_options
def command(
    options: Options,
    inputs: Inputs,
    style: Annotated[
        str, typer.Option(help="replace, or brackets for: she \\[Ada].", metavar="STYLE")
    ] = "replace",
    min_confidence: Annotated[
        float, typer.Option(help="Make no edit that is less likely to be right.", metavar="P")
    ] = DEFAULT_CONFIDENCE,
    every: Annotated[
        bool, typer.Option("--every", help="Also replace a pronoun whose sentence has the name.")
    ] = False,
    descriptions: Annotated[
        bool, typer.Option("--descriptions", help="Also replace the company with its name.")
    ] = False,
    speakers: Annotated[
        bool, typer.Option("--speakers", help="Also replace I and you, where the speaker is known.")
    ] = False,
    chunks: Annotated[
        str | None,
        typer.Option(
            help="Name an entity once a chunk. Give where they begin (0,480,1010), or paragraphs.",
            metavar="OFFSETS",
        ),
    ] = None,
    chunks_field: Annotated[
        str | None,
        typer.Option(help="The field that holds each record's chunks.", metavar="NAME"),
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(
            help="text, json or parquet with the edits and chunks, or html to review.",
            metavar="FORMAT",
        ),
    ] = None,
    track_changes: Annotated[
        bool, typer.Option("--track-changes", help="Make the edits to a DOCX tracked changes.")
    ] = False,
    index: Annotated[
        Path | None,
        typer.Option(help="Use the names in this index of `anaphora link`.", metavar="FILE"),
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
    """Replace pronouns with the names of what they refer to."""
    choices = Choices(style, min_confidence, descriptions, speakers, every)
    if chunks_field is not None and (text_field is None or chunks is not None):
        raise SettingsError(
            "--chunks-field reads the chunks of records", "Give --text-field, and no --chunks."
        )
    if chunks not in (None, "paragraphs") and not _OFFSETS.fullmatch(chunks or ""):
        raise SettingsError(
            f"--chunks cannot be {chunks!r}", "Give offsets such as 0,480,1010, or paragraphs."
        )
    if to == "html" and (chunks or chunks_field):
        raise SettingsError("the review page shows no chunks", "Leave them out, or give --to json.")
    where = output_of(output, restart)
    corpus = Documents(
        inputs,
        text_field,
        where.path,
        input_format,
        [characters, index, *options.files],
        encoding,
        markup,
    )
    if to is not None:
        choose(
            "output format", to, ["text", "json", "html", "parquet", *["csv"] * bool(corpus.header)]
        )
    collection = _Collection.at(index)
    corpus.leave_out(*filter(None, [index]))
    rewriter = _Rewriter(choices, chunks, chunks_field, collection)
    parquet = wants_parquet(corpus, to, where.path)
    product: Product
    if track_changes:
        product = same_kind(corpus, rewriter.text, where, to, track_changes)
    elif to == "html":
        product = _Review(choices, collection)
    elif (text_field is not None and (to != "text" or chunks_field)) or parquet:
        added = ["rewritten", "edits", *["rewritten_chunks"] * bool(chunks or chunks_field)]
        product = extended(corpus, rewriter.fields, added, to, where.path)
    elif (to or (where.path and format_for_suffix(where.path))) == "json":
        product = rewriter
    else:
        product = same_kind(corpus, rewriter.text, where, to)
    known = characters_in(characters, options)
    job = Job(options, product, given_mentions=given_mentions, characters=known)
    return run_command("Rewriting", corpus, job, where, jobs, scheduler)


@dataclass(frozen=True)
class _Collection:
    """An index on its way to a worker. A run does not resume once its time has changed."""

    path: Path | None = None
    changed: int = 0

    @classmethod
    def at(cls, path: Path | None) -> "_Collection":
        with cls(path).open():
            return cls(path.absolute(), path.stat().st_mtime_ns) if path else cls()

    def open(self) -> AbstractContextManager["Index | None"]:
        if self.path is None:
            return nullcontext()
        from anaphora.api.index import existing

        return existing(self.path)


@dataclass(frozen=True)
class _Rewriter:
    """The user's choices, on their way to a worker. As a product, it writes JSON."""

    choices: Choices
    chunks: str | None
    chunks_field: str | None
    collection: _Collection

    @property
    def shape(self) -> Shape:
        return Shape("json")

    def render(self, result: Result, task: Task) -> dict[str, str]:
        own = {"format_version": FORMAT_VERSION, "id": result.id, "text": result.text}
        return {".jsonl": dump({**own, **self.text(result).to_dict()})}

    def text(self, result: Result, record: Record | None = None) -> Rewritten:
        chunks = self._chunks(result, record)
        with self.collection.open() as index:
            return result.rewrite(**asdict(self.choices), chunks=chunks, index=index)

    def fields(self, result: Result, record: Record) -> dict[str, object]:
        return self.text(result, record).to_dict()

    def _chunks(self, result: Result, record: Record | None) -> Chunks | None:
        if self.chunks == "paragraphs":
            return paragraph_starts(annotated(result).document)
        if record is None or self.chunks_field is None:
            return None if self.chunks is None else _parsed(self.chunks)
        value = record.get(self.chunks_field)
        if value is None:
            raise InputError(f"it has no field {self.chunks_field!r}", "Give it a list of chunks.")
        chunks: Chunks = _parsed(value) if isinstance(value, str) else value
        return chunks


@dataclass(frozen=True)
class _Review:
    """The product that is a page for review."""

    choices: Choices
    collection: _Collection

    @property
    def shape(self) -> Shape:
        from anaphora.report.review import frame

        return Shape("html", *frame(self.choices.least))

    def render(self, result: Result, task: Task) -> dict[str, str]:
        from anaphora.api.review import review_section

        with self.collection.open() as index:
            return {".html": review_section(result, self.choices, index)}


def _parsed(text: str) -> Chunks:
    """Offsets with commas between them, or JSON, as a table's cell holds chunks."""
    if not text.strip() or _OFFSETS.fullmatch(text):
        return [int(number) for number in text.replace(",", " ").split()]
    try:
        chunks: Chunks = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("its chunks are unreadable", "Give offsets, or a JSON list.") from None
    return chunks
