"""TEI in the style of Bruneseaux and Romary (1997): `rs` and `name`, joined by `key` or `link`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from anaphora.formats.building import Collector, components, entity_type, unused_ids
from anaphora.formats.fitting import Placed, labels, on_characters, report, uncrossed
from anaphora.formats.inline import Mark, escaped, interleave, name_in, start_tag
from anaphora.formats.source import Block, Layout, Slot, Source, layout_of, quoted, unix_lines
from anaphora.formats.tei_drama import turns_in
from anaphora.formats.tei_markup import DECLARATION, NAME, NAMESPACE, Element, Markup, take_apart
from anaphora.model import Annotated, Annotation, Document, warn

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_IDENTITY = ("coref", "ident")
_TARGETS = ("args", "targets", "target")
_ROOTS = ("TEI", "TEI.2")
_MEMBER = re.compile(r"<(/?)TEI(?:\.2)?(?:\s[^<>]*+)?>")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_BLANK_LINE = re.compile(r"(?<=\S)[^\S\n]*+\n[^\S\n]*+\n\s*+(?=\S)")


@dataclass(frozen=True)
class TeiLayout(Layout):
    """The file, and its markup apart from mentions and identity links."""

    markup: Markup


def blocks(source: Source) -> Iterator[Block]:
    """The whole file, or each `TEI` of a `teiCorpus`."""
    content = unix_lines(source.text())
    tags = list(_MEMBER.finditer(content)) if "<teiCorpus" in content else []
    if not tags or [tag[1] for tag in tags] != ["", "/"] * (len(tags) // 2):
        yield source.block(content)
        return
    line, position = 1, 0
    for opening, closing in zip(tags[::2], tags[1::2], strict=True):
        line, position = line + content.count("\n", position, opening.start()), opening.start()
        yield source.block(content[position : closing.end()], line)


def parse(block: Block) -> Annotated:
    """The text of the document, less its header, and its entities."""
    markup = take_apart(block)
    root = markup.root
    is_tei = root is not None and root.name in _ROOTS
    if (
        root
        and not is_tei
        and root.name not in ("text", "body", "div", "p")
        and not markup.mentions
    ):
        cause = f"this XML is not TEI: its root is <{root.name}> and it marks no mention"
        raise block.error(cause, "Save its text as plain text.", root.row)
    about = root.attributes if root and is_tei else {}
    id = about.get("n") or about.get("xml:id") or about.get("id") or block.id
    document = Document(markup.text, id, about.get("xml:lang"), turns=tuple(turns_in(markup)))
    annotation = _entities(markup, Collector(document, block), block)
    layout = TeiLayout(block.content, id, annotation, markup)
    return Annotated(replace(document, layout=layout), annotation)


def _targets(link: Element) -> list[str]:
    values = " ".join(link.attributes.get(name, "") for name in _TARGETS)
    return [target.removeprefix("#") for target in values.split()]


def _is_identity(link: Element) -> bool:
    return link.attributes.get("type", "").lower() in _IDENTITY


def _entities(markup: Markup, collector: Collector, block: Block) -> Annotation:
    mentions = markup.mentions
    roots = components(len(mentions), _links(markup, block))
    keys = {
        root: key
        for root, mention in zip(roots[::-1], mentions[::-1], strict=True)
        if (key := mention.attributes.get("key"))
    }
    spare = unused_ids("e", set(keys.values()))
    for element, root in zip(mentions, roots, strict=True):
        mention = collector.trimmed(element.start, element.end)
        if mention is None:
            raise block.error(f"this <{element.name}> holds no text", "Remove it.", element.row)
        if root not in keys:
            keys[root] = next(spare)
        if name := name_in(keys[root]):
            collector.names[keys[root]] = name
        attributes = {
            k: v for k, v in element.attributes.items() if k not in ("key", "id", "xml:id")
        }
        type = entity_type(attributes.get("type", ""))
        collector.add(keys[root], replace(mention, attributes=tuple(attributes.items())), type)
    return collector.annotation()


def _links(markup: Markup, block: Block) -> Iterator[tuple[int, int]]:
    """Pairs of mentions that share a key or a referent, or that an identity link joins."""
    first: dict[tuple[str, str], int] = {}
    for index, mention in enumerate(markup.mentions):
        for name in ("key", "ref"):
            if value := mention.attributes.get(name):
                yield index, first.setdefault((name, value), index)
    index_of = {id(mention): index for index, mention in enumerate(markup.mentions)}
    for link in markup.links:
        targets = _targets(link)
        for target in targets:
            # Other links may lead out of the file, which an address shows.
            if target not in markup.ids and (_is_identity(link) or NAME.fullmatch(target)):
                cause = f"this link points to {quoted(target)}, which is the id of no element"
                raise block.error(cause, "Mend or remove the link.", link.row)
        if not _is_identity(link):
            continue
        if not targets:
            raise block.error("this link has no target", "Give args, targets or target.", link.row)
        joined = [index_of[key] for t in targets if (key := id(markup.ids[t])) in index_of]
        if len(joined) < len(targets):
            place = f"{block.path}:{block.line + link.row}"
            warn(
                f"{place}: this link leads to an element other than rs or name, which is not read."
            )
        yield from pairwise(joined)


def render(annotated: Annotated, slot: Slot) -> str:
    """A TEI P5 document, with the other markup that the input had."""
    document = annotated.document
    layout = layout_of(document, TeiLayout)
    markup = layout.markup if layout else _paragraphs(annotated)
    root = markup.root
    is_p5 = root and root.name == "TEI" and root.attributes.get("xmlns") == NAMESPACE
    if layout and is_p5 and layout.holds(annotated):
        return _XML + DECLARATION.sub("", layout.content, 1).strip() + "\n"
    placed = uncrossed(document, "tei", on_characters(annotated, "tei"))
    marks, links = _mention_marks(annotated, placed, markup)
    content = _completed(document, markup, marks, links)
    if _FORBIDDEN.search(content):
        warn(f"{document.id}: tei cannot hold control characters; they are replaced.")
        content = _FORBIDDEN.sub(lambda match: " " if match[0].isspace() else "\ufffd", content)
    return _XML + content


def _paragraphs(annotated: Annotated) -> Markup:
    """A `p` between blank lines, except where a mention runs over one."""
    text = annotated.document.text
    mentions = annotated.annotation.mentions()[::-1]
    marks, reach = [Mark(0, "<p>")], 0
    for gap in _BLANK_LINE.finditer(text):
        while mentions and mentions[-1].start < gap.end():
            reach = max(reach, mentions.pop().end)
        if reach <= gap.start():
            marks += Mark(gap.start(), "</p>"), Mark(gap.end(), "<p>")
    marks.append(Mark(len(text), "</p>"))
    return Markup(text, marks=marks, depths=[1, 0] * (len(marks) // 2), has_paragraphs=True)


def _slots(place: Placed, offsets: list[int], depths: list[int]) -> tuple[int, int] | None:
    """Before which marks a mention opens and closes so that elements nest, if they can."""
    first, last = bisect_right(offsets, place.start), bisect_left(offsets, place.end)
    depth = min(depths[first : last + 1])
    while depths[first] > depth and first > 0 and offsets[first - 1] == place.start:
        first -= 1
    while depths[last] > depth and last < len(offsets) and offsets[last] == place.end:
        last += 1
    return (first, last) if depths[first] == depths[last] == depth else None


def _mention_marks(
    annotated: Annotated, placed: list[Placed], markup: Markup
) -> tuple[list[Mark], list[str]]:
    """The tags of the mentions, ranked to fall among the other marks, and the links."""
    offsets, depths = [mark.offset for mark in markup.marks], [0, *markup.depths]
    keys = labels(annotated, str.strip, "e")
    originals = {markup.span_of(element): element for element in markup.mentions}
    own_ids = {id(element): name for name, element in markup.ids.items()}
    spare = unused_ids("m", markup.ids)
    renamed: dict[str, str] = {}
    chains: dict[int, list[str]] = {}
    opening, closing, lost = [], [], []
    for place in placed:
        slots = _slots(place, offsets, depths)
        if slots is None:
            lost.append(place.mention)
            continue
        original = originals.pop((place.start, place.end), None)
        known = own_ids.get(id(original), "")
        renamed[known] = name = known if NAME.fullmatch(known) else next(spare)
        attributes = {"xml:id": name, "key": keys[id(place.entity)]}
        attributes |= {"type": place.entity.type} if place.entity.type else {}
        if original and place.mention.attributes:
            attributes |= {k: v for k, v in place.mention.attributes if k in original.attributes}
        element = original.name if original else "rs"
        opening.append(Mark(place.start, start_tag(element, attributes), slots[0] - 0.25))
        closing.append(Mark(place.end, f"</{element}>", slots[1] - 0.5))
        chains.setdefault(id(place.entity), []).append(name)
    report(annotated.document, "tei", "mentions that cross other elements", lost, "left out")
    links = [
        f'<link type="coref" target="#{later} #{earlier}"/>'
        for chain in chains.values()
        for earlier, later in pairwise(chain)
    ]
    return opening + closing[::-1], links + _other_links(annotated.document, markup, renamed)


def _other_links(document: Document, markup: Markup, renamed: dict[str, str]) -> list[str]:
    """The input's links of other types, where their mentions are still there."""
    mentions = {id(element) for element in markup.mentions}
    gone = {name for name, e in markup.ids.items() if id(e) in mentions and name not in renamed}
    others = [link for link in markup.links if not _is_identity(link)]
    kept = []
    for link in others:
        if gone.isdisjoint(targets := _targets(link)):
            attributes = {k: v for k, v in link.attributes.items() if k not in _TARGETS}
            pointers = (f"#{renamed.get(t, t)}" if t in markup.ids else t for t in targets)
            kept.append(start_tag("link", attributes | {"target": " ".join(pointers)}, "/>"))
    if len(kept) < len(others):
        warn(
            f"{document.id}: {len(others) - len(kept)} other links lost a mention and are left out."
        )
    return kept


