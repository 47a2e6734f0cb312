"""Fitting the chance that an edit of `rewrite` is right, for one model and language.

The network has learned some of the corpora, and others leave many pronouns unmarked, so each looks
better than a user's text would. Three things keep that out of the weights. Each corpus gets an
offset of its own, which is then dropped. A weight cannot turn against its feature's meaning, and is
drawn toward what the links' confidences alone would say. And the slope and level are set on dev
corpora, which the network has not seen.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from anaphora import fitted
from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline
from anaphora.api.result import annotated
from anaphora.fitted import Feature, Scorer, Task
from anaphora.model import Annotated, Cache, Language, Span
from anaphora.rewriting import Choices
from anaphora.rewriting.chance import STORED, SUPPORT, TASKS, Features
from anaphora.rewriting.proposals import Proposer
from anaphora.rewriting.reasons import Reason
from anaphora.rewriting.rewriter import phrasing
from anaphora.text.zeros import at_verb
from anaphora.training.regression import fit_logistic

_PENALTY = 0.02
"""The precision of the Gaussian prior on each weight, for each mention that is judged."""
_REPEAT = 0.25
"""How much an edit counts that only `--every` makes."""
_FEWEST = 30
"""The dev mentions that it takes to fit a kind of edit."""
_OFFSET = 30.0
"""The value of a corpus's own feature, which is large so that the prior hardly holds its weight."""
_LEVELS = Task("levels", [Feature("slope", prior=1, sign=1), "neuter"])


class Corpus(NamedTuple):
    """Annotated documents to judge edits by."""

    documents: Iterable[Annotated]
    partial: bool = False
    """Whether its key leaves out mentions, so that only those it marks can be judged."""
    weight: float = 1.0


class Key:
    """The verdict of an annotated text on the names that are written into it."""

    def __init__(self, annotated: Annotated) -> None:
        document, annotation = annotated
        self.text = document.text
        self.entities = {at_verb(m, document): e.id for e in annotation for m in e.mentions}
        """The id of each mention's entity, by its characters."""
        self._sizes = Counter(self.entities.values())
        self._ends = {end for _, end in self.entities}
        self._spans = sorted(self.entities, key=lambda span: (span[0], -span[1]))

    def is_linked(self, span: Span) -> bool:
        """Whether these characters are a mention of an entity that has another."""
        return self._sizes[self.entities.get(span, "")] > 1

    def has_mention(self, *spans: Span) -> bool:
        """Whether a mention ends with one of these. A partial key lacks *Ada* in *Ada's son*."""
        return any(end in self._ends for _, end in spans)

    def around(self, start: int, end: int) -> str | None:
        """The entity of the smallest mention that holds these characters."""
        before = range(bisect_right(self._spans, start, key=lambda span: span[0]))
        spans = (self._spans[number] for number in reversed(before))
        return next((self.entities[span] for span in spans if end <= span[1]), None)

    def names(self, source: Span, mention: Span) -> bool:
        """Whether the words at `source` come from a mention of this mention's entity.

        The mention must be the smallest around them: *Ada* does not name *Ada's son*.
        """
        return mention in self.entities and self.around(*source) == self.entities[mention]


class Example(NamedTuple):
    """One name for one mention."""

    corpus: int
    partial: bool
    kind: str
    features: Features
    right: bool
    share: float
    """How much it counts. All the names for one mention share that mention's weight."""


