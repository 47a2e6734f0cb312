"""What a run makes of each result: a file format, a text, or the user's record with more fields."""

import csv
import io
import json
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from anaphora import formats
from anaphora.api.options import Options
from anaphora.api.result import Result, annotated
from anaphora.corpus.inputs import Documents, Task
from anaphora.corpus.journal import Content
from anaphora.corpus.records import Header, Record
from anaphora.formats.csv import inert
from anaphora.formats.records import dump
from anaphora.formats.suffixes import content_for_suffix
from anaphora.formats.writer import as_writer
from anaphora.model import require_extra, warn
from anaphora.report import writer_for

_PREFIX = "anaphora_"


class Shape(NamedTuple):
    """How the documents of a product make up a file."""

    name: str
    head: str = ""
    tail: str = ""
    spaced: bool = False
    """Whether a blank line stands between two documents."""
    single: bool = False
    """Whether a file can hold only one document."""
    harmless: bool = False
    """Whether it has already been made safe for a terminal."""
    content: str | None = None
    """What one such file holds, for `check_suffix`, where `name` does not say it."""
    between: str = ""
    """What stands between two documents, such as the comma in a list."""


class Product(Protocol):
    """The last step of a worker's job. It must pickle, and to the same bytes in a later run."""

    @property
    def shape(self) -> Shape: ...

    def render(self, result: Result, task: Task) -> Mapping[str, Content]:
        """A document's output, less the head and tail, by file suffix."""


@dataclass(frozen=True)
class Formatted:
    """One of the file formats."""

    format: str

    @property
    def shape(self) -> Shape:
        writer = as_writer(writer_for(self.format))
        single = formats.FORMATS[self.format].single
        return Shape(self.format, writer.head, writer.tail, single=single, between=writer.between)

    def render(self, result: Result, task: Task) -> dict[str, str]:
        format, writer = formats.FORMATS[self.format], writer_for(self.format)
        if format.single:
            return formats.render_files(annotated(result), writer, result.signature)
        content = formats.render(annotated(result), writer, result.signature, task.position)
        return {format.suffixes[0]: content}


@dataclass(frozen=True)
class BookNLP:
    """The four files of BookNLP. `options` choose the parser."""

    options: Options

    @property
    def shape(self) -> Shape:
        return Shape("booknlp", single=True)

    def render(self, result: Result, task: Task) -> dict[str, str]:
        from anaphora.api.novel import booknlp_of

        return booknlp_of(result, self.options)


@dataclass(frozen=True)
class Prose:
    """Text for people. A document that is alone in its file comes out exactly as given."""

    text: Callable[[Result], str]
    harmless: bool = False

    @property
    def shape(self) -> Shape:
        return Shape("text", spaced=True, harmless=self.harmless)

    def render(self, result: Result, task: Task) -> dict[str, str]:
        return {".txt": self.text(result)}


Fields = Callable[[Result, Record], Mapping[str, object]]


@dataclass(frozen=True)
class ExtendedObjects:
    """Each record as a JSON object with more fields. None of its own is overwritten."""

    fields: Fields

    @property
    def shape(self) -> Shape:
        return Shape("json")

    def render(self, result: Result, task: Task) -> dict[str, str]:
        assert task.record
        return {".jsonl": with_fields(task.record, self.fields(result, task.record))}


def with_fields(record: Record, fields: Mapping[str, object]) -> str:
    """A record as a line of JSON, with its own fields as they were written and then these."""
    own = record.fields
    added = {free_name(name, own): value for name, value in fields.items()}
    kept = "".join(f"{_json(name)}: {value}, " for name, value in own.items())
    return f"{{{kept}{dump(added).removeprefix('{')}"


