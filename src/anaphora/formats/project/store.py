"""The project file: opening it, transactions, and its documents and layers."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from anaphora.formats.project.imported import ImportedFile
from anaphora.formats.project.layer import Layer, Missing, fill, new_revision
from anaphora.formats.project.recent import Recent
from anaphora.formats.project.rows import Row, boundary_rows, zero_at_verb
from anaphora.formats.project.schema import APPLICATION_ID, SCHEMA, SCHEMA_VERSION, UPGRADES
from anaphora.formats.project.units import structure_of, units_of, with_structure, with_units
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
    """An open project. Each transaction has its own connection, so threads may share this.

    Args:
        path: The project file.
        create: Open it for editing: make it if it is absent, and upgrade it if it is older.

    Raises:
        InputError: If the file is no project, or one of a later release.
        StorageError: If it cannot be read or made.
    """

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
        if self._checked_version() < SCHEMA_VERSION and create:
            # A file that cannot be written can still be looked at.
            with suppress(StorageError), self.transaction(write=True):
                pass

    def _checked_version(self) -> int:
        with self._connection() as db:
            (application,) = db.execute("PRAGMA application_id").fetchone()
            version = _version(db)
        if application != APPLICATION_ID:
            raise self._foreign()
        check_version(version, SCHEMA_VERSION, self.path)
        return version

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
            transaction = Transaction(db, self._documents, receipt or new_revision())
            if write:
                transaction.upgrade()
            yield transaction
            db.execute("COMMIT")


class Transaction:
    """The documents and layers of a project, as one transaction sees them."""

    def __init__(
        self, db: sqlite3.Connection, cache: Recent[tuple[object, ...], Document], revision: str
    ) -> None:
        self._db = db
        self._cache = cache
        self._revision = revision

    def upgrade(self) -> None:
        """Bring the file, with its history, to the present version."""
        found = _version(self._db)
        for version in range(found + 1, SCHEMA_VERSION + 1):
            for statement in (*UPGRADES[version], f"PRAGMA user_version = {version}"):
                self._db.execute(statement)
        query = """SELECT layer FROM mentions WHERE start = end
            UNION SELECT layer FROM history WHERE changes LIKE '%"zero"%'"""
        for (id,) in self._db.execute(query).fetchall() if found < 4 else ():
            layer = self.layer(id)
            layer.migrate(partial(zero_at_verb, document=layer.document))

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

    def add_document(self, document: Document, source: ImportedFile | None = None) -> int:
        """Store a segmented document and the file that it came in, and return its id."""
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
        source: ImportedFile | None = None,
    ) -> int:
        """Store a new layer of a document, and return its id.

        `over` is the document's text with the tokens that the rows count in, which the layer keeps
        if they are not the document's. `source` is the file that the layer came in.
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
        if source:
            self._db.execute("INSERT INTO own_sources VALUES (?, ?, ?)", (added.lastrowid, *source))
        if over and self._needs_own_units(document, over, source):
            query = "INSERT INTO own_units VALUES (?, ?, ?, ?)"
            self._db.execute(query, (added.lastrowid, *units_of(over)))
        return added.lastrowid

    def _needs_own_units(self, id: int, over: Document, source: ImportedFile | None) -> bool:
        document, shared = self.document(id), self._document_source(id)
        # A layer's own file fixes its sentences, unless it is a mere markup over a treebank.
        fixed = source and (source.is_table or not (shared and shared.is_table))
        recut = (over.sentences, over.paragraphs) != (document.sentences, document.paragraphs)
        return over.tokens != document.tokens or bool(fixed and recut)

    def _document_source(self, id: int) -> ImportedFile | None:
        query = "SELECT format, source FROM contents WHERE document = ? AND source NOT NULL"
        row = self._db.execute(query, (id,)).fetchone()
        return ImportedFile(*row) if row else None

    def provenance(self, layer: int) -> Provenance:
        """Where a layer came from. One that was not imported has its document's format."""
        query = "SELECT format, left_layer, right_layer FROM origins WHERE layer = ?"
        row = self._db.execute(query, (layer,)).fetchone() if _version(self._db) > 1 else None
        provenance = Provenance(*row or ())
        query = "SELECT format FROM contents WHERE document = ?"
        (format,) = self._db.execute(query, (self.document_of(layer),)).fetchone()
        return provenance._replace(format=provenance.format or format)

    def adjudications(self, layer: int) -> list[tuple[int, int, int]]:
        """Each layer that adjudicates this one, with its left and its right, if both are there."""
        query = """SELECT layer, left_layer, right_layer FROM origins
            WHERE ? IN (left_layer, right_layer)
                AND left_layer IN (SELECT id FROM layers) AND right_layer IN (SELECT id FROM layers)
            ORDER BY layer"""
        return self._db.execute(query, (layer,)).fetchall()

    def own_source(self, layer: int) -> ImportedFile | None:
        """The file that a layer came in, unless its document came in that file too."""
        query = "SELECT format, source FROM own_sources WHERE layer = ?"
        row = _version(self._db) > 3 and self._db.execute(query, (layer,)).fetchone()
        return ImportedFile(*row) if row else None

    def source(self, layer: int, format: str | None = None) -> ImportedFile | None:
        """The file that a layer is best written back as, if it is to be written in `format`.

        That is its own, or its document's if it has the same tokens.
        """
        own = self.own_source(layer)
        if self._has_own_units(layer):
            return own
        shared = self._document_source(self.document_of(layer))
        return own if own and (not shared or own.format in (format, shared.format)) else shared

    def _has_own_units(self, layer: int) -> bool:
        query = "SELECT 1 FROM own_units WHERE layer = ?"
        return _version(self._db) > 2 and bool(self._db.execute(query, (layer,)).fetchone())

    def layer(self, id: int, source: ImportedFile | None = None) -> Layer:
        """A layer. With its `source`, its document can be written back as it was imported."""
        document = self.document(self.document_of(id))
        if self._has_own_units(id):
            key = "layer", id, document.id, document.language
            document = self._cache.fetch(key, partial(self._load_own, id, document))
        if source:
            document = replace(document, layout=source.layout(document))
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
