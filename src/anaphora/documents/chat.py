"""A chat as JSON: a list of messages, as models' APIs, data sets and Slack's exports have it.

Only what its people saw is read. Instructions, tool calls, their output and reasoning are not.
"""

import html
import json
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from anaphora.documents.draft import Draft
from anaphora.model import InputError, Span, Turn
from anaphora.text.roles import is_machinery

SAMPLE = 100_000
"""The characters by which a chat is known."""

_LISTS = ("messages", "conversations", "conversation", "contents", "input")
_SPEAKERS = ("role", "from", "speaker", "sender", "sender_name", "author", "user")
_CONTENTS = ("content", "value", "text", "parts")
_SPOKEN = ("", "bot_message", "file_share", "me_message", "thread_broadcast")
"""The subtypes of Slack's messages that are no notices of its own."""

_STRING = r'"(?:[^"\\]|\\.)*+"'
_TOKEN = re.compile(rf"(?:({_STRING})\s*:\s*)?({_STRING}|true|[\[{{])|[\]}}]")
_OPENING = re.compile(r'\ufeff?\s*(?:(?P<list>\[\s*\{)|\{\s*")')
_LISTED = re.compile(rf'(?<!\\)"(?:{"|".join(_LISTS)})"\s*:\s*\[\s*\{{')
_KEY = re.compile(r'(?<!\\)"(\w+)"\s*:\s*(["\[{n]?)')
_SIGNS = (("role", "content"), ("role", "parts"), ("from", "value"), ("speaker", "text"))
_ESCAPE = re.compile(
    r"(?P<code>```(?:(?!```).)*+(?:```)?)|`(?P<word>[^`\\]+)`|(?P<gap>(?:\\[nr] *)+)"
    r"|<@(?P<user>[UW][0-9A-Z]{2,20})(?:\|[^<>]{1,80})?>|(?P<entity>&(?:amp|lt|gt);)"
    r"|<(?P<link>(?:https?:|mailto:|[#!])[^<>\s|]{1,2000})(?:\|(?P<shown>[^<>]{1,300}))?>"
    r"|(?P<thought><think(?:ing)?>(?:(?!<\\?/think).)*+(?:<\\?/think(?:ing)?>)?)"
    r"|(?P<call><(?P<tag>tool_call|tool_response)>(?:(?!<\\?/(?P=tag)).)*+(?:<\\?/(?P=tag)>)?)"
    r"|\\u[dD][89abAB]\w\w\\u\w{4}|\\u\w{4}|\\."
)


class _String(NamedTuple):
    """A string's value, and where the file has its inside."""

    text: str
    span: Span


_Node = dict[str, "_Node"] | list["_Node"] | _String | bool
_Object = Mapping[str, _Node]


def is_chat(text: str) -> bool:
    """Whether a text begins as a list of messages does, alone or under a key like `messages`."""
    if not (opening := _OPENING.match(text)):
        return False
    keys = {key for key, value in _KEY.findall(text, 0, SAMPLE) if value}
    if '"format_version"' in text[:SAMPLE] or "from_name" in keys:
        return False
    if not opening["list"]:
        listed = _LISTED.search(text, 0, SAMPLE)
        return bool(listed and keys.intersection(_SPEAKERS) and keys.intersection(_CONTENTS))
    return any(map(keys.issuperset, (*_SIGNS, ("ts", "type", "text"))))


