"""Follow-up questions as texts with a few linked mentions."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from anaphora.model import Span
from labels.passages import THIRD_PERSON, occurrences
from labels.texts import LabelError, transcript

Messages = list[dict[str, str]]
Linked = tuple[Messages, list[list[Span]]]
"""A chat that ends in a question, and the spans of each entity in its `transcript`."""

HISTORY = 400
"""The most words of a history to keep."""
_MARKED = re.compile(r"(?s)(.*?)\[([^]]+)\](.*)")
_WORD = re.compile(r"\w+|[^\w\s]")
_NAME = re.compile(r"(?<=[a-z,] )(?:[Tt]he )?[A-Z][a-z]+(?: [A-Z][a-z]+)*\b(?![-\w]| of | [A-Z])")
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "st", "jr", "sr", "col"})
"""The pattern of a name stops at their full stop."""


def written(chat: dict[str, Any]) -> Iterator[Linked]:
    """A text for each question of a written chat that has a mention in brackets.

    The other questions' antecedents are its rivals. Raises `LabelError` if one is not there.
    """
    history = transcript(chat["history"])
    marked = [(q, match) for q in chat["questions"] if (match := _MARKED.fullmatch(q["q"]))]
    phrases = {q["antecedent"].casefold(): q["antecedent"] for q, _ in marked if q["antecedent"]}
    # People type "childs" for "child's".
    places = {k: _places(p, history) or _places(f"{p}s", history) for k, p in phrases.items()}
    if missing := [phrases[key] for key, spans in places.items() if not spans]:
        raise LabelError(f"the history lacks the antecedent {missing[0]!r}")
    for question, match in marked:
        at = len(transcript(_asking(chat["history"], match[1])))
        own = (question["antecedent"] or "").casefold()
        chain = [*places.get(own, ()), (at, at + len(match[2]))]
        messages = _asking(chat["history"], "".join(match.groups()))
        yield messages, [chain, *(places[k] for k in places if k != own)]


def rewritten(row: dict[str, Any]) -> Linked | None:
    """A question whose rewrite puts words of the history for a pronoun; None for any other.

    The history's other names are its rivals.
    """
    messages = row["history"]
    while sum(len(message["content"].split()) for message in messages) > HISTORY:
        messages = messages[1:]
    history = transcript(messages)
    at = len(transcript(_asking(messages, "")))
    for (start, end), phrase in _replacements(row["question"], row["rewrite"]):
        if places := _places(phrase, history):
            own, rivals = {*phrase.casefold().split()} - {"the"}, dict[str, list[Span]]()
            for name in _NAME.finditer(history):
                words = name[0].casefold().split()
                if own.isdisjoint(words) and words[-1] not in _TITLES:
                    rivals.setdefault(name[0].split()[-1], []).append(name.span())
            chain = [*places, (at + start, at + end)]
            return _asking(messages, row["question"]), [chain, *rivals.values()]
    return None


def _asking(history: Messages, question: str) -> Messages:
    return [*history, {"role": "user", "content": question}]


def _replacements(question: str, rewrite: str) -> Iterator[tuple[Span, str]]:
    """Each pronoun that is replaced by itself, with the words in its place."""
    old, new = (list(_WORD.finditer(text)) for text in (question, rewrite))
    matcher = SequenceMatcher(None, *([word[0].lower() for word in words] for words in (old, new)))
    for kind, first, stop, new_first, new_stop in matcher.get_opcodes():
        if kind == "replace" and stop - first == 1 and THIRD_PERSON.fullmatch(old[first][0]):
            phrase = rewrite[new[new_first].start() : new[new_stop - 1].end()]
            if len(phrase) > 2 and not THIRD_PERSON.fullmatch(phrase):
                yield old[first].span(), re.sub(r"['’]s?$", "", phrase)


def _places(phrase: str, history: str) -> list[Span]:
    try:
        return occurrences(phrase, history)
    except LabelError:
        return []
