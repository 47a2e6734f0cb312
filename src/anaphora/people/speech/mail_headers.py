"""The header of a mail that is pasted or quoted, in any language.

It is a block of `Name: value` lines. Its sender is known by the field's name where a language of
ours lists that, and else by the block's shape: a date with a time, and two fields of people.
"""

import re

from anaphora.lang import DEFAULT
from anaphora.people.speech.labels import (
    TIME,
    Frame,
    Label,
    is_capitalised,
    is_field,
    is_personal,
    listed,
    one_person,
)
from anaphora.text.spelling import folded

MOST_FIELDS = 10

_FIELD = re.compile(
    r"[ \t]{0,8}\*{0,2}([^\W\d_][\w\u0300-\u036f-]{0,20}(?: [\w-]{1,12}){0,2})"
    r"\*{0,2}[^\S\r\n]?[:：]\*{0,2}[^\S\r\n]*+"
    # A list of people may be wrapped.
    r"((?:[^\r\n]*[,;<] ?\r?\n(?![^\r\n:]{1,30}:)(?=[^\r\n]*[@>;])){0,9}[^\r\n]*)(?:\r\n?|\n|\Z)"
)
_ADDRESS = re.compile(r"[\w.+-]@[\w-]+\.\w")
_YEAR = re.compile(r"(?<!\d)(?:[12]\d{3}(?!\d)|\d\d?[./-]\d\d?[./-]\d\d)")
_TIME = re.compile(TIME)
_NAMES = re.compile(r"[^\W\d_][^\d:?!@]{2,200}")


def mail_header(text: str, start: int) -> Label | None:
    """The header that begins at `start`, if one does, with its sender and its sole recipient."""
    fields: dict[str, str] = {}
    end = start
    while len(fields) < MOST_FIELDS and (match := _FIELD.match(text, end)):
        if (name := folded(match[1])) in fields:
            break
        fields[name], end = " ".join(match[2].split()), match.end()
    people = (_by_name(fields) or _by_shape(fields)) if len(fields) > 1 else None
    # Exchange writes a sender as "Diaz, Omar".
    sender = people and (one_person(people[0]) or one_person(f'"{people[0]}"'))
    if not people or not sender:
        return None
    return Label(start, end, sender, one_person(people[1]), Frame("header"))


def _by_name(fields: dict[str, str]) -> tuple[str, str] | None:
    sender, recipient = (
        next((name for name in fields if name in listed(kind)), "")
        for kind in ("sender", "recipient")
    )
    names = list(fields)
    if not sender or not all(map(is_field, names[: names.index(sender)])):
        return None
    if not recipient and (shaped := _by_shape(fields)):
        return shaped
    return fields[sender], fields.get(recipient, "")


def _by_shape(fields: dict[str, str]) -> tuple[str, str] | None:
    """The first two fields of people. A subject can look like a name, but seldom stands there."""
    values = list(fields.values())
    dates = [n for n, v in enumerate(values) if _YEAR.search(v) and _TIME.search(v) and len(v) < 70]
    if not dates or len(values) < (3 if any(map(_ADDRESS.search, values)) else 4):
        return None
    # Outlook has the date between the two, and Thunderbird begins with the subject.
    usual = {0, 2} - {len(values) - 1} if dates[0] == 1 else set()
    first = int(bool(_ADDRESS.search(values[-1])) and not _ADDRESS.search(values[0]))
    people = [
        (name, value)
        for number, (name, value) in list(enumerate(fields.items()))[first:]
        if _ADDRESS.search(value)
        or (_are_names(value) and (number in usual or is_personal(value.split(";")[0], DEFAULT)))
    ]
    if not people or (is_field(people[0][0]) and people[0][0] not in listed("sender")):
        return None
    sender = people[0][1]
    # The address for replies repeats the sender.
    others = [value for _, value in people[1:] if value.strip("<>") not in sender]
    return (sender, others[0]) if others else None


def _are_names(value: str) -> bool:
    return bool(_NAMES.fullmatch(value)) and is_capitalised(value)
