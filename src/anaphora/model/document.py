"""A text with its segmentation, and no answers."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

Language = str
"""An ISO 639 code."""

Span = tuple[int, int]
"""A half-open range."""


class Syntax(NamedTuple):
    """A word's Universal Dependencies analysis, as the input gave it."""

    lemma: str
    upos: str
    feats: str
    head: int | None
    """Index into the document's tokens; None for a root."""
    deprel: str


class Token(NamedTuple):
    """A word and its characters in the text.

    The words of a contraction that cannot be cut (*du*: *de le*) share one range, and a zero
    (an empty node) has an empty one.
    """

    form: str
    start: int
    end: int
    speaker: str | None = None
    syntax: Syntax | None = None


class Turn(NamedTuple):
    """The characters `start:end` of a conversation, which one person says or writes to another."""

    start: int
    end: int
    speaker: str
    """The name as it is written; empty for a writer who has none."""
    addressee: str | None = None
    """Empty where several are addressed, and None where the input does not say."""
    body: int = 0
    """Where the words begin, if a label or header comes first."""
    confidence: float = 1.0
    """The chance that the addressee is right."""


BlockKind = Literal["paragraph", "heading", "item", "cell", "cue", "header", "note"]


class Block(NamedTuple):
    """The characters `start:end`, which markup sets apart. No sentence runs past them."""

    start: int
    end: int
    kind: BlockKind = "paragraph"
    """An `item` is of a list, a `cue` of subtitles, a `header` of mail, and a `note` a footnote."""
    level: int = 0
    """A heading's, from 1."""
    section: int = 0
    """A number that rises at each heading, and wherever else the subject may change."""
    row: int | None = None
    """A cell's row, numbered through the whole document."""
    column: int = 0
    after_code: bool = False
    """Whether a block of code, which is not in the prose, stands just before it."""


class Division(NamedTuple):
    """A page or chapter, which runs from `start` to the next."""

    start: int
    unit: str
    """`page`, `chapter`, or `paratext` for a book's front and back matter."""
    label: str
    """A page's number from 1, or a chapter's title."""

    def fields(self) -> dict[str, int | str]:
        """How JSON tells it: `{"page": 3}`."""
        return {"page": int(self.label)} if self.unit == "page" else {"chapter": self.label}


@dataclass(frozen=True)
class Document:
    """A text. Raw text has no tokens until it is segmented."""

    text: str
    id: str = "document"
    language: str | None = None
    tokens: tuple[Token, ...] = field(default=(), repr=False)
    sentences: tuple[Span, ...] = field(default=(), repr=False)
    """Token ranges that cover `tokens` in order."""
    paragraphs: tuple[Span, ...] = field(default=(), repr=False)
    """Sentence ranges that cover `sentences` in order; empty where the input marks none."""
    layout: object = field(default=None, repr=False, compare=False)
    """What a reader keeps so that its writer can restore the file. Engines never read it."""
    turns: tuple[Turn, ...] = field(default=(), repr=False, compare=False)
    """Who speaks to whom, in text order and without overlap; empty outside conversations."""
    markup: str | None = field(default=None, repr=False)
    """The kind of document. With a textual kind, such as `markdown`, `text` holds the markup."""
    blocks: tuple[Block, ...] = field(default=(), repr=False, compare=False)
    """In text order; empty in plain text."""
    code: tuple[Span, ...] = field(default=(), repr=False, compare=False)
    """The characters of each piece of inline code, which is one token."""
    divisions: tuple[Division, ...] = field(default=(), repr=False, compare=False)
    title: str | None = field(default=None, repr=False, compare=False)
    """As a book's own description gives it."""
    foreign: tuple[Span, ...] = field(default=(), repr=False, compare=False)
    """The characters that detection could not put down to `language`. They are never edited."""

    def is_foreign(self, offset: int) -> bool:
        """Whether a character may be in another language than the document's."""
        number = bisect_right(self.foreign, offset, key=lambda span: span[0])
        return bool(number) and offset < self.foreign[number - 1][1]

    def block_at(self, offset: int) -> Block | None:
        """The block that holds a character, if one does."""
        number = bisect_right(self.blocks, offset, key=lambda block: block.start)
        return self.blocks[number - 1] if number and offset < self.blocks[number - 1].end else None

    def division_at(self, offset: int) -> Division | None:
        """The page or chapter that holds a character, if one does."""
        number = bisect_right(self.divisions, offset, key=lambda division: division.start)
        return self.divisions[number - 1] if number else None

    @cached_property
    def _token_starts(self) -> list[int]:
        return [token.start for token in self.tokens]

    @cached_property
    def _token_ends(self) -> list[int]:
        return [token.end for token in self.tokens]

    def token_span(self, start: int, end: int) -> Span:
        """The range of tokens that the characters `start:end` touch; empty if they touch none.

        A span that opens on a contraction leaves out its preposition, as treebanks do: *du
        marché* gives *le marché*.
        """
        starts, ends = self._token_starts, self._token_ends
        first, stop = bisect_right(ends, start), bisect_left(starts, end)
        while first + 1 < stop and starts[first + 1] == starts[first]:
            first += 1
        return first, max(first, stop)

    def char_span(self, first: int, stop: int) -> Span:
        """The characters of the tokens `first:stop`."""
        return self.tokens[first].start, self.tokens[stop - 1].end
