"""How well `standalone` completes follow-up questions, and what a turn costs."""

import json
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean, median

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from anaphora import Resolver, Standalone
from anaphora.rewriting import DEFAULT_CONFIDENCE
from benchmarks.common import SHARED, corpus, table

SETS = {"CANARD": "dev-canard", "iKAT": "dev-answers"}
PRONOUNS = frozenset("he him his she her hers it its they them their theirs".split())
MOST_ADDED = 8
"""Words that a right change may add."""
Outcomes = Iterator[tuple[str, bool]]


def rows(path: Path) -> list[dict]:
    """The lines of a JSON Lines file."""
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def words(text: str) -> set[str]:
    """The words of a text, in lower case and less any genitive ending."""
    return set(re.findall(r"\w+", re.sub(r"['’]s\b", "", text.lower())))


def added(text: str, question: str) -> set[str]:
    """The content words that a rewrite adds to a question."""
    return words(text) - words(question) - ENGLISH_STOP_WORDS


def outcomes(row: dict, answer: Standalone) -> Outcomes:
    """The measures that apply to a follow-up with a reference rewrite, and whether each is met."""
    question = row["question"]
    ours, reference = added(answer.query, question), added(row["rewrite"], question)
    if answer.query != question:
        yield "Changes that add a word of the reference", bool(ours & reference)
    yield "Questions that gain such a word", bool(ours & reference)
    if not reference:
        yield "Needing nothing: untouched", answer.query == question
    elif PRONOUNS & words(question):
        own = added(answer, question)
        yield "With a pronoun: usable", 4 * len(own & reference) >= len(own) + len(reference)


def chat_outcomes(row: dict, answer: Standalone) -> Outcomes:
    """The same for a line of `cases/chats.jsonl`, which lists the words that it needs."""
    question, new = row["question"], words(answer.query) - words(row["question"])
    right = len(new) <= MOST_ADDED and any(words(need) <= new for need in row["needs"])
    if answer.query != question:
        yield "Changes that are right", right
    if not row["needs"]:
        yield "Whole questions untouched", answer.query == question
    elif row["kind"] == "pronoun":
        yield "Pronouns resolved", right
    else:
        yield "Pointers and ellipses resolved", right


def compared(columns: dict[str, list[tuple[dict, Standalone]]], judge: Callable) -> str:
    """A table with a row for each measure."""
    found: dict[str, dict[str, list[bool]]] = {}
    for title, answers in columns.items():
        for measure, met in (pair for row, answer in answers for pair in judge(row, answer)):
            found.setdefault(measure, {}).setdefault(title, []).append(met)
    lines = [
        [measure, *(f"{fmean(own[t]):.0%} of {len(own[t])}" if t in own else "–" for t in columns)]
        for measure, own in sorted(found.items())
    ]
    return table(["", *columns], lines)


def chats(model: str | None = None) -> str:
    """Questions after long answers. Errors were read on the even lines only."""
    follow_ups = Resolver(language="en", model=model)._follow_ups
    cases = rows(SHARED / "cases" / "chats.jsonl")
    both = [(row, follow_ups.standalone(row["history"], row["question"])) for row in cases]
    read = (follow_ups.read(row["history"], row["question"]) for row in cases)
    alone = [completer.rewritten(DEFAULT_CONFIDENCE) for completer in read]
    columns = {"All": both, "Odd lines": both[::2]}
    columns["`rewrite` alone"] = list(zip(cases, alone, strict=True))
    return compared(columns, chat_outcomes)


def follow_ups() -> str:
    """Each measure on each development set."""
    standalone = Resolver(language="en").standalone
    sets = {title: rows(corpus(f"follow-ups/{name}.jsonl")) for title, name in SETS.items()}
    return compared(
        {t: [(r, standalone(r["history"], r["question"])) for r in own] for t, own in sets.items()},
        outcomes,
    )


def turn_cost() -> str:
    """Processor time of a turn in a running chat, whose answers have 300 words."""
    lines = rows(corpus("raw/en-chats.jsonl"))
    said = (m["content"] for line in lines for m in line["messages"] if m["role"] == "assistant")
    answers = [text for text in dict.fromkeys(said) if 250 <= len(text.split()) <= 350]
    questions = [row["question"] for row in rows(corpus("follow-ups/dev-canard.jsonl"))]
    medians = []
    for turns in (5, 200):
        resolver, times = Resolver(language="en"), []
        for stop in range(200, 224, 3):
            # Each of these chats ends on an answer that has not been seen.
            numbers = range(stop - turns, stop)
            history = [(questions[n], answers[(n + turns) % len(answers)]) for n in numbers]
            resolver.standalone(history[:-1], history[-1][0])
            began = time.process_time()
            resolver.standalone(history, "Is it expensive?")
            times.append(1000 * (time.process_time() - began))
        medians.append(median(times))
    return f"A turn takes {medians[0]:.0f} ms after 5 exchanges, and {medians[1]:.0f} ms after 200."


FIGURES = {"follow_ups_chats": chats, "follow_ups": follow_ups, "turn_cost": turn_cost}
