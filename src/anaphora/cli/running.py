"""What `resolve` and `rewrite` share: their inputs and output, and the telling of a run."""

import os
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from anaphora.api.options import Options
from anaphora.cli.progress import progress
from anaphora.cli.reporting import say
from anaphora.corpus.inputs import Documents
from anaphora.corpus.job import Job
from anaphora.corpus.journal import Outcome, journal_folder
from anaphora.corpus.run import Output, Tally, run
from anaphora.corpus.workers import open_pool
from anaphora.model import Character, SettingsError

OutputPath = Annotated[
    str | None,
    typer.Option(
        "--output",
        "-o",
        help="Write to this file, or with a final / to this folder. A killed run resumes.",
        metavar="PATH",
        show_default=False,
    ),
]
TextField = Annotated[
    str | None,
    typer.Option(
        "--text-field",
        help="Read JSON Lines, CSV or Parquet, with the text in this field. The others are kept.",
        metavar="NAME",
        show_default=False,
    ),
]
Restart = Annotated[
    bool, typer.Option("--restart", help="Discard an unfinished run's work instead of resuming it.")
]
Characters = Annotated[
    Path | None,
    typer.Option(
        "--characters",
        help="A list of the text's characters, with aliases and genders.",
        metavar="FILE",
        rich_help_panel="Engine",
        show_default=False,
    ),
]


def output_of(name: str | None, restart: bool = False) -> Output:
    """Where `-o` points."""
    if name == "":
        raise SettingsError("-o names nothing", "Give it a path.")
    if name is None or name == "-":
        return Output()
    return Output(Path(name), name.endswith(("/", os.sep)), restart)


def characters_in(path: Path | None, options: Options) -> tuple[Character, ...]:
    """The list that `--characters` names."""
    if path is None:
        return ()
    if options.engine != "learned":
        raise SettingsError(f"{options.engine} takes no characters", "Use the engine learned.")
    from anaphora.cast import load_characters

    return tuple(load_characters(path))


def run_command(
    label: str, corpus: Documents, job: Job, output: Output, jobs: int, scheduler: str | None
) -> int:
    """Run a job over a corpus, with progress and errors on standard error. Gives the status."""
    started = time.monotonic()
    typed = Path("-") in corpus.inputs and sys.stdin.isatty()
    shown = output.path is None and sys.stdout.isatty()
    with open_pool(jobs, scheduler) as pool, ExitStack() as display:
        update = display.enter_context(progress(label, corpus.expected(), bar=not typed))

        def watch(outcome: Outcome, tally: Tally) -> None:
            if shown:
                display.close()  # From here on, the results are the sign of progress.
            if tally.done == 1 and tally.resumed:
                say(f"Resuming after {_documents(tally.resumed)}.")
            if outcome.error:
                say(f"error: {outcome.error}")
            update(tally.done, note=f"({tally.failed:,} failed)" if tally.failed else None)

        try:
            tally = run(corpus, job, output, pool, watch)
        except KeyboardInterrupt:
            if output.path and journal_folder(output.path).exists():
                say("Interrupted. The same command goes on from here.")
            raise
    if tally.done > 1:
        failed = f"; {tally.failed:,} failed" if tally.failed else ""
        seconds = time.monotonic() - started
        good = f"{tally.done - tally.failed:,} of {_documents(tally.done)}"
        say(f"{label}: {good} done in {seconds:,.1f} s{failed}.")
    return int(tally.failed > 0)


def _documents(count: int) -> str:
    return f"{count:,} document{'s' * (count != 1)}"
