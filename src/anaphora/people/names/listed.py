"""The names in a user's list of characters."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from anaphora.model import Character, Language
from anaphora.people.names.name import Name, parse_name
from anaphora.text.naming import bare
from anaphora.text.spelling import folded


def as_name(phrase: str, language: Language) -> Name:
    """The name in a phrase, or else the whole phrase as one word: users also list descriptions."""
    return parse_name(phrase, language) or Name((), (folded(bare(phrase)),))


class Listed:
    """`names` gives the names of each listed character, and `excluded` those that are nobody's.

    Words that are no part of a name may be all that parts two people: *old* and *young Matthias*.
    Each such spelling is then a namesake's.
    """

    def __init__(self, characters: Sequence[Character], language: Language) -> None:
        self._language = language
        self.excluded = {self._name(t) for c in characters if c.excluded for t in c.spellings}
        people = [character for character in characters if not character.excluded]
        bearers: dict[Name, dict[str, set[Character]]] = defaultdict(lambda: defaultdict(set))
        for character in people:
            for text in character.spellings:
                bearers[self._name(text)][folded(bare(text))].add(character)
        self._namesakes = {
            name: sorted(spellings, key=len, reverse=True)
            for name, spellings in bearers.items()
            if len(spellings) > 1 and len(set().union(*spellings.values())) > 1
        }
        self.names = {c: list(dict.fromkeys(map(self.name_in, c.spellings))) for c in people}
        self.all = {name for names in self.names.values() for name in names}

    def name_in(self, phrase: str) -> Name:
        """The name in a phrase, with what the list makes of it."""
        name = self._name(phrase)
        for number, spelling in enumerate(self._namesakes.get(name, ()), 1):
            if spelling != folded(name.text) and f" {folded(bare(phrase))}".endswith(
                f" {spelling}"
            ):
                return replace(name, namesake=number)
        return name

    def _name(self, phrase: str) -> Name:
        return as_name(phrase, self._language)
