"""Every corpus through every format and back, scored against itself."""

import io
import tempfile
import warnings
from dataclasses import replace
from pathlib import Path

from udapi.block.read.conllu import Conllu
from udapi.core.document import Document as Treebank

from anaphora.formats import dumps, read, write
from anaphora.model import Annotated, Document, Mention
from anaphora.scoring import count, total
from benchmarks.common import corpus, table

CORPORA = {
    "LitBank": ("litbank/train", "litbank/dev"),
    "GUM": ("gum/train", "gum/dev", "gum/noncommercial"),
    "OntoGUM": ("ontogum/train", "ontogum/dev"),
    "Democrat, training": ("democrat/train",),
    "Democrat, development": ("democrat/dev",),
    "French LitBank": ("fr-litbank/train", "fr-litbank/dev"),
    "*Indiana*": ("books",),
    "WinoBias": ("winobias",),
    "brat and GUM samples": ("samples",),
}
FORMATS = ("json", "conll", "conllu", "jsonlines", "muc", "tei", "sacr", "brat")
MEASURES = ("muc", "bcub", "ceafe")


def _mentions(documents: list[Annotated]) -> int:
    return sum(len(entity.mentions) for _, annotation in documents for entity in annotation)


def _trip(keys: list[Annotated], format: str) -> str:
    """The CoNLL score after the trip, with the number of mentions that were left out."""
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(record=True) as reports:
        warnings.simplefilter("always")
        write(keys, format, Path(folder, "out"))
        reported = any("left out" in str(report.message) for report in reports)
        back = {annotated.document.id: annotated for annotated in read(Path(folder, "out"))}
        counts = total(count(key, back[key.document.id], measures=MEASURES) for key in keys)
    if lost := _mentions(keys) - _mentions(list(back.values())):
        return f"{100 * counts.conll:.2f} ({lost} {'reported' if reported else 'LOST IN SILENCE'})"
    return "100" if counts.conll > 1 - 1e-12 else f"{100 * counts.conll:.3f}"


def _udapi_agrees(key: Annotated) -> bool:
    """Whether udapi finds the key's entities in CoNLL-U that is made without the file's lines."""
    plain = key._replace(document=replace(key.document, layout=None))
    treebank = Treebank()
    with warnings.catch_warnings(action="ignore"):
        Conllu(filehandle=io.StringIO(dumps([plain], "conllu"))).apply_on_document(treebank)
    theirs = [
        [
            "".join(word.form for word in mention.words if not word.is_empty())
            for mention in e.mentions
        ]
        for e in treebank.coref_entities
    ]
    document = key.document
    ours = [[_letters(document, mention) for mention in e.mentions] for e in key.annotation]
    return _sorted(theirs) == _sorted(ours)


def _letters(document: Document, mention: Mention) -> str:
    words = [document.tokens[index] for index in mention.token_indices(document)]
    return "".join(word.form for word in words if word.start < word.end) or mention.text


def _sorted(entities: list[list[str]]) -> list[list[str]]:
    return sorted(sorted("".join(text.split()) for text in entity) for entity in entities)


def round_trips() -> str:
    """A row for each corpus."""
    rows = []
    for name, folders in CORPORA.items():
        keys = [annotated for folder in folders for annotated in read(corpus(folder))]
        scores = [_trip(keys, format) for format in FORMATS]
        agreed = sum(map(_udapi_agrees, keys))
        rows.append([name, f"{_mentions(keys):,}", *scores, f"{agreed:,} of {len(keys):,}"])
    return table(["Corpus", "Mentions", *(f"`{name}`" for name in FORMATS), "udapi"], rows)


FIGURES = {"round-trips": round_trips}
