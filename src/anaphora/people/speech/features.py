"""The candidates for each speech, and what the text around it says of each."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.model import Mention
from anaphora.people.identities import Identity
from anaphora.people.speech.script import Part, Script, Speech
from anaphora.text.quotations import DASHES

CANDIDATES = 10
"""For each speech, with nobody as the first."""
_BEFORE, _AFTER = 250, 80
"""How many cues on each side of a speech are read."""
_NEIGHBOURS = np.array([-4, -3, -2, -1, 1, 2, 3])
_SALIENCE = np.array([3, 2, 2, 2, 1.5, 1, 0.5, 1, 2, 0.5, 0.3, 0.05, 0.1, 0.1])
"""By `Part`: how much a mention speaks for its referent's being in the scene."""
_PAUSES = (0, 15, 50, 150, 500)
"""Tokens of narration between two speeches."""


class Evidence(NamedTuple):
    """What is known of one speech."""

    candidates: list[Identity | None]
    features: NDArray[np.float32]
    """A row for each candidate."""
    step: list[float]
    """Of the step from the speech before."""
    possible: list[bool]
    """For each candidate, whether the speech's tag lets them be its speaker."""


def evidence(script: Script, who: Mapping[Mention, Identity]) -> Iterator[Evidence]:
    """The evidence for each speech of a script, given whom each mention refers to."""
    scene = _Scene(script, who)
    for number, speech in enumerate(script.speeches):
        candidates, counts = scene.around(number)
        traits = [scene.traits(speech, candidate) for candidate in candidates]
        shared = np.tile(_of_speech(script, speech), (len(candidates), 1))
        possible = [scene.may_speak(speech, candidate) for candidate in candidates]
        features = np.hstack([counts, traits, shared], dtype=np.float32)
        yield Evidence(candidates, features, _step(script, number), possible)


class _Scene:
    """The cues of a script as arrays."""

    def __init__(self, script: Script, who: Mapping[Mention, Identity]) -> None:
        self._script, self._who = script, who
        said = (Part.FIRST_PERSON, Part.SECOND_PERSON)
        # Whom only I and you refer to is nobody yet.
        real = dict.fromkeys(who[cue.mention] for cue in script.cues if cue.part not in said)
        self._people = list(real)
        numbers = {identity: number for number, identity in enumerate(self._people)}
        cues = [cue for cue in script.cues if who[cue.mention] in real]
        sentence, spoken = script.wording.sentence, np.frombuffer(script.spoken, np.uint8)
        rows = [
            (
                *(cue.token, cue.part, numbers[who[cue.mention]], sentence[cue.token]),
                -99 if cue.speech is None else cue.speech,
            )
            for cue in cues
        ]
        self._table = np.array(rows, np.int64).reshape(-1, 5)
        self._tokens = self._table[:, 0].copy()
        # A scene ages by its narration, and only a little by what is said in it.
        self._clock = np.cumsum(1 - 0.85 * spoken)
        self._starts = np.array([speech.first for speech in script.speeches])
        self._tags = Counter(who[c.mention] for c in cues if c.part <= Part.OTHER_TAG)
        self._staged = Counter(who[c.mention] for c in cues if c.part < Part.NAMED_CALL)
        self._all = Counter(who[c.mention] for c in cues)
        self._most = max(self._all.values(), default=1)

    def around(self, number: int) -> tuple[list[Identity | None], NDArray[np.float64]]:
        """A speech's candidates, and how often each plays each part in each zone about it."""
        speech, sentence = self._script.speeches[number], self._script.wording.sentence
        at, end = np.searchsorted(self._tokens, (speech.first, speech.stop))
        token, part, person, line, owner = self._table[max(0, at - _BEFORE) : end + _AFTER].T
        before, own, free = token < speech.first, owner == number, owner < 0
        since = self._clock[speech.first] - self._clock[token]
        distance = np.where(before, since, self._clock[token] - self._clock[speech.stop]).clip(0)
        gap = np.searchsorted(self._starts, token, "right") - number
        back, ahead = (
            sentence[speech.first - 1] - line,
            line - sentence[min(speech.stop, len(sentence) - 1)],
        )
        near, far = 1 / (1 + distance / 20) ** 2, 1 / (1 + distance / 150) ** 2
        zones = np.vstack(
            [
                *(own & before, own & ~before, own & (near > 0.4)),
                owner - number == _NEIGHBOURS[:, None],
                *(free & (gap == 0) & (back == 0), free & (gap == 0) & (back > 0) & (back < 4)),
                *(free & (gap == 1) & (ahead == 0), free & (gap == 1) & (ahead > 0) & (ahead < 4)),
                *(free & (gap == -1) & (far > 0.4), free & (gap == 2) & (far > 0.4)),
                *(near * before * ~own, far * before * ~own, far * ~before * ~own),
            ]
        )
        weight = _SALIENCE[part] * ((near + far) * np.where(before, 1, 0.7) + own)
        weight += 100 * (own & (part <= Part.OTHER_TAG))
        present, index = np.unique(person, return_inverse=True)
        salience = np.bincount(index, weight, len(present))
        best = np.argsort(-salience, kind="stable")[: CANDIDATES - 1]
        theirs = index == np.append(-1, best)[:, None]
        counts = (theirs[:, None] * zones) @ np.eye(len(Part))[part]
        ranks = np.append(0, 1 / np.arange(1, len(best) + 1))
        sums = np.append(0, salience[best] % 100)
        columns = np.column_stack(
            [np.log1p(counts.reshape(len(theirs), -1)), ranks, np.log1p(sums)]
        )
        return [None, *(self._people[n] for n in present[best])], columns

    def may_speak(self, speech: Speech, candidate: Identity | None) -> bool:
        """Whether a tag leaves room for a candidate. A pronoun's link may be wrong, not a name."""
        tag = speech.tag
        if not tag or not tag.verb or candidate is (subject := self._who[tag.subject]):
            return True
        if candidate is None or candidate.narrates or subject.narrates:
            return False
        gender = self._script.clauses.gender(tag.subject)
        if tag.subject.pronominal:
            return not gender or candidate.gender in (gender, None)
        # "said her mother" may have been linked to no name.
        return bool(
            gender == candidate.gender and gender and candidate.person and not subject.person
        )

    def traits(self, speech: Speech, candidate: Identity | None) -> list[float]:
        """Who a candidate is in the whole text, and whether their gender fits this speech."""
        gender = self._script.clauses.gender
        calls = speech.mentions(Part.OTHER_CALL)
        shown = [speech.tag and gender(speech.tag.subject), calls and gender(calls[0])]
        own = candidate and candidate.gender
        fits = [bool(own and g and (own == g) == wanted) for g in shown for wanted in (True, False)]
        if candidate is None:
            return [1, *[0] * 9, *fits]
        third = speech.tag and not self._who[speech.tag.subject].narrates
        return [
            *(
                0,
                candidate.person is not None,
                candidate.narrates,
                not candidate.described,
                not own,
            ),
            candidate.narrates and bool(third),
            min(math.log1p(self._tags[candidate]), 2) / 2,
            min(math.log(self._all[candidate]), 3) / 3,
            math.sqrt(self._all[candidate] / self._most),
            self._staged[candidate] / self._all[candidate],
            *fits,
        ]


