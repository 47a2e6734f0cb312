"""Merge the nodes of a GraphRAG graph that stand for one entity, and their edges.

    python examples/graphrag/merge.py INPUT OUTPUT

INPUT is a folder with `entities` and `relationships`, as Parquet or CSV. OUTPUT gets the same two
tables. Build the communities and embeddings again afterwards. This needs pyarrow.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

import pyarrow as pa
from pyarrow import csv, parquet

import anaphora


def grouped(rows, keys):
    groups = defaultdict(list)
    for row, key in zip(rows, keys, strict=True):
        groups[key].append(row)
    return groups


def combined(rows):
    """The first row, with the descriptions, sources and counts of them all."""
    row = dict(rows[0])
    row["description"] = "\n".join(dict.fromkeys(filter(None, (r["description"] for r in rows))))
    if isinstance(row.get("text_unit_ids"), list):
        row["text_unit_ids"] = [*dict.fromkeys(id for r in rows for id in r["text_unit_ids"] or ())]
    for column in row.keys() & {"frequency", "weight"}:
        row[column] = sum(r[column] or 0 for r in rows)
    return row


def merge(nodes, edges):
    """The nodes and edges after merging, each as a list of rows."""
    # Extraction leaves a few nodes with no title, and a few with pages of description.
    blank = [node for node in nodes if not (node["title"] or "").strip()]
    nodes = [node for node in nodes if node not in blank]
    ids = anaphora.link_names(
        (node["title"], (node["description"] or "")[:5000], node["type"]) for node in nodes
    )
    # An edge names its ends by title, so nodes with one title are one node already.
    by_title = {node["title"]: id for node, id in zip(nodes, ids, strict=True)}
    groups = grouped(nodes, [by_title[node["title"]] for node in nodes]).values()
    groups = [sorted(group, key=lambda node: -len(node["title"])) for group in groups]
    titles = {node["title"]: group[0]["title"] for group in groups for node in group}
    edges = [e | {end: titles.get(e[end], e[end]) for end in ("source", "target")} for e in edges]
    pairs = grouped(edges, [frozenset((edge["source"], edge["target"])) for edge in edges])
    edges = [combined(group) for ends, group in pairs.items() if len(ends) == 2]
    degrees = Counter(edge[end] for edge in edges for end in ("source", "target"))
    nodes = [combined(group) | {"degree": degrees[group[0]["title"]]} for group in groups]
    edges = [e | {"combined_degree": degrees[e["source"]] + degrees[e["target"]]} for e in edges]
    return nodes + blank, edges


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    source, target = map(Path, sys.argv[1:])
    suffix = ".parquet" if (source / "entities.parquet").exists() else ".csv"
    read = parquet.read_table if suffix == ".parquet" else csv.read_csv
    write = parquet.write_table if suffix == ".parquet" else csv.write_csv
    tables = {name: read(source / (name + suffix)) for name in ("entities", "relationships")}
    merged = merge(*(table.to_pylist() for table in tables.values()))
    target.mkdir(parents=True, exist_ok=True)
    for (name, table), rows in zip(tables.items(), merged, strict=True):
        write(pa.Table.from_pylist(rows, table.schema), target / (name + suffix))
        print(f"{name}: {len(table)} -> {len(rows)}")
