"""Characters who have no name: a narrator, *the old ferryman*."""

from collections import Counter

from anaphora.cast.names import Names, gender_of
from anaphora.model import Document, Entity
from anaphora.text.naming import bare
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import folded

WORDS_PER_MENTION = 5000
"""An unnamed character needs a mention for so many words of the book, and two at least."""
NARRATOR = {"en": "the narrator", "fr": "le narrateur"}

_DEFINITE = ("the ", "le ", "la ", "l'")
_INDEFINITE = ("a ", "an ", "un ", "une ")


def is_narrator(entity: Entity, names: Names, language: str) -> bool:
    """Whether most of an entity's mentions are *I* outside direct speech."""
    entries = ((m, pronoun(m.text, language)) for m in entity.mentions)
    speaking = [m for m, e in entries if e and e.person == 1 and e.numbers == {"Sing"}]
    return 2 * sum(not names.is_quoted(m.start) for m in speaking) > len(entity.mentions)


def unnamed_label(entity: Entity, names: Names, document: Document) -> tuple[str, str] | None:
    """What to call an entity without a name, if it is a character, and a key for its identity."""
    language = document.language or "en"
    mentions = entity.mentions
    least = max(2, len(document.tokens) / WORDS_PER_MENTION)
    if entity.type not in (None, "person") or len(mentions) < least:
        return None
    if is_narrator(entity, names, language):
        return NARRATOR[language], ""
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
                return text, "" if not text.islower() else entity.id
    return None
