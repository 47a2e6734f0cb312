"""How each person speaks and is spoken to, as the text's own tags show it.

In a book, one says *mamma* and another *my dear*, and one is always brief. Each kind of habit is a
naive Bayes model over the tagged speeches, less the one that is being judged.
"""

from collections.abc import Hashable, Iterable
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from anaphora.people.speech.scene import Integers, Scene
from anaphora.people.speech.script import Part, Speech

_PRIORS = {"words": 400.0, "calls": 8.0, "length": 12.0}
"""For each kind of habit, how many of a person's own items weigh as much as everyone's."""
HABITS = tuple(f"{kind} {side}" for kind in _PRIORS for side in ("as speaker", "as addressee"))
_ITEMS, _PEOPLE = 3000, 150
"""Only so many of the commonest are counted."""
_PAUSE = 60
"""Tokens of narration after which a speech may answer nobody."""
_CALLS = Part.NAMED_VOCATIVE, Part.OTHER_VOCATIVE, Part.SPOKEN_NAME


class Habits:
    """The habits of the people of a scene."""

    def __init__(self, scene: Scene) -> None:
        speeches, tokens = scene.script.speeches, scene.script.tokens
        known = _known(scene)
        frequent = np.bincount(known.ravel(), minlength=len(scene.people))
        frequent[0] = 0
        best = np.argsort(-frequent, kind="stable")[: min(_PEOPLE, np.count_nonzero(frequent))]
        # Row 0 is for all who have no habits, and the last entry for a missing candidate.
        self._rows = np.zeros(len(scene.people) + 1, np.int64)
        self._rows[best] = np.arange(1, len(best) + 1)

        def words(speech: Speech) -> Iterable[str]:
            spoken = (tokens.forms[first:stop] for first, stop, _ in speech.utterances)
            return dict.fromkeys(map(str.lower, chain.from_iterable(spoken)))

        def calls(speech: Speech) -> Iterable[Hashable]:
            cues = (cue for cue in speech.cues if cue.part in _CALLS)
            return dict.fromkeys((cue.part, *cue.mention.text.lower().split()) for cue in cues)

        def length(speech: Speech) -> Iterable[int]:
            return [(speech.stop - speech.first).bit_length()]

        kinds = {"words": words, "calls": calls, "length": length}
        self._models = [
            _Model(map(kinds[kind], speeches), self._rows[known], prior)
            for kind, prior in _PRIORS.items()
        ]

    def fits(self, numbers: Integers, people: Integers) -> NDArray[np.float32]:
        """(speech, candidate, `HABITS`) of consecutive speeches: from -1 to 1, 0 if unknown."""
        rows = self._rows[people]
        return np.stack([m.fit(numbers, rows, side) for m in self._models for side in (0, 1)], -1)


class _Model:
    """Counts of items, by side and by the row of a person. `known` is (speech, side)."""

    def __init__(self, said: Iterable[Iterable[Hashable]], known: Integers, prior: float) -> None:
        ids: dict[Hashable, int] = {}
        own = [np.array([ids.setdefault(item, len(ids)) for item in s], np.int32) for s in said]
        items, speech = np.concatenate(own), np.repeat(range(len(own)), [*map(len, own)])
        uses = np.bincount(items)
        common = np.argsort(-uses, kind="stable")[: min(_ITEMS, np.count_nonzero(uses > 1))]
        columns = np.full(len(uses), -1, np.int32)
        columns[common] = np.arange(len(common))
        kept = columns[items] >= 0
        self._items, self._speech = columns[items][kept], speech[kept].astype(np.int32)
        self._known, self._prior = known, prior
        self._expected = (prior * uses[common] / max(1, len(self._items))).astype(np.float32)
        self._counts = np.zeros((2, known.max() + 1, len(common)), np.float32)
        for side in (0, 1):
            np.add.at(self._counts[side], (known[self._speech, side], self._items), 1)
        self._totals = self._counts.sum(2)

    def fit(self, numbers: Integers, rows: Integers, side: int) -> NDArray[np.float32]:
        bounds = self._speech.searchsorted(np.arange(numbers[0], numbers[-1] + 2, dtype=np.int32))
        part, sizes = slice(bounds[0], bounds[-1]), np.diff(bounds)[:, None]
        items, speech = self._items[part, None], self._speech[part] - numbers[0]
        own = rows == self._known[numbers, side, None]
        seen = (self._counts[side][rows[speech], items] - own[speech]).astype(np.float32)
        gains = np.log1p(seen / self._expected[items])
        sums = np.vstack([np.zeros(rows.shape[1]), gains.cumsum(0, np.float64)])
        cost = sizes * np.log1p((self._totals[side][rows] - own * sizes) / self._prior)
        odds = np.diff(sums[bounds - bounds[0]], axis=0) - cost
        return np.asarray(np.tanh(odds / np.sqrt(8 + sizes)) * (rows > 0), np.float32)


def _known(scene: Scene) -> Integers:
    """(speech, side): its tag's subject, and whom it calls or else answers; 0 if unknown."""
    speeches = scene.script.speeches
    known = np.zeros((len(speeches), 2), np.int64)
    for number, speech in enumerate(speeches):
        said = [speech.tag.subject] if speech.tag else []
        for side, mentions in enumerate((said, speech.mentions(Part.NAMED_VOCATIVE))):
            known[number, side] = scene.numbers.get(scene.who[mentions[0]], 0) if mentions else 0
    tagged = known[:, 0].tolist()
    for number in range(1, len(speeches)):
        if speeches[number].first - speeches[number - 1].stop < _PAUSE:
            for one, other in ((number, number - 1), (number - 1, number)):
                if not known[one, 1] and tagged[one] != tagged[other]:
                    known[one, 1] = tagged[other]
    return known
