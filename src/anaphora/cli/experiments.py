"""What `tune` and `ablate` have in common: their options, their workplace and their tables."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from anaphora.cli.progress import progress
from anaphora.cli.reporting import say
from anaphora.model import InputError
from anaphora.scoring.report import columns

if TYPE_CHECKING:
    from anaphora.tuning.report.table import Table
    from anaphora.tuning.trials import Trials, Workplace

FRAGMENT_SIZE = 600


def option(name: str, help: str, metavar: str, **limits: Any) -> Any:
    """An option of the panel that both commands have."""
    return typer.Option(name, help=help, metavar=metavar, rich_help_panel="Trials", **limits)


CorpusPath = Annotated[
    Path, typer.Argument(metavar="CORPUS", help="Annotated documents: a file or a folder.")
]
FragmentSize = Annotated[
    int,
    option(
        "--fragment-size",
        "Cut documents into fragments of about N mentions; 0 keeps them whole. "
        "Add --types person for persons only.",
        "N",
        min=0,
    ),
]
Only = Annotated[
    list[str] | None, option("--only", "Vary only these sources or groups, such as H,Co.", "LIST")
]
Skip = Annotated[list[str] | None, option("--skip", "Leave these sources or groups alone.", "LIST")]
Seed = Annotated[int, option("--seed", "The seed of all that is random.", "N", min=0)]
CacheFolder = Annotated[
    Path | None,
    typer.Option(
        "--cache",
        help="Keep parses and encodings here, instead of in your cache folder.",
        metavar="DIR",
        envvar="ANAPHORA_ANALYSES",
        rich_help_panel="Workers",
    ),
]


def names(lists: list[str] | None) -> list[str]:
    """The names in a repeatable option, each of whose values may hold several."""
    return [name.strip() for listed in lists or () for name in listed.split(",") if name.strip()]


@contextmanager
def workplace(
    output: Path | None, cache: Path | None, jobs: int, scheduler: str | None
) -> Iterator["Workplace"]:
    """Workers, a cache, a folder for journals and a display of progress."""
    from anaphora.corpus.workers import open_pool
    from anaphora.store.cache import DiskCache
    from anaphora.store.downloads import cache_root
    from anaphora.tuning.trials import Workplace

    if output and output.exists() and not output.is_dir():
        raise InputError("this is a file", "Name a folder to write to.", output)
    store = DiskCache((cache or cache_root() / "analyses").absolute())
    done = 0
    with open_pool(jobs, scheduler) as pool, progress("Trials") as update:

        def tell(trials: int, note: str) -> None:
            nonlocal done
            done += trials
            update(done, note=note)

        if output:
            output.mkdir(parents=True, exist_ok=True)
        yield Workplace(pool, store, output and output / "journal", tell)


def as_text(table: "Table") -> str:
    """A table for the terminal, under its caption."""
    caption = textwrap.fill(table.caption, 80)
    return f"{caption}\n\n{columns([table.header, *table.rows])}" if table.rows else caption


def tell_trials(trials: "Trials") -> None:
    """Say how much work was done, and how much an earlier run spared."""
    resumed = f", of which {trials.resumed:,} resumed from the journal" if trials.resumed else ""
    say(f"{len(trials):,} trials{resumed}.")
