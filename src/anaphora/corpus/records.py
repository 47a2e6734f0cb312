"""Users' own JSON Lines and CSV, where one field holds the text and the others are kept."""

import csv
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from anaphora.formats import format_for_suffix, records
from anaphora.formats.source import Block, Source, quoted
from anaphora.model import InputError, warn
from anaphora.text.decoding import LARGEST_TEXT
from anaphora.text.spelling import folded

HEADER_LINES = 20
"""A table's header must end within so many lines."""

DAMAGE = re.compile("[\0\udc80-\udcff]")
"""Bytes that are no text, as `surrogateescape` decodes them."""

_DAMAGED = "this record holds bytes that are not UTF-8 text", "Mend or remove it."
_DELIMITERS = ",;\t|"
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')
_WELL_QUOTED = re.compile(r'[^"]*| *"(?:[^"]|"")*+"')
_PUNCTUATION = re.compile(r"[\s{,:]*")


@dataclass(frozen=True)
class Record:
    """An object or a row. Values are held as JSON source, so that no number is ever rounded."""

    fields: dict[str, str]
    text_field: str
    row: "Row | None" = None

    def get(self, name: str) -> Any:
        """A field's value, or None. The cells of a table are strings."""
        return json.loads(self.fields.get(name, "null"))


class Row(NamedTuple):
    """A table's row as it was written, less its line end."""

    content: str
    header: "Header"
    bare: bool
    """Whether the table has no quoting, so that a double quote is a character like any other."""


class Entry(NamedTuple):
    """A record with a text, and where it stands."""

    record: Record
    text: str
    id: str
    line: int


class Header(NamedTuple):
    """A table's first row."""

    columns: dict[str, str]
    """The title of each column, by a name that is unique."""
    delimiter: str
    padded: bool
    """Whether spaces follow the delimiters."""
    text_field: str
    first_line: int
    last_line: int


def header_of(source: Source, text_field: str) -> Header | None:
    """The header of a table, or None for JSON. The source is left at its start."""
    sample = source.stream.read(1000)
    source.stream.seek(0)
    if not sample.strip() or _JSON.match(sample) or format_for_suffix(source.path) == "json":
        return None
    csv.field_size_limit(LARGEST_TEXT)
    lines = [f"{line}\n" for _, line in islice(source.lines(), HEADER_LINES)]
    source.stream.seek(0)
    tabbed = Path(source.path).suffix.lower() == ".tsv"
    found: list[str] = []
    for mark in sorted(_DELIMITERS, key=lambda mark: not (tabbed and mark == "\t")):
        reader = csv.reader(lines, delimiter=mark, skipinitialspace=True)
        widest, first = 0, 1
        for titles in reader:
            columns = named_columns(titles)
            alike = [name for name in columns if folded(name) == folded(text_field)]
            # A title is narrower than the header, and a row of data is no wider.
            width = sum(bool(title.strip()) for title in titles)
            if width > widest:
                if alike:
                    name = text_field if text_field in alike else alike[0]
                    # Only a header with a space after every delimiter tells a padded table.
                    unquoted = re.sub(r'"[^"]*"', "", lines[first - 1].rstrip(f" \n{mark}"))
                    padded = 0 < unquoted.count(mark) == unquoted.count(f"{mark} ")
                    return Header(columns, mark, padded, name, first, reader.line_num)
                if not widest and len(titles) > len(found):
                    found = titles
                widest = width
            first = reader.line_num + 1
    raise InputError(
        f"there is no column {quoted(text_field)}",
        "--text-field takes JSON Lines, or CSV with a header; this begins with "
        f"{', '.join(map(quoted, found[:20]))}.",
        source.path,
    )


def entries(source: Source, text_field: str) -> Iterator[Entry | InputError]:
    """Each record of a file, or what is wrong with it."""
    if header := header_of(source, text_field):
        yield from _rows(source, header)
        return
    for block in records.blocks(source):
        try:
            yield _object(block, source.id, text_field)
        except InputError as error:
            yield error


def named_columns(titles: list[str]) -> dict[str, str]:
    """The titles of a table, each by a name that is unique."""
    columns: dict[str, str] = {}
    for title in titles:
        name = title
        while name in columns:
            name += "_"
        columns[name] = title
    return columns


