"""The decision whether two clusters are one entity: its features, and its reason in words."""

import math
from functools import lru_cache

from anaphora.collection.cluster import SAMPLE, Cluster, excludes, relation
from anaphora.collection.context import CHANNELS, Context
from anaphora.collection.words import usage
from anaphora.fitted import Feature, Task
from anaphora.people.names.given_names import first_name_gender
from anaphora.people.names.name import Name
from anaphora.people.names.proper import ProperName

_RELATIONS = {
    "same name": (2, "they have the same name"),
    "same place": (2, "both are names of one place"),
    "other forenames": (1.5, "the surname is the same and the forenames agree"),
    "other order": (1.5, "the same words stand in another order"),
    "initials": (0, "the surname is the same and the initials agree"),
    "other spelling": (-1, "the names sound alike"),
    "acronym": (1, "one is an acronym of the other"),
    "surname": (1, "one is the other's surname"),
    "given name": (-1, "one is the other's first name"),
    "first words": (-1, "one name begins the other"),
    "last words": (-2, "one name ends the other"),
    "some words": (-1, "one name has all the words of the other"),
    "unlike names": (-4, "the names differ"),
}
_OF_CONTEXT = (
    *(Feature(channel, 2, 1) for channel in CHANNELS),
    Feature("both described", -0.5, -1),
    Feature("prominence", 0, -1),
    Feature("length of context", 0, -1),
    Feature("namesakes", -0.5, -1),
    Feature("smaller cluster"),
    Feature("larger cluster"),
)
_OF_PERSON = {feature.name: f"person: {feature.name}" for feature in _OF_CONTEXT}

MERGES = Task(
    "merges",
    [
        *(Feature(name, prior) for name, (prior, _) in _RELATIONS.items()),
        Feature("shared alias", 2, 1),
        Feature("rival aliases", -1, -1),
        Feature("other legal form", -3, -1),
        Feature("known place", 2, 1),
        Feature("longer than a known place", -3, -1),
        Feature("unlike a known place", -3, -1),
        Feature("added place", 1),
        Feature("added legal form", 1, 1),
        Feature("added number", -1, -1),
        Feature("added name", -1, -1),
        Feature("short acronym", -1, -1),
        Feature("one word"),
        Feature("ordinary words", -1, -1),
        Feature("one ordinary word", -1, -1),
        Feature("rarity", 1, 1),
        Feature("person", -1),
        Feature("person: one word", -1),
        Feature("first name alone", -2, -1),
        Feature("common surname", -0.5, -1),
        Feature("common first name", -0.2, -1),
        Feature("common lone name", -0.5, -1),
        Feature("unknown lone name", 1, 1),
        Feature("other type", -1, -1),
        Feature("person and place", -1, -1),
        Feature("other type, other name", -1, -1),
        Feature("other gender", -2, -1),
        Feature("one chain", 3, 1),
        Feature("one chain, often", 1.5, 1),
        Feature("two chains", -4, -1),
        Feature("two chains of one name", -1),
        Feature("other language", 1, 1),
        *_OF_CONTEXT,
        *(Feature(_OF_PERSON[f.name], f.prior / 2, f.sign) for f in _OF_CONTEXT),
    ],
)

Features = dict[str, float]


def name_features(one: Cluster, other: Cluster) -> Features | None:
    """What names, types and documents say of two clusters, or None if they rule a merge out."""
    a, b = one.full, other.full
    found = relation(a, b)
    if excludes(a, b) or _told_apart(one, other) or _told_apart(other, one):
        return None
    personal = "person" in (one.type, other.type) and "place" not in (one.type, other.type)
    features = _of_names(a, b, personal, one.members[0].topic.language).copy()
    chains = {p.document: p.entity for p in one.members[:SAMPLE]}
    together = [
        chains[p.document] == p.entity for p in other.members[:SAMPLE] if p.document in chains
    ]
    sizes = sorted(min(len(cluster.members), SAMPLE) for cluster in (one, other))
    if together:
        linked = sum(together)
        features["one chain"] = min(1, linked / sizes[0])
        features["one chain, often"] = math.log(linked or 1)
        apart = "two chains of one name" if found == "same name" else "two chains"
        features[apart] = min(1, (len(together) - linked) / sizes[0])
    if found != "same name":
        shared = _shared_alias(one, other)
        pairs = [(x, y) for x in one.names() for y in other.names() if x.words[1:] and y.words[1:]]
        if not (found or shared or any(together)) or any(excludes(x, y) for x, y in pairs):
            return None
        features["shared alias"] = shared
        features["rival aliases"] = bool(found) and not all(relation(x, y) for x, y in pairs)
    if one.type and other.type and one.types.keys().isdisjoint(other.types):
        features["other type" if found == "same name" else "other type, other name"] = 1
        # The engine mistypes unknown names, but it can tell Mr Washington from the city.
        known = usage(a.words[-1]).bearers > 2 and found == "same name"
        features["person and place"] = {one.type, other.type} == {"person", "place"}
        if known and features["person and place"] and len(a.words) == 1:
            return None
    if personal and one.gender * other.gender < 0:
        features["other gender"] = 1
    return features


