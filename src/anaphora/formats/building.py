"""From the spans that a reader finds to mentions and entities."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from anaphora.formats.source import Block
from anaphora.lang import DEFAULT
from anaphora.model import (
    ENTITY_TYPES,
    Annotation,
    Document,
    Entity,
    Form,
    Mention,
    Span,
    Token,
    text_order,
)
from anaphora.text.segmentation import segment
from anaphora.text.zeros import zeros_at_verbs

DEEPEST = 100
"""How many times over, on average, the mentions of a document may cover its text."""

IDENTITY = re.compile(
    r"co[-_ ]?ref(?:erence|erent|ers?)?|ident(?:ity|ical)?|equiv|alias|same(?:[-_ ]?(?:as|entity))?"
    r"|anaphor(?:a|ic)?|antecedent|refers?[-_ ]?to",
    re.IGNORECASE,
)
"""The names that annotation tools give to a relation between mentions of one entity."""

_TYPES = {
    "per": "person",
    "fac": "place",
    "gpe": "place",
    "loc": "place",
    "location": "place",
    "org": "organization",
    "organisation": "organization",
    "veh": "object",
    **{name: name for name in ENTITY_TYPES},
}


def unused_ids(prefix: str, taken: Container[str | None]) -> Iterator[str]:
    """The ids that are not taken, in order, such as `e1`, `e2` and `e5`."""
    return (id for number in count(1) if (id := f"{prefix}{number}") not in taken)


def entity_type(label: str) -> str | None:
    """Our name for a corpus's type, such as `PER`, `NOM_FAC` or `p PER`."""
    label = label.lower().rpartition(" ")[2]
    for prefix in ("nom_", "prop_", "pron_"):
        label = label.removeprefix(prefix)
    return _TYPES.get(label)


def with_sentences(document: Document) -> Document:
    """A document whose file gave its words in one run, with sentences found from punctuation."""
    return replace(segment(replace(document, sentences=()), DEFAULT), language=None)


class Collector:
    """Gathers the mentions of one document. A span that is marked twice stays twice."""

    def __init__(self, document: Document, block: Block) -> None:
        self.document = document
        self._block = block
        self._mentions: dict[str, list[Mention]] = {}
        self._types: dict[str, Counter[str]] = {}
        self._room = DEEPEST * (len(document.text) + len(document.tokens)) + 1_000_000
        self.names: dict[str, str] = {}

    def characters(self, start: int, end: int, parts: Sequence[Span] = ()) -> Mention:
        """The mention over a range of the text, or over several parts of it."""
        self._spend(end - start)
        kept = tuple(parts) if len(parts) > 1 else ()
        return Mention(start, end, self.document.text[start:end], parts=kept)

    def trimmed(self, start: int, end: int) -> Mention | None:
        """The mention over a range less the white space at its edges; None if nothing is left."""
        mention = self.characters(start, end)
        text = mention.text.strip()
        start += len(mention.text) - len(mention.text.lstrip())
        return Mention(start, start + len(text), text) if text else None

    def tokens(self, ranges: Sequence[Span]) -> Mention:
        """The mention over ranges of tokens, given in text order."""
        document, tokens = self.document, self.document.tokens
        self._spend(sum(stop - first for first, stop in ranges))
        first, stop = ranges[0]
        if len(ranges) == 1 and _stands_alone(tokens, first) and _stands_alone(tokens, stop - 1):
            return self.characters(tokens[first].start, tokens[stop - 1].end)
        words = tuple(sorted({index for span in ranges for index in range(*span)}))
        parts: list[Span] = []
        previous = -1
        for index in words:
            token = tokens[index]
            if token.start == token.end:
                continue
            if parts and all(t.start == t.end for t in tokens[previous + 1 : index]):
                parts[-1] = parts[-1][0], token.end
            else:
                parts.append((token.start, token.end))
            previous = index
        start, end = (parts[0][0], parts[-1][1]) if parts else (tokens[first].start,) * 2
        mention = self.characters(start, end, parts)
        return (
            mention if mention.token_indices(document) == words else replace(mention, words=words)
        )

    def add(self, entity: str, mention: Mention, type: str | None = None) -> None:
        """Put a mention in an entity, whose type will be the commonest among its mentions."""
        self._mentions.setdefault(entity, []).append(mention)
        if type:
            self._types.setdefault(entity, Counter())[type] += 1

    def annotation(self) -> Annotation:
        """The entities in order of first mention."""
        entities = [
            Entity(
                id,
                tuple(sorted(mentions, key=text_order)),
                self.names.get(id),
                self._types[id].most_common(1)[0][0] if id in self._types else None,
            )
            for id, mentions in self._mentions.items()
        ]
        entities.sort(key=lambda entity: text_order(entity.mentions[0]))
        return zeros_at_verbs(Annotation(tuple(entities)), self.document)

    def _spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise self._block.error(
                f"the mentions of this document are nested more than {DEEPEST} deep on average",
                "Check that each one ends where it should.",
            )


def _stands_alone(tokens: Sequence[Token], index: int) -> bool:
    """Whether offsets tell this token from its neighbours."""
    token = tokens[index]
    return (
        token.start < token.end
        and (index == 0 or tokens[index - 1].end <= token.start)
        and (index + 1 == len(tokens) or token.end <= tokens[index + 1].start)
    )


def tree_head(tokens: Sequence[Token], words: Sequence[int]) -> int | None:
    """The topmost of some words, where the input has a tree over them."""
    inside = set(words)
    tops = [
        index
        for index in words
        if (syntax := tokens[index].syntax)
        and syntax.head not in inside
        and syntax.deprel != "_"
        and tokens[index].start < tokens[index].end
    ]

    def rank(index: int) -> tuple[bool, int]:
        token = tokens[index]
        depth, syntax = 0, token.syntax
        punctuation = syntax is not None and syntax.upos == "PUNCT"
        while syntax and syntax.head is not None and depth < 100:
            depth, syntax = depth + 1, tokens[syntax.head].syntax
        return punctuation, depth

    return tops[0] if len(tops) == 1 else min(tops, key=rank, default=None)


def described(mention: Mention, document: Document, head: int | None = None) -> Mention:
    """The mention with its head and form, from the token `head` or else from the input's tree."""
    words = mention.token_indices(document)
    head = tree_head(document.tokens, words) if head is None else head
    if head is None:
        return mention
    word = document.tokens[head]
    return replace(mention, head=(word.start, word.end), form=_form(word, len(words)))


def _form(head: Token, length: int) -> Form | None:
    """The form of a mention of `length` words, from the part of speech of its head."""
    if head.start == head.end and length == 1:
        return "zero"
    if head.syntax is None or head.syntax.upos == "_":
        return None
    if length == 1 and head.syntax.upos in ("PRON", "DET"):
        return "possessive" if "Poss=Yes" in head.syntax.feats else "pronoun"
    return "name" if head.syntax.upos == "PROPN" else "nominal"


def ranges_from(starts: Sequence[int], stop: int) -> tuple[Span, ...]:
    """The ranges from each start to the next, and from the last to `stop`."""
    return tuple(zip(starts, [*starts[1:], stop], strict=False))


def components(size: int, links: Iterable[tuple[int, int]]) -> list[int]:
    """For each of `size` items, the lowest item that the links join it to."""
    parents = list(range(size))

    def root(item: int) -> int:
        while parents[item] != item:
            parents[item] = parents[parents[item]]
            item = parents[item]
        return item

    for one, other in links:
        low, high = sorted((root(one), root(other)))
        parents[high] = low
    return [root(item) for item in range(size)]
