"""The measure of entities across documents, and its two baselines."""

import json
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from anaphora import Resolver
from anaphora.model import Entity, Mention
from anaphora.text.naming import bare
from benchmarks.common import corpus

Ids = Mapping[tuple[str, int, int], Hashable]
"""The collection-wide id of each mention that has one, by document, start and end."""


class Resolved(NamedTuple):
    """A document's line in its collection, with the entities that were found in it."""

    record: dict
    language: str
    entities: Sequence[Entity]


def records(name: str) -> list[dict]:
    """The lines of a corpus in JSON Lines."""
    return [json.loads(line) for line in corpus(name).read_text("utf-8").split("\n") if line]


def resolved(lines: Iterable[dict], language: str) -> list[Resolved]:
    """What the small model finds in the lines' texts alone."""
    resolver = Resolver(language=language)
    return [Resolved(line, language, resolver.resolve(line["text"]).entities) for line in lines]


def matches(document: Resolved) -> list[tuple[str, Mention | None]]:
    """The identity of each marked name, and the smallest mention around it or its last word."""
    text, found = document.record["text"], []
    mentions = sorted(
        (m for entity in document.entities for m in entity.mentions), key=lambda m: m.end - m.start
    )
    for name in document.record["names"]:
        start, end = name["start"], name["end"]
        last = end - len(text[start:end].split()[-1])
        around = (m for at in (start, last) for m in mentions if m.start <= at and end <= m.end)
        found.append((name["identity"], next(around, None)))
    return found


def items(documents: Iterable[Resolved], ids: Ids) -> list[tuple[str, str, Hashable]]:
    """The document, identity and system id of each identity that a document names."""
    found = []
    for document in documents:
        id, votes = document.record["id"], {}
        for identity, mention in matches(document):
            own = mention and ids.get((id, mention.start, mention.end))
            votes.setdefault(identity, Counter()).update([own] if own is not None else [])
        found += [(id, i, max(v, key=v.get, default=(id, i))) for i, v in votes.items()]
    return found


def b_cubed(found: list[tuple[str, str, Hashable]]) -> tuple[float, float, float]:
    """Precision, recall and F1 over the items whose identity or id is in several documents."""
    keys, ids = Counter(key for _, key, _ in found), Counter(id for _, _, id in found)
    both = Counter((key, id) for _, key, id in found)
    spread = Counter(id for _, id in {(document, id) for document, _, id in found})
    scored = [(key, id) for _, key, id in found if keys[key] > 1 or spread[id] > 1]
    precision = 100 * sum(both[key, id] / ids[id] for key, id in scored) / len(scored)
    recall = 100 * sum(both[key, id] / keys[key] for key, id in scored) / len(scored)
    return precision, recall, 2 * precision * recall / (precision + recall)


def by_names(documents: Iterable[Resolved], shared: bool) -> Ids:
    """Join the entities that have the same `name`, or those that have any name in common."""
    parents: dict[str, str] = {}

    def root(name: str) -> str:
        while parents.setdefault(name, name) != name:
            name = parents[name]
        return name

    def key(name: str) -> str:
        return bare(name).lower().removeprefix("the ")

    ids = {}
    for document in documents:
        for entity in document.entities:
            if names := [key(m.text) for m in entity.mentions if m.form == "name"]:
                for name in names if shared else ():
                    parents[root(name)] = root(key(entity.name))
                ids |= {
                    (document.record["id"], m.start, m.end): key(entity.name)
                    for m in entity.mentions
                }
    return {place: root(name) for place, name in ids.items()}
