"""`anaphora errors`"""

import os
import sys
from typing import Annotated

import typer

from anaphora.api.scoring import aligned, conditions_for
from anaphora.cli import evaluation as shared
from anaphora.cli.reading import Encoding
from anaphora.formats.suffixes import check_suffix
from anaphora.model import choose
from anaphora.scoring.alignment import CLASSES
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

    With -o errors.html they make one self-contained page.
    """
    Guard(key, response).check(output)
    implied = "json" if as_json else _BY_SUFFIX.get(output.suffix.lower() if output else "", "text")
    to = choose("format", to or implied, ("text", "html", "json"))
    check_suffix(output, to)
    wanted = _chosen("kind of error", kinds, KINDS), _chosen("class", classes, CLASSES)
    conditions = conditions_for(None, match, singletons, 1.0, allow_text_mismatch)
    alignments = aligned(key, response, conditions, allow_missing, strict, encoding)
    report = ErrorReport.of(alignments, conditions, *wanted)
    if to == "json":
        shared.deliver(report.to_dict(), output)
    elif to == "html":
        from anaphora.report.errors import page

        shared.deliver(page(report, key.name or str(key), response.name or str(response)), output)
    elif output is None and sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        print(report.to_text(limit or None, lambda text: typer.style(text, "yellow", bold=True)))
    else:
        shared.deliver(report.to_text(limit or None), output)
