"""Speaker labels in plain text: scripts, transcripts, chat logs and pasted mail."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from anaphora.lang import LANGUAGES, word_lists
from anaphora.model import Document, Turn
from anaphora.people.names.given_names import first_name_gender
from anaphora.people.names.titles import titles
from anaphora.text.naming import name_words
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import folded

LONGEST_TURN = 10_000
"""Characters. Labels that lie further apart are not of one conversation."""

_GAP = r"[^\S\r\n]"
_TIME = rf"\d\d?[:.h]\d\d(?::\d\d)?(?:[.,]\d{{1,3}})?(?:{_GAP}{{0,3}}[APap]\.?{_GAP}?[Mm]\b\.?|Z)?"
_STAMP = rf"(?:\d{{1,4}}[./-]\d\d?[./-]\d{{1,4}},?(?:{_GAP}{{1,3}}|T))?{_TIME}"
_WHEN = rf"[\[(]?{_STAMP}[\])]?"
_NAME = r"(?P<name>[^\W\d_][\w.'’-]{0,30}(?: [\w.'’-]{1,30}){0,3}?)"
_ASIDE = r"(?: ?[(\[][^()\[\]\r\n]{1,40}[)\]])?"
_COLON = rf"(?:\*\*)?{_GAP}?[:：](?:\*\*)?(?=\s|$)"
_MARKED = (
    # IRC; WhatsApp and meeting logs; WebVTT.
    rf"{_WHEN}{_GAP}+<[ @+%~&]?(?P<name>[^\s<>]{{1,40}})>",
    rf"{_WHEN}{_GAP}+(?:[-–]{_GAP}+)?(?:~{_GAP})?(?P<name>[^\s:<][^:\r\n]{{0,59}}?){_COLON}",
    r"<v(?:\.[\w.-]{1,40})? (?P<name>[^<>\r\n]{1,60})>",
)
_BARE = (
    rf"(?:[-*>]{_GAP})?(?:\*\*)?{_NAME}(?:{_GAP}+{_WHEN}|{_ASIDE}){_COLON}",
    rf"<[@+]?(?P<name>[^\s<>/]{{1,40}})>(?={_GAP})",
    # Slack and Teams give the name and time a line of their own.
    rf"{_NAME},?{_GAP}+{_WHEN}(?={_GAP}*[\r\n])",
)
_PATTERNS = [re.compile(rf"{pattern}{_GAP}*") for pattern in (*_MARKED, *_BARE)]
_LINE = re.compile(r"(?:\A|(?<=[\r\n]))[ \t\u200e\ufeff]{0,8}+(?=\S)")
_FIELD = re.compile(rf"([^\W\d_][\w-]{{0,20}}){_GAP}?:{_GAP}*([^\r\n]*)(?:\r\n?|\n|\Z)")
_BLANK_LINE = re.compile(rf"\n{_GAP}*\r?\n")
_NUMBERED = re.compile(r"[ _-]?\d+$|[ _](?:\w|[ivxl]+)$")
_WORD = re.compile(r"\w+['’]?|[?!]")


class _Label(NamedTuple):
    start: int
    body: int
    speaker: str
    addressee: str | None = None
    marked: bool = True
    """Whether its form alone shows that it is a label, as a time stamp does."""


@cache
def listed(key: str) -> frozenset[str]:
    """A list of the languages' `conversation.toml`, all together: programs label in any of them."""
    return frozenset().union(*(word_lists(code, "conversation")[key] for code in LANGUAGES))


def is_role(name: str) -> bool:
    """Whether a label gives a part and no name: *User*, *Speaker 2*."""
    return _NUMBERED.sub("", folded(name)) in listed("roles")


def labelled_turns(document: Document) -> list[Turn]:
    """The turns that a segmented text marks with labels; none if it is no conversation."""
    runs: list[list[_Label]] = []
    for label in _labels(document):
        if not runs or label.start - runs[-1][-1].start > LONGEST_TURN:
            runs.append([])
        runs[-1].append(label)
    text, language = document.text, document.language or ""
    return [turn for run in runs for turn in _turns(_speakers(run, text, language), text)]


def _labels(document: Document) -> Iterator[_Label]:
    text, done = document.text, 0
    for line in _LINE.finditer(text):
        label = (
            None if line.end() < done else mail_header(text, line.end()) or _label(text, line.end())
        )
        # Code and other markup have no tokens.
        if label and range(*document.token_span(label.start, label.body)):
            done = label.body
            yield label._replace(start=line.start())


def _label(text: str, start: int) -> _Label | None:
    for number, pattern in enumerate(_PATTERNS):
        if match := pattern.match(text, start):
            name, addressee = _from_to(match["name"].strip("\u200e\u202a\u202c* "))
            marked = number < len(_MARKED)
            is_field = not is_role(name) and _NUMBERED.sub("", folded(name)) in listed("fields")
            # HTML has tags in the place of a nickname.
            is_tag = not marked and text[start] == "<" and f"</{name}>" in text[start : start + 999]
            if name and not is_field and not is_tag and (marked or not _reports(name)):
                return _Label(start, match.end(), name, addressee, marked)
    return None


