"""The documents of a run, from all its inputs and in order."""

import hashlib
import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TextIO

from anaphora.corpus.parquet import ParquetTable, is_parquet
from anaphora.corpus.records import DAMAGE, Entry, Header, Record, entries, header_of
from anaphora.documents import KINDS, is_textual, markup_for_suffix
from anaphora.formats import FORMATS, READABLE, format_for_suffix, input_files
from anaphora.formats.reading import id_for, read_member
from anaphora.formats.source import Source
from anaphora.model import (
    Annotated,
    Annotation,
    Document,
    InputError,
    SettingsError,
    SetupError,
    choose,
    warn,
)
from anaphora.store.companions import companions
from anaphora.store.files import is_device, write_atomically
from anaphora.store.guard import Guard
from anaphora.text.decoding import LARGEST_TEXT, open_text, place_of

_RECORDS = (".jsonl", ".ndjson", ".json", ".csv", ".tsv")


class Task(NamedTuple):
    """A document to resolve."""

    annotated: Annotated
    path: str
    line: int | None = None
    record: Record | None = None
    position: int = 0
    """Its rank from 1 among several in one output file; 0 if it is alone there."""


class _File(NamedTuple):
    path: Path
    root: Path
    """The input that it was found under."""
    encoding: str | None = None
    fault: InputError | None = None

    @property
    def name(self) -> str:
        own = self.path == self.root
        return self.path.name if own else self.path.relative_to(self.root).as_posix()

    @property
    def stem(self) -> str:
        return "stdin" if str(self.path) == "-" else id_for(self.name)


class Documents:
    """Files, folders and `-`. Iterating gives a task, or what is wrong, for each document.

    `guard` protects them, and the `others` that the run reads, such as its settings.
    """

    def __init__(
        self,
        inputs: Sequence[Path],
        text_field: str | None = None,
        output: Path | None = None,
        format: str | None = None,
        others: Iterable[Path | None] = (),
        encoding: str | None = None,
        markup: str | None = None,
    ) -> None:
        if format is not None and text_field is not None:
            raise SettingsError("--from and --text-field both say how to read", "Give only one.")
        if format is not None and markup is not None:
            raise SettingsError("--from and --markup both say how to read", "Give only one.")
        if text_field is not None and markup in KINDS and not is_textual(markup):
            raise SettingsError(f"a field cannot hold a {markup} file", "Drop --text-field.")
        self.format = markup or (format and choose("input format", format, READABLE))
        self.inputs = inputs
        self.text_field, self._encoding = text_field, encoding
        self._mark = _mark_of(output, inputs) if output else None
        earlier = output if self._mark and self._mark.exists() else None
        # A folder that already holds texts does not become ours by being written to.
        self._own = output is not None and not any(output.glob("[!.]*"))
        self.guard = Guard(*inputs, *others, spared=earlier)
        self.guard.check(output)
        self._files = [file for root in inputs for file in _files(root, earlier, encoding)]

    def mark_output(self) -> None:
        """Note that the output is ours, if it lies among the inputs, for the next run to know."""
        if self._mark and self._own:
            write_atomically(self._mark, "This marks an output of anaphora, which is no input.\n")

    def leave_out(self, *paths: Path) -> None:
        """Pass over the run's own files, such as its index, where they lie in an input folder."""
        names, own = {path.name for path in paths}, {path.resolve() for path in paths}
        self._files = [
            file
            for file in self._files
            if file.path == file.root
            or file.path.name not in names
            or file.path.resolve() not in own
        ]

    def __iter__(self) -> Iterator[Task | InputError]:
        for file in self._files:
            yield from self._tasks(file)

    def by_file(self) -> Iterator[tuple[Path, Iterator[Task | InputError]]]:
        """Each file with its tasks. It is read only if they are asked for."""
        return ((file.path, self._tasks(file)) for file in self._files)

    def _tasks(self, file: _File) -> Iterator[Task | InputError]:
        try:
            if file.fault:
                yield file.fault
            elif self.text_field is None:
                yield from _documents(file, self.format)
            else:
                yield from _records(file, self.text_field, self.format, len(self._files) == 1)
        except InputError as error:
            yield error
        except SetupError:
            raise
        except Exception as error:
            yield unforeseen(error, "this file", place_of(file.path))

    @property
    def has_markup(self) -> bool:
        """Whether any input is a document such as a Markdown page or a PDF."""
        if self.format or self.text_field is not None:
            return self.format in KINDS
        return any(markup_for_suffix(file.path) for file in self._files)

    @cached_property
    def is_parquet(self) -> bool:
        """Whether the inputs are all Parquet records."""
        paths = [file.path for file in self._files if not file.fault]
        return self.text_field is not None and bool(paths) and all(map(is_parquet, paths))

    def parquet_tables(self) -> list[tuple[str, ParquetTable]]:
        """The inputs that can be read as Parquet, each with its name in its folder."""
        tables = []
        for file in self._files:
            with suppress(InputError):
                name = "stdin.parquet" if str(file.path) == "-" else file.name
                tables.append((name, ParquetTable(file.path, self.text_field or "")))
        return tables

    @cached_property
    def header(self) -> Header | None:
        """The columns of all the inputs, if they are tables read through a text field."""
        headers = []
        for file in self._files if self.text_field is not None else ():
            with suppress(InputError):
                headers.append(_header(file, self.text_field or ""))
        tables = [header for header in headers if header]
        if not tables or len(tables) < len(headers):
            return None
        columns = {name: title for table in tables for name, title in table.columns.items()}
        return tables[0]._replace(columns=columns)

    def expected(self) -> int | None:
        """How many documents there are, where that is cheap to tell."""
        if self.text_field is None:
            formats = {self.format or format_for_suffix(file.path) for file in self._files}
            single = all(f in KINDS or FORMATS[f or "text"].single for f in formats)
            return len(self._files) if single and len(self._files) > 1 else None
        count = 0
        for file in self._files:
            with suppress(InputError):
                if is_parquet(file.path):
                    count += ParquetTable(file.path, self.text_field).rows
                else:
                    count += sum(1 for _ in _entries(file, self.text_field, peek=True))
        return count

    def digest(self) -> str | None:
        """What tells this input from any other; None if some of it comes through a pipe."""
        if any(str(file.path) == "-" or is_device(file.path) for file in self._files):
            return None
        digest = hashlib.sha256(repr((self.text_field, self.format)).encode())
        digest.update((self._encoding or "").encode())
        for file in self._files:
            digest.update(f"{file.name!r}{digest_of([file.path, *companions(file.path)])}".encode())
        return digest.hexdigest()


