"""An entity being built from profiles, and the keys by which it meets others."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from anaphora.collection.context import Context, Weights
from anaphora.collection.profile import Profile, terms_in
from anaphora.collection.regions import regions_in
from anaphora.collection.rules import Rules
from anaphora.people.names import comparison
from anaphora.people.names.given_names import main_forms
from anaphora.people.names.proper import ProperName, proper_name

SAMPLE = 32
"""How many profiles give a cluster its context."""
_MOST_NAMES = 5

relation = lru_cache(maxsize=1 << 16)(comparison.relation)
excludes = lru_cache(maxsize=1 << 16)(comparison.excludes)


class Alias(NamedTuple):
    """A name, and how many of a cluster's profiles have it."""

    name: ProperName
    support: int


class Cluster:
    """Profiles that are taken for one entity. The first is the one that the others joined."""

    __slots__ = (
        "aliases", "changed", "context", "full", "gender", "key", "labels", "members", "mentions",
        "merged", "namesakes", "regions", "type", "types",
    )  # fmt: skip

    def __init__(self, profile: Profile, rules: Rules) -> None:
        self.members = [profile]
        self.type, self.types = profile.type, {profile.type: 1}
        self.gender = {"Masc": 1, "Fem": -1}.get(profile.gender or "", 0)
        """How many more documents say *he* than *she*."""
        self.mentions = profile.mentions
        """The most that one document has."""
        self.namesakes: tuple[str, ...] = (profile.document,) * profile.namesake
        """The documents that set it apart from another bearer of its name."""
        self.regions = regions_in(profile.description)
        names = sorted(names_of(profile), key=lambda name: -profile.names[name.text])
        self.labels = rules.labels(names)
        self.aliases: dict[str, Alias] = {}
        for name in names:
            self._note(name, name.key not in self.aliases)
        self.full = self._fullest()
        """The name by which it is compared."""
        self.key = self.full.key
        """The key of the name that it began with."""
        self.context: Context | None = None
        self.merged = False
        """Whether it has joined another."""
        self.changed = 0
        """The round in which it last grew, or -1 while it is as an earlier run left it."""

    def absorb(self, other: "Cluster") -> None:
        """Take in another cluster, which is of no use afterwards."""
        if len(self.members) < SAMPLE:
            if self.context and other.context:
                self.context.add(other.context)
            else:
                self.context = None
        self.members += other.members
        self.mentions = max(self.mentions, other.mentions)
        self.gender += other.gender
        self.namesakes += other.namesakes
        self.regions = self.regions | other.regions if other.regions else self.regions
        self.labels = self.labels | other.labels if other.labels else self.labels
        for type, count in other.types.items():
            self.types[type] = self.types.get(type, 0) + count
        self.type = max(self.types, key=lambda type: (type is not None, self.types[type]))
        for name, support in other.aliases.values():
            self._note(name, support)
        self.full = self._fullest()
        other.merged, other.context = True, None

    def read(self, weights: Weights) -> Context:
        """Its context, which is kept until `context` is cleared."""
        if self.context is None:
            first, *others = (
                Context(profile, weights, (t for n in names_of(profile) for t in _terms(n)))
                for profile in self.members[:SAMPLE]
            )
            for context in others:
                first.add(context)
            self.context = first
        return self.context

    def names(self) -> list[ProperName]:
        """Its commonest names."""
        if len(self.aliases) == 1:
            return [self.full]
        ranked = sorted(self.aliases.values(), key=lambda alias: -alias.support)
        return [name for name, _ in ranked[:_MOST_NAMES]]

    def sought(self) -> list[str]:
        """The keys under which it looks for clusters with its own name, or a longer one."""
        full = self.full
        odd = (n.key for n in self.names() if n.acronym or not relation(n, full))
        return [*dict.fromkeys([*_own_keys(full), *odd])]

    def offered(self) -> set[str]:
        """The keys under which others find it."""
        return {*self.aliases, *_own_keys(self.full), *_short_keys(self.full)}

    def _note(self, name: ProperName, support: int) -> None:
        known, count = self.aliases.get(name.key) or (name, 0)
        self.aliases[name.key] = Alias(max(known, name, key=_detail), count + support)

    def _fullest(self) -> ProperName:
        aliases = self.aliases.values()
        usual, most = max(aliases, key=lambda alias: alias.support)
        if len(aliases) == 1 or usual.place:
            return usual
        least = 1 if usual.person else most / 4
        likely = (a for a in aliases if a.support >= least and relation(a.name, usual))
        return max(likely, key=lambda a: (_length(a.name), a.support, len(a.name.key))).name


def names_of(profile: Profile) -> list[ProperName]:
    """A profile's names, taken apart."""
    language, personal = profile.topic.language, profile.type == "person"
    return [proper_name(text, language, personal) for text in profile.names]


def strands(profile: Profile, rules: Rules) -> list[Profile]:
    """A profile in one part for each group of its names that are forms of one name.

    One wrong link within a document would otherwise carry *Chrysler* into *General Motors*
    throughout the collection. The parts are compared again, with that link as evidence.
    """
    if len(profile.names) == 1:
        return [profile]
    groups: list[list[ProperName]] = []
    for name in sorted(names_of(profile), key=lambda n: (-_length(n), -profile.names[n.text])):
        labels = rules.labels([name])
        for group in groups[:_MOST_NAMES]:
            if _is_form_of(name, group[0]) and not rules.part(labels, rules.labels(group)):
                group.append(name)
                break
        else:
            groups.append([name])
    if len(groups) == 1:
        return [profile]
    parts = ({name.text: profile.names[name.text] for name in group} for group in groups)
    return [replace(profile, names=names, parted=True) for names in parts]


def _is_form_of(short: ProperName, full: ProperName) -> bool:
    found = relation(short, full)
    if not found or excludes(short, full):
        return False
    if short.legal_form and full.legal_form:
        return found == "same name" and short.legal_form == full.legal_form
    return found in ("same name", "same place") or not short.place or bool(full.person)


def _detail(name: ProperName) -> bool:
    """A legal form or a title says more than its absence."""
    return bool(name.legal_form or (name.person and name.person.gender))


def _length(name: ProperName) -> int:
    """A first name and a surname are all that a person's name takes."""
    if name.person:
        return min(2, len(name.person.words)) + any(len(w) > 1 for w in name.person.forenames)
    return len(name.words)


@lru_cache(maxsize=1 << 12)
def _terms(name: ProperName) -> list[str]:
    return [name.key, *terms_in(name.text)]


def _own_keys(name: ProperName) -> Iterator[str]:
    """Keys that it shares with the names of its length that are like it."""
    yield name.key
    yield " ".join(sorted(name.words))
    if len(name.sound) > 2:
        yield f"~{name.sound}"
    if person := name.person:
        first, last = person.words[0], person.words[-1]
        if person.words[1:]:
            yield from (f"{form[0]}.{last}" for form in (first, *sorted(main_forms(first))))
        else:
            yield first


def _short_keys(name: ProperName) -> Iterator[str]:
    """The keys of its possible short forms."""
    words = name.words
    for cut in range(1, len(words)):
        for part in (words[:cut], words[cut:], words[:cut] + words[cut + 1 :]):
            # Hardly any name that holds a country's is that country's.
            if part[1:] or part[0].islower():
                yield " ".join(sorted(part))
    yield from name.initials
    if name.person:
        yield name.person.words[-1]
