"""Whether two sets of names are one person's: the evidence that the fitted scorer weighs."""

import math
import re
from collections import defaultdict
from itertools import pairwise, product

from anaphora.fitted import Feature, Scorer, Task
from anaphora.fitted.scorer import Values
from anaphora.lang import word_lists
from anaphora.model import Language
from anaphora.people.names.census import Census
from anaphora.people.names.given_names import listed_together, same_given_name
from anaphora.people.names.likeness import are_alike, are_namesakes, is_pet_form, likeness
from anaphora.people.names.person import OFTEN, has_title
from anaphora.people.names.side import STEP, Side
from anaphora.people.names.titles import of_kind, rival_titles, titles
from anaphora.people.names.usage import SCENE

_SPELLING = {
    Feature("full name", 5): "the same full name",
    Feature("shorter name", 3): "one name is part of the other",
    Feature("given name", 3): "the same given name",
    Feature("other surname", -3): "the same given name",
    Feature("surname", 3): "the same surname",
    Feature("titled surname", 1): "the same surname",
    Feature("some word", 0): "a word in common",
    Feature("titled word", -3): "a word in common",
    Feature("like full name", 0): "one surname, and given names that are alike",
    Feature("like given name", -2): "given names that are alike",
    Feature("initials", 1): "initials that fit",
    Feature("given name or surname", -4): "a given name and a surname",
    Feature("unrelated", -6): "",
}
"""How two sides are alike in spelling. Exactly one of these holds."""
_FOR = {
    Feature("same title", 2, 1): "the same title",
    Feature("title of full name", 0.5, 1): "the same title",
    Feature("same gender", 0.5, 1): "the same gender",
    Feature("marriage", 2, 1): "a surname that marriage may have changed",
    Feature("has a husband", 2, 1): "she has a husband",
    Feature("family name", 1, 1): "relatives have that surname",
    Feature("title in common", 1, 1): "the same title",
    Feature("renamed", 6, 1): "the text gives one as a name for the other",
    Feature("linked", 1, 1): "the model links them",
    Feature("pull", 0.5, 1): "one draws the other strongly",
    Feature("near", 1, 1): "they share scenes",
    Feature("nearer than chance", 1, 1): "one is seldom used without the other",
    Feature("introduced", 0.5, 1): "they are first used together",
    Feature("answers", 2, 1): "one answers when the other is called",
    Feature("form of address", 3, 1): "one is a form of address that the other answers to",
}
_AGAINST = {
    "pet name": -1,
    "clipped name": -1,
    "rival titles": -2,
    "rival titles often": -1,
    "wife and daughter": -2,
    "rank or not": -2,
    "other crown": -7,
    "other gender": -5,
    "other pronouns": -3,
    "other age": -8,
    "elder": -3,
    "other given name": -2,
    "other family": -1,
    "woman by surname": -2,
    "husband or father": -5,
    "wife or not": -1,
    "office or not": -2,
    "parent or not": -1,
    "adult or child": -3,
    "younger sister": -4,
    "together": -2,
    "together and formal": -3,
    "paired": -3,
    "kin": -3,
    "talk": -4,
    "hearsay": -2,
    "relative": -1,
    "has such a parent": -2,
    "has children": -1,
    "before a child": -1,
    "kept apart": -0.5,
    "apart in brief": -1,
    "kin in brief": -1,
    "never near": -4,
    "less known": -0.5,
    "narrated in two ways": -0.5,
    "pet name beside a title": -1,
}
ALIASES = Task(
    "aliases",
    [
        *_SPELLING,
        *_FOR,
        *(Feature(name, prior, -1) for name, prior in _AGAINST.items()),
        *("mister", "miss", "second look", "candidate"),
    ],
)
"""A choice among the people whose name it may be, and nobody, who has no features."""

UNLIKE = {"given name or surname", "unrelated", "like given name"}
"""The spellings that give no reason by themselves to compare two names."""
_BRIEF = 500
"""Characters. The features of a short text count half at this length."""
_BY_GIVEN_NAME = ("full name", "given name", "other surname")
_NEW = {
    "mister": "husbands",
    "miss": "unmarried",
    "wife or not": "married",
    "office or not": "offices",
    "parent or not": "kin",
    "rank or not": "ranks",
}
"""The feature for each kind of title that comes with a surname and is new to its bearer."""


