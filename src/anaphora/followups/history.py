"""The few messages of a chat's history that a follow-up is likely to lean on."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from anaphora.lang import LANGUAGES, word_lists
from anaphora.model import InputError, Language
from anaphora.text.pronouns import pronoun
from anaphora.text.roles import ANSWERERS, ASKERS, is_machinery
from anaphora.text.spelling import folded

History = Iterable[Any]

LOOKBACK = 40
"""Messages. Those before are never looked at, so that a long history costs no more."""
_QUESTIONS, _SUBJECTS, _ANSWERS = 4, 3, 2
_READ = 500
"""The characters of a message that are read. A long answer names its subject early."""

_SHAPES = "Give strings, messages with a role and a content, or (role, content) pairs."
_CONTENTS = ("content", "text", "parts", "value")
_CALLS = ("tool_calls", "function_call")
_MARKUP = re.compile(r"```.*?(?:```|\Z)|\*+|^#+ |(?<=\])\([^()\s]*\)", re.DOTALL | re.MULTILINE)
_WORD = re.compile(r"\w+")


class Message(NamedTuple):
    """One message of the history."""

    number: int
    """Its index in the history."""
    text: str
    asked: bool
    """Whether it is the user's."""


def latest(history: History, question: str) -> list[Message]:
    """The last messages of the user and the assistant, in order, less the question itself."""
    if isinstance(history, str | bytes | Mapping) or not isinstance(history, Iterable):
        raise InputError(f"the history cannot be one {type(history).__name__}", _SHAPES)
    items: Iterable[tuple[int, Any]]
    if isinstance(history, Sequence):
        items = ((n, history[n]) for n in range(max(0, len(history) - LOOKBACK), len(history)))
    else:
        items = deque(enumerate(history), LOOKBACK)
    found: list[Message] = []
    for number, item in items:
        for role, text in _parts(item, number):
            if role is None:
                asked = not (found and found[-1].asked) or is_question(text)
            else:
                asked = role in ASKERS or (role not in ANSWERERS and is_question(text))
            if text.strip():
                found.append(Message(number, text, asked))
    return found[:-1] if found and found[-1].asked and found[-1].text == question else found


def window(messages: Sequence[Message], language: Language) -> list[Message]:
    """The last questions and answers, and the earlier questions that may have set the subject."""
    questions = [message for message in messages if message.asked]
    answers = [message for message in messages if not message.asked]
    earlier = [m for m in questions[:-_QUESTIONS] if not _has_pronoun(m.text[:_READ], language)]
    kept = {*questions[-_QUESTIONS:], *answers[-_ANSWERS:], *earlier[1 - _SUBJECTS :], *earlier[:1]}
    return [m._replace(text=prose(_opening(m.text))) for m in messages if m in kept]


def prose(text: str) -> str:
    """A message with spaces in place of its code blocks and emphasis, so that offsets hold."""
    return _MARKUP.sub(lambda match: " " * len(match[0]), text)


def is_question(text: str) -> bool:
    """Whether a message of unknown role reads as a question or request, and not as an answer."""
    if len(text) > _READ // 2:
        return False
    first = _WORD.search(text)
    return text.rstrip().endswith("?") or bool(first and folded(first[0]) in _asking())


@cache
def _asking() -> frozenset[str]:
    return frozenset().union(*(word_lists(code, "followups")["asking"] for code in LANGUAGES))


def _opening(text: str) -> str:
    return text if len(text) <= _READ else text[:_READ].rpartition(" ")[0]


def _has_pronoun(text: str, language: Language) -> bool:
    """Whether a message surely has a third-person pronoun, and so sets no subject."""
    articles = word_lists(language, "rewriting")["determiners"]
    entries = (
        pronoun(word, language) for word in _WORD.findall(text.lower()) if word not in articles
    )
    return any(e and e.person == 3 and e.kinds & {"personal", "possessive"} for e in entries)


def _parts(item: Any, number: int) -> Iterator[tuple[str | None, str]]:
    """The role and text of a message, or of the two in a (question, answer) pair."""
    if isinstance(item, str):
        yield None, item
    elif isinstance(item, list | tuple) and len(item) == 2 and isinstance(item[0], str):
        if is_machinery(item[0]):
            return
        if item[0].lower() in ASKERS | ANSWERERS:
            yield item[0].lower(), _text(item[1], number)
        else:
            yield from (("user", item[0]), ("assistant", _text(item[1], number)))
    else:
        fields = item if isinstance(item, Mapping) else _Attributes(item)
        role = fields.get("role") or fields.get("from") or fields.get("type")
        name = None if role is None else str(getattr(role, "value", role)).lower()
        if name and is_machinery(name):
            return
        content = next((key for key in _CONTENTS if key in fields), None)
        if content is None and not (role and any(key in fields for key in _CALLS)):
            raise InputError(f"message {number + 1} of the history has no content", _SHAPES)
        yield name, _text(fields.get(content or ""), number)


class _Attributes:
    """A framework's message, read as a dictionary."""

    def __init__(self, message: object) -> None:
        self._message = message

    def __contains__(self, name: str) -> bool:
        return hasattr(self._message, name)

    def get(self, name: str) -> Any:
        return getattr(self._message, name, None)


def _text(content: Any, number: int) -> str:
    """The text of a content, which may be a list of parts, some of them images or tool calls."""
    if content is None or isinstance(content, str):
        return content or ""
    if not isinstance(content, list | tuple):
        kind = type(content).__name__
        raise InputError(f"message {number + 1} of the history holds a {kind}, not text", _SHAPES)
    texts = (
        part.get("text") if isinstance(part, Mapping) else getattr(part, "text", part)
        for part in content
    )
    return "\n".join(text for text in texts if isinstance(text, str))
