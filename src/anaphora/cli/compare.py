"""`anaphora compare`"""

from pathlib import Path
from typing import Annotated

import typer

from anaphora.api.scoring import aligned_with_both, conditions_for
from anaphora.cli import evaluation as shared
from anaphora.cli.reading import Encoding
from anaphora.model import warn
from anaphora.scoring.comparison import Comparison
from anaphora.scoring.counts import count_aligned
from anaphora.store.guard import Guard


def command(
    key: shared.Key,
    a: Annotated[Path, typer.Argument(metavar="A", help="One system's annotation.")],
    b: Annotated[Path, typer.Argument(metavar="B", help="The other system's.")],
    match: shared.MatchOption = "exact",
    singletons: shared.Singletons = True,
    beta: shared.Beta = 1.0,
    samples: Annotated[
        int, typer.Option(help="Bootstrap samples.", min=100, max=1_000_000, metavar="N")
    ] = 2000,
    confidence: Annotated[
        float, typer.Option(help="The level of the intervals.", min=0.5, max=0.9999, metavar="C")
    ] = 0.95,
    seed: Annotated[int, typer.Option(help="The seed of the samples.", min=0, metavar="N")] = 0,
    as_json: shared.AsJson = False,
    output: shared.Output = None,
    allow_missing: shared.AllowMissing = False,
    allow_text_mismatch: shared.AllowTextMismatch = False,
    strict: shared.Strict = False,
    encoding: Encoding = None,
) -> None:
    """Tell whether two systems really differ, by a paired bootstrap over documents."""
    Guard(key, a, b).check(output)
    as_json = shared.wants_json(as_json, output)
    conditions = conditions_for(key, match, singletons, beta, allow_text_mismatch, encoding)
    pairs = aligned_with_both(key, (a, b), conditions, allow_missing, strict, encoding)
    counts = ([count_aligned(alignment, conditions) for alignment in pair] for pair in pairs)
    of_a, of_b = zip(*counts, strict=True)
    comparison = Comparison(of_a, of_b, samples, confidence, seed)
    if len(comparison.a) < comparison.fewest_documents:
        warn(
            f"a difference needs {comparison.fewest_documents} documents or more to be "
            f"significant, and the key has {len(comparison.a)}; its intervals mean little."
        )
    shared.deliver(comparison.to_dict() if as_json else comparison.to_text(), output)
