"""German: a pronoun gives way to a name or a description in its case, where that case is sure."""

import re
from collections.abc import Sequence
from functools import cached_property

from anaphora.lang import word_lists
from anaphora.lang.de.declension import Case, Gender, declined
from anaphora.lang.passage import Phrase
from anaphora.lang.pronouns import Pronoun
from anaphora.lang.rewriting import Label, Phrasing, Substitution, cased_like

_WORDS = word_lists("de", "rewriting")
_PERSONAL: dict[str, tuple[Case, tuple[Gender, ...]]] = {
    "er": ("nominative", ("Masc",)),
    "ihn": ("accusative", ("Masc",)),
    "ihm": ("dative", ("Masc", "Neut")),
    # For these two, the accusative is the same.
    "es": ("nominative", ("Neut",)),
    "sie": ("nominative", ("Fem", "Plur")),
    "ihr": ("dative", ("Fem",)),
    "ihnen": ("dative", ("Plur",)),
}
_SIBILANTS = ("s", "ß", "x", "z", "ce")


class Rules(Phrasing):
    """The rules for German."""

    grammatical_gender = True

    @cached_property
    def _articles(self) -> frozenset[str]:
        """The determiners, also those that are one word with their preposition: *vom*."""
        return self.determiners | _WORDS["contractions"]

    def is_plural(self, first: int, stop: int, phrase: Phrase) -> bool | None:
        return False if self.passage.word(first) in _WORDS["singular"] else None

    def definite(self, first: int, stop: int, pronoun: Pronoun, *, whole: bool) -> str:
        genders: list[Gender] = [g for g in ("Masc", "Fem", "Neut") if g in pronoun.genders]
        if "Plur" in pronoun.numbers:
            genders = ["Fem", "Plur"]
        return self._declined(first, stop, genders, "nominative") or self.passage.spell(first, stop)

    def personal_name(self, name: str, before: str) -> str:
        opening, _, rest = name.partition(" ")
        if opening == "Herrn":
            return f"Herr {rest}".strip()
        # In "dem Dichter Keane" the first capital is a noun's, which may be declined.
        described = before in self._articles or _is_possessive(before)
        return rest if rest and described and opening not in ("Herr", "Frau") else name

    def substitute(self, phrase: Phrase, label: Label, text: str) -> Substitution | None:
        passage, index = self.passage, phrase.first
        word = passage.word(index)
        polite = passage.is_capital(index) and index != passage.sentence_start(index)
        if (polite and word.startswith(("sie", "ihr", "ihnen"))) or self._is_bound(index):
            return None
        if phrase.form == "possessive" or word not in _PERSONAL:
            written = self._genitive(index, label)
        else:
            written = self._in_case(index, label, *_PERSONAL[word])
        if written is None:
            return None
        return Substitution(index, index + 1, cased_like(passage.form(index), written))

    def _is_bound(self, index: int) -> bool:
        """Whether a word follows that only a pronoun can have: *sie alle*."""
        return self.passage.word(index + 1) in _WORDS["emphatic"]

    def _in_case(
        self, index: int, label: Label, case: Case, genders: tuple[Gender, ...]
    ) -> str | None:
        if label.coordinated:
            names = all(map(self._is_in_names, range(*label.words)))
            return label.text if names and self._shows_role(index, case) else None
        name = self._bare_name(label)
        if name is None:
            return self._declined(*label.words, genders, case)
        person = label.source.entity.type == "person"
        fits = label.gender in (None, *genders) and (not person or genders != ("Neut",))
        if not fits or genders == ("Plur",) or not self._shows_role(index, case):
            return None
        return name if case == "nominative" else re.sub(r"^Herr\b", "Herrn", name)

    def _genitive(self, index: int, label: Label) -> str | None:
        """*Annas* for *ihr*. An adjective would change with it, and a genitive cannot have it."""
        passage, word = self.passage, self.passage.word(index)
        name = None if label.coordinated else self._bare_name(label)
        after_dative = passage.word(index - 1) in _WORDS["dative_prepositions"]
        if word.endswith("es") or (word.endswith("er") and not after_dative):
            return None
        genders = ("Masc", "Neut") if word.startswith("sein") else ("Fem",)
        if not name or not passage.is_capital(index + 1) or label.gender not in (None, *genders):
            return None
        name = re.sub(r"^Herr\b", "Herrn", name)
        return name + (passage.apostrophe if name.lower().endswith(_SIBILANTS) else "s")

    def _bare_name(self, label: Label) -> str | None:
        """A name that stands without an article, less the ending of a genitive."""
        passage, (first, stop), source = self.passage, label.words, label.source
        person = source.entity.type == "person" and passage.is_capital(first)
        if passage.word(first) in self._articles or not label.text[:1].isupper():
            return None
        if person and source.form != "name":
            person = first > source.first
        if not person and (source.form != "name" or passage.word(first - 1) in self._articles):
            return None
        name = label.text.rstrip("'’")
        if name == label.text and name.endswith("s") and self._is_attribute(source):
            # "Ministerin Maas" has no such ending, and "Goethes Werk" has.
            plain = passage.form(stop - 1)[:-1] in self._forms
            owns = any(
                p.stop > source.stop for p in passage.starting(source.first, source.first + 1)
            )
            return name[:-1] if plain or (owns and passage.word(stop) != "und") else None
        return name

    @cached_property
    def _forms(self) -> set[str]:
        return {token.form for token in self.passage.tokens}

    def _is_attribute(self, source: Phrase) -> bool:
        """Whether a name stands within another entity's mention, with no preposition before it."""
        passage = self.passage
        around = passage.starting(max(0, source.first - 6), source.first + 1)
        inside = any(p.stop >= source.stop and p.entity is not source.entity for p in around)
        return inside and passage.word(source.first - 1) not in self.prepositions | self.of

    def _shows_role(self, index: int, case: Case) -> bool:
        """Whether a name, which shows no case, will be read as this pronoun was.

        An object must follow its preposition or its subject: *Ihn sah Anna* is not *Tom sah Anna*.
        """
        passage = self.passage
        if case == "nominative" or passage.word(index - 1) in self.prepositions | self.of:
            return True
        start = index
        while start > passage.sentence_start(index) and passage.form(start - 1) not in ",;:":
            start -= 1
        start += passage.word(start) in self.conjunctions | self.subordinators
        subject = passage.word(index - 1) in _WORDS["subjects"] or any(
            p.stop <= index and passage.word(start) not in _WORDS["oblique"]
            for p in passage.starting(start, start + 1)
            if p.entity.type in ("person", "organization")
        )
        return subject and not passage.is_capital(index + 1) and not passage.is_capital(index - 1)

    def _is_in_names(self, index: int) -> bool:
        passage = self.passage
        return passage.is_capital(index) or passage.word(index) in {",", *self.conjunctions}

    def _declined(self, first: int, stop: int, genders: Sequence[Gender], case: Case) -> str | None:
        passage = self.passage
        first -= passage.word(first - 1) in self._articles and (
            passage.word(first) not in self.determiners
        )
        before = passage.word(first - 1)
        inside = first > passage.sentence_start(first)
        governed = before in self.prepositions | self.of
        governed |= inside and passage.is_capital(first - 1) and not passage.opens(first - 1)
        words = declined(passage.spell(first, stop).split(), genders, case, governed=governed)
        return " ".join(words) if words else None


def _is_possessive(word: str) -> bool:
    return re.fullmatch("(?:mein|dein|sein|ihr|unser|euer|eur)(?:e[mnrs]?)?", word) is not None
