"""How scoring grows with the size of a document, and its speed beside scorch."""

import json
import math
import random
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from anaphora import formats, measures
from anaphora.model import Annotated, Annotation, Entity, Mention
from anaphora.scoring import CONLL, Conditions, count
from anaphora.scoring.assignment import assign
from benchmarks.common import command_cost, corpus, seconds, table


def _document(labels: list[int], shifted: set[int]) -> str:
    """Our JSON for a text of three-word phrases, of which some lose their first word."""
    entities: dict[int, list[dict[str, int]]] = {}
    for n, label in enumerate(labels):
        start = 16 * n + 4 * (n in shifted)
        entities.setdefault(label, []).append({"start": start, "end": 16 * n + 11})
    listed = [{"id": f"e{label}", "mentions": found} for label, found in entities.items()]
    text = "the old man ran " * len(labels)
    return json.dumps({"format_version": 1, "id": "d", "text": text, "entities": listed})


def _labels(mentions: int, moved: float, chance: random.Random) -> tuple[list[int], list[int]]:
    """A key, and a response that moves a share of its mentions to entities drawn at random."""
    entities = mentions * 3 // 10
    key = [n if n < entities else chance.randrange(entities) for n in range(mentions)]
    chance.shuffle(key)
    return key, [chance.randrange(entities) if chance.random() < moved else n for n in key]