@dataclass(frozen=True)
class ExtendedRows:
    """Each row with more cells, where what is no string stands as JSON."""

    fields: Fields
    header: Header
    added: tuple[str, ...]

    @property
    def shape(self) -> Shape:
        titles = self.header.columns
        names = [*titles.values(), *(free_name(name, titles) for name in self.added)]
        # The user's rows come back as they were, so a padded table must still read as one.
        gap = self.header.delimiter + " " * self.header.padded
        head = gap.join(self._row([n])[:-2] if n else "" for n in names) + "\r\n"
        return Shape("csv", head, content="tsv" if self.header.delimiter == "\t" else None)

    def render(self, result: Result, task: Task) -> dict[str, str]:
        assert task.record
        cells: list[str] = []
        fields = self.fields(result, task.record)
        for value in map(fields.get, self.added):
            if isinstance(value, str):
                # The user's own cells stay as they were, and no new formula is made.
                cells.append(value if value == result.text else str(inert(value)))
            else:
                cells.append("" if value is None else _json(value))
        delimiter, row = self.header.delimiter, task.record.row
        if row and (row.header.delimiter, *row.header.columns) == (delimiter, *self.header.columns):
            ours = delimiter.join(cells) + "\r\n" if row.bare else self._row(cells)
            line = row.content + delimiter + ours
        else:
            line = self._row([*(_cell(task.record, name) for name in self.header.columns), *cells])
        return {".tsv" if delimiter == "\t" else ".csv": line}

    def _row(self, cells: Iterable[object]) -> str:
        line = io.StringIO()
        csv.writer(line, delimiter=self.header.delimiter).writerow(cells)
        return line.getvalue()


@dataclass(frozen=True)
class ParquetRows:
    """Each record or document as a row with the columns `added`, for `write_parquet`."""

    fields: Fields
    added: tuple[str, ...]
    copied: bool
    """Whether the user's own columns are copied from Parquet inputs, and need not travel."""

    @property
    def shape(self) -> Shape:
        return Shape("parquet")

    def render(self, result: Result, task: Task) -> dict[str, str]:
        record = task.record or Record({"id": _json(result.id), "text": _json(result.text)}, "text")
        fields = self.fields(result, record)
        row = {
            "row": [task.path, task.line],
            "own": {} if self.copied else {name: record.get(name) for name in record.fields},
            "added": {name: fields.get(name) for name in self.added},
        }
        return {".json": dump(row)}


def wants_parquet(corpus: Documents, to: str | None, output: Path | None) -> bool:
    """Whether Parquet is asked for, or comes in and goes to a name that asks for nothing else."""
    if to or not output:
        return to == "parquet"
    said = content_for_suffix(output)
    return said == "parquet" or (corpus.is_parquet and said is None)


def extended(
    corpus: Documents, fields: Fields, columns: Iterable[str], to: str | None, output: Path | None
) -> Product:
    """The corpus's records with `fields` added, of which a table takes `columns`.

    Tables stay tables, and Parquet stays Parquet, unless `to` or the output's suffix asks for
    another format. Only Parquet also takes documents that are no records.
    """
    if wants_parquet(corpus, to, output):
        require_extra("parquet", "pyarrow")
        return ParquetRows(fields, tuple(columns), corpus.is_parquet)
    suffix = output.suffix.lower() if output else ""
    header, format = corpus.header, to or formats.format_for_suffix(f"_{suffix}")
    if header is None or format == "json" or (format is None and corpus.is_parquet):
        return ExtendedObjects(fields)
    if suffix == ".tsv" or (header.delimiter == "\t" and (suffix == ".csv" or to == "csv")):
        header = header._replace(delimiter="\t" if suffix == ".tsv" else ",")
    return ExtendedRows(fields, header, tuple(columns))


def _cell(record: Record, name: str) -> str | None:
    value = record.get(name)
    return value if value is None or isinstance(value, str) else record.fields[name]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def free_name(name: str, taken: Container[str]) -> str:
    """A name for a field of ours that none of the user's has."""
    free = name
    while free in taken:
        free = _PREFIX + free
    if free != name:
        warn(f"the input has its own field {name!r}, so ours is named {free!r}.")
    return free
