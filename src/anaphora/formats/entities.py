"""The `.entities` table of Propp and of BookNLP: a row for each mention, beside its text.

Their columns `byte_onset` and `byte_offset` count characters, despite their names. BookNLP has
them only in its `.tokens` table.
"""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from anaphora.formats.building import Collector, entity_type, unused_ids
from anaphora.formats.source import Block, Source, quoted, unix_lines
from anaphora.model import Annotated, Document, Form, InputError, Span
from anaphora.store.companions import companion
from anaphora.text.decoding import read_text
from anaphora.text.segmentation import from_words

_FORMS: dict[str, Form] = {"PROP": "name", "NOM": "nominal", "PRON": "pronoun"}
_WHOLE = re.compile(r"([0-9]{1,12})(?:\.0)?")
_NO_ENTITY = ("", "-1", "-1.0", "nan", "NaN", "None")


class _Row(NamedTuple):
    cells: dict[str, str]
    block: Block
    number: int

    def error(self, cause: str, remedy: str = "Mend or remove this row.") -> InputError:
        return self.block.error(cause, remedy, self.number)

    def whole(self, column: str) -> int:
        if match := _WHOLE.fullmatch(cell := self.cells.get(column, "")):
            return int(match[1])
        raise self.error(f"{column} is {quoted(cell) if cell else 'missing'}, not a whole number")

    def span(self) -> Span:
        return self.whole("byte_onset"), self.whole("byte_offset")


def blocks(source: Source) -> Iterator[Block]:
    """The table, with the `.txt` file beside it, if there is one, as its context."""
    text = companion(source.file, ".txt")
    context = read_text(text, source.encoding) if text else ""
    yield source.block(unix_lines(source.text()))._replace(context=context)


def parse(block: Block) -> Annotated:
    """Each row as a mention, in the entity that `COREF` or else `COREF_name` gives."""
    rows = list(_rows(block))
    readings = _readings(rows, block)
    fitting = (r for r in readings if all(map(_fits, rows, r[1], [r[0].text] * len(rows))))
    document, spans = next(fitting, readings[0])
    collector = Collector(document, block)
    loners = unused_ids("e", {row.cells.get("coref_name") for row in rows})
    for row, (start, end) in zip(rows, spans, strict=True):
        mention = _fits(row, (start, end), document.text) and collector.trimmed(start, end)
        if not mention:
            found = quoted(document.text[start:end])
            cause = f"this row says {quoted(_words(row))} but the text has {found} at {start}"
            raise row.error(cause, "Put the text that the table was made from beside it.")
        name = row.cells.get("coref_name", "")
        if (id := row.cells.get("coref", name)) in _NO_ENTITY:
            id = next(loners)
        elif "coref" in row.cells:
            id = str(row.whole("coref"))
        mention = replace(mention, form=_FORMS.get(row.cells.get("prop", "")))
        collector.add(id, mention, entity_type(row.cells.get("cat", "")))
        if name not in _NO_ENTITY:
            collector.names[id] = name.replace("_", " ")
    return Annotated(document, collector.annotation())


def _rows(block: Block) -> Iterator[_Row]:
    """BookNLP quotes no cell. Propp may, and then a cell can hold a tab or a line break."""
    lines = [line for line in block.content.split("\n") if line.strip()]
    bare = len({line.count("\t") for line in lines}) <= 1
    stream = io.StringIO(block.content)
    reader = csv.reader(stream, "excel-tab", quoting=csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL)
    titles: list[str] = []
    try:
        for written in reader:
            cells = [cell.strip(' "\x1a') for cell in written]
            if titles and any(cells):
                yield _Row(dict(zip(titles, cells, strict=False)), block, reader.line_num - 1)
            elif any(cells):
                titles = [cell.lower() for cell in cells]
    except csv.Error as error:
        cause = f"this row is malformed ({error})"
        raise block.error(cause, "Mend or remove it.", reader.line_num - 1) from None
    if {"byte_onset", "start_token"}.isdisjoint(titles):
        remedy = "The first row must name the columns, with tabs between them."
        raise block.error("this table has no column byte_onset or start_token", remedy)


def _readings(rows: list[_Row], block: Block) -> list[tuple[Document, list[Span]]]:
    """The texts that the offsets may count in, each with the span of every row."""
    on_characters = not rows or "byte_onset" in rows[0].cells
    table = companion(Path(block.path), ".tokens")
    if not (table or (block.context and on_characters)):
        lacking = "txt" if on_characters else "tokens"
        remedy = f"Keep NAME.{lacking} beside NAME.entities."
        raise InputError("this table needs a second file", remedy, block.path)
    if block.context and on_characters:
        spans = [row.span() for row in rows]
    else:
        words = list(_rows(Block(unix_lines(read_text(table or "")), 1, str(table), "")))
        ranges = [_range(row, len(words)) for row in rows]
        if not block.context:
            sentences = groupby(words, lambda word: word.cells.get("sentence_id"))
            forms = [[word.cells.get("word") or '"' for word in own] for _, own in sentences]
            document = from_words(forms, id=block.id)
            tokens = document.tokens
            return [(document, [(tokens[a].start, tokens[b].end) for a, b in ranges])]
        spans = [(words[a].span()[0], words[b].span()[1]) for a, b in ranges]
    # Python reads CRLF as one character, and may count a byte-order mark.
    return [
        (Document(text, block.id), [(start - shift, end - shift) for start, end in spans])
        for text in dict.fromkeys((block.context, unix_lines(block.context)))
        for shift in (0, 1)
    ]


def _range(row: _Row, count: int) -> Span:
    first, last = row.whole("start_token"), row.whole("end_token")
    if not first <= last < count:
        raise row.error(f"the tokens {first} to {last} are not among the {count:,} beside it")
    return first, last


def _words(row: _Row) -> str:
    return row.cells.get("sacr_text") or row.cells.get("text", "")


def _fits(row: _Row, span: Span, text: str) -> bool:
    """Whether the text has the row's words, which the table may have in lower case and spaced."""
    said, found = (re.sub(r"\W", "", own).casefold() for own in (_words(row), text[slice(*span)]))
    quoting = "text" in row.cells or "sacr_text" in row.cells
    return 0 <= span[0] < span[1] <= len(text) and (said == found or not quoting)
