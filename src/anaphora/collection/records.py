"""A resolved document as the index takes it in, and its rows there."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from anaphora.collection.database import Database, listed
from anaphora.collection.profile import Place, Profile, Topic, profiles
from anaphora.model import Annotated, Language, Mention

_AROUND = 110
"""Characters of a passage on each side of its name."""
_DISPLACED = "\x7fdisplaced "
_SURROGATE = re.compile("[\ud800-\udfff]")

Row = tuple[str, str | None, str | None, int, str, str, bool, str]
"""A profile's columns from `local_id` on."""


class Record(NamedTuple):
    """All that the index keeps of a document. It travels from a worker as JSON."""

    digest: str
    topic: Topic
    entities: Sequence[tuple[Row, dict[str, int], Sequence[Place]]]

    @classmethod
    def of(
        cls, prose: Annotated, language: Language, text: str, placed: Callable[[Mention], Mention]
    ) -> "Record":
        """The record of a document's prose. `placed` takes a mention to the user's own `text`."""
        plain, entities, topic = storable(prose.document.text), [], Topic(language, "", "")
        for profile, places in profiles("", plain, language, prose.annotation.entities):
            first = next((place for place in places if place.name in place.text), places[0])
            row = (
                *(profile.entity, profile.type, profile.gender, profile.mentions),
                *(profile.description, profile.nearby, profile.namesake, _passage(plain, first)),
            )
            moved = [(place, placed(Mention(place.start, place.end))) for place in places]
            own = [
                Place(p.name, m.start, m.end, storable(text[m.start : m.end]), p.confidence)
                for p, m in moved
            ]
            entities.append((row, profile.names, own))
            topic = profile.topic
        return cls(digest_of(text), topic, entities)

    def to_json(self) -> str:
        """The record on one line."""
        return json.dumps(self)

    @classmethod
    def from_json(cls, line: str | bytes) -> "Record":
        """The record that `to_json` wrote."""
        digest, topic, entities = json.loads(line)
        made = [(row, names, [*map(Place._make, places)]) for row, names, places in entities]
        return cls(digest, Topic(*topic), made)

    def profiles(self, document: str) -> list[Profile]:
        """Its profiles, under a document's id."""
        return [_profile(document, row, names, self.topic) for row, names, _ in self.entities]


def digest_of(text: str) -> str:
    """What tells a text from any other."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def storable(text: str) -> str:
    """The text at the same offsets, without the half characters that UTF-8 cannot hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def put(db: Database, id: str, record: Record, file: object = None, options: str = "") -> int:
    """Store a document and return its number. Its names keep their entities until linked.

    One that had its id is displaced, and stays until `forget_displaced`.
    """
    before = dict(
        db.execute(
            "SELECT name, entity FROM documents JOIN profiles ON document = documents.number "
            "JOIN names ON profile = profiles.number WHERE id = ?",
            (id,),
        ).fetchall()
    )
    displace(db, id)
    document = db.execute(
        "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        (id, file, record.digest, options, *record.topic),
    ).lastrowid
    names, spans = [], []
    for row, uses, places in record.entities:
        insert = "INSERT INTO profiles VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        number = db.execute(insert, (document, *row)).lastrowid
        counts = Counter(place.name for place in places)
        names += [
            (number, name, rank, uses[name], counts[name], before.get(name))
            for rank, name in enumerate(uses)
        ]
        spans += [(number, p.start, p.end, p.text, p.name, p.confidence) for p in places]
    columns = "profile, name, rank, uses, mentions, entity"
    db.executemany(f"INSERT INTO names ({columns}) VALUES (?, ?, ?, ?, ?, ?)", names)
    db.executemany("INSERT OR IGNORE INTO spans VALUES (?, ?, ?, ?, ?, ?)", spans)
    return document or 0


def displace(db: Database, id: str) -> None:
    """Free an id. The document that had it may yet be found under another, as when rows shift."""
    db.execute("UPDATE documents SET id = ? || number WHERE id = ?", (_DISPLACED, id))


def forget_displaced(db: Database) -> None:
    """Delete the documents whose ids others have taken."""
    rows = db.execute("SELECT id FROM documents WHERE id GLOB ?", (f"{_DISPLACED}*",))
    forget(db, [id for (id,) in rows])


def forget(db: Database, ids: Iterable[str]) -> None:
    """Delete documents. Their entities are mended at the next linking."""
    chosen, among = (listed(ids),), "documents.id IN (SELECT value FROM json_each(?))"
    db.execute(
        "INSERT OR IGNORE INTO shrunk SELECT entity FROM documents "
        "JOIN profiles ON document = documents.number JOIN names ON profile = profiles.number "
        f"WHERE {among} AND entity NOT NULL",
        chosen,
    )
    db.execute(
        f"DELETE FROM files WHERE path IN (SELECT file FROM documents WHERE {among})", chosen
    )
    if gone := db.execute(f"DELETE FROM documents WHERE {among}", chosen).rowcount:
        db.set("changes", db.setting("changes", 0) + gone)


def stored(
    db: Database, numbers: Iterable[int] | None = None
) -> Iterator[tuple[Profile, dict[str, tuple[str | None, bool]]]]:
    """Some profiles or all, each with its names' entities and whether they are linked."""
    among = "" if numbers is None else "WHERE profile IN (SELECT value FROM json_each(?))"
    rows = db.execute(
        "SELECT profile, rank, name, uses, entity, linked, id, language, terms, documents.names, "
        "local_id, type, gender, profiles.mentions, description, nearby, namesake FROM names "
        "CROSS JOIN profiles ON profiles.number = profile "
        f"CROSS JOIN documents ON documents.number = document {among} ORDER BY profile",
        () if numbers is None else (listed(numbers),),
    )
    document, topic = None, Topic("", "", "")
    for number, group in groupby(rows, lambda row: row[0]):
        own = sorted(group)
        if own[0][6] != document:
            document, topic = own[0][6], Topic(*own[0][7:10])
        profile = _profile(document or "", own[0][10:], {row[2]: row[3] for row in own}, topic)
        profile.number = number
        yield profile, {row[2]: row[4:6] for row in own}


def _profile(document: str, row: Row, names: dict[str, int], topic: Topic) -> Profile:
    local_id, type, gender, mentions, description, nearby, namesake = row[:7]
    context = description, nearby, topic
    return Profile(document, local_id, type, gender, names, mentions, *context, bool(namesake))


def _passage(text: str, place: Place) -> str:
    """The words around a mention, on one line."""
    start, end = max(0, place.start - _AROUND), min(place.end, place.start + 200) + _AROUND
    passage = text[start:end]
    if start:
        passage = "… " + passage.partition(" ")[2]
    if end < len(text):
        passage = passage.rpartition(" ")[0] + " …"
    return " ".join(passage.split())
