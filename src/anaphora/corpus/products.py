"""What a run makes of each result: a file format, a text, or the user's record with more fields."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Mapping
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
from anaphora.model import warn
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
        head, tail = formats.frame(writer_for(self.format))
        return Shape(self.format, head, tail, single=formats.FORMATS[self.format].single)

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
    added = {_free(name, own): value for name, value in fields.items()}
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
        names = [*titles.values(), *(_free(name, titles) for name in self.added)]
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
            line = self._row([*map(task.record.get, self.header.columns), *cells])
        return {".tsv" if delimiter == "\t" else ".csv": line}

    def _row(self, cells: Iterable[object]) -> str:
        line = io.StringIO()
        csv.writer(line, delimiter=self.header.delimiter).writerow(cells)
        return line.getvalue()


def extended(
    corpus: Documents, fields: Fields, columns: Iterable[str], to: str | None, output: Path | None
) -> Product:
    """The corpus's records with `fields` added, of which a table takes `columns`.

    Tables stay tables unless `to` or the output's suffix asks for JSON.
    """
    suffix = output.suffix.lower() if output else ""
    header = corpus.header
    if header is None or (to or formats.format_for_suffix(f"_{suffix}")) == "json":
        return ExtendedObjects(fields)
    if suffix == ".tsv" or (header.delimiter == "\t" and (suffix == ".csv" or to == "csv")):
        header = header._replace(delimiter="\t" if suffix == ".tsv" else ",")
    return ExtendedRows(fields, header, tuple(columns))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _free(name: str, taken: Mapping[str, str]) -> str:
    free = name
    while free in taken:
        free = _PREFIX + free
    if free != name:
        warn(f"the input has its own field {name!r}, so ours is named {free!r}.")
    return free
