"""An index of the entities of many documents."""

import os
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import TracebackType
from typing import BinaryIO, Self

from anaphora.api.result import Result, annotated, in_prose
from anaphora.collection import entities, records, relinking, tables
from anaphora.collection.database import Database
from anaphora.collection.entities import LinkedEntity
from anaphora.collection.records import Record
from anaphora.collection.rules import Groups, Rules
from anaphora.formats.suffixes import check_suffix
from anaphora.model import Document, InputError, Mention, choose, require_extra
from anaphora.store.files import atomic
from anaphora.store.guard import Guard

FORMATS = ("table", "json", "csv", "mentions-csv", "parquet", "graphml", "html")
_SUFFIXES = {".jsonl": "json", ".ndjson": "json", ".htm": "html", ".pq": "parquet", ".txt": "table"}


class Index:
    """The named entities of a collection, each with one id throughout. It is safe across threads.

    Iterating gives a `LinkedEntity` for each, the most mentioned first, and `index[id]` gives one.
    The id of an entity that was merged into another gives that other.

    Args:
        path: An SQLite file, which is made if there is none. Without it nothing is stored.

    Raises:
        InputError: If the file is no index, or cannot be opened.

    Example:
        >>> index = Index()
        >>> index.add(anaphora.Resolver().resolve("Norvik Corporation mines copper.", id="a"))
        ['a']
        >>> index.find("Norvik")[0].documents
        ('a',)
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self._db = Database(None if path is None else Path(path))

    def add(self, results: Result | str | Iterable[Result | str]) -> list[str]:
        """Take in documents, all or none, and return their ids.

        Args:
            results: One or many, from `resolve` or `read`. A string is resolved first. A result
                replaces the document that has its `id`. One that was given no id gets one from
                its text.

        Raises:
            InputError: If two of them have one id and different texts.
        """
        digests: dict[str, str] = {}
        ids = []
        with self._db.transaction(write=True):
            for result in [results] if isinstance(results, Result | str) else results:
                result = _as_result(result)
                record, id = record_of(result), records.storable(result.id)
                id = f"{id}-{record.digest[:8]}" if id == Document.id else id
                if digests.setdefault(id, record.digest) != record.digest:
                    raise InputError(f"two documents have the id {id!r}", "Give each its own.")
                records.put(self._db, id, record)
                ids.append(id)
            relinking.relink(self._db)
        return ids

    def remove(self, ids: str | Iterable[str]) -> None:
        """Forget the documents that have these ids.

        Raises:
            InputError: If the index lacks one of them. Nothing is then removed.
        """
        ids = [ids] if isinstance(ids, str) else list(ids)
        with self._db.transaction(write=True):
            for id in ids:
                if not self._db.value("SELECT 1 FROM documents WHERE id = ?", id):
                    raise InputError(f"the index has no document {id!r}", "See its `documents`.")
            records.forget(self._db, ids)
            relinking.relink(self._db)

    def correct(self, same: Groups = (), different: Groups = ()) -> None:
        """Say which names are one entity's and which are not, in place of what was said before.

        Args:
            same: Groups of names. The first of each becomes the entity's name.
            different: Groups of names of which no two are one entity's.
        """
        with self._db.transaction(write=True):
            relinking.set_rules(self._db, Rules(same, different))
            relinking.relink(self._db)

    def find(self, name: str) -> list[LinkedEntity]:
        """The entities that have a name, the most mentioned first, then those with a longer one.

        Case, accents and legal forms do not count. An id finds its entity too.
        """
        return entities.find(self._db, name)

    def identify(self, result: Result) -> dict[Mention, str]:
        """The id in the collection of each mention of a result that has one.

        The result need not be in the index, and is not added to it.
        """
        db, record = self._db, record_of(result)
        mentions = {(m.start, m.end): m for e in result.entities for m in e.mentions}
        with db.transaction():
            own = "SELECT min(id) FROM documents WHERE digest = ?"
            query = f"SELECT start, end, entity FROM mentions WHERE document = ({own})"
            known = {(start, end): id for start, end, id in db.execute(query, (record.digest,))}
            found = {} if any(known.values()) else relinking.proposed(db, record.profiles(""))
        ids = {}
        for row, _, places in record.entities:
            # Another model may have found other mentions of the same entity.
            votes = Counter((p.name, known.get((p.start, p.end))) for p in places)
            named = {name: id for (name, id), _ in reversed(votes.most_common()) if id}
            for place in places:
                if id := named.get(place.name) or found.get((row[0], place.name)):
                    ids[mentions.get(place[1:3]) or Mention(*place[1:4])] = id
        return ids

    def _names_for(self, result: Result) -> dict[Mention, str]:
        """What rewriting is to call the entity of each mention of a result's prose."""
        ids, placed = self.identify(result), _placer(result)
        with self._db.transaction():
            names = {id: entities.wording(self._db, id, result.language) for id in {*ids.values()}}
        own = ((m, ids.get(placed(m))) for e in in_prose(result).entities for m in e.mentions)
        return {mention: name for mention, id in own if id and (name := names[id])}

    def _add_unknown(self, results: Iterable[Result]) -> None:
        """Add the results whose texts it does not have under any id."""
        query = "SELECT 1 FROM documents WHERE digest = ?"
        with self._db.transaction(write=True):
            self.add([r for r in results if not self._db.value(query, records.digest_of(r.text))])

    @property
    def documents(self) -> list[str]:
        """The ids of its documents, in order."""
        with self._db.transaction():
            return [id for (id,) in self._db.execute("SELECT id FROM documents ORDER BY id")]

    def write(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Write the entities to a file, which appears whole or not at all.

        Args:
            path: The file.
            format: `json`, `csv`, `mentions-csv`, `parquet`, `graphml`, `html` or `table`. By
                default it is the one that the suffix suggests, or else `json`.
        """
        format = format_for(format, Path(path))
        Guard(self._db.path).check(path)
        with atomic(Path(path)) as stream:
            write_to(stream, self._db, format)

    def close(self) -> None:
        """Let go of the file. Leaving a `with` block does so too."""
        self._db.close()

    def __getitem__(self, id: str) -> LinkedEntity:
        with self._db.transaction():
            if found := entities.read(self._db, id):
                return found
        raise KeyError(id)

    def __contains__(self, id: object) -> bool:
        with self._db.transaction():
            return isinstance(id, str) and entities.read(self._db, id) is not None

    def __iter__(self) -> Iterator[LinkedEntity]:
        return entities.read_all(self._db)

    def __len__(self) -> int:
        with self._db.transaction():
            return int(self._db.value("SELECT count(*) FROM entities"))

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Index({'' if self._db.path is None else repr(str(self._db.path))})"


def link(results: Iterable[Result | str], *, same: Groups = (), different: Groups = ()) -> Index:
    """Give one id to each person, firm, place and other named thing in many documents.

    Args:
        results: As for `Index.add`.
        same: Groups of names that are one entity's.
        different: Groups of names of which no two are one entity's.

    Returns:
        An `Index` that is stored nowhere. Its entities do not depend on the order of the results.

    Example:
        >>> index = link(["Norvik Corporation mines copper.", "Shares in NORVIK CORP. fell."])
        >>> [entity.aliases for entity in index.find("Norvik")]
        [('NORVIK CORP.',)]
    """
    index = Index()
    index.correct(same, different)
    index.add(results)
    return index


def existing(path: Path) -> Index:
    """The index in a file that must be there."""
    index = Index.__new__(Index)
    index._db = Database(path, create=False)
    return index


def record_of(result: Result) -> Record:
    """What an index keeps of a result."""
    return Record.of(annotated(in_prose(result)), result.language, result.text, _placer(result))


def _placer(result: Result) -> Callable[[Mention], Mention]:
    """From a mention of a result's prose to the same in its text."""
    return result._prose[1].mention_in_source if result._prose else lambda mention: mention


def format_for(format: str | None, path: Path | None) -> str:
    """The format that was asked for, or else the one that a file's suffix names."""
    suffix = path.suffix.lower() if path else ".txt"
    implied = _SUFFIXES.get(suffix, suffix[1:] if suffix[1:] in FORMATS else "json")
    format = choose("output format", format or implied, FORMATS)
    check_suffix(path, "text" if format == "table" else format.removeprefix("mentions-"))
    if format == "parquet":
        require_extra("parquet", "pyarrow")
    return format


def write_to(stream: BinaryIO, db: Database, format: str) -> None:
    """Write an index's entities in a format."""
    if format == "parquet":
        from anaphora.collection.parquet import write_parquet

        write_parquet(db, stream)
    else:
        stream.writelines(piece.encode() for piece in as_text(db, format))


def as_text(db: Database, format: str) -> Iterable[str]:
    """The pieces of an index's entities in any format but Parquet."""
    if format == "table":
        return tables.to_table(db, shutil.get_terminal_size((120, 24)).columns)
    if format == "html":
        from anaphora.report.collection import MOST_ENTITIES, page

        with db.transaction():
            ids, documents = entities.ranked(db), db.value("SELECT count(*) FROM documents")
            return [page(entities.read_all(db, ids[:MOST_ENTITIES]), len(ids), documents)]
    return tables.WRITERS[format](db)


def _as_result(given: object) -> Result:
    from anaphora.api.resolver import resolve

    if isinstance(given, str):
        return resolve(given)
    if not isinstance(given, Result):
        remedy = "Give what resolve or read returns, or a string."
        raise InputError(f"an index cannot take a {type(given).__name__}", remedy)
    return given
