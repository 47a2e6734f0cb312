"""The stages that a text passes, each once: prose, turns, the engine, and people."""

import threading
from collections.abc import Iterable
from typing import Any, NamedTuple

from anaphora import lang
from anaphora.api.inputs import Text, as_document, as_mentions
from anaphora.api.markup import hints_in_prose, mentions_in_prose
from anaphora.api.options import Options
from anaphora.api.result import Result, build_result, in_source
from anaphora.documents import Prose, prose_of
from anaphora.engines import registry
from anaphora.engines.protocol import Engine, Hints, Resolution
from anaphora.model import Cache, Character, Document, Language, Mention, SettingsError, Span
from anaphora.people.speech.turns import in_turns
from anaphora.settings import Settings


class Loaded(NamedTuple):
    """An engine that is ready for one language."""

    engine: Engine[Any]
    weights: str
    """The digest of its model; empty for the rule engines."""
    settings: Settings
    signature: str


class Prepared(NamedTuple):
    """A document that is parsed or encoded, which is the costly part of resolving it."""

    document: Document
    language: Language
    options: Options
    loaded: Loaded
    analysis: object
    characters: tuple[Character, ...]
    prose: Prose | None = None
    """Where the text holds markup; `document` is then its prose."""

    def resolution(self, settings: Settings) -> Resolution:
        """The entities under these values of all the knowledge sources, in the prose's offsets."""
        return self.loaded.engine.resolve(self.analysis, settings)

    def resolve(self, options: Options | None = None, *, explain: bool = False) -> Result:
        """The result. `options` may differ from the pipeline's in preset, changes and types."""
        engine, weights, settings, signature = self.loaded
        if options:
            settings = options.settings(self.language)
            signature = options.signature(self.language, weights)
        resolution = engine.resolve(self.analysis, settings, explain=explain)
        types = (options or self.options).types
        result = build_result(self.document, resolution, signature, types, self.characters)
        return in_source(result, self.prose) if self.prose else result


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
        options, document = self.options, as_document(text, None, None)
        if hints and options.engine != "learned":
            cause = f"{options.engine} takes no links or characters"
            raise SettingsError(cause, "Use the engine learned.")
        if prose := prose_of(document):
            if mentions is not None:
                mentions = mentions_in_prose(as_mentions(mentions, document), prose)
            document, hints = prose.document, hints and hints_in_prose(hints, prose)
        document = options.detect(document)
        language = document.language or lang.DEFAULT
        document = in_turns(document, language)
        given = None if mentions is None else as_mentions(mentions, document)
        loaded = self.load(language)
        analysis = loaded.engine.prepare(document, given, hints=hints, cache=cache)
        characters = hints.characters if hints else ()
        return Prepared(document, language, options, loaded, analysis, characters, prose)

    def load(self, language: Language) -> Loaded:
        """The engine for a language, with its settings and signature."""
        with self._lock:
            if language not in self._loaded:
                options = self.options
                engine = registry.build(options.engine, options.setup(language))
                weights = engine.graphs.digest if hasattr(engine, "graphs") else ""
                self._loaded[language] = Loaded(
                    engine,
                    weights,
                    options.settings(language),
                    options.signature(language, weights),
                )
            return self._loaded[language]
