"""Which names belong to one character.

Each name in turn, the fullest first, goes to one of the people so far or to nobody, as the fitted
scorer chooses. Then each person is asked about in the same way, now that all their names can speak
for them.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from anaphora.fitted import Scorer
from anaphora.people.names.acronyms import acronyms_of
from anaphora.people.names.census import Alias, Census
from anaphora.people.names.features import UNLIKE, evidence, reasons
from anaphora.people.names.given_names import main_forms
from anaphora.people.names.listed import Listed
from anaphora.people.names.person import Person, Verdict, part_names
from anaphora.people.names.side import Side

JOIN = 0.65
"""The odds of a bearer against nobody, as a probability, from which a name is theirs. It is above
a half because a wrong merge costs more than a split."""
DOUBT = 0.25
"""The probability from which a merge that is not made is recorded."""
COMPARED = 24
"""How many bearers of one word a name is compared with, the most named first."""

Candidates = dict[Person, dict[str, float]]
"""Those who may be the same as someone, each with the evidence."""


class Grouper:
    """Makes `people` of a text's names: one for each listed character, and one for each other.

    Args:
        census: The names, with their usage noted.
        listed: The user's characters, who are never merged.
        scorer: The weights of `ALIASES`.
        answers: Whether it counts that someone answers to a name.
    """

    def __init__(self, census: Census, listed: Listed, scorer: Scorer, answers: bool = True):
        self._census, self._scorer, self._answers = census, scorer, answers
        self.people: list[Person] = []
        self._index: dict[str, dict[Alias, None]] = defaultdict(dict)
        self._owners: dict[Alias, Person] = {}
        self._sides: dict[Person, Side] = {}
        by_name = {alias.name: alias for alias in census.aliases}
        by_name |= {name: Alias(name) for name in listed.all - by_name.keys()}
        part_names(by_name.values(), census.language)
        for character, names in listed.names.items():
            own = [by_name[name] for name in names]
            taken = [alias for alias in own if alias in self._owners]
            self._enter(Person([a for a in own if a not in taken], character, taken))
        rest = [alias for alias in census.aliases if alias not in self._owners]
        for alias in sorted(rest, key=lambda a: (_stage(a), -a.count, a.offsets)):
            person = Person([alias])
            self._enter(person)
            self._settle(person, again=False)
        for person in sorted(self.people, key=lambda person: person.count):
            if person.aliases and not person.listed:
                self._settle(person, again=True)
        self.people = [person for person in self.people if person.aliases or person.listed]
        for person in self.people:
            # After "another John Smith", plain "John Smith" may be either.
            plain = (replace(a.name, namesake=0, age=None) for a in person.aliases)
            others = (by_name[name] for name in plain if name in by_name)
            person.shared += [alias for alias in others if alias not in person.aliases]

    def chances(self, person: Person, options: Candidates) -> list[float]:
        """The probability that `person` is each of the options. What is left is for nobody."""
        nobody = self._scorer.logit({})
        odds = [math.exp(min(30, self._scorer.logit(v) - nobody)) for v in options.values()]
        return [own / (1 + sum(odds)) for own in odds]

    def _enter(self, person: Person) -> None:
        self.people.append(person)
        for alias in person.aliases:
            self._owners[alias] = person
            for key in _index_keys(alias):
                bearers = self._index[key]
                if len(bearers) < COMPARED or person.listed:
                    bearers[alias] = None

    def _settle(self, person: Person, again: bool) -> None:
        """Join a person to the likeliest other, if that is likely enough."""
        options = self._options(person, again)
        if not options:
            return
        chances = dict(zip(options, self.chances(person, options), strict=True))
        best, *others = sorted(options, key=lambda other: -chances[other])
        nobody = max(0, 1 - sum(chances.values()))

        def fits(other: Person, least: float) -> bool:
            return chances[other] > least * (chances[other] + nobody)

        joined = fits(best, JOIN)
        if joined or (again and chances[best] >= DOUBT):
            one, other = (max(side.aliases, key=lambda a: a.count) for side in (person, best))
            why, stake = reasons(options[best], self._scorer), min(person.count, best.count)
            verdict = Verdict(one, other, joined, chances[best], why, stake)
            for side in (person,) if joined else (person, best):
                side.verdicts.append(verdict)
        if joined:
            for rival in () if again else others:
                rival.shared += person.aliases if fits(rival, DOUBT) else []
            self._owners |= dict.fromkeys(person.aliases, best)
            self._sides.pop(best)
            best.absorb(person)

    def _options(self, person: Person, again: bool) -> Candidates:
        """Those with a like name, and at the second look those whom the text ties to this one."""
        met = [
            other for a in person.aliases for key in _index_keys(a) for other in self._index[key]
        ]
        if again:
            ties = ((other, tie) for alias in person.aliases for other, tie in alias.ties.items())
            met += [other for other, tie in ties if "renamed" in tie or "linked" in tie]
            met += [other for alias in person.aliases for other in alias.answerers]
        options = {}
        for other in dict.fromkeys(self._owners[alias] for alias in met if alias in self._owners):
            sides = self._side(person), self._side(other)
            if other is not person and (found := evidence(*sides, self._census)):
                if not self._answers:
                    found |= {"answers": 0, "form of address": 0}
                options[other] = found | {"second look": again}
        like = [other for other in options if not UNLIKE & options[other].keys()]
        most = max((self._side(other).count for other in like), default=0)
        for other in like:
            options[other]["less known"] = math.log((most + 1) / (self._side(other).count + 1))
        return options

    def _side(self, person: Person) -> Side:
        if person not in self._sides:
            self._sides[person] = Side(person)
        return self._sides[person]


def merged(people: list[Person], groups: Iterable[Sequence[Alias]]) -> list[Person]:
    """The people, with the bearers of each group of aliases as one."""
    for group in groups:
        bearers = [person for person in people if not set(group).isdisjoint(person.aliases)]
        kept, *others = sorted(bearers, key=lambda person: not person.listed) or [Person()]
        for other in others:
            kept.absorb(other)
        people = [person for person in people if person not in others]
    return people


def _stage(alias: Alias) -> int:
    """Full names go first, as they tie the others together; bare surnames last."""
    if alias.given:
        return 0 if alias.surname else 1
    return 2 if alias.name.titles else 3


def _index_keys(alias: Alias) -> list[str]:
    """Keys under which a name meets those that have one of its words, or a form of one."""
    name = alias.name
    forms = [key for word in name.all_words for key in (word, word[:3], *sorted(main_forms(word)))]
    implied = alias.implied.words if alias.implied else ()
    return [" ".join(name.words), *forms, *implied, *sorted(acronyms_of(name.text))]
