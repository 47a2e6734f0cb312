"""The jsonlines of e2e-coref and its heirs: words, and clusters with inclusive ends."""

import json
from dataclasses import dataclass, replace

from anaphora.formats import records
from anaphora.formats.building import Collector
from anaphora.formats.fitting import on_words, tokenised
from anaphora.formats.records import blocks, typed
from anaphora.formats.source import Block, Layout, Slot, layout_of
from anaphora.formats.treebank import speaker_of
from anaphora.model import Annotated, warn
from anaphora.text.segmentation import from_words

__all__ = ["blocks", "parse", "render"]


@dataclass(frozen=True)
class JsonlinesLayout(Layout):
    """The object, with the fields that we do not interpret."""


def parse(block: Block) -> Annotated:
    """A document and its clusters."""
    record = records.load(block)
    if "sentences" not in record and "doc_key" not in record:
        raise records.foreign(record, block)
    sentences = _table(record.get("sentences"), "sentences", block)
    if not all(word.strip() for words in sentences for word in words):
        sentences = [[word if word.strip() else "_" for word in words] for words in sentences]
    speakers = None
    if record.get("speakers"):
        names = _table(record["speakers"], "speakers", block)
        if [*map(len, names)] != [*map(len, sentences)]:
            raise block.error(
                '"speakers" is not shaped like "sentences"', "Give one for each word."
            )
        speakers = [[speaker_of(name) for name in row] for row in names]
    id = records.identifier(record, "doc_key", block) or block.id
    document = from_words(sentences, speakers, id)
    field = "clusters" if "clusters" in record else "predicted_clusters"
    if field == "clusters" and "predicted_clusters" in record:
        warn(f'{block.path} has both "clusters" and "predicted_clusters"; only the first is read.')
    collector = Collector(document, block)
    for number, cluster in enumerate(records.optional(record, field, list, block) or (), 1):
        for span in typed(cluster, list, f"cluster {number}", block):
            first, last = records.pair(span, "the mention", len(document.tokens) - 1, block)
            collector.add(f"e{number}", collector.tokens([(first, last + 1)]))
    annotation = collector.annotation()
    layout = JsonlinesLayout(block.content, id, annotation)
    return Annotated(replace(document, layout=layout), annotation)


def _table(value: object, name: str, block: Block) -> list[list[str]]:
    rows = typed(value, list, f'"{name}"', block)
    table = []
    for number, row in enumerate(rows, 1):
        row = typed(row, list, f'item {number} of "{name}"', block)
        if name == "speakers":
            row = [
                "-" if cell is None else str(cell) if type(cell) is int else cell for cell in row
            ]
        for cell in row:
            if type(cell) is not str:
                typed(cell, str, f'a word in item {number} of "{name}"', block)
        table.append(row)
    return table


def render(annotated: Annotated, slot: Slot) -> str:
    """One line, with any other fields that the input had."""
    layout = layout_of(annotated.document, JsonlinesLayout)
    record = json.loads(layout.content.strip(" \t\x1a")) if layout else {}
    if str(record.get("doc_key")) != annotated.document.id:
        record["doc_key"] = annotated.document.id
    if layout and layout.holds(annotated):
        return records.dump(record)
    fitted = tokenised(annotated, "jsonlines", fixed=layout is not None)
    sentences, placed = on_words(fitted, "jsonlines")
    if layout is None:
        record["sentences"] = [[token.form for token in words] for words in sentences]
        if any(token.speaker for words in sentences for token in words):
            record["speakers"] = [[token.speaker or "-" for token in words] for words in sentences]
    clusters: dict[int, list[list[int]]] = {}
    for place in placed:
        clusters.setdefault(id(place.entity), []).append([place.start, place.end - 1])
    return records.dump(record | {"clusters": list(clusters.values())})