def _reports(name: str) -> bool:
    """Whether a line opens with the end of a wrapped speech tag, and no label: *he said:*"""
    last = name.split()[-1]
    kinds = ("replying", "continuing", "reporting")
    return any(last in word_lists(code, "speech")[kind] for code in LANGUAGES for kind in kinds)


def _from_to(name: str) -> tuple[str, str | None]:
    """The two names in Zoom's *From Ada to Bo*, or else the one name."""
    words = name.split()
    if words and folded(words[0]) in listed("sender"):
        for index in range(2, len(words) - 1):
            if folded(words[index]) in listed("recipient"):
                return " ".join(words[1:index]), _person(" ".join(words[index + 1 :]))
    return name, None


def mail_header(text: str, start: int) -> _Label | None:
    """The header of a mail, which runs from its sender's line to the last field."""
    fields: dict[str, str] = {}
    end = start
    while match := _FIELD.match(text, end):
        name = folded(match[1])
        kind = next((k for k in ("sender", "recipient", "copies") if name in listed(k)), name)
        if kind in fields or (not fields and kind != "sender"):
            break
        fields[kind], end = match[2], match.end()
    if len(fields) < 2 or not (sender := _person(fields["sender"])):
        return None
    return _Label(start, end, sender, _person(fields.get("recipient", "")))


def _person(field: str) -> str:
    """The name, or else the address, in a header field; empty unless it gives one person."""
    name, _, address = field.partition("<")
    name = name.strip()
    quoted = name[:1] == '"' and name.count('"') == 2 and name.endswith('"')
    words = set(folded(name).split())
    several = "<" in address or not words.isdisjoint(name_words("conjunctions"))
    if several or (not quoted and not address and re.search("[,;]", name)):
        return ""
    name = name.strip('"') or address.strip().rstrip(">")
    return "" if folded(name) in listed("everyone") or len(name) > 60 else name


def _speakers(run: Sequence[_Label], text: str, language: str) -> list[_Label]:
    """Those of some neighbouring labels that name speakers, and not fields or terms."""
    ends = [*(label.start for label in run[1:]), len(text)]
    spoken = {
        label: _is_spoken(text[label.body : min(end, label.body + 400)], language)
        for label, end in zip(run, ends, strict=True)
    }
    counts = Counter(folded(label.speaker) for label in run)
    marked = [label for label in run if label.marked]
    # In a log with time stamps, a line without one continues a message.
    if 2 * len(marked) >= len(run) or any("\n" in text[m.start : m.body] for m in marked):
        return marked
    personal = {label for label in run if _is_personal(label.speaker, language)}
    recurring = {label for label in run if counts[folded(label.speaker)] > 1}
    named = {label for label in run if _is_capitalised(label.speaker) and spoken[label]}
    known = personal | recurring
    people = {folded(label.speaker) for label in personal}
    speech = sum(spoken[label] for label in known)
    if len(people) > 1:
        conversation = speech > 0 or bool(personal & recurring)
    elif len(known) > 2:
        conversation = 4 * speech >= len(known) and len(counts) > 1
    else:
        # So few labels count only where they open the text, and someone speaks after each.
        opening = not text[: run[0].start].strip() and run[0] in known | named
        several = len(counts) > 1 and len(named) > 1 and len(run) - len(named) <= len(known) // 2
        conversation = opening and (bool(personal and named) or several)
    if not conversation:
        return []
    if people and all(map(is_role, people)) and len(people) > 1:
        # An assistant's answers are full of terms with a colon.
        return [x for x in run if x in personal or counts[folded(x.speaker)] > 2 * len(people)]
    few = len(run) < 4
    return [x for x in run if x in known or x in named or (few and _is_capitalised(x.speaker))]


def _is_spoken(words: str, language: str) -> bool:
    """Whether some words ask, exclaim, or have a pronoun of the first or second person."""
    for word in _WORD.findall(words):
        entry = pronoun(word, language) or pronoun(word.rstrip("'’"), language)
        if word in "?!" or (entry and entry.person < 3):
            return True
    return False


def _is_personal(name: str, language: str) -> bool:
    first, *rest = name.replace("_", " ").split() or [name]
    titled = bool(rest) and folded(first).rstrip(".") in titles()
    known = titled or bool(first_name_gender(first, language))
    return is_role(name) or (known and (not rest or _is_capitalised(name)))


def _is_capitalised(name: str) -> bool:
    return not any(w[0].islower() and w not in name_words("particles") for w in name.split())


def _turns(labels: Sequence[_Label], text: str) -> Iterator[Turn]:
    if not labels:
        return
    last = labels[-1]
    # What follows a conversation that is quoted inside a longer text is not its last turn.
    inside = len(text) - last.body > LONGEST_TURN or labels[0].start > last.body - labels[0].start
    pause = _BLANK_LINE.search(text, last.body + 1) if inside else None
    ends = [*(label.start for label in labels[1:]), pause.start() if pause else len(text)]
    for label, end in zip(labels, ends, strict=True):
        yield Turn(label.start, end, label.speaker, label.addressee, label.body)
