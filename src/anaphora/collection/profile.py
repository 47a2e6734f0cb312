"""What a collection keeps of a document: each named entity's names, mentions and context."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from anaphora.collection.naming import conjunction, looks_personal, name_in, ticker_after
from anaphora.collection.regions import region_at
from anaphora.collection.words import WORD, term, usage
from anaphora.lang import table
from anaphora.model import Entity, Language, Mention
from anaphora.people.names.namesakes import in_context
from anaphora.people.names.proper import proper_name
from anaphora.people.names.titles import of_kind
from anaphora.text.naming import guess_form
from anaphora.text.pronouns import pronoun

REACH = 8
"""Terms on each side of a mention that count as near it."""
_MOST_TERMS = 60
_TERMS_OF_TOPIC = 200
"""Two pages on one person often share only middling words, such as *actor* and *film*."""
_MOST_MENTIONS = 12


class Place(NamedTuple):
    """A mention as the index keeps it."""

    name: str
    """The name that it holds, or else the last that its entity was called."""
    start: int
    end: int
    text: str
    confidence: float


class Topic(NamedTuple):
    """What a whole document is about. Terms are parted by spaces, and repeated for weight."""

    language: Language
    terms: str
    names: str


@dataclass(slots=True, eq=False)
class Profile:
    """One document's view of a named entity."""

    document: str
    entity: str
    """Its id in that document."""
    type: str | None
    gender: str | None
    names: dict[str, int]
    """How often it is called each, in order of first use."""
    mentions: int
    description: str
    """The terms of the phrases that describe it."""
    nearby: str
    """The terms around its mentions."""
    topic: Topic
    namesake: bool = False
    """Whether its document says that it is another bearer of a name: *another John Smith*."""
    number: int = 0
    """Its row in an index."""
    parted: bool = False
    """Whether it holds only some of its entity's names."""


def profiles(
    document: str, text: str, language: Language, entities: Sequence[Entity]
) -> list[tuple[Profile, list[Place]]]:
    """The named entities of a resolved text without markup, each with its mentions."""
    found = [(match.start(), own) for match in WORD.finditer(text) if (own := term(match[0]))]
    starts, terms = [start for start, _ in found], [own for _, own in found]
    named = [(e, names) for e in entities if any(names := _names(e, text, language))]
    called_in_text = {name for _, names in named for name in names}
    named = [(e, names) for e, names in named if not _is_list(e, names, called_in_text, language)]
    called = (proper_name(n, language, e.type == "person") for e, own in named for n in own if n)
    # A country is named in all sorts of documents, and its words are among the terms.
    keys = (name.key for name in called if not name.place)
    topic = Topic(language, strongest(terms, _TERMS_OF_TOPIC), strongest(keys))
    result = []
    for entity, names in named:
        counts, near, regions = Counter(filter(None, names)), set[int](), list[str | None]()
        for mention, name in zip(entity.mentions[:_MOST_MENTIONS], names, strict=False):
            first, stop = bisect_left(starts, mention.start), bisect_left(starts, mention.end)
            near.update(range(max(0, first - REACH), min(len(terms), stop + REACH)))
            if name and entity.type != "person":
                at = mention.start + mention.text.find(name)
                if ticker := ticker_after(text, at + len(name)):
                    counts[ticker] += 0
                if entity.type == "place":
                    town = proper_name(name, language, False)
                    regions.append(region_at(text, at, town, language))
        phrases = dict.fromkeys(m.text[:200] for m in entity.mentions if not m.pronominal)
        called_by = set(terms_in(" ".join(counts)))
        described = terms_in(" ".join([phrase for phrase in phrases if phrase not in counts]))
        described += filter(None, regions)
        type = _type(entity.type, max(counts, key=len), language)
        profile = Profile(
            *(document, entity.id, type, _gender(entity.mentions, language), dict(counts)),
            len(entity.mentions),
            strongest([word for word in described if word not in called_by]),
            strongest([terms[at] for at in sorted(near) if terms[at] not in called_by]),
            topic,
            type == "person" and _is_namesake(entity.mentions, names, text, language),
        )
        result.append((profile, _places(entity.mentions, names)))
    return result


def terms_in(text: str) -> list[str]:
    """The words of a text that tell something of its subject."""
    return list(filter(None, map(term, WORD.findall(text))))


def _names(entity: Entity, text: str, language: Language) -> list[str | None]:
    """The name in each of an entity's mentions. *Monday* is no name of one thing."""
    if entity.type == "time":
        return []
    # Where every noun has a capital, only the engine can tell a name.
    described = not table(language, "language").get("capitalised_nouns")
    personal = entity.type == "person"
    names = []
    for mention in entity.mentions:
        phrase = text[mention.start : mention.end][:300]
        form = mention.form or guess_form(phrase, language)
        possible = form == "name" or (described and form == "nominal" and not phrase[1:].islower())
        names.append(name_in(phrase, language, personal, form == "name") if possible else None)
    return names


def _is_list(
    entity: Entity, names: list[str | None], known: set[str | None], language: Language
) -> bool:
    """Whether it is only *Ada Roe and Tom Hale*, who are entities of their own too.

    Firms and titles are often made of two names, and so are a few countries.
    """
    if entity.type not in ("person", "place"):
        return False
    for name in filter(None, names):
        parts = conjunction().split(name)
        if len(parts) < 2 or known.isdisjoint(parts):
            return False
        if (own := proper_name(name, language, False)).place or own.legal_form:
            return False
    return True


def _type(found: str | None, name: str, language: Language) -> str | None:
    """An entity's type, where its name may show a person that the engine did not see."""
    if found == "person" or " " not in name or not looks_personal(name, language):
        return found
    person = proper_name(name, language, True).person
    # Firms and towns are named after people too, but without Mr or Ms.
    addressed = person and person.gender and of_kind("before_surnames", person.titles)
    return "person" if addressed or found not in ("place", "organization") else found


def _is_namesake(
    mentions: Sequence[Mention], names: list[str | None], text: str, language: Language
) -> bool:
    mention, name = next((m, name) for m, name in zip(mentions, names, strict=True) if name)
    person = proper_name(name, language, True).person
    return bool(person and in_context(person, mention, text).namesake)


def _places(mentions: Sequence[Mention], names: list[str | None]) -> list[Place]:
    places, last = [], next(filter(None, names))
    for mention, name in zip(mentions, names, strict=True):
        last = name or last
        # A name speaks for itself, however the engine came to link it.
        confidence = 1.0 if name or mention.confidence is None else float(mention.confidence)
        places.append(Place(last, mention.start, mention.end, mention.text, round(confidence, 4)))
    return places


def _gender(mentions: Iterable[Mention], language: Language) -> str | None:
    entries = (pronoun(m.text, language) for m in mentions if m.form == "pronoun")
    shown = Counter(min(e.genders) for e in entries if e and e.person == 3 and len(e.genders) == 1)
    return (
        "Masc" if shown["Masc"] > shown["Fem"] else "Fem" if shown["Fem"] > shown["Masc"] else None
    )


def strongest(terms: Iterable[str], most: int = _MOST_TERMS) -> str:
    """The terms that tell most, as a profile holds them."""
    counts: dict[str, int] = {}
    for word in terms:
        counts[word] = counts.get(word, 0) + 1
    kept: Iterable[str] = counts
    if len(counts) > most:
        merits = {word: usage(word).rarity * math.sqrt(count) for word, count in counts.items()}
        kept = sorted(merits, key=merits.__getitem__, reverse=True)[:most]
    return "".join([f"{word} " * min(counts[word], 3) for word in kept])[:-1]
