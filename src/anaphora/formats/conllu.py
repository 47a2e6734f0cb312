"""CoNLL-U with CorefUD's entities."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from anaphora.formats import conllu_plus, treebank
from anaphora.formats.conllu_lines import new_lines, sentence_id
from anaphora.formats.corefud import (
    FIELDS,
    entity_ids,
    entity_values,
    misc_cell,
    read_entities,
    relinked,
)
from anaphora.formats.empty_nodes import with_new_nodes
from anaphora.formats.fitting import single_line, tokenised
from anaphora.formats.source import Block, Layout, Slot, Source, layout_of, quoted
from anaphora.model import Annotated, warn
from anaphora.text.zeros import with_empty_nodes

_COMMENT = re.compile(
    r"#\s*(newdoc|newpar|sent_id|global\.(?:Entity|columns)|speaker|language)\b(?:\s+id)?"
    r"\s*(?:=(.*))?$"
)
_OTHER_LINKS = {
    **dict.fromkeys(("Split", "ElementOf"), "split antecedents"),
    **dict.fromkeys(("Bridge", "BRIDGING"), "bridges"),
}
_PLAIN_ID = re.compile(r"s?[0-9]+")


@dataclass(frozen=True)
class ConlluLayout(Layout):
    """The lines of a document, and which of them hold its tokens."""

    rows: tuple[int, ...]
    fields: str | None
    """The `global.Entity` declaration in force."""
    number: int


@dataclass(frozen=True)
class PlusLayout(Layout):
    """A document in CoNLL-U Plus, which is written anew as plain CoNLL-U."""

    unread: tuple[str, ...]
    """The columns of its own that hold something, apart from `IDENTITY`."""


def _comment(line: str) -> tuple[str, str]:
    match = _COMMENT.match(line.strip()) if "#" in line[:8] else None
    return (match[1], (match[2] or "").strip()) if match else ("", "")


def blocks(source: Source) -> Iterator[Block]:
    """The sentences from one `# newdoc` to the next, with the declarations that they inherit."""
    lines: list[str] = []
    first, last_row, named = 1, None, False
    inherited = ""
    declared: dict[str, str] = {}
    for number, line in source.lines():
        name, _ = _comment(line)
        if name == "newdoc" and (last_row is not None or named):
            cut = len(lines) if last_row is None else last_row + 1
            yield source.block("\n".join(lines[:cut]), first)._replace(context=inherited)
            lines, first, last_row = lines[cut:], first + cut, None
            inherited = "\n".join(declared.values())
        named |= name == "newdoc"
        if name.startswith("global."):
            declared[name] = line
        elif line.strip() and not line.lstrip().startswith("#"):
            last_row = number - first
            if "(EntityID=" in line and "global.columns" not in declared:
                declared["global.columns"] = f"# global.columns = {' '.join(conllu_plus.UNIVERSAL)}"
                inherited += f"\n{declared['global.columns']}"
        lines.append(line)
    if last_row is not None or named:
        yield source.block("\n".join(lines), first)._replace(context=inherited)


def parse(block: Block) -> Annotated:
    """A document with its trees and entities."""
    declared = dict(map(_comment, block.context.split("\n")))
    sentences = list(_sentences(block, declared))
    document, lines = treebank.assemble(sentences, declared.get("newdoc") or block.id, block)
    cells = dict(row for sentence in sentences for row in sentence.rows)
    rows = [(number, cells[number]) for number in lines]
    fields = declared.get("global.Entity") or None
    columns = _own_columns(declared)
    if columns and any(cells[10] != "_" for _, cells in rows):
        annotation = conllu_plus.read_identity(document, rows, block)
    else:
        annotation = read_entities(document, rows, fields or FIELDS, block)
    layout: Layout
    if columns:
        unread = tuple(sorted({name for _, cells in rows for name in cells[11:]}))
        layout = PlusLayout("", document.id, annotation, unread)
        if unread and not annotation:
            warn(f"{document.id} has no IDENTITY or Entity; {', '.join(unread)} is not read.")
    else:
        layout = ConlluLayout(
            block.content, document.id, annotation, tuple(lines), fields, block.number
        )
    return Annotated(
        replace(document, language=declared.get("language"), layout=layout), annotation
    )


def _own_columns(declared: dict[str, str]) -> tuple[str, ...]:
    """The declared columns, unless they are the standard ten."""
    columns = tuple(declared.get("global.columns", "").split())
    return () if columns == conllu_plus.STANDARD else columns


def _sentences(block: Block, declared: dict[str, str]) -> Iterator[treebank.Sentence]:
    """The sentences. `declared` is filled with the last value of each comment that we read."""
    rows: treebank.Rows = []
    speaker, opens, begun, columns = None, False, False, _own_columns(declared)
    for row, line in enumerate([*block.content.split("\n"), ""]):
        line = line.strip(" \t\x1a")
        begun |= bool(rows)
        if line.startswith("#"):
            name, value = _comment(line)
            opens |= name == "newpar"
            speaker = treebank.speaker_of(value) if name == "speaker" else speaker
            if name == "global.columns" and begun:
                raise block.error("this declaration is inside a document", "Move it up.", row)
            if name == "global.Entity" and not {"eid", "GRP"} & set(value.split("-")):
                raise block.error("this declaration has no eid", f"Write {FIELDS}.", row)
            declared[name] = value
            columns = _own_columns(declared)
        elif line and columns:
            rows.append((row, conllu_plus.split(line, columns, block, row)))
        elif line:
            rows.append((row, _cells(line, block, row)))
        elif rows:
            if columns:
                conllu_plus.renumber(rows)
            yield treebank.Sentence(rows, speaker, opens)
            rows, speaker, opens = [], None, False


def _split(line: str) -> list[str]:
    line = line.strip(" \t\x1a")
    cells = line.split("\t")
    return cells if len(cells) == 10 else treebank.spaced_cells(line.replace("\t", " "), 10)


def _cells(line: str, block: Block, row: int) -> list[str]:
    cells = _split(line)
    if len(cells) != 10 or line.count("\t") > 9 or not cells[1].strip():
        found = line.count("\t") + 1 if "\t" in line else len(cells)
        cause = f"{quoted(line)} has {found} columns" if found != 10 else "this word is empty"
        raise block.error(cause, "CoNLL-U has ten, with _ in the empty ones.", row)
    if "-" in cells[0] and treebank.misc_value(cells[9], "Entity"):
        cause = "a multiword token cannot open or close a mention"
        raise block.error(cause, "Move Entity to its words.", row)
    return cells


def render(annotated: Annotated, slot: Slot) -> str:
    """The document's own lines with new entities, or else lines made from its text."""
    document = annotated.document
    layout = layout_of(document, ConlluLayout)
    if layout is None:
        if (plus := layout_of(document, PlusLayout)) and plus.unread:
            warn(f"{document.id}: conllu leaves out {', '.join(plus.unread)}.")
        return "\n".join(new_lines(annotated, slot.position)) + "\n"
    lines = layout.content.split("\n")
    fields = layout.fields or (FIELDS if annotated.annotation else None)
    distinct = "eid" not in (fields or "") or slot.position in (0, 1, layout.number)
    if not (layout.holds(annotated) and distinct):
        ids = entity_ids(annotated, fields or FIELDS, slot.position)
        now = {entity.mentions: ids[id(entity)] for entity in annotated.annotation}
        renamed = {old.id: now[old.mentions] for old in layout.annotation if old.mentions in now}
        whole = with_empty_nodes(tokenised(annotated, "conllu", fixed=True))
        # The entities are new objects once zeros have their nodes.
        ids = {id(new): ids[id(old)] for old, new in zip(annotated[1], whole[1], strict=True)}
        values = entity_values(whole, fields or FIELDS, ids)
        lines, rows = with_new_nodes(lines, layout.rows, document.tokens, whole.document.tokens)
        for row, value in zip(rows, values, strict=True):
            *cells, misc = _split(lines[row])
            items = list(relinked(misc.split("|"), renamed))
            lines[row] = "\t".join([*cells, misc_cell(items, value)])
    if slot.position not in (0, 1, layout.number) or (slot.position and layout.id != document.id):
        lines = [_with_own_id(line, document.id, layout.id != document.id) for line in lines]
    named = slot.position > 0 or layout.id != document.id
    lines = _with_header(lines, document.id if named else None, fields, layout, slot)
    return "\n".join(lines).strip("\n") + "\n\n"


