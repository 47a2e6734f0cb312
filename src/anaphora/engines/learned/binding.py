"""An object clitic is not its own subject: in *il la voit*, a reflexive would be *se*."""

import re
from collections.abc import Mapping, Sequence

from anaphora.lang import word_lists
from anaphora.model import Language, Mention
from anaphora.text.spelling import folded

_REACH = 16
"""Characters between a subject and its clitic, at most."""
_WORD = re.compile(r"\w+'?|\S")


def subjects(mentions: Sequence[Mention], text: str, language: Language) -> list[Mention | None]:
    """For each of some mentions in text order, its subject if it is an object clitic."""
    words = word_lists(language, "clitics")
    found: list[Mention | None] = [None] * len(mentions)
    # Of the mentions that end together, the outermost is the subject: *le père de Marie l'aime*.
    outermost: dict[int, Mention] = {}
    for index, mention in enumerate(mentions if words["objects"] else ()):
        if _is_clitic(mention, text, words):
            for end in range(mention.start - _REACH, mention.start):
                gap = text[end : mention.start]
                if end in outermost and words["between"].issuperset(_WORD.findall(folded(gap))):
                    found[index] = outermost[end]
                    break
        outermost.setdefault(mention.end, mention)
    return found


def _is_clitic(mention: Mention, text: str, words: Mapping[str, frozenset[str]]) -> bool:
    if mention.form != "pronoun" or folded(mention.text) not in words["objects"]:
        return False
    after = _WORD.findall(folded(text[mention.end : mention.end + _REACH]))
    return words["stressing"].isdisjoint(after[:1])
