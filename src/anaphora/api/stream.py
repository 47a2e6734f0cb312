"""Resolving a text that arrives piece by piece."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, cast

from anaphora import lang
from anaphora.api.inputs import as_document
from anaphora.api.pipeline import Pipeline
from anaphora.api.result import Result, build_result
from anaphora.engines.protocol import Resolution
from anaphora.model import (
    Annotated,
    Annotation,
    Document,
    Entity,
    Hints,
    InputError,
    Language,
    Mention,
    Span,
    Token,
    text_order,
)
from anaphora.people.outcome import unlinked
from anaphora.text.naming import entity_name
from anaphora.text.quotations import quotations
from anaphora.text.segmentation import segment

if TYPE_CHECKING:
    from anaphora.engines.learned.streaming import StreamLinker

_NAMING = 50
"""While a stream runs, an entity is named from this many of its first mentions."""
_SCENE = 600
"""Tokens before a piece that are read with it, to tell who speaks its quotations."""


class _Mark(NamedTuple):
    """How much of each kind a stream held before some piece."""

    tokens: int = 0
    sentences: int = 0
    paragraphs: int = 0
    mentions: int = 0


class Stream:
    """A growing text, such as a chat. An entity keeps its id, and a mention its entity.

    `Resolver.stream` makes one. A stream belongs to one thread at a time.

    Example:
        >>> chat = anaphora.Resolver().stream()
        >>> _ = chat.feed("Priya has the keys. ", speaker="Ann")
        >>> [entity.name for entity in chat.feed("Did she leave?", speaker="Bob")]
        ['Priya']
    """

    def __init__(self, pipeline: Pipeline, hints: Hints) -> None:
        self._pipeline, self._options, self._hints = pipeline, pipeline.options, hints
        self._language = self._options.language
        self._linker: StreamLinker | None = None
        self._text = ""
        self._tokens: list[Token] = []
        self._sentences: list[Span] = []
        self._paragraphs: list[Span] = []
        self._mentions: list[tuple[str, Mention]] = []
        self._chains: dict[str, list[Mention]] = defaultdict(list)
        self._marks: list[_Mark] = []

    def feed(self, text: str, *, speaker: str | None = None) -> tuple[Entity, ...]:
        """Add a piece of text, and return the entities mentioned in it.

        Each entity holds only its new mentions, whose offsets count through all the pieces put
        end to end. A quotation's *I* and *you* go to its speaker and addressee, as far as the text
        up to here tells them.

        Args:
            text: A message, or some whole sentences. The first piece sets the language, unless
                the resolver has one.
            speaker: Who says or writes it.

        Raises:
            InputError: If the text is no string.
        """
        if not isinstance(text, str):
            raise InputError(f"cannot feed this {type(text).__name__}", "Give a string.")
        piece = as_document(text, None, None)
        if not text.strip():
            self._text += text
            return ()
        language = self._language = self._language or self._options.language_of(piece)
        self._linker = self._linker or self._begin(language)
        piece = segment(piece, language)
        piece = replace(piece, tokens=tuple(t._replace(speaker=speaker) for t in piece.tokens))
        self._append(piece)
        found = self._linker.add(piece, Document(self._text, language=language))
        if found and quotations(piece):
            found = self._with_speakers(found, language)
        for id, mention in found:
            chain = self._chains[id]
            chain.append(mention if chain else unlinked(mention))
            self._mentions.append((id, chain[-1]))
        types = self._options.types
        return tuple(
            replace(entity, name=entity.name or entity_name(self._chains[entity.id][:_NAMING]))
            for entity in self._entities(self._mentions[self._marks[-1].mentions :])
            if self._is_kept(entity) and (not types or entity.type in types)
        )

    def result(self) -> Result:
        """Return the whole text so far, with all its entities and quotations."""
        language = self._language or lang.DEFAULT
        signature, model = self._options.signature(language), None
        if self._linker:
            loaded = self._pipeline.load(language)
            signature, model = loaded.signature, loaded.model
        kept = filter(self._is_kept, self._entities(self._mentions))
        entities = sorted(kept, key=lambda entity: text_order(entity.mentions[0]))
        document, resolution = self._since(_Mark()), Resolution(Annotation(tuple(entities)))
        types, characters = self._options.types, self._hints.characters
        return build_result(document, resolution, signature, types, characters, model=model)

    def _begin(self, language: Language) -> "StreamLinker":
        from anaphora.engines.learned.engine import LearnedEngine
        from anaphora.engines.learned.streaming import StreamLinker

        loaded = self._pipeline.load(language)
        return StreamLinker(cast(LearnedEngine, loaded.engine), loaded.settings, self._hints)

    def _with_speakers(
        self, found: list[tuple[str, Mention]], language: Language
    ) -> list[tuple[str, Mention]]:
        marks, loaded = self._marks, self._pipeline.load(language)
        before = bisect_right(marks, marks[-1].tokens - _SCENE, key=lambda mark: mark.tokens)
        mark = marks[max(0, before - 1)]
        scene = self._since(mark)
        chains = Annotation(tuple(self._entities(self._mentions[mark.mentions :] + found)))
        stage = loaded.stage(scene, loaded.settings, self._hints)
        return stage.latest(Annotated(scene, chains), [mention for _, mention in found])

    def _entities(self, mentions: Iterable[tuple[str, Mention]]) -> list[Entity]:
        """The entities of some mentions, holding only those, in the order of their ids."""
        chains = defaultdict(list)
        for id, mention in mentions:
            chains[id].append(mention)
        ids = sorted(chains, key=lambda id: int(id[1:]))
        return [self._linker.entity(id, chains[id]) for id in ids] if self._linker else []

    def _is_kept(self, entity: Entity) -> bool:
        return self._options.scheme != "ontonotes" or len(self._chains[entity.id]) > 1

    def _since(self, mark: _Mark) -> Document:
        """The whole text, with the tokens from a mark on."""
        tokens, sentences, paragraphs, _ = mark
        return Document(
            self._text,
            "stream",
            self._language or lang.DEFAULT,
            tuple(self._tokens[tokens:]),
            tuple((a - tokens, b - tokens) for a, b in self._sentences[sentences:]),
            tuple((a - sentences, b - sentences) for a, b in self._paragraphs[paragraphs:]),
        )

    def _append(self, piece: Document) -> None:
        characters, tokens, sentences = len(self._text), len(self._tokens), len(self._sentences)
        self._marks.append(_Mark(tokens, sentences, len(self._paragraphs), len(self._mentions)))
        self._text += piece.text
        self._tokens += [
            t._replace(start=t.start + characters, end=t.end + characters) for t in piece.tokens
        ]
        self._sentences += [(a + tokens, b + tokens) for a, b in piece.sentences]
        self._paragraphs += [(a + sentences, b + sentences) for a, b in piece.paragraphs]