def _of_speech(script: Script, speech: Speech) -> list[float]:
    parts, tag = {cue.part for cue in speech.cues}, speech.tag
    return [
        *(part in parts for part in (*list(Part)[:6], Part.NAMED_CALL, Part.SECOND_PERSON)),
        *(bool(tag and not tag.verb), bool(tag and not tag.follows)),
        bool(tag and tag.verb == "thinking"),
        not script.wording.document.paragraphs,
    ]


def _step(script: Script, number: int) -> list[float]:
    wording, speech = script.wording, script.speeches[number]
    last = script.speeches[max(0, number - 1)]
    end = min(last.stop, speech.first)
    lines = wording.sentence[speech.first] - wording.sentence[max(0, end - 1)]
    breaks = wording.paragraph[speech.first] - wording.paragraph[max(0, end - 1)]
    known = bool(wording.document.paragraphs)
    dashed = wording.form(speech.first) in DASHES
    within = known and not breaks and not dashed
    verb = speech.tag.verb if speech.tag else None
    closing = (wording.form(last.stop - back) for back in (1, 2))
    pause = speech.first - end
    return [
        1,
        *(pause > length for length in _PAUSES),
        *(within, within and not pause, within and bool(speech.tag and last.tag)),
        *(known and breaks == 1, breaks > 1, breaks > 2, dashed),
        *(not known, not known and pause > 0, not known and pause > 0 and lines <= 1),
        *(not known and lines > 2, not known and bool(last.tag) and 0 < pause <= 15),
        any(form.startswith("?") for form in closing),
        *(verb == "replying", verb == "continuing", verb == "thinking"),
        *(bool(speech.tag and speech.tag.subject.form == "name"), not speech.tag, not last.tag),
        *(bool(speech.tag and not speech.tag.follows), not speech.tag and breaks == 1),
        *(bool(s.mentions(Part.NAMED_CALL)) for s in (last, speech)),
    ]
