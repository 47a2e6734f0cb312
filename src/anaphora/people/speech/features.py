"""The candidates for each speech, and what the text around it says of each."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.fitted import Task
from anaphora.model import Mention
from anaphora.people.identities import Identity
from anaphora.people.speech.script import Part, Script, Speech
from anaphora.text.quotations import DASHES

CANDIDATES = 10
"""For each speech, with nobody as the first."""
_BEFORE, _AFTER = 250, 80
"""How many cues on each side of a speech are read."""
_NEIGHBOURS = (-4, -3, -2, -1, 1, 2, 3)
_SALIENCE = np.array([3, 2, 2, 2, 1.5, 1, 0.5, 1, 2, 0.5, 0.3, 0.05, 0.1, 0.1])
"""By `Part`: how much a mention speaks for its referent's being in the scene."""
_PAUSES = (0, 15, 50, 150, 500)
"""Tokens of narration between two speeches."""
_SHOWN = {
    part: f"has {part.name.lower()}"
    for part in Part
    if part < Part.POSSESSOR or part in (Part.NAMED_VOCATIVE, Part.SECOND_PERSON)
}

_ZONES = (
    *("own, before", "own, after", "own, near"),
    *(f"speech {step:+}" for step in _NEIGHBOURS),
    *("last sentence", "last sentences", "next sentence", "next sentences"),
    *("narration before last speech", "narration after next speech"),
    *("just before", "before", "after"),
)
_PLACED = Task("", [*(f"{z}: {p.name.lower()}" for z in _ZONES for p in Part), "rank", "salience"])
_PERSON = Task(
    "",
    [
        *("nobody", "named", "narrator", "only pronouns", "no gender"),
        *("tags", "mentions", "share of mentions", "share in narration"),
    ],
)
_FIT = Task(
    "",
    [
        "narrator, another's tag",
        *("tag's gender", "not tag's gender", "vocative's gender", "not vocative's gender"),
    ],
)
_SPEECH = Task(
    "", [*_SHOWN.values(), "tag without verb", "leading tag", "thought", "no paragraphs"]
)
SPEAKERS = Task(
    "speakers", [f for part in (_PLACED, _PERSON, _FIT, _SPEECH) for f in part.features]
)
"""A candidate's scores as the speaker and as the addressee."""
TURNS = Task(
    "turns",
    [
        *(f"pause over {length}" for length in _PAUSES),
        *("same paragraph", "same paragraph, no pause", "same paragraph, two tags"),
        *("next paragraph", "paragraph between", "paragraphs between", "dash"),
        *("no paragraphs", "no paragraphs, pause", "no paragraphs, next sentence"),
        *("no paragraphs, sentences between", "no paragraphs, only a tag between"),
        *("after question", "replying", "continuing", "thinking"),
        *("named tag", "no tag", "last had no tag", "leading tag", "next paragraph, no tag"),
        *("last had vocative", "vocative"),
    ],
)
"""The score of each of `chain.MOVES`, from the speech before."""


class Evidence(NamedTuple):
    """What is known of one speech."""

    candidates: list[Identity | None]
    features: NDArray[np.float32]
    """A row of `SPEAKERS` for each candidate."""
    possible: list[bool]
    """For each candidate, whether the speech's tag lets them be its speaker."""


def evidence(script: Script, who: Mapping[Mention, Identity]) -> Iterator[Evidence]:
    """The evidence for each speech of a script, given whom each mention refers to."""
    scene = _Scene(script, who)
    shared = _SPEECH.table(_of_speech(script, speech) for speech in script.speeches)
    for number, speech in enumerate(script.speeches):
        rows, placed = scene.around(number)
        candidates = [scene.people[row] for row in rows.tolist()]
        parts = placed, scene.traits[rows], scene.fits(speech, rows), shared[[number] * len(rows)]
        features = np.concatenate(parts, 1, dtype=np.float32)
        yield Evidence(candidates, features, scene.may_speak(speech, candidates))


def steps(script: Script) -> NDArray[np.float32]:
    """A row of `TURNS` for each speech."""
    return TURNS.table(_step(script, number) for number in range(len(script.speeches)))


