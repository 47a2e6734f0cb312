"""The decision whether two clusters are one entity: its features, and its reason in words."""

import math

from anaphora.collection.cluster import SAMPLE, Cluster, excludes, relation
from anaphora.collection.context import CHANNELS, Context
from anaphora.collection.regions import MARK, are_apart
from anaphora.collection.spelling import EQUAL, OF_SPELLING, PARTS, Features, of_spelling
from anaphora.collection.words import usage
from anaphora.fitted import Feature, Task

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
    Feature("subject", 4, 1),
    Feature("both described", -0.5, -1),
    Feature("prominence", 0, -1),
    Feature("length of context", 0, -1),
    Feature("namesakes", -0.5, -1),
    Feature("smaller cluster"),
    Feature("larger cluster"),
)
_OF_PERSON = {feature.name: f"person: {feature.name}" for feature in _OF_CONTEXT}
_OF_OTHER_NAME = {channel: f"other name: {channel}" for channel in CHANNELS}

MERGES = Task(
    "merges",
    [
        *(Feature(name, prior) for name, (prior, _) in _RELATIONS.items()),
        Feature("shared alias", 2, 1),
        Feature("rival aliases", -1, -1),
        *OF_SPELLING,
        Feature("other type", -1, -1),
        Feature("person and place", -1, -1),
        Feature("other type, other name", -1, -1),
        Feature("other type, unknown name", 1.5, 1),
        Feature("two kinds of thing", 0.5, 1),
        Feature("part names a place", -1, -1),
        Feature("acronym of no organization", -0.5, -1),
        Feature("short name's own documents", 0, -1),
        Feature("other gender", -2, -1),
        Feature("one chain", 3, 1),
        Feature("one chain, often", 1.5, 1),
        Feature("two chains", -4, -1),
        Feature("two chains of one name", -1),
        Feature("other language", 1, 1),
        *_OF_CONTEXT,
        *(Feature(_OF_PERSON[f.name], f.prior / 2, f.sign) for f in _OF_CONTEXT),
        *(Feature(name, 1, 1) for name in _OF_OTHER_NAME.values()),
    ],
)


def name_features(one: Cluster, other: Cluster) -> Features | None:
    """What names, types and documents say of two clusters, or None if they rule a merge out."""
    a, b = one.full, other.full
    found = relation(a, b)
    if excludes(a, b) or _told_apart(one, other) or _told_apart(other, one):
        return None
    if found in EQUAL and are_apart(one.regions, other.regions, bool(a.place)):
        return None
    personal = "person" in (one.type, other.type) and "place" not in (one.type, other.type)
    features = of_spelling(a, b, personal, one.members[0].topic.language).copy()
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
    if found not in EQUAL:
        short, long = sorted((one, other), key=lambda cluster: len(cluster.full.key))
        features["part names a place"] = found in PARTS and short.type == "place"
        firm = long.type in (None, "organization")
        features["acronym of no organization"] = found == "acronym" and not firm
        alone = min(len(short.members), SAMPLE) - len(together)
        if found != "acronym" and not features.get("added trade"):
            features["short name's own documents"] = math.log(max(1, alone))
    if one.type and other.type and one.types.keys().isdisjoint(other.types):
        features["other type" if found == "same name" else "other type, other name"] = 1
        features["two kinds of thing"] = {one.type, other.type}.isdisjoint(("person", "place"))
        # The engine mistypes unknown names, but it can tell Mr Washington from the city.
        last = usage(a.words[-1])
        known = last.bearers > 2 and found == "same name"
        features["other type, unknown name"] = found == "same name" and not (known or last.ordinary)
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
        # So have any two entities of one document: this much of the cosine is owed to those.
        shared = min(1, features.get("two chains", 0) + features["one chain"])
        shared *= math.sqrt(sizes[0] / sizes[1])
        own |= {channel: own[channel] * (1 - shared) for channel in CHANNELS}
    if "person" not in features and features.keys().isdisjoint(EQUAL):
        # A town and its airport occur in like contexts, so these say less of two names.
        features |= {_OF_OTHER_NAME.get(name, name): value for name, value in own.items()}
        return
    # A document's topic describes an entity as far as the document is about it.
    own["subject"] = own["topic"] * own.get("prominence", 0) / 3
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
    elif words:
        shown = dict.fromkeys(word.lstrip(MARK) for word in words)
        parts.append(f"both occur with {', '.join(shown)}")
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
