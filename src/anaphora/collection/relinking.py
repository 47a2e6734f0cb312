"""Brings an index's entities up to date with its documents.

A small index is linked anew, and so is a large one once a tenth of it has changed: its entities are
then what one run over all its documents gives. In between, the new names meet only the entities
that they could belong to.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from anaphora.analysis.garbage import collector_paused
from anaphora.collection import records
from anaphora.collection.cluster import SAMPLE, Cluster, strands
from anaphora.collection.context import Frequencies
from anaphora.collection.database import Database, listed
from anaphora.collection.linker import Linker
from anaphora.collection.profile import Profile, Topic
from anaphora.collection.rules import Rules
from anaphora.collection.saving import Former, save
from anaphora.collection.words import usage

SMALL = 3000
"""Profiles. Linking this many takes about half a second."""
CHANGED = 0.1
_TAKEN_APART = 100
"""An entity with up to this many names is put together again when it loses a document."""
_MOST_UNDER_KEY = 100


def rules_of(db: Database) -> Rules:
    """The user's rules that an index holds."""
    return Rules(*db.setting("rules", ()))


def set_rules(db: Database, rules: Rules) -> None:
    """Keep other rules, which take effect at the next `relink`."""
    if (new := [rules.same, rules.different]) != db.setting("rules", [[], []]):
        db.set("rules", new)
        db.set("frequencies", None)


def relink(db: Database) -> None:
    """Link whatever has been stored or forgotten since the last time."""
    # Linking makes millions of objects and no cycles, so looking for cycles would only slow it.
    with db.transaction(write=True), collector_paused():
        records.forget_displaced(db)
        added = db.value(
            "SELECT count(DISTINCT document) FROM names INDEXED BY names_to_link "
            "JOIN profiles ON number = profile WHERE NOT linked"
        )
        counted = db.setting("frequencies", None)
        if counted and not added and not db.value("SELECT 1 FROM shrunk"):
            return
        changes = db.setting("changes", 0) + added
        small = not db.value("SELECT 1 FROM profiles LIMIT 1 OFFSET ?", SMALL)
        if small or not counted or changes > CHANGED * counted[0]:
            _link_all(db)
        else:
            db.set("changes", changes)
            _link_changes(db)


def proposed(db: Database, profiles: Sequence[Profile]) -> dict[tuple[str, str], str]:
    """The entities that a document's names would join, by local id and name. Nothing is stored."""
    linker, rules = _linker(db)
    fresh = linker.clusters(profiles)
    former = Former({}, {})
    settled = _settled(db, linker, rules, _candidates(db, fresh), former)
    found: dict[tuple[str, str], str] = {}
    for cluster in linker.link([*settled, *fresh]):
        if votes := former.votes(cluster):
            id = max(votes, key=votes.__getitem__)
            found |= {(p.entity, n): id for p in cluster.members if not p.number for n in p.names}
    return found


def _link_all(db: Database) -> None:
    topics = db.execute("SELECT language, terms, names FROM documents")
    frequencies, rules = Frequencies.of(map(Topic._make, topics)), rules_of(db)
    db.set("frequencies", frequencies)
    db.set("changes", 0)
    linker, former = Linker(frequencies, rules), Former({}, {})
    clusters = linker.link(_fresh(db, None, rules, former))
    db.execute("DELETE FROM keys")
    db.execute("INSERT OR IGNORE INTO shrunk SELECT id FROM entities")
    save(db, clusters, linker.merges, former, rules)


def _link_changes(db: Database) -> None:
    linker, rules = _linker(db)
    large = set()
    for (id,) in db.execute("SELECT entity FROM shrunk").fetchall():
        if db.value("SELECT 1 FROM names WHERE entity = ? LIMIT 1 OFFSET ?", id, _TAKEN_APART):
            large.add(id)
        else:
            db.execute("UPDATE names SET linked = 0 WHERE entity = ?", (id,))
    numbers = db.execute("SELECT profile FROM names INDEXED BY names_to_link WHERE NOT linked")
    former = Former({}, {})
    fresh = list(_fresh(db, {number for (number,) in numbers}, rules, former))
    settled = _settled(db, linker, rules, large | _candidates(db, fresh), former)
    clusters = linker.link([*settled, *fresh])
    touched = [
        cluster
        for cluster in clusters
        if cluster.changed >= 0 or former.settled[cluster.members[0]][0] in large
    ]
    save(db, touched, linker.merges, former, rules)


