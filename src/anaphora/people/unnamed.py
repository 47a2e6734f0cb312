"""The pieces of a named character that a long text leaves without a name.

They are chains under a title or a recurring description, and pronouns that have lost their chain.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from anaphora.lang import word_lists
from anaphora.model import Language, Mention
from anaphora.people.identities import REACH, Identity, is_within
from anaphora.people.names.census import Census, gender_of
from anaphora.people.names.titles import of_kind, titles
from anaphora.people.names.usage import SCENE
from anaphora.text.naming import bare
from anaphora.text.spelling import folded

Description = tuple[Identity | None, str]
"""Any possessor, and the words after the determiner. A title has its main form."""

_MOST = 0.7
"""The share of a description's bearers that one must have, of those who are in the scene."""
_LEAST = 3
_SPOUSE = 20
"""How many of the engine's links a shared surname is worth."""
_FADED = 600
"""Characters after which a description no longer holds a pronoun against a later name."""


def described(
    mentions: list[Mention], who: Mapping[Mention, Identity], census: Census, language: Language
) -> Iterator[tuple[list[Mention], Identity]]:
    """The mentions of each unnamed identity, with the named one who has its descriptions elsewhere.

    `mentions` are those of beings, in text order.
    """
    held: dict[Identity, list[Mention]] = defaultdict(list)
    bearers: dict[Description, Counter[Identity]] = defaultdict(Counter)
    places: dict[Identity, list[int]] = defaultdict(list)
    unnamed: dict[Identity, list[tuple[Mention, Description]]] = defaultdict(list)
    owners = {m.start: who[m] for m in mentions if m.form == "possessive"}
    for mention in mentions:
        identity, alias = who[mention], census.of.get(mention)
        held[identity].append(mention)
        if alias and alias.name.text:
            places[identity].append(mention.start)
            for title in alias.name.titles:
                bearers[None, title][identity] += _LEAST
        elif words := _description(mention, owners.get(mention.start), language):
            if identity.person and any(a.name.text for a in identity.person.aliases):
                bearers[words][identity] += 1
            elif not (identity.person and identity.person.listed):
                unnamed[identity].append((mention, words))
    for wife, husband in _couples(places):
        for owner, kind, spouse in ((wife, "husband", husband), (husband, "wife", wife)):
            for noun in word_lists(language, "cast")[kind]:
                bearers[owner, noun][spouse] += _SPOUSE
    for identity, own in unnamed.items():
        votes: Counter[Identity | None] = Counter()
        for mention, words in own:
            reach = 3 * REACH if words[0] or words[1] in titles() else SCENE
            present = {
                other: count
                for other, count in bearers[words].most_common(8)
                if is_within(reach, mention.start, places[other])
                and (not identity.gender or identity.gender == other.gender)
            }
            best = max(present, key=present.__getitem__, default=None)
            usual = best and present[best] >= max(_LEAST, _MOST * sum(present.values()))
            # A relative whom the book has not shown elsewhere says nothing against the others.
            if usual or not words[0]:
                votes[best if usual else None] += 1
        if named := max(votes, key=votes.__getitem__, default=None):
            yield held[identity], named


def _couples(places: Mapping[Identity, list[int]]) -> Iterator[tuple[Identity, Identity]]:
    """Each *Mrs. Hale* with the man who is called *Mr. Hale*, where there is one such man."""
    called: dict[tuple[str, tuple[str, ...]], set[Identity]] = defaultdict(set)
    for identity in places:
        for alias in identity.person.aliases if identity.person else ():
            for kind in ("married", "husbands"):
                if of_kind(kind, alias.name.titles) and alias.count >= _LEAST:
                    called[kind, alias.name.words].add(identity)
    for (kind, words), wives in called.items():
        husbands = called.get(("husbands", words), ())
        if kind == "married" and len(wives) == len(husbands) == 1:
            yield next(iter(wives)), next(iter(husbands))


def _description(
    mention: Mention, owner: Identity | None, language: Language
) -> Description | None:
    """A short description that is definite, or whose possessor has a name."""
    if mention.pronominal:
        return None
    article, *words = folded(bare(mention.text)).replace("'", "' ").split() or [""]
    if not 0 < len(words) < 4:
        return None
    if owner and owner.person:
        return owner, " ".join(words)
    if article not in word_lists(language, "cast")["definite"]:
        return None
    title = titles().get(" ".join(words))
    return None, title.main if title else " ".join(words)


def lost_pronouns(
    mentions: list[Mention], who: Mapping[Mention, Identity], census: Census, language: Language
) -> Iterator[tuple[Mention, Identity]]:
    """Each *he* or *she* of narration whose chain has no noun near, with the last such name."""
    nouns: dict[Identity, list[int]] = defaultdict(list)
    for mention in mentions:
        if not mention.pronominal:
            nouns[who[mention]].append(mention.start)
    last: dict[str | None, tuple[Identity, int]] = {}
    for mention in mentions:
        identity = who[mention]
        if census.voices.quotation(mention.start) is not None:
            continue
        gender = gender_of(mention, language)
        if identity.person:
            last[identity.gender] = identity, mention.start
        elif gender in ("Masc", "Fem") and gender in last:
            named, at = last[gender]
            own = nouns[identity]
            before = bisect_left(own, mention.start)
            noun = own[before - 1] if before else -_FADED
            if mention.start - at < SCENE and noun < min(at, mention.start - _FADED):
                last[gender] = named, mention.start
                yield mention, named