def extract(source: str) -> Draft:
    """What is said, each message after its speaker's label. Code is left out."""
    try:
        json.loads(source.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        remedy = "Give one list of messages; for a chat a line, make a file of each."
        raise InputError(f"this is not JSON: {error.msg}", remedy, line=error.lineno) from None
    except (RecursionError, ValueError):
        raise InputError("this JSON is too deep or its numbers too long", "Give a list.") from None
    draft = Draft()
    draft.in_tags = source.isascii()
    chats = _chats(_tree(source))
    if any(chats) and not any(key in m for own in chats for m in own for key in _CONTENTS):
        raise InputError("these messages have no content", "Give each a role and a content.")
    people = {
        _text(message, "user"): name
        for messages in chats
        for message in messages
        if (name := _profile_name(message))
    }
    for messages in chats:
        draft.begin_section()
        for message in filter(_is_seen, messages):
            _add(draft, source, message, people)
    return draft


def write(name: str, in_tags: bool) -> str:
    """A name inside a JSON string; `in_tags` where the file keeps to ASCII."""
    return json.dumps(name, ensure_ascii=in_tags)[1:-1]


def write_code(code: str, written: str, in_tags: bool) -> str:
    """Inline code, as the message spells it."""
    return written


def _tree(source: str) -> _Node:
    """Valid JSON with the place of each string, and without its numbers, `false` and `null`."""
    root: list[_Node] = []
    stack: list[dict[str, _Node] | list[_Node]] = [root]
    for token in _TOKEN.finditer(source):
        if not (value := token[2]):
            stack.pop()
            continue
        node: _Node = {} if value == "{" else [] if value == "[" else True
        if value[0] == '"':
            span = token.start(2) + 1, token.end(2) - 1
            node = _String(_value(source, span), span)
        if isinstance(parent := stack[-1], list):
            parent.append(node)
        elif token[1]:  # Else this string is the key of a value that is left out.
            parent[token[1][1:-1]] = node
        if isinstance(node, dict | list):
            stack.append(node)
    return root[0] if root else []


def _chats(node: _Node) -> list[list[_Object]]:
    """The messages of the one chat, or of each in a list of chats."""
    objects = _objects(node if isinstance(node, list) else [node])
    lists = [own for item in objects for key in _LISTS if isinstance(own := item.get(key), list)]
    return list(map(_objects, lists)) or [objects]


def _objects(items: list[_Node]) -> list[_Object]:
    return [item for item in items if isinstance(item, dict)]


def _text(node: _Node | _Object | None, key: str) -> str:
    value = node.get(key) if isinstance(node, dict) else None
    return value.text if isinstance(value, _String) else ""


def _profile_name(message: _Object) -> str:
    profile = message.get("user_profile")
    return _text(profile, "real_name") or _text(profile, "display_name") or _text(profile, "name")


def _is_seen(message: _Object) -> bool:
    roles = [_text(message, key) for key in ("role", "from", "type")]
    roles.append(_text(message.get("author"), "role"))
    notice = _text(message, "subtype") not in _SPOKEN or _text(message, "type") == "service"
    return not (notice or any(map(is_machinery, roles)) or _text(message, "channel") == "analysis")


def _label(message: _Object) -> _String | None:
    """The string that says who speaks: a name, or else a role or an id."""
    for key in ("name", "username", *_SPEAKERS):
        value = message.get(key)
        if isinstance(value, dict):
            value = value.get("name") or value.get("role")
        if isinstance(value, _String) and value.text.strip():
            return value
    return None


def _words(content: _Node | None) -> Iterator[_String]:
    """The strings that a content shows. Of its parts, only those that are plain text count."""
    content = content.get("parts", content) if isinstance(content, dict) else content
    for part in content if isinstance(content, list) else [content]:
        if isinstance(part, dict):
            shown = not part.get("thought") and not is_machinery(_text(part, "type"))
            text = part.get("text") if shown else None
            part = text.get("value") if isinstance(text, dict) else text
        if isinstance(part, _String) and part.text.strip():
            yield part


def _add(draft: Draft, source: str, message: _Object, people: Mapping[str, str]) -> None:
    label, content = _label(message), next((message[k] for k in _CONTENTS if k in message), None)
    if not (strings := list(_words(content))):
        return
    speaker = " ".join(people.get(label.text, label.text).split()) if label else ""
    if message.get("blocks"):
        draft.leave_out("the formatted copies of messages, under `blocks`")
    draft.begin()
    start = body = draft.length
    # The pieces of prose must keep the file's order.
    if label and label.span < strings[0].span:
        start = draft.here()
        _add_fixed(draft, speaker, label.span)
        _add_fixed(draft, ":", (label.span[1], label.span[1] + 1))
        draft.space()
        body = draft.length
    for string in strings:
        _copy(draft, source, string.span, people)
        draft.space()
    if draft.length > start:
        draft.turns.append(Turn(start, draft.length, speaker, body=body))


def _add_fixed(draft: Draft, text: str, place: Span) -> None:
    draft.fixed = True
    draft.add(text, place)
    draft.fixed = False


def _value(source: str, span: Span) -> str:
    text: str = json.loads(f'"{source[slice(*span)]}"')
    return text.encode(errors="replace").decode()


def _copy(draft: Draft, source: str, span: Span, people: Mapping[str, str]) -> None:
    done, end = span
    for match in _ESCAPE.finditer(source, done, end):
        draft.copy(source[done : match.start()], done)
        done = match.end()
        if match["code"]:
            draft.skip_code()
        elif match["word"]:
            draft.add_code(match["word"], match.span())
        elif match["gap"] or match["thought"] or match["call"]:
            draft.begin()
        elif match["user"]:
            _add_fixed(draft, "@", (match.start(), match.start("user")))
            _add_fixed(draft, people.get(match["user"], match["user"]), match.span("user"))
        elif match["link"]:
            shown = match["shown"] or match["link"]
            _add_fixed(draft, shown.replace("\\/", "/"), match.span())
        elif match["entity"]:
            draft.add(html.unescape(match[0]), match.span())
        else:
            draft.add(_value(source, match.span()), match.span())
    draft.copy(source[done:end], done)
