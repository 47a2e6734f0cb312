"""Both sizes of model in each language but English. The large one is set up on first need."""

from functools import cache
from typing import NamedTuple

from anaphora import formats, lang
from anaphora.model import Annotated, Annotation
from benchmarks.accuracy import conll, resolved
from benchmarks.common import corpus, table, tokens_only
from benchmarks.rewriting import HEADER, judged, row


class DevSet(NamedTuple):
    """A corpus, and how its field scores it."""

    title: str
    path: str
    language: str
    scheme: str = "all"
    match: str = "exact"
    singletons: bool = False


SETS = (
    DevSet("Democrat", "democrat/dev", "fr", singletons=True),
    DevSet("fr-litbank, `characters`", "fr-litbank/dev", "fr", "characters", singletons=True),
    DevSet("AnCora, head match", "ancora/dev.conllu", "es", match="head"),
    DevSet("Potsdam", "potsdam/dev.jsonlines", "de"),
    DevSet("OpenBoek", "openboek/dev.jsonlines", "nl"),
    DevSet("RuCor, not trained on", "other-languages/ru.jsonlines", "ru"),
    DevSet("Corref-PT, not trained on", "other-languages/pt.jsonlines", "pt"),
)


@cache
def score(dev: DevSet, model: str) -> str:
    """CoNLL F1 from tokens and sentences alone."""
    if model == "small" and dev.language not in lang.served():
        return "–"
    keys = list(formats.read(corpus(dev.path)))
    plain = [Annotated(tokens_only(document), Annotation()) for document, _ in keys]
    found = resolved(plain, "--lang", dev.language, "--scheme", dev.scheme, "--model", model)
    return conll(keys, found, match=dev.match, singletons=dev.singletons)


def accuracy() -> str:
    rows = [
        [
            lang.name(dev.language),
            dev.title,
            "with" if dev.singletons else "without",
            *(score(dev, model) for model in ("small", "large")),
        ]
        for dev in SETS
    ]
    return table(["Language", "Set", "Singletons", "Small", "Large"], rows)


def german_edits() -> str:
    """The edits of `rewrite` at the default confidence. Errors were read on the first half only."""
    texts = judged("potsdam/dev.jsonlines", "de", "large")
    halves = {"Half that was read": texts[::2], "Other half": texts[1::2], "**Both**": texts}
    rows = [row(name, half) for name, half in halves.items()]
    # The column for English *it* has no place here.
    return table(["Potsdam", *HEADER[:2], HEADER[3]], [[*cells[:3], cells[4]] for cells in rows])


FIGURES = {"languages": accuracy, "german-edits": german_edits}
