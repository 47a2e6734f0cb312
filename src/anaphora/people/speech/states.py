"""The encoder's states, projected to the few numbers a word that the attributor reads."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.fitted import Task
from anaphora.people.speech.scene import NEAREST, Integers
from anaphora.people.speech.script import Script

SIZE = 8
"""Numbers a word."""
PASSAGES = ("speech", "mark", "first words", "last words", "lead", "sequel")
"""The parts of a speech, and the sentences of narration on either side, whose states are read."""


def _task(name: str, parts: Iterable[str]) -> Task:
    return Task(name, [f"{part} {number}" for part in parts for number in range(SIZE)])


SPEAKER_STATES = _task("speaker-states", [*NEAREST, *(f"gender by {part}" for part in PASSAGES)])
"""What the states add to `features.SPEAKERS`."""
TURN_STATES = _task("turn-states", [*PASSAGES, *(f"earlier {part}" for part in PASSAGES)])
"""What they add to `features.TURNS`."""


@cache
def projection_task(width: int) -> Task:
    """The fitted projection from the states of an encoder of this width."""
    return Task("speech-states", [str(number) for number in range(width)])


class States(NamedTuple):
    """A vector for each word of a text."""

    starts: NDArray[np.int32]
    """The words' offsets, in order."""
    vectors: NDArray[np.float16]

    @property
    def width(self) -> int:
        """The numbers in a vector."""
        return int(self.vectors.shape[1])

    @classmethod
    def joined(cls, parts: Sequence["States"]) -> "States | None":
        """The states of a text from those of its parts; None if there are none."""
        filled = [part for part in parts if len(part.starts)]
        return cls(*map(np.concatenate, zip(*filled, strict=True))) if filled else None

    def means(self, spans: Integers) -> NDArray[np.float32]:
        """The mean vector of the words that begin in each span of characters, or else zeros."""
        bounds = self.starts.searchsorted(spans.astype(np.int32))
        sizes = bounds[:, 1:] - bounds[:, :1]
        sums = np.zeros((len(spans), self.width), np.float32)
        single = sizes[:, 0] == 1
        sums[single] = self.vectors[bounds[single, 0]]
        for row in np.flatnonzero(sizes > 1).tolist():
            self.vectors[slice(*bounds[row])].sum(0, np.float32, sums[row])
        return np.asarray(sums / sizes.clip(1), np.float32)

    def of_speeches(self, script: Script) -> NDArray[np.float32]:
        """(speech, `PASSAGES`, number)"""
        places = _offsets(script, np.array([*_passages(script)]).reshape(-1, 2))
        return self.means(places).reshape(len(script.speeches), len(PASSAGES), -1)

    def of_tokens(self, script: Script, tokens: Integers) -> NDArray[np.float32]:
        """The vector of each token, or zeros for -1."""
        distinct, back = np.unique(tokens, return_inverse=True)
        starts = _offsets(script, distinct)
        vectors = self.means(np.column_stack([starts, starts + (distinct >= 0)]))
        return vectors[back.reshape(tokens.shape)]


NO_STATES = States(np.zeros(0, np.int32), np.zeros((0, 0), np.float16))


def _offsets(script: Script, indices: Integers) -> Integers:
    tokens, end = script.tokens.document.tokens, len(script.tokens.document.text)
    starts = [tokens[at].start if at < len(tokens) else end for at in indices.ravel().tolist()]
    return np.array(starts, np.int64).reshape(indices.shape)


def _passages(script: Script) -> Iterable[tuple[int, int]]:
    """The tokens of each of the `PASSAGES` of each speech."""
    sentence, sentences = script.tokens.sentence, script.tokens.document.sentences
    edges = [0, *(at for s in script.speeches for at in (s.first, s.stop)), len(sentence)]
    for number, speech in enumerate(script.speeches):
        (first, pause, _), *later = speech.utterances
        stop, before, after = speech.stop, edges[2 * number], edges[2 * number + 3]
        lead = max(before, sentences[sentence[max(0, first - 1)]][0])
        sequel = min(after, sentences[sentence[min(stop, len(sentence) - 1)]][1])
        yield from ((first, pause), (first, first + 1), (first + 1, min(first + 4, stop)))
        yield from ((max(first, stop - 3), stop), (min(lead, first), first))
        yield pause, max(pause, later[0].first if later else sequel)