def fit_edits(
    model: Path,
    language: Language,
    train: Sequence[Corpus],
    dev: Sequence[Corpus],
    cache: Cache | None = None,
) -> dict[str, int]:
    """Fit the chance of an edit, and store it in the model's folder.

    Args:
        model: The folder of an exported model, whose links are calibrated already.
        language: The language of the corpora.
        train: Corpora for the weights. If there is none, the weights in use are kept.
        dev: Corpora that the network has not learned, for the slope and the level.
        cache: Holds the encodings of texts that the model has read already.

    Returns:
        The number of dev examples for each kind of edit that was fitted. A kind with too few is
        left out, and `rewrite` borrows other weights for it.
    """
    pipeline = Pipeline(Options(language=language, model=model))

    def response(key: Annotated) -> Annotated:
        return annotated(pipeline.prepare(key.document, cache=cache).resolve())

    def gathered(corpora: Sequence[Corpus]) -> list[Example]:
        return [
            example
            for number, corpus in enumerate(corpora)
            for key in corpus.documents
            for example in examples(key, response(key), corpus, number)
        ]

    return store(model, language, gathered(train), gathered(dev))


def examples(
    annotated: Annotated, response: Annotated, corpus: Corpus, number: int
) -> Iterator[Example]:
    """The edits that could be made in one document, as far as its key can judge them."""
    key = Key(annotated)
    proposer = Proposer(phrasing(response, "brackets"), Choices(descriptions=True, every=True))
    for index in range(len(proposer.passage.tokens)):
        phrase, options = proposer.options(index)
        if phrase is None or isinstance(options, Reason):
            continue
        span = phrase.mention.start, phrase.mention.end
        weight = corpus.weight * (_REPEAT if proposer.context.is_repeat(phrase) else 1)
        for option in options:
            words = response.document.char_span(*option.label.words)
            source = option.label.source.mention.start, option.label.source.mention.end
            known = key.is_linked(span) if phrase.is_pronoun else span in key.entities
            if option.features and (
                not corpus.partial or (known and key.has_mention(words, source))
            ):
                right, share = key.names(words, span), weight / len(options)
                yield Example(number, corpus.partial, option.kind, option.features, right, share)


def store(
    model: Path, language: Language, train: Sequence[Example], dev: Sequence[Example]
) -> dict[str, int]:
    """The second half of `fit_edits`, from the examples to the model's folder."""
    counts = {}
    for kind, task in TASKS.items():
        taught = [e for e in train if e.kind == kind]
        # A partial key marks only the pronouns that have an antecedent, which would flatter.
        held = [e for e in dev if e.kind == kind and not (e.partial and kind == "pronoun")]
        if sum(e.share for e in held) < _FEWEST:
            continue
        counts[kind] = len(held)
        for variant in ("", STORED):
            if sum(e.share for e in taught) < _FEWEST:
                scorer = fitted.load(task, model, language, variant)
            else:
                scorer = _weighed(task, taught, variant)
            fitted.save(_calibrated(scorer, held), model, language, variant)
    return counts


def _weighed(task: Task, taught: Sequence[Example], variant: str) -> Scorer:
    unknown = [variant == STORED and name.startswith(SUPPORT) for name in task.columns]
    table = np.where(unknown, 0, task.table(e.features for e in taught))
    corpora = np.array([e.corpus for e in taught])
    offsets = _OFFSET * (corpora[:, None] == np.unique(corpora))
    wide = Task(task.name, [*task.features, *map(str, np.unique(corpora))])
    shares = [e.share for e in taught]
    right = [e.right for e in taught]
    found = fit_logistic(wide, np.hstack([table, offsets]), right, _PENALTY * sum(shares), shares)
    return Scorer(task, found.weights[: len(task.features)], found.bias)


def _calibrated(scorer: Scorer, held: Sequence[Example]) -> Scorer:
    """The scorer with its slope and level set anew, and a level of its own for *it*."""
    neuter = scorer.task.columns["neuter"]
    table = scorer.task.table(e.features for e in held)
    scores = (table @ scorer.weights)[:, 0]
    columns = np.column_stack([scores - scores.mean(), table[:, neuter]])
    found = fit_logistic(_LEVELS, columns, [e.right for e in held], 1.0, [e.share for e in held])
    slope, lower = found.weights[:, 0]
    weights = slope * scorer.weights
    weights[neuter] += lower
    return Scorer(scorer.task, weights, found.bias - slope * scores.mean())
