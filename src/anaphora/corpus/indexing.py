"""Keeps an index in step with a corpus: new and changed documents are resolved, and no others."""

import os
import stat
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from anaphora.api.index import record_of
from anaphora.api.pool import Pool
from anaphora.api.result import Result
from anaphora.collection import records
from anaphora.collection.database import Database
from anaphora.corpus import batches
from anaphora.corpus.inputs import Documents, Task
from anaphora.corpus.job import Job
from anaphora.corpus.journal import Outcome
from anaphora.corpus.products import Shape
from anaphora.model import InputError
from anaphora.store.companions import companions

_BATCH_SECONDS = 2.0
"""The most work that a kill can undo."""
_RECENT = 2e9
"""Nanoseconds. A file this new could change again without a change in its time."""

File = str | bytes | None
"""An absolute path, in bytes if it is no valid Unicode; None for a pipe."""


@dataclass(frozen=True)
class Recorded:
    """The product that an index takes."""

    @property
    def shape(self) -> Shape:
        return Shape("json")

    def render(self, result: Result, task: Task) -> dict[str, str]:
        return {".json": record_of(result).to_json()}


@dataclass
class Changes:
    """What a run has done, in documents."""

    read: int = 0
    unchanged: int = 0
    failed: int = 0
    forgotten: int = 0


@dataclass
class _Progress:
    """One file's documents in this run."""

    file: File
    stamp: str | None
    faulty: bool = False
    skipped: bool = False


