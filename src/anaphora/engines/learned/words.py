"""A document as the network reads it: surface words, and where each stands."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from anaphora.lang import word_lists
from anaphora.model import Document
from anaphora.people.speech.address import key
from anaphora.people.speech.turns import stamps
from anaphora.text.quotations import quotations
from anaphora.text.tokens import as_read, is_picture

Integers = NDArray[np.int64]
Floats = NDArray[np.float32]

SENTENCE, PARAGRAPH, QUOTATION, SPEAKER = range(4)
"""The columns of `Words.marks`. Each numbers its units from 1, and 0 is none or unknown."""


@dataclass(frozen=True)
class Words:
    """Zeros, emoji and time stamps are left out. A split contraction is one word (*du*), and so is
    a verb with its attached clitics.
    """

    forms: list[str]
    places: Integers
    """Each word's start and end in the text."""
    marks: Integers

    @classmethod
    def of(cls, document: Document, speakers: dict[str, int] | None = None) -> "Words":
        """The words of a segmented document. `speakers` gains a number for each new speaker."""
        tokens, sentences = document.tokens, document.sentences
        speakers = {} if speakers is None else speakers
        marks = np.zeros((len(tokens), 4), np.int64)
        paragraphs = [(sentences[a][0], sentences[b - 1][1]) for a, b in document.paragraphs]
        for column, spans in enumerate((sentences, paragraphs, quotations(document))):
            for number, (first, stop) in enumerate(spans, 1):
                marks[first:stop, column] = number
        labelled = document.turns
        if any(names := [token.speaker for token in tokens]):
            labelled = ()
            marks[:, SPEAKER] = [
                speakers.setdefault(name, len(speakers) + 1) if name else 0 for name in names
            ]
        for turn in labelled:
            own = slice(*document.token_span(turn.start, turn.end))
            marks[own, SPEAKER] = speakers.setdefault(key(turn.speaker), len(speakers) + 1)
        places = np.empty((len(tokens), 2), np.int64)
        places[:, 0], places[:, 1] = [t.start for t in tokens], [t.end for t in tokens]
        kept = places[:, 0] < places[:, 1]
        kept[1:] &= (places[1:] != places[:-1]).any(axis=1)
        if pictures := {*filter(is_picture, {token.form for token in tokens})}:
            kept &= [token.form not in pictures for token in tokens]
        for turn in labelled:
            for start, end in stamps(turn, document.text):
                kept[slice(*document.token_span(start, end))] &= end <= start
        places, marks = places[kept], marks[kept]
        if clitics := word_lists(document.language or "", "pieces")["attached"]:
            places, marks = _attached(places, marks, document.text, clitics)
        # A sentence of emoji alone must not count toward distances.
        marks[:, :QUOTATION] = changes(marks[:, :QUOTATION]).cumsum(0)
        read = cache(as_read)  # so that equal words share one string
        text, (starts, ends) = document.text, places.T.tolist()
        return cls([read(text[a:b]) for a, b in zip(starts, ends, strict=True)], places, marks)

    def __len__(self) -> int:
        return len(self.forms)

    def __getitem__(self, part: slice) -> "Words":
        return Words(self.forms[part], self.places[part], self.marks[part])

    def __add__(self, other: "Words") -> "Words":
        places, marks = np.vstack([self.places, other.places]), np.vstack([self.marks, other.marks])
        return Words(self.forms + other.forms, places, marks)

    def covering(self, spans: Integers) -> Integers:
        """The first and last word of each character span; the nearest word for an empty one."""
        starts, ends = spans.T
        first = np.searchsorted(self.places[:, 1], starts, "right").clip(max=len(self) - 1)
        last = np.maximum(first, np.searchsorted(self.places[:, 0], ends) - 1)
        return np.stack([first, last], axis=1)

    def sentence_starts(self) -> Integers:
        """The index of each sentence's first word."""
        return np.flatnonzero(np.diff(self.marks[:, SENTENCE], prepend=-1))


def changes(marks: Integers) -> NDArray[np.bool_]:
    """Where a word's mark differs from that of the word before, or for the first word from 0."""
    changed: NDArray[np.bool_] = marks != 0
    changed[1:] = marks[1:] != marks[:-1]
    return changed


def _attached(
    places: Integers, marks: Integers, text: str, clitics: frozenset[str]
) -> tuple[Integers, Integers]:
    own = np.ones(len(places), np.bool_)
    for index in np.flatnonzero(places[1:, 0] == places[:-1, 1]) + 1:
        start, end = places[index]
        if text[start - 1].isalpha() and text[start:end].lower() in clitics:
            own[index] = False
    ends = places[np.roll(own, -1), 1]
    return np.column_stack([places[own, 0], ends]), marks[own]
