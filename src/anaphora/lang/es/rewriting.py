"""Spanish: dropped subjects, contracted articles, and the pronouns that a noun can stand in for."""

import math
import re
from bisect import bisect_left
from functools import cached_property

from anaphora.lang import word_lists
from anaphora.lang.es import subjects
from anaphora.lang.passage import Phrase
from anaphora.lang.pronouns import Pronoun
from anaphora.lang.rewriting import Label, Phrasing, Substitution, cased_like

_WORDS = word_lists("es", "rewriting")
_STRESSED = frozenset("él ella ellos ellas".split())
_ARTICLES = {"Masc": ("el", "los"), "Fem": ("la", "las")}
_NEAR = 80
"""Tokens around an *usted* within which a dropped subject may be the same person."""
_CONTRACTED = {"de": "del", "a": "al"}
# A conjunction, and the form that it takes before its own sound: "e Inés", "u Óscar".
_SOUNDS = (("y", "e", re.compile(r"(?i)h?[ií](?![aeoáéó])")), ("o", "u", re.compile(r"(?i)h?[oó]")))


class Rules(Phrasing):
    """The rules for Spanish. Clitics and *su* stay, as a name there would reorder the clause."""

    grammatical_gender = True

    def opens_modifier(self, index: int, phrase: Phrase) -> bool:
        # A participle that has a complement goes with it: "una ley | aprobada en marzo".
        if not self.has_complement(index, phrase):
            return False
        word = self.passage.word
        participle = re.search(r"(?:[aií]d|ch|uest|rit)[oa]s?$|ndo$|ble$", word(index))
        return bool(participle) and word(index - 1) not in _WORDS["before_nouns"]

    def is_plural(self, first: int, stop: int, phrase: Phrase) -> bool | None:
        plural = self._number(first)
        return bool(plural) if phrase.form == "name" else plural

    def gender(self, first: int) -> str | None:
        opening = "el" if self._is_contracted(first) else self.passage.word(first)
        if opening in _WORDS["masculine"]:
            return None if self.passage.word(first + 1) in _WORDS["unsure_nouns"] else "Masc"
        return "Fem" if opening in _WORDS["feminine"] else None

    def definite(self, first: int, stop: int, pronoun: Pronoun, *, whole: bool) -> str:
        passage = self.passage
        opening, written = passage.word(first), self._uncapitalised(first, stop)
        if self._is_contracted(first):
            return f"el {passage.spell(first, stop)}"
        if opening in _WORDS["demonstratives"] or opening in _WORDS["addresses"]:
            return written
        if opening in self.determiners and not written.startswith(opening):
            return written
        determined = opening in self.determiners or passage.is_possessive(first)
        gender = self._article_gender(first, first + determined)
        if gender is None:
            return written
        plural = self._number(first)
        article = _ARTICLES[gender]["Sing" not in pronoun.numbers if plural is None else plural]
        return f"{article} {passage.spell(first + 1, stop) if determined else written}"

    def proper_name(self, first: int, stop: int) -> str:
        return "el " * self._is_contracted(first) + self.passage.spell(first, stop)

    def owned(self, first: int, stop: int, owner: Label, pronoun: Pronoun) -> str:
        noun = self.definite(first, stop, pronoun, whole=True)
        possessed = noun.startswith(f"{self.passage.word(first)} ")
        return noun if possessed else f"{noun} {_joined('de', ' ', owner.text)}"

    def personal_name(self, name: str, before: str) -> str:
        opening, _, rest = name.partition(" ")
        if opening == "el" or (opening == "El" and self._title(rest)):
            before, name = "el", rest
        title = self._title(name)
        if title in _WORDS["addresses"]:
            return name if "." in name.split()[0] else name[0].lower() + name[1:]
        if not title and before not in ("el", "del", "al", "la"):
            return name
        feminine = before == "la" or (title and _gender(title) == "Fem")
        return f"{'la' if feminine else 'el'} {name}"

    def hides_person(self, index: int) -> bool:
        return self.passage.word(index).endswith(tuple(_WORDS["shared_endings"]))

    def substitute(self, phrase: Phrase, label: Label, text: str) -> Substitution | None:
        passage, index = self.passage, phrase.first
        entry = passage.pronoun(index)
        if entry is None or entry.numbers != {"Plur" if label.plural else "Sing"}:
            return None
        if phrase.form == "zero":
            return self._subject(phrase, label, text)
        if not self._is_free(phrase) or label.gender not in (None, *entry.genders):
            return None
        return self._placed(index, index + 1, text)

    def rename(self, first: int, stop: int, label: Label) -> Substitution | None:
        return self._placed(first, stop, label.text)

    def bracket_after(self, index: int) -> int:
        zero = any(phrase.form == "zero" for phrase in self.passage.starting(index, index + 1))
        return subjects.predicate_stop(self.passage, index) - 1 if zero else index

    def _subject(self, phrase: Phrase, label: Label, text: str) -> Substitution | None:
        passage, verb = self.passage, phrase.first
        first, stop = (
            subjects.predicate_start(passage, verb),
            subjects.predicate_stop(passage, verb),
        )
        # "Es Ana" gives the name itself.
        named = any(
            other.entity is phrase.entity and label.text.split()[-1] in other.mention.text
            for other in passage.starting(stop, stop + 1)
        )
        if named or self._may_be_spoken_to_or_speaking(phrase):
            return None
        if subjects.is_asked(passage, verb) or subjects.is_speech_tag(passage, verb):
            loud = passage.spell(first - 1, stop).isupper()
            return Substitution(
                verb, stop, f"{self._raw(verb, stop)} {text.upper() if loud else text}"
            )
        words = self._raw(first, verb + 1)
        if not words.isupper():
            words = words[0].lower() + words[1:]
        return self._placed(first, verb + 1, text, f" {words}")

    def _may_be_spoken_to_or_speaking(self, phrase: Phrase) -> bool:
        """*Quería irse* may be *I*, and any third person may be *usted*."""
        speaks = self.hides_person(phrase.first) and phrase.entity.id in self._narrators
        return speaks or phrase.entity.id in self._addressed or self._is_to_reader(phrase)

    def _is_to_reader(self, phrase: Phrase) -> bool:
        """Whether a verb stands where the text says *usted* to someone, as a letter does."""
        verb, polite = phrase.first, self._polite
        if phrase.entity.type not in (None, "person"):
            return False
        near = bisect_left(polite, verb - _NEAR) < bisect_left(polite, verb + _NEAR)
        return near or verb > self._salutation or self.passage.word(verb) in _WORDS["directives"]

    @cached_property
    def _polite(self) -> list[int]:
        word = self.passage.word
        return [
            index
            for index in range(len(self.passage.tokens))
            if word(index) in _WORDS["polite"]
            or (word(index) in _WORDS["courtesies"] and word(index - 1) in ("le", "les"))
        ]

    @cached_property
    def _salutation(self) -> float:
        """The first token of the greeting, if the text opens as a letter does."""
        passage = self.passage
        firsts = (first for first, _ in passage.document.sentences if first < _NEAR)
        return next((at for at in firsts if passage.word(at) in _WORDS["salutations"]), math.inf)

    @cached_property
    def _addressed(self) -> frozenset[str]:
        passage = self.passage
        polite = (p for p in passage.phrases if passage.word(p.first) in _WORDS["polite"])
        return frozenset(phrase.entity.id for phrase in polite)

    @cached_property
    def _narrators(self) -> frozenset[str]:
        passage = self.passage
        own = (p for p in passage.phrases if p.is_pronoun)
        return frozenset(
            p.entity.id for p in own if (e := passage.pronoun(p.first)) and e.person == 1
        )

    def _placed(self, first: int, stop: int, text: str, rest: str = "") -> Substitution:
        """A noun phrase and `rest` for the tokens `first:stop`, fitted to the word before."""
        passage = self.passage
        before = passage.word(first - 1) if first > passage.sentence_start(first) else ""
        space = passage.text[passage.tokens[first - 1].end : passage.tokens[first].start]
        joined = _joined(before, space, text)
        if joined == before + space + text:
            return Substitution(first, stop, cased_like(self._raw(first, stop), text) + rest)
        return Substitution(first - 1, stop, cased_like(self._raw(first - 1, stop), joined) + rest)

    def _is_free(self, phrase: Phrase) -> bool:
        """Whether it is a stressed pronoun that nothing strengthens or doubles."""
        passage, word, index = self.passage, self.passage.word, phrase.first
        bound = _WORDS["emphatic"] | _WORDS["numerals"]
        if word(index) not in _STRESSED or word(index + 1) in bound:
            return False
        if word(index - 1) in ("todos", "todas", "ambos", "ambas"):
            return False
        # A direct object's clitic doubles a pronoun, but no noun that follows: "lo vio a él".
        return word(index - 1) != "a" or not any(
            other.entity is phrase.entity and word(other.first) in _WORDS["objects"]
            for other in passage.starting(passage.sentence_start(index), index)
            if other.is_pronoun
        )

    def _number(self, first: int) -> bool | None:
        opening = self.passage.word(first)
        if opening in _WORDS["plural"] or opening in _WORDS["numerals"]:
            return True
        if opening in self.determiners or self.passage.pronoun(first) or self._is_contracted(first):
            return False
        return None if opening.endswith("s") or opening[:1].isdigit() else False

    def _article_gender(self, first: int, noun: int) -> str | None:
        word = self.passage.word
        if word(first) in _WORDS["masculine"] | _WORDS["feminine"]:
            return "Masc" if word(first) in _WORDS["masculine"] else "Fem"
        noun += word(noun) in _WORDS["numerals"] or word(noun)[:1].isdigit()
        return _gender(word(noun)) if self.passage.form(noun)[1:].islower() else None

    def _is_contracted(self, first: int) -> bool:
        """Whether a phrase has left its article in the *del* or *al* before it."""
        word = self.passage.word
        # Treebanks write both halves over the same characters.
        split = word(first - 1) == "el" and word(first - 2) in _CONTRACTED
        return (split or word(first - 1) in ("del", "al")) and word(first) not in self.determiners

    def _uncapitalised(self, first: int, stop: int) -> str:
        """Some words as they would stand inside a sentence. *El País* keeps its capital."""
        passage, text = self.passage, self.passage.spell(first, stop)
        own = passage.form(first) in passage.proper_words or passage.form(first)[1:].isupper()
        return text[0].lower() + text[1:] if passage.opens(first) and not own else text

    def _title(self, name: str) -> str | None:
        word = name.partition(" ")[0].lower().rstrip(".")
        return word if word in self.titles and " " in name else None

    def _raw(self, first: int, stop: int) -> str:
        return self.passage.text[slice(*self.passage.document.char_span(first, stop))]


def _joined(word: str, space: str, text: str) -> str:
    """A word and the noun phrase after it: *del ministro*, *e Inés*, but *de El Greco*."""
    if word in _CONTRACTED and text.startswith("el "):
        return f"{_CONTRACTED[word]}{space}{text[3:]}"
    for usual, other, sound in _SOUNDS:
        if word in (usual, other):
            word = other if sound.match(text) else usual
    return word + space + text


def _gender(noun: str) -> str | None:
    """The gender of a noun, where the lists or its ending are sure."""
    plain = noun.replace("iones", "ión")
    forms = plain, plain.removesuffix("s"), plain.removesuffix("es")
    for kind in ("nouns", "endings"):
        for gender, key in ((None, "unsure"), ("Masc", "masculine"), ("Fem", "feminine")):
            listed = _WORDS[f"{key}_{kind}"]
            if any(f in listed if kind == "nouns" else f.endswith(tuple(listed)) for f in forms):
                return gender
    return None
