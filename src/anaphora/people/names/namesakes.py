"""What the words around a name add to it: that it is a namesake's, or has a surname left out."""

import re
from dataclasses import replace
from functools import cache

from anaphora.lang import word_lists
from anaphora.model import Language, Mention
from anaphora.people.names.comparison import related
from anaphora.people.names.name import Name, name_from_words, parse_name
from anaphora.text.naming import name_entries, name_words
from anaphora.text.spelling import folded

_AROUND = 60
"""Characters on each side of a name that are read."""


def in_context(name: Name, mention: Mention, text: str) -> Name:
    """A mention's name, marked as a namesake's if the text says so: *another John Smith*."""
    start = mention.start + max(0, mention.text.find(name.text.split()[0]))
    before = folded(text[max(0, start - _AROUND) : start])
    after = folded(text[start : start + len(name.text) + _AROUND]).removeprefix(folded(name.text))
    marked = _pattern("before_namesakes", r"\b(?:{})$").search(before) or _pattern(
        "after_namesakes", r"[ ,(]+(?:{})\b"
    ).match(after)
    return replace(name, namesake=start + 1) if marked else name


def age_of(name: Name, mention: Mention, text: str, language: Language) -> tuple[str, str] | None:
    """`old` or `young`, with the words *old Tom* or *Tom the younger*, if they stand by a name."""
    start = mention.start + max(0, mention.text.find(name.text.split()[0]))
    before = text[max(0, start - _AROUND) : start].lower().split()[-1:]
    after = " ".join(text[start : start + len(name.text) + _AROUND].split()).removeprefix(name.text)
    lists = word_lists(language, "names")
    for age in ("old", "young"):
        if before and (word := before[0].lstrip("\"'“‘«—-(_")) in lists[f"before_{age}"]:
            return age, f"{word} {name.text}"
        for words in lists[f"after_{age}"]:
            if after.lower().startswith(f" {words}") and not after[len(words) + 1 :][:1].isalpha():
                return age, f"{name.text} {words}"
    return None


def is_another(later: Name, earlier: Name) -> bool:
    """Whether a name sets its bearer apart from an earlier one's, though the two do not conflict.

    *Another John Smith* does. So does *John Smith Jr.* after *John Smith*, but not before it: a
    suffix is dropped once its bearer is known.
    """
    if later.namesake:
        return related(later, earlier)
    return bool(later.suffix and not earlier.suffix) and later.words == earlier.words


def implied_name(name: Name, mention: Mention, text: str, language: Language) -> Name | None:
    """*Colin Ashby*, for the first name in *Colin and Ruth Ashby*: a man and a woman, as a rule."""
    if name.titles or name.surname:
        return None
    joint, *words = text[mention.end : mention.end + _AROUND].split() or [""]
    if joint not in name_words("conjunctions") or not words or not words[0].istitle():
        return None
    partner = parse_name(re.split(r"(?<=\w\w)\.", " ".join(words[:4]))[0], language)
    if not partner or partner.titles or not partner.surname:
        return None
    if name.usual_gender == partner.usual_gender:
        return None
    gender = name.usual_gender or ("Fem" if partner.usual_gender == "Masc" else "Masc")
    full = name_from_words([name.text, partner.surname], name.text, language)
    return replace(full, usual_gender=gender)


@cache
def _pattern(key: str, frame: str) -> re.Pattern[str]:
    return re.compile(frame.format("|".join(name_entries(key))))