class _Scene:
    """The cues of a script as arrays. `people` are its identities, after nobody."""

    def __init__(self, script: Script, who: Mapping[Mention, Identity]) -> None:
        self._script, self._who = script, who
        owned = [(cue, who[cue.mention]) for cue in script.cues]
        # Whom only I and you refer to is nobody yet.
        real = dict.fromkeys(owner for cue, owner in owned if cue.part < Part.FIRST_PERSON)
        self.people: list[Identity | None] = [None, *real]
        numbers = {identity: number for number, identity in enumerate(real, 1)}
        sentence, spoken = script.tokens.sentence, np.frombuffer(script.spoken, np.uint8)
        rows = [
            (token, part, numbers[owner], sentence[token], -99 if speech is None else speech)
            for (_, token, part, speech), owner in owned
            if owner in numbers
        ]
        tokens, parts, owners, *rest = np.array(rows, np.int64).reshape(-1, 5).T.copy()
        # A scene ages by its narration, and only a little by what is said in it.
        self._clock = np.cumsum(1 - 0.85 * spoken)
        begun = np.searchsorted([speech.first for speech in script.speeches], tokens, "right")
        self._cues = tokens, parts, owners, *rest, begun, self._clock[tokens]
        tags, staged, counts = (
            Counter(owners[parts < limit].tolist())
            for limit in (Part.LISTENER, Part.NAMED_VOCATIVE, len(Part))
        )
        most = max(counts.values(), default=1)
        traits = (_of_person(i, tags[n], staged[n], counts[n], most) for i, n in numbers.items())
        self.traits = _PERSON.table([{"nobody": 1}, *traits])

    def around(self, number: int) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """A speech's candidates, and how often each plays each part in each zone about it."""
        speech, sentence = self._script.speeches[number], self._script.tokens.sentence
        first, stop = speech.first, speech.stop
        at, end = self._cues[0].searchsorted((first, stop)).tolist()
        near_by = slice(max(0, at - _BEFORE), end + _AFTER)
        token, part, person, line, owner, begun, time = (cues[near_by] for cues in self._cues)
        before, own, free, gap = token < first, owner == number, owner < 0, begun - number
        distance = np.where(before, self._clock[first] - time, time - self._clock[stop]).clip(0)
        near, far = (20 / (20 + distance)) ** 2, (150 / (150 + distance)) ** 2
        back, ahead = sentence[first - 1] - line, line - sentence[min(stop, len(sentence) - 1)]
        last, following, scene = free & (gap == 0), free & (gap == 1), free & (far > 0.4)
        earlier, later = before & ~own, ~(before | own)
        zones = {
            "own, before": own & before,
            "own, after": own & ~before,
            "own, near": own & (near > 0.4),
            **{f"speech {step:+}": owner == number + step for step in _NEIGHBOURS},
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
        weight = _SALIENCE[part] * ((near + far) * np.where(before, 1, 0.7) + own)
        weight += 100 * (own & (part <= Part.OTHER_TAG))
        present, index = np.unique(person, return_inverse=True)
        salience = np.bincount(index, weight, len(present))
        best = np.argsort(-salience, kind="stable")[: CANDIDATES - 1]
        count, ranks = len(best) + 1, np.full(len(present), len(best) + 1)
        ranks[best] = np.arange(1, count)
        # A cell for each candidate and part, and more for those who are no candidates.
        cells = np.zeros((len(part), (count + 1) * len(Part)), np.float32)
        cells[np.arange(len(part)), ranks[index] * len(Part) + part] = 1
        counts = np.array([zones[name] for name in _ZONES], np.float32) @ cells
        counts = counts.reshape(len(_ZONES), count + 1, -1)[:, :count].swapaxes(0, 1)
        placed = np.zeros((count, len(_PLACED.features)), np.float32)
        placed[:, : len(_ZONES) * len(Part)] = np.log1p(counts).reshape(count, -1)
        placed[1:, _PLACED.columns["rank"]] = 1 / ranks[best]
        placed[1:, _PLACED.columns["salience"]] = np.log1p(salience[best] % 100)
        return np.concatenate([[0], present[best]]), placed

    def may_speak(self, speech: Speech, candidates: list[Identity | None]) -> list[bool]:
        """Whether a tag leaves room for each. A pronoun's link may be wrong, but not a name."""
        tag = speech.tag
        if not tag or not tag.verb:
            return [True] * len(candidates)
        subject, gender = self._who[tag.subject], self._script.clauses.gender(tag.subject)

        def may_be_meant(candidate: Identity | None) -> bool:
            if candidate is None or candidate.narrates or subject.narrates:
                return False
            if tag.subject.pronominal:
                return not gender or candidate.gender in (gender, None)
            # "said her mother" may have been linked to no name.
            named = candidate.person and not subject.person
            return bool(gender and gender == candidate.gender and named)

        return [candidate is subject or may_be_meant(candidate) for candidate in candidates]

    def fits(self, speech: Speech, rows: NDArray[np.intp]) -> NDArray[np.float32]:
        """Whether each candidate's gender and voice fit a speech's tag and vocative."""
        gender, tag = self._script.clauses.gender, speech.tag
        calls = speech.mentions(Part.OTHER_VOCATIVE)
        shown = tag and gender(tag.subject), gender(calls[0]) if calls else None
        third = bool(tag and not self._who[tag.subject].narrates)
        people = (self.people[row] for row in rows.tolist())
        return np.array(
            [_fit(p and p.gender, bool(p and p.narrates and third), *shown) for p in people]
        )


@cache
def _fit(own: str | None, narrator: bool, tag: str | None, call: str | None) -> NDArray[np.float32]:
    values = {"narrator, another's tag": narrator}
    if own and tag:
        values["tag's gender" if own == tag else "not tag's gender"] = True
    if own and call:
        values["vocative's gender" if own == call else "not vocative's gender"] = True
    row: NDArray[np.float32] = _FIT.table([values])[0]
    return row


def _of_person(who: Identity, tags: int, staged: int, count: int, most: int) -> dict[str, float]:
    return {
        "named": who.person is not None,
        "narrator": who.narrates,
        "only pronouns": not who.described,
        "no gender": not who.gender,
        "tags": min(math.log1p(tags), 2) / 2,
        "mentions": min(math.log(count), 3) / 3,
        "share of mentions": math.sqrt(count / most),
        "share in narration": staged / count,
    }


def _of_speech(script: Script, speech: Speech) -> dict[str, float]:
    tag = speech.tag
    return {
        **{_SHOWN[cue.part]: 1 for cue in speech.cues if cue.part in _SHOWN},
        "tag without verb": bool(tag and not tag.verb),
        "leading tag": bool(tag and not tag.follows),
        "thought": bool(tag and tag.verb == "thinking"),
        "no paragraphs": not script.tokens.document.paragraphs,
    }


def _step(script: Script, number: int) -> dict[str, float]:
    tokens, speech = script.tokens, script.speeches[number]
    last, tag = script.speeches[max(0, number - 1)], speech.tag
    end = min(last.stop, speech.first)
    lines = tokens.sentence[speech.first] - tokens.sentence[max(0, end - 1)]
    breaks = tokens.paragraph[speech.first] - tokens.paragraph[max(0, end - 1)]
    unknown = not tokens.document.paragraphs
    dashed = tokens.form(speech.first) in DASHES
    within = not (unknown or breaks or dashed)
    pause = speech.first - end
    return {
        **{f"pause over {length}": 1 for length in _PAUSES if pause > length},
        "same paragraph": within,
        "same paragraph, no pause": within and not pause,
        "same paragraph, two tags": within and bool(tag and last.tag),
        "next paragraph": breaks == 1,
        "paragraph between": breaks > 1,
        "paragraphs between": breaks > 2,
        "dash": dashed,
        "no paragraphs": unknown,
        "no paragraphs, pause": unknown and pause > 0,
        "no paragraphs, next sentence": unknown and pause > 0 and lines <= 1,
        "no paragraphs, sentences between": unknown and lines > 2,
        "no paragraphs, only a tag between": unknown and bool(last.tag) and 0 < pause <= 15,
        "after question": any(tokens.form(last.stop - back).startswith("?") for back in (1, 2)),
        **({tag.verb: 1} if tag and tag.verb and tag.verb != "reporting" else {}),
        "named tag": bool(tag and tag.subject.form == "name"),
        "no tag": not tag,
        "last had no tag": not last.tag,
        "leading tag": bool(tag and not tag.follows),
        "next paragraph, no tag": not tag and breaks == 1,
        "last had vocative": bool(last.mentions(Part.NAMED_VOCATIVE)),
        "vocative": bool(speech.mentions(Part.NAMED_VOCATIVE)),
    }
