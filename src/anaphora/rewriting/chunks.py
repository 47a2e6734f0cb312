"""The user's chunks, in whichever shape their splitter gives them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from numbers import Integral
from typing import Any

from anaphora.model import InputError, Span
from anaphora.text.terminal import one_line

Chunks = Iterable[int] | Iterable[Sequence[int]] | Iterable[str]

_SHAPES = "Give a list of start offsets, of (start, end) pairs, or of the chunks' own texts."


def chunk_spans(chunks: Chunks, text: str) -> list[Span]:
    """The characters of each chunk. Pairs and texts may overlap, and may leave gaps."""
    if isinstance(chunks, str | bytes | dict) or not isinstance(chunks, Iterable):
        raise InputError(f"chunks cannot be one {type(chunks).__name__}", _SHAPES)
    items: list[Any] = list(chunks)
    if all(map(_is_offset, items)):
        _check(items, text)
        return list(pairwise(sorted({0, *map(int, items), len(text)}))) or [(0, 0)]
    if all(isinstance(item, str) for item in items):
        return _found(items, text)
    if not all(isinstance(i, list | tuple) and [*map(_is_offset, i)] == [True] * 2 for i in items):
        raise InputError("these chunks have no known shape", _SHAPES)
    for start, end in items:
        _check((start, end), text)
        if start > end:
            raise InputError(f"the chunk ({start}, {end}) ends before it starts", _SHAPES)
    return [(int(start), int(end)) for start, end in items]


def _is_offset(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _check(offsets: Iterable[int], text: str) -> None:
    for offset in offsets:
        if not 0 <= offset <= len(text):
            raise InputError(
                f"the chunk boundary {offset} is outside the text",
                f"Give character offsets from 0 to {len(text)}.",
            )


def _found(pieces: list[str], text: str) -> list[Span]:
    spans: list[Span] = []
    start, end = -1, 0
    for number, piece in enumerate(pieces, 1):
        # Straight after the last chunk if it is there; else the first place that reads further.
        place = text.find(piece, end)
        if place < 0 or text[end:place].strip():
            place = text.find(piece, max(start + 1, end - len(piece) + 1))
        if place < 0:
            raise InputError(
                f"chunk {number} ({one_line(piece, 40)!r}) is not in the text at its place",
                "Give the chunks in order and unchanged, or give their offsets.",
            )
        start, end = place, place + len(piece)
        spans.append((start, end))
    return spans
