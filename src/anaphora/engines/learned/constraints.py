"""What the user knows: pairs that must or must not be linked, characters and speakers."""

from collections.abc import Hashable

from anaphora.engines.learned.referent import Referent, Traits
from anaphora.engines.protocol import Hints
from anaphora.model import Character, Document, InputError, Language, Mention, Span
from anaphora.people.names.given_names import GENDERS
from anaphora.people.names.name import Name, parse_name
from anaphora.people.speech.conversation import Conversation, Speaker
from anaphora.text.naming import bare
from anaphora.text.spelling import folded


class Constraints:
    """Sorts mentions into groups that must share an entity, some of which must stay apart."""

    def __init__(self, hints: Hints, language: Language, document: Document | None = None) -> None:
        self.speakers: dict[str, int] = {}
        """Filled by `Words.of`."""
        self.conversation = Conversation(self.speakers, language, document)
        self._groups: dict[Span, Hashable] = {span: own[0] for span, own in hints.groups.items()}
        self._apart: set[frozenset[Hashable]] = set()
        for one, other in hints.cannot_link:
            if self._groups[one] == self._groups[other]:
                raise InputError(f"{one} and {other} both must and must not be linked", "Drop one.")
            self._apart.add(frozenset((self._groups[one], self._groups[other])))
        self._characters: dict[Hashable, Character | None] = {}
        for character in hints.characters:
            for alias in () if character.excluded else character.spellings:
                for key in (folded(alias), parse_name(alias, language)):
                    # An alias of two characters names neither for certain.
                    shared = self._characters.get(key, character) != character
                    self._characters[key] = None if shared else character
        self._characters.pop(None, None)

    @property
    def spans(self) -> list[Span]:
        """The spans that the pairs name, in text order."""
        return sorted(self._groups, key=lambda span: (span[0], -span[1]))

    def group(self, mention: Mention, name: Name | None) -> Hashable | None:
        """A mention's group: that of its pairs, or else its listed character."""
        if self._groups and (group := self._groups.get((mention.start, mention.end))):
            return group
        if self._characters and not mention.pronominal and not (name and name.namesake):
            return self._characters.get(folded(bare(mention.text))) or self._characters.get(name)
        return None

    def veto(self, traits: Traits, referent: Referent) -> str | None:
        """The constraint that keeps a mention from an entity."""
        for group in referent.groups:
            if frozenset((group, traits.group)) in self._apart:
                return "cannot-link"
            rival = group != traits.group and type(group) is type(traits.group) is Speaker
            if rival or group in traits.excluded:
                return "speakers"
            if isinstance(group, Character):
                other = isinstance(traits.group, Character) and traits.group != group
                if other or _differ(group, traits.gender):
                    return "characters"
        if isinstance(traits.group, Character) and _differ(traits.group, referent.gender):
            return "characters"
        return None


def rule_of(group: Hashable) -> str:
    """The name of the constraint that made a group."""
    if isinstance(group, Character):
        return "characters"
    return "speakers" if isinstance(group, Speaker) else "must-link"


def character_of(referent: Referent) -> Character | None:
    """The listed character that an entity is."""
    return next((group for group in referent.groups if isinstance(group, Character)), None)


def _differ(character: Character, gender: str | None) -> bool:
    return bool(character.gender and gender and GENDERS[character.gender] != gender)
