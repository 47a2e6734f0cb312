"""What rewriting needs of a language. Its `rewriting.py` defines `Rules`, a `Phrasing`."""

import re
from collections.abc import Mapping
from functools import cache
from typing import ClassVar, NamedTuple

from anaphora.lang import table, word_lists
from anaphora.lang.passage import Passage, Phrase
from anaphora.lang.pronouns import Pronoun
from anaphora.model import Language, Span

_CODE = re.compile(r"`|\S*(?:_|\(\)|[a-z]\.[a-z])")
_WINDOW = 12
"""Tokens on each side of a pronoun that a frame can see."""


class Label(NamedTuple):
    """A short name or description of an entity, as it is written inside a sentence."""

    text: str
    plural: bool
    source: Phrase
    words: Span
    """The tokens that it was taken from."""
    gender: str | None = None
    """As a title or a determiner shows it."""
    coordinated: bool = False
    spoken: str | None = None
    """*my brother*, which serves only where the same person speaks."""
    predicate: bool = False
    """Whether its mention says what something is, as *a nurse* does in *she is a nurse*."""
    uses: int = 1
    """How many mentions of the entity give this text."""
    modified: bool = False
    """Whether a phrase follows its noun, as in *the man in a grey coat*, but for one with *of*."""


class Substitution(NamedTuple):
    """New text for the tokens `first:stop`: a pronoun, and what is contracted with it."""

    first: int
    stop: int
    text: str


class Phrasing:
    """One language's rules for rewriting, over one passage. Positions are token indices.

    `words` holds the lists of its `rewriting.toml`, and `titles` each title's main form.
    The rules here are neutral: they serve the style `brackets` in any language.
    """

    grammatical_gender: ClassVar[bool] = False
    """Whether a pronoun follows the gender of the last noun, whoever is meant."""
    singular_they: ClassVar[bool] = False
    """Whether a plural pronoun may stand for one person."""

    def __init__(self, passage: Passage, titles: Mapping[str, str]) -> None:
        self.passage = passage
        self.titles = titles
        self.words = words = word_lists(passage.language, "rewriting")
        self.conjunctions = words["conjunctions"]
        self.determiners = words["determiners"]
        self.of = words["of"]
        self.prepositions = words["prepositions"]
        self.subordinators = words["subordinators"]
        self.auxiliaries = words["auxiliaries"]

    def may_precede_noun(self, word: str) -> bool:
        """Whether a word after a comma may be one more adjective: *a tall, thin man*."""
        return False

    def gender(self, first: int) -> str | None:
        """The grammatical gender that a description's determiner shows."""
        return None

    def is_collective(self, label: Label) -> bool:
        """Whether a plural pronoun may stand for this singular label: *the team*."""
        return False

    def frames(self, index: int, kind: str = "frames") -> list[str]:
        """The names of the patterns, in one table of `rewriting.toml`, that fit around a pronoun.

        A pattern is searched in the sentence's folded words, with the pronoun written `<it>`.
        """
        word, (first, stop) = self.passage.word, self.passage.sentence(index)
        before = map(word, range(max(first, index - _WINDOW), index))
        after = map(word, range(index + 1, min(stop, index + _WINDOW + 1)))
        line = " ".join(["", *before, f"<{word(index)}>", *after, ""])
        patterns = _patterns(self.passage.language, kind)
        return [name for name, pattern in patterns.items() if pattern.search(line)]

    def is_empty(self, index: int) -> bool:
        """Whether a pronoun belongs to an idiom or a cleft, and so stands for no noun."""
        return bool(self.frames(index, "idioms"))

    def is_object_of(self, subject: Phrase, index: int) -> bool:
        """Whether a pronoun is the object of this subject's verb, and so means something else."""
        return False

    def hides_person(self, index: int) -> bool:
        """Whether this verb would look the same if its dropped subject were *I*."""
        return False

    def proper_name(self, first: int, stop: int) -> str:
        """A name that opens on no determiner, with any article that stands outside it."""
        return self.passage.spell(first, stop)

    def rename(self, first: int, stop: int, label: Label) -> Substitution | None:
        """A name in the place of the description `first:stop`, or None if it cannot stand there."""
        return Substitution(first, stop, cased_like(self.passage.form(first), label.text))

    def speaker_name(self, label: str) -> str:
        """A turn's label as it is written in a sentence: *User* gives *the user*."""
        role = _roles(self.passage.language).get(label.lower())
        return role.replace("'", self.passage.apostrophe) if role else label

    def participant(self, phrase: Phrase, label: Label) -> Substitution | None:
        """A name in the place of *I* or *you*, with the verb agreeing; None if that is unsure."""
        return None

    def has_complement(self, index: int, phrase: Phrase) -> bool:
        """Whether a word without a capital is followed by a preposition or a determiner."""
        if index + 1 >= phrase.stop or self.passage.is_capital(index):
            return False
        after = self.passage.word(index + 1)
        return after in self.prepositions or after in self.of or after in self.determiners

    def opens_modifier(self, index: int, phrase: Phrase) -> bool:
        """Whether a participle or clause begins here, after the noun: *a man | carrying a box*."""
        return False

    def is_plural(self, first: int, stop: int, phrase: Phrase) -> bool | None:
        """The number of a phrase without complement or coordination; None where it is hidden."""
        return None

    def definite(self, first: int, stop: int, pronoun: Pronoun, *, whole: bool) -> str:
        """A description made definite: *a clerk* gives *the clerk*.

        `whole` is false where its own determiner or amount was taken off before `first`.
        """
        return self.passage.spell(first, stop)

    def owned(self, first: int, stop: int, owner: Label, pronoun: Pronoun) -> str:
        """A description whose possessive, at `first`, gives way to the owner's name."""
        return self.passage.spell(first, stop)

    def personal_name(self, name: str, before: str) -> str:
        """A person's name, with or without the title that opens it and the word before that."""
        return name

    def substitute(self, phrase: Phrase, label: Label, text: str) -> Substitution | None:
        """`text` in a third-person pronoun's place, or None if it cannot stand there."""
        return None

    def bracket_after(self, index: int) -> int:
        """The token after which a pronoun's bracket goes, so that it cuts no contraction."""
        return index


@cache
def _roles(language: Language) -> dict[str, str]:
    """Each role with its article, by its bare noun."""
    roles = word_lists(language, "rewriting")["roles"]
    return {re.split("[ ']", role)[-1].lower(): role for role in roles}


@cache
def _patterns(language: Language, kind: str) -> dict[str, re.Pattern[str]]:
    """In a pattern, `{name}` stands for any word of that list, and a line break for *or*."""
    lists = word_lists(language, "rewriting")

    def words(match: re.Match[str]) -> str:
        return f"(?:{'|'.join(map(re.escape, sorted(lists[match[1]])))})"

    patterns = {}
    for name, lines in table(language, "rewriting").get(kind, {}).items():
        either = "|".join(line.strip() for line in lines.strip().splitlines())
        either = re.sub(r"\{([a-z_]+)\}", words, either).replace("^", "^ ")
        patterns[name] = re.compile(rf"(?<!\S)(?:{either})(?!\S)")
    return patterns


def cased_like(model: str, text: str) -> str:
    """The text with the capitals of the words that it replaces. *eBay* and code keep theirs."""
    if _CODE.match(text):
        return text
    letters = [character for character in model if character.isalpha()]
    if len(letters) > 1 and model.isupper():
        return text.upper()
    if model[:1].isupper() and not any(map(str.isupper, text.split(" ")[0][1:2])):
        return text[:1].upper() + text[1:]
    return text