def _with_own_id(line: str, document: str, renamed: bool) -> str:
    """The line, with the document's id before a `sent_id` that another file may have too."""
    name, value = _comment(line)
    if name == "sent_id" and (renamed or _PLAIN_ID.fullmatch(value)):
        return f"# sent_id = {sentence_id(document, value)}"
    return line


def _with_header(
    lines: list[str], id: str | None, fields: str | None, layout: ConlluLayout, slot: Slot
) -> list[str]:
    """The lines with `id` after `# newdoc`, and `fields` declared."""
    comments = [_comment(line) for line in lines]
    names = [name for name, _ in comments]
    top = next(row for row, line in enumerate(lines) if line.strip())
    at = names.index("newdoc") if "newdoc" in names else None
    inherited = fields == layout.fields and slot.position == layout.number
    if fields and "global.Entity" not in names and not inherited:
        lines.insert(top if at is None else at + 1, f"# global.Entity = {fields}")
    if id is not None and at is None:
        lines.insert(top, f"# newdoc id = {single_line(id)}")
    elif id is not None and at is not None and comments[at][1] != id:
        lines[at] = f"# newdoc id = {single_line(id)}"
    return lines


def other_links(annotated: Annotated) -> set[str]:
    """Which of `split antecedents` and `bridges` a document's CoNLL-U file marks."""
    if layout := layout_of(annotated.document, ConlluLayout):
        names = set(re.findall(r"[\t|](Bridge|Split)(?:Ante)?=[^\s|<]+<", layout.content))
    elif plus := layout_of(annotated.document, PlusLayout):
        mentions = annotated.annotation.mentions()
        names = {*plus.unread, *(name for mention in mentions for name, _ in mention.attributes)}
    else:
        return set()
    return {_OTHER_LINKS[name] for name in names & _OTHER_LINKS.keys()}
