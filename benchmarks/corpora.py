"""Runs over many short documents: memory as the corpus grows, and the gain from a second worker."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path

from anaphora.text.decoding import read_text
from benchmarks.common import command_cost, corpus, seconds, table

DOCUMENTS = 10_000
TIMED = 4_000


def paragraphs() -> Iterator[str]:
    """The novels' paragraphs of 20 to 60 words. They all differ, so no cache can flatter."""
    for path in sorted(corpus("raw/en").iterdir()):
        for paragraph in read_text(path).replace("\r\n", "\n").split("\n\n"):
            if 20 <= len(words := paragraph.split()) <= 60:
                yield " ".join(words)


@contextmanager
def resolving(count: int) -> Iterator[list[str]]:
    """The command that resolves so many records into a file, which is then checked."""
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        source.write_text(
            "".join(json.dumps({"text": t}) + "\n" for t in islice(paragraphs(), count))
        )
        options = "--text-field text --lang en".split()
        yield [
            sys.executable,
            "-m",
            "anaphora",
            "resolve",
            str(source),
            "-o",
            str(output),
            *options,
        ]
        if output.read_bytes().count(b"\n") != count:
            sys.exit(f"The output does not hold {count} documents.")


def memory() -> str:
    counts = DOCUMENTS // 10, DOCUMENTS
    peaks = []
    for count in counts:
        with resolving(count) as command:
            peaks.append(command_cost(command)[1])
    row = [*(f"{peak:.0f} MB" for peak in peaks), f"{peaks[1] / peaks[0]:.2f}"]
    return table([*(f"{count:,} documents" for count in counts), "Ratio"], [row])


def workers() -> str:
    with resolving(TIMED) as command:
        runs = (partial(subprocess.run, [*command, "--jobs", n], check=True) for n in "12")
        times = [seconds(run, repeats=1, cpu=False) for run in runs]
    rows = (
        [jobs, f"{time:.1f} s", f"{TIMED / time:.0f}", f"{times[0] / time:.2f}"]
        for jobs, time in enumerate(times, 1)
    )
    return table(["`--jobs`", "Elapsed", "Documents a second", "Gain"], rows)


FIGURES = {"corpus-memory": memory, "corpus-workers": workers}
