"""Label Studio's JSON: a list of tasks, whose labelled spans are joined by relations."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple

from anaphora.formats import records
from anaphora.formats.building import IDENTITY, Collector, components, entity_type
from anaphora.formats.catalogue import Role
from anaphora.formats.fitting import on_characters
from anaphora.formats.records import Record, optional, typed
from anaphora.formats.source import Block, Layout, Slot, layout_of, quoted, unix_lines
from anaphora.formats.utf16 import Utf16
from anaphora.model import Annotated, Document, Mention, Span, warn
from anaphora.text.terminal import first_few

HEAD, BETWEEN, TAIL = "[\n", ",", "]\n"
blocks = records.blocks

_IGNORED = re.compile(r"\s|\\[nr]")
"""Label Studio may quote a line break as its escape."""


class _Region(NamedTuple):
    id: str
    span: Span
    text: str | None
    label: str


@dataclass(frozen=True)
class TaskLayout(Layout):
    """The task, with what its project calls the text and the labels."""

    field: str
    from_name: str
    to_name: str
    unread: int
    """How many of its results are neither mentions nor their links."""


def parse(block: Block, role: Role | None = None) -> Annotated:
    """A task's annotation, or else its prediction. As a `response`, the prediction comes first."""
    task = records.load(block)
    data = typed(task.get("data"), dict, 'the task\'s "data"', block)
    id = records.identifier(data, "document_id", block) or records.identifier(task, "id", block)
    id = id or block.id
    results = [typed(item, dict, "a result", block) for item in _results(task, role, id, block)]
    marked = [item for item in results if item.get("type") == "labels"]
    regions = [_region(item, number, block) for number, item in enumerate(marked)]
    names = marked[0] if marked else {}
    field, text, spans = _aligned(data, str(names.get("to_name")), regions, block)
    collector = Collector(Document(text, id), block)
    links = _links(results, regions, id, block)
    entities: dict[int, str] = {}
    roots = components(len(regions), links)
    for span, region, root in sorted(zip(spans, regions, roots, strict=True), key=lambda r: r[0]):
        if mention := collector.trimmed(*span):
            entity = entities.setdefault(root, f"e{len(entities) + 1}")
            mention = replace(mention, attributes=(("label", region.label),))
            collector.add(entity, mention, entity_type(region.label))
        else:
            warn(f"{id}: the region {quoted(region.id)} covers no text, and is left out.")
    annotation = collector.annotation()
    tags = str(names.get("from_name", "label")), str(names.get("to_name", "text"))
    unread = len(results) - len(regions) - len(links)
    layout = TaskLayout(block.content, id, annotation, field, *tags, unread)
    return Annotated(replace(collector.document, layout=layout), annotation)


def _results(task: Record, role: Role | None, id: str, block: Block) -> list[Any]:
    """The results of the one annotation or prediction that is read."""
    kinds = ["annotations", "completions", "predictions"]
    for kind in kinds[:: -1 if role == "response" else 1]:
        # An export may list predictions by their numbers alone.
        listed = (own for own in optional(task, kind, list, block) or () if isinstance(own, dict))
        if done := [own for own in listed if not own.get("was_cancelled")]:
            truth = [own for own in done if own.get("ground_truth")]
            if len(done) > 1 and not truth:
                warn(f"{id}: of {len(done)} {kind}, none the ground truth, the last is read.")
            return optional((truth or done)[-1], "result", list, block) or []
    return []


def _region(item: Record, number: int, block: Block) -> _Region:
    value = typed(item.get("value"), dict, "a region's value", block)
    span = records.pair([value.get("start"), value.get("end")], "the region", 10**12, block)
    labels = optional(value, "labels", list, block) or ["Mention"]
    id = records.identifier(item, "id", block) or f"#{number + 1}"
    return _Region(id, span, optional(value, "text", str, block), str(labels[0]))


