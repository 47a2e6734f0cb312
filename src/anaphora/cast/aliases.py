"""Which names belong to one character.

Spelling says which names could: *Lizzy* and *Miss Eliza Bennet*, never *Mr.* and *Mrs. Bennet*.
The book says which do: two names of one person are used in the same scenes, but seldom in one
breath, as a father's and his son's are.
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from anaphora.cast.names import Name, key_of
from anaphora.language.lexicon.names import first_name_gender
from anaphora.model import Character, Language
from anaphora.text.titles import given_name_families, same_given_name

SCENE = 1500
"""Characters within which two names are in the same scene."""
SAME_SCENES = 0.35
"""The share of a name's uses that must be near the other's, where spelling leaves a doubt."""
ONE_BREATH = 0.06
"""The share of a name's uses in one utterance with the other that makes them two people."""

_SYNONYMS = {"monsieur": "mr", "madame": "mrs", "mademoiselle": "miss", "signor": "mr"}
_SURNAME_TITLES = frozenset("mr mrs ms doctor professor captain colonel general major".split())
_GIVEN_TITLES = frozenset(["sir", "dame", "master"])
# No one has two titles of one of these sets at a time.
_RIVALS = (
    frozenset("mrs miss lady".split()),
    frozenset("mr sir lord master doctor colonel captain general major".split()),
    frozenset("miss countess viscountess duchess baroness marquise mother widow".split()),
)
_RANKS = frozenset("sir lord lady saint king queen".split())
_GENDERS = {"female": "Fem", "male": "Masc"}


@dataclass(eq=False)
class Group:
    """The names of one character."""

    names: list[Name] = field(default_factory=list)
    listed: Character | None = None
    shared: list[Name] = field(default_factory=list)
    """Names that are another's in the first place, but may mean this one: *Miss Bennet*."""

    @property
    def count(self) -> int:
        """How often it is named."""
        return sum(name.count for name in self.names)

    @property
    def gender(self) -> str | None:
        """As the user lists it, else as most uses of its names have it."""
        if self.listed and self.listed.gender:
            return _GENDERS[self.listed.gender]
        votes: Counter[str] = Counter()
        for name in self.names:
            votes.update({name.gender: name.count + 1} if name.gender else {})
        return max(votes, key=votes.__getitem__, default=None)


def group_names(names: list[Name], listed: Sequence[Character], language: Language) -> list[Group]:
    """A group for each listed character, and for each other one that the names make out."""
    return _Grouper(names, listed, language).groups


