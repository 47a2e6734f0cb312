"""What the start of a line may be, if it is a speaker's label: a name in a frame.

A frame is whatever stands around the name, such as marks, a time and an aside. No layout is
listed here. Most lines that fit are no labels; `transcripts` judges them by how their frames recur.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from anaphora.lang import COLOUR, LANGUAGES, word_lists
from anaphora.people.names.given_names import first_name_gender
from anaphora.people.names.titles import titles
from anaphora.text.naming import name_words
from anaphora.text.spelling import folded

Closing = Literal["header", "colon", "line", "mark", "cue"]

_GAP = r"[^\S\r\n]"
TIME = (
    rf"\d\d?[:.h]\d\d?(?::\d\d?)?(?:[.,]\d{{1,6}})?s?(?:{_GAP}{{0,3}}[APap]\.?{_GAP}?[Mm]\b\.?)?"
    rf"(?:Z\b|{_GAP}?[+-]\d\d:?00\b|{_GAP}(?:UTC|GMT|[A-Z]{{1,2}}[SDE]T)\b)?(?![\w%])"
)
_STAMP = rf"(?>\d{{1,4}}[./-]\w{{1,3}}[./-]\d{{1,4}}T?|{TIME})"
_MARK = r"""[^\w\s\u0300-\u036f"'“”‘’«»„?!¿¡$€£]"""
_ASIDE = r"(?:\([^()\r\n]{1,60}\)|\[[^\[\]\r\n]{1,60}\]|<[^<>\s]{1,60}>)"
_LETTER = r"[\w\u0300-\u036f]"
_WORD = rf"{_LETTER}++(?:[.'’#@&-]{_LETTER}++){{0,4}}+"
_NAME = rf"(?P<name>(?=[^\W\d_]){_WORD}(?:(?:(?<!\w{{5}})\.)?[ \xa0](?!{_STAMP}){_WORD}){{0,5}}?)"
_END = rf"(?={_GAP}*+(?:[\r\n]|\Z))"
_AROUND = rf"(?:{COLOUR}|{_GAP}|{_STAMP}|{_ASIDE}|(?![:：.]){_MARK})"
_TITLE = (
    rf"(?:,|{_GAP}[-–—|/·•]{{1,2}}){_GAP}{{1,3}}[^\W\d_a-z](?:{_LETTER}|[.'’&])*+"
    rf"(?:[ ,&/–—-]{{1,4}}(?:[^\W_a-z](?:{_LETTER}|[.'’&])*+|[a-z]{{2,3}}\b)){{0,14}}+"
)

_OPENINGS = (
    # Marks and a line's number; or WebVTT's voice tag.
    re.compile(rf"(?:<v[\w.]{{0,40}} |(?:{COLOUR}|{_GAP}|{_MARK}|_|\d{{1,5}}\b){{0,24}}+)"),
    # A time, after a few words of a date at most.
    re.compile(
        rf"(?=[^\r\n]{{0,40}}?\d[:.h]\d)(?:[^\w\r\n]{{0,4}}+(?!{_STAMP})\w++){{0,6}}?"
        rf"[^\w\r\n]{{0,4}}+{_STAMP}(?:{COLOUR}|{_GAP}|{_STAMP}|(?!\+\d){_MARK}){{0,24}}+"
    ),
)
_FIELD = re.compile(
    rf"(?P<word>{_WORD})(?P<number> #?\d{{1,5}})?(?:{_GAP}*+(?![.,]){_MARK}){{1,3}}+{_GAP}*+"
)
_COLON = (
    rf"{_GAP}?[:：](?:[*_]|{COLOUR}){{0,2}}+"
    rf"(?:{_GAP}*+[\[(]?{_STAMP}[\])]?{_END}|(?=\s|\Z)|(?<=：))"
)
_WHEN = (
    rf"(?! \w){_AROUND}{{1,6}}+(?:{_WORD},? ){{0,4}}?{_STAMP}"
    rf"| [a-z]{{1,9}} {_STAMP}| \d\d?(?: [a-z]{{2,9}}){{2}}"
)
_MARKS = (
    rf"(?>(?:{_GAP}*+(?:{_STAMP}|{_ASIDE}|(?![:.,@#(\[<]){_MARK})){{1,8}}(?:(?=\s)|(?<=[>\]—])))"
)
_CLOSINGS: dict[Closing, re.Pattern[str]] = {
    "colon": re.compile(rf"{_NAME}\.?(?:{_TITLE})?{_AROUND}{{0,16}}+{_COLON}"),
    "line": re.compile(rf"{_NAME}(?:{_TITLE}|{_WHEN})?(?:{_AROUND}{{1,16}}+(?<![,;…–—-]))?{_END}"),
    "mark": re.compile(
        rf"{_NAME}(?:\.?{_MARKS}|\.(?= (?![A-Z]{{2}}))|[:,;](?=[^\W\d_])|\t| {{2,}}|(?<=\d)(?= ))"
    ),
}
# After a time, a name is whatever its bearer chose: a telephone number, an emoji.
_ANY_NAME = re.compile(rf"(?P<name>[^:<>\[\]|()\t\r\n]{{1,90}}?)(?:{_GAP}?{_ASIDE})?{_COLON}")
# A date or a decimal number may stand in a frame, but only a time of day or of a recording tells.
_TIMED = re.compile(
    r"(?<![\w:.])\d\d?[:h]\d\d?(?!\d)|\dT\d\d:"
    r"|\d\.\d+(?:s\b| ?-+> ?\d)|\d[./-]\d{2,4},? \d\d?\.\d\d"
)
_VARIES = re.compile(rf"{COLOUR}|{_ASIDE}|[\w\s*.,:@+%~&\u200e\u202a-\u202e]")
_SPACE = re.compile(rf"{_GAP}*")
_NUMBERED = re.compile(r"[ _-]?#?\d[\d.]*$|[ _](?:\w|[ivxl]+|one|two|three)$")


class Frame(NamedTuple):
    """What the labels of one transcript have in common."""

    closing: Closing
    """What ends the label: a mail's header, a colon, the end of the line, or another mark.

    A `cue` is a play's, and may end in any of these ways.
    """
    marks: str = ""
    """The marks before and after the name."""
    timed: bool = False


class Label(NamedTuple):
    """The characters `start:body`, which may say who speaks next."""

    start: int
    body: int
    speaker: str
    addressee: str | None
    frame: Frame


def labels_at(text: str, start: int) -> Iterator[Label]:
    """Each way in which the line that begins at `start` can be read as a label."""
    plain, stamped = (opening.match(text, start) for opening in _OPENINGS)
    assert plain
    places = {plain.end(): False}
    if stamped and _TIMED.search(stamped[0]):
        places[stamped.end()] = True
    slots = [(at, timed, "") for at, timed in places.items()]
    for at, timed in places.items():
        # A field may come before the name: "Speaker: Ada", "Turn 3 - Ada:", "09:14 [general] Ada:"
        field = _FIELD.match(text, at)
        if field and (timed or field["number"] or is_role(field["word"])):
            slots.append((field.end(), timed, "…"))
    for at, timed, skipped in slots:
        for closing, pattern in _CLOSINGS.items():
            match = (_ANY_NAME if timed and closing == "colon" else pattern).match(text, at)
            if match and (label := _label(start, match, Frame(closing, skipped, timed))):
                yield label


def cue_at(text: str, start: int, staged: bool) -> Label | None:
    """The line that begins at `start`, as a play or a screenplay names who speaks.

    Unless the text is known to be `staged`, only *NAME.* on a line of its own is read so.
    """
    match = _cue().match(text, start)
    if not match or not is_capitalised(name := match["name"]) or len(name) < 2:
        return None
    alone = match["alone"] is not None
    shouted = name.isupper()
    if not (shouted or (match["mark"] and not match["manner"])):
        return None
    if not (staged or (shouted and alone and match["mark"] == ".")):
        return None
    return Label(start, match.end(), name, None, Frame("cue")) if alone or match["mark"] else None


@cache
def _cue() -> re.Pattern[str]:
    word = r"[^\W\d_]++(?:['’-][^\W\d_]++){0,3}+"
    title = "|".join(sorted(listed("abbreviations")))
    name = rf"(?:\d\.? |(?i:{title})\. )?{word}(?: (?:& )?(?:{word}|#?\d\d?\b)){{0,4}}+"
    return re.compile(
        rf"[*_]{{0,2}}(?P<name>{name})[*_]{{0,2}}(?P<manner>, _?[a-zà-ÿ][^.:\r\n]{{0,120}}+)?"
        rf"(?:{_GAP}?[(\[][^()\[\]\r\n]{{1,200}}[)\]]){{0,2}}(?:{_GAP}?(?P<mark>[.:])(?!\.))?"
        rf"[*_]{{0,2}}(?:{_GAP}?(?:—|--))?{_GAP}*+(?P<alone>{_END})?"
    )


def _label(start: int, match: re.Match[str], frame: Frame) -> Label | None:
    """The label that a match of `_CLOSINGS` ends, with its own marks and time added to `frame`."""
    text, closing = match.string, frame.closing
    name, addressee = _from_to(match["name"].strip("\u200e\u202a\u202c*~ \u202f\xa0"))
    before = re.sub(COLOUR, "", text[start : match.start()])
    after = text[match.end("name") : match.end()]
    if not 0 < len(name.split()) <= 6 or _is_open(before, name + after):
        return None
    if closing == "mark" and not _closes(name, after):
        return None
    marks = "" if closing == "colon" else _VARIES.sub("", before[-4:] if frame.timed else before)
    marks += _VARIES.sub("", after) * (closing == "mark") + frame.marks
    subject, _, verb = name.rpartition(" ")
    if closing == "colon" and verb in listed("saying") and subject and is_capitalised(subject):
        # Novels have "Ada said:" too, so this colon proves no more than another mark.
        name, closing, marks = subject, "mark", marks + verb
    body = _SPACE.match(text, match.end())
    frame = Frame(closing, marks, frame.timed or bool(_TIMED.search(after)))
    return Label(start, body.end() if body else match.end(), name, addressee, frame)


def _is_open(before: str, rest: str) -> bool:
    """Whether the marks before a name open something longer: a link, code or a line of dialogue."""
    opened = any(before.count(a) > (before + rest).count(b) for a, b in ("[]", "()", "{}"))
    return opened or "`" in before or before in ("-", "–", "—", "--")


def _closes(name: str, marks: str) -> bool:
    """A full stop ends only a name in capitals or in bold, and a space only a numbered role."""
    return name.isupper() or "*" in marks if marks.startswith(".") else bool(marks) or is_role(name)


def _from_to(name: str) -> tuple[str, str | None]:
    """The two names in *From Ada to Bo*, or else the one name."""
    words = name.split()
    if len(words) > 1 and folded(words[0]) in listed("sender"):
        for index in range(2, len(words) - 1):
            if folded(words[index]) in listed("recipient"):
                # In a chat, "to Everyone" says who can read it, and not who is meant.
                return " ".join(words[1:index]), one_person(" ".join(words[index + 1 :])) or None
        if folded(words[0]) not in name_words("particles"):
            return " ".join(words[1:]), None
    return name, None


def one_person(field: str) -> str:
    """The name, or else the address, in a field like a mail's; empty unless it gives one person."""
    name, _, address = re.sub(r"\[mailto:|<mailto:[^<>]*>", "<", field).partition("<")
    name = name.strip()
    quoted = name[:1] == '"' and name.count('"') == 2 and name.endswith('"')
    words = set(folded(name).split())
    several = bool(re.search("[,;].*<", address)) or not words.isdisjoint(
        name_words("conjunctions")
    )
    if several or (not quoted and re.search("[,;]" if not address else ";", name)):
        return ""
    name = name.strip("\"'") or address.strip("<>] ")
    return "" if folded(name) in listed("everyone") or len(name) > 60 else name


@cache
def listed(key: str) -> frozenset[str]:
    """A list of the languages' `conversation.toml`, all together: programs label in any of them."""
    return frozenset().union(*(word_lists(code, "conversation")[key] for code in LANGUAGES))


def is_role(name: str) -> bool:
    """Whether a label gives a part and no name: *User*, *Speaker 2*, *The Witness*."""
    plain = _NUMBERED.sub("", folded(name))
    if len(plain) == 1 and name != plain.upper():
        return False  # "Q" asks, but "(a)" and "R2" are items of a list.
    first, _, rest = plain.partition(" ")
    return plain in listed("roles") or (first in listed("articles") and rest in listed("roles"))


def is_field(name: str) -> bool:
    """Whether a label never names a speaker: *Note*, *Step 2*."""
    return not is_role(name) and _NUMBERED.sub("", folded(name)) in listed("fields")


def is_personal(name: str, language: str) -> bool:
    """Whether a label is a role, or a name with a title or a known first name."""
    first, *rest = name.replace("_", " ").split() or [name]
    titled = bool(rest) and folded(first).rstrip(".") in titles()
    known = titled or bool(first_name_gender(first, language))
    whole = not rest or (is_capitalised(name) and not rest[0][0].isdigit())
    return is_role(name) or (known and whole)


def is_capitalised(name: str) -> bool:
    """Whether no word of a name but a particle begins in lower case."""
    return not any(w[0].islower() and w not in name_words("particles") for w in name.split())
