"""Which names belong to one character.

Spelling says which names could: *Lizzy* and *Miss Eliza Bennet*, never *Mr.* and *Mrs. Bennet*.
The book says which do: two names of one person are used in the same scenes, but seldom in one
breath, as a father's and his son's are.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from anaphora.lang import word_lists
from anaphora.model import Character, Language
from anaphora.people.names.acronyms import abbreviates, acronyms_of
from anaphora.people.names.census import Alias
from anaphora.people.names.comparison import conflict, related
from anaphora.people.names.given_names import (
    GENDERS,
    first_name_gender,
    main_forms,
    same_given_name,
)
from anaphora.people.names.listed import Listed
from anaphora.people.names.namesakes import is_another
from anaphora.people.names.titles import of_kind, rival_titles
from anaphora.people.names.usage import in_one_breath, linked, nearness, share_near, talk_together

SAME_SCENES = 0.35
"""The share of a name's uses that must be near the other's, where spelling leaves a doubt."""
FEW = 3
"""With fewer uses than this the book tells little of a name, and the engine's links decide."""
_YOUNGER = 0.4
COMPARED = 24
"""How many bearers of one word a name is compared with, the most named first."""


@dataclass(eq=False)
class Person:
    """The aliases of one character."""

    aliases: list[Alias] = field(default_factory=list)
    listed: Character | None = None
    shared: list[Alias] = field(default_factory=list)
    """Aliases that are another's in the first place, but may mean this one: *Miss Bennet*."""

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


def group_aliases(aliases: list[Alias], listed: Listed, language: Language) -> list[Person]:
    """A person for each listed character, and for each other one that the aliases make out."""
    return _Grouper(aliases, listed, language).people


def merged(people: list[Person], groups: Iterable[Sequence[Alias]]) -> list[Person]:
    """The people, with the bearers of each group of aliases as one."""
    for group in groups:
        bearers = [person for person in people if not set(group).isdisjoint(person.aliases)]
        kept, *others = sorted(bearers, key=lambda person: not person.listed) or [Person()]
        for other in others:
            kept.aliases += other.aliases
            kept.shared += other.shared
        people = [person for person in people if person not in others]
    return people


