"""The file that a layer came in, which holds the columns and markup that we do not read."""

from dataclasses import replace
from typing import NamedTuple

from anaphora.formats import brat, loads
from anaphora.formats.jsonlines import JsonlinesLayout
from anaphora.formats.project.recutting import Table
from anaphora.formats.source import Block
from anaphora.model import Annotation, Document, Mention, Span


class ImportedFile(NamedTuple):
    """One document, written in the format that it came in."""

    format: str
    content: str

    @property
    def is_table(self) -> bool:
        """Whether it has a row for each word, as CoNLL-2012 and CoNLL-U have."""
        return self.format in ("conll", "conllu")

    def layout(self, document: Document) -> object:
        """What lets `document` be written back as this file; None if the file does not fit it."""
        if self.format == "brat":
            block = Block(self.content, 1, document.id, document.id, context=document.text)
            read = brat.parse(block).document
        else:
            read = loads(self.content, document.id, self.format)[0].document
        counted = isinstance(read.layout, Table | JsonlinesLayout)
        if counted and len(read.tokens) != len(document.tokens):
            return None
        if read.text == document.text:
            return read.layout
        # A table has a row for each token, whatever the spaces and quotation marks of the text.
        if isinstance(read.layout, Table):
            return replace(read.layout, annotation=_moved(read.layout.annotation, read, document))
        return None


def _moved(annotation: Annotation, old: Document, new: Document) -> Annotation:
    """An annotation over the same tokens in another text."""
    tokens = list(zip(old.tokens, new.tokens, strict=True))
    starts, ends = {a.start: b.start for a, b in tokens}, {a.end: b.end for a, b in tokens}

    def span(start: int, end: int) -> Span:
        return starts[start], ends[end] if start < end else starts[start]

    def moved(mention: Mention) -> Mention:
        start, end = span(mention.start, mention.end)
        return replace(mention, start=start, end=end, parts=tuple(span(*p) for p in mention.parts))

    return Annotation(tuple(replace(e, mentions=tuple(map(moved, e.mentions))) for e in annotation))
