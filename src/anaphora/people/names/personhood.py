"""Whether a name is a person's or a place's: the evidence that the fitted scorer weighs."""

import math

from anaphora.fitted import Feature, Scorer, Task
from anaphora.model import Language
from anaphora.people.names.census import Alias, Census
from anaphora.people.names.frequencies import lower_share

PERSONS = Task(
    "persons",
    [
        Feature("typed", 3, 1),
        Feature("typed often", 0.5, 1),
        Feature("title", 1, 1),
        Feature("first name", 1, 1),
        Feature("speaks", 1, 1),
        Feature("called", 1, 1),
        Feature("he or she", 1, 1),
        Feature("within", -3, -1),
        Feature("toward", -1, -1),
        Feature("never taken up", -2, -1),
        Feature("ordinary words", -1, -1),
    ],
)


def keep_people(census: Census, scorer: Scorer) -> None:
    """Take out of a census the names that are more likely no person's."""
    census.keep(lambda alias: scorer.logit(personhood(alias, census.language)) >= 0)


def personhood(alias: Alias, language: Language) -> dict[str, float]:
    """The features of `PERSONS` for a name that the text uses."""
    name, uses, count = alias.name, alias.uses, alias.count
    typed = 2 * alias.beings / count - 1
    pronouns = alias.pronouns["Masc"] + alias.pronouns["Fem"]
    personal = pronouns + uses["says"] + count * bool(name.titles)
    placed = (uses["within"] + uses["toward"]) / (count + 1)
    return {
        "typed": typed,
        "typed often": typed * math.log(min(count, 20)),
        "title": bool(name.titles),
        "first name": bool(name.usual_gender),
        "speaks": math.log1p(uses["says"]),
        "called": uses["called"] / (count + 1),
        "he or she": pronouns / (count + 1),
        "within": uses["within"] / (count + 1),
        "toward": uses["toward"] / (count + 1),
        "never taken up": placed * max(0, math.log(count / (1 + 8 * (personal + uses["called"])))),
        "ordinary words": 0 if name.titles else lower_share(name.words[-1], language),
    }
