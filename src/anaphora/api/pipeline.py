"""The stages that a text passes, each once: prose, turns, the engine, and people."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from anaphora import lang
from anaphora.analysis.garbage import collector_paused
from anaphora.api.inputs import Text, as_document, as_mentions
from anaphora.api.markup import hints_in_prose, mentions_in_prose
from anaphora.api.options import Options
from anaphora.api.result import Result, build_result, in_source
from anaphora.documents import Prose, prose_of
from anaphora.engines import registry
from anaphora.engines.protocol import Engine, Hints, Resolution, Setup
from anaphora.model import (
    Annotated,
    Annotation,
    Cache,
    Document,
    Language,
    Mention,
    SettingsError,
    Span,
)
from anaphora.people.names.census import LONG
from anaphora.people.sources import Rules
from anaphora.people.speech.turns import in_turns
from anaphora.people.stage import Stage
from anaphora.people.steps import is_conversation
from anaphora.settings import Settings

_WORTH_KEEPING, _MOST_VECTORS = 5_000, 200_000
"""Characters. A shorter text is soon read again, and the vectors of a longer one fill a cache."""


class Loaded(NamedTuple):
    """An engine that is ready for one language."""

    engine: Engine[Any]
    setup: Setup
    model: Path | None
    """The folder of its model; None for the rule engines."""
    weights: str
    """The digest of that model."""
    settings: Settings
    signature: str

    def stage(
        self, document: Document, settings: Settings, hints: Hints, given: bool = False
    ) -> Stage:
        """The stage that follows the engine. Mentions that were `given` all come back."""
        setup = self.setup
        veto = partial(setup.veto, settings, document) if setup.sources else None
        singletons = given or setup.scheme != "ontonotes"
        return Stage(Rules.of(settings), hints, veto, self.model, singletons)


class Prepared(NamedTuple):
    """A document that is parsed or encoded, which is the costly part of resolving it."""

    document: Document
    language: Language
    options: Options
    loaded: Loaded
    analysis: object
    hints: Hints
    given: bool
    """Whether its mentions were given."""
    prose: Prose | None = None
    """Where the text holds markup; `document` is then its prose."""

    def entities(self, settings: Settings) -> Annotation:
        """The bare entities of `document`, under these values of all the knowledge sources."""
        first = self.loaded.engine.resolve(self.analysis, settings)
        return self._stage(settings, first).entities(Annotated(self.document, first.annotation))

    @collector_paused()
    def resolve(self, options: Options | None = None, *, explain: bool = False) -> Result:
        """The result. `options` may differ from the pipeline's in preset, changes and types."""
        settings, signature = self.loaded.settings, self.loaded.signature
        if options:
            settings = options.settings(self.language)
            signature = options.signature(self.language, self.loaded.weights)
        first = self.loaded.engine.resolve(self.analysis, settings, explain=explain)
        return self.settled(first, settings, signature, options)

    def settled(
        self, first: Resolution, settings: Settings, signature: str, options: Options | None = None
    ) -> Result:
        """The result that the people stage makes of the engine's answer."""
        chains = Annotated(self.document, first.annotation)
        annotation, decisions, story = self._stage(settings, first).settle(chains, first.decisions)
        result = build_result(
            self.document,
            Resolution(annotation, decisions, first.steps),
            signature,
            (options or self.options).types,
            self.hints.characters,
            story,
            self.loaded.model,
        )
        return in_source(result, self.prose) if self.prose else result

    def _stage(self, settings: Settings, first: Resolution) -> Stage:
        stage = self.loaded.stage(self.document, settings, self.hints, self.given)
        return replace(stage, states=first.states)


