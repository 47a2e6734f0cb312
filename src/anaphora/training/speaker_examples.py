"""Labelled speeches as the arrays on which the attributor of speech is fitted."""

from collections.abc import Iterable, Iterator
from copy import copy
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.model import Mention
from anaphora.people.identities import Identity
from anaphora.people.speech.features import evidence, steps
from anaphora.people.speech.scene import CANDIDATES, Scene
from anaphora.people.speech.script import Part, Script, Speech
from anaphora.people.speech.states import PASSAGES
from anaphora.people.speech.utterances import Utterance
from anaphora.training.speaker_labels import Labelled

_SURE = 0.85
"""The confidence from which the engine's link of a tag's subject is taken for a label."""
_CONTEXT = 8
"""Speeches on either side of a labelled one that are kept with it."""


class Examples(NamedTuple):
    """Speeches one after another. The first axis is the speech, but in `vectors`."""

    features: NDArray[np.float16]
    """(candidate, `SPEAKERS`)"""
    steps: NDArray[np.float32]
    hidden: NDArray[np.bool_]
    people: NDArray[np.int64]
    """(candidate): a number for each person, or -1."""
    genders: NDArray[np.int64]
    possible: NDArray[np.bool_]
    """(candidate, 2): whether there is such a candidate for speaker and for addressee."""
    right: NDArray[np.bool_]
    """(candidate, 2): whether the labels allow it as the speaker and as the addressee."""
    said: NDArray[np.int64]
    """(`PASSAGES`): rows of `vectors`."""
    nearest: NDArray[np.int64]
    """(candidate, `NEAREST`): rows of `vectors`."""
    vectors: NDArray[np.float16]
    """The encoder's states, after a row of zeros. Without states it has no columns."""

    def rows(self, index: NDArray[np.int64]) -> "Examples":
        """Some of the speeches."""
        return Examples._make([*(array[index] for array in self[:-1]), self.vectors])


def examples(texts: Iterable[Labelled], variants: int = 0) -> Examples:
    """The features and labels of some texts, of which at least one has labels.

    Args:
        texts: They are read one at a time, and not kept.
        variants: Add so many copies of each text, each without another share of its tags.
    """
    parts = [
        _examples(variant)
        for text in texts
        for variant in (text, *_untagged(text, variants))
        if variant.labels
    ]
    width = max(part.vectors.shape[1] for part in parts)
    vectors, people, rows = [np.zeros((1, width), np.float16)], 0, 0
    for part in parts:
        part.people[part.people >= 0] += people
        people = max(people, part.people.max() + 1)
        for index in (part.said, part.nearest):
            index[index > 0] += rows
        vectors.append(part.vectors[1:].reshape(-1 if width else 0, width))
        rows += len(vectors[-1])
    columns = [*map(list, zip(*(part[:-1] for part in parts), strict=True)), vectors]
    del parts
    return Examples._make(map(_drained, columns))


def _drained(arrays: list[NDArray[Any]]) -> NDArray[Any]:
    """Some arrays joined. Each is dropped once it is copied, so that memory does not double."""
    stop = sum(map(len, arrays))
    joined = np.empty((stop, *arrays[0].shape[1:]), arrays[0].dtype)
    while arrays:
        start = stop - len(arrays[-1])
        joined[start:stop], stop = arrays.pop(), start
    return joined


def scene_of(text: Labelled) -> Scene:
    """The scene in which the stage would attribute a text's speeches."""
    return Scene(text.people.script, text.people.who, text.people.census.of)


def right_among(
    candidates: list[Identity | None], wanted: set[Identity], stranger: Identity | None
) -> list[bool]:
    """Of the pieces into which the engine split the right person, those with a name are best.

    If none is a candidate, the `stranger` of the speech's tag is right, or else nobody known.
    """
    found: list[Identity | None] = [c for c in candidates if c and c in wanted]
    best = [c for c in found if c and c.person] or found or [stranger]
    return [candidate in best for candidate in candidates]


