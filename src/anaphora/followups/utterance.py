"""One message, read by itself: what it names, its pronouns, and how far it leans on others."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from anaphora.lang import word_lists
from anaphora.lang.passage import Phrase
from anaphora.lang.pronouns import Pronoun, pronouns, unhyphened
from anaphora.lang.rewriting import Label, Phrasing
from anaphora.model import Entity, Language, Mention, Span
from anaphora.people.names.name import parse_name
from anaphora.rewriting.cutting import LONGEST_CORE, cores
from anaphora.text.quotations import quotations
from anaphora.text.spelling import folded
from anaphora.text.tokens import tokenise

_ANY = Pronoun(frozenset(["personal"]), 3, frozenset(["Sing", "Plur"]), frozenset())
_VAGUE = ("aspect", "graded", "modifier", "asked", "possessed", "demonstrative", "numeric")
_CLOSED = """determiners quantifiers amounts prepositions subordinators modals auxiliaries of
conjunctions disjunctions""".split()


class Subject(NamedTuple):
    """A phrase that a later question may be about."""

    label: Label
    span: Span
    """Its characters in the message."""
    words: frozenset[str]
    """Its content words, less their endings."""
    plural: bool | None
    traits: frozenset[str]


class Anaphor(NamedTuple):
    """A third-person pronoun."""

    phrase: Phrase
    entry: Pronoun
    found: bool
    """Whether the engine took it for a mention."""


class Utterance:
    """A resolved message. `grammar` holds its passage."""

    def __init__(self, grammar: Phrasing) -> None:
        self.grammar = grammar
        self.passage = passage = grammar.passage
        self.lists = word_lists(passage.language, "followups")
        count = len(passage.tokens)
        self.forms = [unhyphened(passage.word(index), passage.language) for index in range(count)]
        self._stems = [_stem(token.form, passage.language) for token in passage.tokens]
        self.words = self.content(0, count)
        self.opening, self._introduced = self._introduction()
        """`introductions` or `parallels`, if its last sentence opens with one; else empty."""
        self.subjects = list(self._subjects())
        self.anaphors = list(self._anaphors())
        self.kind = self._kind()

    def content(self, first: int, stop: int) -> frozenset[str]:
        """The content words among some tokens, less their endings."""
        return frozenset(filter(None, self._stems[first:stop]))

    def has(self, key: str) -> bool:
        """Whether it has a word of one of the language's lists."""
        return not self.lists[key].isdisjoint(self.forms)

    def antecedent(self, anaphor: Anaphor) -> Subject | None:
        """The earlier phrase of this message to which the engine linked a pronoun."""
        own = (s for s in self.subjects if s.label.source.entity is anaphor.phrase.entity)
        return next((s for s in own if s.label.words[1] <= anaphor.phrase.first), None)

    def _kind(self) -> str:
        """How it stands to what came before, from the most dependent to the least."""
        if any(self.antecedent(anaphor) is None and anaphor.found for anaphor in self.anaphors):
            return "pronoun"
        specific = [subject for subject in self.subjects if "specific" in subject.traits]
        if any("introduced" in subject.traits for subject in specific):
            return self.opening
        leans = self.has("leaning") or any(
            s.traits & {"demonstrative", "aspect"}
            and not s.traits & {"complemented", "cut", "long"}
            for s in self.subjects
        )
        if not specific or (leans and not any("name" in s.traits for s in specific)):
            return "elliptical"
        return "definite" if all("definite" in s.traits for s in specific) else "whole"

    def _introduction(self) -> tuple[str, Span | None]:
        """The phrase that is all that follows *Tell me about*."""
        passage = self.passage
        start, end = passage.document.sentences[-1] if passage.tokens else (0, 0)
        # "What is pumice, and why does it float?" goes on to a second question.
        joints = (
            i for i in range(start + 1, end - 1) if self.forms[i] in self.grammar.conjunctions
        )
        end = next((i for i in joints if self.forms[i + 1] in self.lists["asking"]), end)
        while end > start and not passage.is_word(end - 1):
            end -= 1
        while start < end and not passage.is_word(start):
            start += 1
        for first in range(min(start + 8, end - 1), start, -1):
            for key in ("introductions", "parallels"):
                if " ".join(filter(None, self.forms[start:first])) in self.lists[key]:
                    return key, (first, end)
        return "", None

    def _subjects(self) -> Iterator[Subject]:
        passage, seen = self.passage, set()
        phrases = [p for p in passage.phrases if p.form in ("name", "nominal")]
        if unmarked := self._unmarked(phrases):
            phrases.append(unmarked)
        phrases += self._pairs(phrases)
        for phrase in phrases:
            span = self._introduced if phrase is unmarked else self._core(phrase)
            if span and span not in seen and (words := self.content(*span)):
                seen.add(span)
                traits = self._traits(phrase, span, words, phrases)
                traits |= {"unmarked"} if phrase is unmarked else set()
                traits |= {"first"} if len(seen) == 1 else set()
                yield self._subject(phrase, span, words, frozenset(traits))

    def _unmarked(self, phrases: list[Phrase]) -> Phrase | None:
        """What is introduced, if the engine missed it or found only parts, as in many titles."""
        passage = self.passage
        if not self._introduced:
            return None
        first, stop = self._introduced
        words = range(first, stop)
        if stop - first > LONGEST_CORE or not all(map(passage.is_word, words)):
            return None
        inner = [phrase for phrase in phrases if first <= phrase.first < stop]
        titled = passage.is_capital(stop - 1) and passage.is_capital(first)
        if any(map(passage.pronoun, words)) or (inner and not titled):
            return None
        mention = Mention(*passage.document.char_span(first, stop))
        entity = Entity("", (mention,), type=inner[0].entity.type if inner else None)
        return Phrase(first, stop, "name" if titled else "nominal", mention, entity)

    def _pairs(self, phrases: list[Phrase]) -> list[Phrase]:
        """Each *Rust and Go* of which the engine found the two names alone."""
        names = {p.first: p for p in phrases if p.form == "name"}
        pairs = []
        for one in names.values():
            other = names.get(one.stop + 1)
            if not other or self.forms[one.stop] not in self.lists["pairing"]:
                continue
            if not any(p.first <= one.first and other.stop <= p.stop for p in phrases):
                mention = Mention(one.mention.start, other.mention.end)
                entity = Entity("", (mention,), type=one.entity.type)
                pairs.append(Phrase(one.first, other.stop, "name", mention, entity))
        return pairs

    def _core(self, phrase: Phrase) -> Span | None:
        passage = self.passage
        # "Which train" and "a new one" name nothing.
        asked = self.forms[phrase.first] in self.lists["interrogatives"]
        if asked or self.forms[phrase.stop - 1] in self.lists["leaning"]:
            return None
        words = range(phrase.first, phrase.stop)
        plain = len(words) <= LONGEST_CORE and all(map(passage.is_word, words))
        if phrase.form == "name" and plain:
            return phrase.first, phrase.stop
        found = cores(self.grammar, phrase, plural=True)
        return (found[0].first, found[-1].stop) if found else None

    def _head_stop(self, first: int, stop: int) -> int:
        return next((i for i in range(first + 1, stop) if self.forms[i] in self.grammar.of), stop)

    def _subject(
        self, phrase: Phrase, span: Span, words: frozenset[str], traits: frozenset[str]
    ) -> Subject:
        grammar, passage = self.grammar, self.passage
        first, stop = span
        coordinated = "coordinated" in traits
        plural = grammar.is_plural(first, self._head_stop(first, stop), phrase)
        plural = (plural is not False or None) if coordinated else plural
        text = grammar.proper_name(first, stop)
        determined = self.forms[first] in grammar.determiners or passage.is_possessive(first)
        if plural and "introduced" in traits and not determined and not self.has("plural_verbs"):
            # Spelling does not tell "measles" from "beetles".
            plural = None
        if "demonstrative" in traits and passage.is_capital(first + 1):
            text = passage.spell(first + 1, stop)
        elif determined or (passage.opens(first) and phrase.form != "name"):
            text = grammar.definite(first, stop, _ANY, whole=True)
        name = parse_name(text, passage.language) if phrase.form == "name" else None
        gender = (name.gender or name.usual_gender) if name else grammar.gender(first)
        label = Label(text, bool(plural), phrase, span, gender, coordinated)
        return Subject(label, passage.document.char_span(*span), words, plural, traits)

    def _traits(
        self, phrase: Phrase, span: Span, words: frozenset[str], phrases: list[Phrase]
    ) -> set[str]:
        grammar, passage, forms = self.grammar, self.passage, self.forms
        first, stop = span
        head_stop = self._head_stop(first, stop)
        outer = [p for p in phrases if p is not phrase and p.first <= first and stop <= p.stop]
        before, after = passage.word(first - 1), passage.word(phrase.stop)
        entry = passage.pronoun(first)
        genitive = grammar.words["genitive"]
        owner = after in genitive or forms[phrase.stop - 1] in genitive
        linked = (
            before in grammar.of or before in grammar.prepositions or forms[first] in grammar.of
        )
        tests = {
            "name": phrase.form == "name",
            "capital": any(passage.is_capital(i) and not passage.opens(i) for i in range(*span)),
            "aspect": not self.content(head_stop - 1, head_stop).isdisjoint(self.lists["aspects"]),
            "graded": not self.lists["grading"].isdisjoint(forms[first:head_stop]),
            "complemented": head_stop < stop,
            "cut": stop < phrase.stop and not owner,
            "owner": owner,
            "modifier": bool(outer)
            and not owner
            and not linked
            and bool(self.content(stop, stop + 1)),
            "complement": bool(outer) and linked,
            "asked": any(forms[p.first] in self.lists["interrogatives"] for p in outer),
            "oblique": linked and not outer,
            "compared": not self.lists["comparing"].isdisjoint(forms[max(0, first - 2) : first]),
            "possessed": passage.is_possessive(first) and bool(entry and entry.person == 3),
            "personal": passage.is_possessive(first) and bool(entry and entry.person < 3),
            "demonstrative": bool(entry and "demonstrative" in entry.kinds),
            "definite": forms[first] in word_lists(passage.language, "words")["definite"],
            "coordinated": not self.lists["pairing"].isdisjoint(forms[first:stop]),
            "conjunct": bool(outer) and not self.lists["pairing"].isdisjoint([before, after]),
            "introduced": self._introduced is not None and self.content(*self._introduced) == words,
            "repeated": len(phrase.entity.mentions) > 1,
            "numeric": forms[first][0].isdigit(),
            "late": passage.sentence_start(first) > 0,
            "single": len(words) == 1,
            "long": len(words) > 3,
        }
        traits = {name for name, holds in tests.items() if holds}
        vague = not traits.isdisjoint(_VAGUE)
        return traits if vague and not traits >= {"name", "capital"} else traits | {"specific"}

    def _anaphors(self) -> Iterator[Anaphor]:
        passage = self.passage
        quoted = {index for span in quotations(passage.document) for index in range(*span)}
        for index, token in enumerate(passage.tokens):
            entry = passage.pronoun(index)
            if not entry or entry.person < 3 or not entry.kinds & {"personal", "possessive"}:
                continue
            phrase = passage.phrase_at(index, index + 1)
            # "IT", and the "It" of a title, are no pronouns.
            capital = passage.is_capital(index) and not passage.opens(index)
            titled = capital and not passage.text.isupper()
            if index in quoted or titled or self.grammar.is_empty(index):
                continue
            if phrase and phrase.mention.pronominal:
                yield Anaphor(phrase, entry, True)
            elif self.forms[index] not in self.grammar.determiners | self.grammar.prepositions:
                mention = Mention(token.start, token.end, token.form)
                made = Phrase(index, index + 1, "pronoun", mention, Entity("", (mention,)))
                yield Anaphor(made, entry, False)


def content_words(text: str, language: Language) -> frozenset[str]:
    """The content words of a text, less their endings."""
    return frozenset(filter(None, (_stem(t.form, language) for t in tokenise(text, language))))


def _stem(form: str, language: Language) -> str:
    """A content word less its ending; empty for any other token. *US* and *WHO* are content."""
    word = unhyphened(folded(form), language)
    closed = word in _closed(language) and not (len(word) > 1 and form.isupper())
    if closed or not any(map(str.isalnum, word)):
        return ""
    ends = len(word) > 3 and word[-1] in word_lists(language, "followups")["endings"]
    return word[:-1] if ends else word


@cache
def _closed(language: Language) -> frozenset[str]:
    lists = word_lists(language, "rewriting")
    empty = word_lists(language, "followups")["empty"]
    return empty.union(pronouns(language), *(lists[key] for key in _CLOSED))
