"""Where one side's mentions stand in the key's text."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from anaphora.model import Document, Mention, Span
from anaphora.scoring.conditions import Conditions
from anaphora.scoring.offsets import MismatchError, OffsetMap, Stretch, text_maps
from anaphora.scoring.words import ZERO_STEP, Position, Words, is_zero

Place = tuple[int, int] | tuple[int, int, tuple[Span, ...], tuple[Position, ...]]
"""What makes two mentions the same: start and end, and where those are not enough, the parts of a
discontinuous mention and the words of one that involves a zero or half a contraction."""

_BLANK = frozenset(filter(str.isspace, map(chr, range(0x3001))))


def _without_inner_zeros(words: Sequence[Position]) -> tuple[Position, ...]:
    overt = [word for word in words if not is_zero(word)]
    return tuple(w for w in words if not (is_zero(w) and overt and overt[0] < w < overt[-1]))


class Frame:
    """Carries the mentions of a document into the characters and words of the key's document."""

    def __init__(self, document: Document, key: Document, key_words: Words | None = None) -> None:
        self.document = document
        self.key = key
        self.key_words = key_words or Words(key)
        self.own_words = self.key_words if document is key else Words(document)
        self.mismatch: str | None = None
        """The first difference between the texts, where one was tolerated."""
        self._maps: list[OffsetMap] = []

    def reconcile(self, conditions: Conditions) -> None:
        """Find the way between texts that are not identical, or refuse."""
        if self.document.text == self.key.text:
            return
        if not self.same_words:
            try:
                self._maps = text_maps(self.document, self.key, lenient=False)
                return
            except MismatchError as error:
                if conditions.text == "same":
                    raise
                self.mismatch = error.cause
            by_position = (
                self.document.tokens
                and self.key.tokens
                and (
                    conditions.text == "ignored"
                    or len(self.own_words.overt) == len(self.key_words.overt)
                )
            )
            if not by_position:
                self._maps = text_maps(self.document, self.key, lenient=True)
                return
        self.same_words = True
        pairs = zip(self.own_words.overt, self.key_words.overt, strict=False)
        self._maps = [OffsetMap(Stretch(a.start, a.end, b.start, b.end) for a, b in pairs)]

    @cached_property
    def same_words(self) -> bool:
        """Whether the overt tokens of both documents correspond one to one."""
        if self.document is self.key:
            return True
        if not (self.document.tokens and self.key.tokens):
            return False
        return [t.form for t in self.own_words.overt] == [t.form for t in self.key_words.overt]

    def span(self, start: int, end: int) -> Span:
        """A range of characters in the key's text, less white space at its edges."""
        for carry in self._maps:
            start, end = carry(start, end)
        covered = self.key.text[start:end]
        if not (kept := covered.strip()):
            return start, start
        start += len(covered) - len(covered.lstrip())
        return start, start + len(kept)

    def _ranges(self, mention: Mention) -> list[Span]:
        """Its ranges in the key's text; those that only white space separates are one."""
        ranges: list[Span] = []
        for start, end in sorted(
            self.span(*p) for p in mention.parts or [(mention.start, mention.end)]
        ):
            if start == end:
                continue
            if ranges and not self.key.text[ranges[-1][1] : start].strip():
                ranges[-1] = ranges[-1][0], max(end, ranges[-1][1])
            else:
                ranges.append((start, end))
        return ranges

    def places(self, mentions: Sequence[Mention]) -> list[Place]:
        """The place of each mention."""
        if self._maps:
            return [self._place(mention) for mention in mentions]
        text, blank = self.key.text, _BLANK
        return [
            (start, end)
            if (start := m.start) < (end := m.end)
            and not (m.parts or m.words or text[start] in blank or text[end - 1] in blank)
            else self._place(m)
            for m in mentions
        ]

    def _place(self, mention: Mention) -> Place:
        ranges = self._ranges(mention)
        words: tuple[Position, ...] = ()
        if not ranges or mention.words or (self._maps and self.same_words):
            words = _without_inner_zeros(self.words(mention))
            if self.same_words and self._on_token_edges(mention):
                ranges = self._ranges_of(words)
            if words == _without_inner_zeros(self.key_words.touched(ranges)):
                words = ()
        if not ranges:
            overt = self.key_words.overt
            before = min(int(words[0] // 1), len(overt) - 1)
            ranges = [(overt[before].end,) * 2 if before >= 0 else (0, 0)]
        start, end = ranges[0][0], ranges[-1][1]
        parts = tuple(ranges) if len(ranges) > 1 else ()
        return (start, end, parts, words) if parts or words else (start, end)

    def _on_token_edges(self, mention: Mention) -> bool:
        document = self.own_words.document
        if mention.words or not (indices := mention.token_indices(document)):
            return True
        return document.char_span(indices[0], indices[-1] + 1) == (mention.start, mention.end)

    def _ranges_of(self, words: Sequence[Position]) -> list[Span]:
        overt = self.key_words.overt
        kept = [int(word) for word in words if not is_zero(word) and word < len(overt)]
        if not kept:
            return []
        gaps = [(a, b) for a, b in pairwise(kept) if b > a + 1]
        firsts, lasts = [kept[0], *(b for _, b in gaps)], [*(a for a, _ in gaps), kept[-1]]
        return [(overt[a].start, overt[b].end) for a, b in zip(firsts, lasts, strict=True)]

    def position(self, index: int) -> Position:
        """Where one of this document's tokens stands among the key's words."""
        own = self.own_words.positions[index]
        if self.same_words:
            return own
        token = self.own_words.document.tokens[index]
        return self.key_words.before(self.span(token.start, token.end)[1]) + own % 1

    def words(self, mention: Mention) -> list[Position]:
        """The positions of a mention's words, in order. There is always at least one."""
        own = self.own_words
        if self.same_words:
            covers = mention.words or mention.start < mention.end
            words = [own.positions[i] for i in mention.token_indices(own.document) if covers]
        else:
            zeros = [self.position(i) for i in mention.words if is_zero(own.positions[i])]
            words = sorted({*self.key_words.touched(self._ranges(mention)), *zeros})
        return words or [
            self.key_words.before(self.span(mention.start, mention.end)[1]) + ZERO_STEP
        ]

    def head_token(self, mention: Mention) -> int | None:
        """The index in this document of the head that a mention comes with, or of a lone zero."""
        document = self.own_words.document
        if mention.head is None:
            return mention.words[0] if mention.words and mention.start == mention.end else None
        start, end = mention.head
        found = {
            str(rank): index
            for rank, index in enumerate(mention.token_indices(document), 1)
            if (token := document.tokens[index])[1:3] == (start, end)
            or max(token.start, start) < min(token.end, end)
        }
        # Zeros in a row, or the words of a contraction, differ by rank alone.
        return found.get(attribute(mention, "HEAD"), max(found.values(), default=None))


def attribute(mention: Mention, name: str) -> str:
    """What a file says of a mention under a name such as `MIN`; empty if nothing."""
    return next((value for key, value in mention.attributes if key.upper() == name), "")
