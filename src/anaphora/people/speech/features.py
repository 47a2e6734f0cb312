"""What the text around each speech says of its candidates, and of the step that leads to it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.fitted import Task
from anaphora.model import Mention
from anaphora.people.identities import Identity
from anaphora.people.speech.habits import HABITS, Habits
from anaphora.people.speech.scene import CANDIDATES, ZONES, Integers, Scene
from anaphora.people.speech.script import Part, Script, Speech
from anaphora.text.quotations import DASHES

_BATCH = 96
"""Speeches whose features are held at once."""
_PAUSES = (0, 15, 50, 150, 500)
"""Tokens of narration between two speeches."""
_SHOWN = {
    part: f"has {part.name.lower()}"
    for part in Part
    if part < Part.POSSESSOR or part in (Part.NAMED_VOCATIVE, Part.SECOND_PERSON)
}
_SIGNS = {"Masc": 1, "Fem": -1}

_PLACED = [*(f"{z}: {p.name.lower()}" for z in ZONES for p in Part), "rank", "salience"]
_PERSON = (
    *("nobody", "named", "narrator", "only pronouns", "no gender", "stranger"),
    *("tags", "mentions", "share of mentions", "share in narration"),
)
_GENDERED = ("tag", "vocative", "last vocative", "next vocative", "beat", "lead", "sequel")
"""What may show the gender of a speaker or an addressee. A beat is narration in its paragraph."""
_TAGGED = Task(
    "",
    [
        *("subject", "subject, sure", "subject, doubtful"),
        *("subject's stranger", "subject's stranger, doubtful", "possessor of subject"),
        *("usual bearer of description", "narrator, another's tag"),
    ],
)
_SPEECH = Task(
    "",
    [
        *_SHOWN.values(),
        *("tag without verb", "leading tag", "thought", "no paragraphs", "length", "question"),
    ],
)
SPEAKERS = Task(
    "speakers",
    [
        *_PLACED,
        *_PERSON,
        *(f"has {source}'s gender" for source in _GENDERED),
        *(f"lacks {source}'s gender" for source in _GENDERED),
        *HABITS,
        *_TAGGED.features,
        *_SPEECH.features,
    ],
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
        *("last had vocative", "vocative", "question", "one sentence between"),
        *("long", "last was long", "short", "last was short"),
        *("opens with a beat", "last ends with a beat", "last ends with a tag"),
    ],
)
"""The score of each of `chain.MOVES`, from the speech before."""


class Evidence(NamedTuple):
    """What is known of some speeches. The first axes are speech and candidate."""

    people: Integers
    """As in `Around`."""
    features: NDArray[np.float32]
    """(..., `SPEAKERS`)"""
    possible: NDArray[np.bool_]
    """Whether there is such a candidate, and the speech's tag lets them be its speaker."""
    nearest: Integers
    """As in `Around`."""
    genders: Integers
    """1 for masculine, -1 for feminine, or 0."""


def evidence(scene: Scene) -> Iterator[Evidence]:
    """The evidence for the speeches of a scene, some at a time."""
    script, habits, tags = scene.script, Habits(scene), _Tags(scene)
    traits, shown = _traits(scene), _genders(script)
    genders = np.array([*(_SIGNS.get((p and p.gender) or "", 0) for p in scene.people), 0])
    shared = _SPEECH.table(_of_speech(script, speech) for speech in script.speeches)
    for start in range(0, len(script.speeches), _BATCH):
        numbers = np.arange(start, min(start + _BATCH, len(script.speeches)))
        people, counts, salience, nearest = scene.around(numbers)
        agreement = genders[people][..., None] * shown[numbers, None]
        tagged, possible = tags.fits(numbers, people)
        parts = (
            np.log1p(counts, counts).reshape(*people.shape, -1),
            ((people > 0) / np.arange(CANDIDATES).clip(1))[..., None],
            np.log1p(salience % 100)[..., None],
            traits[people],
            agreement > 0,
            agreement < 0,
            habits.fits(numbers, people),
            tagged,
            shared[numbers, None].repeat(CANDIDATES, 1),
        )
        features = np.concatenate(parts, 2, dtype=np.float32)
        yield Evidence(people, features, possible, nearest, genders[people])