class Indexer:
    """Stores a corpus's documents in an index. Linking them is a later step.

    Args:
        db: The index.
        options: Stands for the options of the run. A document that had others is read again.
        again: Read every document again.
        whole: The index is to hold this corpus alone, whatever an unfinished run left in it.
    """

    def __init__(
        self, db: Database, options: str, again: bool = False, whole: bool = False
    ) -> None:
        self.changes = Changes()
        self._db, self._options, self._again, self._whole = db, options, again, whole
        self._files: dict[File, _Progress] = {}
        self._seen: set[str] = set()
        self._sent: deque[tuple[_Progress, str]] = deque()
        self._kept: set[int] = set()
        """The numbers of the stored documents that this run has met."""
        self._moved: list[tuple[str, File, int]] = []
        with db.transaction():
            self._last = db.value("SELECT max(number) FROM documents") or 0

    def run(
        self, corpus: Documents, job: Job, pool: Pool, watch: Callable[[Outcome], None]
    ) -> None:
        """Bring the index's documents up to date. What is done survives a kill."""
        done: list[tuple[_Progress, str, Outcome]] = []
        stored = time.monotonic()
        try:
            for outcome in batches.outcomes(job, self._tasks(corpus), pool):
                progress, id = self._sent.popleft()
                if outcome.error:
                    progress.faulty = True
                    self.changes.failed += 1
                else:
                    done.append((progress, id, outcome))
                    self.changes.read += 1
                watch(outcome)
                if time.monotonic() - stored > _BATCH_SECONDS:
                    batch, done, stored = done, [], time.monotonic()
                    self._store(batch)
        finally:
            self._store(done)
        with self._db.transaction(write=True):
            self._finish(corpus)

    def _tasks(self, corpus: Documents) -> Iterator[Task | InputError]:
        with self._db.transaction():
            stamps = dict(self._db.execute("SELECT path, stamp FROM files"))
            counts = dict(self._db.execute("SELECT file, count(*) FROM documents GROUP BY file"))
        for path, tasks in corpus.by_file():
            file, stamp = self._stamped(path)
            if file and file in self._files:
                continue
            progress = self._files.setdefault(file, _Progress(file, stamp))
            if stamp and stamp == stamps.get(file) and not self._again:
                self.changes.unchanged += counts.get(file, 0)
                progress.skipped = True
                continue
            for task in tasks:
                id = self._id_to_read(task, file) if isinstance(task, Task) else ""
                if id is None:
                    self.changes.unchanged += 1
                else:
                    self._sent.append((progress, id))
                    yield task

    def _stamped(self, path: Path) -> tuple[File, str | None]:
        """A file's name in the index, and what tells that it has not changed."""
        try:
            parts = [os.stat(path), *(os.stat(each) for each in companions(path) if each.exists())]
        except OSError:
            return None, None
        if str(path) == "-" or not stat.S_ISREG(parts[0].st_mode):
            return None, None
        recent = any(abs(time.time_ns() - part.st_mtime_ns) < _RECENT for part in parts)
        stamp = [self._options, *((part.st_size, part.st_mtime_ns) for part in parts)]
        return _file(path), None if recent else repr(stamp)

    def _id_to_read(self, task: Task, file: File) -> str | None:
        """A document's id in the index, or None if the index has its text."""
        document, db = task.annotated.document, self._db
        digest, own = records.digest_of(document.text), records.storable(document.id)

        def is_free(holder: File) -> bool:
            """A document passes to another file only if its own has gone, as in a move."""
            return holder in (file, None) or not os.path.exists(holder or "")

        with db.transaction():
            for id in _ids(own, task, file, digest):
                holder = db.value("SELECT file FROM documents WHERE id = ?", id)
                if id not in self._seen and is_free(holder):
                    break
            self._seen.add(id)
            # The mentions that a file marks may have changed where its text has not.
            if self._again or task.annotated.annotation:
                return id
            same = "SELECT number, id, file FROM documents WHERE digest = ? AND options = ?"
            elsewhere = f"{same} AND file NOT NULL AND number <= ?", self._last
            for query, value in ((f"{same} AND id = ?", id), elsewhere):
                for number, old, holder in db.execute(query, (digest, self._options, value)):
                    if number not in self._kept and is_free(holder):
                        self._kept.add(number)
                        self._moved += [(id, file, number)] * ((old, holder) != (id, file))
                        return None
        return id

    def _store(self, done: list[tuple[_Progress, str, Outcome]]) -> None:
        if done:
            with self._db.transaction(write=True):
                for progress, id, outcome in done:
                    record = records.Record.from_json(outcome.files[".json"])
                    self._kept.add(records.put(self._db, id, record, progress.file, self._options))

    def _finish(self, corpus: Documents) -> None:
        """Forget the documents that have gone, and note which files are read."""
        db, folders = self._db, [Path(os.path.abspath(path)) for path in corpus.inputs]
        for id, file, number in self._moved:
            records.displace(db, id)
            db.execute(
                "DELETE FROM files WHERE path IN (SELECT file FROM documents WHERE number = ?)",
                (number,),
            )
            move = "UPDATE documents SET id = ?, file = ? WHERE number = ?"
            # If another run has deleted it meanwhile, the next one reads it again.
            self._files[file].faulty |= not db.execute(move, (id, file, number)).rowcount
        records.forget_displaced(db)
        gone = []
        for number, id, file in db.execute("SELECT number, id, file FROM documents"):
            if number in self._kept:
                continue
            if progress := file and self._files.get(file):
                # A fault hides documents that may still be there.
                gone += [id] * (not progress.skipped and not progress.faulty)
            elif self._whole or (file and _is_deleted(Path(os.fsdecode(file)), folders)):
                gone.append(id)
        records.forget(db, gone)
        self.changes.forgotten = len(gone)
        for progress in self._files.values():
            if progress.file and not progress.skipped:
                db.execute("DELETE FROM files WHERE path = ?", (progress.file,))
                if progress.stamp and not progress.faulty:
                    db.execute("INSERT INTO files VALUES (?, ?)", (progress.file, progress.stamp))


def _file(path: Path) -> File:
    name = os.path.abspath(path)
    return name if records.storable(name) == name else os.fsencode(name)


def _ids(own: str, task: Task, file: File, digest: str) -> Iterator[str]:
    """The ids that a document may have, in order: its own, and then ones that tell it apart."""
    if file is None and (own == "stdin" or own.startswith("stdin-")):
        yield f"stdin-{digest[:8]}"
    else:
        yield own
    path = records.storable(task.path)
    yield f"{path}:{own}" if task.line else path
    yield from (f"{path}:{own}:{number}" for number in count(2))


def _is_deleted(file: Path, inputs: list[Path]) -> bool:
    """Whether a file has gone. One whose whole folder is missing may be on a disk that is away."""
    inside = any(file.is_relative_to(folder) and folder.is_dir() for folder in inputs)
    return not os.path.exists(file) and (inside or file.parent.is_dir())
