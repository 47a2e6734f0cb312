"""Progress on standard error, and the options that spread long work over workers."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Annotated, Protocol

import typer

from anaphora.cli.reporting import say
from anaphora.model.progress import reading_watcher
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
_SLOW = 2.0
"""Seconds after which one text gets a bar."""
_READING = "Reading words"


class Update(Protocol):
    """Tells how much is done in all. The total and the note stay as they were unless given."""

    def __call__(self, done: int, total: int | None = None, note: str | None = None) -> None: ...


@contextmanager
def progress(label: str = "", total: int | None = None, *, bar: bool = True) -> Iterator[Update]:
    """Show a bar in a terminal, and otherwise a line now and then, which quick work never shows.

    A text that takes long to read gets a bar or lines of its own; without a label, only that.
    Pass `bar=False` when the terminal is needed for something else.
    """
    if not (bar and sys.stderr.isatty()):
        with _watching(_Lines(_READING, None).restarting):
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
    task = display.add_task(one_line(label), total=total, count="", note="", visible=bool(label))
    words = display.add_task(_READING, count="", note="", visible=False)

    def read(done: int, total: int) -> None:
        if not done:
            display.reset(words, visible=False)
        slow = (display.tasks[1].elapsed or 0) > _SLOW
        display.update(words, completed=done, total=total, count=_count(done, total), visible=slow)

    def update(done: int, total: int | None = None, note: str | None = None) -> None:
        shown = display.tasks[0]
        count = _count(done, int(total or shown.total or 0))
        note = shown.fields["note"] if note is None else one_line(note)
        display.update(task, completed=done, total=total, count=count, note=note)

    with display, _watching(read):
        yield update


@contextmanager
def _watching(watcher: Callable[[int, int], None]) -> Iterator[None]:
    token = reading_watcher.set(watcher)
    try:
        yield
    finally:
        reading_watcher.reset(token)


class _Lines:
    def __init__(self, label: str, total: int | None) -> None:
        self._label, self._total, self._note = label, total, ""
        self._started = self._said = time.monotonic()
        self._first: tuple[int, float] | None = None

    def restarting(self, done: int, total: int) -> None:
        """Update, with the clocks set back whenever the count begins anew."""
        if not done:
            self._started = self._said = time.monotonic()
            self._first = None
        self(done, total)

    def __call__(self, done: int, total: int | None = None, note: str | None = None) -> None:
        self._total = total or self._total
        self._note = self._note if note is None else note
        now = time.monotonic()
        # A resumed run begins with work that took no time.
        before, began = self._first = self._first or (done, now)
        if now - self._said >= LOG_INTERVAL:
            self._said = now
            times = f"in {timedelta(seconds=round(now - self._started))}"
            if self._total and before < done < self._total:
                left = (now - began) * (self._total - done) / (done - before)
                times += f", about {timedelta(seconds=round(left))} left"
            say(f"{self._label}: {_count(done, self._total)} {times} {self._note}")


def _count(done: int, total: int | None) -> str:
    return f"{done:,} of {total:,}" if total else f"{done:,}"
