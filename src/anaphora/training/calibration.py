"""Fitting the confidence of an exported model to a dev corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from anaphora import fitted
from anaphora.api.options import Options
from anaphora.engines.learned.confidence import LINKS
from anaphora.engines.learned.engine import LearnedEngine
from anaphora.engines.learned.folder import describe
from anaphora.model import Annotated, Annotation, Cache, Document, Mention
from anaphora.scoring import CONLL, count, total
from anaphora.text.segmentation import segment
from anaphora.text.zeros import verb_of
from anaphora.training.corpora import annotated_documents
from anaphora.training.recipe import CorpusEntry
from anaphora.training.regression import fit_logistic

_PENALTY = 10.0
"""Keeps the weights near the uncalibrated ones when the corpus is small."""


def link_outcomes(key: Annotation, response: Annotation, document: Document) -> dict[Mention, bool]:
    """For each linked mention, whether the key puts it with the mention before it."""

    def place(mention: Mention) -> object:
        if mention.start == mention.end:
            return verb_of(mention, document)
        return document.token_span(mention.start, mention.end)

    entities = {place(m): e.id for e in key for m in e.mentions}
    outcomes = {}
    for entity in response:
        found = [(m, entities.get(place(m))) for m in entity.mentions]
        for (_, before), (mention, own) in pairwise(found):
            outcomes[mention] = own is not None and own == before
    return outcomes


def calibrate(
    folder: Path, dev: Sequence[CorpusEntry], cache: Cache | None = None
) -> dict[str, float]:
    """Fit each scheme's confidence and store it. Gives each corpus's CoNLL F1.

    A `cache` keeps the encodings for the fits that follow.
    """
    about = describe(folder)
    rows: dict[tuple[str, str], list[tuple[dict[str, float], bool]]] = {}
    scores = {}
    for corpus in dev:
        language = corpus.language or about.language
        options = Options(scheme=corpus.scheme, model=folder)
        engine, settings = LearnedEngine(options.setup(language)), options.settings(language)
        counts = []
        for key in annotated_documents(corpus):
            document = segment(key.document, language)
            for heard in _versions(document):
                linker = engine.link(engine.prepare(heard, cache=cache), settings, explain=True)
                response = engine.resolution(linker, singletons=False).annotation
                if heard is document:
                    counts.append(count(key, Annotated(key.document, response), measures=CONLL))
                for mention, right in link_outcomes(key.annotation, response, document).items():
                    # A link that the speakers settle has no probability to calibrate.
                    if mention in linker.features:
                        own = rows.setdefault((language, corpus.scheme), [])
                        own.append((linker.features[mention], right))
        scores[corpus.path] = total(counts).conll
    for (language, scheme), found in rows.items():
        features, outcomes = zip(*found, strict=True)
        scorer = fit_logistic(
            LINKS, LINKS.table(features), outcomes, _PENALTY, bias_penalty=_PENALTY
        )
        fitted.save(scorer, folder, language, scheme)
    return scores


def _versions(document: Document) -> Iterator[Document]:
    """A document, and a dialogue again without its speakers, which is how many come."""
    yield document
    if document.turns or any(token.speaker for token in document.tokens):
        tokens = tuple(token._replace(speaker=None) for token in document.tokens)
        yield replace(document, tokens=tokens, turns=(), paragraphs=())
