"""English: genitives, contractions, and the places where only a pronoun will do."""

from anaphora.lang import word_lists
from anaphora.lang.en.inflection import is_participle, is_past, is_plural
from anaphora.lang.en.participants import in_third_person
from anaphora.lang.passage import Phrase
from anaphora.lang.pronouns import Pronoun
from anaphora.lang.rewriting import Label, Phrasing, Substitution, cased_like

_WORDS = word_lists("en", "rewriting")
_POSSESSIVES = frozenset("his hers its their theirs".split())
_SUBJECTS = frozenset("he she it they".split())
_EXPANSIONS = {"'ll": "will", "'re": "are", "'ve": "have"}
_CLITICS = frozenset([*_EXPANSIONS, "'s", "'d", "'m"])
_BEFORE_VERBS = _WORDS["auxiliaries"] | _WORDS["modals"] | _WORDS["adverbs"]
_GROUP_ENDINGS = ("ans", "ists", "ims", "ews", "ers", "ors", "ents", "ants", "ees", "ats")
_SIBILANTS = ("s", "x", "z", "sh", "ch", "ce", "se")


class Rules(Phrasing):
    """The rules for English."""

    singular_they = True

    def may_precede_noun(self, word: str) -> bool:
        return not word.endswith(("ing", "ed", "ly"))

    def opens_modifier(self, index: int, phrase: Phrase) -> bool:
        passage, word = self.passage, self.passage.word
        inner = next((p for p in passage.starting(index, index + 1) if p.form == "name"), None)
        if inner and inner.stop < phrase.stop and not passage.is_capital(index - 1):
            # The book | Ada wrote.
            verb = word(inner.stop)
            ends = inner.stop + 1 == phrase.stop or word(inner.stop + 1) in self.prepositions
            return verb in self.auxiliaries or (is_past(verb) and ends)
        index += word(index).endswith("ly") and index + 1 < phrase.stop
        verb = word(index)
        gerund = verb.endswith("ing") and verb not in _WORDS["nouns_like_verbs"]
        if passage.is_capital(index) or not (gerund or is_participle(verb)):
            return False
        if index + 1 == phrase.stop:
            return not gerund and verb not in _WORDS["nouns_like_verbs"]
        after = word(index + 1)
        if after in self.determiners - {"that"} or after in self.prepositions:
            return verb not in _WORDS["nouns_like_verbs"]
        entry = passage.pronoun(index + 1)
        return bool(entry and "relative" not in entry.kinds) or bool(is_plural(word(index - 1)))

    def is_plural(self, first: int, stop: int, phrase: Phrase) -> bool | None:
        word = self.passage.word
        head = word(stop - 1)
        if phrase.form == "name":
            # James is one, but the Hales, Texans and the Azores may be several.
            several = (
                "&" in map(word, range(first, stop))
                or word(first) == "the"
                or head.endswith(_GROUP_ENDINGS)
            )
            return (
                None if is_plural(head) and (several or phrase.entity.type != "person") else False
            )
        if word(first) in ("a", "an", "another", "this", "that") and word(first + 1) != "few":
            return False
        plural = is_plural(head)
        if plural and (word(first - 2), word(first - 1)) in (("what", "is"), ("what", "'s")):
            return None
        if plural and stop == phrase.stop and word(stop) in ("is", "was", "has", "does"):
            # Diabetes is chronic; but the verb may be that of an earlier noun.
            return None if self.passage.opens(first) else True
        return None if not plural and "and" in map(word, range(first, stop)) else plural

    def is_collective(self, label: Label) -> bool:
        inside = map(self.passage.word, range(*label.words))
        body = label.source.entity.type in ("organization", "place")
        return body or not _WORDS["collectives"].isdisjoint(inside)

    def definite(self, first: int, stop: int, pronoun: Pronoun, *, whole: bool) -> str:
        passage = self.passage
        opening, rest = passage.word(first), passage.spell(first + 1, stop)
        if opening in ("the", "this", "that", "these", "those"):
            own_capital = passage.is_capital(first + 1) and not passage.opens(first)
            return f"{passage.form(first) if own_capital else opening} {rest}"
        if opening == "another":
            return f"the other {rest}"
        if opening in ("a", "an", "my", "our", "your", "her", "thy") or opening in _POSSESSIVES:
            return f"the {rest.removeprefix('own ')}"
        text = passage.spell(first, stop)
        if self._is_common(first):
            text = text[0].lower() + text[1:]
        # What has an owner is definite already, and a bare subject speaks of its whole kind.
        owned = any(passage.word(index) in ("'s", "'") for index in range(first, stop))
        counted = opening[0].isdigit() or opening in _WORDS["numerals"]
        mass = is_plural(passage.word(stop - 1)) is False or "Plur" not in pronoun.numbers
        generic = whole and not counted and (mass or passage.opens(first))
        return text if owned or generic else f"the {text}"

    def owned(self, first: int, stop: int, owner: Label, pronoun: Pronoun) -> str:
        return f"{self._genitive(owner, owner.text)} {self.passage.spell(first + 1, stop)}"

    def personal_name(self, name: str, before: str) -> str:
        if before == "the":
            return f"the {name}"
        title, _, rest = name.partition(" ")
        return rest if title.islower() and rest[:1].isupper() and title in self.titles else name

    def substitute(self, phrase: Phrase, label: Label, text: str) -> Substitution | None:
        passage, index = self.passage, phrase.first
        word, form = passage.word(index), passage.form(index)
        if self._is_fixed(index):
            return None
        if word in _POSSESSIVES or (word == "her" and self._is_possessive(phrase)):
            owner = cased_like(form, self._genitive(label, text))
            return None if label.modified else Substitution(index, index + 1, owner)
        if word == "they" and not label.plural and not self._hides_number(index):
            return None
        verb = self._expansion(index, text) if word in _SUBJECTS else None
        if verb is None:
            return Substitution(index, index + 1, cased_like(form, text))
        return Substitution(index, index + 2, cased_like(form, f"{text} {verb}"))

    def is_empty(self, index: int) -> bool:
        return self.passage.word(index) == "it" and (
            super().is_empty(index) or self._answers_who(index)
        )

    def is_object_of(self, subject: Phrase, index: int) -> bool:
        word = self.passage.word
        verb = subject.stop
        while verb < index - 1 and (word(verb) in _BEFORE_VERBS or word(verb).endswith("ly")):
            verb += 1
        closed = (
            self.prepositions | self.of | self.subordinators | self.conjunctions | _BEFORE_VERBS
        )
        if verb != index - 1 or not self.passage.is_word(verb) or word(verb) in closed:
            return False
        # In "the owner of the dog fed it" and "open the box using it", it is no subject.
        before = word(subject.first - 1)
        if not self.passage.opens(subject.first) and before not in _BEFORE_VERBS | {"and", "but"}:
            return False
        after = word(index + 1)
        ends = not self.passage.is_word(index + 1) and after not in _CLITICS
        ends = ends or after in self.prepositions | self.determiners
        return word(index) in ("him", "them") or (word(index) in ("it", "her") and ends)

    def participant(self, phrase: Phrase, label: Label) -> Substitution | None:
        index = phrase.first
        if self.frames(index, "formulas") or self._is_fixed(index):
            return None
        # The capital of "I" says nothing of its place, and a nickname such as "sam" keeps its case.
        capital = self.passage.opens(index) and label.text.startswith("the ")
        name = cased_like("The", label.text) if capital else label.text
        if self.passage.is_possessive(index):
            return Substitution(index, index + 1, self._genitive(label, name))
        return in_third_person(self.passage, index, name)

    def _answers_who(self, index: int) -> bool:
        """Whether *it* is a cleft cut short: *Who rang? Was it the baker?*"""
        passage, word = self.passage, self.passage.word
        start = passage.sentence_start(index)
        asked = word(start - 1) == "?" and word(passage.sentence_start(start - 1)) == "who"
        return asked and not _WORDS["be"].isdisjoint((word(index - 1), word(index + 1)))

    def bracket_after(self, index: int) -> int:
        return index + (self.passage.word(index + 1) in _CLITICS)

    def _is_common(self, index: int) -> bool:
        """Whether a word owes its capital only to its place."""
        passage = self.passage
        form = passage.form(index)
        if (
            not form.istitle()
            or not passage.opens(index)
            or passage.word(index) in _WORDS["peoples"]
        ):
            return False
        named = any(phrase.form == "name" for phrase in passage.starting(index, index + 1))
        return not named and form not in passage.proper_words

    def _genitive(self, label: Label, text: str) -> str:
        plural = label.plural and not label.coordinated
        last = text.rsplit(" ", 1)[-1]
        many = plural or (is_plural(last.lower()) and (last.islower() or text.startswith("the ")))
        return text + self.passage.apostrophe + ("" if many and text.endswith("s") else "s")

    def _is_possessive(self, phrase: Phrase) -> bool:
        """Whether *her* determines a noun: as the engine says, where the next word allows it."""
        passage, index = self.passage, phrase.first
        after = passage.word(index + 1)
        if after in self.determiners or after in ("", ".", ",", ";", ":", "!", "?"):
            return False
        if phrase.form == "possessive" or after == "own":
            return True
        opened = any(p.stop > phrase.stop for p in passage.starting(index, index + 1))
        return opened and after not in ("and", "or")

    def _is_fixed(self, index: int) -> bool:
        """Whether the pronoun is part of an expression that takes no noun."""
        passage, word = self.passage, self.passage.word
        before, after = word(index - 1), word(index + 1)
        if any(word(i) in ("-", "/") and passage.is_attached(i) for i in (index - 1, index + 1)):
            return True
        if any(self._is_either_gender(index, other) for other in (index - 2, index + 2)):
            return True
        if passage.is_possessive(index) and self.frames(index, "fixed"):
            return True
        if passage.form(index) == "IT" and not passage.form(index + 1).isupper():
            return True
        if word(index) in _SUBJECTS and self._is_question_tag(index):
            return True
        if after == "own":
            alone = not passage.is_word(index + 2) or word(index + 2) in self.prepositions | {"and"}
            return before == "on" and alone
        if word(index) in ("his", "her", "their") and after in _WORDS["honours"]:
            return passage.is_capital(index + 1) or after.endswith(("ship", "majesty"))
        if word(index) == "them" or (word(index) == "it" and after == "all"):
            return after in ("all", "both") and word(index + 2) not in self.determiners
        return word(index) in ("he", "she", "they") and after in ("who", "whom", "whose")

    def _is_either_gender(self, index: int, other: int) -> bool:
        """*he or she*, *his or her*."""
        word = self.passage.word
        pair = {word(index), word(other)}
        pairs = ({"he", "she"}, {"him", "her"}, {"his", "her"}, {"his", "hers"})
        return word((index + other) // 2) == "or" and pair in pairs

    def _is_question_tag(self, index: int) -> bool:
        word = self.passage.word
        verb = index - 1 - (word(index - 1) == "n't")
        auxiliary = word(verb) in self.auxiliaries or word(verb) in _WORDS["modals"] | {"ai"}
        ends = not self.passage.is_word(index + 1 + (word(index + 1) == "not"))
        return auxiliary and ends and word(verb - 1) in (",", "—", "--", ";")

    def _hides_number(self, index: int) -> bool:
        """Whether the verb of *they* would also agree with a singular noun."""
        before = self.passage.word(index - 1 - (self.passage.word(index - 1) == "n't"))
        if (
            before in ("are", "were", "do", "have")
            or self.passage.word(index + 1) in _WORDS["floating"]
        ):
            return False
        verb = self._verb_after(index)
        return verb in ("'d", "'ll") or verb in _WORDS["modals"] or is_past(verb) or before == "did"

    def _verb_after(self, index: int) -> str:
        word = self.passage.word
        index += 1
        while word(index) in _WORDS["adverbs"] or word(index).endswith("ly"):
            index += 1
        return word(index)

    def _expansion(self, index: int, text: str) -> str | None:
        """The full verb for a contraction that a noun would not carry, where one is certain."""
        clitic = self.passage.word(index + 1)
        if clitic not in ("'d", "'s"):
            return _EXPANSIONS.get(clitic)
        verb = self._verb_after(index + 1)
        if clitic == "'d":
            if is_participle(verb) or verb in ("better", "best") or verb in self.determiners:
                return "had"
            return None if verb in _WORDS["base_or_participle"] else "would"
        if not text.endswith(_SIBILANTS):
            return None
        if verb in ("been", "got", "had"):
            return "has"
        return None if is_participle(verb) or verb in _WORDS["base_or_participle"] else "is"
