"""A user's list of characters: plain lines, or the JSON or CSV that `anaphora cast` writes."""

import csv
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from anaphora.model import Character, InputError
from anaphora.text.decoding import read_text
from anaphora.text.spelling import folded

FORMAT_VERSION = 1
LARGEST_FILE = 20_000_000
"""Bytes: far above the cast of any book."""

_GENDERS = {
    **dict.fromkeys("female f woman she she/her femme féminin elle".split(), "female"),
    **dict.fromkeys("male m man he he/him homme masculin il".split(), "male"),
    **dict.fromkeys(["", "unknown", "other", "they", "they/them", "none", "null"]),
}
_ENTRY = re.compile(r"([^():,;\t{}]{0,200}+)(?:\(([^()]*)\))? *(?:[:,;\t](.*))?")
_WRAPPING = re.compile(r"^(?:```|//)[^\r\n]*", re.MULTILINE)
_VERSION = re.compile(r"#\s*format_version\s*[:=]\s*(.*)")
_EXAMPLE = "Write a line such as: Ada Stone (female): Addie, Miss Stone"

Row = tuple[int | None, dict[str, Any]]
"""An entry's fields, with its line where that is known."""


def load_characters(path: Path | str) -> list[Character]:
    """Read a list of characters, telling its format from its content."""
    path = Path(path)
    if path.is_file() and path.stat().st_size > LARGEST_FILE:
        raise InputError(
            f"this is over {LARGEST_FILE:,} bytes", "Name a list of characters, not a text.", path
        )
    content = _WRAPPING.sub("", read_text(path))
    rows = (_json_rows if content.lstrip().startswith(("[", "{")) else _table_rows)(content, path)
    characters: dict[str, Character] = {}
    for line, row in _plain_rows(content, path) if rows is None else rows:
        character = _character(row, path, line)
        if characters.setdefault(folded(character.name), character) is not character:
            raise InputError(
                f"{character.name!r} is listed twice", "Give each its own name.", path, line
            )
    if not characters:
        raise InputError("it lists no character", _EXAMPLE, path)
    return list(characters.values())


def _json_rows(content: str, path: Path) -> list[Row]:
    shape = 'Give a list such as [{"name": "Ada", "aliases": ["Addie"], "gender": "female"}].'
    try:
        entries = json.loads(content)
    except json.JSONDecodeError as error:
        raise InputError(f"bad JSON ({error.msg})", shape, path, error.lineno) from None
    except (RecursionError, ValueError):
        raise InputError("this JSON is too deep or its numbers too long", shape, path) from None
    if not isinstance(entries, list) or not all(isinstance(e, dict | str) for e in entries):
        raise InputError("this is not a list of characters", shape, path)
    return [(None, entry if isinstance(entry, dict) else {"name": entry}) for entry in entries]


def _table_rows(content: str, path: Path) -> list[Row] | None:
    """The rows under a header that has the column `name`; None if there is no such header."""
    lines = io.StringIO(content, newline="").readlines()
    for skipped, line in enumerate(lines[:20]):
        for delimiter in ",;\t|":
            header = [folded(cell).strip('"') for cell in line.split(delimiter)]
            if "name" in header:
                return list(_rows_under(header, lines, skipped + 1, delimiter, path))
            if "aliases" in header and "gender" in header:
                raise InputError("there is no column name", "Add one.", path, skipped + 1)
    return None


def _rows_under(
    header: list[str], lines: list[str], skipped: int, delimiter: str, path: Path
) -> Iterator[Row]:
    reader = csv.reader(lines[skipped:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            line = skipped + reader.line_num
            if any(map(str.strip, cells[len(header) :])):
                raise InputError(
                    "this row has more cells than the header",
                    "Put the aliases in one cell, in double quotes.",
                    path,
                    line,
                )
            if any(map(str.strip, cells)):
                # An apostrophe keeps a spreadsheet from running a cell as a formula.
                plain = (re.sub(r"^'(?=[=+@-])", "", cell) for cell in cells)
                yield line, dict(zip(header, plain, strict=False))
    except csv.Error as error:
        line = skipped + reader.line_num
        raise InputError(f"bad CSV ({error})", "Mend its quotes.", path, line) from None


def _plain_rows(content: str, path: Path) -> Iterator[Row]:
    version = str(FORMAT_VERSION)
    for number, line in enumerate(map(str.strip, content.splitlines()), 1):
        if declared := _VERSION.match(line):
            version = declared[1]
        elif line and not line.startswith("#"):
            entry = _ENTRY.fullmatch(line.removeprefix("- "))
            if not entry:
                raise InputError("cannot read this line", _EXAMPLE, path, number)
            fields = zip(("name", "gender", "aliases"), entry.groups(), strict=True)
            yield number, {**dict(fields), "format_version": version}


def _character(row: dict[str, Any], path: Path, line: int | None) -> Character:
    if (version := str(row.get("format_version") or FORMAT_VERSION).strip()) != str(FORMAT_VERSION):
        raise InputError(f"this list has format {version}", "Upgrade anaphora.", path, line)
    name, aliases = row.get("name"), row.get("aliases") or []
    if not isinstance(name, str) or not name.strip():
        raise InputError("a character has no name", "Give each one a name.", path, line)
    if isinstance(aliases, str):
        aliases = re.split("[;|\t]" if re.search("[;|\t]", aliases) else ",", aliases)
    if not isinstance(aliases, list) or not all(isinstance(alias, str) for alias in aliases):
        raise InputError(f"the aliases of {name!r} are not names", "Give strings.", path, line)
    # In "Ada, female, Addie" the gender stands among the aliases.
    stray = [alias for alias in aliases if folded(alias) in ("female", "male")]
    aliases = [alias for alias in aliases if alias not in stray]
    gender = folded(str(row.get("gender") or "".join(stray[:1])))
    if gender not in _GENDERS:
        raise InputError(
            f"{name.strip()!r} has the gender {gender!r}",
            "Write female or male, or leave it out.",
            path,
            line,
        )
    tidy = (" ".join(alias.split()) for alias in aliases)
    return Character(" ".join(name.split()), tuple(filter(None, tidy)), _GENDERS[gender])
