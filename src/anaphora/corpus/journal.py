"""The finished documents of a run, kept beside its output until that is whole.

A journal is JSON Lines: a header that says what the run is made from, then a line per document.
Lines are only added, so a kill at any moment tears at most the last, which is then dropped.
"""

import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from anaphora.model import InputError

FORMAT_VERSION = 1


class Outcome(NamedTuple):
    """What became of one document."""

    id: str
    files: dict[str, str]
    """Its output, by file suffix. Only brat has more than one."""
    error: str | None = None


class Origin(NamedTuple):
    """Digests of all that decides a run's output."""

    settings: str
    input: str | None
    """None for a pipe, which cannot be compared with an earlier one."""


class Journal:
    """An open journal. `folder` is the run's own, and goes when the run ends."""

    def __init__(self, folder: Path, file: BinaryIO) -> None:
        self.folder = folder
        self.length = 0
        self._file = file

    def __iter__(self) -> Iterator[Outcome]:
        """The outcomes up to the first damaged line, at which the file is then left."""
        self._file.seek(0)
        self._file.readline()
        while line := self._file.readline():
            if (outcome := _outcome(line)) is None:
                self._file.seek(-len(line), 1)
                return
            yield outcome

    def add(self, outcome: Outcome) -> None:
        self._write(outcome._asdict())
        self.length += 1

    def _write(self, value: object) -> None:
        self._file.write(json.dumps(value).encode() + b"\n")
        self._file.flush()

    def _begin(self, origin: Origin) -> None:
        self._file.truncate(0)
        self._write({"format_version": FORMAT_VERSION, **origin._asdict()})
        self.length = 0

    def _take_up(self, origin: Origin) -> str | None:
        """Go on after the last whole line, or tell why that would be wrong."""
        self._file.seek(0)
        header = None
        with suppress(ValueError):
            header = json.loads(self._file.readline())
        if not isinstance(header, dict):
            return None
        if header.get("format_version") != FORMAT_VERSION:
            return "another version of anaphora"
        if header.get("input") is None:
            return None
        self.length = sum(1 for _ in self)
        if self.length and header.get("settings") != origin.settings:
            return "other settings"
        if self.length and header.get("input") != origin.input:
            return "other input"
        self._file.truncate(self._file.tell())
        return None


def journal_folder(output: Path) -> Path:
    """Where the run that writes `output` keeps its work."""
    target = output.resolve()
    return target.parent / f".{target.name[:200]}.partial"


@contextmanager
def open_journal(output: Path, origin: Origin, *, restart: bool = False) -> Iterator[Journal]:
    """Begin the journal of `output` or take it up. It is kept only if the block is cut short."""
    folder = journal_folder(output)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file = (folder / "journal.jsonl").open("a+b")
    except OSError as error:
        raise InputError(
            f"cannot write here ({error.strerror})", "Choose another place.", output
        ) from error
    journal = Journal(folder, file)
    with file:
        _lock(file, output)
        if not restart and (change := journal._take_up(origin)):
            raise InputError(
                f"an unfinished run with {change} was writing this",
                "Repeat that run to finish it, or add --restart to discard its work.",
                output,
            )
        if not journal.length:
            journal._begin(origin)
        try:
            yield journal
        except BaseException:
            if not journal.length or origin.input is None:
                _remove(folder, file)
            raise
        _remove(folder, file)


def _outcome(line: bytes) -> Outcome | None:
    with suppress(ValueError, TypeError):
        return Outcome(**json.loads(line)) if line.endswith(b"\n") else None
    return None


def _lock(file: BinaryIO, output: Path) -> None:
    """Hold the journal until this process ends, however it ends."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(
                "another run is writing this", "Wait for it, or choose another output.", output
            ) from None
        except OSError:
            pass  # Some cluster file systems have no locks.


def _remove(folder: Path, file: BinaryIO) -> None:
    file.close()  # Windows and NFS cannot remove an open file.
    shutil.rmtree(folder, ignore_errors=True)
