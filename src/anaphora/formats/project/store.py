"""The project file: opening it, transactions, and its documents and layers."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from anaphora.formats import brat, loads
from anaphora.formats.project.layer import Layer, Missing, fill, new_revision
from anaphora.formats.project.recent import Recent
from anaphora.formats.project.rows import Row, boundary_rows
from anaphora.formats.project.schema import APPLICATION_ID, SCHEMA, SCHEMA_VERSION, UPGRADES
from anaphora.formats.project.units import structure_of, units_of, with_structure, with_units
from anaphora.formats.source import Block
from anaphora.model import AnaphoraError, Document, InputError
from anaphora.store.versions import check_version

WAIT_SECONDS = 30
"""How long a transaction waits for another one to end."""


class StorageError(AnaphoraError):
    """The project file cannot be read or written."""


class Listed(NamedTuple):
    """A document as a project lists it."""

    id: int
    name: str
    language: str
    digest: str
    size: int
    layers: dict[str, int]


class Provenance(NamedTuple):
    """Where a layer came from."""

    format: str | None = None
    """That of the file that it was imported from."""
    left: int | None = None
    right: int | None = None
    """The two layers that it adjudicates."""


def digest(text: str) -> str:
    """A hash of a text without its white space."""
    return hashlib.sha256("".join(text.split()).encode()).hexdigest()


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


class Project:
    """An open project. Each transaction has its own connection, so threads may share this."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self._uri = path.resolve().as_uri()
        self._documents: Recent[tuple[object, ...], Document] = Recent(8)
        if path.is_dir():
            raise InputError("this is a folder", "Name a project file, such as project.db.", path)
        if create and not (path.exists() and path.stat().st_size):
            path.parent.mkdir(parents=True, exist_ok=True)
            with self._connection("rwc") as db:
                db.executescript(SCHEMA)
        self._check()

    def _check(self) -> None:
        with self._connection() as db:
            (application,) = db.execute("PRAGMA application_id").fetchone()
            version = _version(db)
        if application != APPLICATION_ID:
            raise self._foreign()
        check_version(version, SCHEMA_VERSION, self.path)

    def _foreign(self) -> InputError:
        return InputError(
            "this is not a workbench project",
            "Name a project or a new file; texts and corpora are imported in the workbench.",
            self.path,
        )

    @contextmanager
    def _connection(self, mode: str = "rw") -> Iterator[sqlite3.Connection]:
        # Readers open for writing too, where they may, to roll back what a kill left half done.
        uri = f"{self._uri}?mode={mode}"
        try:
            with closing(sqlite3.connect(uri, WAIT_SECONDS, isolation_level=None, uri=True)) as db:
                db.execute("PRAGMA trusted_schema = OFF")
                db.execute("PRAGMA foreign_keys = ON")
                db.execute("PRAGMA synchronous = EXTRA")
                yield db
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorname", "")
            if code == "SQLITE_NOTADB":
                raise self._foreign() from None
            if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                raise StorageError(
                    "another program has locked this project",
                    "Close it there, or let it finish its changes, and try again.",
                    self.path,
                ) from error
            raise StorageError(
                f"cannot use this project ({error})",
                "Check that the file is there and whole, its permissions, and the free space.",
                self.path,
            ) from error

    @contextmanager
    def transaction(
        self, *, write: bool = False, receipt: str | None = None
    ) -> Iterator["Transaction"]:
        """Open a transaction, committed when the block ends and rolled back if it raises.

        The layers that it adds or changes get `receipt` as their revision. A caller who never
        learns the outcome can thus tell whether it was committed.
        """
        with self._connection() as db:
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            for version in range(_version(db) + 1, SCHEMA_VERSION + 1) if write else ():
                for statement in (*UPGRADES[version], f"PRAGMA user_version = {version}"):
                    db.execute(statement)
            yield Transaction(db, self._documents, receipt or new_revision())
            db.execute("COMMIT")


