"""The guard against writing over an input."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from anaphora.model import InputError
from anaphora.store.companions import companions

Place = str | os.PathLike[str] | None
_Identity = tuple[int, int]


class Guard:
    """Everything that a command reads: files, folders at any depth, and `-`. None is ignored.

    Files are compared by device and inode, so a link, a hard link or another spelling of a path
    is the same file. `spared` is an earlier output, which lies among the inputs and is not one.

        Guard(key, response).check(output)
    """

    def __init__(self, *inputs: Place, spared: Path | None = None) -> None:
        self._inputs = [Path(path) for path in inputs if path is not None]
        self._spared = spared

    def check(self, *outputs: Place) -> None:
        """Raise `InputError` if writing to one of these paths would replace an input."""
        for output in outputs:
            if output is None or str(output) == "-":
                continue
            # Writing makes missing folders, so `new/../key` is `key`.
            identity = _identity(os.path.realpath(output))
            if identity and identity in self._identities:
                cause = "the output would replace this input"
                raise InputError(cause, "Name another with -o.", output)

    @cached_property
    def _identities(self) -> set[_Identity | None]:
        seen = {os.path.realpath(self._spared)} if self._spared else set()
        return {_identity(file) for path in self._inputs for file in _files(path, seen)}


def _files(path: Path, seen: set[str]) -> Iterator[Path | int]:
    if str(path) == "-":
        with suppress(AttributeError, OSError, ValueError):  # It may be closed, or no file.
            yield sys.stdin.fileno()
    elif os.path.isdir(path):
        with suppress(OSError):
            for member in path.iterdir():
                if (real := os.path.realpath(member)) not in seen:
                    seen.add(real)
                    yield from _files(member, seen)
    elif os.path.exists(path):
        yield from (path, *companions(path))
    elif ":" in path.name:
        yield Path(str(path).rpartition(":")[0])  # PROJECT:LAYER


def _identity(file: str | Path | int) -> _Identity | None:
    """None unless it is a regular file: writing to a pipe or a terminal replaces nothing."""
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
