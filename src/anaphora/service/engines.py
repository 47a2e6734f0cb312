"""The server's engines, each loaded once.

A request chooses among names that we know. Whatever names a file or runs code, such as a model, a
pipeline, a lexicon or a plug-in, comes from the command line alone.
"""

import threading
from collections.abc import Iterable
from dataclasses import replace

from pydantic import Field

from anaphora import lang
from anaphora.api.inputs import as_document
from anaphora.api.options import Options
from anaphora.api.resolver import Prepared, Resolver, resolver_for
from anaphora.api.result import Result
from anaphora.engines import registry
from anaphora.engines.protocol import Hints
from anaphora.formats.project.recent import Recent
from anaphora.model import Document, Language, Mention, Scheme, choose
from anaphora.service.bodies import KnownLanguage, Request
from anaphora.settings import Value


class Choice(Request):
    """How to resolve. What is left out is as the server was started."""

    engine: str | None = Field(None, description=f"One of {', '.join(registry.ENGINES)}.")
    language: KnownLanguage | None = Field(None, description="Detected when not given.")
    scheme: Scheme | None = Field(None, description="Which mentions to mark.")
    preset: str | None = Field(None, description="A preset of the engine.")
    settings: dict[str, Value] = Field({}, description="Values of knowledge sources, by name.")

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
    """Keeps a `Resolver` for each recent choice of engine. Safe across threads."""

    def __init__(self, base: Options) -> None:
        self.base = base
        self._resolvers: Recent[tuple[object, ...], Resolver] = Recent(4)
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
        document = as_document(text, None, None)
        # Settings are given at each resolution, so they need no resolver of their own.
        plain = replace(
            options, language=options.language_of(document), preset="default", changes={}
        )
        key = plain.engine, plain.language, plain.scheme, plain.model
        with self._lock:
            resolver = self._resolvers.fetch(key, lambda: resolver_for(plain))
        # A parse is small and slow to make; an encoding is large and quick.
        cache = None if options.engine == "learned" else self._parses
        return resolver._prepare(document, mentions, hints, cache)

    def resolve(self, text: Document, choice: Choice) -> Result:
        """Resolve a text once."""
        options = self.options(choice)
        return self.prepare(text, options).resolve(options)

    def reader(self, language: Language | None) -> Resolver:
        """The server's own resolver, which remembers the messages of the chats that it reads."""
        options = replace(self.base, language=language or self.base.language)
        with self._lock:
            return self._resolvers.fetch((options.language,), lambda: resolver_for(options))
