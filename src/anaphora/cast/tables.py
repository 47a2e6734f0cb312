"""A cast as data: JSON, CSV, GraphML, and a table for the terminal."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from anaphora.cast.characters import FORMAT_VERSION
from anaphora.cast.profile_tables import profile_record, profiles_sheet, profiles_text
from anaphora.cast.profiling import words_between
from anaphora.cast.roles import Cast, Role
from anaphora.cast.sheets import Sheet
from anaphora.formats.suffixes import check_suffix
from anaphora.lang import LANGUAGES, table
from anaphora.model import choose
from anaphora.people.figures import Merge
from anaphora.text.terminal import one_line

SHEETS = ("table", "json", "csv")
FORMATS = (*SHEETS, "html", "graphml", "speech-graphml", "booknlp")

_NOT_XML = re.compile("[\ufffe\uffff]")


def format_for(format: str | None, path: Path | None) -> str:
    """The format that was asked for, or else the one that a file's suffix names, or a table.

    A format that belies the suffix raises `InputError`.
    """
    suffix = path.suffix[1:].lower() if path else ""
    format = choose("format", format or (suffix if suffix in FORMATS else "table"), FORMATS)
    if format != "booknlp":
        check_suffix(path, "text" if format == "table" else format.removeprefix("speech-"))
    return format


def sheet(
    cast: Cast, format: str, width: int = 120, *, profiles: bool = False, why: bool = False
) -> Sheet:
    """The rows of one of `SHEETS`. With `profiles`, which the roles then have, they hold these too.

    In CSV a row is then a place in a profile. `width` is for the profiles below a table, and `why`
    lists every merge there instead of the unsure ones.
    """
    book, roles = cast.book, cast.roles
    if format == "json":
        keys = (
            "name aliases mentions gender pronouns first group unsure merges"
            + " profile" * profiles
        )
        return Sheet(format, [*keys.split(), "format_version"], [_record(cast, r) for r in roles])
    if format == "table":
        header = "Mentions", "Name", "Pronouns", "First named", "Also called"
        after = _merges_text(roles, why) + (profiles_text(cast, width) if profiles else "")
        after = after if roles else f"{one_line(book.title)}: no characters\n"
        return Sheet(format, header, [_cells(cast, role) for role in roles], after)
    if profiles:
        return profiles_sheet(cast)
    keys = "name aliases mentions gender pronouns first_line first_chapter group unsure"
    rows = [
        (
            *(role.name, "; ".join(role.aliases), len(role.mentions), role.gender, pronouns(role)),
            *(book.line_of(role.first.start), book.chapter_at(role.first.start)),
            "yes" if role.group else "no",
            "; ".join(in_words(merge) for merge in role.merges if merge.unsure),
            FORMAT_VERSION,
        )
        for role in roles
    ]
    return Sheet(format, [*keys.split(), "format_version"], rows)


def to_graphml(cast: Cast) -> str:
    """The network of who appears with whom. An edge's weight counts their shared paragraphs."""
    return _graphml(cast, cast.meetings(), "undirected")


def to_speech_graphml(cast: Cast) -> str:
    """The network of who speaks to whom. An edge's weight counts the words said along it."""
    return _graphml(cast, words_between(cast), "directed")


def _graphml(cast: Cast, edges: Counter[tuple[int, int]], direction: str) -> str:
    root = ElementTree.Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    keys = {"label": "string", "aliases": "string", "gender": "string", "mentions": "int"}
    for key, kind in {**keys, "weight": "int"}.items():
        attributes = {"for": "node" if key in keys else "edge", "attr.name": key, "attr.type": kind}
        ElementTree.SubElement(root, "key", attributes, id=key)
    graph = ElementTree.SubElement(root, "graph", id="cast", edgedefault=direction)
    for rank, role in enumerate(cast.roles):
        node = ElementTree.SubElement(graph, "node", id=f"n{rank}")
        values = role.name, "; ".join(role.aliases), role.gender, str(len(role.mentions))
        for key, value in zip(keys, values, strict=True):
            if value:
                ElementTree.SubElement(node, "data", key=key).text = _NOT_XML.sub(
                    "", one_line(value)
                )
    for (one, other), weight in sorted(edges.items()):
        edge = ElementTree.SubElement(graph, "edge", source=f"n{one}", target=f"n{other}")
        ElementTree.SubElement(edge, "data", key="weight").text = str(weight)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _cells(cast: Cast, role: Role) -> tuple[str, ...]:
    return (
        f"{len(role.mentions):,}",
        one_line(role.name, 32) + " (group)" * role.group + " ?" * role.unsure,
        *(pronouns(role), one_line(first_place(cast, role), 28)),
        ", ".join(role.aliases),
    )


def in_words(merge: Merge) -> str:
    """*Miss Hale = Ada (72%: the same surname, they share scenes)*, or with `!=` if left apart."""
    chance = f"{min(merge.probability, 0.99):.0%}" + " that they are one" * (not merge.joined)
    why = ": ".join(filter(None, [chance, ", ".join(merge.reasons)]))
    return f"{merge.name} {'=' if merge.joined else '!='} {merge.other} ({why})"


def _merges_text(roles: Iterable[Role], every: bool) -> str:
    merges = (merge for role in roles for merge in role.merges if every or merge.unsure)
    pairs = {frozenset((merge.name, merge.other)): merge for merge in merges}
    lines = [f"{'?' if m.unsure else ' '} {one_line(in_words(m))}\n" for m in pairs.values()]
    return "".join(["\n", *lines]) if lines else ""


def pronouns(role: Role) -> str:
    """A character's commonest pronouns, the subject first: *she/her*."""
    forms = [form for form, _ in role.pronouns[:3]]
    order = [w for code in LANGUAGES for w in table(code, "cast").get("pronouns", "").split()]
    return "/".join(sorted(forms, key=lambda form: order.index(form) if form in order else 99))


def first_place(cast: Cast, role: Role) -> str:
    """Where a character is first named: the chapter if the book has any, else the line."""
    return cast.book.chapter_at(role.first.start) or f"line {cast.book.line_of(role.first.start):,}"


def _record(cast: Cast, role: Role) -> tuple[Any, ...]:
    book, at = cast.book, role.first.start
    start, end = book.in_file(at, role.first.end)
    return (
        *(role.name, list(role.aliases), len(role.mentions), role.gender, dict(role.pronouns)),
        {"start": start, "end": end, "line": book.line_of(at), "chapter": book.chapter_at(at)},
        *(role.group, role.unsure, [asdict(merge) for merge in role.merges]),
        *([profile_record(book, role, role.profile)] if role.profile else []),
        FORMAT_VERSION,
    )


NETWORKS: dict[str, Callable[[Cast], str]] = {
    "graphml": to_graphml,
    "speech-graphml": to_speech_graphml,
}
