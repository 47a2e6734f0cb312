"""The pieces of a named character that a long text leaves without a name.

They are chains under a title or a recurring description, and pronouns that have lost their chain.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from anaphora.lang import word_lists
from anaphora.model import Language, Mention
from anaphora.people.census import Census, gender_of
from anaphora.people.identities import REACH, Identity
from anaphora.people.titles import titles
from anaphora.people.usage import SCENE, is_within
from anaphora.text.naming import bare
from anaphora.text.spelling import folded

_MOST = 0.7
"""The share of a description's bearers that one must have, of those who are in the scene."""
_LEAST = 3
_FADED = 600
"""Characters after which a description no longer holds a pronoun against a later name."""


def strays(
    who: Mapping[Mention, Identity], census: Census, language: Language
) -> dict[Mention, tuple[Identity, str]]:
    """The named identity that each stray mention belongs to, and the rule that says so."""
    mentions = sorted(who, key=lambda mention: mention.start)
    described = dict(_described(mentions, who, census, language))
    found = {m: (described[who[m]], "usual description") for m in mentions if who[m] in described}
    settled = {m: described.get(identity, identity) for m, identity in who.items()}
    lost = _lost_pronouns(mentions, settled, census, language)
    return found | {mention: (identity, "last named") for mention, identity in lost}


def _described(
    mentions: list[Mention], who: Mapping[Mention, Identity], census: Census, language: Language
) -> Iterator[tuple[Identity, Identity]]:
    """Each unnamed identity with the named one to whom its descriptions belong elsewhere."""
    bearers: dict[str, Counter[Identity]] = defaultdict(Counter)
    places: dict[Identity, list[int]] = defaultdict(list)
    unnamed: dict[Identity, list[tuple[Mention, str]]] = defaultdict(list)
    for mention in mentions:
        identity, alias = who[mention], census.of.get(mention)
        if alias and alias.name.text:
            places[identity].append(mention.start)
            for title in alias.name.titles:
                bearers[title][identity] += _LEAST
        elif words := _description(mention, language):
            if identity.person and any(a.name.text for a in identity.person.aliases):
                bearers[words][identity] += 1
            elif not (identity.person and identity.person.listed):
                unnamed[identity].append((mention, words))
    for identity, own in unnamed.items():
        votes: Counter[Identity | None] = Counter()
        for mention, words in own:
            reach = 3 * REACH if words in titles() else SCENE
            present = {
                other: count
                for other, count in bearers[words].most_common(8)
                if is_within(reach, mention.start, places[other])
                and (not identity.gender or identity.gender == other.gender)
            }
            best = max(present, key=present.__getitem__, default=None)
            usual = best and present[best] >= max(_LEAST, _MOST * sum(present.values()))
            votes[best if usual else None] += 1
        if named := votes.most_common(1)[0][0]:
            yield identity, named


def _description(mention: Mention, language: Language) -> str | None:
    """The words of a short definite description, or the main form of a title: *the Doctor*."""
    if mention.pronominal:
        return None
    article, *words = folded(bare(mention.text)).replace("'", "' ").split() or [""]
    if article not in word_lists(language, "cast")["definite"] or not 0 < len(words) < 4:
        return None
    return titles()[words[0]].main if words[0] in titles() and not words[1:] else " ".join(words)


def _lost_pronouns(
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