def evidence(ours: Side, theirs: Side, census: Census) -> dict[str, float] | None:
    """The features of `ALIASES` for two sides.

    Returns None if they cannot be one person's, or nothing suggests that they are.
    """
    ties: dict[str, float] = defaultdict(float)
    for one, other in product(ours.aliases, theirs.aliases):
        for kind, amount in one.ties.get(other, {}).items():
            ties[kind] += amount
    kind, answered = likeness(ours, theirs), ours.answers(theirs) or theirs.answers(ours)
    if kind in UNLIKE and not (ties["renamed"] or ties["linked"] or answered):
        return None
    few, many = sorted((ours.count, theirs.count))
    # A name that is this rare may be a slip of the author's or of the engine's.
    slip = few < OFTEN and 10 * few < many
    if len(ours.titled_genders | theirs.titled_genders) > 1 or are_namesakes(ours, theirs, slip):
        return None
    values = {kind: 1.0, "candidate": 1.0, **_of_names(kind, ours, theirs)}
    values |= _of_titles(ours, theirs, census.language)
    if values["rival titles"] and kind.startswith("titled") and not ties["renamed"]:
        return None
    if values["other age"] and not slip:
        return None
    # A bare surname is a man's, unless its pronouns or the engine say otherwise.
    if "husband or father" in values and not (slip or ties["linked"]):
        return None
    if ours.count and theirs.count:
        values |= _of_ties(kind, ties, ours, theirs)
        values |= _of_places(kind, ours, theirs, len(census.text))
        values |= _of_answers(kind, ours, theirs)
        if kind == "titled surname" and "same title" not in values:
            values |= _of_meeting(ours, theirs, ties, census)
    return values


def reasons(values: Values, scorer: Scorer) -> tuple[str, ...]:
    """In plain words, how two sides are spelt alike, and what else speaks most for a merge."""
    spelt = [words for feature, words in _SPELLING.items() if feature.name in values]
    gains: dict[str, float] = defaultdict(float)
    for feature, words in _FOR.items():
        gains[words] += values.get(feature.name, 0) * scorer.by_name[feature.name]
    best = sorted((w for w in gains if gains[w] > 0.3), key=lambda w: -gains[w])
    return tuple(filter(None, [*spelt, *best[:3]]))


def _of_names(kind: str, ours: Side, theirs: Side) -> dict[str, float]:
    genders = {ours.gender, theirs.gender}
    values: dict[str, float] = {
        "same gender": len(genders) == 1 and None not in genders,
        "other gender": genders == {"Masc", "Fem"},
        "other pronouns": None in genders
        and {ours.likely_gender, theirs.likely_gender} == {"Masc", "Fem"},
        "other age": len(ours.ages | theirs.ages) > 1 and ours.ages.isdisjoint(theirs.ages),
        "marriage": kind == "other surname" and genders - {None} == {"Fem"},
    }
    if ours.usual_givens and theirs.usual_givens:
        one, other = (max(side.givens, key=side.givens.__getitem__) for side in (ours, theirs))
        if one != other and (listed_together(one, other) or is_pet_form(one, other)):
            values["pet name"] = 1
        elif one != other and same_given_name(one, other):
            values["clipped name"] = kind == "given name"
        elif one != other:
            values["other given name"] = not are_alike(one, other)
    if ours.usual_surnames and theirs.usual_surnames:
        values["other family"] = ours.usual_surnames.isdisjoint(theirs.usual_surnames)
    formal, informal = (theirs, ours) if ours.usual_givens else (ours, theirs)
    if kind == "surname":
        bare, fuller = (theirs, ours) if ours.titles or ours.usual_givens else (ours, theirs)
        if fuller.gender == "Fem" and bare.likely_gender != "Fem":
            # If it is often used, pronouns would have shown that it is a woman's.
            often = 1 + math.log(max(1, bare.count)) / 2
            his = fuller.titles or bare.likely_gender
            values["husband or father" if his else "woman by surname"] = often
    elif kind == "titled surname":
        values |= _of_family(formal, informal)
    elif kind == "given name or surname":
        values["title in common"] = not ours.titles.keys().isdisjoint(theirs.titles)
        if not informal.family.isdisjoint(formal.usual_surnames):
            values |= {"family name": 1, **_of_family(formal, informal)}
    return values


def _of_titles(ours: Side, theirs: Side, language: Language) -> dict[str, float]:
    both = ours.titles + theirs.titles
    odd = ours.titles.keys() ^ theirs.titles.keys()
    # In French a colonel or a doctor is also monsieur.
    beside = word_lists(language, "names")["beside_offices"] if of_kind("offices", both) else set()
    rivals = rival_titles(ours.claims - beside, theirs.claims - beside)
    often = min(max(side.titles.values(), default=1) for side in (ours, theirs))
    return {
        "rival titles": rivals,
        "rival titles often": rivals * math.log(often),
        "wife and daughter": rivals and bool(of_kind("unmarried", odd)),
        "other crown": bool(of_kind("crowns", odd))
        and ours.surnames.keys() != theirs.surnames.keys(),
    }