def unforeseen(error: Exception, subject: str, path: str | None = None) -> InputError:
    """A fault of ours, told as one document's so that the others are still done."""
    if isinstance(error, MemoryError):
        return InputError(f"there is too little memory for {subject}", "Cut it up.", path)
    cause = f"anaphora failed on {subject} ({error!r})"
    return InputError(cause, "Please report this, with the document.", path)


def digest_of(paths: Iterable[Path]) -> str:
    """A digest of the files' content. One that cannot be read counts as such."""
    digest = hashlib.sha256()
    for path in paths:
        try:
            with path.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
        except OSError:
            digest.update(b"unreadable")
    return digest.hexdigest()


def _mark_of(output: Path, inputs: Iterable[Path]) -> Path | None:
    """The hidden file that tells an earlier output from a text, if it lies in an input folder."""
    target = output.resolve()
    inside = any(root.resolve() in target.parents for root in inputs)
    return target.with_name(f".{target.name[:200]}.output") if inside else None


def _files(root: Path, output: Path | None, encoding: str | None) -> list[_File]:
    try:
        paths = input_files(root)
    except InputError as error:
        return [_File(root, root, fault=error)]
    if output and os.path.isdir(root) and output.exists():
        folder, target = root.resolve(), output.resolve()
        if folder in target.parents:
            inside = root / target.relative_to(folder)
            kept = [path for path in paths if not path.is_relative_to(inside)]
            if len(kept) < len(paths):
                warn(f"{output} is the output, so it is not read as part of {root}.")
            paths = kept
    return [_File(path, root, encoding) for path in paths]


def _documents(file: _File, format: str | None) -> Iterator[Task | InputError]:
    faults: deque[InputError] = deque()
    for annotated in read_member(
        file.path, file.root, format, faults.append, encoding=file.encoding
    ):
        while faults:
            yield faults.popleft()
        yield Task(annotated, place_of(file.path))
    yield from faults


def _records(
    file: _File, text_field: str, markup: str | None, alone: bool
) -> Iterator[Task | InputError]:
    for entry in _entries(file, text_field):
        if isinstance(entry, Entry):
            document = Document(entry.text, entry.id, markup=markup if markup in KINDS else None)
            record = entry.record
            if record.row and record.row.bare and not alone:
                record = replace(record, row=None)  # Another table may need quoting.
            yield Task(Annotated(document, Annotation()), place_of(file.path), entry.line, record)
        else:
            yield entry


def _entries(file: _File, text_field: str, *, peek: bool = False) -> Iterator[Entry | InputError]:
    if is_parquet(file.path):
        yield from ParquetTable(file.path, text_field).entries(file.stem)
    else:
        with _source(file, peek=peek) as source:
            yield from entries(source, text_field)


def _header(file: _File, text_field: str) -> Header | None:
    if is_parquet(file.path):
        return ParquetTable(file.path, text_field).header
    with _source(file, peek=True) as source:
        return header_of(source, text_field)


@contextmanager
def _source(file: _File, *, peek: bool = False) -> Iterator[Source]:
    with _open_records(file.path, file.encoding, peek) as stream:
        yield Source(stream, place_of(file.path), file.stem)


def _open_records(path: Path, encoding: str | None, peek: bool) -> TextIO:
    """In UTF-8 that begins well, a damaged byte further on spoils only its own record."""
    try:
        return open_text(path, encoding, peek=peek)
    except InputError:
        if (
            encoding in (None, "utf-8-sig")
            and os.path.isfile(path)
            and path.suffix.lower() in _RECORDS
        ):
            with suppress(OSError), path.open("rb") as stream:
                first = stream.readline(LARGEST_TEXT).decode(errors="surrogateescape")
                if not DAMAGE.search(first):
                    return path.open(encoding="utf-8-sig", errors="surrogateescape", newline="")
        raise
