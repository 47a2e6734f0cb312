"""Every corpus through every format and back, scored against itself."""

import io
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from udapi.block.read.conllu import Conllu
from udapi.core.document import Document as Treebank

from anaphora.formats import FORMATS as FILES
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
FORMATS = ("json", "conll", "conllu", "jsonlines", "muc", "tei", "sacr", "brat", "webanno")
MEASURES = ("muc", "bcub", "ceafe")
WHOLE = frozenset({"100", "same"})


def _mentions(documents: list[Annotated]) -> int:
    return sum(len(entity.mentions) for _, annotation in documents for entity in annotation)


def _trip(keys: list[Annotated], format: str) -> str:
    """The CoNLL score after the trip, with the number of mentions that were left out."""
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(record=True) as reports:
        warnings.simplefilter("always")
        write(keys, format, Path(folder, "out"), folder=FILES[format].single)
        reported = any("left out" in str(report.message) for report in reports)
        back = {annotated.document.id: annotated for annotated in read(Path(folder, "out"))}
        counts = total(count(key, back[key.document.id], measures=MEASURES) for key in keys)
    if lost := _mentions(keys) - _mentions(list(back.values())):
        return f"{100 * counts.conll:.3f} ({lost} {'reported' if reported else 'LOST IN SILENCE'})"
    return "100" if counts.conll > 1 - 1e-12 else f"{100 * counts.conll:.3f}"


def _udapi(keys: list[Annotated]) -> str:
    """How many entities udapi finds word for word in one CoNLL-U file, made without any layout."""
    plain = [key._replace(document=replace(key.document, layout=None)) for key in keys]
    treebank = Treebank()
    with warnings.catch_warnings(action="ignore"):
        Conllu(filehandle=io.StringIO(dumps(plain, "conllu"))).apply_on_document(treebank)
    theirs = _tally(
        ("".join(word.form for word in m.words if not word.is_empty()) for m in entity.mentions)
        for entity in treebank.coref_entities
    )
    ours = _tally(
        (_letters(document, mention) for mention in entity.mentions)
        for document, annotation in keys
        for entity in annotation
    )
    return "same" if theirs == ours else f"{(theirs & ours).total():,} of {ours.total():,}"


def _letters(document: Document, mention: Mention) -> str:
    words = [document.tokens[index] for index in mention.token_indices(document)]
    return "".join(word.form for word in words if word.start < word.end) or mention.text


def _tally(entities: Iterable[Iterable[str]]) -> Counter[tuple[str, ...]]:
    return Counter(tuple(sorted("".join(text.split()) for text in entity)) for entity in entities)


def round_trips() -> str:
    """The corpora and formats in which a trip loses anything."""
    rows = []
    for name, folders in CORPORA.items():
        keys = [annotated for folder in folders for annotated in read(corpus(folder))]
        scores = [_trip(keys, format) for format in FORMATS]
        rows.append([name, f"{_mentions(keys):,}", *scores, _udapi(keys)])
    header = ["Corpus", "Mentions", *(f"`{name}`" for name in FORMATS), "udapi"]
    lossy = [row for row in rows if not WHOLE.issuperset(row[2:])]
    shown = [n for n in range(len(header)) if n < 2 or any(row[n] not in WHOLE for row in lossy)]
    return table([header[n] for n in shown], [[row[n] for n in shown] for row in lossy])


FIGURES = {"round-trips": round_trips}
