"""A person as a set of names, with what those names and their uses add up to."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from anaphora.model import Character, Language
from anaphora.people.names.census import Alias
from anaphora.people.names.given_names import GENDERS, first_name_gender
from anaphora.people.names.titles import of_kind

OFTEN = 3
"""With fewer uses than this, a text tells little of a name."""


class Verdict(NamedTuple):
    """What was decided of two names, each the most used on its side."""

    one: Alias
    other: Alias
    joined: bool
    chance: float
    """That they are one person's."""
    reasons: tuple[str, ...]
    stake: int
    """How many uses of names the side with fewer had."""


@dataclass(eq=False)
class Person:
    """The aliases of one character."""

    aliases: list[Alias] = field(default_factory=list)
    listed: Character | None = None
    shared: list[Alias] = field(default_factory=list)
    """Aliases that are another's in the first place, but may mean this one: *Miss Bennet*."""
    verdicts: list[Verdict] = field(default_factory=list)
    """Why their names were joined, and which others nearly were."""

    @property
    def count(self) -> int:
        """How often they are named."""
        return sum(alias.count for alias in self.aliases)

    @property
    def gender(self) -> str | None:
        """As the user lists it, else as most uses of their names have it."""
        if self.listed and self.listed.gender:
            return GENDERS[self.listed.gender]
        votes: Counter[str] = Counter()
        for alias in self.aliases:
            votes.update({alias.gender: alias.count + 1} if alias.gender else {})
        return max(votes, key=votes.__getitem__, default=None)

    def absorb(self, other: "Person") -> None:
        """Take all that another has, and leave them empty."""
        self.aliases += other.aliases
        self.shared += other.shared
        self.verdicts += other.verdicts
        other.aliases = []


def has_title(kind: str, alias: Alias) -> bool:
    """Whether an alias has a title of a kind that `names.toml` lists."""
    return bool(alias.name.titles and of_kind(kind, alias.name.titles))


def part_names(aliases: Collection[Alias], language: Language) -> None:
    """Give each alias its `given` name and `surname`. The text says which a lone word is."""
    opening: Counter[str] = Counter()
    closing: Counter[str] = Counter()
    for alias in aliases:
        words = alias.name.words
        if second := alias.name.second_surname:
            closing[second] += alias.count + 1
        if len(words) > 1:
            opening[words[0]] += alias.count + 1
            closing[words[-1]] += alias.count + 1
        elif has_title("offices", alias):
            closing[words[-1]] += alias.count
    men = {alias.name.words[0] for alias in aliases if alias.gender == "Masc"}
    formal = {alias.name.words[-1] for alias in aliases if has_title("before_surnames", alias)}
    for alias in sorted(aliases, key=lambda alias: not alias.name.titles):
        name = alias.name
        word, *others = name.words
        if others:
            his = word in men or name.usual_gender == "Masc"
            alias.by_husband = his and has_title("married", alias)
            alias.given, alias.surname = None if alias.by_husband else name.given, name.surname
        elif alias.implied and not opening[word] and alias.count < OFTEN:
            alias.given, alias.surname = word, alias.implied.surname
        else:
            known = first_name_gender(word, language) is not None
            given = _is_given(alias, known, opening[word], closing[word], word in formal)
            alias.given, alias.surname = (word, None) if given else (None, word)
            formal |= set() if given or not name.titles else {word}


def _is_given(alias: Alias, known: bool, opens: int, closes: int, ever_formal: bool) -> bool:
    """Whether a lone word is a given name, by how often it opens and closes the full names."""
    formal = has_title("before_surnames", alias)
    if has_title("never_before_surnames", alias) and not closes:
        return True
    if opens and closes:
        # Colonel Fitzwilliam is not Fitzwilliam Darcy.
        return not formal and opens * (3 if known else 1) > closes
    if opens or closes:
        return opens > 0 and (known or not formal)
    return not ever_formal and (known or not alias.name.titles)
