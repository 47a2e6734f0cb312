"""JSON objects, one a line or laid out over many, and checks on their fields."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, TypeVar

from anaphora.formats.source import Block, Source, quoted
from anaphora.model import InputError, Span

Record = dict[str, Any]
Value = TypeVar("Value")

_BETWEEN = re.compile(r"[\s,]*")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_KINDS = {str: "a string", list: "a list", dict: "an object", int: "a whole number"}
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def blocks(source: Source) -> Iterator[Block]:
    """Each object. A file with one a line is streamed, and a bad line spoils only itself."""
    lines = ((number, line) for number, line in source.lines() if line.strip(" \t\x1a"))
    head = list(islice(lines, 2))
    first, second = (*(line.strip() for _, line in head), "", "")[:2]
    if not first.startswith("[") and (first.endswith("}") or second[:1] in ("{", "")):
        for number, line in chain(head, lines):
            yield source.block(line, number)
        return
    source.stream.seek(0)
    whole = Block("\n".join(line for _, line in source.lines()).rstrip(), 1, source.path, "")
    content = whole.content
    listed = first.startswith("[")
    offset = content.index("[") + 1 if listed else 0
    number, counted = 1, 0
    while (offset := _skip(content, offset)) < len(content):
        if listed and content[offset:] == "]":
            return
        _, end = _decode(whole, offset)
        number, counted = number + content.count("\n", counted, offset), offset
        yield source.block(content[offset:end], number)
        offset = end
    if listed:
        raise whole.error_at("this list is never closed", "Add the last ].", len(content))


def _skip(content: str, offset: int) -> int:
    between = _BETWEEN.match(content, offset)
    return between.end() if between else offset


def _decode(block: Block, offset: int) -> tuple[Any, int]:
    try:
        return json.JSONDecoder().raw_decode(block.content, offset)
    except json.JSONDecodeError as error:
        cause = f"invalid JSON at column {error.colno} ({error.msg.removesuffix(' at').lower()})"
        raise block.error(cause, "Mend or remove this document.", error.lineno - 1) from None
    except (RecursionError, ValueError):
        cause = "this JSON is nested too deeply, or holds too long a number"
        raise block.error_at(cause, "Mend or remove this document.", offset) from None


def load(block: Block) -> Record:
    """The block's object."""
    value, end = _decode(block, _skip(block.content, 0))
    if block.content[end:].strip(" \t\x1a"):
        raise block.error_at("more follows the end of this object", "Put one on each line.", end)
    if _SURROGATE.search(block.content):
        try:
            dump(value).encode()
        except UnicodeEncodeError:
            cause = "a string holds half of a surrogate pair"
            raise block.error(cause, "Remove the stray \\ud800 to \\udfff escape.") from None
    return typed(value, dict, "a document", block)


def dump(record: Record) -> str:
    """An object on one line, even for tools that also break lines at U+2028."""
    line = json.dumps(record, ensure_ascii=False)
    if any(chr(code) in line for code in _LINE_BREAKS):
        line = line.translate(_LINE_BREAKS)
    return line + "\n"


def typed(value: object, kind: type[Value], name: str, block: Block) -> Value:
    """The value, if it is of that kind."""
    if isinstance(value, kind) and not isinstance(value, bool):
        return value
    found = "missing" if value is None else quoted(value)
    raise block.error(f"{name} is {found}", f"It must be {_KINDS[kind]}.")


def optional(record: Record, name: str, kind: type[Value], block: Block) -> Value | None:
    """A field that may be absent or null."""
    return None if record.get(name) is None else typed(record[name], kind, f'"{name}"', block)


def identifier(record: Record, name: str, block: Block) -> str | None:
    """An id, which may be written as a number."""
    value = record.get(name)
    return str(value) if type(value) is int else optional(record, name, str, block)


def pair(value: object, name: str, limit: int, block: Block) -> Span:
    """Two whole numbers in order, from 0 to `limit`."""
    if isinstance(value, list) and len(value) == 2:
        # Data frames turn whole numbers into floats.
        first, last = (int(n) if type(n) is float and n.is_integer() else n for n in value)
        if type(first) is int and type(last) is int and 0 <= first <= last <= limit:
            return first, last
    remedy = f"Give two whole numbers in order, from 0 to {limit}."
    raise block.error(f"{name} {quoted(value)} is out of range or malformed", remedy)


def foreign(record: Record, block: Block) -> InputError:
    """The refusal of an object in neither of the JSON formats."""
    return block.error(
        f"this JSON is neither ours nor jsonlines (its fields are {quoted(', '.join(record))})",
        "To resolve a field of each record, pass --text-field NAME.",
    )