def _examples(text: Labelled) -> Examples:
    scene, script = scene_of(text), text.people.script
    batches = (found._replace(features=found.features.astype("f2")) for found in evidence(scene))
    people, features, allowed, nearest, genders = map(np.concatenate, zip(*batches, strict=True))
    possible = np.stack([allowed, people >= 0], -1)
    right = possible.copy()
    for (number, side), wanted in text.labels.items():
        candidates = [scene.people[row] for row in people[number] if row >= 0]
        tag = None if side else script.speeches[number].tag
        own = right_among(candidates, wanted, tag and scene.stranger(tag.subject))
        if (own := np.pad(own, (0, CANDIDATES - len(own))) & possible[number, :, side]).any():
            right[number, :, side] = own
    alone = right.any(2).sum(1) == 1  # The labels have someone talk to themself.
    right[alone, :, 1] = possible[alone, :, 1]
    telling = np.convolve((right != possible).any((1, 2)), np.ones(2 * _CONTEXT + 1))
    kept = np.flatnonzero(telling[_CONTEXT:-_CONTEXT])
    said, nearest = np.zeros((len(kept), len(PASSAGES)), np.int64), nearest[kept]
    vectors = np.zeros((1, 0), np.float16)
    if text.states and len(kept):
        tokens, back = np.unique(np.append(nearest, -1), return_inverse=True)
        nearest = back[:-1].reshape(nearest.shape)
        said += len(tokens) + np.arange(said.size).reshape(said.shape)
        spoken = text.states.of_speeches(script)[kept].reshape(said.size, -1)
        vectors = np.vstack([text.states.of_tokens(script, tokens), spoken]).astype(np.float16)
    else:
        nearest = np.zeros_like(nearest)
    hidden, people = np.isin(kept, list(text.hidden)), np.where(people > 0, people, -1)
    labels = people[kept], genders[kept], possible[kept], right[kept]
    return Examples(features[kept], steps(script)[kept], hidden, *labels, said, nearest, vectors)


def _untagged(text: Labelled, variants: int) -> Iterator[Labelled]:
    """Copies of a text in which tags become labels, with no need to resolve it again.

    The engine has seen those tags, so a copy has no states, nor the *I* and *you* beside them.
    """
    script, random = text.people.script, Random(0)
    shares = [random.randrange(variants) for _ in script.speeches] if variants else []
    for variant in range(variants):
        utterances: list[Utterance] = []
        gone: set[Mention] = set()
        speakers = {}
        for number, speech in enumerate(script.speeches):
            if shares[number] == variant and (speaker := _tagged_speaker(text, number)):
                stop = _stop_with_tag(script, speech, script.speeches[number + 1 : number + 2])
                utterances.append(Utterance(speech.first, stop))
                speakers[number] = speaker
                gone |= {
                    cue.mention
                    for cue in speech.cues
                    if speech.first <= cue.token < stop
                    and (not script.spoken[cue.token] or cue.part >= Part.FIRST_PERSON)
                }
            else:
                utterances += speech.utterances
        if not speakers:
            continue
        people = copy(text.people)
        people.script = script.without(gone, utterances)
        now = {speech.first: number for number, speech in enumerate(people.script.speeches)}
        moved = {n: now[s.first] for n, s in enumerate(script.speeches) if s.first in now}
        labels = text.labels | {(number, 0): speaker for number, speaker in speakers.items()}
        yield Labelled(
            people,
            {(moved[n], side): right for (n, side), right in labels.items() if n in moved},
            {moved[number] for number in (*text.hidden, *speakers) if number in moved},
        )


def _tagged_speaker(text: Labelled, number: int) -> set[Identity] | None:
    """Who speaks, if a tag follows the speech and leaves little doubt."""
    people = text.people
    tag = people.script.speeches[number].tag
    if not (tag and tag.verb and tag.follows) or number in text.hidden:
        return None
    who, linked = people.who[tag.subject], (tag.subject.confidence or 0) > _SURE
    sure = tag.subject in people.census.of or who.narrates or (who.person and linked)
    return text.labels.get((number, 0)) or ({who} if sure else None)


def _stop_with_tag(script: Script, speech: Speech, following: list[Speech]) -> int:
    assert speech.tag
    sentence = script.tokens.sentence[script.clauses.spans[speech.tag.subject][0]]
    ends = [script.tokens.document.sentences[sentence][1], *(other.first for other in following)]
    return max(speech.stop, min(ends))
