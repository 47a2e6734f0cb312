"""Some of a book's sentences, parsed a batch at a time so that memory stays bounded."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from anaphora.analysis.parser import PIECE, Parser, own_trees
from anaphora.analysis.words import Row
from anaphora.lang import LANGUAGES, listed, table
from anaphora.model import Document, Language, SettingsError, Span, warn


class Batch(NamedTuple):
    """Some sentences as a document over the book's text, with a row for each of its tokens."""

    document: Document
    rows: list[Row]


def parser_for(language: Language, pipeline: str | None = None, fetch: bool = False) -> Parser:
    """The parser for profiles, with a language's own spaCy pipeline unless another is named."""
    if not table(language, "profile"):
        served = listed("or", [code for code in LANGUAGES if table(code, "profile")])
        raise SettingsError(
            f"there is no parser of {listed(codes=[language])} for profiles",
            f"Give a text in {served}, or leave them out.",
        )
    return Parser(language, pipeline, fetch)


class Unparsed:
    """Stands in for the parser of a language that has none."""

    def parse(self, document: Document) -> list[Row]:
        """A row for each token, which tells nothing."""
        return [Row("", "_", "", None, "_")] * len(document.tokens)


def parser_if_any(
    language: Language, pipeline: str | None = None, fetch: bool = False
) -> Parser | Unparsed:
    """The parser for BookNLP's files. Where there is none, a warning says what they will lack."""
    if table(language, "profile"):
        return parser_for(language, pipeline, fetch)
    warn(
        f"there is no parser of {listed(codes=[language])}, so BookNLP's files have no lemmas, "
        "tags or trees, and no lists of what characters do and have."
    )
    return Unparsed()


def parsed(
    document: Document, sentences: Iterable[Span], parser: Parser | Unparsed | None
) -> Iterator[Batch]:
    """Parse these sentences of a document. With no `parser`, it brings its own trees."""
    if parser is None:
        yield Batch(document, own_trees(document))
        return
    for batch in _batches(sentences):
        tokens = tuple(chain.from_iterable(document.tokens[a:b] for a, b in batch))
        spans = tuple(pairwise(accumulate((b - a for a, b in batch), initial=0)))
        excerpt = Document(document.text, document.id, document.language, tokens, spans)
        yield Batch(excerpt, parser.parse(excerpt))


def _batches(sentences: Iterable[Span]) -> Iterator[list[Span]]:
    batch: list[Span] = []
    size = 0
    for first, stop in sentences:
        batch.append((first, stop))
        size += stop - first
        if size >= PIECE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
