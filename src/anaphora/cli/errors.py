"""`anaphora errors`"""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from anaphora.api.scoring import aligned, aligned_with_both, conditions_for
from anaphora.cli import evaluation as shared
from anaphora.cli.reading import Encoding
from anaphora.formats.suffixes import check_suffix
from anaphora.model import choose
from anaphora.scoring.alignment import CLASSES
from anaphora.scoring.contrast import MENTION_KINDS, Contrast
from anaphora.scoring.error_report import ErrorReport
from anaphora.scoring.errors import KINDS
from anaphora.store.guard import Guard

_BY_SUFFIX = {".html": "html", ".htm": "html", ".json": "json"}


def _chosen(kind: str, values: list[str] | None, choices: tuple[str, ...]) -> list[str]:
    names = ",".join(values or choices).replace("-", "_").split(",")
    return [choose(kind, name.strip(), choices) for name in names]


def command(
    key: shared.Key,
    response: shared.Response,
    other: Annotated[
        Path | None,
        typer.Argument(
            metavar="[B]",
            help="A second system's: show what each gets right and the other does not.",
            show_default=False,
        ),
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(help="By default text, or what -o's suffix says.", metavar="text|html|json"),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --to json.")] = False,
    output: shared.Output = None,
    kinds: Annotated[
        list[str] | None,
        typer.Option("--kind", help=f"Only these, of: {', '.join(KINDS)}.", metavar="LIST"),
    ] = None,
    classes: Annotated[
        list[str] | None,
        typer.Option("--class", help=f"Only these, of: {', '.join(CLASSES)}.", metavar="LIST"),
    ] = None,
    limit: Annotated[
        int, typer.Option(help="Errors of each group in text; 0 for all.", min=0, metavar="N")
    ] = 5,
    match: shared.MatchOption = "exact",
    singletons: shared.Singletons = True,
    allow_missing: shared.AllowMissing = False,
    allow_text_mismatch: shared.AllowTextMismatch = False,
    strict: shared.Strict = False,
    encoding: Encoding = None,
) -> None:
    """Show missed and wrong links, and split and merged entities, in context.

    With a second response, show what each of the two systems, A and B, gets right and the other
    does not. With -o errors.html they make one self-contained page.
    """
    Guard(key, response, other).check(output)
    implied = "json" if as_json else _BY_SUFFIX.get(output.suffix.lower() if output else "", "text")
    to = choose("format", to or implied, ("text", "html", "json"))
    check_suffix(output, to)
    offered = MENTION_KINDS if other else KINDS
    wanted = _chosen("kind of error", kinds, offered), _chosen("class", classes, CLASSES)
    conditions = conditions_for(None, match, singletons, 1.0, allow_text_mismatch)
    reading = conditions, allow_missing, strict, encoding
    report: ErrorReport | Contrast
    if other:
        pairs = aligned_with_both(key, (response, other), *reading)
        report = Contrast.of(pairs, conditions, *wanted)
    else:
        report = ErrorReport.of(aligned(key, response, *reading), conditions, *wanted)
    if to == "json":
        shared.deliver(report.to_dict(), output)
    elif to == "html":
        from anaphora.report.errors import page

        paths = list(filter(None, (key, response, other)))
        names = [path.name or str(path) for path in paths]
        # Two systems' files often differ only in their folders.
        distinct = names if len(set(names)) == len(names) else list(map(str, paths))
        shared.deliver(page(report, *distinct), output)
    elif output is None and sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        print(report.to_text(limit or None, lambda text: typer.style(text, "yellow", bold=True)))
    else:
        shared.deliver(report.to_text(limit or None), output)
