"""Changes to the prose, put back into the source so that each stays text in its place."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from operator import attrgetter
from os.path import commonprefix

from anaphora.documents.draft import Change, Piece
from anaphora.documents.kinds import text_backend
from anaphora.documents.prose import Prose, covered, prose_of
from anaphora.documents.templates import is_executable
from anaphora.model import Block

_ADDRESS = re.compile(r"://|\bwww\.|\w@\w[\w-]*\.\w")
_CODE = re.compile(r"(`[^`]+`)")
_ROUNDS = 3
_START = attrgetter("start")


def applied(text: str, changes: Iterable[Change], start: int = 0, end: int | None = None) -> str:
    """A text, or its part `start:end`, with changes that are in order."""
    parts = []
    for change in changes:
        parts += [text[start : change.start], change.text]
        start = change.end
    return "".join(parts) + text[start:end]


def located(text: str, pieces: Sequence[Piece], change: Change) -> tuple[list[Piece], str] | None:
    """The pieces that a change replaces, and its text; None if it touches what must stay.

    Where it spans several, the words that it keeps at either end are left out of it, so that
    *<b>She</b> is* keeps its bold to the name.
    """
    start, end, new = change
    found = covered(pieces, start, end)
    if len(found) > 1:
        old = text[start:end]
        kept = commonprefix([old[:0:-1], new[:0:-1]])[::-1]  # noqa: RUF071
        cut = next((len(kept) - n for n, c in enumerate(kept) if not c.isalnum()), 0)
        end, new = end - cut, new[: len(new) - cut]
        found = covered(pieces, start, end)
    if not found or (found[0].start, found[-1].end) != (start, end):
        return None
    return None if any(piece.fixed for piece in found) else (found, new)


def with_code(text: str, known: Collection[str]) -> Iterator[tuple[str, bool]]:
    """The parts of a name, each with whether it is one of the document's words of code."""
    marks, done = [match.start() for match in re.finditer("`", text)], 0
    for start in marks:
        ends = (end + 1 for end in reversed(marks) if text[start : end + 1] in known)
        if start >= done and (end := next(ends, 0)):
            yield from [(text[done:start], False)] * (start > done)
            yield text[start:end], True
            done = end
    yield from [(text[done:], False)] * (len(text) > done)


def place(prose: Prose, changes: Sequence[Change]) -> list[Change | None]:
    """For each change to the prose, in order, the change to the source; None if none is safe.

    The changed source is read again, and a block that then says anything but its changed prose
    loses its changes. This catches what no escape can, such as emphasis that a name undoes.
    """
    placed = [None if _has_address(c.text) else spelt(prose, c) for c in changes]
    for attempt in range(_ROUNDS + 1):
        faulty = _faulty(prose, changes, placed) if any(placed) else []
        if not faulty:
            break
        for number in faulty if attempt < _ROUNDS else range(len(placed)):
            placed[number] = None
    return placed


def spelt(prose: Prose, change: Change) -> Change | None:
    """A change to the prose as one to the source, unless it touches what must stay."""
    found = located(prose.document.text, prose.pieces, change)
    if found is None:
        return None
    pieces, name = found
    source, backend = prose.source.text, text_backend(prose.source.markup)
    written, in_tags = "", pieces[0].in_tags
    for part, code in with_code(name, prose.code):
        if not code:
            written += backend.write(part, in_tags)
        elif is_executable(original := source[slice(*prose.code[part])]):
            return None
        else:
            written += backend.write_code(part[1:-1], original, in_tags)
    if prose.source.markup == "html" and source.isascii():
        # Such a page may declare any encoding.
        written = written.encode("ascii", "xmlcharrefreplace").decode()
    # The tags between the pieces stay; the spaces between them were part of the old words.
    between = (source[a.source_end : b.source_start].strip(" ") for a, b in pairwise(pieces))
    return Change(pieces[0].source_start, pieces[-1].source_end, written + "".join(between))


def _has_address(name: str) -> bool:
    """Whether a name holds what would become one more link."""
    return _ADDRESS.search(_CODE.sub("", name)) is not None


def _faulty(prose: Prose, changes: Sequence[Change], placed: Sequence[Change | None]) -> list[int]:
    """The numbers of the changes in blocks that do not read as they should."""
    made = {number: change for number, change in enumerate(placed) if change}
    changed = replace(prose.source, text=applied(prose.source.text, made.values()))
    after = prose_of(changed, quiet=True)
    assert after
    old, new = prose.document, after.document
    faulty: list[int] = []
    shift = 0
    for block, group in groupby(made, lambda number: _block(old.blocks, changes[number].start)):
        numbers = list(group)
        start, end = prose.span_in_source(block.start, block.end)
        growth = sum(len(made[n].text) - (made[n].end - made[n].start) for n in numbers)
        span = after.span_in_prose(start + shift, end + shift + growth)
        shift += growth
        wanted = applied(old.text, (changes[n] for n in numbers), block.start, block.end)
        now = span and _block(new.blocks, span[0])
        if (
            not now
            or now.kind != block.kind
            or _bare(new.text[now.start : now.end]) != _bare(wanted)
        ):
            faulty += numbers
    return faulty


def _block(blocks: Sequence[Block], offset: int) -> Block:
    return blocks[bisect_right(blocks, offset, key=_START) - 1]


def _bare(text: str) -> str:
    return " ".join(text.split())