class _Grouper:
    def __init__(self, aliases: list[Alias], listed: Listed, language: Language) -> None:
        self._language = language
        self.people: list[Person] = []
        self._index: dict[str, dict[Person, None]] = defaultdict(dict)
        placed = self._place_listed(aliases, listed)
        # Where a word stands in the book's full names tells a given name from a surname.
        self._opening: Counter[str] = Counter()
        self._closing: Counter[str] = Counter()
        self._places: dict[str, list[int]] = defaultdict(list)
        for alias in {*aliases, *placed}:
            words = alias.name.words
            self._places[words[-1]] += alias.offsets
            if second := alias.name.second_surname:
                self._closing[second] += alias.count + 1
            if len(words) > 1:
                self._opening[words[0]] += alias.count + 1
                self._closing[words[-1]] += alias.count + 1
            elif _has("offices", [alias]):
                self._closing[words[-1]] += alias.count
        men = {alias.name.words[0] for alias in aliases if alias.gender == "Masc"}
        for alias in aliases:
            name = alias.name
            his = name.words[0] in men or name.usual_gender == "Masc"
            alias.by_husband = his and len(name.words) > 1 and _has("married", [alias])
        for offsets in self._places.values():
            offsets.sort()
        self._formal = {a.name.words[-1] for a in aliases if _has("before_surnames", [a])}
        rest = [alias for alias in aliases if alias not in placed]
        for alias in sorted(rest, key=lambda a: (self._stage(a), -a.count, a.offsets)):
            self._place(alias)
        self._join_people()
        by_name = {alias.name: alias for alias in aliases}
        for person in self.people:
            # After "another John Smith", plain "John Smith" may be either.
            plain = (replace(a.name, namesake=0) for a in person.aliases if a.name.namesake)
            person.shared += [by_name[name] for name in plain if name in by_name]

    def _place_listed(self, aliases: list[Alias], listed: Listed) -> set[Alias]:
        by_name = {alias.name: alias for alias in aliases}
        placed: set[Alias] = set()
        for character, names in listed.names.items():
            person = Person(listed=character)
            self.people.append(person)
            for name in names:
                alias = by_name.setdefault(name, Alias(name))
                if alias in placed:
                    person.shared.append(alias)
                else:
                    self._add(alias, person)
                placed.add(alias)
        return placed

    def _parts(self, alias: Alias) -> tuple[str | None, str | None]:
        """Its given name and its surname. The book says which of them a lone word is."""
        word, *others = alias.name.words
        if others:
            return None if alias.by_husband else alias.name.given, alias.name.surname
        if alias.implied and not self._opening[word] and alias.count < FEW:
            return word, alias.implied.surname
        formal = _has("before_surnames", [alias])
        known = first_name_gender(word, self._language) is not None
        opens, closes = self._opening[word], self._closing[word]
        if opens and closes:
            # Colonel Fitzwilliam is not Fitzwilliam Darcy.
            given = not formal and opens * (3 if known else 1) > closes
        elif opens or closes:
            given = opens > 0 and (known or not formal)
        else:
            given = word not in self._formal and (known or not alias.name.titles)
        given |= _has("never_before_surnames", [alias]) and not closes
        return (word, None) if given else (None, word)

    def _stage(self, alias: Alias) -> int:
        """Full names go first, as they tie the others together; bare surnames last."""
        given, family = self._parts(alias)
        return 0 if given and family else 1 if given else 2 if alias.name.titles else 3

    def _place(self, alias: Alias) -> None:
        scores = {person: self._score(alias, person) for person in self._candidates(alias)}
        fitting = sorted(filter(scores.get, scores), key=lambda person: -scores[person])
        if not fitting:
            self.people.append(Person())
        self._add(alias, fitting[0] if fitting else self.people[-1])
        for other in fitting[1:]:
            other.shared.append(alias)

    def _join_people(self) -> None:
        """Try each person against the others, now that all their names can speak for them."""
        for person in sorted(self.people, key=lambda person: person.count):
            others = {other: None for alias in person.aliases for other in self._candidates(alias)}
            fitting = (o for o in others if o is not person and self._are_one(person, o))
            other = max(fitting, key=lambda other: other.count, default=None)
            if other and not person.listed:
                for alias in person.aliases:
                    self._add(alias, other)
                other.shared += person.shared
                person.aliases = []
        self.people = [person for person in self.people if person.aliases or person.listed]

    def _are_one(self, person: Person, other: Person) -> bool:
        ours, theirs = person.aliases, other.aliases
        (givens, families), (other_givens, other_families) = map(self._words, (person, other))
        named_alike = any(same_given_name(a, b) for a in givens for b in other_givens)
        if not theirs or (givens and other_givens and not named_alike):
            return False
        if {person.gender, other.gender} >= {"Masc", "Fem"} or _are_namesakes(ours, theirs):
            return False
        if of_kind("crowns", _titles(ours) ^ _titles(theirs)) and families != other_families:
            return False
        # Delphine Goriot may be madame de Nucingen, once she is Delphine de Nucingen.
        married = named_alike and _has("married", ours + theirs)
        same_family = not families or not other_families or bool(families & other_families)
        spelled = {self._spelling(alias, other) for alias in ours} - {None}
        rivals = self._rivals(_usual_titles(ours), _usual_titles(theirs))
        if not married and (not spelled or not same_family or rivals):
            return False
        near = True in spelled or nearness(ours, theirs) >= SAME_SCENES
        return near and not in_one_breath(ours, theirs) and not talk_together(ours, theirs)

    def _rivals(self, ours: set[str], theirs: set[str]) -> bool:
        """Whether titles tell two apart. In French a colonel or a doctor is also *monsieur*."""
        common = word_lists(self._language, "names")["beside_offices"]
        if of_kind("offices", ours | theirs):
            ours, theirs = ours - common, theirs - common
        return rival_titles(ours, theirs)

    def _words(self, person: Person) -> tuple[set[str], set[str]]:
        """Their given names and their surnames."""
        parts = [self._parts(alias) for alias in person.aliases]
        families = [
            *(family for _, family in parts),
            *(a.name.second_surname for a in person.aliases),
        ]
        return {given for given, _ in parts if given}, set(filter(None, families))

    def _add(self, alias: Alias, person: Person) -> None:
        person.aliases.append(alias)
        for key in _index_keys(alias):
            if len(self._index[key]) < COMPARED or person.listed:
                self._index[key][person] = None

    def _candidates(self, alias: Alias) -> list[Person]:
        return list({person: None for key in _index_keys(alias) for person in self._index[key]})

    def _score(self, alias: Alias, person: Person) -> float:
        """How well an alias fits a character; 0 where it cannot be theirs."""
        sure = self._spelling(alias, person)
        if sure is None and _is_vouched_for(alias, person):
            sure = False
        if sure is None or {alias.gender, person.gender} >= {"Masc", "Fem"}:
            return 0
        # "Tom Sawyer ... Tom" in one sentence is no sign of two people.
        name = alias.name
        unlike = [a for a in person.aliases if name.titles or name.words[0] not in a.name.words]
        if in_one_breath([alias], unlike) or talk_together([alias], unlike):
            return 0
        near, links = nearness([alias], person.aliases), linked(alias, person.aliases)
        if not sure and near < SAME_SCENES and not (links > 0.5 and alias.count < FEW):
            return 0
        score = (0.1 + near + links) * (2 if sure else 1) * math.pow(1 + person.count, 0.25)
        return score * _YOUNGER if self._is_younger_sister(alias, person) else score

    def _is_younger_sister(self, alias: Alias, person: Person) -> bool:
        """Plain *Miss Hale* is the eldest daughter, so hardly one who is often *Miss Ada*."""
        if not _has("unmarried", [alias]) or self._parts(alias)[0]:
            return False
        formal = (a for a in person.aliases if _has("unmarried", [a]) and self._parts(a)[0])
        return sum(a.count for a in formal) >= FEW

    def _spelling(self, alias: Alias, person: Person) -> bool | None:
        """True where spelling alone joins them, False where it allows it, None where it forbids."""
        given, family = self._parts(alias)
        givens, families = self._words(person)
        if given and not any(same_given_name(given, other) for other in givens):
            return None
        if (family and family not in families) or _are_namesakes([alias], person.aliases):
            return None
        own, others = _titles([alias]), _titles(person.aliases)
        if (of_kind("crowns", own - others) and families) or (
            of_kind("crowns", others - own) and family
        ):
            return None
        rivals = self._rivals(own, _usual_titles(person.aliases))
        if given and family:
            return not rivals
        if given:
            ranked = _has("ranks", [alias]) != _has("ranks", person.aliases)
            if rivals or ranked:
                return None if rivals and ranked else False
            # One passing Mary King does not make every Mary hers.
            kin = [self._places[last] for last in families]
            matched = person.listed is not None or alias.count <= 10 * person.count
            matched = matched or share_near(alias.offsets, kin) >= SAME_SCENES / 2
            return matched and any(_is_start(given, other) for other in givens)
        if rivals:
            return None
        if not own:
            # A bare surname is a man's, unless its pronouns say otherwise.
            return person.gender != "Fem" or alias.gender == "Fem" or not others or None
        if alias.gender == "Fem" and not (others or givens or person.gender == "Fem"):
            return None
        # Fathers and sons share "Mr.", and sisters "Miss", but a family has one "Mrs." at a time.
        return bool(own & others) and (not givens or _has("married", [alias]))


