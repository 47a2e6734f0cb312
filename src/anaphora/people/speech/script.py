"""A text as a series of speeches, with the part that each mention of a person plays in them."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from anaphora.model import Mention
from anaphora.people.speech.tags import Clauses, Tag
from anaphora.people.speech.tokens import Tokens
from anaphora.people.speech.utterances import Utterance
from anaphora.people.speech.voices import role_of
from anaphora.text.pronouns import pronoun_of
from anaphora.text.quotations import DASHES


class Part(IntEnum):
    """What a mention does. The first three are the subjects of speech tags."""

    NAMED_TAG = 0
    PRONOUN_TAG = 1
    OTHER_TAG = 2
    LISTENER = 3
    """*Bo* in *she said to Bo*."""
    NAMED_ACTOR = 4
    """The first person in a sentence of narration who may be its subject."""
    PRONOUN_ACTOR = 5
    POSSESSOR = 6
    NARRATED = 7
    NAMED_VOCATIVE = 8
    """*Bo* in *Come here, Bo*."""
    OTHER_VOCATIVE = 9
    SPOKEN_NAME = 10
    SPOKEN_OF = 11
    FIRST_PERSON = 12
    SECOND_PERSON = 13


@dataclass
class Speech:
    """Utterances that the marks and a tag show to be one person's."""

    utterances: list[Utterance]
    tag: Tag | None = None
    cues: list["Cue"] = field(default_factory=list)
    """The mentions within it, and those of the narration that shares its paragraph."""

    @property
    def first(self) -> int:
        """Its first token."""
        return self.utterances[0].first

    @property
    def stop(self) -> int:
        """The token after its last."""
        return self.utterances[-1].stop

    def mentions(self, *parts: Part) -> list[Mention]:
        """Its mentions that play one of these parts."""
        return [cue.mention for cue in self.cues if cue.part in parts]


class Cue(NamedTuple):
    """A mention that may tell who speaks."""

    mention: Mention
    token: int
    part: Part
    speech: int | None
    """The number of the speech that it belongs to."""


class Script:
    """The `speeches` that some utterances make up, and the `cues` to them, in text order."""

    def __init__(
        self,
        tokens: Tokens,
        clauses: Clauses,
        utterances: Sequence[Utterance],
        beings: Collection[Mention],
    ) -> None:
        self.tokens, self.clauses, self.utterances = tokens, clauses, utterances
        self._beings = beings
        self.speeches = list(self._speeches())
        self._starts = [speech.first for speech in self.speeches]
        self.spoken = bytearray(len(tokens.document.tokens) + 1)
        """By token, 1 within an utterance."""
        for first, stop, _ in utterances:
            self.spoken[first:stop] = b"\1" * (stop - first)
        self.cues = list(self._cues(beings)) if utterances else []
        for cue in self.cues:
            if cue.speech is not None:
                self.speeches[cue.speech].cues.append(cue)

    def is_spoken(self, mention: Mention) -> bool:
        """Whether a mention stands within one of the utterances."""
        return bool(self.spoken[self.clauses.spans[mention][0]])

    def without(self, mentions: Collection[Mention], utterances: Sequence[Utterance]) -> "Script":
        """The script that other utterances make up, if these mentions are not there."""
        return Script(self.tokens, self.clauses.without(mentions), utterances, self._beings)

    def _speeches(self) -> Iterator[Speech]:
        tokens, utterances = self.tokens, self.utterances
        limits = [0, *(at for u in utterances for at in u[:2]), len(tokens.document.tokens)]
        speech, trailing = None, None
        for number, utterance in enumerate(utterances):
            before, after = limits[2 * number], limits[2 * number + 3]
            # "A," said Ada. "B" and "A," said Ada, "b": nothing but the tag lies between.
            bridged = bool(
                trailing
                and tokens.sentence[before] == tokens.sentence[utterance.first - 1]
                and not tokens.opens_paragraph(utterance.first)
                and tokens.form(utterance.first) not in DASHES
            )
            if bridged and not tokens.document.paragraphs:
                bridged = not tokens.is_stop(utterance.first - 1)
            leading = self.clauses.before(utterance, before)
            # "A," said Ada, and Bo answered: "B".
            if bridged and leading and leading.verb and trailing and trailing.verb:
                bridged = leading.subject == trailing.subject or leading.subject.pronominal
            trailing = self.clauses.after(utterance, after)
            if bridged and trailing and trailing.verb and not utterance.resumes:
                bridged = not tokens.is_stop(utterance.first - 1) and trailing.subject.pronominal
            if speech and (bridged or utterance.resumes):
                speech.utterances.append(utterance)
                if trailing and (not speech.tag or not speech.tag.verb):
                    speech.tag = trailing
                continue
            if speech:
                yield speech
            # What follows a speech that a tag has led up to is most often a new sentence.
            sure = trailing and trailing.verb and not tokens.form(utterance.stop)[0].isupper()
            tag = leading if leading and not sure and (leading.verb or not trailing) else trailing
            speech = Speech([utterance], tag or self.clauses.announcing(utterance, before))
        if speech:
            yield speech

    def _cues(self, beings: Collection[Mention]) -> Iterator[Cue]:
        tagged: dict[Mention, tuple[Part, int]] = {}
        for number, speech in enumerate(self.speeches):
            if tag := speech.tag:
                if tag.listener:
                    tagged[tag.listener] = Part.LISTENER, number
                part = Part.PRONOUN_TAG if tag.subject.pronominal else Part.OTHER_TAG
                tagged[tag.subject] = Part.NAMED_TAG if tag.subject.form == "name" else part, number
        acted = -1
        for mention, (token, _) in self.clauses.spans.items():
            if token >= len(self.tokens.sentence):
                continue
            sentence = self.tokens.sentence[token]
            if mention in tagged:
                acted = sentence
                yield Cue(mention, token, *tagged[mention])
            elif self.spoken[token]:
                if (spoken := self._spoken_part(mention, mention in beings)) is not None:
                    yield Cue(mention, token, spoken, bisect_right(self._starts, token) - 1)
            elif mention in beings:
                part = Part.POSSESSOR if mention.form == "possessive" else Part.NARRATED
                if sentence != acted and self.clauses.may_be_subject(mention):
                    acted = sentence
                    part = Part.PRONOUN_ACTOR if mention.pronominal else Part.NAMED_ACTOR
                yield Cue(mention, token, part, self._owner(token))

    def _spoken_part(self, mention: Mention, being: bool) -> Part | None:
        entry = pronoun_of(mention, self.tokens.document.text, self.tokens.language)
        if entry and (role := role_of(entry)):
            if "Sing" not in entry.numbers:
                return None
            return Part.FIRST_PERSON if role == "speaker" else Part.SECOND_PERSON
        if not being:
            return None
        if self.clauses.is_address(mention):
            return Part.NAMED_VOCATIVE if mention.form == "name" else Part.OTHER_VOCATIVE
        return Part.SPOKEN_NAME if mention.form == "name" else Part.SPOKEN_OF

    def _owner(self, token: int) -> int | None:
        """The speech before a token of narration in its paragraph, or else the one after."""
        tokens, following = self.tokens, bisect_right(self._starts, token)
        unit = tokens.paragraph if tokens.document.paragraphs else tokens.sentence
        if following and unit[self.speeches[following - 1].stop - 1] >= unit[token]:
            return following - 1
        if following < len(self._starts) and unit[self._starts[following]] == unit[token]:
            return following
        return None