class Pipeline:
    """What a `Resolver` runs, in two halves, for the fronts that try many settings on one text.

    It loads an engine once for each language, and is safe across threads.
    """

    def __init__(self, options: Options) -> None:
        self.options = options
        self._loaded: dict[Language, Loaded] = {}
        self._lock = threading.Lock()

    def prepare(
        self,
        text: Text,
        mentions: Iterable[Span | Mention] | None = None,
        hints: Hints | None = None,
        cache: Cache | None = None,
    ) -> Prepared:
        """Parse or encode a text, and return it ready to be resolved under any settings.

        Args:
            text: Whatever `Resolver.resolve` takes.
            mentions: Character spans to group, instead of finding mentions.
            hints: The user's pairs and characters.
            cache: Where parses and encodings are kept between runs.
        """
        read, given = self._read(text, mentions, hints)
        return self._analysed(read, given, cache)

    @collector_paused()
    def resolve(self, text: Text, hints: Hints | None, cache: Cache) -> Result:
        """Resolve a text so that it costs little to do so again with other characters.

        Args:
            text: Whatever `Resolver.resolve` takes.
            hints: The user's characters.
            cache: Where the learned engine's work is kept.
        """
        read, _ = self._read(text, None, hints)
        document, loaded = read.document, read.loaded
        if not loaded.model or loaded.setup.sources or len(document.text) < _WORTH_KEEPING:
            return self._analysed(read, None, None).resolve()
        if _engine_hints(read) != Hints() or not _is_book(read):
            small = len(document.text) < _MOST_VECTORS
            return self._analysed(read, None, cache if small else None).resolve()
        from anaphora.engines.learned.stored import key_of, packed, unpacked

        key = key_of(document, loaded.model, loaded.signature)
        if stored := cache.get(key):
            first = unpacked(stored, document.text)
        else:
            analysis = self._analysed(read, None, None).analysis
            first = loaded.engine.resolve(analysis, loaded.settings)
            del analysis
            cache.put(key, packed(first))
        return read.settled(first, loaded.settings, loaded.signature)

    def _analysed(
        self, read: Prepared, given: Sequence[Mention] | None, cache: Cache | None
    ) -> Prepared:
        prepare = read.loaded.engine.prepare
        analysis = prepare(read.document, given, hints=_engine_hints(read), cache=cache)
        return read._replace(analysis=analysis)

    def _read(
        self, text: Text, mentions: Iterable[Span | Mention] | None, hints: Hints | None
    ) -> tuple[Prepared, Sequence[Mention] | None]:
        """A segmented text without its analysis, and any given mentions."""
        options, document = self.options, as_document(text, None, None)
        if hints and hints.groups and options.engine != "learned":
            cause = f"{options.engine} takes no links"
            raise SettingsError(cause, "Use the engine learned.")
        if prose := prose_of(document):
            if mentions is not None:
                mentions = mentions_in_prose(as_mentions(mentions, document), prose)
            document, hints = prose.document, hints and hints_in_prose(hints, prose)
        document = options.detect(document)
        language = document.language or lang.DEFAULT
        with collector_paused():
            document = in_turns(document, language)
        given = None if mentions is None else as_mentions(mentions, document)
        found = self.load(language), None, hints or Hints(), given is not None, prose
        return Prepared(document, language, options, *found), given

    def load(self, language: Language) -> Loaded:
        """The engine for a language, with its settings and signature."""
        with self._lock:
            if language not in self._loaded:
                options = self.options
                setup = options.setup(language)
                engine = registry.build(options.engine, setup)
                graphs = getattr(engine, "graphs", None)
                model, weights = (graphs.folder, graphs.digest) if graphs else (None, "")
                settings = options.settings(language)
                signature = options.signature(language, weights)
                self._loaded[language] = Loaded(engine, setup, model, weights, settings, signature)
            return self._loaded[language]


def _is_book(read: Prepared) -> bool:
    """Whether the stage will settle its people anew, from the names of the whole text."""
    long = len(read.document.text) >= LONG and not is_conversation(read.document)
    return long and Rules.of(read.loaded.settings).whole_text


def _engine_hints(read: Prepared) -> Hints:
    """A book's list of characters is left to the stage, so that its chains serve for any list."""
    return replace(read.hints, characters=()) if _is_book(read) else read.hints
