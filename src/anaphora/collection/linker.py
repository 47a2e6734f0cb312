"""Groups profiles into entities.

Clusters are compared as wholes, by their fullest names and their summed contexts, so one bad link
cannot chain two entities: once *Smith* has joined *John Smith*, it no longer fits *Jane Smith*.
Surer merges come first. Each cluster is compared with a bounded number of others.
"""

import math
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from anaphora import fitted
from anaphora.collection.candidates import Candidates
from anaphora.collection.cluster import SAMPLE, Cluster, excludes, relation, strands
from anaphora.collection.context import Context, Frequencies, Weights
from anaphora.collection.features import MERGES, add_context, name_features, reason
from anaphora.collection.profile import Profile
from anaphora.collection.rules import Rules
from anaphora.collection.spelling import Features
from anaphora.collection.words import usage
from anaphora.lang import DEFAULT
from anaphora.people.names.given_names import first_name_gender

WITHIN_NAME = (0.9, 0.7, 0.5)
ACROSS_NAMES = (0.8, 0.5)
"""The chance that a merge needs in each round."""
SETTLED = -1
_FITTED_CROWD = 100
"""The scorer has met up to so many bearers of a name. With more, each is less likely."""
_HOPELESS = -3
"""Log odds of two different names, from which no context raises them to a merge."""
_KEPT_CONTEXTS = 12_000
_KEPT_ODDS = 400_000

Watcher = Callable[[Cluster, Cluster, Features], None]


class Merge(NamedTuple):
    """Why a profile, with those that had joined it, joined another."""

    joined: Profile
    confidence: float
    reason: str


