"""Names that come with a description instead of a document."""

from collections.abc import Sequence
from typing import NamedTuple

from anaphora import fitted
from anaphora.collection.context import Frequencies
from anaphora.collection.features import MERGES
from anaphora.collection.ids import new_id
from anaphora.collection.linker import Linker
from anaphora.collection.naming import looks_personal, names_within
from anaphora.collection.profile import Profile, Topic, strongest, terms_in
from anaphora.collection.rules import Rules
from anaphora.lang import DEFAULT
from anaphora.model import Language
from anaphora.people.names.proper import proper_name

VARIANT = "described"
"""The scorer for contexts of a sentence or two."""


class Described(NamedTuple):
    """A name, what is said of its bearer, and its entity type if that is known."""

    name: str
    description: str = ""
    type: str | None = None


def link_described(entries: Sequence[Described], language: Language, rules: Rules) -> list[str]:
    """An id for each entry. Equal entries get the same."""
    found = {entry: profile_of(entry, language) for entry in entries}
    frequencies = Frequencies.of(profile.topic for profile in found.values())
    linker = Linker(frequencies, rules, fitted.load(MERGES, None, DEFAULT, VARIANT))
    ids: dict[Profile, str] = {}
    for cluster in linker.link(linker.clusters(found.values())):
        ids |= dict.fromkeys(cluster.members, new_id(cluster))
    return [ids[found[entry]] for entry in entries]


def profile_of(entry: Described, language: Language) -> Profile:
    """An entry as a document of its own."""
    name, description, type = entry
    own = set(terms_in(name))
    terms = strongest(term for term in terms_in(description) if term not in own)
    others = (proper_name(other, language, False).key for other in names_within(description))
    topic = Topic(language, terms, strongest(others))
    type = type or ("person" if looks_personal(name, language) else None)
    return Profile(repr(entry), "", type, None, {name: 1}, 1, "", "", topic)
