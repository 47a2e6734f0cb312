"""Each language's pronouns and possessives, read from `data/pronouns.<language>.tsv`."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from anaphora.text.spelling import folded


class Pronoun(NamedTuple):
    """What a pronoun says of its referent: for a possessive, of the possessor."""

    kinds: frozenset[str]
    """Its uses, among personal, possessive, reflexive, demonstrative and relative."""
    person: int
    numbers: frozenset[str]
    """The possible ones, among Sing and Plur."""
    genders: frozenset[str]
    """The possible ones, among Masc, Fem and Neut."""


@cache
def pronouns(language: str) -> dict[str, Pronoun]:
    """The table of a language, by folded form."""
    table = {}
    content = files("anaphora.text").joinpath(f"data/pronouns.{language}.tsv").read_text("utf-8")
    for line in content.splitlines()[1:]:
        forms, kinds, person, numbers, genders = line.split("\t")
        entry = Pronoun(
            frozenset(kinds.split()),
            int(person),
            frozenset(numbers.split()),
            frozenset(genders.split()),
        )
        table.update(dict.fromkeys(forms.split(), entry))
    return table


def pronoun(text: str, language: str) -> Pronoun | None:
    """The entry for a word as it stands in a text, such as *Her* or *-t-il*."""
    if len(text) > 16:
        return None
    return pronouns(language).get(folded(text).removeprefix("-").removeprefix("t-"))
