"""The semantic network: WordNet's nouns, with the user's concepts and names laid over them."""

from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import NamedTuple

from anaphora.analysis.lexicon.tables import row
from anaphora.analysis.lexicon.userfile import UserLexicon, read_user_lexicon
from anaphora.lang import DEFAULT, LANGUAGES
from anaphora.model import Language, SettingsError
from anaphora.people.names.given_names import GENDERS, first_name_gender
from anaphora.text.spelling import folded

_REMEMBERED = 50_000


class Concept(NamedTuple):
    """A node of the network: a WordNet synset such as `dog.n.01`, or one of the user's."""

    name: str
    parents: tuple[str, ...]
    type: str
    """The entity type: person, place, organization, object, event, time, animal and so on."""
    gender: str | None
    """`Fem` or `Masc` where its members have one sex."""


class Noun(NamedTuple):
    """What a common noun says of its referent."""

    senses: tuple[str, ...]
    """Its concepts, the commonest first. Rare senses are left out."""
    type: str
    """The likeliest entity type."""
    types: frozenset[str]
    """The types of all its senses."""
    gender: str | None
    """The sex of the referent (*aunt*: `Fem`), not the grammatical gender."""


class ProperNoun(NamedTuple):
    """What is known of a proper name."""

    concept: str | None
    gender: str | None


class Lexicon:
    """The nouns and names of one language, with the user's file at `path` if there is one."""

    def __init__(self, language: Language, path: Path | None = None) -> None:
        self.language = language
        self.path = path
        self.user = read_user_lexicon(path) if path else UserLexicon()
        self._concepts: dict[str, Concept] = {}
        self._words: dict[str, tuple[str, ...]] = {}
        self.noun = lru_cache(_REMEMBERED)(self._noun)
        self.concept = lru_cache(_REMEMBERED)(self._concept)
        self.ancestors = lru_cache(_REMEMBERED)(self._ancestors)
        self._add_concepts()
        self._names = {
            folded(name): ProperNoun(
                entry.concept and self.find(entry.concept), GENDERS.get(entry.gender or "")
            )
            for name, entry in self.user.names.items()
        }

    def _noun(self, lemma: str) -> Noun | None:
        """The entry of a lemma in the singular, which may be several words."""
        key = folded(lemma)
        if key in self._words:
            concepts = [self.concept(name) for name in self._words[key]]
            types = frozenset(concept.type for concept in concepts)
            return Noun(self._words[key], concepts[0].type, types, concepts[0].gender)
        if (found := row("nouns", key, self.language)) is None:
            return None
        senses, kinds = tuple(found[0].split()), found[1].split()
        changed = self._concepts.get(senses[0])
        gender = (changed and changed.gender) or found[2] or None
        return Noun(senses, kinds[0], frozenset(kinds), gender)

    def _concept(self, name: str) -> Concept:
        """The concept of this exact name, which must exist."""
        if name in self._concepts:
            return self._concepts[name]
        if (found := row("concepts", name)) is None:
            raise KeyError(name)
        return Concept(name, tuple(found[0].split()), found[1], found[2] or None)

    def _ancestors(self, name: str) -> dict[str, int]:
        """A concept and all above it, nearest first, each with its distance. Do not change it."""
        distances, queue = {name: 0}, [name]
        for below in queue:
            for parent in self.concept(below).parents:
                if parent not in distances:
                    distances[parent] = distances[below] + 1
                    queue.append(parent)
        return distances

    def name(self, text: str) -> ProperNoun | None:
        """A whole name that the user lists, or a well-known one such as *France*."""
        key = folded(text)
        if key in self._names:
            return self._names[key]
        found = row("proper", key, self.language)
        return ProperNoun(found[0], self.concept(found[0]).gender) if found else None

    def first_name_gender(self, word: str) -> str | None:
        """`Fem` or `Masc` for a first name that is nearly always one of them."""
        listed = self._names.get(folded(word))
        return listed.gender if listed else first_name_gender(word, self.language)

    def find(self, reference: str) -> str:
        """The concept that a user means: their own, a synset, or a noun's commonest sense."""
        if reference in self._concepts or row("concepts", reference):
            return reference
        if reference in self.user.concepts and self.user.concepts[reference].parents:
            return reference
        for language in (self.language, DEFAULT, *LANGUAGES):
            if found := row("nouns", folded(reference), language):
                return found[0].split()[0]
        raise SettingsError(
            f"unknown concept {reference!r}",
            "Give it parents under [concepts], or name a common noun or a synset like dog.n.01.",
            self.path,
        )

    def _add_concepts(self) -> None:
        entries = {self.find(key): entry for key, entry in self.user.concepts.items()}
        added = {name: tuple(map(self.find, entry.parents)) for name, entry in entries.items()}
        graph: dict[str, tuple[str, ...]] = {}
        queue = list(added)
        for name in queue:
            if name not in graph:
                found = row("concepts", name)
                graph[name] = (*(found[0].split() if found else ()), *added.get(name, ()))
                queue += graph[name]
        try:
            order = list(TopologicalSorter(graph).static_order())
        except CycleError as error:
            raise SettingsError(
                f"these concepts are their own parents: {', '.join(error.args[1][1:])}",
                "Remove one of the links.",
                self.path,
            ) from None
        for name in filter(entries.__contains__, order):
            entry, shipped = entries[name], row("concepts", name) is not None
            own = [self._concept(name)] if shipped else []
            sources = own + [self._concept(parent) for parent in added[name]]
            inherited = next((concept.gender for concept in sources if concept.gender), None)
            self._concepts[name] = Concept(
                name,
                graph[name],
                sources[0].type,
                GENDERS.get(entry.gender or "", inherited),
            )
            words = entry.words.get(self.language, [] if shipped or entry.words else [name])
            for word in map(folded, words):
                self._words[word] = (*self._words.get(word, ()), name)
