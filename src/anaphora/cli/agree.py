"""`anaphora agree`"""

from pathlib import Path
from typing import Annotated

import typer

from anaphora.api.scoring import conditions_for, documents_of
from anaphora.cli import evaluation as shared
from anaphora.cli.reading import Encoding
from anaphora.model import InputError
from anaphora.scoring.agreement import agreement, mean_agreement
from anaphora.scoring.report import SUMMARY, summary_table
from anaphora.store.guard import Guard
from anaphora.text.terminal import one_line


def command(
    paths: Annotated[
        list[Path], typer.Argument(metavar="A B...", help="Each annotator's file or folder.")
    ],
    match: shared.MatchOption = "exact",
    singletons: shared.Singletons = True,
    as_json: shared.AsJson = False,
    output: shared.Output = None,
    allow_missing: shared.AllowMissing = False,
    allow_text_mismatch: shared.AllowTextMismatch = False,
    strict: shared.Strict = False,
    encoding: Encoding = None,
) -> None:
    """Measure the agreement between two or more annotators of the same texts."""
    if len(paths) < 2:
        raise InputError("agreement needs two annotations or more", "Name each annotator's file.")
    Guard(*paths).check(output)
    as_json = shared.wants_json(as_json, output)
    conditions = conditions_for(None, match, singletons, 1.0, allow_text_mismatch)
    corpora = [documents_of(path, encoding=encoding) for path in paths]
    names = [corpus.name for corpus in corpora]
    layers = [list(corpus.documents) for corpus in corpora]
    counted = agreement(layers, conditions, names=names, allow_missing=allow_missing, strict=strict)
    pairs = {pair: counts for pair, counts in counted.items() if counts.tallies}
    if not pairs:
        raise InputError("no two annotators share a document", "Name annotations of one text.")
    mean = mean_agreement(pairs)
    if as_json:
        listed = [
            {"a": names[i], "b": names[j], "conll": counts.conll, "measures": counts.scores()}
            for (i, j), counts in pairs.items()
        ]
        shared.deliver(
            {"format_version": 1, "signature": conditions.signature, "mean": mean, "pairs": listed},
            output,
        )
        return
    rows = [(f"{i + 1} and {j + 1}", list(map(c.value, SUMMARY))) for (i, j), c in pairs.items()]
    if len(rows) > 1:
        rows.append(("Mean", [mean[name] for name in SUMMARY]))
    legend = "\n".join(f"{n}: {one_line(name)}" for n, name in enumerate(names, 1))
    table = summary_table("Annotators", rows)
    shared.deliver(f"{legend}\n\n{table}\n\nSignature: {conditions.signature}", output)
