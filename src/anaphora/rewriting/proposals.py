"""For each pronoun or description, the best edit and its chance, or the reason for having none."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from anaphora.lang.passage import Phrase
from anaphora.lang.pronouns import Pronoun
from anaphora.lang.rewriting import Label, Phrasing, Substitution
from anaphora.model import Mention, Span
from anaphora.people.speech.voices import Voices, role_of
from anaphora.rewriting.chance import Chances, Features
from anaphora.rewriting.choices import DEFAULT_CONFIDENCE, Choices
from anaphora.rewriting.descriptions import short_description
from anaphora.rewriting.features import Extractor
from anaphora.rewriting.labels import Labeller
from anaphora.rewriting.links import Agreement, is_other_code, is_out_of_reach, is_second_name
from anaphora.rewriting.need import Context
from anaphora.rewriting.participants import (
    MAYBE_GENERIC,
    is_participant,
    participant_confidence,
    participant_of,
)
from anaphora.rewriting.paths import paths
from anaphora.rewriting.quoting import in_brackets
from anaphora.rewriting.reasons import Reason

_SURE_OWNER = 0.65
"""The least confidence at which *her tutor* becomes *Ada's tutor*."""
_USUAL = 0.03
"""How much surer another name must be than the one that the text uses most."""
_REPLACEABLE = frozenset({"personal", "possessive", "reflexive"})


class Proposal(NamedTuple):
    """The characters `start:end` may become `text`, which names the entity of `label`."""

    start: int
    end: int
    text: str
    label: Label
    confidence: float | None
    """None where the engine gives none."""
    phrase: Phrase
    """The mention that it names."""


class Refusal(NamedTuple):
    """A pronoun that stays at any confidence."""

    start: int
    end: int
    reason: Reason


class Option(NamedTuple):
    """One way to rewrite a mention, before it is weighed."""

    substitution: Substitution
    label: Label
    kind: str
    """What it replaces: a `pronoun`, a `description`, or the *I* or *you* of a `turn`."""
    features: Features
    """Empty where no link is in doubt."""


