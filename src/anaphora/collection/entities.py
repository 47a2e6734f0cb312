"""A collection's entities as users get them, read from its index."""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from anaphora.collection.cluster import Cluster, relation
from anaphora.collection.database import Database, listed
from anaphora.collection.naming import name_openers
from anaphora.collection.profile import Profile, Topic
from anaphora.collection.records import storable
from anaphora.collection.rules import Rules
from anaphora.lang import DEFAULT
from anaphora.model import Language
from anaphora.people.names.proper import proper_name
from anaphora.text.spelling import folded

_Key = tuple[int, str]


class LinkedMention(NamedTuple):
    """A name, description or pronoun at `start:end` of a document's text."""

    document: str
    start: int
    end: int
    text: str
    confidence: float
    """That it belongs to the entity: its own link's, times that of the weakest merge on the way."""


class Merge(NamedTuple):
    """Why the bearer of `name` in `document` was joined to that of `other_name`."""

    document: str
    name: str
    other_document: str | None
    other_name: str | None
    """These two are None once that document has been removed."""
    confidence: float
    reason: str


@dataclass(frozen=True)
class LinkedEntity:
    """One person, firm, place or other named thing, throughout a collection."""

    id: str
    name: str
    type: str | None
    aliases: tuple[str, ...]
    """Its other names, the commonest first."""
    former_ids: tuple[str, ...] = field(repr=False)
    """Those of the entities that were merged into it."""
    documents: tuple[str, ...] = field(repr=False)
    """The ids of those that mention it, in order."""
    mentions: tuple[LinkedMention, ...] = field(repr=False)
    merges: tuple[Merge, ...] = field(repr=False)
    passages: tuple[tuple[str, str], ...] = field(repr=False)
    """For each document, its id and the words around the first name."""

    def to_dict(self) -> dict[str, Any]:
        """Its line of `anaphora link --to json`, as a dictionary."""
        head = {"id": self.id, "name": self.name, "type": self.type, "aliases": list(self.aliases)}
        return head | {"mentions": [mention._asdict() for mention in self.mentions]}


def ranked(db: Database) -> list[str]:
    """The ids of all entities, the most mentioned first."""
    with db.transaction():
        rows = db.execute("SELECT id FROM entities ORDER BY mentions DESC, name, id")
        return [id for (id,) in rows]


def read_all(db: Database, ids: list[str] | None = None) -> Iterator[LinkedEntity]:
    """Some entities, or all in order of rank. Only a few are in memory at a time."""
    ids = ranked(db) if ids is None else ids
    for start in range(0, len(ids), 50):
        with db.transaction():
            found = [read(db, id) for id in ids[start : start + 50]]
        yield from filter(None, found)


def read(db: Database, id: str) -> LinkedEntity | None:
    """The entity that has an id, or has taken in the one that had it."""
    head = db.execute(
        "SELECT id, name, type FROM entities "
        "WHERE id = coalesce((SELECT entity FROM former_ids WHERE id = :id), :id)",
        {"id": id},
    ).fetchone()
    rows = head and (
        db.execute(
            "SELECT profile, name, id, uses, passage, joined_profile, joined_name, confidence, "
            "reason FROM names JOIN profiles ON profiles.number = profile "
            "JOIN documents ON documents.number = document WHERE entity = ? "
            "ORDER BY id, profile, rank",
            head[:1],
        ).fetchall()
    )
    if not rows:
        return None
    names = {row[:2]: row for row in rows}
    merges: dict[tuple[int, _Key], Merge] = {}
    passages: dict[str, str] = {}
    for profile, name, document, _, passage, *joined, confidence, reason in rows:
        passages.setdefault(document, passage)
        if reason:
            other = names.get(key := (joined[0], joined[1]))
            merge = Merge(
                document, name, other and other[2], other and other[1], confidence, reason
            )
            merges.setdefault((profile, key), merge)
    weakest = {key: _weakest(key, names) for key in names}
    spans = db.execute(
        "SELECT profile, name, start, end, text, spans.confidence FROM names "
        "JOIN spans USING (profile, name) WHERE entity = ?",
        head[:1],
    )
    mentions = sorted(
        LinkedMention(names[at, name][2], start, end, text, round(sure * weakest[at, name], 4))
        for at, name, start, end, text, sure in spans
    )
    former = (id for (id,) in db.execute("SELECT id FROM former_ids WHERE entity = ?", head[:1]))
    parts = aliases(db, *head[:2]), former, passages, mentions, merges.values(), passages.items()
    return LinkedEntity(*head, *map(tuple, parts))


def aliases(db: Database, id: str, name: str) -> list[str]:
    """An entity's names but its own `name`, the commonest first."""
    query = "SELECT name, sum(uses) FROM names WHERE entity = ? GROUP BY 1 ORDER BY 2 DESC, 1"
    uses = dict(db.execute(query, (id,)))
    return [other for other in uses if other != name and f"{other}." not in uses]


def find(db: Database, text: str) -> list[LinkedEntity]:
    """The entity with this id, or those that have this name and then those with one like it."""
    with db.transaction():
        if not (text := storable(text).strip()):
            return []
        return [own] if (own := read(db, text)) else list(read_all(db, _called(db, text)))


def _called(db: Database, text: str) -> list[str]:
    topic, rules = Topic(DEFAULT, "", ""), Rules(*db.setting("rules", ()))
    found: dict[str, tuple[bool, int, str]] = {}
    for type in (None, "person"):
        asked = Cluster(Profile("", "", type, None, {text: 1}, 1, "", "", topic), rules)
        for label in asked.labels & rules.joined:
            told = db.execute("SELECT entity FROM keys WHERE key = ?", (f"={label}",))
            found |= {id: (False, -sys.maxsize, id) for (id,) in told}
        rows = db.execute(
            "SELECT DISTINCT id, type, entities.mentions, names.name FROM keys "
            "JOIN entities ON id = keys.entity JOIN names ON names.entity = id "
            "WHERE key IN (SELECT value FROM json_each(?))",
            (listed(asked.sought()),),
        )
        for id, own_type, mentions, name in rows:
            if alike := relation(asked.full, proper_name(name, DEFAULT, own_type == "person")):
                rank = alike not in ("same name", "same place"), -mentions, id
                found[id] = min(rank, found.get(id, rank))
    return sorted(found, key=found.__getitem__)


def wording(db: Database, id: str, language: Language) -> str | None:
    """An entity's name as it stands in a sentence of a language, with any article: *the WHO*.

    It is None for a thing that the documents in this language know only by other names.
    """
    name, type = db.execute("SELECT name, type FROM entities WHERE id = ?", (id,)).fetchone()
    if type == "person":
        return str(name)
    rows = db.execute(
        "SELECT text, language FROM names JOIN spans USING (profile, name) "
        "JOIN profiles ON profiles.number = profile JOIN documents ON documents.number = document "
        "WHERE entity = ? AND name = ? ORDER BY language != ? LIMIT 100",
        (id, name, language),
    ).fetchall()
    if rows and rows[0][1] != language and proper_name(name, language, False).place:
        return None
    openings = (t.partition(name)[0].lower() for t, own in rows if own == language and name in t)
    articles = Counter(o if folded(o) in name_openers() else "" for o in openings)
    return max(articles, key=articles.__getitem__, default="") + str(name)


def _weakest(key: _Key, names: dict[_Key, Any]) -> float:
    """The least confidence of the merges that lead from a name to its entity's first."""
    least, seen = 1.0, set()
    while key in names and key not in seen and names[key][8]:
        seen.add(key)
        least, key = min(least, names[key][7]), names[key][5:7]
    return least
