"""Collections whose profiles have a known identity: marked ones, and ones made from raw text."""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from anaphora.collection.cluster import Cluster, relation, strands
from anaphora.collection.profile import Place, Profile, Topic, profiles
from anaphora.collection.rules import Rules
from anaphora.collection.words import known_words, usage
from anaphora.people.names.given_names import first_name_gender
from anaphora.people.names.proper import ProperName, proper_name
from benchmarks.across import Resolved, matches
from recipes.merges.texts import UNRELATED

NO_RULES = Rules()
LABELS = Path(__file__).parents[2] / "labels" / "names.tsv"
NAMESAKES = 0.35
"""The share of people who are given a name that others have too."""
SHORTENED = 0.06
"""The share of people's profiles that lose their full name."""
HOMONYMS = 0.15
"""The share of the other one-word names that are given to a second bearer."""


class Example(NamedTuple):
    """A collection to learn from."""

    profiles: list[Profile]
    identities: dict[Profile, Hashable]
    marked: bool
    """Whether its corpus gives the identities. Otherwise they are guessed from the names."""

    def outcome(self, one: Cluster, other: Cluster) -> bool | None:
        """Whether two clusters are one entity, if that is known."""
        ours, theirs = (
            Counter(filter(None, map(self.identities.get, cluster.members[:20])))
            for cluster in (one, other)
        )
        if not (ours and theirs):
            return None
        same = max(ours, key=ours.get) == max(theirs, key=theirs.get)
        alike = relation(one.full, other.full)
        if self.marked:
            # ECB+ leaves many a name unlinked, such as the FBI beside its full form.
            return None if not same and alike in ("same name", "acronym") else same
        return same if alike in ("same name", "surname", "given name") else None


class Labelled(NamedTuple):
    """Raw text, for some of whose pairs of similar names `labels/names.tsv` has the answer."""

    profiles: list[Profile]
    sources: dict[str, str]
    """The article that each document was cut from."""
    marked: bool = True

    def outcome(self, one: Cluster, other: Cluster) -> bool | None:
        """Whether two clusters are one entity, if that is known."""
        label = _labels().get(frozenset((one.full.key, other.full.key)))
        if label == "local":
            ours, theirs = ({self.sources[p.document] for p in c.members} for c in (one, other))
            return bool(ours & theirs)
        return label and label == "same"


@cache
def _labels() -> dict[frozenset[str], str]:
    rows = (line.split("\t") for line in LABELS.read_text("utf-8").splitlines())
    return {
        keys: label
        for label, *names in rows
        for personal in product((False, True), repeat=2)
        if len(keys := frozenset(n.key for n in map(proper_name, names, ("en", "en"), personal)))
        > 1
    }


def profiled(document: Resolved) -> Iterator[tuple[Profile, list[Place]]]:
    """The strands of a document's named entities, each with its mentions."""
    id, text = document.record["id"], document.record["text"]
    for whole, places in profiles(id, text, document.language, document.entities):
        for profile in strands(whole, NO_RULES):
            yield profile, [place for place in places if place.name in profile.names]


def marked(documents: Iterable[Resolved]) -> Example:
    """A collection of `across/`."""
    example = Example([], {}, True)
    for document in documents:
        known = {(m.start, m.end): identity for identity, m in matches(document) if m}
        for profile, places in profiled(document):
            example.profiles.append(profile)
            if votes := Counter(filter(None, (known.get((p.start, p.end)) for p in places))):
                example.identities[profile] = max(votes, key=votes.get)
    return example


def labelled(documents: Sequence[Resolved]) -> Labelled:
    """Raw text as it is."""
    sources = {document.record["id"]: document.record["source"] for document in documents}
    return Labelled([p for document in documents for p, _ in profiled(document)], sources)


def made(documents: Sequence[Resolved], chance: random.Random) -> Example:
    """Raw text in which one name is taken for one bearer, and some bearers are then renamed."""
    sources = {p: d.record["source"] for d in documents for p, _ in profiled(d)}
    fullest = {profile: Cluster(profile, NO_RULES).full for profile in sources}
    bearers = _bearers(sources, fullest)
    names = _new_names(bearers, fullest, chance)
    example = Example([], {}, False)
    for identity, own in bearers.items():
        for profile in own:
            old, name = fullest[profile], names.get(identity)
            if _is_full(old) and chance.random() < SHORTENED:
                name = [(name or old.person.words)[chance.choice((0, -1, -1, -1))].title()]
            elif name and old.person and not _is_full(old):
                name = name[-1:]
            profile = _renamed(profile, " ".join(name), old) if name else profile
            example.profiles.append(profile)
            example.identities[profile] = identity
    return example


