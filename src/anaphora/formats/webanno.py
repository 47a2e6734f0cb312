"""WebAnno TSV 3, as INCEpTION reads and writes it. Entities are the chains of its chain layers."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from anaphora.formats.building import Collector, entity_type
from anaphora.formats.fitting import Placed, on_characters, report, segmented
from anaphora.formats.source import Block, Layout, Slot, layout_of, quoted
from anaphora.formats.utf16 import Utf16
from anaphora.formats.webanno_table import (
    Row,
    Sentence,
    Table,
    WebannoLayer,
    escape_text,
    escape_value,
    take_apart,
    unescape,
)
from anaphora.model import Annotated, Document, Span, Token, warn

_CHAIN_LAYER = "de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink"
_FEATURES = ("referenceType", "referenceRelation")
_STACKED = re.compile(r"(?:\\.|[^|])+")
_TYPE = re.compile(r"(.*)\[[0-9]+\]")
_LINK = re.compile(r"(.*)->([0-9]+)-([0-9]+)")


@dataclass(frozen=True)
class WebannoLayout(Layout):
    """The file, with the layers that we do not interpret."""

    table: Table


def parse(block: Block) -> Annotated:
    """The text with its tokens and sentences, and an entity for each chain."""
    table = take_apart(block)
    collector = Collector(_document(table, block.id), block)
    layers = [layer for layer in table.layers if layer.kind == "CH"]
    if not layers and any("coref" in layer.declaration.lower() for layer in table.layers):
        warn(f"{block.path} has no chain layer; coreference in spans and relations is not read.")
    ids: dict[tuple[WebannoLayer, str], str] = {}
    for layer in layers:
        for (chain, _), (start, end, values) in _links(table, layer, block).items():
            if not (mention := collector.trimmed(start, end)):
                warn(f"{block.path}: the chain link at {start} covers no text, and is not read.")
                continue
            attributes = {
                k: unescape(v) for k, v in zip(_FEATURES, values, strict=True) if v != "*"
            }
            collector.add(
                ids.setdefault((layer, chain), f"e{len(ids) + 1}"),
                replace(mention, attributes=tuple(attributes.items())),
                entity_type(attributes.get(_FEATURES[0], "")),
            )
    annotation = collector.annotation()
    layout = WebannoLayout(block.content, block.id, annotation, table)
    return Annotated(replace(collector.document, layout=layout), annotation)


def _document(table: Table, id: str) -> Document:
    sentences = [
        [Token(table.text[r.start : r.end], r.start, r.end) for r in rows if r.is_token]
        for _, rows in table.sentences
    ]
    stops = [*accumulate(map(len, sentences))]
    tokens = tuple(token for words in sentences for token in words)
    return Document(table.text, id, None, tokens, tuple(zip([0, *stops], stops, strict=False)))


def _links(
    table: Table, layer: WebannoLayer, block: Block
) -> dict[tuple[str, str], tuple[int, int, tuple[str, str]]]:
    """By its chain and its rank there, the characters and the two features of each link."""
    links: dict[tuple[str, str], tuple[int, int, tuple[str, str]]] = {}
    for row in (row for sentence in table.sentences for row in sentence.rows):
        cells = [row.cells[column] for column in layer.columns if row.cells[column] != "_"]
        if not cells:
            continue
        # The two columns come in either order, and not always in the header's.
        cells.sort(key=lambda cell: not cell.endswith("]"))
        types, relations = _STACKED.findall(cells[0]), _STACKED.findall(cells[-1])
        for label, relation in zip(types, relations, strict=False):
            type, link = _TYPE.fullmatch(label), _LINK.fullmatch(relation)
            if not type or not link or len(types) != len(relations):
                cause = f"cannot read {quoted(' '.join(cells))} as links of a chain"
                raise block.error(cause, "Write each as *[1] and *->1-2.", row.line)
            key = link[2], link[3]
            start, end, _ = links.get(key, (row.start, row.end, None))
            links[key] = min(start, row.start), max(end, row.end), (type[1], link[1])
    return links


def render(annotated: Annotated, slot: Slot) -> str:
    """The file with one chain layer, and with the span and relation layers that the input had."""
    layout = layout_of(annotated.document, WebannoLayout)
    if layout and layout.annotation == annotated.annotation:
        return layout.content.rstrip("\n") + "\n"
    table = layout.table if layout else _new_table(segmented(annotated.document))
    spans, chains, relations = (
        [layer for layer in table.layers if layer.kind == kind] for kind in ("SP", "CH", "RL")
    )
    name = chains[0].declaration.partition("|")[0] if chains else _CHAIN_LAYER
    chain = WebannoLayer("CH", "|".join([name, *_FEATURES]), range(0))
    lines = ["#FORMAT=WebAnno TSV 3.3"]
    lines += [f"#T_{layer.kind}={layer.declaration}" for layer in (*spans, chain, *relations)]
    lines.append("")
    marks = _marks(annotated, table)
    for sentence in table.sentences:
        lines += "", *sentence.comments
        for row in _with_sub_tokens(sentence.rows, marks, table.text):
            word = table.text[row.start : row.end]
            stack = marks.get(row.id.partition(".")[0], {}).get((row.start, row.end), [])
            links = ["|".join(values) for values in zip(*stack, strict=True)] or ["_", "_"]
            offsets = f"{row.units}-{row.units + Utf16(word).units(len(word))}"
            cells = [*_cells(row, spans), *links, *_cells(row, relations)]
            lines.append("\t".join([row.id, offsets, escape_text(word), *cells, ""]))
    return "\n".join(lines) + "\n"


def _cells(row: Row, layers: list[WebannoLayer]) -> list[str]:
    return [row.cells[column] if row.cells else "_" for layer in layers for column in layer.columns]


def _new_table(document: Document) -> Table:
    """A table of the text alone. Zeros have no row, and the words of a contraction share one."""
    text, utf16 = document.text, Utf16(document.text)
    sentences: list[Sentence] = []
    for first, stop in document.sentences:
        spans = dict.fromkeys((t.start, t.end) for t in document.tokens[first:stop])
        words = [(start, end) for start, end in spans if text[start:end].strip()]
        rows = [
            Row(f"{len(sentences) + 1}-{number}", start, end, utf16.units(start))
            for number, (start, end) in enumerate(words, 1)
        ]
        if rows:
            lines = text[rows[0].start : rows[-1].end].split("\n")
            sentences.append(Sentence([f"#Text={escape_text(line)}" for line in lines], rows))
    return Table([], sentences, text)


_Marks = dict[str, dict[Span, list[tuple[str, str]]]]
"""By a token's id and the characters of it that they cover, the two values of some links."""


