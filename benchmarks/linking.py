"""Entities across documents: accuracy beside two baselines, and time as collections grow."""

import hashlib
import json
import os
import random
import subprocess
import sys
import time
import zlib
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import anaphora
from anaphora.api.result import Result
from anaphora.cli.main import main
from anaphora.corpus.job import Job
from anaphora.corpus.journal import Outcome
from anaphora.model import Document, Entity, Mention
from benchmarks.across import Resolved, b_cubed, by_names, items, records
from benchmarks.common import command_cost, table

COLLECTIONS = {
    "ECB+": ("ecb-dev", "en"),
    "MEANTIME, English": ("meantime-en-dev", "en"),
    "MEANTIME, Spanish": ("meantime-es-dev", "es"),
    "GUM": ("evaluation-only/gum-dev", "en"),
    "News and Wikipedia": ("evaluation-only/linked-dev", "en"),
    "WePS (namesakes)": ("evaluation-only/weps-dev", "en"),
}
SIZES = (1000, 10_000, 100_000)


def is_studied(name: str, document: str) -> bool:
    """Whether a document is in the half on which errors are read and settings chosen."""
    return document < "J" if "weps" in name else zlib.crc32(document.encode()) % 2 == 0


def resolve_timed(name: str, language: str) -> tuple[list[Result], float]:
    """A collection's results, and the processor time that they took once the model was loaded."""
    lines, resolver = records(f"across/{name}.jsonl"), anaphora.Resolver(language=language)
    resolver.resolve("Ada")
    started = time.process_time()
    results = [resolver.resolve(line["text"], id=line["id"]) for line in lines]
    return results, time.process_time() - started


def accuracy() -> str:
    rows, scores, spent = [], [], [0.0, 0.0]
    anaphora.link(["Ada"])
    for title, (name, language) in COLLECTIONS.items():
        lines, (results, resolving) = records(f"across/{name}.jsonl"), resolve_timed(name, language)
        started = time.process_time()
        index = anaphora.link(results)
        times = resolving, time.process_time() - started
        spent = [total + own for total, own in zip(spent, times, strict=True)]
        documents = [Resolved(d, language, r.entities) for d, r in zip(lines, results, strict=True)]
        ours = items(documents, {m[:3]: entity.id for entity in index for m in entity.mentions})
        found = [*(items(documents, by_names(documents, shared)) for shared in (False, True)), ours]
        halves = [[i for i in ours if is_studied(name, i[0]) == half] for half in (True, False)]
        figures = [*map(b_cubed, found + halves)]
        scores.append([f1 for _, _, f1 in figures])
        cells = ["{:.0f} / {:.0f} / **{:.1f}**".format(*each) for each in figures[:3]]
        halved = "{:.1f}, {:.1f}".format(*scores[-1][3:])
        rows.append([title, *cells, halved, f"{times[1] / times[0]:.0%}"])
        print(*rows[-1], file=sys.stderr)
    means = [mean(column) for column in zip(*scores, strict=True)]
    halved = "{:.1f}, {:.1f}".format(*means[3:])
    rows.append(
        ["Mean", *(f"**{f1:.1f}**" for f1 in means[:3]), halved, f"{spent[1] / spent[0]:.0%}"]
    )
    return table(["", "Same name", "Any shared name", "`link`", "Halves", "Added time"], rows)


def _word(kind: str, number: int) -> str:
    codes = hashlib.sha256(f"{kind}{number}".encode()).digest()[:5]
    return "".join("bdfgklmnprstv"[code % 13] + "aeiou"[code % 5] for code in codes)


def generated(number: int, size: int) -> Result:
    """A short report with its entities. In every tenth, the person is yet another John Smith."""
    chance = random.Random(number)
    person = size + number if number % 10 == 0 else chance.randrange(size // 4)
    firm = person if person >= size else person // 3
    given = ("Ingrid", "Omar", "Maria", "Peter", "Yuki", "Amara")[person % 6]
    name = "John Smith" if person >= size else f"{given} {_word('person', person).title()}"
    form = chance.choice(("", " Corporation", " Corp."))
    parts = [
        (name, "person", f", a {_word('job', person % 997)} at "),
        (_word("firm", firm).title() + form, "organization", ", spoke in "),
        (_word("town", firm % 1999).title(), "place", f" about {_word('topic', number)}. "),
        (name.split()[-1], "person", " expects more orders from "),
        (chance.choice(("Norway", "the U.S.", "the United States", "Peru")), "place", "."),
    ]
    text, mentions = "", []
    for words, _, after in parts:
        mentions.append(Mention(len(text), len(text) + len(words), words, "name", 0.9))
        text += words + after
    entities = (
        Entity(f"e{own[0]}", tuple(mentions[at] for at in own), *parts[own[0]][:2])
        for own in ((0, 3), (1,), (2,), (4,))
    )
    return Result(Document(text, str(number), "en"), tuple(entities), "")


def link_generated(folder: Path, size: int) -> None:
    """Run `anaphora link` with the generated entities in place of the network's."""

    def outcome(job, task):
        result = generated(int(task.annotated.document.id), size)
        return Outcome(result.id, job.product.render(result, task))

    Job.__call__ = outcome
    assert not main(_arguments(folder))


def _arguments(folder: Path) -> list[str]:
    files, lines = folder / "texts", folder / "texts.jsonl"
    source = [files] if files.exists() else [lines, "--text-field", "text"]
    return [*map(str, ["link", *source, "--index", folder / "index.db"])]


def scale() -> str:
    rows, before = [], None
    for size in SIZES:
        with TemporaryDirectory() as name:
            folder = Path(name)
            texts = ({"id": n, "text": generated(n, size).text} for n in range(size))
            (folder / "texts.jsonl").write_text("".join(json.dumps(t) + "\n" for t in texts))
            os.utime(folder / "texts.jsonl", (0, 0))
            spent, peak = command_cost([sys.executable, "-m", __name__, folder, str(size)])
            with anaphora.Index(folder / "index.db") as index:
                smiths = len(index.find("John Smith"))
            megabytes = (folder / "index.db").stat().st_size / 1e6
        ratio = f"{spent / before:.1f}" if before else ""
        cost = f"{spent:.1f}", ratio, f"{peak:,.0f}", f"{megabytes:,.0f}"
        rows.append([f"{size:,}", *cost, f"{smiths:,} of {size // 10:,}"])
        print(*rows[-1], file=sys.stderr)
        before = spent
    header = "Documents", "Seconds", "Times the last", "Memory, MB", "Index, MB", "John Smiths"
    return table(header, rows)


def update() -> str:
    size = 10_000
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "texts").mkdir()
        for number in range(size):
            (path := folder / "texts" / f"{number}.txt").write_text(generated(number, size).text)
            os.utime(path, (0, 0))
        subprocess.run([sys.executable, "-m", __name__, folder, str(size)], check=True)
        (folder / "texts" / "new.txt").write_text(generated(size, size).text)
        command, _ = command_cost([sys.executable, "-m", "anaphora", *_arguments(folder)])
        result = anaphora.resolve(generated(size + 10, size).text)
        started = time.process_time()
        with anaphora.Index(folder / "index.db") as index:
            index.add(result)
        added = time.process_time() - started
    return (
        f"With one new file among {size:,}, the command takes {command:.1f} s in all, the loading "
        f"of the model included. `Index.add` takes {added:.2f} s."
    )


FIGURES = {"linking": accuracy, "linking-scale": scale, "linking-update": update}

if __name__ == "__main__":
    link_generated(Path(sys.argv[1]), int(sys.argv[2]))
