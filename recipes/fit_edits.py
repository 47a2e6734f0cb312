"""Fit the chance that an edit of `anaphora rewrite` is right, for one language.

    python -m recipes.fit_edits en

It resolves the corpora below, asks their keys about every name that a mention could get, and
writes `edits.json` in the language's folder. Run it again when the language's model changes. A
language that is not listed borrows the default language's weights.

The model has been trained on some of these texts, and others leave many pronouns unmarked, so each
looks better than a user's text would. Three things keep that out of the weights. Each corpus gets
an offset of its own, which is then dropped. A weight cannot turn against its sign's meaning, and is
drawn towards what the links' confidences alone would say. And the slope and level are set on the
dev corpus, which the model has not seen, with a level of its own for *it*.
"""

import argparse
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from anaphora import Resolver, lang
from anaphora.api.result import annotated
from anaphora.model import Annotated
from anaphora.rewriting import Choices
from anaphora.rewriting.chance import FILE
from anaphora.rewriting.proposals import Proposer
from anaphora.rewriting.reasons import Reason
from anaphora.rewriting.rewriter import phrasing
from anaphora.rewriting.signs import SUPPORT, Signs
from anaphora.store.files import write_atomically
from benchmarks.edit_keys import Key, keys


class Source(NamedTuple):
    """A corpus, and how many of its documents are read."""

    name: str
    documents: int | None = None
    partial: bool = False
    """Whether its key leaves out mentions, so that only those it marks can be judged."""
    weight: float = 1.0


TRAIN = {
    "en": [
        Source("gum/train"),
        Source("fantasy/train", 25, partial=True, weight=0.3),
        Source("tne/train.json", 350, partial=True),
        Source("craft/train.json", 6, partial=True),
    ],
    # What convert_ancora.py writes.
    "es": [Source(str(Path("text/ancora.all.json").absolute()), 500)],
}
DEV = {"en": Source("gum/dev"), "es": Source("ancora/dev.conllu")}
PENALTY = 0.02
"""The precision of the Gaussian prior on each weight, for each mention that is judged."""
PRIOR = {
    "pronoun": {
        "weakest link": 0.8,
        "doubt between them": -1.0,
        "follows its subject's verb": 0.5,
        "only person who fits": 1.6,
    },
    "description": {"weakest link": 0.8, "linked straight to the name": 1.5},
}
"""Its mean, where that is not 0."""
FAVOURABLE = {
    *("confidence", "weakest link", "mentioned in this sentence", "no rival", "possessive"),
    *(
        "name",
        "uses",
        "same sentence",
        "opens a sentence",
        "follows its subject's verb",
        "linked straight to the name",
        "only person who fits",
    ),
    *(
        SUPPORT + name
        for name in ("probability", "margin", "unrivalled", "is a mention", "likeness", "pull")
    ),
    *(SUPPORT + name for name in ("source is a mention", "pull of the source")),
}
EITHER = ("type ", "earlier mentions", "pronouns on the path", "neuter", "plural")
"""How the names of the signs begin that may count either way. All others count against an edit."""


class Example(NamedTuple):
    """One name for one mention."""

    source: Source
    kind: str
    signs: Signs
    right: bool
    weight: float
    """All the names for one mention weigh 1 together."""


def examples(source: Source, key: Key, response: Annotated) -> Iterator[Example]:
    """The edits that could be made in one document, as far as its key can judge them."""
    proposer = Proposer(phrasing(response), Choices(descriptions=True))
    for index in range(len(proposer.passage.tokens)):
        phrase, options = proposer.options(index)
        if phrase is None or isinstance(options, Reason):
            continue
        span = phrase.mention.start, phrase.mention.end
        for option in options:
            words = response.document.char_span(*option.label.words)
            if option.signs and (
                not source.partial or (key.is_linked(span) and key.around(*words))
            ):
                right = key.names(words, span)
                yield Example(source, option.kind, option.signs, right, 1 / len(options))


def regression(
    table: NDArray, judged: list[Example], mean: list[float], precision: list[float], bounds: list
) -> NDArray:
    """The weights of a logistic regression, under a Gaussian prior and within bounds."""
    right = np.array([e.right for e in judged])
    weight = np.array([e.weight * e.source.weight for e in judged])

    def loss(weights: NDArray) -> tuple[float, NDArray]:
        logits, gap = table @ weights, weights - mean
        value = weight @ (np.logaddexp(0, logits) - right * logits) + (precision * gap) @ gap / 2
        return value, table.T @ (weight * (expit(logits) - right)) + precision * gap

    return minimize(loss, mean, jac=True, bounds=bounds, method="L-BFGS-B").x


def fitted(train: list[Example], dev: list[Example], *, support: bool) -> dict[str, float]:
    """Weights by sign. Without `support`, for results that were read from a file."""
    names = sorted({n for e in train for n in e.signs if support or not n.startswith(SUPPORT)})
    sources = sorted({e.source for e in train})
    free = (None, None)

    def table(judged: list[Example]) -> NDArray:
        return np.array([[e.signs.get(name, 0) for name in names] for e in judged], float)

    values = table(train)
    centre = values.mean(0)
    offsets = [[e.source == source for source in sources] for e in train]
    weights = regression(
        np.hstack([values - centre, offsets]),
        train,
        [PRIOR[train[0].kind].get(name, 0) for name in names] + [0] * len(sources),
        [PENALTY * sum(e.weight * e.source.weight for e in train)] * len(names)
        + [0.01] * len(sources),
        [
            free if n.startswith(EITHER) else (0, None) if n in FAVOURABLE else (None, 0)
            for n in names
        ]
        + [free] * len(sources),
    )[: len(names)]
    neuter = [e.signs["neuter"] for e in dev]
    scores = np.column_stack([(table(dev) - centre) @ weights, np.ones(len(dev)), neuter])
    slope, level, lower = regression(scores, dev, [1, 0, 0], [0.25, 0.01, 1], [free] * 3)
    found = dict(zip(names, slope * weights, strict=True))
    found["neuter"] += lower
    found["bias"] = level - slope * centre @ weights
    return {name: round(float(w), 3) for name, w in found.items() if abs(w) >= 0.002}


def write(language: str, train: list[Example], dev: list[Example]) -> None:
    """Fit both sets of weights, and put them in the language's folder."""
    kinds = {
        kind: [[e for e in part if e.kind == kind] for part in (train, dev)]
        for kind in ("pronoun", "description")
    }
    weights = {
        name: {kind: fitted(*parts, support=support) for kind, parts in kinds.items()}
        for name, support in (("resolved", True), ("stored", False))
    }
    content = json.dumps({"format_version": 1, "weights": weights}, indent=1)
    write_atomically(lang.resource(language, "rewriting.py").with_name(FILE), content + "\n")


def gathered(sources: Iterable[Source], language: str, model: str | None) -> list[Example]:
    """The examples of some corpora, as a model resolves them: by default the shipped one."""
    resolver = Resolver(language=language, model=model)
    return [
        example
        for source in sources
        for key in islice(keys(source.name, language), source.documents)
        for example in examples(source, key, annotated(resolver.resolve(key.document)))
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("language", choices=TRAIN)
    parser.add_argument("--model", help="a folder that `anaphora train` wrote")
    code, model = vars(parser.parse_args()).values()
    write(code, gathered(TRAIN[code], code, model), gathered([DEV[code]], code, model))