def _of_family(formal: Side, other: Side) -> dict[str, float]:
    """What tells which of a family a title and their surname mean."""
    own = formal.usual_titles
    alike = [alias for alias in other.aliases if alias.surname and own & {*alias.name.titles}]
    new = own - other.usual_titles if other.usual_givens else set()
    values: dict[str, float] = {name: bool(of_kind(kind, new)) for name, kind in _NEW.items()}
    if alike:
        values["title of full name" if all(alias.given for alias in alike) else "same title"] = 1
    if new and not values["miss"]:
        values["adult or child"] = other.uses["child"] / (other.uses["described"] + 0.5)
    if other.usual_givens and not of_kind("unmarried", own):

        def rate(side: Side, relative: str) -> float:
            return min(1.5, side.uses[relative] / (side.count + 1) ** 0.7)

        parent = "mother" if formal.gender == "Fem" else "father"
        values["has such a parent"] = max(0, rate(other, parent) - rate(formal, parent))
        values["has children"] = max(0, rate(formal, "offspring") - rate(other, "offspring"))
        values["before a child"] = rate(formal, "before a child")
        values["has a husband"] = rate(other, "husband") if of_kind("married", own) else 0
        older = formal.uses["old"] - other.uses["old"]
        values["elder"] = math.sqrt(max(0, older) / (formal.count + 1))
    # Plain Miss Hale is the eldest daughter, so hardly one who is often Miss Ada.
    if of_kind("unmarried", own):
        named = sum(a.count for a in other.aliases if a.given and has_title("unmarried", a))
        values["younger sister"] = named / (named + OFTEN) * (1 + math.log1p(formal.count)) / 4
    return values


def _of_ties(kind: str, ties: dict[str, float], ours: Side, theirs: Side) -> dict[str, float]:
    least = min(ours.count, theirs.count)

    def rate(tie: str) -> float:
        """Grows with the tie's share of the uses, and faster if there are many."""
        return min(1.5, ties[tie] / (least + 1) ** 0.7)

    later = max(ours.first, theirs.first, key=lambda alias: alias.offsets[0])
    earlier = theirs if later is ours.first else ours
    in_view = earlier.scenes >> later.offsets[0] // STEP & 1
    formal = kind == "titled surname" or kind in UNLIKE
    return {
        "together and formal" if formal else "together": rate("together"),
        **{tie: rate(tie) for tie in ("paired", "kin", "talk", "hearsay", "relative")},
        "renamed": min(ties["renamed"], 2) / (1 + ties["together"] / 4),
        # One slip stays in a chain to its end, so links tell less of names that are often used.
        "linked": bool(ties["linked"]) / math.sqrt(least),
        "pull": math.log1p(min(ties["pull"], 20)) / math.sqrt(least),
        "kept apart": in_view * later.uses["heard"] * (not ties["linked"]),
        "pet name beside a title": (kind in _BY_GIVEN_NAME and _differ(ours, theirs))
        * math.log1p(min(ours.narrated(True), theirs.narrated(True))),
        # A narrator may call one man Tom and Hale, but seldom Tom and Mr. Hale.
        "narrated in two ways": (kind == "titled surname")
        * math.log1p(max(min(ours.narrated(g), theirs.narrated(not g)) for g in (True, False))),
    }


def _of_meeting(
    ours: Side, theirs: Side, ties: dict[str, float], census: Census
) -> dict[str, float]:
    """What a short text has to go by: the network's link, and whether it speaks of a family."""
    brief = 4 * _BRIEF / (_BRIEF + len(census.text))
    early, late = sorted(side.first.offsets[0] for side in (ours, theirs))
    around = census.text[max(0, early - _BRIEF // 5, late - _BRIEF) : late + _BRIEF // 5]
    lists = word_lists(census.language, "cast")
    kin = (lists["kin"] | lists["children"]) - lists["husband"] - lists["wife"]
    # Le père Roux is nobody's father.
    pairs = pairwise([*re.findall(r"\w+|[^\w\s]", around), ""])
    words = [word.lower() for word, after in pairs if not (word in titles() and after.istitle())]
    return {
        "apart in brief": brief * bool(ours.uses["heard"] and not ties["linked"]),
        "kin in brief": brief * any(word.removesuffix("s") in kin or word in kin for word in words),
    }


def _of_answers(kind: str, ours: Side, theirs: Side) -> dict[str, float]:
    """Whether one side answers to the other, which is said more often than it is narrated."""
    other, called = sorted((ours, theirs), key=lambda side: side.uses["spoken"] / side.count)
    spoken = called.uses["spoken"] / called.count - other.uses["spoken"] / other.count
    answers = other.answers(called)
    share = answers / (sum(alias.answerers.total() for alias in called.aliases) + 2)
    return {
        "answers": share,
        "form of address": (kind in UNLIKE) * share * spoken * math.log1p(min(answers, 20)),
    }


def _differ(ours: Side, theirs: Side) -> bool:
    """Whether their most used names differ in form and in title: *Kitty*, *Lady Catherine*."""
    one, other = (max(side.aliases, key=lambda alias: alias.count) for side in (ours, theirs))
    return one.given != other.given and one.name.titles != other.name.titles


def _of_places(kind: str, ours: Side, theirs: Side, length: int) -> dict[str, float]:
    rarer, commoner = sorted((ours, theirs), key=lambda side: side.count)
    places = rarer.places.bit_count()
    near = (rarer.places & commoner.scenes).bit_count() / places
    chance = min(1, commoner.scenes.bit_count() * STEP / length)
    return {
        "near": near,
        # One passing Mary King does not make every Mary hers.
        "never near": not near and kind == "given name" and not (ours.listed or theirs.listed),
        "nearer than chance": (near - chance) * math.log1p(min(places, 20)),
        "introduced": abs(ours.first.offsets[0] - theirs.first.offsets[0]) < SCENE,
    }
