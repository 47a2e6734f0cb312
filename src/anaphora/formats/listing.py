"""Which files of a folder are read, and the warning about the others."""

import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from anaphora.documents.folders import documents_in
from anaphora.model import AnaphoraWarning, InputError
from anaphora.store.companions import companions
from anaphora.text.terminal import first_few

_ABOUT = re.compile(r"(?:README|LICEN[CS]E|COPYING)(?:\.txt|\.md|\.rst)?")
_LITTER = re.compile(
    r"(?i)thumbs\.db|desktop\.ini|__macosx|__pycache__|\.ds_store|\._.*|\.git\w*|\.hg|\.svn"
    r"|(?:annotation|visual|tools|kb_shortcuts)\.conf|\..*\.(?:output|partial|crc)"
    r"|_success|_(?:common_)?metadata"
)
"""What systems, version control, brat, Spark and our own runs leave in a folder."""


class SkippedWarning(AnaphoraWarning):
    """Some files of a folder are not read."""


def files_in(folder: Path) -> list[Path]:
    """The files to read at any depth in a folder, in order of name.

    Hidden files, pipes, and read-me and licence files are left out with a warning. A file stands
    for its `companions` too.
    """
    skipped: list[Path] = []
    found = list(_walk(folder, frozenset(), skipped))
    files = documents_in(folder, found) if found else []
    read = set(files)
    if names := [path.relative_to(folder).as_posix() for path in skipped if path not in read]:
        message = f"{folder}: skipped {first_few(names)}. To read such a file, name it."
        warnings.warn(message, SkippedWarning, stacklevel=1)  # Once, however often it is listed.
    if not files:
        raise InputError("this folder holds no file to read", "Check the path.", folder)
    return files


def _walk(folder: Path, ancestors: frozenset[Path], skipped: list[Path]) -> Iterator[Path]:
    if folder.resolve() in ancestors:
        return
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        yield folder  # Reading it reports the fault, and the other files are still read.
        return
    paired = {other.name for name in names for other in companions(Path(name))}
    for name in names:
        path = folder / name
        if _LITTER.fullmatch(name) or name in paired:
            continue
        if os.path.isdir(path) and not name.startswith("."):
            yield from _walk(path, ancestors | {folder.resolve()}, skipped)
        elif name.startswith(".") or _ABOUT.fullmatch(name) or _is_pipe(path):
            skipped.append(path)
        else:
            yield path


def _is_pipe(path: Path) -> bool:
    return os.path.exists(path) and path.is_fifo()
