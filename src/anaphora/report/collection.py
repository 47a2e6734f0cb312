"""The page of a collection's entities, with a search."""

from collections.abc import Iterable

from anaphora.collection.entities import LinkedEntity
from anaphora.people.names.proper import romanised
from anaphora.report.rendering import render, script

MOST_ENTITIES = 10_000
"""A browser is slow with more."""
MOST_PASSAGES = 20


def page(entities: Iterable[LinkedEntity], total: int, documents: int) -> str:
    """The page of some `entities`, which are the most mentioned of `total`."""
    code, digest = script("collection.js")
    values = {"entities": entities, "total": total, "documents": documents, "digest": digest}
    limits = {"most": MOST_ENTITIES, "most_passages": MOST_PASSAGES}
    html = render("collection.html", marked=_marked, plain=_plain, **values, **limits)
    head, end, tail = html.rpartition("</main>")
    return f"{head}{end}\n<script>{code}</script>{tail}"


def _plain(entity: LinkedEntity) -> str:
    """What a keyboard without *ø* or Cyrillic types for its names, and its former ids."""
    names = (romanised(name) for name in (entity.name, *entity.aliases) if not name.isascii())
    return " ".join([*names, *entity.former_ids])


def _marked(passage: str, entity: LinkedEntity) -> tuple[str, str, str]:
    """A passage, cut around the longest of an entity's names that it holds."""
    name = max((n for n in (entity.name, *entity.aliases) if n in passage), key=len, default="")
    return passage.partition(name) if name else (passage, "", "")