def _completed(document: Document, markup: Markup, mentions: list[Mark], links: list[str]) -> str:
    """The marked text inside whichever of TEI's outer elements the input lacked."""
    marks = [mark._replace(rank=rank) for rank, mark in enumerate(markup.marks)]
    group = "".join(f"\n{link}" for link in links)
    standoff = f"<standOff>\n<linkGrp>{group}\n</linkGrp>\n</standOff>\n" if links else ""
    root = markup.root
    about = {"xmlns": NAMESPACE, "n": document.id}
    about |= {"xml:lang": document.language} if document.language else {}
    header = (
        f"\n<teiHeader>\n<fileDesc>\n<titleStmt><title>{escaped(document.id)}</title></titleStmt>\n"
        "<publicationStmt><p>Unpublished.</p></publicationStmt>\n"
        "<sourceDesc><p>Written by anaphora.</p></sourceDesc>\n</fileDesc>\n</teiHeader>\n"
    )
    if root and root.name in _ROOTS:
        top = markup.depths.index(1)
        end = markup.depths.index(0, top)
        if any("teiHeader" in mark.markup for mark in marks):
            header = ""
        marks[top] = marks[top]._replace(markup=start_tag("TEI", root.attributes | about) + header)
        marks[end] = marks[end]._replace(markup=f"\n{standoff}</TEI>\n")
        return interleave(document.text, [*marks, *mentions], escaped)
    body = interleave(document.text, [*marks, *mentions], escaped)
    outermost = root.name if root else ""
    if outermost not in ("text", "body"):
        body = body if markup.has_paragraphs else f"<p>{body}</p>"
        body = f'<body xml:space="preserve">{body}</body>'
    if outermost != "text":
        body = f"<text>\n{body}\n</text>"
    return f"{start_tag('TEI', about)}{header}{body}\n{standoff}</TEI>\n"
