"""CoNLL-U with CorefUD's entities."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from anaphora.formats import treebank
from anaphora.formats.corefud import (
    FIELDS,
    entity_ids,
    entity_values,
    misc_cell,
    read_entities,
    relinked,
)
from anaphora.formats.fitting import report, tokenised
from anaphora.formats.source import Block, Layout, Slot, Source, layout_of, quoted
from anaphora.model import Annotated, Document, Span, Token

_COMMENT = re.compile(
    r"#\s*(newdoc|newpar|global\.Entity|speaker|language)\b(?:\s+id)?\s*(?:=(.*))?$"
)


@dataclass(frozen=True)
class ConlluLayout(Layout):
    """The lines of a document, and which of them hold its tokens."""

    rows: tuple[int, ...]
    fields: str | None
    """The `global.Entity` declaration in force."""
    number: int


def _comment(line: str) -> tuple[str, str]:
    match = _COMMENT.match(line.strip()) if "#" in line[:8] else None
    return (match[1], (match[2] or "").strip()) if match else ("", "")


def blocks(source: Source) -> Iterator[Block]:
    """The sentences from one `# newdoc` to the next, each time with the declaration in force."""
    lines: list[str] = []
    first, last_row, named = 1, None, False
    inherited = declared = None
    for number, line in source.lines():
        name, _ = _comment(line)
        if name == "newdoc" and (last_row is not None or named):
            cut = len(lines) if last_row is None else last_row + 1
            yield _block(source, lines[:cut], first, inherited)
            lines, first, last_row, inherited = lines[cut:], first + cut, None, declared
        named |= name == "newdoc"
        if name == "global.Entity":
            declared = line
        elif line.strip() and not line.lstrip().startswith("#"):
            last_row = number - first
        lines.append(line)
    if last_row is not None or named:
        yield _block(source, lines, first, inherited)


def _block(source: Source, lines: list[str], first: int, inherited: str | None) -> Block:
    return source.block("\n".join(lines), first)._replace(context=inherited or "")


def parse(block: Block) -> Annotated:
    """A document with its trees and entities."""
    declared = {"global.Entity": _comment(block.context)[1]}
    sentences = []
    rows: list[tuple[int, list[str]]] = []
    speaker, opens = None, False
    for row, line in enumerate([*block.content.split("\n"), ""]):
        line = line.strip(" \t\x1a")
        if line.startswith("#"):
            name, value = _comment(line)
            opens |= name == "newpar"
            speaker = treebank.speaker_of(value) if name == "speaker" else speaker
            declared[name] = value
            if name == "global.Entity" and not {"eid", "GRP"} & set(value.split("-")):
                raise block.error("this declaration has no eid", f"Write {FIELDS}.", row)
        elif line:
            rows.append((row, _cells(line, block, row)))
        elif rows:
            sentences.append(treebank.Sentence(rows, speaker, opens))
            rows, speaker, opens = [], None, False
    document, lines = treebank.assemble(sentences, declared.get("newdoc") or block.id, block)
    cells = dict(row for sentence in sentences for row in sentence.rows)
    fields = declared["global.Entity"] or None
    annotation = read_entities(document, [(n, cells[n]) for n in lines], fields or FIELDS, block)
    layout = ConlluLayout(
        block.content, document.id, annotation, tuple(lines), fields, block.number
    )
    return Annotated(
        replace(document, language=declared.get("language"), layout=layout), annotation
    )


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
    layout = layout_of(annotated.document, ConlluLayout)
    if layout is None:
        annotated = _with_whole_mentions(tokenised(annotated, "conllu", fixed=False))
        values = entity_values(annotated, FIELDS, entity_ids(annotated, FIELDS, slot.position))
        return "\n".join(_new_lines(annotated, values)) + "\n"
    lines = layout.content.split("\n")
    fields = layout.fields or (FIELDS if annotated.annotation else None)
    distinct = "eid" not in (fields or "") or slot.position in (0, 1, layout.number)
    if not (layout.holds(annotated) and distinct):
        ids = entity_ids(annotated, fields or FIELDS, slot.position)
        now = {entity.mentions: ids[id(entity)] for entity in annotated.annotation}
        renamed = {old.id: now[old.mentions] for old in layout.annotation if old.mentions in now}
        values = entity_values(tokenised(annotated, "conllu", fixed=True), fields or FIELDS, ids)
        for row, value in zip(layout.rows, values, strict=True):
            *cells, misc = _split(lines[row])
            items = list(relinked(misc.split("|"), renamed))
            lines[row] = "\t".join([*cells, misc_cell(items, value)])
    named = slot.position > 0 or layout.id != annotated.document.id
    lines = _with_header(lines, annotated.document.id if named else None, fields, layout, slot)
    return "\n".join(lines).strip("\n") + "\n\n"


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
        lines.insert(top, f"# newdoc id = {_one_line(id)}")
    elif id is not None and at is not None and comments[at][1] != id:
        lines[at] = f"# newdoc id = {_one_line(id)}"
    return lines


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _with_whole_mentions(annotated: Annotated) -> Annotated:
    """The document with sentences joined wherever a mention runs from one into the next."""
    document = annotated.document
    starts = {first for first, _ in document.sentences}
    crossed, crossing = set(), []
    for mention in annotated.annotation.mentions():
        words = mention.token_indices(document)
        if words and (inner := starts.intersection(range(words[0] + 1, words[-1] + 1))):
            crossed |= inner
            crossing.append(mention)
    if not crossed:
        return annotated
    report(document, "conllu", "mentions that cross sentences", crossing, "kept by joining these")
    kept = [first not in crossed for first, _ in document.sentences]
    rank = [0, *accumulate(kept)]
    sentences = _ranges(sorted(starts - crossed), len(document.tokens))
    paragraphs = _ranges([rank[a] for a, _ in document.paragraphs if kept[a]], len(sentences))
    document = replace(document, sentences=sentences, paragraphs=paragraphs)
    return Annotated(document, annotated.annotation)


def _ranges(starts: list[int], stop: int) -> tuple[Span, ...]:
    return tuple(zip(starts, [*starts[1:], stop], strict=False))


def _new_lines(annotated: Annotated, values: list[str]) -> Iterator[str]:
    document = annotated.document
    tokens = document.tokens
    yield f"# newdoc id = {_one_line(document.id)}"
    yield f"# global.Entity = {FIELDS}"
    if document.language:
        yield f"# language = {_one_line(document.language)}"
    openers = {first for first, _ in document.paragraphs}
    spacing = _spacing(document, {document.sentences[first][0] for first in openers})
    for number, (first, stop) in enumerate(document.sentences):
        if number in openers:
            yield "# newpar"
        yield f"# sent_id = {'_'.join(document.id.replace('/', '_').split())}-{number + 1}"
        if tokens[first].speaker:
            yield f"# speaker = {_one_line(tokens[first].speaker or '')}"
        yield f"# text = {_one_line(document.text[tokens[first].start : tokens[stop - 1].end])}"
        ids = _row_ids(tokens, first, stop)
        for (start, end), group in groupby(range(first, stop), lambda i: tokens[i][1:3]):
            indices = list(group)
            items = spacing.get(start, []) if start < end else []
            if start < end and len(indices) > 1:
                surface = _one_line(document.text[start:end])
                cells = [f"{ids[indices[0]]}-{ids[indices[-1]]}", surface, *"_" * 7]
                yield "\t".join([*cells, misc_cell(items, "")])
                items = []
            for index in indices:
                cells = _word_cells(tokens[index], ids, index)
                yield "\t".join([*cells, misc_cell(items, values[index])])
        yield ""
    if not document.sentences:
        yield ""


def _spacing(document: Document, openers: set[int]) -> dict[int, list[str]]:
    """By a token's offset, the MISC items that restore the white space around it."""
    text = document.text
    starts = {first for first, _ in document.sentences}
    spacing: dict[int, list[str]] = {}
    previous = None
    usual = " "
    for index, token in enumerate([*document.tokens, Token("", len(text), len(text) + 1)]):
        if index in starts:
            usual = treebank.usual_gap(index in openers, bool(openers))
        if token.start == token.end or (previous and token.start < previous.end):
            continue
        gap = text[previous.end if previous else 0 : token.start]
        usual = "" if index == len(document.tokens) else usual
        if previous is None and gap:
            spacing[token.start] = [f"SpacesBefore={treebank.escape_spaces(gap)}"]
        elif previous and gap != usual:
            item = f"SpacesAfter={treebank.escape_spaces(gap)}" if gap else "SpaceAfter=No"
            spacing.setdefault(previous.start, []).append(item)
        previous, usual = token, " "
    return spacing


def _row_ids(tokens: tuple[Token, ...], first: int, stop: int) -> dict[int, str]:
    ids = {}
    word = empty = 0
    for index in range(first, stop):
        if tokens[index].start < tokens[index].end:
            word, empty = word + 1, 0
        else:
            empty += 1
        ids[index] = f"{word}.{empty}" if empty else str(word)
    return ids


def _word_cells(token: Token, ids: dict[int, str], index: int) -> list[str]:
    """The first nine columns. Without a tree every word hangs from the root, as tools expect."""
    lemma, upos, feats, head, deprel = token.syntax or ("_", "_", "_", None, "_")
    parent = "0" if head is None else ids.get(head, "0")
    tree = ["_", "_", deprel] if token.start == token.end else [parent, deprel, "_"]
    cells = [ids[index], token.form, lemma, upos, "_", feats, *tree]
    return [_one_line(cell) or "_" for cell in cells]
