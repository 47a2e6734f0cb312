"""brat's standoff pair: the text in NAME.txt, and spans and relations in NAME.ann."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import NamedTuple

from anaphora.formats.building import IDENTITY, Collector, components, entity_type, unused_ids
from anaphora.formats.fitting import on_characters
from anaphora.formats.source import Block, Layout, Slot, Source, layout_of, quoted, unix_lines
from anaphora.formats.utf16 import Utf16
from anaphora.model import Annotated, Annotation, Document, InputError, Mention, Span, warn
from anaphora.store.companions import companion
from anaphora.text.decoding import read_text

_SPAN = re.compile(
    r"(T\S+)\s+(\S+) +([0-9]{1,12} +[0-9]{1,12}(?:;[0-9]{1,12} +[0-9]{1,12})*)(?:\s(.*))?"
)
_OTHER = re.compile(r"([RAMNE#][0-9]\S*|\*)\s+(\S[^\t]*)(?:\t.*)?")
_REFERENCE = re.compile(r"(?<=[ :])[TRE][0-9]+(?= |$)")
_NUMBERED = re.compile(r"(.+)-[0-9]+")
_LINE = re.compile(r"\S(?:[^\r\n\x0b\x0c\x1c-\x1e\x85\u2028\u2029]*\S)?")


class _Span(NamedTuple):
    """A `T` line."""

    id: str
    label: str
    parts: tuple[Span, ...]
    text: str | None
    row: int


class _Other(NamedTuple):
    """A relation, attribute, event or note."""

    id: str
    references: tuple[str, ...]
    is_identity: bool
    line: str
    row: int


@dataclass(frozen=True)
class BratLayout(Layout):
    """The `.ann` file, with the id and label of each mention and the lines that we do not read."""

    spans: dict[Mention, tuple[str, str]]
    others: tuple[_Other, ...]
    ids: frozenset[str]
    exact: bool
    """Whether the file's offsets are those of the text."""


def blocks(source: Source) -> Iterator[Block]:
    """The `.ann` file, with the `.txt` file beside it as its context."""
    text = companion(source.file, ".txt")
    if text is None:
        remedy = "Keep NAME.txt and NAME.ann side by side, and name the .ann file or the folder."
        raise InputError("brat needs a second file, with the text", remedy, source.path)
    yield source.block(unix_lines(source.text()))._replace(context=read_text(text, source.encoding))


def parse(block: Block) -> Annotated:
    """Each span as a mention. Only identity relations, such as `Coreference`, join them."""
    written, others = _lines(block)
    text, spans = _aligned(written, block)
    document = Document(text, block.id)
    collector = Collector(document, block)
    mentions = [_mention(span, collector, block) for span in spans]
    annotation, kept = _entities(spans, mentions, others, collector)
    layout = BratLayout(
        block.content,
        document.id,
        annotation,
        {mentions[index]: spans[index][:2] for index in kept},
        tuple(other for other in others if not other.is_identity),
        frozenset([*(span.id for span in spans), *(other.id for other in others)]),
        spans == written,
    )
    return Annotated(replace(document, layout=layout), annotation)


def _lines(block: Block) -> tuple[list[_Span], list[_Other]]:
    spans, others = [], []
    ids = set()
    for row, line in enumerate(block.content.split("\n")):
        if not (line := line.strip(" \t\x1a")):
            continue
        if match := _SPAN.fullmatch(line):
            edges = [int(edge) for edge in match[3].replace(";", " ").split()]
            parts = tuple(zip(edges[::2], edges[1::2], strict=True))
            spans.append(_Span(match[1], match[2], parts, match[4], row))
        elif match := _OTHER.fullmatch(line):
            references = tuple(_REFERENCE.findall(match[2]))
            identity = line[0] in "R*" and bool(IDENTITY.fullmatch(match[2].split()[0]))
            others.append(_Other(match[1], references, identity, line, row))
        else:
            remedy = "A span is written as T1, a tab, TYPE START END, a tab and its text."
            raise block.error(f"{quoted(line)} is not a line of brat", remedy, row)
        if match[1] in ids and match[1] != "*":
            raise block.error(f"the id {quoted(match[1])} is used twice", "Renumber it.", row)
        ids.add(match[1])
    for other in others:
        for reference in other.references:
            if reference not in ids:
                cause = f"{other.id} refers to {reference}, which is not in this file"
                raise block.error(cause, "Mend or remove the line.", other.row)
    return spans, others


def _aligned(spans: list[_Span], block: Block) -> tuple[str, list[_Span]]:
    """The text as it was when it was annotated, and the spans in its code points.

    Its line ends or its byte-order mark may have changed since, and tools in Java or JavaScript
    count UTF-16 units. The words that the spans quote tell which holds.
    """
    text = block.context
    readings = (text, unix_lines(text), unix_lines(text).replace("\n", "\r\n"))
    for in_units, shift, reading in product((False, True), (0, 1), readings):
        offset = Utf16(reading if in_units else "").offset
        moved = [
            span._replace(
                parts=tuple((offset(a - shift), offset(b - shift)) for a, b in span.parts)
            )
            for span in spans
        ]
        if all(_fits(span, reading) for span in moved):
            return reading, moved
    span = next(span for span in spans if not _fits(span, text))
    start, end = span.parts[0][0], span.parts[-1][1]
    cause = f"{span.id} says {quoted(span.text or '')} but the text has {quoted(text[start:end])}"
    remedy = f"Check the offsets {start} {end} against the .txt file ({len(text)} characters)."
    if Utf16(text).units(start) > start:
        remedy += " All must count code points, or all UTF-16 units, where an emoji takes two."
    raise block.error(cause, remedy, span.row)


