"""Documents from a file, a folder, standard input or a string."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from anaphora.documents import KINDS, markup_for_suffix, read_document
from anaphora.documents.chat import SAMPLE, is_chat
from anaphora.documents.unread import noting_markup
from anaphora.formats.catalogue import FORMATS, READABLE, Role, format_for_suffix, module_of
from anaphora.formats.detection import format_of
from anaphora.formats.listing import files_in
from anaphora.formats.source import Source, unix_lines
from anaphora.model import Annotated, Annotation, Document, InputError, choose
from anaphora.text.decoding import open_text, place_of, read_whole

OnError = Callable[[InputError], object]

_TWO_ROLES = ("jsonlines", "labelstudio")
"""The formats whose file may hold both a key and a response."""
LARGEST_PLAIN = 100_000_000
"""Bytes in a plain text: the longest document that is resolved, at two bytes a character."""


def read(
    path: Path | str,
    format: str | None = None,
    *,
    on_error: OnError | None = None,
    encoding: str | None = None,
    role: Role | None = None,
) -> Iterator[Annotated]:
    """The documents of a file, of a folder's files in order of name, or of `-`.

    Args:
        format: One of `READABLE`, or a kind of document; detected for each file when not given.
        on_error: Is handed the error of each bad document or file, and the rest are still read.
        encoding: The files' encoding; detected when not given.
        role: `key` or `response`, which chooses where a file holds both.
    """
    for file in input_files(path):
        yield from read_member(file, Path(path), format, on_error, encoding=encoding, role=role)


def read_member(
    file: Path,
    root: Path,
    format: str | None = None,
    on_error: OnError | None = None,
    *,
    encoding: str | None = None,
    role: Role | None = None,
) -> Iterator[Annotated]:
    """The documents of one of `input_files(root)`. The other arguments are those of `read`."""
    if format is not None and format not in KINDS:
        choose("input format", format, READABLE)
    # A folder's subfolders are part of the id, so that a/1.txt and b/1.txt stay apart.
    name = file.name if file == root else file.relative_to(root).as_posix()
    with _handed_to(on_error):
        if format == "project" or _is_project(file):
            from anaphora.formats.project import read_project

            yield from read_project(file)
            return
        if format == "brat" and file.suffix == ".txt" and file.with_suffix(".ann").exists():
            file = file.with_suffix(".ann")
        id, on_disk = ("stdin", None) if str(file) == "-" else (id_for(name), file)
        if markup := (format if format in KINDS else None) if format else markup_for_suffix(file):
            yield Annotated(read_document(file, markup, id, encoding), Annotation())
            return
        if (format or format_for_suffix(file)) == "text":
            _refuse_large(file)
        with open_text(file, encoding) as stream:
            if format is None and is_chat(sample := stream.read(SAMPLE)):
                text = sample + read_whole(stream, place_of(file))
                yield Annotated(Document(text, id, markup="chat"), Annotation())
                return
            stream.seek(0)
            source = Source(stream, place_of(file), id, on_disk, encoding)
            for document, annotation in _documents(source, format, on_error, role):
                yield Annotated(document if format else noting_markup(document, file), annotation)


def loads(
    content: str, name: str, format: str | None = None, *, role: Role | None = None
) -> list[Annotated]:
    """The documents in the content of a file called `name`."""
    if format is not None:
        choose("input format", format, [known for known in READABLE if known != "project"])
    stream = io.StringIO(content.removeprefix("\ufeff"), newline="")
    return list(_documents(Source(stream, name, id_for(Path(name).name)), format, None, role))


def detect(path: Path | str, *, encoding: str | None = None) -> str:
    """The format of a file or `-`, or of the first file in a folder."""
    file = input_files(path)[0]
    if _is_project(file):
        return "project"
    if markup_for_suffix(file):
        return "text"
    with open_text(file, encoding, peek=True) as stream:
        return format_of(Source(stream, place_of(file), ""))


def input_files(path: Path | str) -> list[Path]:
    """The path itself, or the files to read at any depth in a folder, in order of name."""
    path = Path(path)
    if str(path) == "-" or not os.path.isdir(path):
        if str(path) != "-" and not os.path.exists(path) and not _is_project(path):
            raise InputError("no such file or folder", "Check the path.", path)
        return [path]
    return files_in(path)


def _refuse_large(file: Path) -> None:
    if os.path.isfile(file) and (size := file.stat().st_size) > LARGEST_PLAIN:
        cause = f"this text has {size:,} bytes, and the limit is {LARGEST_PLAIN:,}"
        raise InputError(cause, "Split it. If it is annotated, name its format with --from.", file)


def _is_project(path: Path) -> bool:
    if str(path) == "-" or (os.path.exists(path) and not os.path.isfile(path)):
        return False
    from anaphora.formats.project import locate

    return locate(path) is not None


def id_for(name: str) -> str:
    """The id of a document that has none but its file's name."""
    # A name that is not valid in the file system's encoding could not be written out again.
    return os.path.splitext(name)[0].encode(errors="replace").decode() or "document"


@contextmanager
def _handed_to(on_error: OnError | None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if on_error is None:
            raise
        on_error(error)


def _documents(
    source: Source, format: str | None, on_error: OnError | None = None, role: Role | None = None
) -> Iterator[Annotated]:
    format = format or format_of(source)
    if FORMATS[format].single and format != "text":
        source.id = unquote(source.id)
    module = module_of(format)
    parse = partial(module.parse, role=role) if format in _TWO_ROLES else module.parse
    block = None
    cut = getattr(module, "blocks", None)
    for block in cut(source) if cut else [source.block(unix_lines(source.text()))]:
        with _handed_to(on_error):
            yield parse(block)
    if block is None:
        raise InputError(f"this holds no {format} document", "Check its format.", source.path)
