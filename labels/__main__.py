"""Draw, show and store labels: `python -m labels --help`. README.md explains the answers."""

import argparse
import re
from collections import Counter
from itertools import count, islice
from pathlib import Path
from typing import Any

from benchmarks.common import table
from labels import agreement, corrections, drawing, items, marked
from labels.commands import run, subparsers
from labels.proposals import proposals
from labels.texts import FOLDER, GENRES, HALVES, LabelError, passage_of, read_lines, write_lines

SHARD = 54
"""Passages in a file of proposals: two rounds."""


def draw(benchmark: str, output: Path) -> None:
    """Draw the items of the benchmark of `genres`, or of the check on `gum`."""
    drawn = (r for genre in GENRES for half in HALVES for r in drawing.draw(genre, half))
    write_lines(output, agreement.draw() if benchmark == "gum" else drawn)


def propose(folder: Path, shards: int, seed: int) -> None:
    """Add files of proposals to a folder, from passages that are neither there nor labelled."""
    taken = [*folder.glob("*.jsonl"), *FOLDER.glob("decisions/*.jsonl")]
    records = proposals(seed, {record["digest"] for path in taken for record in read_lines(path)})
    names = (f"{number:03}.jsonl" for number in count(1))
    for name in islice((n for n in names if n not in {path.name for path in taken}), shards):
        if shard := list(islice(records, SHARD)):
            write_lines(folder / name, shard)


def show(questions: Path) -> None:
    """Print drawn passages or proposals, numbered, with their items."""
    for number, record in enumerate(read_lines(questions), 1):
        text = _text(record)
        if "asked" in record:
            print(f"{number}) {corrections.question(text, record)}")
        else:
            print(f"{number}) {items.question(text, record['spans'])}")


def store(questions: Path, answers: Path, output: Path) -> None:
    """Check the answers, a line for each passage, and write the labels if all of them fit."""
    given = dict(re.findall(r"(?m)^(\d+)\) *(.*)", answers.read_text("utf-8")))
    labelled, faults = [], []
    for number, record in enumerate(read_lines(questions), 1):
        notes: list[str] = []
        try:
            if str(number) not in given:
                raise LabelError("it has no line")
            if given[str(number)].strip() != "-":
                labelled.append(_labelled(record, given[str(number)], notes))
        except LabelError as error:
            faults.append(f"{number}) {error}")
        if notes:
            print(f"{number}) {'; '.join(notes)}")
    if faults:
        raise LabelError("\n".join([f"Nothing was stored. Mend these in {answers}:", *faults]))
    write_lines(output, labelled)


def mark(texts: list[Path], output: Path) -> None:
    """Check files of marked texts, and write their labels if all of them fit."""
    write_lines(output, [record for path in texts for record in marked.parse(path)])


def counts() -> None:
    """Print the agreement with GUM, and how many decisions there are to train on."""
    found = Counter(
        (doubted, verdict)
        for path in FOLDER.glob("decisions/*.jsonl")
        for record in read_lines(path)
        for _, _, verdict, doubted in record["decisions"]
    )
    verdicts = "kept", "corrected", "unclear"
    kinds = {"In doubt": True, "Other pronouns": False}
    rows = [[name, *(found[doubted, v] for v in verdicts)] for name, doubted in kinds.items()]
    print(agreement.agreement(), table(["Decisions", *verdicts], rows), sep="\n\n")


def _text(record: dict[str, Any]) -> str:
    return agreement.text_of(record) if record["genre"] == "gum" else passage_of(record).text


def _labelled(record: dict[str, Any], answer: str, notes: list[str]) -> dict[str, Any]:
    kept = {key: record[key] for key in record if key not in ("spans", "mentions", "asked")}
    if "asked" in record:
        return kept | corrections.corrected(_text(record), record, answer, notes)
    return kept | {"items": items.answered(_text(record), record["spans"], answer)}


def main(arguments: list[str] | None = None) -> None:
    """Run one of the commands above."""
    parser = argparse.ArgumentParser("python -m labels", description=__doc__)
    parsers = subparsers(parser, draw, propose, show, store, mark, counts)
    parsers[draw].add_argument("benchmark", choices=["genres", "gum"])
    parsers[draw].add_argument("output", type=Path)
    parsers[propose].add_argument("folder", type=Path)
    parsers[propose].add_argument("--shards", type=int, default=1)
    parsers[propose].add_argument("--seed", type=int, default=0)
    parsers[show].add_argument("questions", type=Path)
    for name in ("questions", "answers", "output"):
        parsers[store].add_argument(name, type=Path)
    parsers[mark].add_argument("texts", type=Path, nargs="+")
    parsers[mark].add_argument("output", type=Path)
    run(parser, arguments)


if __name__ == "__main__":
    main()
