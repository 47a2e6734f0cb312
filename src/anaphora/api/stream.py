"""Resolving a text that arrives piece by piece."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from anaphora.api.inputs import as_document
from anaphora.api.options import Options
from anaphora.api.result import Result, build_result
from anaphora.engines.protocol import Resolution
from anaphora.model import Annotation, Document, Entity, InputError, Language, Span, Token
from anaphora.text.detection import language_of
from anaphora.text.naming import entity_name
from anaphora.text.segmentation import segment

if TYPE_CHECKING:
    from anaphora.engines.learned.sequel import Sequel

_NAMING = 50
"""While a stream runs, an entity is named from this many of its first mentions."""


class Stream:
    """A growing text, such as a chat. An entity keeps its id, and a mention its entity.

    `Resolver.stream` makes one. A stream belongs to one thread at a time.
    """

    def __init__(self, options: Options, begin: Callable[[Language], "Sequel"]) -> None:
        self._options, self._begin = options, begin
        self._language = options.language
        self._sequel: Sequel | None = None
        self._text = ""
        self._tokens: list[Token] = []
        self._sentences: list[Span] = []
        self._paragraphs: list[Span] = []

    def feed(self, text: str, *, speaker: str | None = None) -> tuple[Entity, ...]:
        """Add a message or some whole sentences, and get the entities mentioned in them.

        Each entity holds only its new mentions, whose offsets count through all the pieces put
        end to end. The language, unless the resolver has one, is that of the first piece.
        """
        if not isinstance(text, str):
            raise InputError(f"cannot feed this {type(text).__name__}", "Give a string.")
        piece = as_document(text, None, None)
        if not text.strip():
            self._text += text
            return ()
        self._language = self._language or language_of(piece)
        self._sequel = self._sequel or self._begin(self._language)
        piece = segment(piece, self._language)
        piece = replace(piece, tokens=tuple(t._replace(speaker=speaker) for t in piece.tokens))
        self._append(piece)
        types = self._options.types
        return tuple(
            replace(
                entity, name=entity.name or entity_name(entity.mentions[:_NAMING]), mentions=new
            )
            for entity, new in self._sequel.add(
                piece, Document(self._text, language=self._language)
            )
            if not types or entity.type in types
        )

    def result(self) -> Result:
        """The whole text so far, with all its entities."""
        language = self._language or "en"
        parts = tuple(self._tokens), tuple(self._sentences), tuple(self._paragraphs)
        document = Document(self._text, "stream", language, *parts)
        resolution = Resolution(Annotation(tuple(self._sequel.entities() if self._sequel else ())))
        signature = self._options.signature(language)
        return build_result(document, resolution, signature, self._options.types)

    def _append(self, piece: Document) -> None:
        characters, tokens, sentences = len(self._text), len(self._tokens), len(self._sentences)
        self._text += piece.text
        self._tokens += [
            t._replace(start=t.start + characters, end=t.end + characters) for t in piece.tokens
        ]
        self._sentences += [(a + tokens, b + tokens) for a, b in piece.sentences]
        self._paragraphs += [(a + sentences, b + sentences) for a, b in piece.paragraphs]