class Proposer:
    """Goes through one passage. What it proposes does not depend on the least confidence."""

    def __init__(
        self,
        grammar: Phrasing,
        choices: Choices,
        chunks: Iterable[Span] = (),
        model: Path | None = None,
        names: Mapping[Mention, str] | None = None,
    ) -> None:
        """`model` is the folder of the one that resolved the passage, if one did.

        `names` holds what a collection calls the entities of some mentions.
        """
        self._names = names or {}
        self.passage = passage = grammar.passage
        self._grammar, self._choices = grammar, choices
        self._brackets = choices.style == "brackets"
        self._sparing = not (choices.every or self._brackets)
        self.context = Context(passage, chunks)
        self._voices = Voices(passage.document)
        self._paths = paths(passage)
        self._chances = Chances(model, passage.language)
        self._labeller = Labeller(grammar, self._is_sure_owner)
        self._agreement = Agreement(grammar)
        self._extractor = Extractor(grammar, self._voices)

    def outcomes(self, first: int = 0) -> Iterator[Proposal | Refusal]:
        """From a token on, in text order. Proposals never overlap."""
        done = 0
        named: dict[str, int] = {}
        for index in range(first, len(self.passage.tokens)):
            if index < done:
                continue
            phrase, options = self.options(index)
            if isinstance(options, Reason):
                yield Refusal(*self._characters(index, index + 1), options)
            elif phrase and (free := [o for o in options if o.substitution.first >= done]):
                again = named.get(phrase.entity.id, -1) >= self.context.start(index)
                if again and self._sparing and not is_participant(self.passage, phrase):
                    yield Refusal(*self._characters(index, phrase.stop), Reason.REPEAT)
                    continue
                option, confidence = self._best(phrase, free)
                if confidence and option.kind == "pronoun" and self._is_quoted_you(phrase):
                    confidence = min(confidence, MAYBE_GENERIC)
                first, done, text = option.substitution
                start, end = self._characters(first, done)
                if not self._brackets and self._voices.quotation(start) is not None:
                    text = in_brackets(self.passage.text, start, end, text)
                named[phrase.entity.id] = index
                yield Proposal(start, end, text, option.label, confidence, phrase)

    def options(self, index: int) -> tuple[Phrase | None, list[Option] | Reason]:
        """The mention that begins at a token, and the ways to rewrite it or why there are none."""
        passage = self.passage
        entry = passage.pronoun(index)
        if self._voices.is_label(passage.tokens[index].start):
            return None, []
        if passage.document.is_foreign(passage.tokens[index].start):
            return None, Reason.FOREIGN if entry and self._is_wanted(entry) else []
        if self._choices.descriptions and (found := short_description(self._grammar, index)):
            return found[0], self._for_description(*found)
        if entry is None or not self._is_wanted(entry):
            return None, []
        phrase = passage.phrase_at(index, index + 1)
        if phrase and phrase.form == "zero" and not (self._brackets or self._is_missed(phrase)):
            return None, []
        if entry.person < 3 and not self._brackets:
            return self._for_participant(index, phrase, entry)
        if phrase is None or not phrase.is_pronoun:
            # Where a pronoun is spelt like an article, only the engine can tell which it is.
            article = passage.word(index) in self._grammar.determiners
            return None, [] if article else Reason.UNLINKED
        return phrase, self._for_pronoun(phrase, entry)

    def _is_wanted(self, entry: Pronoun) -> bool:
        if self._brackets or not entry.kinds & _REPLACEABLE:
            return bool(entry.kinds & _REPLACEABLE)
        single = self._choices.speakers and "Sing" in entry.numbers
        return "reflexive" not in entry.kinds and (entry.person == 3 or single)

    def _is_missed(self, zero: Phrase) -> bool:
        """Whether a dropped subject is the first that its sentence has of a third person."""
        quoted = self._voices.quotation(zero.mention.start) is not None
        speaking = quoted and self._grammar.hides_person(zero.first)
        return not speaking and not self.context.is_repeat(zero)

    def _for_pronoun(self, phrase: Phrase, entry: Pronoun) -> list[Option] | Reason:
        if len(self.passage.chains[phrase.entity.id]) == 1:
            return Reason.UNLINKED
        if self._grammar.is_empty(phrase.first):
            return Reason.IDIOM
        if self._sparing and self.context.is_repeat(phrase):
            return Reason.REPEAT
        if is_out_of_reach(self.passage, phrase, self._paths[phrase]):
            return Reason.APART
        if self._agreement.is_circular(phrase):
            return Reason.CIRCULAR
        labels = self._labels(phrase, entry)
        agreeing = [label for label in labels if self._agreement.allows(phrase, entry, label)]
        if not agreeing:
            return Reason.DISAGREES if labels else Reason.UNNAMED
        if any(self._is_named_next(phrase, label) for label in agreeing):
            return Reason.NAMED
        written = [(self._substitution(phrase, label), label) for label in agreeing]
        return self._weighable(phrase, entry, written, "pronoun") or Reason.GRAMMAR

    def _for_description(self, phrase: Phrase, stop: int, entry: Pronoun) -> list[Option]:
        repeat = self._sparing and self.context.is_repeat(phrase)
        if repeat or is_out_of_reach(self.passage, phrase, self._paths[phrase]):
            return []
        written = [
            (self._renaming(phrase.first, stop, label), label)
            for label in self._labels(phrase, entry)
            if label.source.form == "name" and label.words[1] < phrase.first
            if label.plural == (entry.numbers == {"Plur"})
            if self.passage.word(stop - 1) not in label.text.lower().split()
        ]
        return self._weighable(phrase, entry, written, "description")

    def _for_participant(
        self, index: int, phrase: Phrase | None, entry: Pronoun
    ) -> tuple[Phrase | None, list[Option] | Reason]:
        if phrase is None:
            return None, Reason.NO_SPEAKER
        label = participant_of(self._grammar, self._voices, phrase, entry)
        voice = self._voices.at(phrase.mention.start)
        quoted = voice.quotation is not None and not voice.speaker
        labels = [label] if label else self._labels(phrase, entry) if quoted else []
        labels = [label for label in labels if label.source.form == "name" and not label.plural]
        if not labels:
            return phrase, Reason.NO_SPEAKER
        written = [
            (self._grammar.participant(phrase, self._called(label)), label) for label in labels
        ]
        if label:
            options = [Option(new, label, "turn", {}) for new, label in written if new]
        else:
            options = self._weighable(phrase, entry, written, "pronoun")
        return phrase, options or Reason.GRAMMAR

    def _labels(self, phrase: Phrase, entry: Pronoun) -> list[Label]:
        path = self._paths[phrase]
        support = path.link.mention.support
        drawn = [pull[0] for pull in support.pulls] if support else []
        anchor = [path.anchor.mention.start] if path.anchor else []
        labels = self._labeller.candidates(phrase, entry, anchor + drawn)
        labels = [label for label in labels if not is_other_code(self.passage, label, path)]
        return [
            label for label in labels if not is_second_name(self.passage, phrase, label)
        ] or labels

    def _weighable(
        self,
        phrase: Phrase,
        entry: Pronoun,
        written: list[tuple[Substitution | None, Label]],
        kind: str,
    ) -> list[Option]:
        path, extractor = self._paths[phrase], self._extractor
        options = [Option(new, label, kind, {}) for new, label in written if new]
        if not options or path.weakest in (None, 1):
            return options
        own = extractor.of_mention(phrase, entry, path)
        return [
            option._replace(features=own | extractor.of_label(phrase, entry, path, option.label))
            for option in options
        ]

    def _best(self, phrase: Phrase, options: list[Option]) -> tuple[Option, float | None]:
        """A name that is sure enough, else the surest; with no chances, the first."""
        if options[0].kind == "turn":
            return options[0], participant_confidence(self.passage, self._voices, phrase)
        if not options[0].features:
            return options[0], self._paths[phrase].weakest

        def merit(pair: tuple[Option, float]) -> tuple[bool, float]:
            option, sure = pair
            named = option.label.source.form == "name" and sure >= DEFAULT_CONFIDENCE
            return named, sure + _USUAL * (option is options[0] and sure >= DEFAULT_CONFIDENCE)

        return max(((o, self._chances.of(o.kind, o.features)) for o in options), key=merit)

    def _is_quoted_you(self, phrase: Phrase) -> bool:
        """A quotation's addressee is a guess, which the chance of an edit was not fitted on."""
        return not self._brackets and role_of(self.passage.pronoun(phrase.first)) == "addressee"

    def _is_sure_owner(self, phrase: Phrase) -> bool:
        weakest = self._paths[phrase].weakest
        return weakest is None or weakest >= _SURE_OWNER

    def _called(self, label: Label) -> Label:
        """A label with the collection's name for its entity, if there is one."""
        name = None if label.coordinated else self._names.get(label.source.mention)
        return label._replace(text=name, spoken=None) if name else label

    def _substitution(self, phrase: Phrase, label: Label) -> Substitution | None:
        passage, index, label = self.passage, phrase.first, self._called(label)
        text = label.text
        here, there = (passage.tokens[at].start for at in (index, label.words[0]))
        replaced = self._choices.speakers and self._voices.turn(here)
        if label.spoken and not replaced and self._voices.at(here) == self._voices.at(there):
            text = label.spoken
        if self._brackets:
            return self._bracketed(index, self._grammar.bracket_after(index) + 1, text)
        return self._grammar.substitute(phrase, label, text)

    def _renaming(self, first: int, stop: int, label: Label) -> Substitution | None:
        label = self._called(label)
        if self._brackets:
            return self._bracketed(first, stop, label.text)
        return self._grammar.rename(first, stop, label)

    def _bracketed(self, first: int, stop: int, text: str) -> Substitution:
        written = self.passage.text[slice(*self._characters(first, stop))]
        return Substitution(first, stop, f"{written} [{text}]")

    def _is_named_next(self, phrase: Phrase, label: Label) -> bool:
        """Whether the clause gives the name itself: *he was Tom*, *they call him Tom*."""
        passage = self.passage
        index = phrase.stop + (passage.word(phrase.stop) in self._grammar.words["copulas"])
        return (phrase.form == "pronoun" and not self._brackets) and any(
            other.entity is phrase.entity and label.text.split()[-1] in other.mention.text
            for other in passage.starting(index, index + 1)
            if label.source.form == "name"
        )

    def _characters(self, first: int, stop: int) -> Span:
        return self.passage.document.char_span(first, stop)
