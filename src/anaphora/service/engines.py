"""The server's engines, each loaded once.

A request chooses among names that we know. Whatever names a file or runs code, such as a model, a
pipeline, a lexicon or a plug-in, comes from the command line alone.
"""

import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from pydantic import Field

from anaphora import lang
from anaphora.api.inputs import as_hints
from anaphora.api.novel import Novel, resolve_book
from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline, Prepared
from anaphora.api.resolver import Resolver, resolver_for
from anaphora.api.result import Result
from anaphora.cast import open_book
from anaphora.engines import registry
from anaphora.engines.protocol import Hints
from anaphora.formats.project.recent import Recent
from anaphora.model import (
    AnaphoraError,
    Annotated,
    Annotation,
    Character,
    Document,
    Language,
    Mention,
    Scheme,
    choose,
)
from anaphora.service.bodies import LanguageCode, Request
from anaphora.settings import Value
from anaphora.store.guard import Guard
from anaphora.text.detection import guess_language

_SAMPLE = "Nadia sold the piano. She misses it."


class Choice(Request):
    """How to resolve. What is left out is as the server was started."""

    engine: str | None = Field(default=None, description=f"One of {', '.join(registry.ENGINES)}.")
    language: LanguageCode = None
    scheme: Scheme | None = Field(default=None, description="Which mentions to mark.")
    preset: str | None = Field(default=None, description="A preset of the engine.")
    settings: dict[str, Value] = Field(
        default={}, description="Values of knowledge sources, by name."
    )

    def over(self, base: Options) -> Options:
        """The command line's options, overridden by this choice."""
        engine = choose("engine", self.engine or base.engine, registry.ENGINES)
        if engine != base.engine:
            base = replace(base, preset="default", changes={})
            if "learned" in (engine, base.engine):
                base = replace(base, model=None, pipeline=None, trees=False, lexicon=None)
        return replace(
            base,
            engine=engine,
            language=self.language or base.language,
            scheme=self.scheme or base.scheme,
            preset=self.preset or base.preset,
            changes={**({} if self.preset else base.changes), **self.settings},
        )


class Engines:
    """Keeps a `Pipeline` for each recent choice of engine. Safe across threads."""

    def __init__(self, base: Options) -> None:
        self.base = base
        self._pipelines: Recent[tuple[object, ...], Pipeline] = Recent(16)
        self._readers: Recent[Language | None, Resolver] = Recent(16)
        self._parses: Recent[str, bytes] = Recent(256)
        self._lock = threading.Lock()

    @property
    def language(self) -> Language | None:
        """The language that the server was started with, if any."""
        return self.base.language

    def languages(self) -> list[Language]:
        """The languages that have a folder, and the server's own."""
        return list(dict.fromkeys([*lang.LANGUAGES, *filter(None, [self.language])]))

    def options(self, choice: Choice) -> Options:
        """The command line's options, overridden by a request's."""
        return choice.over(self.base)

    def prepare(
        self,
        text: str | Document,
        options: Options,
        mentions: Iterable[Mention] | None = None,
        hints: Hints | None = None,
    ) -> Prepared:
        """Parse or encode a text."""
        # Settings are given at each resolution, so they need no pipeline of their own.
        plain = replace(options, preset="default", changes={})
        key = plain.engine, plain.language, plain.scheme, plain.model
        with self._lock:
            pipeline = self._pipelines.fetch(key, lambda: Pipeline(plain))
        # A parse is small and slow to make; an encoding is large and quick.
        cache = None if options.engine == "learned" else self._parses
        return pipeline.prepare(text, mentions, hints, cache)

    def resolve(
        self, text: Document, choice: Choice, characters: Iterable[Character] = ()
    ) -> Result:
        """Resolve a text once, given the people who are known to be in it."""
        options = self.options(choice)
        hints = as_hints((), (), characters, text)
        return self.prepare(text, options, hints=hints).resolve(options)

    def novel(
        self, text: Document, choice: Choice, characters: Iterable[Character], whole: bool
    ) -> Novel:
        """Resolve a book's story, as `Resolver.read_novel` does."""
        book = open_book([Annotated(text, Annotation(()))], text.id, whole=whole)
        return resolve_book(book, Pipeline(self.options(choice)), characters, Guard())

    def load(self) -> None:
        """Load the models that requests use by default, by resolving a sentence with each."""
        base = self.base
        every = base.engine == "learned" and not (base.model or base.language)
        # An empty text is read in the model's main language.
        for language in lang.served() if every else [base.language_of(Document(""))]:
            result = self.resolve(Document(_SAMPLE, language=language), Choice())
            # These only spare the first request their loading; not every language has them.
            with suppress(AnaphoraError):
                result.rewrite()
                self.reader(language).standalone([_SAMPLE], "Why did she sell it?")
        if not base.language:
            guess_language(_SAMPLE, lang.served())

    def reader(self, language: Language | None) -> Resolver:
        """The server's own resolver, which remembers the messages of the chats that it reads."""
        options = replace(self.base, language=language or self.base.language)
        with self._lock:
            return self._readers.fetch(options.language, lambda: resolver_for(options))
