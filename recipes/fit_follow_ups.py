"""Fit the weights by which `standalone` chooses a pronoun's referent and a question's topic.

    python recipes/fit_follow_ups.py

Run it beside corpora/, and again after the model changes; it takes a few minutes and writes
`anaphora/followups/weights.json`. It learns from the training conversations of CANARD
(Elgohary, Peskov and Boyd-Graber 2019) and from those in conversations/.
"""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from anaphora import Resolver
from anaphora.api.followups import FollowUps
from anaphora.followups.candidates import candidates, need_signs, pronoun_signs, topic_signs
from anaphora.followups.ranker import WEIGHTS
from anaphora.followups.utterance import content_words
from anaphora.store.files import write_atomically

CANARD = Path("corpora/follow-ups/train.jsonl")
WRITTEN = Path(__file__).parent / "conversations"
# How much an example counts, by where it comes from. These and the penalty are chosen on dev.
CANARD_WEIGHT, SPLICED_WEIGHT = 0.75, 0.25
WRITTEN_WEIGHTS = {"en-changing.txt": 1.5, "en-standing.txt": 2.5}
PENALTY, LEAVING_PENALTY = 10.0, 1.5
"""The signs for leaving a question as it is are few and sure, so they are held back less."""
_MARKED = re.compile(r"\[(\w+)\|([^]]+)\]")


class Example(NamedTuple):
    history: list[dict[str, str]]
    question: str
    rewrite: str
    weight: float


class Choice(NamedTuple):
    """The signs of each alternative, and which of them are right."""

    signs: list[list[str]]
    right: list[bool]
    weight: float


def canard() -> Iterator[list[Example]]:
    """Conversations as they are, or opened by their first question in place of the title."""
    rows = map(json.loads, CANARD.read_text("utf-8").splitlines())
    for number, (_, group) in enumerate(groupby(rows, key=lambda row: row["history"][:2])):
        examples = [
            Example(r["history"], r["question"], r["rewrite"], CANARD_WEIGHT) for r in group
        ]
        if number % 2 == 0:
            yield examples
        else:
            opening = {"role": "user", "content": examples[0].rewrite}
            yield [e._replace(history=[opening, *e.history[3:]]) for e in examples[1:]]


def written(name: str, weight: float) -> Iterator[list[Example]]:
    """The conversations of one file of conversations/."""
    for block in (WRITTEN / name).read_text("utf-8").split("\n\n")[1:]:
        history, examples = [], []
        for line in block.splitlines():
            if line.startswith("> "):
                history.append({"role": "assistant", "content": line[2:]})
                continue
            question = _MARKED.sub(r"\1", line).partition(" {")[0]
            examples.append(Example(list(history), question, _MARKED.sub(r"\2", line), weight))
            history.append({"role": "user", "content": question})
        yield examples


def spliced(conversations: list[list[Example]]) -> Iterator[Example]:
    """Each example; some also with their rewrite as the question, or after another chat."""
    chance = random.Random(0)
    for examples in conversations:
        for example in examples:
            if example.history:
                yield example
            if example.history and "{" not in example.rewrite and chance.random() < 1 / 4:
                yield example._replace(question=example.rewrite)
        if (
            chance.random() < 1 / 5
            and (other := chance.choice(conversations))
            and other != examples
        ):
            before = chance.choice(other[:4] if len(other) == 1 else other[1:4]).history
            for e in examples:
                yield e._replace(history=before + e.history, weight=SPLICED_WEIGHT)


def choices(example: Example, reader: FollowUps) -> Iterator[tuple[str, Choice]]:
    """What an example teaches, by task. `fit` drops a choice with no right alternative."""
    question, history = reader.read(example.history, example.question)
    found = candidates(history)
    added = content_words(example.rewrite, "en") - question.words
    f1 = {
        c: 2 * len(new & added) / (len(new) + len(added)) if added else 0.0
        for c in found
        for new in [c.words - question.words]
    }
    kept = Counter(re.findall(r"\w+", example.rewrite.lower()))
    asked = Counter(question.forms)
    replaced = False
    for anaphor in question.anaphors[:1]:
        form = question.forms[anaphor.phrase.first]
        replaced = kept[form] < asked[form]
        signs = pronoun_signs(question, anaphor, found)
        best = max((f1[c] for c in signs if c), default=0)
        right = [
            replaced and f1[c] >= 0.4 and (f1[c] == best or c.words <= added) if c else not replaced
            for c in signs
        ]
        yield "pronoun", Choice(list(signs.values()), right, example.weight)
    if not replaced:
        needs = need_signs(question, found)
        right = [need == bool(added) for need in needs]
        yield "need", Choice(list(needs.values()), right, example.weight)
        signs = topic_signs(question, found)
        right = [3 * len(c.words & added) >= 2 * len(c.words - question.words) for c in signs]
        yield "topic", Choice(list(signs.values()), right, example.weight)


def fit(taught: list[Choice]) -> dict[str, float]:
    """The weights under which the right alternatives are likeliest, with an L2 penalty."""
    taught = [choice for choice in taught if any(choice.right) and len(choice.right) > 1]
    rows = [set(signs) for choice in taught for signs in choice.signs]
    names = sorted(set().union(*rows))
    column = {name: number for number, name in enumerate(names)}
    cells = np.array([(row, column[sign]) for row, signs in enumerate(rows) for sign in signs]).T
    table = sparse.csr_array((np.ones(cells.shape[1]), (cells[0], cells[1])))
    group = np.repeat(np.arange(len(taught)), [len(choice.right) for choice in taught])
    right = np.concatenate([choice.right for choice in taught])
    weight = np.array([choice.weight for choice in taught])

    penalty = np.array([LEAVING_PENALTY if n.startswith("none") else PENALTY for n in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(table @ weights)
        total, good = np.bincount(group, odds), np.bincount(group, odds * right)
        slope = weight[group] * odds * (1 / total[group] - right / good[group])
        value = weight @ np.log(total / good) + penalty * weights @ weights / 2
        return value, table.T @ slope + penalty * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-6).x
    return {name: round(float(value), 3) for name, value in zip(names, best, strict=True)}


def main(reader: FollowUps) -> None:
    taught: dict[str, list[Choice]] = {"pronoun": [], "need": [], "topic": []}
    own = (chat for entry in WRITTEN_WEIGHTS.items() for chat in written(*entry))
    for example in spliced([*canard(), *own]):
        for task, choice in choices(example, reader):
            taught[task].append(choice)
    weights = {task: fit(examples) for task, examples in taught.items()}
    write_atomically(WEIGHTS, json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    main(Resolver(language="en")._follow_ups)
