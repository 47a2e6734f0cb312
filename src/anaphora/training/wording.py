"""A language's `augmentation.toml`: the words by which training varies its texts."""

from functools import cache, cached_property

from pydantic import BaseModel, ConfigDict

from anaphora import lang
from anaphora.model import Language
from anaphora.people.names.given_names import common_first_names


class Neutral(BaseModel):
    """The pronouns for a person of no stated gender, and the verbs that follow their subject."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    subject: str = ""
    determiner: str = ""
    pronouns: dict[str, str] = {}
    verbs: dict[str, str] = {}
    singular_ending: str = ""


class Agreement(BaseModel):
    """For a language in which nouns, adjectives and participles all show gender."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    invariant: str
    """Words of a mention that stay as they are."""
    copulas: str
    """Verbs after which a word agrees with the subject."""
    prepositions: str
    stressed: dict[str, str]
    """The other gender of pronouns after a preposition."""


class Wording(BaseModel):
    """What a language lacks is empty, and that kind of variation is then left out."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    couples: list[str] = []
    roles: str = ""
    description: str = "{role}"
    objects: dict[str, str] = {}
    determiners: dict[str, str] = {}
    neutral: Neutral = Neutral()
    expansions: dict[str, str] = {}
    subjects: dict[str, str] = {}
    """The subject pronoun for `female` and `male` first names, and for words that show a gender."""
    agreement: Agreement | None = None

    @cached_property
    def opposites(self) -> dict[str, str]:
        """Each word of `couples` with its counterpart of the other gender."""
        pairs = [couple.split() for couple in reversed(self.couples)]
        return {pair[side]: pair[1 - side] for side in (1, 0) for pair in pairs}


@cache
def wording(language: Language) -> Wording:
    """The checked content of a language's file."""
    return Wording(**lang.table(language, "augmentation"))


@cache
def first_names(language: Language) -> dict[str, str]:
    """Common first names, each with `female` or `male`."""
    return {n: g for g in ("female", "male") for n in common_first_names(language, g)}
