"""Who *I* and *you* are, where the input says who speaks."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from anaphora.model import Document, Language, Mention, Turn
from anaphora.people.speech.address import Participants, key
from anaphora.people.speech.turns import name_spans
from anaphora.people.speech.voices import role_of
from anaphora.text.naming import bare
from anaphora.text.pronouns import pronoun_of

_LIKELY = 0.5
"""An addressee who is less sure than this is left to the engine."""
_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_OF_OTHERS = frozenset(["personal", "possessive"])


class Speaker(NamedTuple):
    """The group of the mentions of one participant."""

    name: str


class Conversation:
    """The participants that mentions refer to, asked about in text order.

    The turns are the document's. A stream has none yet, and there `numbers` gives each speaker so
    far, from 1.
    """

    def __init__(
        self, numbers: Mapping[str, int], language: Language, document: Document | None = None
    ) -> None:
        self._numbers, self._language = numbers, language
        self._turns, text = (document.turns, document.text) if document else ((), "")
        self._text = text
        self.labels = {span: name for turn in self._turns for span, name in name_spans(turn, text)}
        """The names in the turns' labels, by their characters."""
        names = (name or "" for turn in self._turns for name in (turn.speaker, turn.addressee))
        self._people = Participants(names, language)
        self._known: list[str] = []
        self._last = Turn(0, 0, "")

    def named(self, mentions: list[Mention]) -> list[Mention]:
        """The mentions, with each label as a name however it is spelt: *dev42*."""
        return [replace(m, form="name") if (m.start, m.end) in self.labels else m for m in mentions]

    def participant(self, mention: Mention, speaker: int) -> Speaker | None:
        """The participant whom a mention refers to. `speaker` is 0 outside anyone's own words."""
        turn = self._turn(mention, speaker)
        name = self.labels.get((mention.start, mention.end))
        if not name and self._turns and _ADDRESS.fullmatch(mention.text):
            name = mention.text  # Two addresses are never one, however alike they look.
        elif not name and mention.form == "name":
            name = self._people.called(bare(mention.text))
        found = pronoun_of(mention, self._text, self._language) if mention.pronominal else None
        if turn and role_of(found) == "speaker":
            return Speaker(key(turn.speaker))
        if turn and found and role_of(found) == "addressee" and "Sing" in found.numbers:
            name = turn.addressee if turn.confidence >= _LIKELY else None
        return Speaker(key(name)) if name else None

    def excluded(self, mention: Mention, speaker: int) -> frozenset[Speaker]:
        """Those whom a third-person pronoun cannot mean: its speaker, and a sure addressee."""
        turn = self._turn(mention, speaker) if mention.pronominal else None
        found = pronoun_of(mention, self._text, self._language) if turn else None
        if not turn or not found or found.person < 3 or found.kinds.isdisjoint(_OF_OTHERS):
            return frozenset()
        sure = [turn.addressee] if turn.addressee and turn.confidence == 1 else []
        return frozenset(Speaker(key(name)) for name in (turn.speaker, *sure))

    def _turn(self, mention: Mention, speaker: int) -> Turn | None:
        if self._turns:
            number = bisect_right(self._turns, mention.start, key=lambda turn: turn.start) - 1
            return self._turns[number] if speaker and number >= 0 else None
        if len(self._numbers) > len(self._known):
            self._known = list(self._numbers)
            self._people = Participants(self._known, self._language)
        if not speaker:
            return None
        name = self._known[speaker - 1]
        if len(self._known) == 2:
            self._last = Turn(0, 0, name, self._known[2 - speaker])
        elif name != self._last.speaker:
            self._last = Turn(0, 0, name, self._last.speaker, confidence=_LIKELY)
        return self._last
