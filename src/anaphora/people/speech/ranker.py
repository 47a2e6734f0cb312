"""A tiny network that scores candidates, and the decoding of a script with it."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from anaphora.model import Mention
from anaphora.people.identities import Identity
from anaphora.people.speech.chain import Array, posterior
from anaphora.people.speech.features import CANDIDATES, evidence
from anaphora.people.speech.script import Script

WEIGHTS = Path(__file__).with_name("speakers.safetensors")
"""`python -m recipes.speakers` writes it."""
NEVER = -60.0
"""The score of a candidate that is ruled out."""
_ALONE = 0.3

Floats = NDArray[np.float32]
Odds = list[tuple[Identity | None, float]]
"""Candidates with their probabilities, the likeliest first. None is nobody known."""


class Ranker(NamedTuple):
    """The weights. The two outputs are a candidate's scores as the speaker and as the addressee."""

    direct: Floats
    """(feature, 2)"""
    hidden: Floats
    """(feature, unit)"""
    bias: Floats
    output: Floats
    """(unit, 2)"""
    moves: Floats
    """(feature of a step, move)"""

    def units(self, features: Floats) -> Floats:
        """The hidden layer, for rows of features."""
        return np.maximum(features @ self.hidden + self.bias, 0)

    def scores(self, features: Floats) -> Floats:
        """The two scores of each row of features."""
        return features @ self.direct + self.units(features) @ self.output


class Verdict(NamedTuple):
    """Who speaks one speech, and to whom."""

    speakers: Odds
    addressees: Odds


@cache
def shipped() -> Ranker:
    """The weights that come with the package. They serve every language."""
    return Ranker(**load_file(WEIGHTS))


def decode(
    script: Script,
    who: Mapping[Mention, Identity],
    known: Mapping[tuple[int, int], Identity],
) -> list[Verdict]:
    """A verdict for each speech.

    `known` holds the speakers (0) and addressees (1) that are given, by speech and that number.
    """
    if not script.speeches:
        return []
    ranker = shipped()
    shape = len(script.speeches), CANDIDATES
    scores, people = np.full((2, *shape), NEVER), np.full(shape, -1, np.int64)
    numbers: dict[Identity | None, int] = {None: -1}
    rosters, steps = [], []
    for at, (candidates, features, step, possible) in enumerate(evidence(script, who)):
        scores[:, at, : len(candidates)] = ranker.scores(features).T
        scores[0, at, np.flatnonzero(np.logical_not(possible))] = NEVER
        for side in (0, 1):
            if given := known.get((at, side)):
                if given not in candidates:
                    candidates = [*candidates[: CANDIDATES - 2 + side], given]
                scores[side, at] = NEVER
                scores[side, at, candidates.index(given)] = 0
        people[at, : len(candidates)] = [numbers.setdefault(c, len(numbers)) for c in candidates]
        rosters.append(candidates)
        steps.append(step)
    moves = np.array(steps, np.float64) @ ranker.moves
    found = posterior(scores[:1], scores[1:], moves[None], people[None]).pairs[0]
    verdicts = []
    for candidates, pairs in zip(rosters, found, strict=True):
        speakers = pairs.sum(1)
        listeners = pairs.sum(0)
        # Nobody known is also how a group is addressed, of whom one will do.
        listeners[0] *= _ALONE
        if speaker := speakers.argmax():
            listeners[speaker] = 0
        verdicts.append(Verdict(_odds(candidates, speakers), _odds(candidates, listeners)))
    return verdicts


def _odds(candidates: list[Identity | None], probabilities: Array) -> Odds:
    pairs = zip(candidates, probabilities.round(4).tolist(), strict=False)
    return sorted(pairs, key=lambda pair: -pair[1])[:4]