class Linker:
    """Merges clusters, and records in `merges` a `Merge` for each profile that joins another.

    Args:
        frequencies: Those of the collection's terms.
        rules: The user's.
        scorer: By default, the shipped one. It reads no network's states, so it serves any model.
        watch: Called with each comparison, for fitting.
    """

    def __init__(
        self,
        frequencies: Frequencies,
        rules: Rules,
        scorer: fitted.Scorer | None = None,
        watch: Watcher | None = None,
    ) -> None:
        self.merges: dict[Profile, Merge] = {}
        self._weights, self._rules, self._watch = Weights(frequencies), rules, watch
        self._scorer = scorer or fitted.load(MERGES, None, DEFAULT)
        self._read: OrderedDict[Cluster, None] = OrderedDict()
        self._odds: dict[tuple[Cluster, int, Cluster, int, int], float] = {}
        self._round = 0

    def clusters(self, profiles: Iterable[Profile]) -> list[Cluster]:
        """A cluster for each strand of some profiles."""
        rules = self._rules
        return [Cluster(part, rules) for profile in profiles for part in strands(profile, rules)]

    def settled(self, members: Sequence[Profile]) -> Cluster:
        """The cluster of some profiles that an earlier run has joined."""
        cluster, *others = (Cluster(member, self._rules) for member in members)
        for other in others:
            cluster.absorb(other)
        cluster.key, cluster.changed = cluster.full.key, SETTLED
        return cluster

    def link(self, clusters: Iterable[Cluster]) -> list[Cluster]:
        """Merge clusters, whatever their order, and return those that remain."""
        ordered = self._as_told(sorted(clusters, key=_order))
        fresh = {cluster.key for cluster in ordered if cluster.changed != SETTLED}
        remaining = []
        for _, group in groupby(ordered, lambda cluster: cluster.key):
            remaining += self._within_name(list(group))
        begun = self._round
        for least in ACROSS_NAMES:
            remaining = self._across_names(remaining, least, begun, fresh)
        return remaining

    def _as_told(self, clusters: list[Cluster]) -> list[Cluster]:
        firsts: dict[str, Cluster] = {}
        for cluster in clusters:
            for label in sorted(cluster.labels & self._rules.joined):
                first = firsts.setdefault(label, cluster)
                if first is not cluster and not self._rules.part(first.labels, cluster.labels):
                    self._merge(first, cluster, 1.0, "your list says that they are the same")
                    firsts = {k: first if v is cluster else v for k, v in firsts.items()}
                    cluster = first
        return [cluster for cluster in clusters if not cluster.merged]

    def _within_name(self, clusters: list[Cluster]) -> list[Cluster]:
        bearers = 0
        for least in WITHIN_NAME:
            if len(clusters) == 1:
                break
            self._round += 1
            placed = Candidates(self._context, (c for c in clusters if c.changed == SETTLED))
            seeking = [cluster for cluster in clusters if cluster.changed != SETTLED]
            for cluster in sorted(seeking, key=lambda cluster: -len(cluster.members)):
                crowding = max(1, max(bearers, len(placed)) / _FITTED_CROWD)
                kept = self._seek(cluster, placed.near(cluster), least, crowding)
                if kept is cluster:
                    placed.add(cluster)
                else:
                    placed.note(kept, grown=True)
            clusters = [cluster for cluster in clusters if not cluster.merged]
            bearers = len(clusters)
        return clusters

    def _across_names(
        self, clusters: list[Cluster], least: float, begun: int, fresh: set[str]
    ) -> list[Cluster]:
        """Short names look for longer ones, and so meet all their possible bearers at once."""
        self._round += 1
        seeking = {
            cluster: cluster.sought()
            for cluster in clusters
            if cluster.changed != SETTLED or cluster.key not in fresh
        }
        offers: dict[str, list[Cluster]] = {key: [] for keys in seeking.values() for key in keys}
        chains: dict[tuple[str, str], list[Cluster]] = defaultdict(list)
        for cluster in clusters:
            for key in cluster.offered():
                if key in offers:
                    offers[key].append(cluster)
            for profile in cluster.members:
                if profile.parted:
                    chains[profile.document, profile.entity].append(cluster)
        candidates = {
            key: Candidates(self._context, found)
            for key, found in offers.items()
            if any(other.key != found[0].key for other in found)
        }
        for cluster in sorted(seeking, key=lambda cluster: -len(cluster.full.words)):
            if cluster.merged:
                continue
            personal = _is_found_by_context(cluster)
            near = [
                other
                for key in seeking[cluster]
                if key in candidates
                for other in (candidates[key].near(cluster) if personal else candidates[key].main())
                if other.key != cluster.key or max(other.changed, cluster.changed) > begun
            ]
            for profile in cluster.members[:SAMPLE]:
                near += chains.get((profile.document, profile.entity), ())[:4]
            others = [c for c in dict.fromkeys(near) if c is not cluster and not c.merged]
            if any(each.changed != SETTLED for each in (cluster, *others)):
                self._seek(cluster, others, least)
        return [cluster for cluster in clusters if not cluster.merged]

    def _seek(
        self, cluster: Cluster, others: list[Cluster], least: float, crowding: float = 1
    ) -> Cluster:
        """Merge a cluster with the likeliest of some others, and return the one that holds it."""
        best, features, odds = cluster, None, {cluster: 0.0}
        if len(self._odds) > _KEPT_ODDS:
            self._odds.clear()
        keys = [other.key for other in others]
        for other in others:
            namesakes, found = keys.count(other.key), None
            pair = cluster, len(cluster.members), other, len(other.members), namesakes
            if pair not in self._odds:
                found = self._compare(cluster, other, namesakes)
                self._odds[pair] = math.exp(min(self._scorer.logit(found), 30)) if found else 0
            odds[other] = self._odds[pair]
            if odds[other] > odds[best]:
                best, features = other, found
        if odds[best] < crowding * least / (1 - least):
            return cluster
        # Smith is no more John Smith than Jane Smith, if both fit as well.
        rivals = sum(odds[other] for other in others if _are_rivals(best, other))
        chance = odds[best] / (crowding + odds[best] + rivals)
        if chance < least:
            return cluster
        features = features or self._compare(cluster, best, keys.count(best.key)) or {}
        read = "namesakes" in features and not features.get("one chain")
        stems = self._context(cluster).shared(self._context(best)) if read else []
        why = reason(features, [self._weights.spellings[stem] for stem in stems])
        if len(best.members) < len(cluster.members):
            best, cluster = cluster, best
        self._merge(best, cluster, chance, why)
        return best

    def _compare(self, one: Cluster, other: Cluster, namesakes: int) -> Features | None:
        if one.labels and self._rules.part(one.labels, other.labels):
            return None
        if not (features := name_features(one, other)):
            return None
        if self._needs_context(features):
            add_context(features, one, other, self._context(one), self._context(other), namesakes)
        if self._watch:
            self._watch(one, other, features)
        return features

    def _needs_context(self, features: Features) -> bool:
        """Reading contexts takes most of the time, and often cannot change the decision."""
        if "known place" in features:
            return False
        if self._watch or "person" in features or "same name" in features:
            return True
        return self._scorer.logit(features) > _HOPELESS

    def _merge(self, kept: Cluster, joining: Cluster, chance: float, why: str) -> None:
        self.merges[joining.members[0]] = Merge(kept.members[0], round(chance, 4), why)
        kept.absorb(joining)
        kept.changed = self._round
        self._read.pop(joining, None)

    def _context(self, cluster: Cluster) -> Context:
        """Only the latest contexts are kept, since all of a large collection's would not fit."""
        self._read[cluster] = None
        self._read.move_to_end(cluster)
        if len(self._read) > _KEPT_CONTEXTS:
            self._read.popitem(last=False)[0].context = None
        return cluster.read(self._weights)


def _order(cluster: Cluster) -> tuple[object, ...]:
    """By name, the richest context first. Ids count only between profiles that are alike."""
    p = cluster.members[0]
    return cluster.key, -len(p.nearby), p.nearby, p.topic, p.description, p.document, p.entity


def _is_found_by_context(cluster: Cluster) -> bool:
    """Among a crowd of longer names a surname may be, but not a first name or an ordinary word."""
    if not (person := cluster.full.person):
        return False
    word, language = person.words[0], cluster.members[0].topic.language
    return bool(person.words[1:]) or not (usage(word).ordinary or first_name_gender(word, language))


def _are_rivals(one: Cluster, other: Cluster) -> bool:
    return not relation(one.full, other.full) or excludes(one.full, other.full)
