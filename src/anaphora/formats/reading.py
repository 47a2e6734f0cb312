"""Documents from a file, a folder, standard input or a string."""

import io
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import unquote

from anaphora.formats.catalogue import FORMATS, READABLE, module_of
from anaphora.formats.detection import format_of
from anaphora.formats.source import Source
from anaphora.model import Annotated, InputError, choose
from anaphora.text.decoding import open_text, place_of

OnError = Callable[[InputError], object]

_ABOUT = frozenset(["readme", "license", "licence", "copying"])
_SYSTEM = frozenset(["thumbs.db", "desktop.ini", "__macosx", "__pycache__"])
_BRAT_SETTINGS = frozenset(["annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf"])


def read(
    path: Path | str, format: str | None = None, *, on_error: OnError | None = None
) -> Iterator[Annotated]:
    """The documents of a file, of a folder's files in order of name, or of `-`.

    With `on_error`, a bad document or file is handed to it and the rest are still read.
    """
    for file in input_files(path):
        yield from read_member(file, Path(path), format, on_error)


def read_member(
    file: Path, root: Path, format: str | None = None, on_error: OnError | None = None
) -> Iterator[Annotated]:
    """The documents of one of `input_files(root)`."""
    if format is not None:
        choose("input format", format, READABLE)
    # A folder's subfolders are part of the id, so that a/1.txt and b/1.txt stay apart.
    name = file.name if file == root else file.relative_to(root).as_posix()
    try:
        yield from _read_file(file, name, format, on_error)
    except InputError as error:
        if on_error is None:
            raise
        on_error(error)


def loads(content: str, name: str, format: str | None = None) -> list[Annotated]:
    """The documents in the content of a file called `name`."""
    if format is not None:
        choose("input format", format, [known for known in READABLE if known != "project"])
    stream = io.StringIO(content.removeprefix("\ufeff"), newline="")
    return list(_documents(Source(stream, name, id_for(Path(name).name)), format, None))


def detect(path: Path | str) -> str:
    """The format of a file or `-`, or of the first file in a folder."""
    file = input_files(path)[0]
    if _is_project(file):
        return "project"
    with open_text(file, peek=True) as stream:
        return format_of(Source(stream, place_of(file), ""))


def input_files(path: Path | str) -> list[Path]:
    """The path itself, or the files at any depth in a folder, in order of name.

    Left out of a folder are hidden files, read-me and licence files, and the `.txt` and settings
    of brat, whose `.ann` file stands for the pair.
    """
    path = Path(path)
    if str(path) == "-" or not os.path.isdir(path):
        if str(path) != "-" and not os.path.exists(path) and not _is_project(path):
            raise InputError("no such file or folder", "Check the path.", path)
        return [path]
    found = list(_walk(path, frozenset()))
    if not found:
        raise InputError("this folder holds no file to read", "Check the path.", path)
    return found


def _walk(folder: Path, ancestors: frozenset[Path]) -> Iterator[Path]:
    if folder.resolve() in ancestors:
        return
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        raise InputError(
            f"cannot list this ({error.strerror})", "Check its permissions.", folder
        ) from None
    paired = {name[:-4] for name in names if name.lower().endswith(".ann")}
    for name in names:
        stem, suffix = os.path.splitext(name)
        if name.startswith(".") or name.lower() in _SYSTEM | _BRAT_SETTINGS:
            continue
        if (folder / name).is_dir():
            yield from _walk(folder / name, ancestors | {folder.resolve()})
        elif (suffix.lower() == ".txt" and stem in paired) or (folder / name).is_fifo():
            continue
        elif not (
            stem.lower() in _ABOUT and stem.isupper() and suffix in ("", ".txt", ".md", ".rst")
        ):
            yield folder / name


def _is_project(path: Path) -> bool:
    if str(path) == "-" or (os.path.exists(path) and not os.path.isfile(path)):
        return False
    from anaphora.formats.project import locate

    return locate(path) is not None


def id_for(name: str) -> str:
    """The id of a document that has none but its file's name."""
    # A name that is not valid in the file system's encoding could not be written out again.
    return os.path.splitext(name)[0].encode(errors="replace").decode() or "document"


def _read_file(
    path: Path, name: str, format: str | None, on_error: OnError | None
) -> Iterator[Annotated]:
    if format == "project" or _is_project(path):
        from anaphora.formats.project import read_project

        yield from read_project(path)
        return
    if format == "brat" and path.suffix == ".txt" and path.with_suffix(".ann").exists():
        path = path.with_suffix(".ann")
    standard = str(path) == "-"
    with open_text(path) as stream:
        source = Source(
            stream,
            place_of(path),
            "stdin" if standard else id_for(name),
            None if standard else path,
        )
        yield from _documents(source, format, on_error)


def _documents(source: Source, format: str | None, on_error: OnError | None) -> Iterator[Annotated]:
    format = format or format_of(source)
    if FORMATS[format].single and format != "text":
        source.id = unquote(source.id)
    module = module_of(format)
    block = None
    for block in module.blocks(source):
        try:
            annotated = module.parse(block)
        except InputError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            yield annotated
    if block is None:
        raise InputError(f"this holds no {format} document", "Check its format.", source.path)
