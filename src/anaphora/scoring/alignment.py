"""A key and a response with their mentions paired one to one."""

import weakref
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from anaphora.model import Annotated, Annotation
from anaphora.scoring.conditions import Conditions
from anaphora.scoring.formulas import Table
from anaphora.scoring.frame import Frame, Place
from anaphora.scoring.matching import Located, is_optional, match_mentions
from anaphora.scoring.sides import Side, side_of
from anaphora.text.naming import guess_form
from anaphora.text.zeros import with_empty_nodes

CLASSES = ("name", "nominal", "pronoun", "possessive", "zero")


@dataclass
class Alignment:
    """A key and a response over one text, and which of their mentions match."""

    key: Located
    response: Located
    pairs: dict[int, int]
    """The response mention of each key mention that has one."""

    @cached_property
    def table(self) -> Table:
        """The overlap of the two partitions."""
        key, response = self.key.side, self.response.side
        rows = map(key.labels.__getitem__, self.pairs)
        columns = map(response.labels.__getitem__, self.pairs.values())
        return Table(Counter(zip(rows, columns, strict=True)), key.sizes, response.sizes)

    @cached_property
    def back(self) -> dict[int, int]:
        """The key mention of each response mention that has one."""
        return {theirs: ours for ours, theirs in self.pairs.items()}

    @cached_property
    def response_places(self) -> list[Place]:
        """The place of each response mention: that of its key mention, where it has one."""
        ours, back = self.key.side.places, self.back
        return [ours[back[n]] if n in back else p for n, p in enumerate(self.response.side.places)]

    @cached_property
    def key_classes(self) -> list[str]:
        """The class of each key mention."""
        side = self.key.side
        if side.classes is None:
            side.classes = [mention_class(self.key, n) for n in range(len(side.mentions))]
        return side.classes

    @cached_property
    def response_classes(self) -> list[str]:
        """The class of each response mention: that of its key mention, where it has one."""
        classes, back = self.key_classes, self.back
        return [
            classes[back[n]] if n in back else mention_class(self.response, n)
            for n in range(len(self.response.side.mentions))
        ]


def mention_class(located: Located, number: int) -> str:
    """The form that the file gives a mention, or else the one that its spelling suggests."""
    mention, frame = located.side.mentions[number], located.frame
    if number in located.side.zeros:
        return "zero"
    text = frame.document.text[mention.start : mention.end].strip()
    return mention.form or guess_form(text, frame.key_words.language)


_KEYS: dict[int, tuple[Annotation, Side]] = {}
"""The last key over each living document, by the document's `id`: tuning asks again and again."""


def _key_side(key: Annotated, frame: Frame) -> Side:
    known = _KEYS.get(id(key.document))
    if known is None:
        weakref.finalize(key.document, _KEYS.pop, id(key.document), None)
    if known is None or known[0] is not key.annotation:
        known = _KEYS[id(key.document)] = key.annotation, side_of(key.annotation, frame)
    return known[1]


def locate(annotated: Annotated) -> Located:
    """An annotation's mentions, placed in its own document."""
    frame = Frame(annotated.document, annotated.document)
    return Located(_key_side(annotated, frame), frame)


def align(key: Annotated, response: Annotated, conditions: Conditions) -> Alignment:
    """Filter both sides and pair their mentions."""
    key, response = with_empty_nodes(key), with_empty_nodes(response)
    ours = locate(key)
    frame = Frame(response.document, key.document, ours.frame.key_words)
    frame.reconcile(conditions)
    theirs = Located(side_of(response.annotation, frame), frame)
    if not conditions.singletons:
        ours = ours._replace(side=ours.side.without_singletons)
        theirs = theirs._replace(side=theirs.side.without_singletons)
    pairs = match_mentions(ours, theirs, conditions)
    if conditions.match == "min":
        side = ours.side
        kept = [n for n, m in enumerate(side.mentions) if n in pairs or not is_optional(m)]
        if not conditions.singletons:
            sizes = Counter(side.labels[n] for n in kept)
            kept = [n for n in kept if sizes[side.labels[n]] > 1]
        pairs = {new: pairs[old] for new, old in enumerate(kept) if old in pairs}
        ours = ours._replace(side=side.only(kept))
    return Alignment(ours, theirs, pairs)
