"""A mention's form and an entity's name, told from spelling alone."""

import re
from collections import Counter
from collections.abc import Sequence

from anaphora.model import Form, Mention
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import plain

_WORD = re.compile(r"[^\W\d_]+")
_GENITIVE = re.compile(r"\s?['’]s$|(?<=s)\s?['’]$")
_PARTICLES = frozenset("the of and de du des d la le les l van von der da di al el s".split())


def guess_form(text: str, language: str) -> Form:
    """The form of a mention whose file does not give one."""
    if found := pronoun(text, language):
        return "possessive" if found.kinds == {"possessive"} else "pronoun"
    words = [w for w in _WORD.findall(plain(text.split(",")[0])) if w.lower() not in _PARTICLES]
    return "name" if words and all(word[0].isupper() for word in words) else "nominal"


def bare(text: str) -> str:
    """A mention's text on one line, less an English genitive ending."""
    return _GENITIVE.sub("", " ".join(text.split()))


def entity_name(mentions: Sequence[Mention]) -> str:
    """The most used name, else the most used description; the earliest wins a tie."""
    for form in ("name", "nominal"):
        if counts := Counter(bare(m.text) for m in mentions if m.form == form):
            # A long phrase is a poor label even where it came first.
            return max(counts, key=lambda text: (text.count(" ") < 6, counts[text]))
    return bare(mentions[0].text)