def described(example: Example | Labelled, chance: random.Random) -> Example | Labelled:
    """The same with one name and a sentence or two for each profile, as `link_names` is given."""
    if isinstance(example, Labelled):
        short = [_entry(p, number, chance) for number, p in enumerate(example.profiles)]
        pairs = zip(short, example.profiles, strict=True)
        return Labelled(short, {new.document: example.sources[old.document] for new, old in pairs})
    identities = {
        _entry(profile, number, chance): identity
        for number, (profile, identity) in enumerate(example.identities.items())
    }
    return Example([*identities], identities, example.marked)


def _entry(profile: Profile, number: int, chance: random.Random) -> Profile:
    words = profile.description.split() + profile.nearby.split()
    terms = [*dict.fromkeys(words)][: chance.choice((0, 2, 4, 8, 8, 16, 16, 30))]
    names = sorted(set(profile.topic.names.split()).intersection(terms))
    topic = Topic(profile.topic.language, " ".join(terms), " ".join(names))
    name = Cluster(profile, NO_RULES).full.text
    type = profile.type if profile.type == "person" or number % 2 else None
    return Profile(str(number), "", type, None, {name: 1}, 1, "", "", topic)


def _bearers(
    sources: dict[Profile, str], fullest: dict[Profile, ProperName]
) -> dict[Hashable, list[Profile]]:
    """The profiles of each identity that a name makes plain."""
    in_source = defaultdict(set)
    for profile, source in sources.items():
        if _is_full(name := fullest[profile]):
            first, *_, last = name.person.words
            for word in first, last:
                in_source[source, word].add(first + last)
    bearers = defaultdict(list)
    for profile, source in sources.items():
        name, unrelated = fullest[profile], source.startswith(UNRELATED)
        identity, local = name.key, (source, name.key)
        if _is_full(name):
            identity = name.person.words[0] + name.person.words[-1]
        elif name.person:
            word = name.person.words[0]
            if len(full := in_source[source, word]) == 1:
                identity = min(full)
            elif first_name_gender(word, "en") or name.person.titles or usage(word).bearers:
                identity = local if unrelated or first_name_gender(word, "en") else None
        elif not name.place and all(usage(word).ordinary for word in name.words):
            identity = local if unrelated else name.key if name.words[1:] else None
        if identity:
            bearers[identity].append(profile)
    return bearers


def _new_names(
    bearers: dict[Hashable, list[Profile]],
    fullest: dict[Profile, ProperName],
    chance: random.Random,
) -> dict[Hashable, list[str]]:
    people = [i for i, own in bearers.items() if any(_is_full(fullest[p]) for p in own)]
    renamed = [i for i in people if chance.random() < NAMESAKES and len(bearers[i]) < 25]
    # The subjects of pages come together, as they do in a search for a name.
    renamed.sort(key=lambda i: max(profile.mentions for profile in bearers[i]) * chance.random())
    names = {}
    while renamed:
        name = [chance.choices(*_name_parts(given))[0] for given in (True, False)]
        for _ in range(min(len(renamed), chance.choice((2, 2, 2, 3, 5, 8, 15, 25)))):
            names[renamed.pop()] = name
    lone = {i: fullest[p] for i, (p, *_) in bearers.items() if isinstance(i, str)}
    words = [i for i, n in lone.items() if len(n.words) == 1 and not (n.place or n.person)]
    chance.shuffle(words)
    for first, second in zip(words[::2], words[1::2], strict=False):
        if chance.random() < HOMONYMS:
            names[second] = [lone[first].text]
    return names


@cache
def _name_parts(given: bool) -> tuple[list[str], list[int]]:
    """First names or surnames, each with the number of pairs of people who share it."""
    words = [
        word
        for word in known_words()
        if len(word) > 3 and usage(word).bearers and not usage(word).ordinary
        if bool(first_name_gender(word, "en")) == given
    ]
    return [word.title() for word in words], [usage(word).bearers ** 2 for word in words]


def _is_full(name: ProperName) -> bool:
    return bool(name.person and name.person.words[1:])


def _renamed(profile: Profile, name: str, old: ProperName) -> Profile:
    """The profile under another name, with no trace of the old one in its context."""

    def less(terms: str) -> str:
        return " ".join(term for term in terms.split() if term not in (*old.words, old.key))

    topic = profile.topic._replace(terms=less(profile.topic.terms), names=less(profile.topic.names))
    # Namesakes have one gender, as a rule.
    return replace(profile, names={name: sum(profile.names.values())}, topic=topic, gender=None)
