"""Positions of words that stay the same when one file has zeros that the other lacks."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property

from anaphora.model import Document, Language, Token
from anaphora.text.detection import language_of
from anaphora.text.tokens import tokenise

Position = float
"""An overt word's index; for a zero, that of the overt word before it, plus a fraction."""

ZERO_STEP = 2.0**-16


def is_zero(position: Position) -> bool:
    """Whether a position is that of an empty node."""
    return position % 1 != 0


class Words:
    """A document's words, cut by our own tokeniser if it has none."""

    def __init__(self, document: Document) -> None:
        self._given = document

    @cached_property
    def language(self) -> Language:
        """The language whose pronouns and head rules apply. Any language is scored, unwarned."""
        return language_of(self._given)

    @cached_property
    def document(self) -> Document:
        """The document with tokens."""
        if self._given.tokens:
            return self._given
        return Document(self._given.text, tokens=tuple(tokenise(self._given.text, self.language)))

    @cached_property
    def overt(self) -> list[Token]:
        """The tokens that are not zeros."""
        return [token for token in self.document.tokens if token.start < token.end]

    @property
    def has_zeros(self) -> bool:
        """Whether there is any empty node."""
        return len(self.overt) < len(self.document.tokens)

    @cached_property
    def positions(self) -> Sequence[Position]:
        """The position of each token."""
        if not self.has_zeros:
            return range(len(self.overt))
        openers = {first for first, _ in self.document.sentences}
        positions: list[Position] = []
        position = -1.0
        for index, token in enumerate(self.document.tokens):
            if token.start < token.end:
                position = position // 1 + 1
            else:
                # A zero that opens a sentence is not the one that closes the sentence before.
                opens = index in openers and position % 1 < 0.5
                position = (position // 1 + 0.5 if opens else position) + ZERO_STEP
            positions.append(position)
        return positions

    @cached_property
    def indices(self) -> dict[Position, int]:
        """The token at each position."""
        return {position: index for index, position in enumerate(self.positions)}

    @cached_property
    def _ends(self) -> list[int]:
        return [token.end for token in self.overt]

    def before(self, offset: int) -> int:
        """The position of the last overt word that ends by `offset`."""
        return bisect_right(self._ends, offset) - 1

    def touched(self, ranges: Iterable[tuple[int, int]]) -> list[Position]:
        """The positions of the words that some ranges of characters touch."""
        positions, token_span = self.positions, self.document.token_span
        return [
            p for span in ranges if span[0] < span[1] for p in positions[slice(*token_span(*span))]
        ]