def _linker(db: Database) -> tuple[Linker, Rules]:
    rules = rules_of(db)
    return Linker(Frequencies(*db.setting("frequencies", None) or (0, {})), rules), rules


def _fresh(
    db: Database, numbers: Iterable[int] | None, rules: Rules, former: Former
) -> Iterator[Cluster]:
    """A cluster for each strand that is to be linked."""
    for whole, names in records.stored(db, numbers):
        for profile in strands(whole, rules):
            own = [names[name] for name in profile.names]
            if numbers is None or not all(linked for _, linked in own):
                if id := next((id for id, _ in own if id), None):
                    former.ids[profile] = id
                yield Cluster(profile, rules)


def _settled(
    db: Database, linker: Linker, rules: Rules, ids: Iterable[str], former: Former
) -> list[Cluster]:
    """The clusters of stored entities, each from a sample that begins with its first profile."""
    clusters = []
    for id in sorted(ids):
        rows = db.execute(
            "SELECT profile FROM names WHERE entity = ? AND linked "
            "ORDER BY joined_profile NOT NULL, profile LIMIT ?",
            (id, SAMPLE),
        )
        order = {number: rank for rank, (number,) in enumerate(rows)}
        members = [
            profile
            for whole, names in records.stored(db, order)
            for profile in strands(whole, rules)
            if names[min(profile.names)] == (id, True)
        ]
        if members:
            members.sort(key=lambda profile: order[profile.number])
            clusters.append(cluster := linker.settled(members))
            size = db.value("SELECT documents FROM entities WHERE id = ?", id)
            former.settled.update(dict.fromkeys(members, (id, size)))
            labels = db.execute("SELECT key FROM keys WHERE entity = ? AND key GLOB '=*'", (id,))
            cluster.labels |= {key[1:] for (key,) in labels}
    return clusters


def _candidates(db: Database, fresh: Iterable[Cluster]) -> set[str]:
    """The entities that these clusters look for, or that look for them."""
    ids: set[str] = set()
    for cluster in fresh:
        sought = {*cluster.sought(), *(f"={label}" for label in cluster.labels)}
        rows = db.execute(
            "SELECT entity FROM keys WHERE key IN (SELECT value FROM json_each(?)) "
            "AND (sought OR key IN (SELECT value FROM json_each(?)))",
            (listed(cluster.offered() | sought), listed(sought)),
        )
        found = {id for (id,) in rows}
        ids |= found if len(found) <= _MOST_UNDER_KEY else _likeliest(db, cluster, found)
    return ids


def _likeliest(db: Database, cluster: Cluster, ids: set[str]) -> set[str]:
    """Of a crowd of entities, those that share the rarest words with a cluster."""
    own = {term for profile in cluster.members for term in profile.nearby.split()}
    rows = db.execute(
        "SELECT entity, nearby FROM names JOIN profiles ON number = profile "
        "WHERE entity IN (SELECT value FROM json_each(?))",
        (listed(ids),),
    )
    shared = {(id, term) for id, nearby in rows for term in own.intersection(nearby.split())}
    holders, scores = Counter(term for _, term in shared), Counter[str]()
    for id, term in shared:
        scores[id] += round(100 * usage(term).rarity / math.sqrt(holders[term]))
    largest = db.execute(
        "SELECT id FROM entities WHERE id IN (SELECT value FROM json_each(?)) "
        "ORDER BY documents DESC, id LIMIT 10",
        (listed(ids),),
    )
    ranked = sorted(scores, key=lambda id: (-scores[id], id))
    return {*ranked[: _MOST_UNDER_KEY // 2], *(id for (id,) in largest)}