class Transaction:
    """The documents and layers of a project, as one transaction sees them."""

    def __init__(
        self, db: sqlite3.Connection, cache: Recent[tuple[object, ...], Document], revision: str
    ) -> None:
        self._db = db
        self._cache = cache
        self._revision = revision

    def document(self, id: int) -> Document:
        """A document with the sentences and paragraphs that it was imported with."""
        query = "SELECT name, language, digest, size FROM documents WHERE id = ?"
        for row in self._db.execute(query, (id,)).fetchall():
            return self._cache.fetch((id, *row), partial(self._load, id, *row[:2]))
        raise Missing(f"there is no document {id}", "It may have been deleted.")

    def _load(self, id: int, name: str, language: str) -> Document:
        query = "SELECT text, tokens, sentences, paragraphs FROM contents WHERE document = ?"
        text, *units = self._db.execute(query, (id,)).fetchone()
        document = with_units(Document(text, name, language), units)
        query = "SELECT structure FROM structures WHERE document = ?"
        found = _version(self._db) > 2 and self._db.execute(query, (id,)).fetchone()
        return with_structure(document, *found) if found else document

    def _load_own(self, layer: int, document: Document) -> Document:
        query = "SELECT tokens, sentences, paragraphs FROM own_units WHERE layer = ?"
        return with_units(document, self._db.execute(query, (layer,)).fetchone())

    def documents(self) -> list[Listed]:
        """Every document with its layers, oldest first."""
        query = "SELECT id, name, language, digest, size FROM documents ORDER BY id"
        listed = {row[0]: Listed._make([*row, {}]) for row in self._db.execute(query)}
        for id, document, name in self._db.execute(
            "SELECT id, document, name FROM layers ORDER BY id"
        ):
            listed[document].layers[name] = id
        return list(listed.values())

    def add_document(self, document: Document, source: tuple[str, str] | None = None) -> int:
        """Store a segmented document. `source` is a format and the document written in it."""
        id = self._db.execute(
            "INSERT INTO documents (name, language, digest, size) VALUES (?, ?, ?, ?)",
            (document.id, document.language, digest(document.text), len(document.tokens)),
        ).lastrowid
        assert id is not None
        self._db.execute(
            "INSERT INTO contents VALUES (?, ?, ?, ?, ?, ?, ?)",
            (id, document.text, *units_of(document), *(source or (None, None))),
        )
        if structure := structure_of(document):
            self._db.execute("INSERT INTO structures VALUES (?, ?)", (id, structure))
        return id

    def describe_document(self, id: int, name: str, language: str) -> None:
        """Set a document's name and language."""
        query = "UPDATE OR IGNORE documents SET name = ?, language = ? WHERE id = ?"
        if not self._db.execute(query, (name, language, id)).rowcount:
            raise InputError(f"another document is called {name!r}", "Choose another name.")

    def resegment_document(self, id: int, document: Document) -> None:
        """Replace a document's tokens, and the boundaries of all its layers, with these."""
        query = "UPDATE contents SET tokens = ?, sentences = ?, paragraphs = ? WHERE document = ?"
        self._db.execute(query, (*units_of(document), id))
        self._db.execute("UPDATE documents SET size = ? WHERE id = ?", (len(document.tokens), id))
        self._db.execute("UPDATE layers SET revision = ? WHERE document = ?", (self._revision, id))
        for layer in self.written():
            self._db.execute("DELETE FROM boundaries WHERE layer = ?", (layer,))
            fill(self._db, layer, boundary_rows(document))

    def delete_document(self, id: int) -> None:
        """Remove a document for good, with its layers."""
        self._db.execute("DELETE FROM documents WHERE id = ?", (id,))

    def written(self) -> list[int]:
        """The layers whose last change was made under this transaction's receipt."""
        query = "SELECT id FROM layers WHERE revision = ? ORDER BY id"
        return [id for (id,) in self._db.execute(query, (self._revision,))]

    def add_layer(
        self,
        document: int,
        name: str,
        rows: Iterable[Row],
        provenance: Provenance | None = None,
        over: Document | None = None,
    ) -> int:
        """Store a new layer of a document, and return its id.

        `over` is the document's text with the tokens that the rows count in, which the layer keeps
        if they are not the document's.
        """
        added = self._db.execute(
            "INSERT OR IGNORE INTO layers (document, name, revision) VALUES (?, ?, ?)",
            (document, name, self._revision),
        )
        if not added.rowcount or added.lastrowid is None:
            raise InputError(f"this document already has a layer {name!r}", "Choose another name.")
        fill(self._db, added.lastrowid, rows)
        if provenance:
            query = "INSERT INTO origins VALUES (?, ?, ?, ?)"
            self._db.execute(query, (added.lastrowid, *provenance))
        if over and over.tokens != self.document(document).tokens:
            query = "INSERT INTO own_units VALUES (?, ?, ?, ?)"
            self._db.execute(query, (added.lastrowid, *units_of(over)))
        return added.lastrowid

    def provenance(self, layer: int) -> Provenance:
        """Where a layer came from. One that was not imported has its document's format."""
        query = "SELECT format, left_layer, right_layer FROM origins WHERE layer = ?"
        row = self._db.execute(query, (layer,)).fetchone() if _version(self._db) > 1 else None
        provenance = Provenance(*row or ())
        return provenance._replace(
            format=provenance.format or self.format_of(self.document_of(layer))
        )

    def format_of(self, document: int) -> str | None:
        """The format of the file that a document can be written back as, if there is one."""
        query = "SELECT format FROM contents WHERE document = ?"
        format: str | None = self._db.execute(query, (document,)).fetchone()[0]
        return format

    def layer(self, id: int, *, layout: bool = False) -> Layer:
        """A layer. With `layout`, its document can be written back as it was imported."""
        number = self.document_of(id)
        document = self.document(number)
        query = "SELECT 1 FROM own_units WHERE layer = ?"
        if _version(self._db) > 2 and self._db.execute(query, (id,)).fetchone():
            key = "layer", id, document.id, document.language
            document = self._cache.fetch(key, partial(self._load_own, id, document))
        elif layout:
            document = replace(document, layout=self._layout(number, document))
        query = "SELECT name, revision, position FROM layers WHERE id = ?"
        header = self._db.execute(query, (id,)).fetchone()
        return Layer(self._db, id, document, header, self._revision)

    def document_of(self, layer: int) -> int:
        """The number of a layer's document."""
        for (document,) in self._db.execute("SELECT document FROM layers WHERE id = ?", (layer,)):
            return int(document)
        raise Missing(f"there is no layer {layer}", "It may have been deleted.")

    def delete_layer(self, id: int) -> None:
        """Remove a layer for good, and its document with the last of them."""
        document = self.document_of(id)
        self._db.execute("DELETE FROM layers WHERE id = ?", (id,))
        self._db.execute(
            "DELETE FROM documents WHERE id = ? AND id NOT IN (SELECT document FROM layers)",
            (document,),
        )

    def _layout(self, number: int, document: Document) -> object:
        query = "SELECT format, source FROM contents WHERE document = ?"
        format, source = self._db.execute(query, (number,)).fetchone()
        if source is None:
            return None
        if format == "brat":
            block = Block(source, 1, document.id, document.id, context=document.text)
            read = brat.parse(block).document
        else:
            read = loads(source, document.id, format)[0].document
        return read.layout if read.text == document.text else None