class _Grouper:
    def __init__(self, names: list[Name], listed: Sequence[Character], language: Language) -> None:
        self._language = language
        self.groups: list[Group] = []
        self._index: dict[str, dict[Group, None]] = defaultdict(dict)
        placed = self._place_listed(names, listed)
        self._given: Counter[str] = Counter()
        self._family: Counter[str] = Counter()
        for name in {*names, *placed}:
            self._learn(name)
        rest = [name for name in names if name not in placed]
        for name in sorted(rest, key=lambda name: (self._stage(name), -name.count, name.offsets)):
            self._place(name)
        self._join_married()

    def _place_listed(self, names: list[Name], listed: Sequence[Character]) -> set[Name]:
        by_key = {(name.titles, name.words): name for name in names}
        placed: set[Name] = set()
        for character in listed:
            group = Group(listed=character)
            self.groups.append(group)
            for key in dict.fromkeys(map(key_of, (character.name, *character.aliases))):
                name = by_key.setdefault(key, Name(*key))
                if name in placed:
                    group.shared.append(name)
                else:
                    self._add(name, group)
                placed.add(name)
        return placed

    def _learn(self, name: Name) -> None:
        """Count the evidence that each word is a given name or a surname."""
        weight = name.count + 1
        if len(name.words) > 1:
            self._given[name.words[0]] += weight
            self._family[name.words[-1]] += weight
        elif _titles([name]) & _GIVEN_TITLES:
            self._given[name.words[0]] += weight
        elif _titles([name]) & _SURNAME_TITLES:
            self._family[name.words[0]] += weight

    def _parts(self, name: Name) -> tuple[str | None, str | None]:
        """Its given name and its surname."""
        first, last = name.words[0], name.words[-1]
        if len(name.words) > 1:
            return first, last
        if self._given[first] or self._family[first]:
            # "Mr. Fred" is Fred Vincy, if he is called that more often.
            given = self._given[first] > self._family[first] or self._is_first_name(name)
        else:
            given = not name.titles or first_name_gender(first, self._language) is not None
        return (first, None) if given else (None, first)

    def _is_first_name(self, name: Name) -> bool:
        word = name.words[0]
        plain = not _titles([name]) & _SURNAME_TITLES
        return plain and self._given[word] > 0 and bool(first_name_gender(word, self._language))

    def _stage(self, name: Name) -> int:
        """Full names go first, as they tie the others together; bare surnames last."""
        given, family = self._parts(name)
        return 0 if given and family else 1 if given else 2 if name.titles else 3

    def _place(self, name: Name) -> None:
        scored = [(self._score(name, group), group) for group in self._candidates(name)]
        fitting = sorted((pair for pair in scored if pair[0] > 0), key=lambda pair: -pair[0])
        if not fitting:
            self.groups.append(Group())
        self._add(name, fitting[0][1] if fitting else self.groups[-1])
        for _, other in fitting[1:]:
            other.shared.append(name)

    def _join_married(self) -> None:
        """Make one of *Delphine* and *madame de Nucingen*, once *Delphine de Nucingen*."""
        for wife in [group for group in self.groups if "mrs" in _titles(group.names)]:
            full = [name for name in wife.names if len(name.words) > 1]
            given = {name.words[0] for name in full}
            for other in {group: None for name in full for group in self._candidates(name)}:
                alone = (n for n in other.names if len(n.words) == 1 and n.words[0] in given)
                maiden = max(alone, key=lambda name: name.count, default=None)
                if other is wife or wife.listed or other.gender != "Fem" or not maiden:
                    continue
                if self._fits_scenes(maiden, wife):
                    other.names += wife.names
                    wife.names = []
                    break
        self.groups = [group for group in self.groups if group.names or group.listed]

    def _fits_scenes(self, name: Name, group: Group) -> bool:
        used = name.count > 0 and not _in_one_breath(name, group)
        return used and _nearness(name, group) >= SAME_SCENES

    def _add(self, name: Name, group: Group) -> None:
        group.names.append(name)
        for key in _index_keys(name):
            self._index[key][group] = None

    def _candidates(self, name: Name) -> list[Group]:
        return list({group: None for key in _index_keys(name) for group in self._index[key]})

    def _score(self, name: Name, group: Group) -> float:
        """How well a name fits a character; 0 where it cannot be theirs."""
        if name.gender and group.gender and name.gender != group.gender:
            return 0
        sure = self._spelling(name, group)
        if sure is None or _in_one_breath(name, group):
            return 0
        near, linked = _nearness(name, group), _linked(name, group)
        if not sure and near < SAME_SCENES and not (linked > 0.5 and name.count < 3):
            return 0
        return (0.1 + near + linked) * (2 if sure else 1) * math.pow(1 + group.count, 0.25)

    def _spelling(self, name: Name, group: Group) -> bool | None:
        """True where spelling alone joins them, False where it allows it, None where it forbids."""
        given, family = self._parts(name)
        parts = [self._parts(other) for other in group.names]
        givens = {first for first, _ in parts if first}
        families = {last for _, last in parts if last}
        own, others = _titles([name]), _titles(group.names)
        rivals = any(own & kind and others & kind and not own & others & kind for kind in _RIVALS)
        ranked = bool(own & _RANKS) != bool(others & _RANKS)
        if given and family:
            if family not in families or not any(_short_for(given, other) for other in givens):
                return None
            return given in givens and not rivals
        if given:
            if not any(_short_for(given, other) for other in givens) or (rivals and ranked):
                return None
            return given in givens and not ranked and not rivals
        if family not in families or rivals:
            return None
        if not own:
            # A bare surname is a man's, unless its pronouns say otherwise.
            return group.gender != "Fem" or name.gender == "Fem" or not others or None
        return bool(own & others) and not givens


def _titles(names: Iterable[Name]) -> set[str]:
    return {_SYNONYMS.get(title, title) for name in names for title in name.titles}


def _index_keys(name: Name) -> list[str]:
    """Keys under which a name meets every name that has one of its words, or a form of one."""
    return [key for word in name.words for key in (word[:3], *sorted(given_name_families(word)))]


def _short_for(one: str, other: str) -> bool:
    """*Lizzy* and *Elizabeth*, *Huck* and *Huckleberry*, *Rosy* and *Rosamond*, *J.* and *John*."""
    if same_given_name(one, other):
        return True
    short, full = sorted((one, other), key=len)
    stem = short.removesuffix("ie").removesuffix("y")
    clipped = len(stem) > 2 and len(full) > len(short) + 2 and full.startswith(stem)
    return clipped or (len(short) == 1 and full.startswith(short))


def _nearness(name: Name, group: Group) -> float:
    """The share of the rarer side's uses that have one of the other's in the same scene."""
    theirs = sorted(offset for other in group.names for offset in other.offsets)
    few, many = sorted((name.offsets, theirs), key=len)
    near = sum(bisect_left(many, at - SCENE) < bisect_left(many, at + SCENE) for at in few)
    return near / len(few) if few else 0


def _linked(name: Name, group: Group) -> float:
    """The share of a name's uses that the engine put in an entity with one of the group's."""
    entities = {entity for other in group.names for entity in other.entities}
    return sum(n for entity, n in name.entities.items() if entity in entities) / name.count


def _in_one_breath(name: Name, group: Group) -> bool:
    together = sum(any(u in other.utterances for other in group.names) for u in name.utterances)
    return together >= max(3, ONE_BREATH * min(name.count, group.count))
