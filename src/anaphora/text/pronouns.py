"""Looking up a pronoun as it is written in a text."""

import re
from functools import lru_cache

from anaphora.lang.pronouns import Pronoun, pronouns, unhyphened
from anaphora.lang.zeros import dropped_subject
from anaphora.model import Language, Mention
from anaphora.text.spelling import folded

__all__ = ["Pronoun", "pronoun", "pronoun_of", "pronouns"]

_NEXT_WORD = re.compile(r"\w{1,40}")


@lru_cache(maxsize=8192)
def pronoun(text: str, language: Language) -> Pronoun | None:
    """The entry for a word such as *Her* or *-t-il*, or None if it is no pronoun."""
    if len(text) > 16:
        return None
    return pronouns(language).get(unhyphened(folded(text), language))


def pronoun_of(mention: Mention, text: str, language: Language) -> Pronoun | None:
    """The entry for a mention of a text. For a zero, it is what the verb's ending shows."""
    if mention.start < mention.end:
        return pronoun(mention.text, language)
    # A file's empty node need not be a subject, and then stands at no verb.
    verb = None if mention.words else _NEXT_WORD.match(text, mention.start)
    return dropped_subject(folded(verb[0]), language) if verb else None
