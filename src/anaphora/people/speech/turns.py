"""The turns of a conversation: who speaks each part of a text, and to whom."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from anaphora.model import Document, Language, Span, Turn
from anaphora.people.speech.address import addressed
from anaphora.people.speech.transcripts import LONGEST_TURN, labelled_turns
from anaphora.text.quotations import quotations
from anaphora.text.segmentation import segment

_BARE_LABEL = re.compile(r"(\w[\w .'’&-]{0,60}?)[.:,]?\s*")


def in_turns(document: Document, language: Language) -> Document:
    """The document segmented, with its turns. In raw text each turn opens a paragraph."""
    raw = not document.tokens
    document = segment(document, language)
    turns = _spoken(document)
    if raw and turns and document.tokens:
        document = _cut(document, turns)
    return replace(document, turns=_addressed(document, turns))


def turns_of(document: Document) -> tuple[Turn, ...]:
    """The turns of a segmented document, with their addressees."""
    return _addressed(document, _spoken(document))


def name_spans(turn: Turn, text: str) -> list[tuple[Span, str]]:
    """Where a turn's label spells its speaker and its addressee, with each one's name."""
    found: list[tuple[Span, str]] = []
    for name in filter(None, (turn.speaker, turn.addressee)):
        at = text.find(name, turn.start, turn.body)
        # "A" is also in "9:14 AM", and "Ann" in "Ann Lee".
        while at >= 0 and (
            text[at + len(name) : at + len(name) + 1].isalnum()
            or any(start <= at < end for (start, end), _ in found)
        ):
            at = text.find(name, at + 1, turn.body)
        if at >= 0:
            found.append(((at, at + len(name)), name))
    if not found and turn.speaker and (label := _BARE_LABEL.fullmatch(text, turn.start, turn.body)):
        # A play's cast list may spell the name otherwise: "Lady Macbeth" for "LADY".
        return [(label.span(1), turn.speaker)]
    return found


def stamps(turn: Turn, text: str) -> list[Span]:
    """What a label of one line holds besides a name and its closing mark, such as the time."""
    label, names = text[turn.start : turn.body].rstrip(), name_spans(turn, text)
    if len(names) != 1 or "\n" in label:
        return []
    (start, end), _ = names[0]
    return [(turn.start, start), (end, turn.start + len(label) - 1)]


def _spoken(document: Document) -> Sequence[Turn]:
    """The turns that the input gives, or else its words' speakers, or else its labels."""
    if document.turns:
        return document.turns
    turns = []
    for speaker, run in groupby(document.tokens, key=lambda token: token.speaker):
        if speaker:
            tokens = list(run)
            turns.append(Turn(tokens[0].start, tokens[-1].end, speaker))
    return turns or labelled_turns(document)


def _addressed(document: Document, turns: Sequence[Turn]) -> tuple[Turn, ...]:
    if turns:
        return tuple(addressed(document, turns, quotations(document)))
    if not document.tokens or len(document.text) > LONGEST_TURN:
        return ()
    # A short text that calls someone by name is a message to them.
    found = addressed(document, [Turn(0, len(document.text), "")], quotations(document))
    return tuple(found) if any(turn.addressee for turn in found) else ()


def _cut(document: Document, turns: Sequence[Turn]) -> Document:
    """Sentences and paragraphs end with each turn, and never inside a label of one line."""
    text, count = document.text, len(document.tokens)
    paragraphs = {document.sentences[first][0] for first, _ in document.paragraphs}
    sentences = {first for first, _ in document.sentences}
    for turn in turns:
        first, body = document.token_span(turn.start, max(turn.start + 1, turn.body))
        if "\n" not in text[turn.start : turn.body]:
            paragraphs.difference_update(range(first, body + 1))
            sentences.difference_update(range(first, body + 1))
        else:
            paragraphs.add(body)
    for turn in turns:
        paragraphs.update(document.token_span(turn.start, turn.end))
    paragraphs = (paragraphs | {0}) - {count}
    starts = sorted(sentences | paragraphs)
    numbers = [bisect_left(starts, first) for first in sorted(paragraphs)]
    return replace(
        document,
        sentences=tuple(pairwise([*starts, count])),
        paragraphs=tuple(pairwise([*numbers, len(starts)])),
    )
