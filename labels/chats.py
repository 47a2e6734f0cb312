"""Follow-up questions as texts with a few linked mentions."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import Any

from anaphora.model import Span
from labels.passages import THIRD_PERSON, occurrences
from labels.texts import LabelError, transcript

Messages = list[dict[str, str]]
Linked = tuple[Messages, list[list[Span]]]
"""A chat that ends in a question, and the spans of each entity in its `transcript`.

An empty span at the end stands for the question's ellipsis, and is alone if the question has none.
"""

HISTORY = 400
"""The most words of a history to keep."""
_MARKED = re.compile(r"(?s)(.*?)\[([^]]+)\](.*)")
_WORD = re.compile(r"\w+|[^\w\s]")
_COMPLEMENT = re.compile(r"(?:of|for|in|at|on|about|with|to|from) (.{3,}?)[?.]?")
_NAME = re.compile(r"(?<=[a-z,] )(?:[Tt]he )?[A-Z][a-z]+(?: [A-Z][a-z]+)*\b(?![-\w]| of | [A-Z])")
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "st", "jr", "sr", "col"})
"""The pattern of a name stops at their full stop."""


def written(chat: dict[str, Any]) -> Iterator[Linked]:
    """A text for each question of a written chat, with its mention in brackets or its ellipsis.

    The other questions' antecedents are its rivals. Raises `LabelError` if one is not there.
    """
    history, questions = transcript(chat["history"]), chat["questions"]
    chains = [_chain(names(question), history) for question in questions]
    for question, own in zip(questions, chains, strict=True):
        rivals: list[list[Span]] = []
        for chain in filter(None, chains):
            taken = [span for other in (own, *rivals) for span in other]
            if not any(a < end and start < b for a, b in taken for start, end in chain):
                rivals.append(chain)
        match = _MARKED.fullmatch(question["q"])
        before, mention, after = match.groups() if match else (question["q"], "", "")
        at = len(transcript(_asking(chat["history"], before)))
        messages = _asking(chat["history"], before + mention + after)
        yield messages, [[*own, (at, at + len(mention))], *rivals]


def names(question: dict[str, Any]) -> tuple[str, ...]:
    """The wordings of what a written question leaves to its history; none if it is complete."""
    return (question["antecedent"], *question.get("also", ())) if question["antecedent"] else ()


def rewritten(row: dict[str, Any]) -> Linked | None:
    """A question whose rewrite shows what its pronoun or its ellipsis means; None for any other.

    The history's other names are its rivals.
    """
    messages, question = row["history"], row["question"]
    while sum(len(message["content"].split()) for message in messages) > HISTORY:
        messages = messages[1:]
    history = transcript(messages)
    at = len(transcript(_asking(messages, "")))
    for (start, end), phrase in _additions(question, row["rewrite"]):
        places = _places(phrase, history) if phrase else []
        if places or not phrase:
            own, rivals = {*phrase.casefold().split()} - {"the"}, dict[str, list[Span]]()
            for name in _NAME.finditer(history):
                words = name[0].casefold().split()
                if own.isdisjoint(words) and words[-1] not in _TITLES:
                    rivals.setdefault(name[0].split()[-1], []).append(name.span())
            chain = [*places, (at + start, at + end)]
            return _asking(messages, question), [chain, *rivals.values()]
    return None


def _asking(history: Messages, question: str) -> Messages:
    return [*history, {"role": "user", "content": question}]


def _chain(phrases: Iterable[str], history: str) -> list[Span]:
    """Where the history has these wordings of one thing, less those inside a longer one."""
    spans: set[Span] = set()
    for phrase in phrases:
        # People type "childs" for "child's".
        if not (found := _places(phrase, history) or _places(f"{phrase}s", history)):
            raise LabelError(f"the history lacks the antecedent {phrase!r}")
        spans.update(found)
    return [s for s in sorted(spans) if not any(a <= s[0] and s[1] <= b for a, b in spans - {s})]


def _additions(question: str, rewrite: str) -> Iterator[tuple[Span, str]]:
    """Each pronoun that is replaced by itself, with the words in its place.

    A question without one gives its end: with the one phrase that is added, or none if it stays.
    """
    old, new = (list(_WORD.finditer(text)) for text in (question, rewrite))
    matcher = SequenceMatcher(None, *([word[0].lower() for word in words] for words in (old, new)))
    changes = [
        (old[first:stop], rewrite[new[new_first].start() : new[new_stop - 1].end()])
        for kind, first, stop, new_first, new_stop in matcher.get_opcodes()
        if kind in ("replace", "insert")
    ]
    for words, phrase in changes:
        replaced = len(words) == 1 and THIRD_PERSON.fullmatch(words[0][0])
        if replaced and len(phrase) > 2 and not THIRD_PERSON.fullmatch(phrase):
            yield words[0].span(), re.sub(r"['’]s?$", "", phrase)
    if not any(THIRD_PERSON.fullmatch(word[0]) for word in old):
        end = len(question), len(question)
        if not changes:
            yield end, ""
        elif len(changes) == 1 and (added := _COMPLEMENT.fullmatch(changes[0][1])):
            yield end, added[1]


def _places(phrase: str, history: str) -> list[Span]:
    try:
        return occurrences(phrase, history)
    except LabelError:
        return []
