"""A collection as data: JSON Lines, CSV, GraphML, and text for the terminal."""

import json
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.sax.saxutils import escape

from anaphora.collection.database import Database
from anaphora.collection.entities import LinkedEntity, LinkedMention, aliases, ranked, read_all
from anaphora.formats.csv import csv_lines
from anaphora.text.terminal import one_line

SHOWN = 40
"""Rows of the table."""
NEAR = 500
"""Two entities occur together where their mentions begin within this many characters."""
_RANKED = "SELECT * FROM entities ORDER BY mentions DESC, name, id"
_NOT_XML = re.compile("[\ufffe\uffff]")
_NODE = {"label": "string", "type": "string", "documents": "int", "mentions": "int"}


def to_json(db: Database) -> Iterator[str]:
    """A line for each entity."""
    return (json.dumps(entity.to_dict(), ensure_ascii=False) + "\n" for entity in read_all(db))


def to_csv(db: Database) -> Iterator[str]:
    """A row for each entity."""
    yield csv_lines([("id", "name", "type", "aliases", "mentions", "documents")])
    for e in read_all(db):
        row = e.id, e.name, e.type, "; ".join(e.aliases), len(e.mentions), "; ".join(e.documents)
        yield csv_lines([row])


def to_mentions_csv(db: Database) -> Iterator[str]:
    """A row for each mention."""
    yield csv_lines([("id", "name", "type", *LinkedMention._fields)])
    for e in read_all(db):
        yield csv_lines((e.id, e.name, e.type, *mention) for mention in e.mentions)


def to_graphml(db: Database) -> Iterator[str]:
    """Who occurs with whom. An edge's weight counts the documents in which they do."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for key, kind in {**_NODE, "weight": "int"}.items():
        owner = "node" if key in _NODE else "edge"
        yield f'  <key id="{key}" for="{owner}" attr.name="{key}" attr.type="{kind}"/>\n'
    yield '  <graph id="collection" edgedefault="undirected">\n'
    with db.transaction():
        nodes = db.execute(_RANKED).fetchall()
        edges = _meetings(db)
    for id, *values in nodes:
        data = (_data(key, value) for key, value in zip(_NODE, values, strict=True) if value)
        yield f'    <node id="{id}">{"".join(data)}</node>\n'
    for (one, other), weight in sorted(edges.items()):
        yield f'    <edge source="{one}" target="{other}">{_data("weight", weight)}</edge>\n'
    yield "  </graph>\n</graphml>\n"


def to_table(db: Database, width: int) -> Iterator[str]:
    """The most mentioned entities in aligned columns, with the aliases cut to fit the width."""
    ids = ranked(db)
    rows = [("Mentions", "Documents", "Id", "Name", "Type", "Also called")]
    with db.transaction():
        top = db.execute(f"{_RANKED} LIMIT {SHOWN}").fetchall()
        for id, name, type, documents, mentions in top:
            cells = f"{mentions:,}", f"{documents:,}", id, one_line(name, 36), type or ""
            rows.append((*cells, ", ".join(aliases(db, id, name))))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for *own, others in rows if ids else ():
        start = "  ".join([*map(str.rjust, own[:2], widths), *map(str.ljust, own[2:], widths[2:])])
        yield f"{start}  {one_line(others, max(12, width - len(start) - 2))}".rstrip() + "\n"
    if not ids:
        yield "No named entities.\n"
    elif ids[SHOWN:]:
        yield f"And {len(ids) - SHOWN:,} more, which --to csv lists.\n"


def explanation(entities: Sequence[LinkedEntity]) -> Iterator[str]:
    """Each entity with its merges, the least sure first."""
    for number, e in enumerate(entities):
        count = f"{len(e.documents):,} documents" if e.documents[1:] else e.documents[0]
        yield "\n" * bool(number) + one_line(f"{e.name} ({e.type or 'no type'}, {e.id}) in {count}")
        yield "\n" if e.merges else "\n  It was merged with no other entity.\n"
        for m in sorted(e.merges, key=lambda merge: merge.confidence):
            other = f"“{m.other_name}” in {m.other_document}" if m.other_name else "a removed one"
            yield f"  {m.confidence:.2f}  {one_line(f'“{m.name}” in {m.document} is {other}')}\n"
            yield f"        {one_line(m.reason)}\n"


def _data(key: str, value: object) -> str:
    return f'<data key="{key}">{escape(_NOT_XML.sub("", one_line(str(value))))}</data>'


def _meetings(db: Database) -> Counter[tuple[str, str]]:
    rows = db.execute(
        "SELECT document, start, entity FROM mentions WHERE entity NOT NULL ORDER BY 1, 2"
    )
    edges = Counter[tuple[str, str]]()
    for _, own in groupby(rows, lambda row: row[0]):
        recent: deque[tuple[int, str]] = deque()
        pairs: set[tuple[str, str]] = set()
        for _, start, id in own:
            while recent and recent[0][0] < start - NEAR:
                recent.popleft()
            pairs.update((min(id, other), max(id, other)) for _, other in recent if other != id)
            recent.append((start, id))
        edges.update(pairs)
    return edges


WRITERS = {
    "json": to_json,
    "csv": to_csv,
    "mentions-csv": to_mentions_csv,
    "graphml": to_graphml,
}
