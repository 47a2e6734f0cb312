"""The finished documents of a run, kept in a journal beside its output until that is whole."""

import shutil
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from anaphora.model import InputError, warn
from anaphora.model.version import __version__
from anaphora.store.journal import Journal

Content = str | bytes


class Outcome(NamedTuple):
    """What became of one document."""

    id: str
    files: Mapping[str, Content]
    """Its output, by file suffix. Only brat has more than one."""
    error: str | None = None


class Origin(NamedTuple):
    """All that decides a run's output."""

    settings: str
    """A digest, as is `input`."""
    input: str | None
    """None for a pipe, which cannot be compared with an earlier one."""
    version: str = __version__


class Finished:
    """The outcomes so far. `folder` is the run's own, and goes when the run ends."""

    def __init__(self, folder: Path, journal: Journal) -> None:
        self.folder, self._journal = folder, journal
        self.length = 0

    def __iter__(self) -> Iterator[Outcome]:
        """The outcomes up to the first damaged line."""
        for record in self._journal:
            if record is None or record.keys() != set(Outcome._fields):
                return
            files = {
                suffix: content if isinstance(content, str) else b64decode(content["base64"])
                for suffix, content in record["files"].items()
            }
            yield Outcome(record["id"], files, record["error"])

    def add(self, outcome: Outcome) -> None:
        files = {
            suffix: content if isinstance(content, str) else {"base64": b64encode(content).decode()}
            for suffix, content in outcome.files.items()
        }
        self._journal.add({**outcome._asdict(), "files": files})
        self.length += 1

    def take_up(self, origin: Origin) -> str | None:
        """Count an earlier run's outcomes as this one's, or tell why that would be wrong."""
        header = self._journal.header()
        if header and header.get("version") != origin.version:
            warn("an unfinished run was begun by another version of anaphora; it starts again.")
            return None
        self.length = sum(1 for _ in self) if header.get("input") else 0
        if self.length and header.get("settings") != origin.settings:
            return "other settings"
        if self.length and header.get("input") != origin.input:
            return "other input"
        return None


def journal_folder(output: Path) -> Path:
    """Where the run that writes `output` keeps its work."""
    target = output.resolve()
    return target.parent / f".{target.name[:200]}.partial"


@contextmanager
def open_journal(output: Path, origin: Origin, *, restart: bool = False) -> Iterator[Finished]:
    """Begin the journal of `output` or take it up. It is kept only if the block is cut short."""
    folder = journal_folder(output)
    with closing(Journal(folder / "journal.jsonl", output)) as journal:
        finished = Finished(folder, journal)
        if not restart and (change := finished.take_up(origin)):
            raise InputError(
                f"an unfinished run with {change} was writing this",
                "Repeat that run to finish it, or add --restart to discard its work.",
                output,
            )
        if finished.length:
            journal.keep(finished.length)
        else:
            journal.begin({name: digest for name, digest in origin._asdict().items() if digest})
        whole = False
        try:
            yield finished
            whole = True
        finally:
            if whole or not finished.length or origin.input is None:
                journal.close()  # Windows and NFS cannot remove an open file.
                shutil.rmtree(folder, ignore_errors=True)