def _fits(span: _Span, text: str) -> bool:
    if not all(0 <= start <= end <= len(text) for start, end in span.parts):
        return False
    found = "".join(text[start:end] for start, end in span.parts)
    return span.text is None or "".join(found.split()) == "".join(span.text.split())


def _mention(span: _Span, collector: Collector, block: Block) -> Mention:
    text = collector.document.text
    parts: list[Span] = []
    for start, end in sorted(span.parts):
        # brat cuts a span at each line end, which does not make it discontinuous.
        if parts and not text[parts[-1][1] : start].strip():
            parts[-1] = parts[-1][0], max(end, parts[-1][1])
        else:
            parts.append((start, end))
    mention = collector.characters(parts[0][0], parts[-1][1], parts)
    if not mention.text.strip():
        raise block.error(f"{span.id} covers no text", "Remove it.", span.row)
    return replace(mention, attributes=(("label", span.label),))


def _entities(
    spans: list[_Span], mentions: list[Mention], others: list[_Other], collector: Collector
) -> tuple[Annotation, list[int]]:
    """The entities, and which spans stand for their mentions."""
    index_of = {span.id: index for index, span in enumerate(spans)}
    links = [
        link
        for other in others
        if other.is_identity
        for link in pairwise(index_of[id] for id in other.references if id in index_of)
    ]
    # LitBank marks a mention twice: with its type, and with its entity as in Emma-0.
    numbered = {
        i: name for i, span in enumerate(spans) if (name := _NUMBERED.fullmatch(span.label))
    }
    typed = {mention: i for i, mention in enumerate(mentions) if i not in numbered}
    twins = {index: typed[mentions[index]] for index in numbered if mentions[index] in typed}
    if 2 * len(twins) <= len(numbered):
        numbered, twins = {}, {}
    first: dict[str, int] = {}
    links += [(index, first.setdefault(spans[index].label, index)) for index in numbered]
    roots = components(len(spans), [*links, *twins.items()])
    kept = sorted(set(range(len(spans))) - set(twins), key=lambda i: (spans[i].parts[0][0], i))
    ids: dict[int, str] = {}
    for index in kept:
        id = ids.setdefault(roots[index], f"e{len(ids) + 1}")
        collector.add(id, mentions[index], entity_type(spans[index].label))
    for index, name in numbered.items():
        collector.names[ids[roots[index]]] = " ".join(name[1].replace("_", " ").split())
    return collector.annotation(), kept


def render(annotated: Annotated, slot: Slot) -> str:
    """The `.ann` file, with a `Coreference` relation from each mention to the one before it."""
    document = annotated.document
    layout = layout_of(document, BratLayout)
    if layout and layout.exact and layout.annotation == annotated.annotation:
        return "".join(f"{line}\n" for line in layout.content.split("\n") if line.strip())
    known = dict(layout.spans) if layout else {}
    taken = layout.ids if layout else frozenset()
    span_ids, link_ids = unused_ids("T", taken), unused_ids("R", taken)
    spans: dict[str, str] = {}
    links = []
    previous: dict[int, str] = {}
    for _, _, mention, entity in on_characters(annotated, "brat", parts=True):
        type = re.sub(r"\W", "_", entity.type or "Mention")
        name, label = known.pop(mention) if mention in known else (next(span_ids), type)
        fragments = [
            line
            for start, end in mention.parts or ((mention.start, mention.end),)
            for line in _LINE.finditer(document.text, start, end)
        ]
        offsets = ";".join(f"{line.start()} {line.end()}" for line in fragments)
        text = " ".join(line[0] for line in fragments)
        spans[name] = f"{name}\t{type if _NUMBERED.fullmatch(label) else label} {offsets}\t{text}"
        if id(entity) in previous:
            links.append(f"{next(link_ids)}\tCoreference Arg1:{name} Arg2:{previous[id(entity)]}")
        previous[id(entity)] = name
    others = _surviving(document, layout.others, set(spans)) if layout else []
    return "".join(f"{line}\n" for line in (*spans.values(), *links, *others))


def _surviving(document: Document, others: tuple[_Other, ...], present: set[str]) -> list[str]:
    """The lines that we do not read, less those that would refer to something gone."""
    kept = []
    # Events refer to spans, relations to both, and attributes and notes to any of them.
    for other in sorted(others, key=lambda other: (other.id[0] != "E", other.id[0] != "R")):
        if present.issuperset(other.references):
            present.add(other.id)
            kept.append(other)
    if lost := len(others) - len(kept):
        warn(f"{document.id}: {lost} other brat lines lost a mention and are left out.")
    return [other.line for other in sorted(kept, key=lambda other: other.row)]
