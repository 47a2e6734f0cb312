"""Speech tags and names in address: *“Come here, Bo,” Ada said to him.*"""

from collections.abc import Collection, Iterable, Iterator
from copy import copy
from typing import NamedTuple

from anaphora.model import Document, Mention, Span
from anaphora.people.names.titles import title_gender
from anaphora.people.speech.tokens import MARKS, Tokens
from anaphora.people.speech.utterances import Utterance
from anaphora.text.naming import name_words
from anaphora.text.pronouns import pronoun
from anaphora.text.zeros import verb_of

_REACH = 12
"""Tokens from a quotation within which the verb of its tag stands."""


class Tag(NamedTuple):
    """The clause that reports a speech."""

    subject: Mention
    verb: str | None
    """Which of `VERB_KINDS` its verb is; None for any other verb."""
    listener: Mention | None
    follows: bool
    """Whether it comes after the speech."""


class Clauses:
    """Reads the narration beside utterances. `beings` are the mentions that may be people."""

    def __init__(
        self, tokens: Tokens, mentions: Iterable[Mention], beings: Collection[Mention]
    ) -> None:
        self._tokens, self._beings = tokens, beings
        self.spans = {m: _tokens(m, tokens.document) for m in mentions}
        """The tokens of each mention. A zero's is its verb."""
        self._dropped = {span[0]: m for m, span in self.spans.items() if m.start == m.end}
        self._opening: dict[int, Mention] = {}
        self._owners = {s[0]: m for m, s in self.spans.items() if m.form == "possessive"}
        for mention, (first, stop) in self.spans.items():
            if first < stop:
                self._opening.setdefault(first, mention)

    def without(self, mentions: Collection[Mention]) -> "Clauses":
        """A reader that does not see these mentions."""
        other = copy(self)
        other.spans = {m: span for m, span in self.spans.items() if m not in mentions}
        other._dropped = {at: m for at, m in self._dropped.items() if m not in mentions}
        other._opening = {at: m for at, m in self._opening.items() if m not in mentions}
        other._owners = {at: m for at, m in self._owners.items() if m not in mentions}
        return other

    def after(self, utterance: Utterance, limit: int) -> Tag | None:
        """The tag that follows an utterance, in the narration up to the token `limit`."""
        tokens, start = self._tokens, utterance.stop
        last = start - 1
        while last > utterance.first and tokens.form(last) in MARKS:
            last -= 1
        while start < limit and not tokens.is_word(start) and not tokens.is_stop(start):
            start += 1
        if start >= limit or tokens.paragraph[start] != tokens.paragraph[last]:
            return None
        if tokens.word(start) in name_words("conjunctions"):
            return None
        stop = self._clause_end(start, limit)
        if owner := self._voice_at(start):
            return Tag(owner, "reporting", None, True)
        verb = next((at for at in range(start, min(stop, start + _REACH)) if tokens.verb(at)), None)
        runs_on = tokens.form(last) == "," or tokens.form(start)[0].islower()
        if not runs_on and (verb is None or tokens.form(last) == "." or verb > start + 4):
            return None
        if verb is not None and tokens.inverted(verb):
            subject = self._opening.get(tokens.inverted(verb) or 0)
            return self._tag(subject, verb, start, stop, follows=True) if subject else None
        subject = next(self._subjects(start, start + 4 if verb is None else verb, stop), None)
        subject = subject if verb is None else self._dropped.get(verb, subject)
        if verb is not None and not subject:
            subject = next(self._subjects(verb + 1, verb + 5, stop, inverted=True), None)
        return self._tag(subject, verb, start, stop, follows=True) if subject else None

    def before(self, utterance: Utterance, limit: int) -> Tag | None:
        """The tag that leads up to an utterance, in the narration from the token `limit`."""
        tokens, stop = self._tokens, utterance.first
        if stop <= limit or tokens.is_stop(stop - 1) or tokens.form(stop - 1) in MARKS:
            return None
        if tokens.opens_paragraph(stop) and tokens.is_word(stop - 1):
            return None
        start = max(limit, tokens.document.sentences[tokens.sentence[stop - 1]][0])
        verb = next((at for at in range(stop - 1, start - 1, -1) if tokens.verb(at)), None)
        if verb is not None and verb < stop - 2 * _REACH:
            verb = None
        if verb is not None and not tokens.inverted(verb):
            later = self._subjects(verb + 1, stop, stop)
            verb = None if any(m.pronominal and self._is_acting(m) for m in later) else verb
        end = stop if verb is None else verb
        subjects = list(self._subjects(start, end, stop))
        pause = next((at for at in range(end - 1, start, -1) if tokens.form(at) == ";"), start)
        own = [m for m in subjects if self.spans[m][0] > pause and m in self._beings]
        subjects = own if any(map(self._leads, own)) and pause > start else subjects
        # The subject of the last clause, or else of the sentence: "Ada saw Bo, and said".
        leading = [m for m in subjects if m.pronominal or self._leads(m)]
        near = [m for m in subjects if verb is not None and verb - self.spans[m][1] in (0, 1)]
        near = [m for m in near if m in leading or self.spans[m][1] == verb]
        people = [m for m in leading if m in self._beings]
        people = [m for m in people if not self._is_subordinate(m)] or people or subjects
        subject = near[-1] if near else people[-1] if people else None
        subject = subject if verb is None else self._dropped.get(verb, subject)
        if verb is not None and not subject:
            subject = next(self._subjects(verb + 1, verb + 3, stop, inverted=True), None)
        if not subject or (verb is None and subject not in self._beings):
            return None
        return self._tag(subject, verb, self.spans[subject][0], stop, follows=False)

    def announcing(self, utterance: Utterance, limit: int) -> Tag | None:
        """A whole sentence before an utterance that ends on a verb of speech: *Ada began again.*

        It may as well close a speech that was only reported, so its verb binds no one.
        """
        tokens, stop = self._tokens, utterance.first
        start = tokens.document.sentences[tokens.sentence[stop - 1]][0]
        if stop <= limit or start < limit or not any(map(tokens.verb, range(stop - 4, stop))):
            return None
        tag = self.before(Utterance(stop - 1, utterance.stop), start)
        return tag._replace(verb=None) if tag and tag.verb else None

    def may_be_subject(self, mention: Mention) -> bool:
        """Whether neither its form nor a preposition shows a mention to be something else."""
        tokens, first = self._tokens, self.spans[mention][0]
        governed = tokens.lists["prepositions"] & {tokens.word(first - 1), tokens.word(first)}
        if governed or mention.form == "possessive":
            return False
        return not mention.pronominal or tokens.word(first) not in tokens.lists["objects"]

    def is_address(self, mention: Mention) -> bool:
        """Whether a name or a noun in speech is set apart as a call: *Yes, my dear Ada, go.*"""
        tokens, (first, stop) = self._tokens, self.spans[mention]
        if mention.pronominal or stop - first > 5 or mention not in self._beings:
            return False
        if tokens.word(first) in name_words("articles") | tokens.lists["not_in_address"]:
            return False
        while tokens.word(first - 1) in name_words("epithets") - tokens.lists["not_in_address"]:
            first -= 1
        while tokens.word(stop) in tokens.lists["after_address"]:
            stop += 1
        if tokens.is_word(first - 1) or tokens.is_word(stop):
            return False
        before, after = tokens.form(first - 1), tokens.form(stop)
        if after == "," and tokens.word(stop + 1) in tokens.lists["relatives"]:
            return False
        return "," in (before, after) or after.startswith("!")

    def gender(self, mention: Mention) -> str | None:
        """`Masc` or `Fem`, where a pronoun, a title or a noun shows it."""
        tokens = self._tokens
        if entry := pronoun(mention.text, tokens.language):
            return min(entry.genders) if entry.genders in ({"Masc"}, {"Fem"}) else None
        first, stop = self.spans[mention]
        for index in range(first, min(stop, first + 4)):
            word = tokens.word(index).rstrip(".")
            if word in name_words("of") or not tokens.is_word(index):
                break
            listed = (g for g, key in _NOUNS.items() if word in tokens.lists[key])
            if gender := title_gender(word) or next(listed, None):
                return None if "'" in tokens.word(index + 1)[:1] else gender
        return None

    def _voice_at(self, index: int) -> Mention | None:
        """*Her* in *Her voice shook*, which reports a speech as *she said* does."""
        voiced = self._tokens.word(index + 1) in self._tokens.lists["voice"]
        return self._owners.get(index) if voiced else None

    def _clause_end(self, start: int, limit: int) -> int:
        tokens = self._tokens
        stop = min(limit, tokens.document.sentences[tokens.sentence[start]][1])
        return next((at for at in range(start, stop) if tokens.form(at) in '"”»'), stop)

    def _is_acting(self, mention: Mention) -> bool:
        """Whether a pronoun opens a clause of its own, unlike *he* in *said, as he left*."""
        return self._tokens.form(self.spans[mention][0] - 1) in (",", ";")

    def _is_subordinate(self, mention: Mention) -> bool:
        """Whether it is the subject of a clause within another: *saw what he did, and said*."""
        return self._tokens.word(self.spans[mention][0] - 1) in self._tokens.lists["subordinating"]

    def _leads(self, mention: Mention) -> bool:
        before = self.spans[mention][0] - 1
        tokens = self._tokens
        return not tokens.is_word(before) or tokens.word(before) in tokens.lists["connectives"]

    def _subjects(
        self, index: int, stop: int, limit: int, inverted: bool = False
    ) -> Iterator[Mention]:
        """The outermost mentions that begin in `index:stop` and may be subjects."""
        tokens = self._tokens
        while index < min(stop, limit):
            mention = self._opening.get(index)
            if inverted and tokens.word(index) in tokens.lists["prepositions"]:
                return
            if not mention:
                index += 1
                continue
            if self.may_be_subject(mention):
                yield mention
            index = self.spans[mention][1]

    def _tag(self, subject: Mention, verb: int | None, first: int, stop: int, follows: bool) -> Tag:
        tokens, listener = self._tokens, None
        subject = self._voice_at(self.spans[subject][0]) or subject
        for index in range(first, min(stop, (first if verb is None else verb) + _REACH)):
            mention = self._opening.get(index)
            if not mention or mention == subject or mention not in self._beings:
                continue
            towards = tokens.lists["towards"] & {tokens.word(index - 1), tokens.word(index)}
            beside = verb is not None and abs(index - verb) == 1
            if (towards or beside) and mention.form != "possessive":
                listener = mention
                break
        # In "he answered, saying", the first verb tells more of the turn.
        kinds = [] if verb is None else [*filter(None, map(tokens.verb, range(verb - 2, verb + 1)))]
        return Tag(subject, kinds[0] if kinds else None, listener, follows)


def _tokens(mention: Mention, document: Document) -> Span:
    verb = verb_of(mention, document) if mention.start == mention.end else None
    return document.token_span(mention.start, mention.end) if verb is None else (verb, verb + 1)


_NOUNS = {"Masc": "masculine", "Fem": "feminine"}
