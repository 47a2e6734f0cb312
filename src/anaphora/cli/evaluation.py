"""What the commands that score have in common: their options, input and output."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from anaphora.formats.suffixes import check_suffix, content_for_suffix
from anaphora.store.files import write_atomically
from anaphora.text.terminal import shown


def _option(name: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(name, help=help, metavar=metavar, rich_help_panel="Scoring")


Key = Annotated[Path, typer.Argument(metavar="KEY", help="The right annotation: file or folder.")]
Response = Annotated[Path, typer.Argument(metavar="RESPONSE", help="The system's annotation.")]
MatchOption = Annotated[
    str, _option("--match", "How mentions are matched.", "exact|partial|head|min")
]
Singletons = Annotated[
    bool, _option("--singletons/--no-singletons", "Whether entities of one mention count.")
]
Beta = Annotated[float, _option("--beta", "The weight of recall against precision in F.", "B")]
AllowMissing = Annotated[
    bool, _option("--allow-missing", "Go on when a document is on one side only.")
]
AllowTextMismatch = Annotated[bool, _option("--allow-text-mismatch", "Go on when texts differ.")]
Strict = Annotated[bool, _option("--strict", "Refuse a span that is in two entities.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object, with fractions.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write to this file.", metavar="PATH")
]


def wants_json(as_json: bool, output: Path | None) -> bool:
    """Whether `--json` or the output's suffix asks for JSON. Other kinds than text are refused."""
    as_json = as_json or (output is not None and content_for_suffix(output) == "json")
    check_suffix(output, "json" if as_json else "text")
    return as_json


def deliver(result: str | dict[str, object], output: Path | None = None) -> None:
    """Print or write a command's text, or its JSON object."""
    content = result if isinstance(result, str) else json.dumps(result, allow_nan=False)
    if output is None or str(output) == "-":
        print(shown(content))
    else:
        write_atomically(output, f"{content}\n")