def _marks(annotated: Annotated, table: Table) -> _Marks:
    tokens = [row for sentence in table.sentences for row in sentence.rows if row.is_token]
    starts, ends = [row.start for row in tokens], [row.end for row in tokens]
    chains = {id(entity): number for number, entity in enumerate(annotated.annotation, 1)}
    lengths = dict.fromkeys(chains, 0)
    marks: _Marks = {}
    lost = []
    for place in on_characters(annotated, "webanno"):
        covered = tokens[bisect_right(ends, place.start) : bisect_left(starts, place.end)]
        if not covered:
            lost.append(place.mention)
            continue
        lengths[id(place.entity)] += 1
        values = _values(place, chains[id(place.entity)], lengths[id(place.entity)])
        for row in covered:
            span = max(row.start, place.start), min(row.end, place.end)
            marks.setdefault(row.id, {}).setdefault(span, []).append(values)
    report(annotated.document, "webanno", "mentions that cover no token", lost, "left out")
    return marks


def _values(place: Placed, chain: int, rank: int) -> tuple[str, str]:
    attributes = {_FEATURES[0]: place.entity.type or ""} | dict(place.mention.attributes)
    type, relation = (escape_value(attributes.get(name, "")) or "*" for name in _FEATURES)
    return f"{type}[{chain}]", f"{relation}->{chain}-{rank}"


def _with_sub_tokens(rows: list[Row], marks: _Marks, text: str) -> Iterator[Row]:
    """The rows, with a sub-token added for each marked part of a token that has none yet."""
    families: dict[str, list[Row]] = {}
    for row in rows:
        families.setdefault(row.id.partition(".")[0], []).append(row)
    for id, family in families.items():
        yield from family
        token = family[0]
        missing = marks.get(id, {}).keys() - {(row.start, row.end) for row in family}
        for number, (start, end) in enumerate(sorted(missing), len(family)):
            units = token.units + Utf16(text[token.start : start]).units(start - token.start)
            yield Row(f"{id}.{number}", start, end, units)
