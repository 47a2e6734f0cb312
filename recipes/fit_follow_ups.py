"""Fit the choices of `standalone` for a model: a pronoun's referent, a pointer's, and a topic.

    python -m recipes.fit_follow_ups [LANGUAGE] [--model FOLDER]

Run it after `recipes.fit_edits`, whenever the network has changed. English learns from the chats in
conversations/ and labels/chats/unseen/, on which no network is trained; from the model-written
chats that networks do learn; and from training conversations of CANARD (Elgohary, Peskov and
Boyd-Graber 2019) and iKAT (Aliannejadi and colleagues). It takes four minutes of one core with the
small model, and twenty with the large one. Another language keeps the English weights, and its
unseen chats weigh the network's odds against them.
"""

import argparse
import random
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby, islice
from pathlib import Path

from anaphora.engines.learned.folder import located
from anaphora.training.followups import FollowUp, fit_follow_ups
from benchmarks.common import ROOT, corpus
from benchmarks.conversations import PRONOUNS, added, rows
from labels.chats import names

WRITTEN = Path(__file__).parent / "conversations"
CHATS = ROOT / "labels/chats"
CANARD_CHATS = 110
LEARNED = 2000
"""Of the questions that networks learn, about how many are drawn with brackets, and without."""
ASSISTANT_WEIGHT = 3
"""Chats with an assistant are what users bring. Cross-validation on them chose this."""
_MARKED = re.compile(r"\[([^]|]+)\|([^]]+)\]")


def written(path: Path) -> Iterator[FollowUp]:
    """The follow-ups of one file of conversations/, whose head explains its marks."""
    weight = ASSISTANT_WEIGHT if path.stem.endswith("assistant") else 1
    for block in path.read_text("utf-8").split("\n\n")[1:]:
        history: list[dict[str, str]] = []
        for answers, lines in groupby(block.splitlines(), key=lambda line: line.startswith(">")):
            if answers:
                content = "\n".join(line[2:] for line in lines)
                history.append({"role": "assistant", "content": content})
                continue
            for line in lines:
                asked, _, topic = line.removeprefix("? ").removesuffix("}").partition(" {")
                marked, question = _MARKED.search(asked), _MARKED.sub(r"\1", asked)
                needs = tuple(filter(None, (marked[2] if marked else topic).split(";")))
                if history and (line.startswith("? ") or weight == 1):
                    span = marked and (marked.start(), marked.start() + len(marked[1]))
                    yield FollowUp(list(history), question, needs, span, weight=weight)
                if not line.startswith("? "):
                    history.append({"role": "user", "content": question})


def taught(path: Path) -> Iterator[FollowUp]:
    """The questions of a file of chats, each with its antecedent and any mention in brackets."""
    for chat in rows(path):
        for question in chat["questions"]:
            needs = names(question)
            found = re.search(r"\[([^]]+)\]", question["q"])
            text = question["q"].replace(found[0], found[1], 1) if found else question["q"]
            span = (found.start(), found.end() - 2) if found else None
            yield FollowUp(chat["history"], text, needs, span, learned=True)


def rewritten(row: dict) -> FollowUp:
    """A question, labelled with the phrases that its reference rewrite adds."""
    old, new = (list(re.finditer(r"\w+", row[key])) for key in ("question", "rewrite"))
    matcher = SequenceMatcher(None, *([word[0].lower() for word in side] for side in (old, new)))
    needs = []
    for kind, first, stop, new_first, new_stop in matcher.get_opcodes():
        if kind in ("replace", "insert"):
            phrase = row["rewrite"][new[new_first].start() : new[new_stop - 1].end()]
            if stop == first + 1 and old[first][0].lower() in PRONOUNS:
                return FollowUp(row["history"], row["question"], (phrase,), old[first].span())
            needs += [phrase] if added(phrase, row["question"]) else []
    return FollowUp(row["history"], row["question"], tuple(needs))


def published() -> Iterator[FollowUp]:
    """CANARD's pronouns, and the questions after long answers, which are iKAT's."""
    chats = groupby(rows(corpus("follow-ups/train.jsonl")), key=lambda row: row["history"][:2])
    canard = (rewritten(row) for _, chat in islice(chats, CANARD_CHATS) for row in chat)
    yield from (follow_up._replace(learned=True) for follow_up in canard if follow_up.span)
    for row in rows(corpus("follow-ups/train-answers.jsonl")):
        if len(row["history"][-1]["content"]) > 250:
            yield rewritten(row)._replace(learned=True)


def changes_of_subject(follow_ups: list[FollowUp]) -> Iterator[FollowUp]:
    """Each question that stands alone, after the history of some other chat."""
    chance = random.Random(0)
    for follow_up in follow_ups:
        if not follow_up.needs:
            yield follow_up._replace(history=chance.choice(follow_ups).history, weight=1)


def as_typed(follow_ups: list[FollowUp]) -> Iterator[FollowUp]:
    """A third of the questions lose their capitals and their closing mark."""
    chance = random.Random(0)
    for follow_up in follow_ups:
        careless = follow_up.question.lower().rstrip("?.")
        yield follow_up._replace(question=careless) if chance.random() < 1 / 3 else follow_up


def unseen(language: str) -> Iterator[FollowUp]:
    """The questions of the chats that are kept from every network."""
    paths = sorted(CHATS.glob(f"unseen/{language}-*.jsonl"))
    found = (follow_up for path in paths for follow_up in taught(path))
    return (each._replace(learned=False, weight=ASSISTANT_WEIGHT) for each in found)


def drawn() -> Iterator[FollowUp]:
    """Some questions that networks learn. They stay in order, so that each chat is encoded once."""
    files = [corpus("follow-ups/train-written.jsonl"), *sorted(CHATS.glob("*.jsonl"))]
    found = [follow_up for path in files for follow_up in taught(path)]
    chance, marked = random.Random(0), sum(each.span is not None for each in found)
    for each in found:
        if chance.random() * (marked if each.span else len(found) - marked) < LEARNED:
            yield each


def english() -> list[FollowUp]:
    """All that the English choices are fitted on."""
    own = [each for path in sorted(WRITTEN.glob("en-*.txt")) for each in written(path)]
    varied = as_typed([*own, *changes_of_subject(own), *published(), *drawn()])
    return [*varied, *unseen("en")]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    languages = sorted({path.stem.partition("-")[0] for path in CHATS.glob("unseen/*.jsonl")})
    parser.add_argument("language", nargs="?", default="en", choices=languages)
    parser.add_argument("--model", type=Path, help="a model's folder, or large")
    code, model = vars(parser.parse_args()).values()
    questions = english() if code == "en" else unseen(code)
    print(fit_follow_ups(located(model, code), code, questions, few=code != "en"))
