"""A mention's form and an entity's name, told from spelling alone."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

from anaphora.lang import LANGUAGES, table
from anaphora.model import Form, Mention
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import plain

_WORD = re.compile(r"[^\W\d_]+")


@cache
def name_entries(key: str) -> tuple[str, ...]:
    """The entries under `key` in every language's `names.toml`: languages borrow names."""
    found = (table(language, "names").get(key, []) for language in LANGUAGES)
    return tuple(
        e for entries in found for e in ([entries] if isinstance(entries, str) else entries)
    )


@cache
def name_words(key: str) -> frozenset[str]:
    """The words of those entries, such as all the `particles`."""
    return frozenset(word for entry in name_entries(key) for word in entry.split())


def guess_form(text: str, language: str) -> Form:
    """The form of a mention whose file does not give one."""
    if not text:
        return "zero"
    if found := pronoun(text, language):
        return "possessive" if found.kinds == {"possessive"} else "pronoun"
    words = _WORD.findall(plain(text.split(",")[0]))
    words = [word for word in words if word.lower() not in name_words("uncapitalised")]
    return "name" if words and all(word[0].isupper() for word in words) else "nominal"


@lru_cache(maxsize=8192)
def bare(text: str) -> str:
    """A mention's text on one line, less a genitive ending."""
    return re.sub("|".join(name_entries("genitive")), "", " ".join(text.split()))


def is_genitive(text: str) -> bool:
    """Whether a mention's text has a genitive ending."""
    return bare(text) != " ".join(text.split())


def entity_name(mentions: Sequence[Mention]) -> str:
    """The most used name, else the most used description; the earliest wins a tie."""
    for form in ("name", "nominal") if len(mentions) > 1 else ():
        if counts := Counter(bare(m.text) for m in mentions if m.form == form):
            # A long phrase is a poor label even where it came first.
            return max(counts, key=lambda text: (text.count(" ") < 6, counts[text]))
    return next((bare(mention.text) for mention in mentions if mention.text), "∅")
