"""Characters who have no name: a narrator, *the old ferryman*."""

from collections import Counter

from anaphora.cast.aliases import Group
from anaphora.cast.names import Names, gender_of
from anaphora.model import Document, Entity, Mention
from anaphora.text.naming import bare
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import folded

WORDS_PER_MENTION = 5000
"""An unnamed character needs a mention for so many words of the book, and two at least."""
WORDS_PER_I = 80
"""A book with more narrating pronouns than one in so many words is told in the first person."""
NARRATOR = {"en": "the narrator", "fr": "le narrateur"}

_DEFINITE = ("the ", "le ", "la ", "l'")
_INDEFINITE = ("a ", "an ", "un ", "une ")


def narrating_pronouns(entities: list[Entity], names: Names, document: Document) -> set[Mention]:
    """Every *I* outside direct speech, if the book is told in the first person.

    They are all taken for one narrator, whom no engine follows through a whole book.
    """
    language = document.language or "en"
    entries = ((m, pronoun(m.text, language)) for entity in entities for m in entity.mentions)
    speaking = (m for m, e in entries if e and e.person == 1 and e.numbers == {"Sing"})
    found = {mention for mention in speaking if not names.is_quoted(mention.start)}
    return found if len(found) >= max(2, len(document.tokens) / WORDS_PER_I) else set()


def narrator_among(claims: Counter[Group], names: Names) -> Group | None:
    """Who is most often linked to the narrating *I*, of those whom only others call by name."""
    for group, count in claims.most_common():
        spoken = sum(names.is_quoted(offset) for name in group.names for offset in name.offsets)
        if (spoken >= 0.7 * group.count or group.count < 3) and 5 * count >= claims.total():
            return group
    return None


def unnamed_label(entity: Entity, document: Document) -> tuple[str, str] | None:
    """What to call an entity without a name, if it is a character, and a key for its identity."""
    language = document.language or "en"
    mentions = entity.mentions
    least = max(2, len(document.tokens) / WORDS_PER_MENTION)
    if entity.type not in (None, "person") or len(mentions) < least:
        return None
    genders = Counter(gender_of(mention, language) for mention in mentions)
    singular = genders["Masc"] + genders["Fem"]
    if singular <= genders["Plur"] or (entity.type is None and language != "en"):
        return None
    texts = (bare(m.text) for m in mentions if m.form == "nominal")
    counts = Counter(
        text[0].lower() + text[1:] for text in texts if 0 < text.count(" ") + text.count("'") < 6
    )
    for openings in (_DEFINITE, _INDEFINITE):
        for text, count in counts.most_common():
            # A long chain under a passing description is a lost piece of someone who has a name.
            if folded(text).startswith(openings) and 10 * count >= len(mentions):
                return text, entity.id
    return None
