"""The few messages of a chat's history that a follow-up is likely to lean on."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from anaphora.lang import LANGUAGES, word_lists
from anaphora.model import InputError
from anaphora.text.roles import ANSWERERS, ASKERS, is_machinery
from anaphora.text.spelling import folded

History = Iterable[Any]

LOOKBACK = 40
"""Messages. Those before are never looked at, so that a long history costs no more."""
LONGEST_MESSAGE = 20_000
"""The characters of a message that are read: some 3,000 words."""
_LONGEST_HISTORY = 30_000
_ANSWERS, _SHORT_ANSWERS = 2, 2000
"""The last two answers are always read, and more while all together have so few characters."""
_LONGEST_QUESTION = 250
"""Characters. A longer string of unknown role that follows a question is its answer."""

_SHAPES = "Give strings, messages with a role and a content, or (role, content) pairs."
_CONTENTS = ("content", "text", "parts", "value")
_CALLS = ("tool_calls", "function_call")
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


def recent(messages: Sequence[Message]) -> list[Message]:
    """The messages that are resolved with the question: the user's, and the last answers."""
    kept: list[Message] = []
    room, answers, answered = _LONGEST_HISTORY, 0, 0
    for message in reversed(messages):
        text = message.text
        if len(text) > LONGEST_MESSAGE:
            text = text[: text.rfind(" ", 0, LONGEST_MESSAGE) + 1 or LONGEST_MESSAGE]
        if not message.asked:
            answers, answered = answers + 1, answered + len(text)
            if answers > _ANSWERS and answered > _SHORT_ANSWERS:
                continue
        if len(text) <= room:
            room -= len(text)
            kept.append(message._replace(text=text))
    return kept[::-1]


def is_question(text: str) -> bool:
    """Whether a message of unknown role reads as a question or request, and not as an answer."""
    short = len(text) <= _LONGEST_QUESTION
    return short and (text.rstrip().endswith("?") or opens_question(text, requests=True))


def opens_question(text: str, requests: bool = False) -> bool:
    """Whether a text begins as a question does, or with `requests` as an order does."""
    words = (folded(word[0]) for word in _WORD.finditer(text))
    word = next((word for word in words if word not in _pooled("fillers")), "")
    return word in _pooled("asking") or (requests and word in _pooled("requesting"))


@cache
def _pooled(key: str) -> frozenset[str]:
    return frozenset().union(*(word_lists(code, "followups")[key] for code in LANGUAGES))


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
