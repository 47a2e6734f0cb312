"""Spanish on AnCora: accuracy with predicted zeros, rewriting, and speed.

It measures the shipped model, or the folder that ANAPHORA_MODEL names.
"""

import os
from functools import partial

from anaphora.api.resolver import Resolver
from anaphora.formats import read
from anaphora.model import Annotated
from anaphora.rewriting import DEFAULT_CONFIDENCE, rewrite
from anaphora.scoring import CONLL, Conditions, count, total
from anaphora.training.trimming import trimmed
from benchmarks.common import corpus, seconds, table, texts
from benchmarks.rewriting import resolved, share, verdict

DEV, FRENCH = "ancora/dev.conllu", "raw/fr-news.jsonl"
MODEL = os.environ.get("ANAPHORA_MODEL")
CORPIPE = 78.1
"""As published, for a far larger model."""
WORDS = 8000


def accuracy() -> str:
    """From tokens and sentences alone, without singletons."""
    keys = list(read(corpus(DEV)))
    responses = [response for _, response in resolved(DEV, "es", MODEL)]

    def scores(keys: list[Annotated], match: str) -> list[str]:
        conditions = Conditions(match=match, singletons=False)
        pairs = zip(keys, responses, strict=True)
        counts = total(count(key, found, conditions, (*CONLL, "zero")) for key, found in pairs)
        return [f"{100 * score:.1f}" for score in (counts.conll, counts.scores()["zero"]["f1"])]

    rows = [
        ["Head match", *scores(keys, "head")],
        ["Exact match", *scores(keys, "exact")],
        ["Exact match, less the key's edge punctuation", *scores([*map(trimmed, keys)], "exact")],
        ["CorPipe, head match, as published", CORPIPE, "–"],
    ]
    return table(["AnCora dev", "CoNLL F1", "Zero score"], rows)


def edits() -> str:
    """How many edits are right, and how many of those that are needed are made."""
    made, wanted = [], {"pronouns": 0, "zeros": 0}
    for key, response in resolved(DEV, "es", MODEL):
        made += [verdict(e, key, response) for e in rewrite(response, min_confidence=0).edits]
        wanted["pronouns"] += len(key.needed)
        wanted["zeros"] += len(key.zeros)
    rows = []
    for least in sorted({0, 0.6, DEFAULT_CONFIDENCE, 0.9}):
        sure = [v for v in made if v.confidence >= least]
        right = {"zeros": sum(v.right and v.wanted and not v.word for v in sure)}
        right["pronouns"] = sum(v.right and v.wanted and bool(v.word) for v in sure)
        shares = (f"{right[kind] / wanted[kind]:.1%} of {wanted[kind]}" for kind in right)
        name = f"**{least} (default)**" if least == DEFAULT_CONFIDENCE else least
        rows.append([name, len(sure), share(v.right for v in sure), *shares])
    header = ["Needed zeros rightly named", "Needed pronouns rightly replaced"]
    return table(["Least confidence", "Edits", "Right", *header], rows)


def speed() -> str:
    """Raw news in both languages, through the same model."""
    rates = {}
    for language, name in (("fr", FRENCH), ("es", DEV)):
        text = " ".join(" ".join(texts(corpus(name))).split()[:WORDS])
        resolver = Resolver(language=language, model=MODEL)
        rates[language] = WORDS / seconds(partial(resolver.resolve, text))
    return f"Spanish is read at {rates['es'] / rates['fr']:.2f} times the speed of French."


FIGURES = {"spanish-accuracy": accuracy, "spanish-edits": edits, "spanish-speed": speed}
