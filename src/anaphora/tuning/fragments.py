"""Annotated documents cut into fragments of about the same number of mentions (Table 2)."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, pairwise

from anaphora.model import Annotated, Annotation, Document, Mention, Span, Token, text_order

SLACK = 0.2
"""How far from the wanted size, as a share of it, a paragraph's end beats a sentence's."""


def mention_count(fragments: Iterable[Annotated]) -> int:
    """The key's mentions in all."""
    return sum(len(entity.mentions) for fragment in fragments for entity in fragment.annotation)


def has_links(fragment: Annotated) -> bool:
    """Whether the key says of any two mentions that they corefer."""
    return any(len(entity.mentions) > 1 for entity in fragment.annotation)


def cut(documents: Iterable[Annotated], size: int) -> list[Annotated]:
    """Fragments of about `size` mentions, each a document of its own; whole documents for 0.

    A fragment lies within one segmented document, and no cut falls inside a mention.
    """
    fragments = []
    for whole in documents:
        ranges = list(pairwise(_cuts(whole, size)))
        if len(ranges) < 2:
            fragments.append(whole)
        else:
            fragments += [_fragment(whole, span, n) for n, span in enumerate(ranges, 1)]
    return fragments


def _cuts(whole: Annotated, size: int) -> list[int]:
    """The sentences at which fragments begin, and the end."""
    document, mentions = whole.document, whole.annotation.mentions()
    pieces = round(len(mentions) / size) if size else 1
    offsets = [mention.start for mention in mentions]
    reach = [0, *accumulate((mention.end for mention in mentions), max)]
    before = {}
    for sentence, (first, _) in enumerate(document.sentences):
        offset = document.tokens[first].start
        count = bisect_left(offsets, offset)
        # A zero at the end of a sentence has the offset of its neighbours on either side.
        apart = first > 0 and document.tokens[first - 1].start < offset
        if apart and reach[count] <= offset and 0 < count < len(mentions):
            before[sentence] = count
    paragraphs = {first for first, _ in document.paragraphs}
    cuts, done = [0], 0
    for left in range(pieces, 1, -1):
        wanted = done + (len(mentions) - done) / left
        distance = {s: abs(count - wanted) for s, count in before.items() if count > done}
        near = [s for s in distance if s in paragraphs and distance[s] <= SLACK * size]
        if distance:
            cuts.append(min(near or distance, key=distance.__getitem__))
            done = before[cuts[-1]]
    return [*cuts, len(document.sentences)]


def _fragment(whole: Annotated, sentences: Span, number: int) -> Annotated:
    document = whole.document
    first, stop = document.sentences[sentences[0]][0], document.sentences[sentences[1] - 1][1]
    start = document.tokens[first].start if first else 0
    last = stop == len(document.tokens)
    end = len(document.text) if last else document.tokens[stop].start
    piece = Document(
        document.text[start:end],
        f"{document.id}#{number}",
        document.language,
        tuple(_token(token, start, first, stop) for token in document.tokens[first:stop]),
        _clipped(document.sentences, first, stop),
        _clipped(document.paragraphs, *sentences),
    )
    entities = []
    for entity in whole.annotation:
        inside = [m for m in entity.mentions if start <= m.start and (last or m.start < end)]
        if inside:
            moved = tuple(_mention(mention, start, first) for mention in inside)
            entities.append(replace(entity, mentions=moved))
    entities.sort(key=lambda entity: text_order(entity.mentions[0]))
    return Annotated(piece, Annotation(tuple(entities)))


def _clipped(spans: Iterable[Span], low: int, high: int) -> tuple[Span, ...]:
    return tuple((max(a, low) - low, min(b, high) - low) for a, b in spans if a < high and b > low)


def _token(token: Token, offset: int, first: int, stop: int) -> Token:
    syntax = token.syntax
    if syntax and syntax.head is not None:
        syntax = syntax._replace(head=syntax.head - first if first <= syntax.head < stop else None)
    return token._replace(start=token.start - offset, end=token.end - offset, syntax=syntax)


def _mention(mention: Mention, offset: int, first: int) -> Mention:
    head = mention.head
    return replace(
        mention,
        start=mention.start - offset,
        end=mention.end - offset,
        head=head and (head[0] - offset, head[1] - offset),
        parts=tuple((start - offset, end - offset) for start, end in mention.parts),
        words=tuple(word - first for word in mention.words),
    )
