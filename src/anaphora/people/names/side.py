"""What one person's names and their uses add up to, when they are compared with another's."""

import math
from collections import Counter
from functools import cached_property

from anaphora.people.names.census import Alias
from anaphora.people.names.person import OFTEN, Person
from anaphora.people.names.titles import of_kind
from anaphora.people.names.usage import SCENE

STEP = SCENE // 3
_STRAY = 40
"""A title or a given name that is in fewer than one of so many uses may be a slip."""


class Side:
    """What a person's names add up to. It is made anew when they gain one."""

    def __init__(self, person: Person) -> None:
        aliases = self.aliases = tuple(person.aliases)
        self.count, self.gender, self.listed = person.count, person.gender, bool(person.listed)
        self.givens, self.surnames, self.titles = Counter[str](), Counter[str](), Counter[str]()
        for alias in aliases:
            # A name that only the user's list has is as good as a usual one.
            count = alias.count or OFTEN
            self.givens.update({alias.given: count} if alias.given else {})
            for surname in filter(None, (alias.surname, alias.name.second_surname)):
                self.surnames[surname] += count
            self.titles.update(dict.fromkeys(alias.name.titles, count))
        least = min(OFTEN, self.count // _STRAY)
        known = {alias.given for alias in aliases if alias.name.usual_gender}
        self.usual_givens = {g for g, count in self.givens.items() if count >= least or g in known}
        self.usual_surnames = {word for word, count in self.surnames.items() if count >= least}
        self.usual_titles = {title for title, count in self.titles.items() if count >= least}
        plain = {title for alias in aliases if not alias.given for title in alias.name.titles}
        self.claims = self.usual_titles - (of_kind("offices", self.titles) - plain)
        """The titles that may tell them from another. *Dr. Alan Reed* is also *Mr. Reed*."""
        self.words = {word for alias in aliases for word in alias.name.all_words if len(word) > 1}
        self.titled_genders = {alias.name.gender for alias in aliases} - {None}
        self.ages = {alias.name.age for alias in aliases} - {None}

    @cached_property
    def likely_gender(self) -> str | None:
        """Their gender, or else that of most of the few pronouns that take them up."""
        lead = sum(alias.pronouns["Fem"] - alias.pronouns["Masc"] for alias in self.aliases)
        return self.gender or ("Fem" if lead > 0 else "Masc" if lead else None)

    @cached_property
    def first(self) -> Alias:
        """The name that the text uses first."""
        return min(self.aliases, key=lambda alias: alias.offsets[0] if alias.count else math.inf)

    @cached_property
    def uses(self) -> Counter[str]:
        """The sum of their names' `uses`."""
        return sum((alias.uses for alias in self.aliases), Counter())

    def narrated(self, given: bool) -> int:
        """Their uses in narration of a `given` name alone, or else of a surname alone."""
        own = (a for a in self.aliases if not (a.surname if given else a.given))
        return sum(alias.count - alias.uses["spoken"] for alias in own)

    def answers(self, called: "Side") -> int:
        """How often they speak next to a speech that calls the other side."""
        return sum(a.answerers.get(own, 0) for a in called.aliases for own in self.aliases)

    @cached_property
    def family(self) -> set[str]:
        """The surnames of those whom the text calls their kin."""
        ties = (pair for alias in self.aliases for pair in alias.ties.items())
        return {a.surname for a, tie in ties if a.surname and ("kin" in tie or "relative" in tie)}

    @cached_property
    def places(self) -> int:
        """A bit for each third of a scene, set where they are named."""
        return sum(1 << at for at in {at // STEP for a in self.aliases for at in a.offsets})

    @cached_property
    def scenes(self) -> int:
        """Those bits, and the two on each side of them."""
        near = self.places | self.places << 1 | self.places >> 1
        return near | near << 1 | near >> 1
