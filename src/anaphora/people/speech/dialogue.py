"""Who speaks each quotation and to whom, from the clues beside it and from taking turns."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from anaphora.model import Document, Span

_PAUSE = 60
"""Tokens of narration after which a dialogue is taken to be over."""
_FORGOTTEN = 1000
"""Tokens after which turn-taking no longer tells who is speaking."""


class Placed(Protocol):
    """A mention, in whatever form an engine holds it."""

    first: int
    """The index of its first token."""


Who = TypeVar("Who", bound=Placed)


@dataclass
class Turn(Generic[Who]):
    """Quotations, as token ranges, that one person speaks without a break."""

    spans: list[Span]
    speaker: Who | None = None
    addressee: Who | None = None


class TurnTaking(ABC, Generic[Who]):
    """Follows the dialogue of a segmented document. A subclass supplies the clues."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._sentence = [n for n, (a, b) in enumerate(document.sentences) for _ in range(a, b)]
        self._paragraph = [n for n, (a, b) in enumerate(document.paragraphs) for _ in range(a, b)]

    @abstractmethod
    def reported(self, first: int, stop: int) -> tuple[Who | None, Who | None]:
        """The speaker and addressee that a verb of speech beside a quotation names."""

    @abstractmethod
    def actor(self, first: int) -> Who | None:
        """The person who acts just before a quotation that starts here."""

    @abstractmethod
    def called(self, first: int, stop: int) -> Who | None:
        """The person whom a quotation calls by name, as in *Come here, Ada*."""

    @abstractmethod
    def differ(self, one: Who, other: Who) -> bool:
        """Whether two speakers are two people."""

    def turns(self, quotations: Sequence[Span]) -> list[Turn[Who]]:
        """The turns that these quotations make up, in text order."""
        turns: list[Turn[Who]] = []
        for first, stop in quotations:
            speaker, addressee = self.reported(first, stop)
            last = turns[-1] if turns else None
            changes = last and speaker and last.speaker and self.differ(speaker, last.speaker)
            if last and not changes and self.runs_on(last.spans[-1][1], first):
                last.spans.append((first, stop))
                last.speaker = last.speaker or speaker
                last.addressee = last.addressee or addressee
            else:
                turns.append(Turn([(first, stop)], speaker, addressee))
        for number, turn in enumerate(turns):
            self._complete(turn, turns[max(0, number - 2) : number])
        return turns

    def runs_on(self, end: int, start: int) -> bool:
        """Whether a quotation that ends here and one that starts there may be one speech."""
        if self._paragraph:
            return end < start and not self.paragraph_breaks(end - 1, start)
        return end < start and self._sentence[end - 1] in self._sentence[start - 1 : start + 1]

    def paragraph_breaks(self, one: int, other: int) -> bool:
        """Whether two tokens are known to be in different paragraphs."""
        paragraph, sentence = self._paragraph, self._sentence
        return bool(paragraph) and paragraph[sentence[one]] != paragraph[sentence[other]]

    def _complete(self, turn: Turn[Who], earlier: Sequence[Turn[Who]]) -> None:
        """Fill the gaps from the narration around a turn, and from the turns before it."""
        first = turn.spans[0][0]
        previous = earlier[-1] if earlier and first - earlier[-1].spans[-1][1] < _PAUSE else None
        turn.speaker = turn.speaker or self.actor(first)
        if turn.speaker is None and previous is not None:
            alternate = previous.addressee or (earlier[0].speaker if earlier[1:] else None)
            guess = previous.speaker if self._is_left_open(*previous.spans[-1]) else alternate
            turn.speaker = guess if guess and first - guess.first < _FORGOTTEN else None
        for span in turn.spans:
            turn.addressee = turn.addressee or self.called(*span)
        if previous is not None and previous.speaker and turn.speaker:
            if self.differ(turn.speaker, previous.speaker):
                turn.addressee = turn.addressee or previous.speaker
                previous.addressee = previous.addressee or turn.speaker
            else:
                turn.addressee = turn.addressee or previous.addressee
        elif previous is not None:
            turn.addressee = turn.addressee or previous.speaker

    def _is_left_open(self, first: int, stop: int) -> bool:
        """A speech of several paragraphs closes only its last."""
        opener, last = self.document.tokens[first].form, self.document.tokens[stop - 1].form
        return opener in ('"', "«", "'") and last not in ('"', "»", "'")
