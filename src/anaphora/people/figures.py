"""What to call each character: *Ada Stone*, *the narrator*, *the old ferryman*."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from anaphora.lang import table, word_lists
from anaphora.model import Document, Entity, Mention
from anaphora.people.identities import REACH, Identity
from anaphora.people.names.census import Alias, Census, gender_of
from anaphora.people.names.person import Person
from anaphora.people.speech.labels import is_role, listed
from anaphora.text.naming import bare, name_words
from anaphora.text.spelling import folded

WORDS_PER_MENTION = 5000
"""An unnamed character who never speaks needs a mention for so many words, and two at least."""
SURE = 0.8
"""The probability from which a merge is not called unsure."""
_STAKE = 10
"""Nor is one that concerns fewer than one in so many uses of a character's names."""


@dataclass(frozen=True)
class Merge:
    """Two names that were `joined` as one person's, or nearly were."""

    name: str
    other: str
    joined: bool
    probability: float
    """That they are one person's."""
    reasons: tuple[str, ...]
    """What speaks for that, in plain words."""
    unsure: bool
    """Whether it is in doubt, and would change the character's entry much."""


@dataclass(frozen=True)
class Figure:
    """An entity that is a character."""

    entity: Entity
    name: str
    aliases: tuple[str, ...]
    gender: str | None
    first: Mention
    """Where they are first named."""
    group: bool = False
    """Whether it is several people."""
    merges: tuple[Merge, ...] = ()


def figures(
    entities: Mapping[Identity, Entity],
    speakers: Collection[Identity],
    census: Census,
    document: Document,
    labels: Mapping[Identity, str],
) -> dict[Identity, Figure]:
    """The characters among the entities, the most mentioned first, each with a name of its own.

    `labels` has the names under which some speak in a play or a transcript.
    """
    found = {}
    for identity, entity in entities.items():
        if entity.type == "place" and identity not in labels and not _is_known(identity):
            continue
        first = next((m for m in entity.mentions if m in census.of), None)
        if identity.person and first:
            names, merges = _names(identity.person), _merges(identity.person)
            found[identity] = Figure(entity, *names, identity.gender, first, merges=merges)
        elif label := _label(identity, entity, identity in speakers, document):
            found[identity] = Figure(entity, label, (), None, entity.mentions[0])
        if identity in labels:
            found[identity] = _as_labelled(found.get(identity), identity, entity, labels[identity])
    if document.turns:
        found = {i: f for i, f in found.items() if folded(f.name) not in listed("entrances")}
    ranked = sorted(found.items(), key=lambda p: (-len(p[1].entity.mentions), p[1].first.start))
    seen: Counter[str] = Counter()
    distinct = {}
    words = {folded(word) for figure in found.values() for word in figure.name.split()}
    for identity, figure in ranked:
        seen[folded(figure.name)] += 1
        number = seen[folded(figure.name)]
        name = f"{figure.name} {number}" if number > 1 else figure.name
        distinct[identity] = replace(figure, name=name, group=_is_group(figure, words, document))
    return distinct


def _is_known(identity: Identity) -> bool:
    """Whether the user's list, a title or a speech tag shows a person, whatever the type."""
    person = identity.person
    named = person and (
        person.listed or any(a.uses["says"] or a.name.titles for a in person.aliases)
    )
    return identity.narrates or bool(named)


def _is_group(figure: Figure, names: Collection[str], document: Document) -> bool:
    """Whether its pronouns or its name are plural. `names` has the words of all the cast's."""
    language = document.language or ""
    genders = Counter(gender_of(mention, language) for mention in figure.entity.mentions)
    if singular := genders["Masc"] + genders["Fem"]:
        return genders["Plur"] > 2 * singular
    *before, last = folded(figure.name).split() or [""]
    if last in word_lists(language, "cast")["groups"]:
        return True
    if not name_words("conjunctions").isdisjoint(before):
        return True
    # "Witches" beside a "First Witch". *They* alone may be one person's pronoun.
    stems = {last.removesuffix(ending) for ending in name_words("family_endings")} - {last}
    described = figure.name[:1].islower()
    plural = any(stem in names for stem in stems) or bool(stems and genders["Plur"])
    return not figure.gender and (plural or (described and genders["Plur"] > 0))


