"""Progress on standard error, and the options that spread long work over workers."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Annotated, Protocol

import typer

from anaphora.cli.reporting import say
from anaphora.text.terminal import one_line

Jobs = Annotated[
    int,
    typer.Option(
        "--jobs", "-j", help="Local processes to use.", metavar="N", rich_help_panel="Workers"
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option(
        "--scheduler",
        help="Use the Dask cluster at this address, such as tcp://HOST:8786.",
        metavar="ADDRESS",
        rich_help_panel="Workers",
        show_default=False,
    ),
]

LOG_INTERVAL = 10.0
"""Seconds between two lines of progress where standard error is no terminal."""


class Update(Protocol):
    """Tells how much is done in all. The total and the note stay as they were unless given."""

    def __call__(self, done: int, total: int | None = None, note: str | None = None) -> None: ...


@contextmanager
def progress(label: str, total: int | None = None, *, bar: bool = True) -> Iterator[Update]:
    """Show a bar in a terminal, and otherwise a line now and then, which quick work never shows.

    Pass `bar=False` when the terminal is needed for something else.
    """
    if not (bar and sys.stderr.isatty()):
        yield _Lines(label, total)
        return
    from rich import progress as rich
    from rich.console import Console

    display = rich.Progress(
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.TextColumn("{task.fields[count]}", markup=False),
        rich.TimeElapsedColumn(),
        rich.TimeRemainingColumn(),
        rich.TextColumn("{task.fields[note]}", markup=False),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )
    task = display.add_task(one_line(label), total=total, count="", note="")

    def update(done: int, total: int | None = None, note: str | None = None) -> None:
        shown = display.tasks[0]
        count = _count(done, int(total or shown.total or 0))
        note = shown.fields["note"] if note is None else one_line(note)
        display.update(task, completed=done, total=total, count=count, note=note)

    with display:
        yield update


class _Lines:
    def __init__(self, label: str, total: int | None) -> None:
        self._label, self._total, self._note = label, total, ""
        self._started = self._said = time.monotonic()

    def __call__(self, done: int, total: int | None = None, note: str | None = None) -> None:
        self._total = total or self._total
        self._note = self._note if note is None else note
        if (now := time.monotonic()) - self._said >= LOG_INTERVAL:
            self._said = now
            elapsed = timedelta(seconds=round(now - self._started))
            say(f"{self._label}: {_count(done, self._total)} in {elapsed} {self._note}")


def _count(done: int, total: int | None) -> str:
    return f"{done:,} of {total:,}" if total else f"{done:,}"
