"""`anaphora convert`."""

import os
import warnings
from pathlib import Path
from typing import Annotated

import typer

from anaphora import formats
from anaphora.api.reading import listable
from anaphora.cli.reading import Encoding, InputFormat, Inputs
from anaphora.cli.reporting import status_after
from anaphora.formats.checks import checked
from anaphora.formats.listing import SkippedWarning
from anaphora.model import AnaphoraWarning, InputError, SettingsError, choose
from anaphora.report import writer_for
from anaphora.store.guard import Guard


def command(
    inputs: Inputs,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="FORMAT",
            help=f"{', '.join(formats.WRITABLE)}; by default, what the suffix of -o says.",
            show_default=False,
        ),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option(
            "--output",
            "-o",
            metavar="PATH",
            help="A file, or a folder for a file per document; by default, standard output.",
            show_default=False,
        ),
    ] = None,
    source: InputFormat = None,
    encoding: Encoding = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail rather than warn of a loss or a duplicate span.")
    ] = False,
) -> int:
    """Write annotated files in another format, and report whatever it cannot hold."""
    target = to or (formats.format_for_suffix(output) if output else None)
    if target is None:
        remedy = f"Pass --to with one of: {', '.join(formats.WRITABLE)}."
        raise SettingsError("no output format is given", remedy)
    choose("output format", target, formats.WRITABLE)
    path = None if output in (None, "-") else Path(output or "")
    guard = Guard(*inputs)
    guard.check(path)
    unlisted: list[InputError] = []
    documents = checked(d for root in inputs for d in listable(root, unlisted, source, encoding))
    folder = (output or "").endswith(("/", os.sep))
    with warnings.catch_warnings():
        if strict:
            warnings.simplefilter("error", AnaphoraWarning)
            warnings.simplefilter("default", SkippedWarning)
        try:
            formats.write(documents, writer_for(target), path, folder=folder, guard=guard)
        except AnaphoraWarning as doubt:
            raise InputError(str(doubt), "Without --strict, this is only a warning.") from None
    return status_after(unlisted)
