"""A cast as data: JSON, CSV, GraphML, and a table for the terminal."""

import json
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from anaphora.cast.characters import FORMAT_VERSION
from anaphora.cast.profile_tables import profile_record, profiles_csv, profiles_text
from anaphora.cast.profiling import words_between
from anaphora.cast.roles import Cast, Role
from anaphora.formats.csv import csv_lines
from anaphora.formats.suffixes import check_suffix
from anaphora.lang import LANGUAGES, table
from anaphora.model import choose
from anaphora.text.terminal import one_line

FORMATS = ("table", "json", "csv", "html", "graphml", "speech-graphml", "booknlp")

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


def to_json(cast: Cast) -> str:
    """A list of characters, one a line."""
    lines = (json.dumps(_record(cast, role), ensure_ascii=False) for role in cast.roles)
    return "[" + ",".join(f"\n  {line}" for line in lines) + "\n" * bool(cast.roles) + "]\n"


def to_csv(cast: Cast) -> str:
    """A row for each character, or if they have profiles, for each place in these."""
    if any(role.profile for role in cast.roles):
        return profiles_csv(cast)
    header = "name aliases mentions gender pronouns first_line first_chapter format_version"
    rows = (
        (
            *(role.name, "; ".join(role.aliases), len(role.mentions), role.gender, pronouns(role)),
            *(cast.book.line_of(role.first.start), cast.book.chapter_at(role.first.start)),
            FORMAT_VERSION,
        )
        for role in cast.roles
    )
    return csv_lines([header.split(), *rows])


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


def to_table(cast: Cast, width: int) -> str:
    """Aligned columns, the aliases last and cut to fit the width, and then any profiles."""
    if not cast.roles:
        return f"{one_line(cast.book.title)}: no characters\n"
    rows = [("Mentions", "Name", "Pronouns", "First named", "Also called")]
    rows += [
        (
            f"{len(role.mentions):,}",
            *(one_line(role.name, 32), pronouns(role), one_line(first_place(cast, role), 28)),
            ", ".join(role.aliases),
        )
        for role in cast.roles
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for count, *cells, aliases in rows:
        start = "  ".join([count.rjust(widths[0]), *map(str.ljust, cells, widths[1:])])
        lines.append(f"{start}  {one_line(aliases, max(12, width - len(start) - 2))}".rstrip())
    profiles = profiles_text(cast, width) if cast.roles[0].profile else ""
    return "\n".join(lines) + "\n" + profiles


def pronouns(role: Role) -> str:
    """A character's commonest pronouns, the subject first: *she/her*."""
    forms = [form for form, _ in role.pronouns[:3]]
    order = [w for code in LANGUAGES for w in table(code, "cast").get("pronouns", "").split()]
    return "/".join(sorted(forms, key=lambda form: order.index(form) if form in order else 99))


def first_place(cast: Cast, role: Role) -> str:
    """Where a character is first named: the chapter if the book has any, else the line."""
    return cast.book.chapter_at(role.first.start) or f"line {cast.book.line_of(role.first.start):,}"


def _record(cast: Cast, role: Role) -> dict[str, Any]:
    first = role.first
    start, end = cast.book.in_file(first.start, first.end)
    return {
        "name": role.name,
        "aliases": list(role.aliases),
        "mentions": len(role.mentions),
        "gender": role.gender,
        "pronouns": dict(role.pronouns),
        "first": {
            "start": start,
            "end": end,
            "line": cast.book.line_of(first.start),
            "chapter": cast.book.chapter_at(first.start),
        },
        **({"profile": profile_record(cast.book, role, role.profile)} if role.profile else {}),
        "format_version": FORMAT_VERSION,
    }


WRITERS: dict[str, Callable[[Cast], str]] = {
    "json": to_json,
    "csv": to_csv,
    "graphml": to_graphml,
    "speech-graphml": to_speech_graphml,
}
