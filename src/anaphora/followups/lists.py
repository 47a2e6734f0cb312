"""The lists and tables of an answer, whose items a question may point to."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from anaphora.followups.chat import Chat
from anaphora.model import Block, Span

LONGEST_HEAD = 6
"""Words."""
_BULLET = re.compile(r"([ \t>]*)(?:[-*+]|\d{1,3}[.)])\s")
_BREAKS = frozenset(": , . ( - – — --".split())


class Item(NamedTuple):
    """An entry of a list, or a table's row or column. Its spans are in tokens."""

    head: Span
    """The words that name it."""
    body: tuple[Span, ...]


def lists_of(chat: Chat, turn: int) -> list[list[Item]]:
    """The lists of a message: tables, bullets, headings, and phrases in bold."""
    document, (first, stop) = chat.passage.document, chat.conversation.firsts[turn : turn + 2]
    start, end = document.turns[turn][:2]
    blocks = [block for block in document.blocks if start <= block.start < min(block.end, end)]
    found: list[list[tuple[Span, ...]]] = []
    for kind, run in groupby(blocks, key=lambda block: block.kind):
        if kind == "cell":
            found.append(_table(chat, list(run)))
        elif kind == "item":
            found.append(_bullets(chat, list(run)))
    headings = [block for block in blocks if block.kind == "heading"]
    deepest = max((block.level for block in headings), default=0)
    titles = [_tokens(chat, block) for block in headings if block.level == deepest]
    found.append([(title, (title[1], until)) for title, until in _each_until(titles, stop)])
    lists = [[item for body in bodies if (item := _item(chat, body))] for bodies in found]
    bold = [span for span in chat.conversation.bold if first <= span[0] < stop]
    named = ((_head(chat, span), until) for span, until in _each_until(bold, stop))
    lists.append([Item(head, ((head[0], until),)) for head, until in named if head])
    return [items for items in lists if len(items) > 1]


def _each_until(spans: list[Span], stop: int) -> Iterator[tuple[Span, int]]:
    return ((span, following[0]) for span, following in pairwise([*spans, (stop, stop)]))


def _tokens(chat: Chat, block: Block) -> Span:
    return chat.passage.document.token_span(block.start, block.end)


def _table(chat: Chat, cells: list[Block]) -> list[tuple[Span, ...]]:
    """Its rows; or its columns, where the corner is empty or only says *Feature*."""
    header = [cell for cell in cells if cell.row == cells[0].row]
    corner = chat.content(*_tokens(chat, cells[0]))
    if cells[0].column or (corner and corner <= chat.listed("corners")):
        columns = (cell.column for cell in header if cell.column)
        return [tuple(_tokens(chat, c) for c in cells if c.column == at) for at in columns]
    rows = groupby(cells[len(header) :], key=lambda cell: cell.row)
    return [tuple(_tokens(chat, cell) for cell in row) for _, row in rows]


def _bullets(chat: Chat, blocks: list[Block]) -> list[tuple[Span, ...]]:
    """The outermost items, each with what is nested in it."""
    items: list[tuple[Span, ...]] = []
    outermost = None
    for block in blocks:
        message, (start, _) = chat.conversation.in_message(block.start, block.start + 1)
        bullet = _BULLET.match(message.text, message.text.rfind("\n", 0, start) + 1)
        if bullet and (outermost is None or len(bullet[1]) <= outermost):
            outermost = len(bullet[1])
            items.append(())
        if items:
            items[-1] += (_tokens(chat, block),)
    return items


def _item(chat: Chat, body: tuple[Span, ...]) -> Item | None:
    """An item is named by what is bold at its start, by its lead-in, or by its first mention."""
    first, stop = body[0]
    bold = (span for span in chat.conversation.bold if first <= span[0] < min(first + 3, stop))
    mentions = (p[:2] for p in chat.passage.starting(first, stop) if not p.is_pronoun)
    heads = (_head(chat, span) for span in (*bold, body[0], *mentions))
    head = next(filter(None, heads), None)
    return head and Item(head, body)


def _head(chat: Chat, span: Span) -> Span | None:
    """A few words up to the first break, less a number such as *2.* or *Option 2:* before them."""
    passage, (first, stop) = chat.passage, span
    number = first + (passage.word(first) in chat.lists["numbered"])
    if passage.word(number).rstrip(".").isdigit() and passage.word(number + 1) in _BREAKS | {")"}:
        first = number + 2
    breaks = (
        index
        for index in range(first + 1, stop)
        if passage.word(index) in _BREAKS and not passage.is_attached(index + 1)
        if index + 1 < stop or not passage.is_word(index)
    )
    stop = next(breaks, stop)
    while first < stop and not passage.is_word(stop - 1):
        stop -= 1
    short = passage.spell(first, stop).count(" ") < LONGEST_HEAD
    return (first, stop) if short and chat.content(first, stop) else None
