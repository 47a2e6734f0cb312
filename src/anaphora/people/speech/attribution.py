"""The one attributor of speech: fitted scores for each speech, decoded as a conversation."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from anaphora import fitted
from anaphora.fitted import Feature, Scorer, Task
from anaphora.people.identities import Identity
from anaphora.people.partition import Odds
from anaphora.people.speech.chain import Array, posterior
from anaphora.people.speech.features import SPEAKERS, TURNS, evidence, steps
from anaphora.people.speech.scene import CANDIDATES, Integers, Scene
from anaphora.people.speech.script import Speech
from anaphora.people.speech.states import SPEAKER_STATES, TURN_STATES, States

NEVER = -60.0
"""The score of a candidate that is ruled out."""
CONFIDENCE = Task(
    "speaker-confidence", [Feature("log odds", 1, 1), "named tag", "no tag", "unnamed speaker"]
)
"""The chance that the likeliest speaker is right. A tag can be misread, and a name be given to the
wrong person, which the probabilities of the conversation do not allow for."""
_SUREST = 0.995
_ALONE = 0.3
"""What nobody known counts for. It also stands for a group, of whom one will do, and for whoever
the engine missed, where a guess is of more use."""

Given = Mapping[tuple[int, int], tuple[Identity, float]]
"""By a speech's number, and 0 for its speaker or 1 for its addressee: who it is, and how surely."""


class Verdict(NamedTuple):
    """Who speaks one speech, and to whom."""

    speakers: Odds
    addressees: Odds


NOBODY = Verdict([(None, 1.0)], [(None, 1.0)])


def attribute(
    scene: Scene, given: Given, model: Path | None, states: States | None = None
) -> list[Verdict]:
    """Return a verdict for each speech of a scene, which has at least one.

    Args:
        scene: The speeches, and the cues around them.
        given: The speakers and addressees that are settled.
        model: The model whose fitted weights are used; None for the shipped ones.
        states: What that model's encoder made of each word, if it is known.
    """
    calibration = fitted.load(CONFIDENCE, model, scene.script.tokens.language)
    verdicts = uncalibrated(scene, given, model, states)
    for number, (speech, verdict) in enumerate(zip(scene.script.speeches, verdicts, strict=True)):
        (best, own), *others = verdict.speakers
        if (number, 0) in given:
            sure = given[number, 0][1]
        else:
            sure = calibration.chance(confidence_features(scene, speech, verdict))
        share = min(1, (1 - sure) / (1 - own)) if own < 1 else 0
        odds = [(best, sure), *((other, min(sure, round(p * share, 4))) for other, p in others)]
        verdicts[number] = Verdict(odds, verdict.addressees)
    return verdicts


def confidence_features(scene: Scene, speech: Speech, verdict: Verdict) -> dict[str, float]:
    """The values of `CONFIDENCE` for a verdict that is not yet calibrated."""
    speaker, probability = verdict.speakers[0]
    probability, tag = min(max(probability, 1 - _SUREST), _SUREST), speech.tag
    return {
        "log odds": math.log(probability / (1 - probability)),
        "named tag": bool(tag and tag.verb and tag.subject in scene.names),
        "no tag": not tag,
        "unnamed speaker": not (speaker and (speaker.person or speaker.narrates)),
    }


def uncalibrated(
    scene: Scene, given: Given, model: Path | None, states: States | None
) -> list[Verdict]:
    """As `attribute`, with the conversation's own probabilities."""
    people, scores, moves = _scores(scene, model, states)
    everyone, numbers = list(scene.people), dict(scene.numbers)
    for (at, side), (known, _) in given.items():
        if known not in numbers:
            numbers[known] = len(everyone)
            everyone.append(known)
        if numbers[known] not in people[at]:
            people[at, CANDIDATES - 2 + side] = numbers[known]
            if (at, 1 - side) not in given:
                scores[at, CANDIDATES - 2 + side] = NEVER
    for (at, side), (known, _) in given.items():
        scores[at, :, side] = np.where(people[at] == numbers[known], 0, NEVER)
    pairs = posterior(scores[..., 0], scores[..., 1], moves, np.where(people > 0, people, -1))
    speakers, listeners = pairs.sum(2), pairs.sum(1)
    speakers[:, 0] *= _ALONE
    nobody = listeners[:, 0] * _ALONE
    listeners[np.arange(len(pairs)), speakers.argmax(1)] = 0
    listeners[:, 0] = nobody

    def likeliest(side: Array) -> list[Odds]:
        best = np.argsort(-np.where(people < 0, -1, side), 1, kind="stable")[:, :4]
        rows, odds = (np.take_along_axis(a, best, 1).tolist() for a in (people, side.round(4)))
        return [
            [(everyone[row], p) for row, p in zip(*pair, strict=True) if row >= 0]
            for pair in zip(rows, odds, strict=True)
        ]

    return [*map(Verdict, likeliest(speakers), likeliest(listeners))]


def _scores(
    scene: Scene, model: Path | None, states: States | None
) -> tuple[Integers, Array, Array]:
    """Each speech's candidates, their scores as speaker and addressee, and those of its moves."""
    script, language = scene.script, scene.script.tokens.language
    ranker, turns = (fitted.load(task, model, language) for task in (SPEAKERS, TURNS))
    moves = turns.scores(steps(script))
    readers: list[Scorer] = []
    if model and states:
        own = (fitted.own(task, model, language) for task in (SPEAKER_STATES, TURN_STATES))
        readers = [*filter(None, own)]
    states = states if len(readers) == 2 else None
    if states:
        said = states.of_speeches(script).reshape(len(moves), -1)
        moves += readers[1].scores(np.hstack([said, np.roll(said, 1, 0)]))
    people, scores, done = [], [], 0
    for found in evidence(scene):
        count = len(found.people)
        scored = ranker.scores(found.features.reshape(count * CANDIDATES, -1)).reshape(count, -1, 2)
        if states:
            cues = states.of_tokens(script, found.nearest).reshape(count, CANDIDATES, -1)
            gendered = found.genders[..., None] * said[done : done + count, None]
            scored += readers[0].scores(np.concatenate([cues, gendered], 2, dtype=np.float32))
        scored[~found.possible, 0] = scored[found.people < 0, 1] = NEVER
        people.append(found.people)
        scores.append(scored)
        done += count
    return np.vstack(people), np.vstack(scores).astype(float), moves.astype(float)