def _object(block: Block, stem: str, text_field: str) -> Entry:
    if DAMAGE.search(block.content):
        raise block.error(*_DAMAGED)
    values = records.load(block)
    if text_field not in values:
        remedy = f"Its fields are {', '.join(map(quoted, islice(values, 20))) or 'none'}."
        raise block.error(f"this record has no field {quoted(text_field)}", remedy)
    text = records.typed(values[text_field], str, f"the field {quoted(text_field)}", block)
    id = values.get("id")
    id = str(id) if type(id) in (str, int) else ""
    record = Record(dict(_members(block.content)), text_field)
    return Entry(record, text, id or f"{stem}-{block.number}", block.line)


def _members(content: str) -> Iterator[tuple[str, str]]:
    """The names of a valid object, each with its value as it was written."""
    decoder = json.JSONDecoder()

    def skip(offset: int) -> int:
        match = _PUNCTUATION.match(content, offset)
        return match.end() if match else offset

    start = skip(0)
    while content[start] != "}":
        name, end = decoder.raw_decode(content, start)
        start = content.index(":", end) + 1
        while content[start].isspace():
            start += 1
        _, end = decoder.raw_decode(content, start)
        yield name, content[start:end].replace("\n", "")
        start = skip(end)


def _is_bare(source: Source, header: Header) -> bool:
    """Whether this is TSV without quoting, as `cut` and databases write it.

    There a line is a row, and a double quote may stand anywhere. With quoting, quotes wrap whole
    cells, and a line that has some but is no whole row belongs to a cell with a break or a tab.
    """
    votes, width = 0, len(header.columns)
    for number, line in source.lines() if header.delimiter == "\t" else ():
        if number == header.first_line and line.startswith('"'):
            break  # A writer that quotes titles quotes cells.
        if number > header.last_line and '"' in line:
            cells = line.split("\t")
            if len(cells) != width or (width == 1 and line.count('"') % 2):
                votes -= 2
            elif not all(map(_WELL_QUOTED.fullmatch, cells)):
                votes += 1
            elif '""' in line:
                votes -= 1
    source.stream.seek(0)
    return votes > 0


def _rows(source: Source, header: Header) -> Iterator[Entry | InputError]:
    bare = _is_bare(source, header)
    above = [source.stream.readline() for _ in range(header.last_line)][: header.first_line - 1]
    if any(line.strip(_DELIMITERS + " \r\n") and not line.startswith("sep=") for line in above):
        warn(
            f"{source.path}: what stands above the header on line {header.first_line} is left out."
        )
    written: list[str] = []

    def lines() -> Iterator[str]:
        for line in source.stream:
            written.append(line)
            yield line

    reader = csv.reader(
        lines(),
        delimiter=header.delimiter,
        skipinitialspace=header.padded,
        quoting=csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL,
        strict=True,
    )
    names = list(header.columns)
    id_field = next((name for name in names if folded(name) == "id"), "id")
    needed = names.index(header.text_field) + 1
    number = 0
    while True:
        line = header.last_line + reader.line_num + 1
        written.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            number += 1
            last = header.last_line + reader.line_num
            lost = f", which spoils all up to line {last}" if last > line else ""
            remedy = "Put the cell in double quotes, and double those inside it."
            yield InputError(f"this row is malformed ({error}){lost}", remedy, source.path, line)
            continue
        if not "".join(cells).strip(" \t\x1a"):
            continue
        number += 1
        if any(map(DAMAGE.search, cells)):
            yield InputError(*_DAMAGED, source.path, line)
            continue
        if len(cells) < needed or "".join(cells[len(names) :]).strip():
            cause = f"this row has {len(cells)} of {len(names)} cells"
            remedy = f"Give every cell, in double quotes if it holds {header.delimiter!r}."
            yield InputError(cause, remedy, source.path, line)
            continue
        values = dict(zip(names, cells + [""] * len(names), strict=False))
        fields = {name: json.dumps(cell, ensure_ascii=False) for name, cell in values.items()}
        id = values.get(id_field, "").strip() or f"{source.id}-{number}"
        content = "".join(written).rstrip("\r\n") + header.delimiter * (len(names) - len(cells))
        # Empty cells beyond the header are dropped, so that ours stand under their titles.
        for _ in cells[len(names) :]:
            content = content.rpartition(header.delimiter)[0]
        record = Record(fields, header.text_field, Row(content, header, bare))
        yield Entry(record, values[header.text_field], id, line)
