"""The clues that a parse gives to who speaks, and so to who *I* and *you* are."""

from bisect import bisect_left
from collections.abc import Sequence

from anaphora.analysis.markables import Analysis, Markable, Quotation
from anaphora.lang import table, word_lists
from anaphora.lang.grammar import Grammar
from anaphora.lang.words import Word
from anaphora.model import Document
from anaphora.people.speech.dialogue import TurnTaking
from anaphora.people.speech.voices import direct_speech, role_of

_REACH = 12
"""Tokens between a quotation and the verb that reports it."""


def participant(analysis: Analysis, markable: Markable) -> Markable | str | None:
    """Who a first or second person pronoun is; None for any other markable.

    That is the markable of the speaker or addressee where the text names one, and otherwise a
    key: pronouns with equal keys corefer.
    """
    role = role_of(markable.pronoun) if markable.person < 3 else None
    if role is None:
        return None
    if markable.quotation is None:
        return analysis.voices.participant(role, markable.mention.start)
    quotation = analysis.quotations[markable.quotation]
    if role == "speakers":
        speaker = quotation.speaker
        return f"{role} with {speaker.key if speaker and speaker.name else quotation.turn}"
    found = quotation.speaker if role == "speaker" else quotation.addressee
    return found or f"{role} in turn {quotation.turn}"


class Attribution(TurnTaking[Markable]):
    """Finds the quotations of one document and those who speak and hear them."""

    def __init__(
        self,
        document: Document,
        words: Sequence[Word],
        markables: Sequence[Markable],
        grammar: Grammar,
    ) -> None:
        super().__init__(document)
        self._words = words
        self._markables = markables
        self._language = grammar.language
        self._lists = word_lists(grammar.language, "speech")
        self._starts = [markable.first for markable in markables]
        self._by_head = {markable.head.index: markable for markable in reversed(markables)}
        self._quoted = bytearray(len(words))

    def quotations(self) -> list[Quotation]:
        """The quotations in text order. Each markable within one is told so."""
        spans = direct_speech(self.document)
        for first, stop in spans:
            self._quoted[first:stop] = b"\1" * (stop - first)
        if table(self._language, "speech").get("inserted_clauses"):
            for first, stop in spans:
                self._free_inserted_clause(first, stop)
        found = [
            Quotation(*span, turn.speaker, turn.addressee, number)
            for number, turn in enumerate(self.turns(spans))
            for span in turn.spans
        ]
        for number, quotation in enumerate(found):
            for markable in self._within(quotation.first, quotation.stop):
                if self._quoted[markable.head.index]:
                    markable.quotation = number
        return found

    def _within(self, first: int, stop: int) -> Sequence[Markable]:
        return self._markables[bisect_left(self._starts, first) : bisect_left(self._starts, stop)]

    def _free_inserted_clause(self, first: int, stop: int) -> None:
        """A reporting clause is narration, even where it is left within the marks."""
        for verb in self._words[first + 1 : stop]:
            if verb.lemma in self._lists["verbs"]:
                before = [w for w in self._words[verb.index - 2 : verb.index] if w.upos != "PRON"]
                after = self._follower(verb)
                if after and before and before[-1].form in ",!?..." and self._can_speak(after):
                    self._quoted[verb.index - 1 : after.stop] = bytes(after.stop - verb.index + 1)

    def differ(self, one: Markable, other: Markable) -> bool:
        if one.pronominal or other.pronominal:
            return one.genders.isdisjoint(other.genders) or one.person != other.person
        return one.lemma != other.lemma

    def reported(self, first: int, stop: int) -> tuple[Markable | None, Markable | None]:
        words = self._words
        opening, closing = words[first].sentence, words[stop - 1].sentence
        after = [w for w in words[stop : stop + _REACH] if w.sentence == closing]
        if not after and stop < len(words) and self.runs_on(stop - 1, stop):
            # “Who is it?” Ada asked.
            after = list(words[stop : stop + 4]) if words[stop - 2].form in "?!," else []
        before = [w for w in words[max(0, first - 2 * _REACH) : first] if w.sentence == opening]
        if not before and first and words[first - 1].form == ":":
            before = list(words[max(0, first - _REACH) : first])
        for verb in (*words[first:stop], *after, *reversed(before)):
            reports = verb.lemma in self._lists["verbs"] and verb.upos != "NOUN"
            if reports and not self._quoted[verb.index] and (speaker := self._subject(verb)):
                return speaker, self._hearer(verb, speaker)
        return None, None

    def _subject(self, verb: Word) -> Markable | None:
        owner = verb.parent if verb.relation in ("conj", "advcl", "xcomp") else None
        subjects = [*verb.dependents("nsubj"), *(owner.dependents("nsubj") if owner else ())]
        # The parser often takes the subject of *said Ada* for an object.
        candidates = [self._by_head.get(word.index) for word in subjects]
        candidates.insert(len(verb.dependents("nsubj")), self._follower(verb))
        for markable in candidates:
            if markable and not self._quoted[markable.head.index] and self._can_speak(markable):
                return markable
        return None

    def _follower(self, verb: Word) -> Markable | None:
        """The phrase right after a verb, or after its hyphen."""
        start = verb.index + 1
        start += start < len(self._words) and self._words[start].form in ("-", "-t-")
        return next(iter(self._within(start, start + 1)), None)

    @staticmethod
    def _can_speak(markable: Markable) -> bool:
        if markable.kind in ("possessive", "demonstrative", "reflexive"):
            return False
        return markable.animate is not False or markable.name is not None

    def _hearer(self, verb: Word, speaker: Markable) -> Markable | None:
        for word in verb.dependents("iobj", "obj", "obl"):
            markable, case = self._by_head.get(word.index), word.child("case")
            if markable and markable is not speaker and not self._quoted[word.index]:
                towards = case is None or case.lower in self._lists["towards"]
                if towards and (markable.animate or markable.kind == "personal"):
                    return markable if markable.animate is not False else None
        return None

    def actor(self, first: int) -> Markable | None:
        if not first or self._quoted[first - 1] or self.paragraph_breaks(first - 1, first):
            return None
        previous = self._words[first - 1].sentence
        for markable in self._within(self.document.sentences[previous][0], first):
            acts = markable.function == "subject" and markable.type == "person"
            if acts and not self._quoted[markable.head.index]:
                return markable
        return None

    def called(self, first: int, stop: int) -> Markable | None:
        words = self._words
        for markable in self._within(first, stop):
            if markable.name and markable.type == "person" and markable.stop < len(words):
                before, after = words[markable.first - 1], words[markable.stop]
                apart = before.upos in ("PUNCT", "INTJ") and after.upos == "PUNCT"
                if apart and self._quoted[markable.head.index] and not markable.parent:
                    return markable
        return None
