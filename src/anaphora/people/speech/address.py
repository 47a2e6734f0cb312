"""Whom a turn is addressed to: the one called by name, else the other of two, else by turns."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from anaphora.lang import word_lists
from anaphora.model import Document, Language, Span, Token, Turn
from anaphora.people.names.given_names import first_name_gender
from anaphora.people.names.name import parse_name
from anaphora.people.names.titles import titles
from anaphora.people.speech.labels import is_role
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import folded

# How often each guess is right about a "you" that means someone present, in the conversations of
# three or more in GUM's training set.
_BETWEEN, _ANSWERS, _SPOKE_BEFORE = 0.9, 0.6, 0.4
_LONGEST_NAME = 3
_PAUSES = frozenset(",:;.!?…—–-")


class Participants:
    """The people of a conversation, by their labels and by the parts of these that are unique."""

    def __init__(self, labels: Iterable[str], language: Language) -> None:
        whole: dict[str, str] = {}
        for label in filter(None, labels):
            whole.setdefault(key(label), label)
        parts: dict[str, str | None] = {}
        for label in whole.values():
            name = None if is_role(label) else parse_name(label.replace("_", " "), language)
            if name and (name.usual_gender or name.titles or len(name.words[-1]) > 2):
                for word in {name.words[0], name.words[-1]}:
                    parts[word] = None if word in parts else label
        self._labels = parts | whole

    def called(self, name: str) -> str | None:
        """The label of the one who has this name: *Dana Whitfield* for *Dana*."""
        title, _, rest = (whole := key(name)).partition(" ")
        untitled = rest if title.rstrip(".") in titles() else ""
        return self._labels.get(whole) or self._labels.get(untitled)


def key(label: str) -> str:
    """What is equal in two spellings of one label."""
    return " ".join(folded(label).replace("_", " ").lstrip("@").split())


class _Call(NamedTuple):
    """A sentence that calls someone by name."""

    start: int
    name: str
    opens: bool
    """Whether the name comes first, which turns to a new listener."""


def addressed(document: Document, turns: Sequence[Turn], quoted: Sequence[Span] = ()) -> list[Turn]:
    """The turns with their addressees. One that turns to someone else is cut in two there.

    A name within `quoted`, the token ranges of quotations, addresses nobody.
    """
    people = Participants((turn.speaker for turn in turns), document.language or "")
    pair = len({key(turn.speaker) for turn in turns}) == 2
    before, after = _others(turns), _others(turns[::-1])[::-1]
    sentences = dict(document.sentences)
    reported = {index for span in quoted for index in range(*span)}
    found: list[Turn] = []
    caller = ("", "")
    for turn, previous, following in zip(turns, before, after, strict=True):
        if turn.addressee is not None:
            found.append(turn)
            continue
        first, stop = document.token_span(max(turn.start, turn.body), turn.end)
        calls = list(_calls(document, first, stop, sentences, reported, people, turn.speaker))
        if pair:
            guess = previous or following, 1.0
            # "Hi Bob" to someone labelled "User" tells their name, and calls no third person.
            calls = [] if is_role(guess[0]) else calls
        elif previous and (previous == following or caller == (previous, key(turn.speaker))):
            guess = previous, _BETWEEN
        elif following and (not previous or "?" in document.text[turn.start : turn.end]):
            guess = following, _ANSWERS
        else:
            guess = previous, _SPOKE_BEFORE
        turn = turn._replace(addressee=guess[0], confidence=guess[1])
        for number, call in enumerate(calls):
            if number or (call.opens and call.start > document.tokens[first].start):
                found.append(turn._replace(end=call.start))
                turn = turn._replace(start=call.start, body=0)
            turn = turn._replace(addressee=call.name, confidence=1.0)
            caller = turn.speaker, key(call.name)
        found.append(turn)
    return found


def _others(turns: Sequence[Turn]) -> list[str]:
    """For each turn, the last speaker before it who is someone else."""
    found, last, other = [], "", ""
    for turn in turns:
        if key(turn.speaker) != key(last):
            last, other = turn.speaker, last
        found.append(other)
    return found


def _calls(
    document: Document,
    first: int,
    stop: int,
    sentences: dict[int, int],
    reported: set[int],
    people: Participants,
    speaker: str,
) -> Iterator[_Call]:
    starts = [first, *(index for index in range(first + 1, stop) if index in sentences)]
    for start, end in zip(starts, [*starts[1:], stop], strict=True):
        tokens = [document.tokens[index] for index in range(start, end) if index not in reported]
        call = _call(tokens, document, people)
        if call and key(call.name) != key(speaker):
            yield call


def _call(tokens: Sequence[Token], document: Document, people: Participants) -> _Call | None:
    """The name that a sentence sets apart: *Ada, can you*; *thanks Ada*; *can you, Ada?*"""
    language = document.language or ""
    lists = word_lists(language, "conversation")
    words = [folded(token.form) for token in tokens]
    persons = [entry.person if (entry := pronoun(word, language)) else 0 for word in words]
    for first, token in enumerate(tokens):
        before = words[first - 1] if first else ""
        greeted = before in lists["greetings"] and first < 4
        if before not in ("", ",", "@") and not greeted:
            continue
        opens = first < 3 and (before != "," or words[0] in lists["greetings"])
        for stop in range(min(first + _LONGEST_NAME, len(tokens)), first, -1):
            written = document.text[token.start : tokens[stop - 1].end]
            known = people.called(written)
            handle = before == "@" and stop == first + 1 and words[: first - 1] in ([], ["<"])
            handle = handle and 2 in persons  # Any name that opens with @, if a *you* follows.
            if not (known or handle or _is_name(tokens[first:stop], language)):
                continue
            apart = stop == len(words) or words[stop][0] in _PAUSES
            closes = not any(word[0].isalnum() for word in words[stop:])
            clause = stop + apart
            asks = clause < len(words) and words[clause] in lists["requests"]
            asks = asks and (2 in persons[clause : clause + 2] or apart)
            if before == "@" or (greeted and (apart or asks)):
                calls = True
            elif not opens:
                calls = closes and (bool(known) or 2 in persons)
            elif known:
                calls = asks or (apart and not closes) or persons[stop : stop + 1] == [2]
            else:
                follows = asks or persons[clause : clause + 1] in ([1], [2])
                calls = words[stop : stop + 1] == [","] and follows and 2 in persons
            if calls:
                return _Call(tokens[0].start, known or written, opens)
    return None


def _is_name(tokens: Sequence[Token], language: Language) -> bool:
    """Whether some words are surely a person's name, although nobody here has that label."""
    first = tokens[0].form
    if not all(token.form[0].isupper() for token in tokens):
        return False
    titled = len(tokens) > 1 and folded(first).rstrip(".") in titles()
    return titled or bool(first_name_gender(first, language))