def _as_labelled(figure: Figure | None, identity: Identity, entity: Entity, label: str) -> Figure:
    """A speaker goes by their label, unless the user lists them or it only gives a part."""
    if not figure or not identity.person:
        return Figure(entity, label, (), None, entity.mentions[0])
    if identity.person.listed or (is_role(label) and not is_role(figure.name)):
        return figure
    names = (name for name in (figure.name, *figure.aliases) if folded(name) != folded(label))
    return replace(figure, name=label, aliases=tuple(names))


def _names(person: Person) -> tuple[str, tuple[str, ...]]:
    used = sorted((alias for alias in person.aliases if alias.count), key=lambda a: -a.count)
    spellings = [_spelling(alias) for alias in used]
    if person.listed:
        name, spellings = person.listed.name, [*person.listed.aliases, *spellings]
    else:
        name = _spelling(_display_name(used))
    aliases = {folded(alias): alias for alias in reversed(spellings)}
    order = dict.fromkeys(key for key in map(folded, spellings) if key != folded(name))
    return name, tuple(aliases[key] for key in order)


def _merges(person: Person) -> tuple[Merge, ...]:
    """One for each pair of names, those that concern most uses first."""
    found: dict[frozenset[Alias], Merge] = {}
    for one, other, joined, chance, reasons, stake in sorted(
        person.verdicts, key=lambda v: -v.stake
    ):
        # Names that were left apart may have met since, through a third or the user's links.
        if joined == (one in person.aliases and other in person.aliases):
            unsure = (not joined or chance < SURE) and _STAKE * stake >= person.count
            if other in person.aliases and not joined:
                one, other = other, one
            merge = Merge(
                _spelling(one), _spelling(other), joined, round(chance, 2), reasons, unsure
            )
            found.setdefault(frozenset((one, other)), merge)
    return tuple(found.values())


def _display_name(used: list[Alias]) -> Alias:
    """The most used name; if that is one bare word, the full name that opens with it."""
    top = used[0]
    if top.name.titles or len(top.name.words) > 1:
        return top
    for alias in used:
        words = alias.name.words
        if not alias.name.titles and len(words) > 1 and words[0] == top.name.words[0]:
            # A surname that is rare and comes late may be a namesake's.
            uses = sum(other.count for other in used if other.name.words[-1] == words[-1])
            if 50 * uses >= top.count or alias.offsets[0] < top.offsets[0] + REACH:
                return alias
    return top


def _spelling(alias: Alias) -> str:
    """The most used spelling that is not a heading's capitals."""
    counts = alias.spellings or Counter([alias.name.text or alias.name.words[0]])
    return max(counts, key=lambda text: (not text.isupper(), counts[text]))


def _label(identity: Identity, entity: Entity, speaks: bool, document: Document) -> str | None:
    """What to call an entity without a personal name, if it is a character."""
    language, mentions = document.language or "", entity.mentions
    if identity.narrates:
        return str(table(language, "cast").get("narrator", "(narrator)"))
    if not speaks and not _is_someone(entity, document):
        return None
    texts = (bare(m.text) for m in mentions if m.form == "nominal")
    counts = Counter(
        text[0].lower() + text[1:] for text in texts if 0 < text.count(" ") + text.count("'") < 6
    )
    for kind in ("definite", "indefinite"):
        articles = word_lists(language, "cast")[kind]
        openings = tuple(word if word.endswith("'") else f"{word} " for word in articles)
        for text, count in counts.most_common():
            # A long chain under a passing description is a lost piece of someone who has a name.
            if folded(text).startswith(openings) and (speaks or 10 * count >= len(mentions)):
                return text
    nouns = Counter(_shortened(m.text, language) for m in mentions if not m.pronominal)
    return nouns.most_common(1)[0][0] if speaks and nouns else None


def _shortened(description: str, language: str) -> str:
    """*a busker* for *a busker who goes by the name Sparrow*. A short one stays whole."""
    words, lists = bare(description).split(), word_lists(language, "speech")
    ends = lists["relatives"] | lists["prepositions"]
    cuts = (n for n in range(2, len(words)) if words[n] in ends or words[n - 1].endswith(","))
    return " ".join(words[: min(next(cuts, 6), 6)] if len(words) > 6 else words).rstrip(",")


def _is_someone(entity: Entity, document: Document) -> bool:
    least = max(2, len(document.tokens) / WORDS_PER_MENTION)
    if entity.type not in (None, "person") or len(entity.mentions) < least:
        return False
    language = document.language or ""
    genders = Counter(gender_of(mention, language) for mention in entity.mentions)
    personal = entity.type or table(language, "cast").get("natural_gender")
    return bool(personal) and genders["Masc"] + genders["Fem"] > genders["Plur"]
