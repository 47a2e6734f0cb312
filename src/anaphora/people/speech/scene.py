"""Who is in the scene of each speech: its candidates, and the parts that they play around it."""

from bisect import bisect_left
from collections.abc import Container, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.model import Mention
from anaphora.people.identities import Identity
from anaphora.people.speech.script import Part, Script
from anaphora.text.spelling import folded

CANDIDATES = 10
"""For each speech, with nobody as the first."""
_BEFORE, _AFTER = 250, 80
"""How many cues on each side of a speech are read."""
_EDGE = 8
"""Tokens at either end of a speech, where a call says most of the next or the last speaker."""
_NEIGHBOURS = (-4, -3, -2, -1, 1, 2, 3)
_SALIENCE = np.array([3, 2, 2, 2, 1.5, 1, 0.5, 1, 2, 0.5, 0.3, 0.05, 0.1, 0.1], np.float32)
"""By `Part`: how much a mention speaks for its referent's being in the scene."""
ZONES = (
    *("own, before", "own, after", "own, near", "own, next word"),
    *(f"speech {step:+}" for step in _NEIGHBOURS),
    *("end of last speech", "start of next speech"),
    *("last sentence", "last sentences", "next sentence", "next sentences"),
    *("narration before last speech", "narration after next speech"),
    *("just before", "before", "after"),
)
NEAREST = ("narrated before", "narrated after", "spoken of before", "spoken of within")
"""The mentions of a candidate whose states are read."""

Integers = NDArray[np.int64]


class Around(NamedTuple):
    """The candidates of some speeches. The first axes are speech and candidate."""

    people: Integers
    """Indices into `Scene.people`: 0 for nobody, and -1 where there are too few."""
    counts: NDArray[np.float32]
    """(..., zone, part): how often each plays each `Part` in each of the `ZONES`."""
    salience: NDArray[np.float32]
    nearest: Integers
    """(..., `NEAREST`): a token, or -1."""