def _write_pair(folder: Path, mentions: int, moved: float) -> list[Path]:
    chance = random.Random(0)
    key, response = _labels(mentions, moved, chance)
    shifted = set(chance.sample(range(mentions), mentions // 10))
    paths = [folder / f"{name}-{mentions}.json" for name in ("key", "response")]
    paths[0].write_text(_document(key, set()))
    paths[1].write_text(_document(response, shifted))
    return paths


def scaling() -> str:
    """All measures on 100,000 mentions in 30,000 entities, against a tenth of that."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for moved, match in ((0.2, "exact"), (0.2, "head"), (1.0, "exact")):
            times = []
            for mentions in (10_000, 100_000):
                paths = _write_pair(Path(folder), mentions, moved)
                key, response = (next(formats.read(path)) for path in paths)
                times.append(_time_all_measures(key, response, Conditions(match)))
            command = [sys.executable, "-m", "anaphora", "score", *paths, "--match", match]
            whole, peak = command_cost(command)
            small, large = (f"{time:.2f} s" for time in times)
            ratio = f"{times[1] / times[0]:.1f}"
            rows.append(
                [f"{moved:.0%}", match, small, large, ratio, f"{whole:.1f} s", f"{peak:.0f} MB"]
            )
    header = [
        "Mentions moved",
        "Match",
        "10,000",
        "100,000",
        "Ratio",
        "Whole command",
        "Its memory",
    ]
    return table(header, rows)


def _time_all_measures(key: Annotated, response: Annotated, conditions: Conditions) -> float:
    # A small document is counted ten times in a row: the best of short runs would be a lucky one.
    runs = 100_000 // sum(len(entity.mentions) for entity in key.annotation)
    spent = seconds(lambda: [count(_fresh(key), response, conditions) for _ in range(runs)], 2)
    return spent / runs


def _fresh(annotated: Annotated) -> Annotated:
    """The same key as a new object, so that no run gains from the one before."""
    return annotated._replace(annotation=Annotation(annotated.annotation.entities))


def _perturbed(key: Annotated, chance: random.Random) -> Annotated:
    """A response that loses a tenth of the mentions and moves a fifth."""
    entities = key.annotation.entities
    groups: dict[int, list[Mention]] = {}
    for label, entity in enumerate(entities):
        for mention in entity.mentions:
            if (draw := chance.random()) > 0.1:
                target = chance.randrange(len(entities) * 5 // 4) if draw > 0.8 else label
                groups.setdefault(target, []).append(mention)
    moved = tuple(Entity(str(label), tuple(group)) for label, group in groups.items())
    return key._replace(annotation=Annotation(moved))


def _sets(annotated: Annotated) -> list[set[tuple[int, int]]]:
    owners = {
        (m.start, m.end): entity.id for entity in annotated.annotation for m in entity.mentions
    }
    sets: dict[str, set[tuple[int, int]]] = {}
    for span, owner in owners.items():
        sets.setdefault(owner, set()).add(span)
    return list(sets.values())


def against_scorch() -> str:
    """MUC, B³ and CEAF-e on LitBank's training files, by scorch's functions and by ours."""
    try:
        from scorch import scores
    except ImportError:
        sys.exit("This figure needs scorch: pip install scorch")
    chance = random.Random(0)
    pairs = [(key, _perturbed(key, chance)) for key in formats.read(corpus("litbank/train"))]
    sets = [(_sets(key), _sets(response)) for key, response in pairs]
    theirs = scores.muc, scores.b_cubed, scores.ceaf_e
    ours = measures.muc, measures.bcub, measures.ceafe
    for pair in sets:
        for their, our in zip(theirs, ours, strict=True):
            if abs(their(*pair)[2] - our(*pair).f1) > 1e-9:
                sys.exit(f"{our.__name__} differs from scorch's")
    runs = {
        "scorch": lambda: [f(*pair) for pair in sets for f in theirs],
        "`anaphora.measures`, three calls": lambda: [f(*pair) for pair in sets for f in ours],
        "The scorer, with its alignment of mentions": lambda: [
            count(_fresh(key), response, measures=CONLL) for key, response in pairs
        ],
    }
    # Taking turns spreads any change in the machine's load over all three.
    rounds = [{name: seconds(run, 1) for name, run in runs.items()} for _ in range(7)]
    times = {name: min(found[name] for found in rounds) for name in runs}
    rows = [[name, f"{1000 * t:.0f} ms", f"{times['scorch'] / t:.1f}"] for name, t in times.items()]
    return table(["80 documents", "Time", "Times as fast"], rows)


def _assign_by_scipy(weights: dict[int, dict[int, float]]) -> dict[int, int]:
    """SciPy's solver must place every row, so each gets a spare column that gains nothing."""
    edges = [(i, j, weight) for i, row in weights.items() for j, weight in row.items()]
    width = 1 + max(j for _, j, _ in edges)
    edges += [(i, width + i, 0.0) for i in range(1 + max(weights))]
    rows, columns, values = np.array(edges).T
    graph = csr_array((values + 1, (rows.astype(np.int32), columns.astype(np.int32))))
    found = np.transpose(min_weight_full_bipartite_matching(graph, maximize=True)).tolist()
    return {i: j for i, j in found if j < width}


def assignment() -> str:
    """CEAF-e's pairing of entities, by our solver and by SciPy's sparse one."""
    rows = []
    for mentions, moved in ((100_000, 0.2), (100_000, 1.0)):
        key, response = _labels(mentions, moved, random.Random(0))
        ours, theirs = Counter(key), Counter(response)
        weights: dict[int, dict[int, float]] = {}
        for (i, j), shared in Counter(zip(key, response, strict=True)).items():
            weights.setdefault(i, {})[j] = 2 * shared / (ours[i] + theirs[j])
        sums, times = [], []
        for solve in (assign, _assign_by_scipy):
            sums.append(sum(weights[i][j] for i, j in solve(weights).items()))
            times.append(seconds(partial(solve, weights), 1))
        if not math.isclose(*sums):
            sys.exit("our assignment differs from SciPy's")
        cells = [f"{1000 * time:,.2f} ms" for time in times]
        rows.append([f"{mentions:,}", f"{moved:.0%}", *cells, f"{times[1] / times[0]:.0f}"])
    return table(["Mentions", "Moved", "Ours", "SciPy", "Times as fast"], rows)


FIGURES = {
    "scoring-scaling": scaling,
    "scoring-scorch": against_scorch,
    "scoring-assignment": assignment,
}
