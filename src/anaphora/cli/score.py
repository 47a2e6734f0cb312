"""`anaphora score`"""

from pathlib import Path
from typing import Annotated

import typer

from anaphora.api.scoring import score
from anaphora.cli import evaluation as shared
from anaphora.cli.reading import Encoding
from anaphora.model import InputError
from anaphora.store.guard import Guard


def command(
    key: shared.Key,
    response: shared.Response,
    more: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[KEY RESPONSE]...",
            help="More data sets, for their macro-average.",
            show_default=False,
        ),
    ] = None,
    match: shared.MatchOption = "exact",
    singletons: shared.Singletons = True,
    beta: shared.Beta = 1.0,
    per_document: Annotated[
        bool, typer.Option("--per-document", help="Add a table by document.")
    ] = False,
    per_class: Annotated[
        bool, typer.Option("--per-class", help="Add a table by class of mention.")
    ] = False,
    as_json: shared.AsJson = False,
    output: shared.Output = None,
    allow_missing: shared.AllowMissing = False,
    allow_text_mismatch: shared.AllowTextMismatch = False,
    strict: shared.Strict = False,
    encoding: Encoding = None,
) -> None:
    """Score a response against a key with every measure.

    The two may be in different formats or tokenisations of the same text.
    """
    as_json = shared.wants_json(as_json, output)
    paths = [key, response, *(more or ())]
    Guard(*paths).check(output)
    keys, responses = _datasets(paths) if more else (key, response)
    scores = score(
        keys,
        responses,
        match=match,
        singletons=singletons,
        beta=beta,
        per_document=per_document,
        per_class=per_class,
        allow_missing=allow_missing,
        allow_text_mismatch=allow_text_mismatch,
        strict=strict,
        encoding=encoding,
    )
    shared.deliver(scores.to_dict() if as_json else str(scores), output)


def _datasets(paths: list[Path]) -> tuple[dict[str, Path], dict[str, Path]]:
    """The keys and the responses, each under its key's path."""
    if len(paths) % 2:
        raise InputError("this key has no response", "Give each key, then its response.", paths[-1])
    names = list(map(str, paths[::2]))
    if repeated := next((name for name in names if names.count(name) > 1), None):
        remedy = "For two systems on one key, use anaphora compare."
        raise InputError("this key is given twice", remedy, repeated)
    keys, responses = (dict(zip(names, paths[n::2], strict=True)) for n in (0, 1))
    return keys, responses
