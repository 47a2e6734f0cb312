"""Writes clusters to an index as entities, under the ids that they had."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from anaphora.collection.cluster import Cluster, relation
from anaphora.collection.database import Database, listed
from anaphora.collection.ids import new_id
from anaphora.collection.linker import Merge
from anaphora.collection.profile import Profile
from anaphora.collection.rules import Rules
from anaphora.people.names.proper import proper_name

_AMONG = "IN (SELECT value FROM json_each(?))"
_NO_MERGE = (None,) * 4


class Former(NamedTuple):
    """The entities that profiles had before this linking."""

    ids: dict[Profile, str]
    """For those that are linked again."""
    settled: dict[Profile, tuple[str, int]]
    """For those that stand for a whole entity: its id and its number of documents."""

    def votes(self, cluster: Cluster) -> Counter[str]:
        """How much of a cluster had each id."""
        votes = Counter(filter(None, map(self.ids.get, cluster.members)))
        if self.settled:
            votes.update(dict(filter(None, map(self.settled.get, cluster.members))))
        return votes


def save(
    db: Database,
    clusters: Sequence[Cluster],
    merges: Mapping[Profile, Merge],
    former: Former,
    rules: Rules,
) -> None:
    """Store clusters in place of the entities that they came from, and of those in `shrunk`."""
    ids, heirs = _ids(db, clusters, former)
    for cluster, id in ids.items():
        for old in {former.settled[p][0] for p in cluster.members if p in former.settled} - {id}:
            db.execute("UPDATE names SET entity = ? WHERE entity = ? AND linked", (id, old))
    db.executemany(
        "UPDATE names SET entity = ?, linked = 1, joined_profile = ?, joined_name = ?, "
        "confidence = ?, reason = ? WHERE profile = ? AND name = ?",
        _name_rows(ids, merges, former),
    )
    db.executemany("INSERT OR IGNORE INTO shrunk VALUES (?)", zip([*ids.values(), *heirs]))
    for table, column in (("entities", "id"), ("keys", "entity")):
        db.execute(f"DELETE FROM {table} WHERE {column} IN shrunk")
    db.executemany("INSERT INTO entities VALUES (?, ?, ?, ?, ?)", _entity_rows(db, ids, rules))
    db.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?, ?)", _key_rows(db, ids, former))
    db.execute(f"DELETE FROM former_ids WHERE id {_AMONG}", (listed(ids.values()),))
    for old, (new, profile) in heirs.items():
        db.execute("UPDATE former_ids SET entity = ? WHERE entity = ?", (new, old))
        row = old, new, profile.number, min(profile.names)
        db.execute("INSERT OR REPLACE INTO former_ids VALUES (?, ?, ?, ?)", row)
    followed = (
        "FROM names WHERE names.profile = former_ids.profile AND names.name = former_ids.name"
    )
    db.execute(
        f"UPDATE former_ids SET entity = coalesce((SELECT entity {followed}), entity), "
        f"name = (SELECT name {followed}) WHERE entity IN shrunk"
    )
    db.execute(
        "DELETE FROM former_ids WHERE entity IN shrunk AND entity NOT IN (SELECT id FROM entities)"
    )
    db.execute("DELETE FROM shrunk")


def _ids(
    db: Database, clusters: Sequence[Cluster], former: Former
) -> tuple[dict[Cluster, str], dict[str, tuple[str, Profile]]]:
    """Each cluster's id, and for each id that is left over, its heir and a profile that had it.

    An id goes to the cluster with most of its bearers. A cluster that is split off again gets back
    the id that it had before the merge.
    """
    rows = db.execute("SELECT profile, name, id FROM former_ids ORDER BY id")
    dormant = {(profile, name): id for profile, name, id in rows}
    claims = []
    for rank, cluster in enumerate(clusters):
        earlier = (dormant.get((p.number, min(p.names))) for p in cluster.members if dormant)
        revived = [(0.0, id, rank) for id in earlier if id]
        handicap = 0.5 * bool(revived)
        claims += [(handicap - n, id, rank) for id, n in former.votes(cluster).items()] + revived
    claims.sort()
    ids: dict[Cluster, str] = {}
    given: set[str] = set()
    for _, id, rank in claims:
        if id not in given and clusters[rank] not in ids:
            ids[clusters[rank]] = id
            given.add(id)
    taken = _Taken(db)
    ids |= {cluster: new_id(cluster, taken) for cluster in clusters if cluster not in ids}
    heirs: dict[str, tuple[str, Profile]] = {}
    for count, id, rank in claims:
        if count and id not in given and id not in heirs:
            own = (
                p
                for p in clusters[rank].members
                if id == former.ids.get(p) or id in former.settled.get(p, ())
            )
            heirs[id] = ids[clusters[rank]], next(own)
    return ids, heirs


class _Taken:
    """The ids that the index has, or has had."""

    def __init__(self, db: Database) -> None:
        self._db = db if db.value("SELECT 1 FROM entities") else None

    def __contains__(self, id: object) -> bool:
        query = "SELECT 1 FROM entities WHERE id = ? UNION SELECT 1 FROM former_ids WHERE id = ?"
        return bool(self._db and self._db.value(query, id, id))


def _name_rows(
    ids: Mapping[Cluster, str], merges: Mapping[Profile, Merge], former: Former
) -> Iterator[tuple[object, ...]]:
    owners = {profile: id for cluster, id in ids.items() for profile in cluster.members}
    for profile in sorted(owners, key=lambda profile: profile.number):
        merge = merges.get(profile)
        if merge or profile not in former.settled:
            why = merge and (merge.joined.number, next(iter(merge.joined.names)), *merge[1:])
            for name in profile.names:
                yield owners[profile], *(why or _NO_MERGE), profile.number, name


def _entity_rows(
    db: Database, ids: Mapping[Cluster, str], rules: Rules
) -> Iterator[tuple[object, ...]]:
    clusters = {id: cluster for cluster, id in ids.items()}
    rows = db.execute(
        "SELECT entity, name, uses, names.mentions, document FROM names "
        "JOIN profiles ON number = profile WHERE entity IN shrunk ORDER BY entity"
    )
    for id, group in groupby(rows, lambda row: row[0]):
        uses: dict[str, int] = {}
        mentions, documents = 0, set()
        for _, name, used, count, document in group:
            uses[name] = uses.get(name, 0) + used
            mentions += count
            documents.add(document)
        cluster = clusters[id]
        # The engine takes many an unknown firm for a person.
        firm = cluster.type == "person" and cluster.full.legal_form
        type = "organization" if firm else cluster.type
        yield id, _name(cluster, uses, rules), type, len(documents), mentions


def _name(cluster: Cluster, uses: Mapping[str, int], rules: Rules) -> str:
    """The user's name for an entity, or else the best spelling of its full name."""
    if told := cluster.labels & rules.joined:
        return min(told)
    if len(uses) == 1:
        return min(uses)
    full, language = cluster.full, cluster.members[0].topic.language

    def merit(text: str) -> tuple[object, ...]:
        name = proper_name(text, language, bool(full.person))
        alike = relation(name, full) in ("same name", "same place", "acronym")
        plain = not (name.person and name.person.titles and name.person.words[1:])
        cased = text not in (text.upper(), text.lower())
        return alike, cased, plain, bool(name.legal_form), uses[text], len(text), text

    return max(uses, key=merit)


def _key_rows(
    db: Database, ids: Mapping[Cluster, str], former: Former
) -> Iterator[tuple[str, str, bool]]:
    for cluster, id in ids.items():
        sought = {*cluster.sought(), *(f"={label}" for label in cluster.labels)}
        keys = cluster.offered() | sought
        if former.settled:
            # The cluster may hold only a sample of the entity's names.
            rows = db.execute("SELECT DISTINCT name FROM names WHERE entity = ?", (id,))
            language, personal = cluster.members[0].topic.language, cluster.type == "person"
            keys.update(proper_name(name, language, personal).key for (name,) in rows)
        yield from ((key, id, key in sought) for key in sorted(keys))
