"""A job over a corpus: in order, in flat memory, and resumable when it writes to disk."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from anaphora.api.pool import Pool
from anaphora.corpus import batches, outputs
from anaphora.corpus.inputs import Documents, Task
from anaphora.corpus.job import Job
from anaphora.corpus.journal import Content, Origin, Outcome, open_journal
from anaphora.corpus.products import Formatted, ParquetRows, Shape
from anaphora.formats import DistinctIds
from anaphora.formats.suffixes import check_suffix
from anaphora.model import InputError
from anaphora.store.files import as_bytes, atomic, is_device, write_folder, write_pair
from anaphora.text.decoding import decode
from anaphora.text.terminal import shown


class Output(NamedTuple):
    """Where a run writes."""

    path: Path | None = None
    """None for standard output."""
    folder: bool = False
    """Write a file for each document, even where one file could hold them all."""
    restart: bool = False
    """Discard the work of an unfinished run."""


@dataclass
class Tally:
    """How far a run has come. The documents that an earlier run finished count as done."""

    done: int = 0
    failed: int = 0
    resumed: int = 0


Watcher = Callable[[Outcome, Tally], None]


def run(corpus: Documents, job: Job, output: Output, pool: Pool, watch: Watcher) -> Tally:
    """Do the job for every document, and tell `watch` of each outcome."""
    shape, path, tally = job.product.shape, output.path, Tally()
    ahead = iter(corpus)
    first = list(islice(ahead, 2))
    several = len(first) > 1
    folder = wants_folder(corpus, shape, output, several)
    if not folder and shape.name != "brat":
        check_suffix(path, shape.content or shape.name)
    tasks: Iterator[Task | InputError] = chain(first, ahead)
    if several and not folder:
        tasks = _in_one_file(tasks, renamed=isinstance(job.product, Formatted))

    def counted(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        for outcome in outcomes:
            tally.done += 1
            tally.failed += outcome.error is not None
            watch(outcome, tally)
            yield outcome

    def remaining() -> Iterator[Outcome]:
        return counted(batches.outcomes(job, islice(tasks, tally.resumed, None), pool))

    if path is None or is_device(path):
        _stream(outputs.pieces(remaining(), shape), shape, path)
        return tally
    origin = Origin(f"{job.digest()}{'/' * folder}", corpus.digest())
    with open_journal(path, origin, restart=output.restart) as journal:
        tally.resumed = journal.length
        for _ in counted(journal):
            pass
        for outcome in remaining():
            journal.add(outcome)
        if tally.failed and tally.failed == tally.done:
            return tally
        if isinstance(job.product, ParquetRows):
            from anaphora.corpus.parquet_output import write_parquet

            write_parquet(journal, corpus, job.product.added, path, folder)
        elif folder:
            write_folder(path, outputs.files(journal, shape), corpus.guard, journal.folder)
        elif shape.name == "brat":
            for outcome in journal:
                write_pair(path, outcome.files, corpus.guard)
        else:
            with atomic(path, journal.folder) as stream:
                stream.writelines(map(as_bytes, outputs.pieces(journal, shape)))
        corpus.mark_output()
    return tally


def _in_one_file(tasks: Iterable[Task | InputError], renamed: bool) -> Iterator[Task | InputError]:
    """The tasks with their ranks. Users' records keep their ids; other documents' are distinct."""
    distinct = DistinctIds()
    for rank, task in enumerate(tasks, 1):
        if isinstance(task, Task):
            annotated = distinct(task.annotated) if renamed else task.annotated
            task = task._replace(annotated=annotated, position=rank)
        yield task


def wants_folder(corpus: Documents, shape: Shape, output: Output, several: bool) -> bool:
    """Whether the output is a folder with a file for each document."""
    path = output.path
    if shape.name == "parquet":
        return _wants_parquet_folder(corpus, output)
    brat = shape.name == "brat"
    crowded = (shape.single and several) or shape.name == "booknlp"
    if path is None:
        if crowded or brat:
            cause = "brat is a pair of files" if brat else f"a {shape.name} file holds one document"
            cause = "booknlp is four files" if shape.name == "booknlp" else cause
            raise InputError(cause, "Name a folder with -o.")
        return False
    # Texts from a folder go to a folder, unless the name is plainly that of a file.
    separate = (shape.single or shape.spaced) and corpus.inputs[0].is_dir()
    folder = (
        output.folder
        or crowded
        or path.is_dir()
        or (brat and path.suffix not in (".ann", ".txt"))
        or (separate and not path.suffix and not path.exists())
    )
    if folder and path.exists() and not path.is_dir():
        raise InputError("this is a file, where a folder is needed", "Name a folder with -o.", path)
    return folder


def _wants_parquet_folder(corpus: Documents, output: Output) -> bool:
    path = output.path
    if path is None or is_device(path):
        raise InputError("Parquet is written to a file", "Name one with -o.")
    shards = corpus.is_parquet and corpus.inputs[0].is_dir() and not path.suffix
    folder = output.folder or path.is_dir() or (shards and not path.exists())
    if folder and not corpus.is_parquet:
        raise InputError("only Parquet files give a folder of them", "Name a .parquet file.", path)
    return folder


def _stream(pieces: Iterable[Content], shape: Shape, device: Path | None) -> None:
    if device:
        with atomic(device) as stream:
            stream.writelines(as_bytes(_fitted(piece, stream)) for piece in pieces)
        return
    for piece in pieces:
        fitted = piece if shape.harmless else _fitted(piece, sys.stdout)
        if isinstance(fitted, str):
            sys.stdout.write(fitted)
        else:
            sys.stdout.buffer.write(fitted)
        sys.stdout.flush()


def _fitted(piece: Content, stream: IO[Any]) -> Content:
    """A terminal is shown text; anything else gets a file in the encoding that it came in."""
    if isinstance(piece, bytes) and not stream.isatty():
        return piece
    return shown(decode(piece) if isinstance(piece, bytes) else piece, stream)
