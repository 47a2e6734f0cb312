"""A name inside a quotation, marked as an editor would mark it."""

import re


def in_brackets(text: str, start: int, end: int, new: str) -> str:
    """`new`, which replaces `text[start:end]`, with square brackets around the words that it adds.

    *Tuvo* and *Ana tuvo* give *[Ana] tuvo*. What stands in brackets already gets no second pair.
    """
    near = text[max(0, start - 80) : start]
    if near.rfind("[") > near.rfind("]"):
        return new
    old, words = text[start:end].lower().split(), list(re.finditer(r"\S+", new))
    while old and len(words) > 1 and words[-1][0].lower() == old[-1]:
        old.pop()
        words.pop()
    while old and len(words) > 1 and words[0][0].lower() == old[0]:
        del old[0], words[0]
    first, last = words[0].start(), words[-1].end()
    return f"{new[:first]}[{new[first:last]}]{new[last:]}"
