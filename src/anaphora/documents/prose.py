"""The prose of a marked-up text, and the way between its offsets and the source's."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter

from anaphora.documents.draft import Draft, Piece
from anaphora.documents.kinds import is_textual, text_backend
from anaphora.documents.saved import saved_of
from anaphora.model import Block, Document, Mention, Span, Token

_START, _END = attrgetter("start"), attrgetter("end")
_SOURCE_START, _SOURCE_END = attrgetter("source_start"), attrgetter("source_end")


def covered(pieces: Sequence[Piece], start: int, end: int) -> list[Piece]:
    """The pieces that some prose touches, cut down to it where they can be divided."""
    found = list(
        pieces[bisect_right(pieces, start, key=_END) : bisect_left(pieces, end, key=_START)]
    )
    for index in {0, len(found) - 1} if found else ():
        piece = found[index]
        if _is_verbatim(piece):
            first, last = max(start, piece.start), min(end, piece.end)
            shift = piece.source_start - piece.start
            found[index] = Piece(first, last, first + shift, last + shift, *piece[4:])
    return found


def _is_verbatim(piece: Piece) -> bool:
    return piece.end - piece.start == piece.source_end - piece.source_start


@dataclass(frozen=True, eq=False)
class Prose:
    """What engines read of `source`. Both sides of `pieces` are in order."""

    source: Document
    document: Document
    pieces: Sequence[Piece]

    def span_in_source(self, start: int, end: int) -> Span:
        """Where the source has some prose; an empty span for what it does not spell."""
        pieces = self.pieces
        first, stop = bisect_right(pieces, start, key=_END), bisect_left(pieces, end, key=_START)
        if first >= stop or start == end:
            if first < len(pieces) and pieces[first].start <= start:
                at = self.span_in_source(start, start + 1)[0]
            else:
                at = pieces[first - 1].source_end if first else 0
            return at, at
        one, other = pieces[first], pieces[stop - 1]
        return (
            one.source_start + max(0, start - one.start) * _is_verbatim(one),
            other.source_end - max(0, other.end - end) * _is_verbatim(other),
        )

    def span_in_prose(self, start: int, end: int) -> Span | None:
        """The prose in a span of the source; None if it holds only markup."""
        pieces = self.pieces
        first = bisect_right(pieces, start, key=_SOURCE_END)
        stop = bisect_left(pieces, end, key=_SOURCE_START)
        if first >= stop or start >= end:
            return None
        one, other = pieces[first], pieces[stop - 1]
        return (
            one.start + max(0, start - one.source_start) * _is_verbatim(one),
            other.end - max(0, other.source_end - end) * _is_verbatim(other),
        )

    def mention_in_source(self, mention: Mention) -> Mention:
        """A mention of the prose, with the offsets and the text of the source."""
        start, end = self.span_in_source(mention.start, mention.end)
        return replace(
            mention,
            start=start,
            end=end,
            text=self.source.text[start:end],
            head=mention.head and self.span_in_source(*mention.head),
            parts=tuple(self.span_in_source(*part) for part in mention.parts),
        )

    def mention_in_prose(self, mention: Mention) -> Mention | None:
        """A mention of the source, with the offsets and the text of the prose, if it has any."""
        span = self.span_in_prose(mention.start, mention.end)
        return span and replace(
            mention,
            start=span[0],
            end=span[1],
            text=self.document.text[slice(*span)],
            head=mention.head and self.span_in_prose(*mention.head),
            parts=tuple(filter(None, (self.span_in_prose(*part) for part in mention.parts))),
            words=(),
        )

    def in_source(self, segmented: Document) -> Document:
        """The source with the tokens and structure of its segmented prose."""
        place = self.span_in_source
        return replace(
            segmented,
            text=self.source.text,
            markup=self.source.markup,
            layout=self.source.layout,
            tokens=tuple(Token(t.form, *place(t.start, t.end), *t[3:]) for t in segmented.tokens),
            blocks=tuple(Block._make((*place(*b[:2]), *b[2:])) for b in segmented.blocks),
            code=tuple(place(*span) for span in segmented.code),
            turns=tuple(
                turn._replace(
                    start=place(turn.start, turn.end)[0],
                    end=place(turn.start, turn.end)[1],
                    body=place(turn.body, turn.body)[0] if turn.body > turn.start else 0,
                )
                for turn in segmented.turns
            ),
        )

    @cached_property
    def code(self) -> dict[str, Span]:
        """Where the source first has each word of code."""
        text = self.document.text
        return {text[a:b]: self.span_in_source(a, b) for a, b in reversed(self.document.code)}


def draft_of(source: Document) -> Draft:
    """What its backend extracts from a document of a textual kind."""
    if sheets := saved_of(source).sheets:
        from anaphora.documents import html

        return html.extract(source.text, sheets.get)
    return text_backend(source.markup).extract(source.text)


def prose_of(source: Document, quiet: bool = False) -> Prose | None:
    """The prose of a document whose text holds markup; None for any other.

    Unless `quiet`, a warning names the parts that may hold prose and are not read.
    """
    if not is_textual(source.markup):
        return None
    draft = draft_of(source)
    if not quiet:
        draft.warn_of_unread(source.id)
    document = replace(draft.document(), id=source.id, language=source.language)
    return Prose(source, document, draft.pieces)


def paragraph_starts(document: Document) -> list[int]:
    """Where each paragraph but the first begins, with the marks that open its line, as `##`."""
    tokens, starts = document.tokens, []
    for sentence, _ in document.paragraphs[1:]:
        first = document.sentences[sentence][0]
        gap = tokens[first - 1].end, tokens[first].start
        line = document.text.rfind("\n", *gap) + 1 if document.markup else 0
        starts.append(line or gap[1])
    return starts
