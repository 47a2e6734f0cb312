"""The *I* of a text told in the first person, and the name by which others call them."""

from collections import Counter
from collections.abc import Mapping

from anaphora.model import Mention
from anaphora.people.identities import Identity
from anaphora.people.names.census import Census
from anaphora.people.speech.script import Part, Script
from anaphora.people.speech.voices import role_of
from anaphora.text.pronouns import pronoun_of

WORDS_PER_I = 80
"""A book with more narrating pronouns than one in so many words is told in the first person."""
_CALL = 10
"""How many of the engine's links one call by name is worth."""


def narrating_pronouns(script: Script, census: Census) -> list[Mention]:
    """Every *I* outside quotations, if the text is told in the first person."""
    tokens = script.tokens
    tags = {speech.tag.subject for speech in script.speeches if speech.tag}
    found = [
        mention
        for mention in script.clauses.spans
        if role_of(pronoun_of(mention, tokens.document.text, tokens.language)) == "speaker"
        and (mention in tags or census.voices.quotation(mention.start) is None)
    ]
    return found if len(found) >= max(2, len(tokens.document.tokens) / WORDS_PER_I) else []


def narrator(
    pronouns: list[Mention], script: Script, census: Census, who: Mapping[Mention, Identity]
) -> Identity:
    """Of those whom only others call by name, the one most often called by the narrator's partners.

    The engine's links count too, and where neither tells the narrator has no name.
    """
    own = set(pronouns)
    claims = Counter(who[mention] for mention in pronouns if who[mention].person)
    theirs = [bool(speech.tag and speech.tag.subject in own) for speech in script.speeches]
    for number, speech in enumerate(script.speeches):
        beside = any(theirs[max(0, number - 1) : number + 2])
        for mention in speech.mentions(Part.NAMED_VOCATIVE):
            if who[mention].person and beside:
                claims[who[mention]] += -_CALL if theirs[number] else _CALL
    unseen = Counter({i: n for i, n in claims.items() if n > 0 and _is_only_called(i, census)})
    for identity, count in unseen.most_common(1):
        if 5 * count >= (+claims).total() or count >= 5 * _CALL:
            identity.narrates = True
            return identity
    return Identity(narrates=True)


def _is_only_called(identity: Identity, census: Census) -> bool:
    assert identity.person
    offsets = [offset for alias in identity.person.aliases for offset in alias.offsets]
    spoken = sum(census.voices.quotation(offset) is not None for offset in offsets)
    return spoken >= 0.7 * len(offsets) or len(offsets) < 3