def steps(script: Script) -> NDArray[np.float32]:
    """A row of `TURNS` for each speech."""
    return TURNS.table(_step(script, number) for number in range(len(script.speeches)))


class _Tags:
    """What a speech's own tag says of its candidates."""

    def __init__(self, scene: Scene) -> None:
        self._scene, who = scene, scene.who
        nouns = [cue.mention for cue in scene.script.cues if not cue.mention.pronominal]
        self._uses = Counter(mention.text.lower() for mention in nouns)
        self._bearers = Counter((mention.text.lower(), who[mention]) for mention in nouns)

    def fits(
        self, numbers: Integers, people: Integers
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Rows of `_TAGGED`, and whether each candidate may be the speaker."""
        scene, possible = self._scene, people >= 0
        table = np.zeros((*people.shape, len(_TAGGED.features)), np.float32)
        for at, (number, rows) in enumerate(zip(numbers.tolist(), people.tolist(), strict=True)):
            if (speech := scene.script.speeches[number]).tag:
                for (column, name), value in self._values(speech, rows).items():
                    table[at, column, _TAGGED.columns[name]] = value
                possible[at] &= self._allowed(speech, rows)
        return table, possible

    def _values(self, speech: Speech, rows: list[int]) -> dict[tuple[int, str], float]:
        assert speech.tag
        scene, mention = self._scene, speech.tag.subject
        subject, stranger = scene.who[mention], scene.stranger(mention)
        sure = mention.confidence or 0.0
        doubt = 0.0 if mention.confidence is None else 1 - sure
        within = (c.mention for c in speech.cues if _is_inside(c.mention, mention))
        owners, words = {scene.who[inner] for inner in within}, mention.text.lower()
        values: dict[tuple[int, str], float] = {}
        for at, row in enumerate(rows):
            if row <= 0 or not (candidate := scene.people[row]):
                continue
            if candidate is subject:
                values[at, "subject"] = 1
                values[at, "subject, sure"], values[at, "subject, doubtful"] = sure, doubt
            elif candidate is stranger:
                values[at, "subject's stranger"] = 1
                values[at, "subject's stranger, doubtful"] = doubt
            if candidate in owners:
                values[at, "possessor of subject"] = 1
            if candidate.narrates and not subject.narrates:
                values[at, "narrator, another's tag"] = 1
            if uses := self._bearers.get((words, candidate)):
                others = uses - (candidate is subject)
                values[at, "usual bearer of description"] = others / (self._uses[words] + 1)
        return values

    def _allowed(self, speech: Speech, rows: list[int]) -> list[bool]:
        """The link of a pronoun or a description may be wrong, but not a name."""
        scene, tag = self._scene, speech.tag
        if not tag or not tag.verb:
            return [True] * len(rows)
        subject, gender = scene.who[tag.subject], scene.script.clauses.gender(tag.subject)
        named = subject.narrates or tag.subject in scene.names
        candidates = (scene.people[max(0, row)] for row in rows)

        def may_be_meant(other: Identity) -> bool:
            return not (named or other.narrates) and (not gender or other.gender in (gender, None))

        allowed = [c is subject or (c is not None and may_be_meant(c)) for c in candidates]
        # In “That was Ada,” said my cousin, the cousin is not Ada.
        spoken_of = (scene.who[mention] for mention in speech.mentions(Part.SPOKEN_NAME))
        if scene.stranger(tag.subject) and subject in spoken_of:
            own = scene.numbers[subject]
            if own in rows and not speech.mentions(Part.FIRST_PERSON):
                allowed[rows.index(own)] = False
        return allowed


def _is_inside(inner: Mention, outer: Mention) -> bool:
    return inner != outer and outer.start <= inner.start and inner.end <= outer.end


def _traits(scene: Scene) -> NDArray[np.float32]:
    """(person, `_PERSON`), with a last row of zeros for a missing candidate."""
    tags, staged, counts = (
        np.bincount(scene.owners[scene.parts < limit], minlength=len(scene.people))[1:]
        for limit in (Part.LISTENER, Part.NAMED_VOCATIVE, len(Part))
    )
    people, strangers = list(scene.numbers), set(scene.strangers.values())
    columns = {
        "nobody": np.zeros(len(people)),
        "named": [who.person is not None for who in people],
        "narrator": [who.narrates for who in people],
        "only pronouns": [not who.described for who in people],
        "no gender": [not who.gender for who in people],
        "stranger": [who in strangers for who in people],
        "tags": np.log1p(tags).clip(max=2) / 2,
        "mentions": np.log(counts).clip(max=3) / 3,
        "share of mentions": np.sqrt(counts / counts.max(initial=1)),
        "share in narration": staged / counts,
    }
    table = np.pad(np.array([columns[name] for name in _PERSON], np.float32).T, ((1, 1), (0, 0)))
    table[0, _PERSON.index("nobody")] = 1
    return table


def _genders(script: Script) -> Integers:
    """(speech, `_GENDERED`): 1 for masculine, -1 for feminine, and 0 where nothing shows."""
    gender, sentence = script.clauses.gender, script.tokens.sentence
    acting = Part.NAMED_ACTOR, Part.PRONOUN_ACTOR, Part.POSSESSOR
    actors = {sentence[c.token]: c.mention for c in reversed(script.cues) if c.part in acting}

    def sign(*mentions: Mention | None) -> int:
        return _SIGNS.get((mentions and mentions[0] and gender(mentions[0])) or "", 0)

    calls = [sign(*speech.mentions(Part.OTHER_VOCATIVE)) for speech in script.speeches]
    rows = [
        (
            sign(speech.tag and speech.tag.subject),
            *around,
            sign(*speech.mentions(*acting)),
            sign(actors.get(sentence[speech.first] - 1)),
            sign(actors.get(sentence[speech.stop - 1] + 1)),
        )
        for speech, *around in zip(
            script.speeches, calls, [0, *calls], [*calls[1:], 0], strict=False
        )
    ]
    return np.array(rows, np.int64)


def _of_speech(script: Script, speech: Speech) -> dict[str, float]:
    tag = speech.tag
    return {
        **{_SHOWN[cue.part]: 1 for cue in speech.cues if cue.part in _SHOWN},
        "tag without verb": bool(tag and not tag.verb),
        "leading tag": bool(tag and not tag.follows),
        "thought": bool(tag and tag.verb == "thinking"),
        "no paragraphs": not script.tokens.document.paragraphs,
        "length": (speech.stop - speech.first).bit_length() / 4 - 1,
        "question": _asks(script, speech),
    }


def _asks(script: Script, speech: Speech) -> bool:
    return any(script.tokens.form(speech.stop - back).startswith("?") for back in (1, 2))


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
        "after question": _asks(script, last),
        "question": _asks(script, speech),
        "long": speech.stop - speech.first > 60,
        "last was long": last.stop - last.first > 60,
        "short": speech.stop - speech.first < 8,
        "last was short": last.stop - last.first < 8,
        "opens with a beat": not tag and not tokens.opens_paragraph(speech.first),
        "last ends with a beat": not last.tag and not tokens.opens_paragraph(last.stop),
        "last ends with a tag": bool(last.tag) and not tokens.opens_paragraph(last.stop),
        "one sentence between": breaks == 2 and lines == 2,
        **({tag.verb: 1} if tag and tag.verb and tag.verb != "reporting" else {}),
        "named tag": bool(tag and tag.subject.form == "name"),
        "no tag": not tag,
        "last had no tag": not last.tag,
        "leading tag": bool(tag and not tag.follows),
        "next paragraph, no tag": not tag and breaks == 1,
        "last had vocative": bool(last.mentions(Part.NAMED_VOCATIVE)),
        "vocative": bool(speech.mentions(Part.NAMED_VOCATIVE)),
    }
