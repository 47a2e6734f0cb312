"""A user's list of characters: plain lines, or the JSON or CSV that `anaphora cast` writes."""

import csv
import io
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from anaphora.cast.words import pooled
from anaphora.lang import DEFAULT
from anaphora.model import Character, InputError, warn
from anaphora.people.names.comparison import conflict
from anaphora.people.names.given_names import GENDERS
from anaphora.people.names.name import parse_name
from anaphora.store.versions import check_version
from anaphora.text.decoding import read_text
from anaphora.text.naming import name_words
from anaphora.text.spelling import folded

FORMAT_VERSION = 1
LARGEST_FILE = 20_000_000
"""Bytes: far above the cast of any book."""

_GENDERS = {
    **{word: gender for gender in GENDERS for word in pooled(gender)},
    **dict.fromkeys(["", *pooled("no_gender")]),
}
_COLUMNS = {word: key for key in ("name", "aliases", "gender") for word in pooled(f"{key}_column")}
_ANSWERS = {
    **dict.fromkeys(("yes", "true", "x", "1"), True),
    **dict.fromkeys(("no", "false", "0", ""), False),
}
_WRITTEN = frozenset(
    """mentions pronouns first first_line first_chapter group unsure merges profile
    format_version""".split()
)
"""The other columns that `cast` writes."""
_SUFFIXES = "|".join(map(re.escape, sorted(name_words("generations") | name_words("degrees"))))
_SUFFIX = rf" *(?:(?i:{_SUFFIXES})|[IVX]{{2,4}})\.? *(?:$|[(:,;\t])"
"""What follows the comma of *King, Jr.*"""
_ENTRY = re.compile(
    rf"((?:[^():,;\t{{}}]|,(?={_SUFFIX})){{0,200}}+)(?:\(([^()]*)\))? *(?:([:,;\t])(.*))?"
)
_BULLET = re.compile(r"^(?:[-–*•+]\s+|\(?\d{1,4}(?:[.)]\s+|[.)](?=[^\W\d])|\t| [-–] ))")
_WRAPPING = re.compile(r"^(?:```|//)[^\r\n]*", re.MULTILINE)
_VERSION = re.compile(r"#\s*format_version\s*[:=]\s*(.*)")
_EXCLUDED = re.compile(r"(?i)not (?:a character|characters)\s*:(.*)")
_SAYS = re.compile(r"([^:#][^:]{0,200}?)\s+says\s*:(.*)")
_UNLIKE = re.compile("!=|≠")
_EXAMPLE = "Write a line such as: Ada Stone (female): Addie, Miss Stone"

Row = tuple[int | None, dict[str, Any]]
"""An entry's fields, with its line where that is known."""


def load_characters(path: Path | str) -> list[Character]:
    """Return the characters that a file lists, as plain lines, JSON or CSV.

    Raises:
        InputError: If it lists none, or an entry is unclear or contradicts another.
    """
    path = Path(path)
    if path.is_file() and path.stat().st_size > LARGEST_FILE:
        raise InputError(
            f"this is over {LARGEST_FILE:,} bytes", "Name a list of characters, not a text.", path
        )
    content = _WRAPPING.sub("", read_text(path))
    rows = (_json_rows if content.lstrip().startswith(("[", "{")) else _table_rows)(content, path)
    characters: dict[str, Character] = {}
    ignored: dict[str, None] = {}
    different: list[tuple[int, list[str]]] = []
    said: list[tuple[str, str]] = []
    for line, row in _plain_rows(content, path, different, said) if rows is None else rows:
        character = _character(_fields(row, ignored), path, line)
        if characters.setdefault(folded(character.name), character) is not character:
            raise InputError(
                f"{character.name!r} is listed twice", "Give each its own name.", path, line
            )
    for line, names in different:
        _part(names, characters, path, line)
    for name, words in said:
        bearer = _bearer(name, characters)
        characters[folded(bearer.name)] = replace(bearer, says=(*bearer.says, words))
    if not characters:
        raise InputError("it lists no character", _EXAMPLE, path)
    if ignored:
        columns = ", ".join(map(repr, ignored))
        warn(f"{path}: only name, aliases, gender and excluded are read, and not {columns}.")
    return list(characters.values())


def _bearer(name: str, characters: dict[str, Character]) -> Character:
    """The entry that has a name, which is added if there is none."""
    bearers = (c for c in characters.values() if folded(name) in map(folded, c.spellings))
    found = characters.get(folded(name)) or next(bearers, None)
    return found or characters.setdefault(folded(name), Character(name))


def _part(names: list[str], characters: dict[str, Character], path: Path, line: int) -> None:
    """See that each of some names has an entry of its own."""
    seen: dict[Character, str] = {}
    for name in names:
        bearer = _bearer(name, characters)
        if bearer in seen:
            cause = f"{seen[bearer]!r} and {name!r} are two people here, and one elsewhere"
            raise InputError(
                cause, f"Take one of them out of the entry {bearer.name!r}.", path, line
            )
        seen[bearer] = name


