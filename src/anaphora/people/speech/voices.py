"""Whose words a place in a text is: a quotation's, a labelled speaker's or the narrator's."""

from bisect import bisect_right
from functools import cached_property
from typing import Literal, NamedTuple

from anaphora.model import Document, Span, Turn
from anaphora.people.speech.address import key
from anaphora.people.speech.turns import turns_of
from anaphora.text.pronouns import Pronoun
from anaphora.text.quotations import quotations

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