def _aligned(
    data: Record, to_name: str, regions: list[_Region], block: Block
) -> tuple[str, str, list[Span]]:
    """The field with the text, that text, and the regions in its code points.

    The words that the regions quote tell the field, and whether they count UTF-16 units.
    """
    fields = [name for name, value in data.items() if isinstance(value, str)]
    fields.sort(key=lambda name: (name != to_name, name != "text", -len(data[name])))
    if not fields:
        raise block.error("this task has no text", "Export a project that labels a Text.")
    for field, in_units, joined in product(fields, (False, True), (False, True)):
        text = unix_lines(data[field]) if joined else data[field]
        offset = Utf16(text if in_units else "").offset
        spans = [(offset(region.span[0]), offset(region.span[1])) for region in regions]
        if all(_fits(region, span, text) for region, span in zip(regions, spans, strict=True)):
            return field, text, spans
    text = data[fields[0]]
    region = next(region for region in regions if not _fits(region, region.span, text))
    raise block.error(
        f"the region {quoted(region.id)} says {quoted(region.text or '')} but the text has "
        f"{quoted(text[slice(*region.span)])} at {region.span[0]}",
        "The task must hold the text that was labelled, and not its address.",
    )


def _fits(region: _Region, span: Span, text: str) -> bool:
    found = _IGNORED.sub("", text[slice(*span)])
    return span[1] <= len(text) and (region.text is None or _IGNORED.sub("", region.text) == found)


def _links(results: list[Record], regions: list[_Region], id: str, block: Block) -> list[Span]:
    """The pairs of regions that a relation joins, if it has no label or one of identity."""
    numbers = {region.id: number for number, region in enumerate(regions)}
    links, others = [], Counter[str]()
    for item in results:
        if item.get("type") != "relation":
            continue
        one, other = (str(item.get(end)) for end in ("from_id", "to_id"))
        labels = [str(label) for label in optional(item, "labels", list, block) or ()]
        if labels and not any(map(IDENTITY.fullmatch, labels)):
            others[labels[0]] += 1
        elif one in numbers and other in numbers:
            links.append((numbers[one], numbers[other]))
        else:
            cause = f"a relation leads to {quoted(other if one in numbers else one)}, no region"
            raise block.error(cause, "Mend or remove it.")
    if others:
        named = first_few([quoted(label) for label in others])
        warn(f"{id}: {others.total()} relations are no coreference and join nothing: {named}.")
    return links


def render(annotated: Annotated, slot: Slot) -> str:
    """A task on one line. An engine's result is a prediction, and any other an annotation."""
    document = annotated.document
    layout = layout_of(document, TaskLayout)
    task = records.load(Block(layout.content, 1, "", "")) if layout else {"data": {}}
    if layout and layout.holds(annotated) and slot.signature is None:
        return records.dump(task)
    task["data"] |= {layout.field if layout else "text": document.text, "document_id": document.id}
    result = _written(annotated, *((layout.from_name, layout.to_name) if layout else ()))
    if slot.signature:
        task["predictions"] = [{"model_version": slot.signature, "result": result}]
    else:
        task["annotations"] = [{"result": result}]
        if layout and layout.unread:
            warn(f"{document.id}: {layout.unread} results that are no coreference are left out.")
    return records.dump(task)


def _written(annotated: Annotated, from_name: str = "label", to_name: str = "text") -> list[Record]:
    """A region for each mention, and a relation from it to the one before it in its entity."""
    regions: list[Record] = []
    relations: list[Record] = []
    previous: dict[int, str] = {}
    for start, end, mention, entity in on_characters(annotated, "labelstudio"):
        name, text = f"m{len(regions) + 1}", annotated.document.text[start:end]
        value = {"start": start, "end": end, "text": text, "labels": [_label(mention, entity.type)]}
        tags = {"from_name": from_name, "to_name": to_name}
        regions.append({"id": name, **tags, "type": "labels", "value": value})
        if before := previous.get(id(entity)):
            ends = {"from_id": name, "to_id": before}
            relations.append({**ends, "type": "relation", "direction": "right", "labels": []})
        previous[id(entity)] = name
    return regions + relations


def _label(mention: Mention, type: str | None) -> str:
    """The label that a file gave it, as long as that still tells its entity's type."""
    label = dict(mention.attributes).get("label")
    return label if label and entity_type(label) in (type, None) else type or "Mention"
