"""The SQLite file of an index: its format, its transactions, and its faults as our errors."""

import json
import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from anaphora.model import InputError
from anaphora.store.files import writing
from anaphora.store.versions import check_version

FORMAT_VERSION = 1
APPLICATION = 0x616E6170
"""`anap`, in the header of the file."""
PATIENCE = 60
"""Seconds to wait for another run."""
_NOT_OURS = (
    "this is not an index of anaphora",
    "Name one that `anaphora link` wrote, or a new file.",
)
_FAULTS = {
    "FULL": ("there is no room for the index to grow", "Free some space; nothing in it is lost."),
    "IOERR": (
        "the index cannot be read or written",
        "Check that its disk has room, and try again.",
    ),
    "BUSY": ("another run is using this index", "Wait for it to end."),
    "READONLY": ("the index or its folder is read-only", "Make them writable, or use a copy."),
    "CANTOPEN": ("the index cannot be opened", "Check the path and its permissions."),
    "CORRUPT": ("the index is damaged", "Restore it from a copy, or build it again."),
    "NOTADB": _NOT_OURS,
}


class Database:
    """A connection that threads can share.

    Args:
        path: The file, or None for an index that goes when it is closed.
        create: Whether to make the file if there is none.
    """

    def __init__(self, path: Path | None, create: bool = True) -> None:
        self.path, self._lock = path, threading.RLock()
        if path and not os.path.exists(path):
            if not create:
                raise InputError("there is no such index", "Build it with `anaphora link`.", path)
            with writing(path):
                path.parent.mkdir(parents=True, exist_ok=True)
        elif path and not path.is_file():
            raise InputError(*_NOT_OURS, path)
        with self._translated():
            name = path.absolute() if path else ""
            self._connection = sqlite3.connect(
                name, timeout=PATIENCE, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare(create)
        except BaseException:
            self.close()
            raise
        self.execute, self.executemany = self._connection.execute, self._connection.executemany

    def _prepare(self, create: bool) -> None:
        run = self._connection.execute
        with self._translated():
            # A forgotten document's words are overwritten, and a stranger's file runs no code.
            for pragma in (
                "secure_delete=1",
                "trusted_schema=0",
                "foreign_keys=1",
                "cache_size=-65536",
            ):
                run(f"PRAGMA {pragma}")
            empty = "SELECT NOT EXISTS (SELECT 1 FROM sqlite_master)"
            if create and run(empty).fetchone()[0]:
                schema = files("anaphora.collection").joinpath("schema.sql").read_text("utf-8")
                with self.transaction(write=True):
                    if run(empty).fetchone()[0]:
                        run(f"PRAGMA application_id={APPLICATION}")
                        run(f"PRAGMA user_version={FORMAT_VERSION}")
                        for statement in schema.split(";\n"):
                            run(statement)
            if run("PRAGMA application_id").fetchone()[0] != APPLICATION:
                raise InputError(*_NOT_OURS, self.path)
            check_version(run("PRAGMA user_version").fetchone()[0], FORMAT_VERSION, self.path)

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        """A block that sees one state of the index, and changes it wholly or not at all."""
        with self._lock, self._translated():
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self._connection.commit()
            finally:
                self._connection.rollback()

    def value(self, query: str, *parameters: object) -> Any:
        """The first column of a query's first row, or None."""
        row = self.execute(query, parameters).fetchone()
        return row and row[0]

    def setting(self, key: str, default: Any) -> Any:
        """A value of the table `settings`."""
        found = self.value("SELECT value FROM settings WHERE key = ?", key)
        return default if found is None else json.loads(found)

    def set(self, key: str, value: object) -> None:
        """Store a value in the table `settings`."""
        self.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, json.dumps(value)))

    def close(self) -> None:
        """Let go of the file."""
        self._connection.close()

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            kind = getattr(error, "sqlite_errorname", "_").split("_")[1]
            if kind in _FAULTS:
                raise InputError(*_FAULTS[kind], self.path) from error
            if "closed database" in str(error):
                raise InputError("the index is closed", "Open it again.", self.path) from None
            raise


def listed(values: Iterable[object]) -> str:
    """Any number of values as one parameter, for `IN (SELECT value FROM json_each(?))`."""
    return json.dumps(list(values))