def _titles(aliases: Iterable[Alias]) -> set[str]:
    return {title for alias in aliases for title in alias.name.titles}


def _usual_titles(aliases: Sequence[Alias]) -> set[str]:
    """Less those used once or twice of someone often named, as an old servant's *Miss Ada* is."""
    least = min(FEW, sum(alias.count for alias in aliases) // 40)
    return _titles(alias for alias in aliases if alias.count >= least or not alias.count)


def _has(kind: str, aliases: Iterable[Alias]) -> bool:
    """Whether any of the aliases has a title of this kind."""
    return bool(of_kind(kind, _titles(aliases)))


def _are_namesakes(ours: list[Alias], theirs: list[Alias]) -> bool:
    """Whether a middle name, a suffix or the text tells two bearers of one name apart."""
    for a, b in product(ours, theirs):
        one, other = a.name, b.name
        if (one.suffix and other.suffix) or min(len(one.words), len(other.words)) > 1:
            same_family = one.words[-1] == other.words[-1] and a.by_husband == b.by_husband
            if same_family and conflict(one, other, (a.gender, b.gender)):
                return True
        marked = is_another(one, other) or is_another(other, one)
        if marked and a.entities.keys().isdisjoint(b.entities):
            return True
    return False


def _is_vouched_for(alias: Alias, person: Person) -> bool:
    """Whether the engine links two seldom used names, and their spelling gives it reason to."""
    name = alias.name
    if alias.count >= FEW or person.count >= FEW * FEW or linked(alias, person.aliases) <= 0.5:
        return False
    if any(abbreviates(name.text, other.name.text) for other in person.aliases):
        return True
    kin = [other for other in person.aliases if related(name, other.name)]
    return bool(kin) and not any(conflict(name, a.name, (alias.gender, a.gender)) for a in kin)


def _index_keys(alias: Alias) -> list[str]:
    """Keys under which a name meets those that have one of its words, or a form of one."""
    name = alias.name
    forms = [key for word in name.all_words for key in (word, word[:3], *sorted(main_forms(word)))]
    implied = alias.implied.words if alias.implied else ()
    return [" ".join(name.words), *forms, *implied, *sorted(acronyms_of(name.text))]


def _is_start(one: str, other: str) -> bool:
    short, full = sorted((one, other), key=len)
    return short == full or (len(short) > 3 and full.startswith(short))