class Scene:
    """The cues of a script as arrays.

    The engine may be wrong to take a description in a tag for someone with a name. So each such
    description also stands for a *stranger*, who is only ever called that.

    Args:
        script: The speeches and their cues.
        who: Whom each mention refers to.
        names: The mentions that are known to be somebody's name.
    """

    def __init__(
        self, script: Script, who: Mapping[Mention, Identity], names: Container[Mention]
    ) -> None:
        self.script, self.who, self.names = script, who, names
        cues = [(cue, who[cue.mention]) for cue in script.cues]
        nouns = [(c, i) for c, i in cues if not (c.mention.pronominal or c.mention in names)]
        self.strangers = {
            (folded(cue.mention.text), owner): Identity(gender=script.clauses.gender(cue.mention))
            for cue, owner in nouns
            if cue.part <= Part.OTHER_TAG and owner.person
        }
        """By a description and its supposed bearer."""
        cues += [(cue, other) for cue, _ in nouns if (other := self.stranger(cue.mention))]
        # Whom only I and you refer to is nobody yet.
        real = dict.fromkeys(owner for cue, owner in cues if cue.part < Part.FIRST_PERSON)
        self.people: list[Identity | None] = [None, *real]
        self.numbers = {identity: number for number, identity in enumerate(real, 1)}
        sentence, numbers = script.tokens.sentence, self.numbers
        rows = np.fromiter(
            (
                (token, part, numbers[owner], sentence[token], -99 if speech is None else speech)
                for (_, token, part, speech), owner in cues
                if owner in numbers
            ),
            (np.int32, 5),
        )
        self._cues = rows[rows[:, 0].argsort(kind="stable")].T.copy()
        tokens, self.parts, self.owners = self._cues[:3]
        spoken = np.frombuffer(script.spoken, np.uint8)
        # A scene ages by its narration, and only a little by what is said in it.
        clock = np.cumsum(1 - 0.85 * spoken)
        bounds = np.array([(speech.first, speech.stop) for speech in script.speeches])
        lines = [(sentence[a - 1], sentence[min(b, len(sentence) - 1)]) for a, b in bounds.tolist()]
        beside = np.roll(bounds[:, 1], 1), np.roll(bounds[:, 0], -1)
        self._speeches: Integers = np.column_stack(
            [bounds, lines, tokens.searchsorted(bounds), *beside]
        )
        self._begun = np.asarray(bounds[:, 0].searchsorted(tokens, "right"), np.int32)
        self._times, self._edges = (clock[at].astype(np.float32) for at in (tokens, bounds))

    def stranger(self, mention: Mention) -> Identity | None:
        """Whom a description means if not its supposed bearer, where that is in question."""
        owner = self.who[mention]
        if not owner.person or mention.pronominal or mention in self.names:
            return None
        return self.strangers.get((folded(mention.text), owner))

    def called_so(self, mention: Mention) -> list[Mention]:
        """A description in a tag, with the same words nearby that the engine gave to its bearer."""
        cues, stranger = self.script.cues, self.stranger(mention)
        at = bisect_left(cues, mention.start, key=lambda cue: cue.mention.start)
        near = (cue.mention for cue in cues[max(0, at - _AFTER) : at + _AFTER])
        return [other for other in near if self.stranger(other) is stranger]

    def around(self, numbers: Integers) -> Around:
        """The candidates of the speeches with these numbers."""
        count, shape = len(numbers), (len(numbers), CANDIDATES)
        first, stop, line_before, line_after, at, end, *beside = self._speeches[numbers].T
        last_stop, next_first = beside
        # Each speech with each cue near it, as one flat list of pairs.
        low = (at - _BEFORE).clip(0)
        sizes = (end + _AFTER).clip(max=len(self.parts)) - low
        row = np.repeat(np.arange(count), sizes)
        cue = np.arange(len(row)) + (low - sizes.cumsum() + sizes)[row]
        token, part, person, line, owner = self._cues[:, cue]
        before, own, time = token < first[row], owner == numbers[row], self._times[cue]
        opens, closes = self._edges[numbers].T
        distance = np.where(before, opens[row] - time, time - closes[row]).clip(0)
        near, far = (20 / (20 + distance)) ** 2, (150 / (150 + distance)) ** 2
        weight = _SALIENCE[part] * ((near + far) * (0.7 + 0.3 * before) + own)
        weight += 100 * (own & (part <= Part.OTHER_TAG))
        people, salience, rank = _most_salient(row, person, weight, count)

        kept = np.flatnonzero(rank)
        row, cue, token, part, line, owner, before, own, near, far, rank = (
            column[kept]
            for column in (row, cue, token, part, line, owner, before, own, near, far, rank)
        )
        slot, step, free = row * CANDIDATES + rank, owner - numbers[row], owner < 0
        gap = self._begun[cue] - numbers[row]
        back, ahead = line_before[row] - line, line - line_after[row]
        last, following, scene = free & (gap == 0), free & (gap == 1), free & (far > 0.4)
        earlier, later = before & ~own, ~(before | own)
        zones = {
            "own, before": own & before,
            "own, after": own & ~before,
            "own, near": own & (near > 0.4),
            "own, next word": own & (token == stop[row]),
            **{f"speech {n:+}": step == n for n in _NEIGHBOURS},
            "end of last speech": (step == -1) & (token >= last_stop[row] - _EDGE),
            "start of next speech": (step == 1) & (token < next_first[row] + _EDGE),
            "last sentence": last & (back == 0),
            "last sentences": last & (back > 0) & (back < 4),
            "next sentence": following & (ahead == 0),
            "next sentences": following & (ahead > 0) & (ahead < 4),
            "narration before last speech": scene & (gap == -1),
            "narration after next speech": scene & (gap == 2),
            "just before": near * earlier,
            "before": far * earlier,
            "after": far * later,
        }
        cell, cells = slot * len(Part) + part, count * CANDIDATES * len(Part)
        counts = np.zeros((*shape, len(ZONES), len(Part)), np.float32)
        for number, name in enumerate(ZONES):
            zone = zones[name]
            where, share = (cell[zone], None) if zone.dtype == np.bool_ else (cell, zone)
            counts[:, :, number] = np.bincount(where, share, cells).reshape(*shape, -1)

        narrated = part < Part.NAMED_VOCATIVE
        told = ~narrated & (part < Part.FIRST_PERSON)
        nearest = np.full((count * CANDIDATES, len(NEAREST)), -1)
        sides = {
            "narrated before": np.flatnonzero(narrated & before & (own | free & (gap == 0))),
            "narrated after": np.flatnonzero(narrated & ~before & (own | following))[::-1],
            "spoken of before": np.flatnonzero(told & (step == -1)),
            "spoken of within": np.flatnonzero(told & own)[::-1],
        }
        for number, name in enumerate(NEAREST):
            nearest[slot[sides[name]], number] = token[sides[name]]  # The last one stays.
        return Around(people, counts, salience, nearest.reshape(*shape, -1))


def _most_salient(
    row: Integers, person: Integers, weight: NDArray[np.float64], count: int
) -> tuple[Integers, NDArray[np.float32], Integers]:
    """Each row's candidates and their salience, and each pair's place among them, or else 0."""
    present = np.flatnonzero(np.bincount(person))
    column = present.searchsorted(person)
    width = max(len(present), CANDIDATES)
    sums = np.bincount(row * width + column, weight, count * width).reshape(count, width)
    best = np.argsort(-sums, 1, kind="stable")[:, : CANDIDATES - 1]
    salience = np.take_along_axis(sums, best, 1)
    ranks = np.zeros(sums.shape, np.int64)
    np.put_along_axis(ranks, best, np.arange(1, CANDIDATES), 1)
    people = np.where(salience > 0, np.resize(np.append(present, 0), width)[best], -1)
    nobody = (0, 0), (1, 0)
    return np.pad(people, nobody), np.pad(salience, nobody).astype(np.float32), ranks[row, column]