def add_context(
    features: Features, one: Cluster, other: Cluster, a: Context, b: Context, namesakes: int
) -> None:
    """Add what the contexts say, where `namesakes` clusters with the name of `other` compete."""
    own: Features = dict(zip(CHANNELS, map(math.sqrt, a.likeness(b)), strict=True))
    sizes = sorted((min(len(one.members), SAMPLE), min(len(other.members), SAMPLE)))
    own["namesakes"] = math.log(namesakes)
    own["smaller cluster"], own["larger cluster"] = map(math.log, sizes)
    if one.members[0].topic.language != other.members[0].topic.language:
        features["other language"] = 1
    else:
        # The more that is said of both, the more it means if little of it is the same.
        own["both described"] = bool(a.vectors[0] and b.vectors[0])
        own["prominence"] = math.log(min(one.mentions, other.mentions, 20))
        own["length of context"] = min(len(a.vectors[1]), len(b.vectors[1]), 60) / 30
    if "unlike names" in features and not features["shared alias"]:
        # Two rivals in one trade have the same context.
        own |= dict.fromkeys(CHANNELS, 0)
    elif "one chain" in features:
        # So have any two entities of one document.
        shared = min(1, features.get("two chains", 0) + features["one chain"])
        own |= {channel: own[channel] * (1 - shared) for channel in CHANNELS}
    features |= own
    if "person" in features:
        features |= {_OF_PERSON[name]: value for name, value in own.items()}


def reason(features: Features, words: list[str]) -> str:
    """Why two clusters were merged, given the words that their contexts share."""
    parts = [next(_RELATIONS[name][1] for name in features if name in _RELATIONS)]
    if features.get("one chain"):
        parts.append("a document calls one entity by both")
    elif features.get("shared alias"):
        parts.append("they have another name in common")
    if features.get("two chains of one name") == 1:
        parts.append("they are in the same document")
    elif words and not features.get("one chain"):
        parts.append(f"both occur with {', '.join(words)}")
    return "; ".join(parts)


def _told_apart(one: Cluster, other: Cluster) -> bool:
    return bool(one.namesakes) and any(p.document in one.namesakes for p in other.members[:SAMPLE])


def _shared_alias(one: Cluster, other: Cluster) -> float:
    """The share of their profiles that have a name in common. A bare surname does not count."""
    shares = (
        min(support / len(one.members), other.aliases[key].support / len(other.members))
        for key, (name, support) in one.aliases.items()
        if key in other.aliases and not (name.person and len(name.person.words) < 2)
    )
    return max(shares, default=0.0)


@lru_cache(maxsize=1 << 14)
def _of_names(a: ProperName, b: ProperName, personal: bool, language: str) -> Features:
    found = relation(a, b)
    features: Features = {found or "unlike names": 1}
    if a.legal_form and b.legal_form and a.legal_form != b.legal_form:
        features["other legal form"] = 1
    if not found:
        return features | {"unlike a known place": bool(a.place or b.place)}
    short, long = sorted((a, b), key=lambda name: (len(name.words), len(name.key)))
    if found in ("first words", "last words", "some words"):
        added = [word for word in long.words if word not in short.words]
        places = [word for word in added if word != word.lower()]
        features["longer than a known place"] = bool(short.place)
        features["added legal form"] = bool(long.legal_form and not short.legal_form)
        features["added place"] = added == places
        features["added number"] = any(map(str.isdigit, "".join(added)))
        names = (word for word in added if word.isalpha() and word not in places)
        features["added name"] = not all(usage(word).ordinary for word in names)
    elif found == "acronym":
        features["short acronym"] = len(short.key) < 3
    if short.place and found in ("same name", "same place") and not (a.person or b.person):
        features["known place"] = 1
    elif personal and (person := _as_person(short, a, b)):
        words = person.words
        first, last = usage(words[0]), usage(words[-1])
        features["person"] = 1
        if words[1:]:
            features["common first name"] = math.log1p(first.bearers)
            features["common surname"] = math.log1p(last.bearers)
        else:
            given = bool(first_name_gender(words[0], language))
            features["person: one word"], features["first name alone"] = 1, given
            features["common lone name"] = math.log1p(last.bearers)
            features["unknown lone name"] = not (given or last.bearers or person.titles)
            features["one ordinary word"] = last.ordinary
    else:
        usages = [usage(word) for word in short.words]
        marked = short.acronym or (a.legal_form and b.legal_form)
        ordinary = all(each.ordinary for each in usages) and not marked
        features["one word"] = len(usages) == 1
        features["ordinary words"] = ordinary
        features["one ordinary word"] = ordinary and len(usages) == 1
        features["rarity"] = min(sum(each.rarity for each in usages), 15) / 10
    return {name: value for name, value in features.items() if value}


def _as_person(short: ProperName, a: ProperName, b: ProperName) -> Name | None:
    """The shorter name's parts, if both are people's or the one is plainly a person's full name."""
    if a.person and b.person:
        return short.person
    person = a.person or b.person
    return person if person and person.usual_gender and len(short.words) > 1 else None
