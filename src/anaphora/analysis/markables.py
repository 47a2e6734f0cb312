"""What the analysis knows of a document and of each of its mentions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from anaphora.lang.grammar import Definiteness
from anaphora.lang.words import Word
from anaphora.model import Document, Form, Language, Mention, Scheme
from anaphora.people.names.name import Name
from anaphora.people.speech.voices import Voices
from anaphora.text.pronouns import Pronoun

GENDERS = frozenset({"Masc", "Fem", "Neut"})
NUMBERS = frozenset({"Sing", "Plur"})

Function = Literal[
    "subject",
    "object",
    "indirect",
    "oblique",
    "possessor",
    "complement",
    "qualifier",
    "predicate",
    "apposition",
    "vocative",
    "other",
]


@dataclass(slots=True, eq=False)
class Markable:
    """A mention with its features. Engines read it and never change it.

    A feature that is a set holds the possible values, so unknown is never a conflict.
    """

    index: int
    """Its place in `Analysis.markables`, which is in text order."""
    mention: Mention
    """As it goes into the result, with text, form and head."""
    form: Form
    first: int
    stop: int
    """Its range of tokens."""
    head: Word
    sentence: int
    paragraph: int
    parsed: bool = True
    """False for a given mention in which the parser saw no noun phrase."""
    pleonastic: bool = False
    """*It* or *il* that refers to nothing: here only if given, or if the engine asked for them."""
    optional: bool = False
    """A mention only if something corefers with it, as the first noun of a compound is."""
    key: str = ""
    """Its folded words, less determiner and genitive ending: equal keys are a string match."""
    lemma: str = ""
    """The head's, folded."""
    modifiers: frozenset[str] = frozenset()
    """Lemmas of the adjectives, numerals and nouns that modify the head."""
    pronoun: Pronoun | None = None
    kind: str = ""
    """A pronoun's use: personal, possessive, reflexive, reciprocal, demonstrative or relative."""
    name: Name | None = None
    genders: frozenset[str] = GENDERS
    """Natural or grammatical, as the language has it. For a possessive, the possessor's."""
    numbers: frozenset[str] = NUMBERS
    collective: bool = False
    """A singular, such as *the committee* or *someone*, that a plural pronoun may take up."""
    person: int = 3
    animate: bool | None = None
    type: str | None = None
    """One of the result's entity types, where known."""
    vehicle: bool = False
    concept: str | None = None
    """Its likeliest concept in the lexicon."""
    definiteness: Definiteness = "definite"
    """Names, pronouns and phrases with a possessor are definite."""
    function: Function = "other"
    """`complement` is that of a noun (*of the house*); `qualifier` is a noun before a noun."""
    predicate: Word | None = field(default=None, repr=False)
    """The head of the clause that it stands in."""
    quotation: int | None = None
    """Index into `Analysis.quotations`."""
    heading: bool = False
    """Whether its sentence is a title or heading."""
    parent: "Markable | None" = field(default=None, repr=False)
    """The smallest markable that contains it."""
    possessor: "Markable | None" = field(default=None, repr=False)
    conjuncts: tuple["Markable", ...] = field(default=(), repr=False)
    """The members, if it is a coordination."""
    apposed_to: "Markable | None" = field(default=None, repr=False)
    predicated_of: "Markable | None" = field(default=None, repr=False)
    """The subject, if it is the predicate of an affirmative copula."""
    bound_to: "Markable | None" = field(default=None, repr=False)
    """What syntax alone gives: a relative pronoun's noun, or a reflexive's subject."""

    @property
    def pronominal(self) -> bool:
        """Whether it is a pronoun or a possessive."""
        return self.pronoun is not None

    def contains(self, other: "Markable") -> bool:
        """Whether `other` lies within it."""
        return self.first <= other.first and other.stop <= self.stop


class Quotation(NamedTuple):
    """Direct speech, as a range of tokens."""

    first: int
    stop: int
    speaker: Markable | None
    addressee: Markable | None
    turn: int
    """Equal for the pieces of one speech."""


@dataclass(frozen=True)
class Analysis:
    """A document as the rule engines see it."""

    document: Document
    language: Language
    scheme: Scheme
    words: Sequence[Word]
    markables: Sequence[Markable]
    """In text order, the outer one first."""
    quotations: Sequence[Quotation]
    voices: Voices
    given: bool
    """Whether the mentions were given, and so must all come back."""
