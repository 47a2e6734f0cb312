"""The turns of a plain text, found by its structure.

A transcript has a frame that recurs at the start of its lines, with a slot whose values are
people's names or come back in turn, and after which someone speaks. Logs, glossaries and
headings have frames too, but lack the rest.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from functools import cache
from itertools import groupby, pairwise
from statistics import median

from anaphora.lang import LANGUAGES, word_lists
from anaphora.model import Document, Turn
from anaphora.people.speech.directions import Staging
from anaphora.people.speech.labels import (
    Frame,
    Label,
    cue_at,
    is_capitalised,
    is_field,
    is_personal,
    is_role,
    labels_at,
    listed,
)
from anaphora.people.speech.mail_headers import mail_header
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import folded

LONGEST_TURN = 10_000
"""Characters. Labels further apart are of one conversation only if that is the whole text."""

_HEARD = 400
"""The characters after a label in which signs of speech are looked for."""
_PREFERRED = ("mark", "line", "colon", "cue", "header")
"""Of two frames that explain the same lines equally well, the later is taken."""
_LINE = re.compile(r"(?:\A|(?<=[\r\n]))[ \t\u200e\ufeff]{0,60}+(?=\S)")
_BLANK_ABOVE = re.compile(r"(?:\n[^\S\r\n]*\r?\n|\r[^\S\r\n]*\r)\Z")
_BLANK_LINE = re.compile(r"\n[^\S\r\n]*\r?\n")
_WORD = re.compile(r"(?<![\w/=.])[^\W\d_]++(?![\w/=)])['’]?|(?<![\d>\]])[?!](?![^\s?!'\"’”»*_)])")
_RUNS_ON = re.compile(r"\n.{50,100}[\w,]\r?\n\Z")
_ITEM = re.compile(r"[a-z]|(?=..)x{0,3}(?:i[xv]|v?i{0,3})|(?=..)X{0,3}(?:I[XV]|V?I{0,3})")
_MENTION = re.compile(r"\s*<@[UW][0-9A-Z]{2,}>")


class Sign(Enum):
    """What shows that some words are spoken."""

    SELF = "the first person singular"
    LISTENER = "the second person"
    QUESTION = "a question mark"
    OTHER = "the first person plural, or an exclamation mark"


def labelled_turns(document: Document) -> list[Turn]:
    """The turns that a segmented text marks with labels; none if it is no conversation."""
    text, language = document.text, document.language or ""
    frames: dict[Frame, list[Label]] = defaultdict(list)
    staging = Staging(text)
    for label in _candidates(document, staging):
        frames[label.frame].append(label)
    runs = (_Run(run, text, language, staging) for own in frames.values() for run in _runs(own))
    taken: list[list[Label]] = []
    # Where frames compete, the one that explains most wins.
    for _, labels in sorted(filter(None, map(_Run.verdict, runs)), reverse=True):
        at = bisect_left(taken, labels[0].start, key=lambda own: own[-1].start)
        if at == len(taken) or labels[-1].start < taken[at][0].start:
            taken.insert(at, labels)
    limits = [*(labels[0].start for labels in taken[1:]), len(text)]
    turns = [t for own, end in zip(taken, limits, strict=False) for t in _turns(own, text, end)]
    if not any(own[0].frame.closing == "cue" for own in taken):
        return turns

    def speaks(start: int, end: int) -> bool:
        return bool(_signs_in(text, start, end, language))

    return [piece for turn in turns for piece in staging.spoken(turn, speaks)]


def _candidates(document: Document, staging: Staging) -> Iterator[Label]:
    text, done = document.text, 0
    for line in _LINE.finditer(text):
        if line.end() < done:
            continue
        header = mail_header(text, line.end())
        found = [header] if header else list(labels_at(text, line.end()))
        cue = None if header else cue_at(text, line.end(), bool(staging))
        if cue and not staging.is_direction(line.start()):
            found.append(cue)
        for label in found:
            # Code and other markup have no tokens.
            if (header or _may_speak(label, text)) and range(*document.token_span(*label[:2])):
                yield label._replace(start=line.start())
        done = header.body if header else done


def _may_speak(label: Label, text: str) -> bool:
    name, frame = label.speaker, label.frame
    if is_role(name) or frame.timed:
        return not is_field(name)
    if is_field(name) or name.split()[-1] in _speech_verbs() or _MENTION.match(text, label.start):
        return False
    if _ITEM.fullmatch(name):  # A letter or a Roman number in a list.
        return False
    if frame.closing == "colon":
        return True
    is_tag = f"</{name}>" in text[label.start : label.start + 999]
    plain = len(name) > 1 and folded(name) not in listed("greetings") and not is_tag
    return plain and (is_capitalised(name) or " " not in name)


@cache
def _speech_verbs() -> frozenset[str]:
    """These end a speech tag that was wrapped, and no label: *he said:*"""
    kinds = ("replying", "continuing", "reporting")
    return frozenset().union(*(word_lists(code, "speech")[k] for code in LANGUAGES for k in kinds))


def _runs(labels: list[Label]) -> list[list[Label]]:
    """The labels of one frame, parted where they are too far apart."""
    extent = labels[-1].start - labels[0].start
    if labels[0].start < LONGEST_TURN / 10 and extent < (len(labels) - 1) * LONGEST_TURN / 2:
        counts = Counter(label.speaker for label in labels)
        if 2 * sum(n for name, n in counts.items() if n > 1 and name[0].isupper()) > len(labels):
            return [labels]
    runs = [labels[:1]]
    for before, label in pairwise(labels):
        if label.start - before.start > LONGEST_TURN:
            runs.append([])
        runs[-1].append(label)
    return runs


class _Run:
    """Neighbouring lines of one frame, and the evidence that they are labels."""

    def __init__(self, labels: list[Label], text: str, language: str, staging: Staging) -> None:
        self._text, self._language, self._frame = text, language, labels[0].frame
        self._counts = Counter(folded(label.speaker) for label in labels)
        names = {label.speaker for label in labels}
        self._personal = {name for name in names if is_personal(name, language)}
        self._labels, self._staging = labels, staging
        if self._frame.closing == "line":
            self._labels = self._with_words(labels)
            self._counts = Counter(folded(label.speaker) for label in self._labels)
        self._signs: dict[Label, set[Sign]] = {}

    def verdict(self) -> tuple[tuple[float, int], list[Label]] | None:
        """How much it explains, and those of its lines that name speakers; None if none does."""
        frame, labels = self._frame, self._labels
        if frame.closing == "header":
            return (float("inf"), 0), labels
        ends = [*(label.start for label in labels[1:]), len(self._text)]
        self._signs = {x: self._signs_after(x, end) for x, end in zip(labels, ends, strict=False)}
        untimed = self._scripted if frame.closing == "colon" else self._bare
        untimed = self._staged if frame.closing == "cue" and self._staging else untimed
        speakers = labels and (self._timed if frame.timed else untimed)()
        if not speakers or self._is_faq(speakers) or self._is_wrapped(speakers):
            return None
        weight = len(speakers) + sum(x.speaker in self._personal for x in speakers)
        weight += len(list(groupby(label.speaker for label in speakers)))
        weight *= 1 + (frame.timed or frame.closing == "cue")
        return (weight, _PREFERRED.index(frame.closing)), speakers

    def _timed(self) -> list[Label]:
        """A time makes nearly any name a speaker's, unless the lines are a log's or a diary's."""
        labels, signs = self._labels, self._signs
        names = {folded(name) for name in self._personal if not is_role(name)}
        spoken = sum(map(bool, signs.values()))
        exchange = any(own & {Sign.LISTENER, Sign.QUESTION} for own in signs.values())
        if len(self._counts) == 1:
            talk = spoken > 0 and (bool(self._personal) or ">" in self._frame.marks)
        elif 2 * sum(x.speaker in self._personal for x in labels) >= len(labels):
            talk = 10 * spoken >= len(labels) or len(names) > 1
        else:
            answered = self._selves(labels) > 1 and bool(_returns(labels) or self._personal)
            talk = 4 * spoken >= len(labels) and (exchange or answered)
        if self._frame.closing == "line":
            labels = [x for x in labels if self._is_known(x) or is_capitalised(x.speaker)]
        return labels if talk else []

    def _scripted(self) -> list[Label]:
        """A colon also follows fields and terms, so the names must be known or recur."""
        labels, signs, counts = self._labels, self._signs, self._counts
        personal = {label for label in labels if label.speaker in self._personal}
        known = set(filter(self._is_known, labels))
        named = {label for label in labels if is_capitalised(label.speaker) and signs[label]}
        people = {folded(label.speaker) for label in personal}
        spoken = sum(bool(signs[label]) for label in known)
        if len(people) > 1:
            talk = spoken > 0 or any(counts[name] > 1 and not is_role(name) for name in people)
            talk = talk or (self._opens() and _returns(labels) > 0)
        elif len(known) > 2:
            talk = 4 * spoken >= len(known) and (_returns(labels) > 1 or bool(people))
            talk = talk and len(counts) > 1
            talk = talk and 8 * self._lively(known) >= len(known) and 2 * len(known) >= len(labels)
        else:
            # So few labels count only where they open the text, and someone speaks after each.
            several = len(counts) > 1 and len(named) > 1
            several = several and len(labels) - len(named) <= len(known) // 2
            opening = self._opens() and labels[0] in known | named
            talk = opening and (several or bool(personal and named))
            talk = talk and (len(personal) == len(labels) or self._lively(labels) > 0)
        if not talk:
            return []
        if len(people) > 1 and all(map(is_role, people)):
            # An assistant's answers are full of terms with a colon.
            often = {name for name, count in counts.items() if count > 2 * len(people)}
            return [x for x in labels if x in personal or folded(x.speaker) in often]
        few = len(labels) < 4
        return [
            x for x in labels if x in known or x in named or (few and is_capitalised(x.speaker))
        ]

    def _staged(self) -> list[Label]:
        """In a play, a name that is set as the others are is a speaker's, though it comes once."""
        text, labels = self._text, self._labels
        if labels[len(labels) // 2].start > self._staging.start:
            labels = [label for label in labels if label.start >= self._staging.start]
        labels = [x for x in labels if self._is_recurring(x) or not _is_heading(x, text)]
        shouted = [label for label in labels if label.speaker.isupper()]
        known = [x for x in labels if self._is_known(x) or ":" in text[x.start : x.body]]
        labels = shouted if 2 * len(shouted) > len(known) else known
        apart = [x for x in labels if _BLANK_ABOVE.search(text, max(0, x.start - 99), x.start)]
        if 4 * len(apart) > 3 * len(labels):
            labels = sorted({*apart, *labels[:1]})
        labels = self._with_words(labels)
        spoken = sum(bool(self._signs[label]) for label in labels)
        several = len({folded(label.speaker) for label in labels}) > 1
        talk = several and 3 * spoken >= len(labels) and self._lively(labels) > 0
        talk = talk and 3 * _returns(labels) >= len(labels) - 2
        talk = talk and self._staging.is_for({x.speaker for x in labels if not is_role(x.speaker)})
        return labels if talk else []

    def _bare(self) -> list[Label]:
        """With neither a colon nor a time, the speakers must also take turns, and briskly."""
        signs, nicknames = self._signs, self._frame.marks.endswith(">")
        labels = [
            label
            for label in self._labels
            if self._is_known(label) or (signs[label] and (nicknames or " " in label.speaker))
        ]
        if len({x.speaker for x in self._labels if len(x.speaker) == 1}) > 2:
            return []  # Lettered sections, among which are "Q." and "A."
        pace = median(b.start - a.start for a, b in pairwise(labels)) if labels[1:] else None
        if pace is None or pace > LONGEST_TURN / 3:
            return []
        count, lively = len(labels), self._lively(labels)
        spoken = sum(bool(signs[label]) for label in labels)
        personal = [label for label in labels if label.speaker in self._personal]
        changes, returns = len(list(groupby(x.speaker for x in labels))), _returns(labels)
        if len({folded(x.speaker) for x in personal}) > 1 and 2 * len(personal) >= count:
            whole = self._opens() and labels[0] is self._labels[0] and spoken == count
            brisk = returns > 0 and (3 * returns >= changes - 2 or pace < _HEARD)
            talk = lively > 0 and (whole or (brisk and 4 * spoken >= count))
        else:
            # Unknown names need more speech, unless they take many quick turns.
            share = 10 if returns >= 8 and pace < _HEARD else 2
            talk = 2 * returns >= max(3, changes) and 5 * changes >= 3 * count
            talk = talk and share * lively >= count and self._selves(labels) > 1
            talk = talk and 3 * count >= 2 * len(self._labels)
        return labels if talk else []

    def _is_faq(self, labels: Sequence[Label]) -> bool:
        """In an interview it is the one who answers that says *I*."""
        names = [folded(label.speaker) for label in labels]
        if not set(names) <= listed("questions") | listed("answers"):
            return False
        selves = [n for n, x in zip(names, labels, strict=True) if Sign.SELF in self._signs[x]]
        return 2 * sum(name in listed("answers") for name in selves) <= len(selves)

    def _is_wrapped(self, labels: Sequence[Label]) -> bool:
        """Whether most of them only go on with a sentence of some wrapped paragraph."""
        starts = [0, *(label.start for label in labels)]
        above = (self._text[max(start, end - _HEARD) : end] for start, end in pairwise(starts))
        wrapped = sum(bool(_RUNS_ON.search(lines)) for lines in above)
        return not self._frame.timed and 2 * wrapped > len(labels)

    def _with_words(self, labels: list[Label]) -> list[Label]:
        """Of two such lines in a row, one is a title, a heading or a short reply."""
        kept: list[Label] = []
        for label in labels:
            if kept and not self._text[kept[-1].body : label.start].strip():
                if self._standing(label) > self._standing(kept[-1]):
                    kept[-1] = label
            elif not self._text[max(0, label.start - 8) : label.start].rstrip().endswith(","):
                kept.append(label)  # After a comma, a name signs a letter.
        return kept if not kept or self._text[kept[-1].body :][:99].strip() else kept[:-1]

    def _standing(self, label: Label) -> tuple[bool, bool]:
        return label.speaker in self._personal, self._is_known(label)

    def _is_known(self, label: Label) -> bool:
        return label.speaker in self._personal or self._is_recurring(label)

    def _is_recurring(self, label: Label) -> bool:
        return self._counts[folded(label.speaker)] > 1

    def _opens(self) -> bool:
        start = self._labels[0].start
        return start < 99 and not any(map(str.isalpha, self._text[:start]))

    def _lively(self, labels: Iterable[Label]) -> int:
        """After how many someone asks or says *I*. A manual says only *you* and *we*."""
        return sum(bool(self._signs[label] & {Sign.SELF, Sign.QUESTION}) for label in labels)

    def _selves(self, labels: Sequence[Label]) -> int:
        """How many of the speakers say *I*."""
        return len({folded(label.speaker) for label in labels if Sign.SELF in self._signs[label]})

    def _signs_after(self, label: Label, end: int) -> set[Sign]:
        """The signs of speech between a label and `end`."""
        return _signs_in(self._text, label.body, end, self._language)


def _signs_in(text: str, start: int, end: int, language: str) -> set[Sign]:
    signs = set()
    for word in _WORD.findall(text, start, min(end, start + _HEARD)):
        entry = pronoun(word, language) or pronoun(word.rstrip("'’"), language)
        if word in "?!":
            signs.add(Sign.QUESTION if word == "?" else Sign.OTHER)
        elif entry and entry.person == 2:
            signs.add(Sign.LISTENER)
        elif entry and entry.person == 1:
            signs.add(Sign.SELF if "Sing" in entry.numbers else Sign.OTHER)
    return signs


def _is_heading(label: Label, text: str) -> bool:
    """Whether a name stands with no mark above a blank line."""
    bare = text[label.start : label.body].strip() == label.speaker
    return bare and bool(_BLANK_LINE.search(text[label.body : label.body + 4]))


def _returns(labels: Sequence[Label]) -> int:
    """How often a speaker comes back after another."""
    names = [name for name, _ in groupby(folded(label.speaker) for label in labels)]
    return len(names) - len(set(names))


def _turns(labels: Sequence[Label], text: str, limit: int) -> Iterator[Turn]:
    last = labels[-1]
    # What follows a conversation that is quoted inside a longer text is not its last turn.
    inside = limit - last.body > LONGEST_TURN or labels[0].start > last.body - labels[0].start
    words = re.compile(r"\S").search(text, last.body, limit)
    pause = _BLANK_LINE.search(text, words.end(), limit) if inside and words else None
    ends = [*(label.start for label in labels[1:]), pause.start() if pause else limit]
    for label, end in zip(labels, ends, strict=True):
        yield Turn(label.start, end, label.speaker, label.addressee, label.body)
