"""The one attributor of speech: fitted scores for each speech, decoded as a conversation."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from anaphora import fitted
from anaphora.model import Mention
from anaphora.people.identities import Identity
from anaphora.people.partition import Odds
from anaphora.people.speech.chain import posterior
from anaphora.people.speech.features import CANDIDATES, SPEAKERS, TURNS, evidence, steps
from anaphora.people.speech.script import Script
from anaphora.people.speech.states import States

NEVER = -60.0
"""The score of a candidate that is ruled out."""
_ALONE = 0.3
"""Nobody known is also how a group is addressed, of whom one will do."""


class Verdict(NamedTuple):
    """Who speaks one speech, and to whom."""

    speakers: Odds
    addressees: Odds


NOBODY = Verdict([(None, 1.0)], [(None, 1.0)])


def attribute(
    script: Script,
    who: Mapping[Mention, Identity],
    given: Mapping[tuple[int, int], Mention],
    model: Path | None,
    states: States | None = None,
) -> list[Verdict]:
    """Return a verdict for each speech of a script.

    Args:
        script: The speeches, and the cues around them.
        who: Whom each mention refers to.
        given: An *I* (0) or a *you* (1) whose referent is settled, by speech and that number.
        model: The model whose fitted weights are used; None for the shipped ones.
    """
    if not script.speeches:
        return []
    ranker, turns = (fitted.load(task, model, script.tokens.language) for task in (SPEAKERS, TURNS))
    shape = len(script.speeches), CANDIDATES
    scores, people = np.full((2, *shape), NEVER), np.full(shape, -1, np.int64)
    numbers: dict[Identity | None, int] = {None: -1}
    rosters = []
    for at, (candidates, features, possible) in enumerate(evidence(script, who)):
        scores[:, at, : len(candidates)] = ranker.scores(features).T
        scores[0, at, [n for n, allowed in enumerate(possible) if not allowed]] = NEVER
        for side in (0, 1):
            if (at, side) in given:
                known = who[given[at, side]]
                if known not in candidates:
                    candidates = [*candidates[: CANDIDATES - 2 + side], known]
                scores[side, at] = NEVER
                scores[side, at, candidates.index(known)] = 0
        people[at, : len(candidates)] = [numbers.setdefault(c, len(numbers)) for c in candidates]
        rosters.append(candidates)
    pairs = posterior(scores[0], scores[1], turns.scores(steps(script)).astype(float), people)
    speakers, listeners = pairs.sum(2), pairs.sum(1)
    nobody = listeners[:, 0] * _ALONE
    listeners[np.arange(len(pairs)), speakers.argmax(1)] = 0
    listeners[:, 0] = nobody
    for (at, side), mention in given.items():
        if not side:
            speakers[at] *= mention.confidence or 1
    sides = (side.round(4).tolist() for side in (speakers, listeners))
    return [
        Verdict(_odds(candidates, speaking), _odds(candidates, listening))
        for candidates, speaking, listening in zip(rosters, *sides, strict=True)
    ]


def _odds(candidates: list[Identity | None], probabilities: list[float]) -> Odds:
    return sorted(zip(candidates, probabilities, strict=False), key=lambda pair: -pair[1])[:4]
