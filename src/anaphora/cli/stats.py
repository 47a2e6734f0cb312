"""`anaphora stats`"""

from pathlib import Path
from typing import Annotated

import typer

from anaphora.api.scoring import documents_of
from anaphora.cli import evaluation as shared
from anaphora.cli.reading import Encoding
from anaphora.cli.reporting import status_after
from anaphora.model import InputError
from anaphora.scoring.alignment import locate
from anaphora.scoring.corpus_stats import Stats, stats_table
from anaphora.scoring.pairing import Checker
from anaphora.store.guard import Guard


def command(
    paths: Annotated[
        list[Path], typer.Argument(metavar="CORPUS...", help="Annotated files or folders.")
    ],
    per_document: Annotated[
        bool, typer.Option("--per-document", help="A row for each document, not each corpus.")
    ] = False,
    as_json: shared.AsJson = False,
    output: shared.Output = None,
    encoding: Encoding = None,
) -> int:
    """Count a corpus's words, mentions, noun phrases, pronouns and entities."""
    Guard(*paths).check(output)
    as_json = shared.wants_json(as_json, output)
    rows = []
    unlisted: list[InputError] = []
    checker = Checker()
    for path in paths:
        name, documents = documents_of(path, encoding=encoding, unlisted=unlisted)
        found = []
        for annotated in documents:
            located = locate(annotated)
            checker.check_duplicates(located, name)
            found.append((annotated.document.id, Stats.of(located)))
        rows += found if per_document else [(name, sum((stats for _, stats in found), Stats()))]
    checker.close()
    total = sum((stats for _, stats in rows), Stats())
    if as_json:
        texts = [{"name": name, **stats.to_dict()} for name, stats in rows]
        shared.deliver({"format_version": 1, **total.to_dict(), "texts": texts}, output)
    else:
        shared.deliver(stats_table([*rows, ("Total", total)] if len(rows) > 1 else rows), output)
    return status_after(unlisted)
