"""What benchmarks share: the corpora, fair input, timing and tables."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from pathlib import Path

from anaphora import formats
from anaphora.model import Document, Token

ROOT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("ANAPHORA_DATA", ROOT.parent / "shared"))


def corpus(name: str) -> Path:
    """The path of a corpus, such as `gum/dev`."""
    path = SHARED / "corpora" / name
    if not path.exists():
        sys.exit(f"{path} is missing. Set ANAPHORA_DATA to the folder that holds corpora/.")
    return path


def texts(path: Path) -> list[str]:
    """The texts of a corpus, annotated or raw."""
    if path.suffix != ".jsonl":
        return [document.text for document, _ in formats.read(path)]
    return [json.loads(line)["text"] for line in path.read_text("utf-8").split("\n") if line]


def tokens_only(document: Document) -> Document:
    """A document as targets are measured: no gold trees, empty nodes, speakers or paragraphs."""
    tokens = tuple(Token(*token[:3]) for token in document.tokens if token.start < token.end)
    ranks = [*accumulate((token.start < token.end for token in document.tokens), initial=0)]
    sentences = tuple((ranks[first], ranks[stop]) for first, stop in document.sentences)
    return Document(document.text, document.id, document.language, tokens, sentences)


def seconds(work: Callable[[], object], repeats: int = 3, *, cpu: bool = True) -> float:
    """The least time of several runs: processor time, or elapsed time for parallel work."""
    clock = time.process_time if cpu else time.perf_counter
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def command_cost(command: Sequence[str | Path]) -> tuple[float, float]:
    """The processor seconds and peak megabytes of a command, whose output is discarded."""
    # A child's peak starts from its parent's size, so a small parent stands between.
    meter = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "u = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(u.ru_utime + u.ru_stime, u.ru_maxrss / 1024)"
    )
    output = subprocess.check_output([sys.executable, "-c", meter, *map(str, command)], text=True)
    spent, peak = map(float, output.split())
    return spent, peak


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table."""
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)
