"""Whose words a place in a text is: a quotation's, a labelled speaker's or the narrator's."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from anaphora.model import Document, Span, Token, Turn
from anaphora.people.speech.address import key
from anaphora.people.speech.turns import turns_of
from anaphora.text.pronouns import Pronoun, pronoun
from anaphora.text.quotations import DASHES, has_dashed_dialogue, quotations

Role = Literal["speaker", "speakers", "addressee"]


def role_of(entry: Pronoun | None) -> Role | None:
    """Whom a pronoun points to: *I* the speaker, *we* the speakers, *you* the addressee."""
    if entry is None or entry.person == 3:
        return None
    if entry.person == 2:
        return "addressee"
    return "speaker" if entry.numbers == {"Sing"} else "speakers"


class Voice(NamedTuple):
    """Where two voices are equal, *I* is the same person."""

    quotation: int | None
    """Its number in the text; None outside quotations."""
    speaker: str
    """The label of the turn, folded; empty where there is none."""


class Voices:
    """The voices of a segmented document, by character offset."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def at(self, offset: int) -> Voice:
        """The voice at an offset."""
        turn = self.turn(offset)
        return Voice(self.quotation(offset), key(turn.speaker) if turn else "")

    def quotation(self, offset: int) -> int | None:
        """The number of the quotation that holds an offset, if one does."""
        number = bisect_right(self._quotations, offset, key=lambda span: span[0]) - 1
        return number if number >= 0 and offset < self._quotations[number][1] else None

    def turn(self, offset: int) -> Turn | None:
        """The turn of a conversation that holds an offset, if one does."""
        number = bisect_right(self.turns, offset, key=lambda turn: turn.start) - 1
        return self.turns[number] if number >= 0 and offset < self.turns[number].end else None

    def is_label(self, offset: int) -> bool:
        """Whether an offset lies in the label or header of a turn."""
        turn = self.turn(offset)
        return turn is not None and offset < turn.body

    def participant(self, role: Role, offset: int) -> str:
        """A key for whom a pronoun outside quotations points to: equal keys are the same people."""
        turn = self.turn(offset)
        if role == "addressee" and turn and turn.addressee:
            return f"speaker of {key(turn.addressee)}"
        return f"{role} of {key(turn.speaker) if turn else ''}"

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        """The document's turns, with their addressees."""
        return turns_of(self._document)

    @cached_property
    def _quotations(self) -> list[Span]:
        return [self._document.char_span(*span) for span in quotations(self._document)]


def direct_speech(document: Document) -> list[Span]:
    """The token ranges of quotations, and of dashed turns in text that has lost its line breaks."""
    spans = quotations(document)
    if not has_dashed_dialogue(document):
        return spans
    for first, stop in document.paragraphs or [(0, len(document.sentences))]:
        spans += _dashed_turns(document, document.sentences[first:stop])
    outermost: list[Span] = []
    for span in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not outermost or span[0] >= outermost[-1][1]:
            outermost.append(span)
    return outermost


def _dashed_turns(document: Document, sentences: Sequence[Span]) -> Iterator[Span]:
    """A turn ends at the next dash, or before two sentences with no sign of speech."""

    def is_spoken(token: Token) -> bool:
        entry = pronoun(token.form, document.language or "")
        return token.form in ("?", "!") or role_of(entry) is not None

    tokens, turn, silent = document.tokens, None, 0
    for first, stop in sentences:
        if first < stop and tokens[first].form in DASHES:
            if turn:
                yield turn[0], first
            turn, silent = (first, stop), 0
        elif turn and any(map(is_spoken, tokens[first:stop])):
            turn, silent = (turn[0], stop), 0
        elif turn and (silent := silent + 1) > 1:
            yield turn
            turn = None
    if turn:
        yield turn
