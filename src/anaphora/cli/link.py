"""`anaphora link`."""

import hashlib
import os
import shutil
import sys
import time
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from anaphora.api.index import FORMATS, as_text, format_for, write_to
from anaphora.api.options import Options
from anaphora.cli.options import GivenMentions, with_engine_options
from anaphora.cli.progress import Jobs, Scheduler, progress
from anaphora.cli.reading import Encoding, InputFormat, Markup
from anaphora.cli.reporting import say
from anaphora.cli.running import Characters, TextField, characters_in, output_of
from anaphora.collection import entities, relinking, tables
from anaphora.collection.database import Database
from anaphora.collection.rules import Rules
from anaphora.corpus.indexing import Changes, Indexer, Recorded
from anaphora.corpus.inputs import Documents, digest_of
from anaphora.corpus.job import Job
from anaphora.corpus.journal import Outcome, journal_folder
from anaphora.corpus.workers import open_pool
from anaphora.model import InputError, SettingsError
from anaphora.store.files import atomic, is_device
from anaphora.store.guard import Guard
from anaphora.text.terminal import shown


def _option(*names: str, help: str, metavar: str) -> object:
    return typer.Option(*names, help=help, metavar=metavar, show_default=False)


@with_engine_options
def command(
    options: Options,
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Files, folders, or - for standard input. With none, --index is read as it is.",
            metavar="[INPUT]...",
            readable=False,
            show_default=False,
        ),
    ] = None,
    index: Annotated[
        Path | None,
        _option("--index", help="Keep the entities in this file, and update it.", metavar="FILE"),
    ] = None,
    to: Annotated[
        str | None,
        _option(
            "--to",
            help=f"{', '.join(FORMATS)}. By default, what the suffix of -o suggests, or else a "
            "table of the most mentioned.",
            metavar="FORMAT",
        ),
    ] = None,
    output: Annotated[
        str | None,
        _option("--output", "-o", help="Write to this file. A killed run resumes.", metavar="PATH"),
    ] = None,
    explain: Annotated[
        str | None,
        _option("--explain", help="Show each merge of a name or an id, and why.", metavar="NAME"),
    ] = None,
    names: Annotated[
        Path | None,
        _option("--names", help="Your lists of `same` and `different` names.", metavar="FILE"),
    ] = None,
    text_field: TextField = None,
    input_format: InputFormat = None,
    markup: Markup = None,
    encoding: Encoding = None,
    restart: Annotated[
        bool, typer.Option("--restart", help="Read every document again, changed or not.")
    ] = False,
    given_mentions: GivenMentions = False,
    characters: Characters = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> int:
    """Give one id to each person, firm and place in a whole collection."""
    if not inputs and not index:
        raise SettingsError("there is nothing to link", "Name files or folders, or an --index.")
    if explain is not None and to:
        raise SettingsError("--explain and --to both say what to write", "Give only one.")
    where = output_of(output)
    path, others = where.path, [names, characters, *options.files]
    if path and (where.folder or path.is_dir()):
        raise InputError("the entities go into one file, not a folder", "Name a file.", path)
    format, rules = (
        format_for(to if explain is None else "table", path),
        Rules.read(names) if names else None,
    )
    if format == "parquet" and not path and sys.stdout.isatty():
        raise SettingsError("Parquet is not for a terminal", "Name a file with -o.")
    if index and path and index.resolve() == path.resolve():
        raise InputError("the output would replace the index", "Name another with -o.", path)
    Guard(index, *others).check(path)
    corpus = Documents(inputs or (), text_field, path, input_format, others, encoding, markup)
    unfinished = None if index or not path or is_device(path) else journal_folder(path)
    place = index or (unfinished and unfinished / "index.db")
    corpus.leave_out(*filter(None, (names, place, place and Path(f"{place}-journal"))))
    known = characters_in(characters, options)
    job = Job(options, Recorded(), given_mentions=given_mentions, characters=known)
    stated = _stated(options, corpus, encoding, given_mentions, known)
    with closing(Database(place, create=bool(inputs))) as db:
        indexer = Indexer(db, stated, again=restart, whole=not index)
        if inputs or rules:
            _update(db, indexer, corpus, job, rules, jobs, scheduler)
        changes = indexer.changes
        if changes.read or changes.unchanged or not changes.failed:
            _write(db, format, explain, path)
            corpus.mark_output()
    if unfinished:
        shutil.rmtree(unfinished, ignore_errors=True)
    return int(changes.failed > 0)


def _stated(options: Options, corpus: Documents, *reading: object) -> str:
    """Stands for what the user asked. An upgrade alone has no document read again."""
    chosen = replace(options, threads=1, device=None, fetch=False, config=None, sources=())
    values = {key: value for key, value in vars(chosen).items() if value and key[0] != "_"}
    files = digest_of(path for path in options.files if path and os.path.isfile(path))
    stated = repr((values, files, corpus.text_field, corpus.format, reading))
    return hashlib.sha256(stated.encode(errors="replace")).hexdigest()[:16]


def _update(
    db: Database,
    indexer: Indexer,
    corpus: Documents,
    job: Job,
    rules: Rules | None,
    jobs: int,
    scheduler: str | None,
) -> None:
    started, changes = time.monotonic(), indexer.changes
    typed = Path("-") in corpus.inputs and sys.stdin.isatty()
    with db.transaction():
        # Counting would take longer than a small update does.
        total = None if db.value("SELECT 1 FROM documents") else corpus.expected()
    try:
        with (
            open_pool(jobs, scheduler) as pool,
            progress("Linking", total, bar=not typed) as update,
        ):

            def watch(outcome: Outcome) -> None:
                if outcome.error:
                    say(f"error: {outcome.error}")
                note = f"({changes.failed:,} failed)" if changes.failed else None
                update(changes.read + changes.unchanged + changes.failed, note=note)

            if corpus.inputs:
                indexer.run(corpus, job, pool, watch)
            with db.transaction(write=True):
                if rules:
                    relinking.set_rules(db, rules)
                relinking.relink(db)
    except KeyboardInterrupt:
        if db.path:
            say("Interrupted. The same command goes on from here.")
        raise
    if corpus.inputs:
        say(f"Linking: {_summary(changes)} in {time.monotonic() - started:,.1f} s.")


def _summary(changes: Changes) -> str:
    read = f"{changes.read:,} document{'s' * (changes.read != 1)} read"
    rest = (
        f"{count:,} {name}" for name, count in vars(changes).items() if count and name != "read"
    )
    return ", ".join([read, *rest])


def _write(db: Database, format: str, explain: str | None, path: Path | None) -> None:
    pieces: Iterable[str] | None = None
    if explain is not None:
        if not (found := entities.find(db, explain)):
            raise InputError(f"no entity is called {explain!r}", "Look for it in --to csv.")
        pieces = tables.explanation(found)
    if path:
        with atomic(path) as stream:
            if pieces is None:
                write_to(stream, db, format)
            else:
                stream.writelines(piece.encode() for piece in pieces)
    elif format == "parquet":
        write_to(sys.stdout.buffer, db, format)
    else:
        sys.stdout.writelines(map(shown, pieces or as_text(db, format)))