def _fields(row: dict[str, Any], ignored: dict[str, None]) -> dict[str, Any]:
    """A row under our own names for its columns. Unknown ones are added to `ignored`."""
    fields = {key: value for key, value in row.items() if _COLUMNS.get(key) == key}
    for column, value in row.items():
        key = _COLUMNS.get(folded(column).replace("_", " "), column)
        known = key in _COLUMNS or key in _WRITTEN or key == "excluded"
        if value and not (known and fields.setdefault(key, value) == value):
            ignored[column] = None
    return fields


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
            known = {_COLUMNS.get(cell.replace("_", " ")) for cell in header} - {None}
            if "name" in header or known > {"name"}:
                return list(_rows_under(header, lines, skipped + 1, delimiter, path))
            if known == {"aliases", "gender"}:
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


def _plain_rows(
    content: str, path: Path, different: list[tuple[int, list[str]]], said: list[tuple[str, str]]
) -> Iterator[Row]:
    """The entries. Lines that part names go to `different`, and who says what to `said`."""
    version = str(FORMAT_VERSION)
    for number, line in enumerate(map(str.strip, content.splitlines()), 1):
        if declared := _VERSION.match(line):
            version = declared[1]
        elif excluded := _EXCLUDED.match(_BULLET.sub("", line)):
            for name in filter(str.strip, _split(excluded[1])):
                yield number, {"name": name, "excluded": True, "format_version": version}
        elif says := _SAYS.fullmatch(_BULLET.sub("", line)):
            if not any(map(str.isalnum, says[2])):
                remedy = "Add some of the quotation: Ada says: I have your key"
                raise InputError("the words are missing", remedy, path, number)
            said.append((" ".join(says[1].split()), says[2].strip()))
        elif _UNLIKE.search(line) and not line.startswith("#"):
            names = [" ".join(name.split()) for name in _UNLIKE.split(_BULLET.sub("", line))]
            if not all(names):
                raise InputError("a name is missing", "Write, say: Ada != Mrs. Stone", path, number)
            different.append((number, names))
        elif line and not line.startswith("#"):
            entry = _ENTRY.fullmatch(_BULLET.sub("", re.sub(r"[^\S\t]", " ", line)))
            if not entry:
                raise InputError("cannot read this line", _EXAMPLE, path, number)
            name, gender, separator, aliases = entry.groups()
            if separator in (",", ";") and not gender:
                _check_one_person(name, _split(aliases), path, number)
            yield (
                number,
                {"name": name, "gender": gender, "aliases": aliases, "format_version": version},
            )


def _split(aliases: str) -> list[str]:
    return re.split("[;|\t]" if re.search("[;|\t]", aliases) else f",(?!{_SUFFIX})", aliases)


def _check_one_person(name: str, aliases: list[str], path: Path, line: int) -> None:
    """Without a colon or a gender, a line of names may be a list of people."""
    one = parse_name(name, DEFAULT)
    if one is None or not GENDERS.keys().isdisjoint(map(folded, aliases)):
        return
    for other in (parse_name(alias, DEFAULT) for alias in aliases):
        if other and conflict(one, other):
            doubt = f"{one.text!r} and {other.text!r} look like two people"
            remedy = (
                f"Give each person a line, or write a colon before the aliases: {one.text}: ..."
            )
            opposed = {n.gender or n.usual_gender for n in (one, other)} == {"Masc", "Fem"}
            if opposed or min(len(one.words), len(other.words)) > 1:
                raise InputError(doubt, remedy, path, line)
            if bool(one.surname) == bool(other.surname):
                warn(f"{path}:{line}: {doubt}, but are read as one. {remedy}")


def _character(row: dict[str, Any], path: Path, line: int | None) -> Character:
    check_version(row.get("format_version") or None, FORMAT_VERSION, path, line)
    name, aliases = row.get("name"), row.get("aliases") or []
    if not isinstance(name, str) or not name.strip():
        raise InputError("a character has no name", "Give each one a name.", path, line)
    if isinstance(aliases, str):
        aliases = _split(aliases)
    if not isinstance(aliases, list) or not all(isinstance(alias, str) for alias in aliases):
        raise InputError(f"the aliases of {name!r} are not names", "Give strings.", path, line)
    # In "Ada, female, Addie" the gender stands among the aliases.
    stray = [alias for alias in aliases if folded(alias) in GENDERS]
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
    excluded = folded(str(row.get("excluded") or "no"))
    if excluded not in _ANSWERS:
        cause = f"{name.strip()!r} has {excluded!r} under excluded"
        raise InputError(cause, "Write yes or no, or leave it out.", path, line)
    spellings = " ".join(name.split()), tuple(filter(None, tidy))
    return Character(*spellings, _GENDERS[gender], excluded=_ANSWERS[excluded])
