"""`anaphora score`"""

from typing import Annotated

import typer

from anaphora.api.scoring import score
from anaphora.cli import evaluation as shared
from anaphora.cli.reading import Encoding
from anaphora.store.guard import Guard


def command(
    key: shared.Key,
    response: shared.Response,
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
    Guard(key, response).check(output)
    as_json = shared.wants_json(as_json, output)
    scores = score(
        key,
        response,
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
