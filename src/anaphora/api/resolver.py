"""The reusable resolver."""

import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, cast

from anaphora.api.inputs import Text, as_document, as_hints, as_mentions
from anaphora.api.options import Options
from anaphora.api.result import Result, build_result
from anaphora.api.stream import Stream
from anaphora.engines import registry
from anaphora.engines.protocol import Engine, Hints
from anaphora.model import Character, InputError, Language, Mention, SettingsError, Span
from anaphora.settings import KnowledgeSource, Settings, Value
from anaphora.text.detection import language_of
from anaphora.text.segmentation import segment

FilePath = str | os.PathLike[str]


class Loaded(NamedTuple):
    """An engine that is ready for one language."""

    engine: Engine[Any]
    settings: Settings
    signature: str


class Resolver:
    """Finds the entities of texts. It loads its model once, and is safe across threads.

    Args:
        engine: `learned` (the default), `activation`, `similarity` or `focus`.
        language: `en` or `fr`; detected for each text when not given.
        scheme: `all` (the default), `characters` or `ontonotes`.
        preset: One of the engine's presets.
        config: A settings file, such as `anaphora tune` writes. Other arguments override it.
        settings: Values of knowledge sources, by name.
        types: Keep only entities of these types, such as `["person"]`.
        model: A folder that `anaphora train` wrote, for `learned`.
        pipeline: A spaCy pipeline by name or folder, for the other engines.
        trees: Use the input's own CoNLL-U trees instead of parsing.
        lexicon: A file of your own concepts and names.
        threads: The cores that one text may use. It never changes the result.
        sources: Your own knowledge sources.
    """

    def __init__(
        self,
        engine: str | None = None,
        *,
        language: str | None = None,
        scheme: str | None = None,
        preset: str | None = None,
        config: FilePath | None = None,
        settings: Mapping[str, Value] | None = None,
        types: Iterable[str] = (),
        model: FilePath | None = None,
        pipeline: str | None = None,
        trees: bool = False,
        lexicon: FilePath | None = None,
        threads: int = 1,
        sources: Iterable[KnowledgeSource] = (),
    ) -> None:
        options = Options.configured(
            _path(config), engine, language, scheme, preset, settings or {}, tuple(sources)
        )
        self.__setstate__(
            replace(
                options,
                types=(types,) if isinstance(types, str) else tuple(types),
                model=_path(model),
                pipeline=pipeline,
                trees=trees,
                lexicon=_path(lexicon),
                threads=threads,
            )
        )

    def __getstate__(self) -> Options:
        return self._options

    def __setstate__(self, options: Options) -> None:
        self._options = options
        self._loaded: dict[Language, Loaded] = {}
        self._lock = threading.Lock()

    def __repr__(self) -> str:
        engine, language = self._options.engine, self._options.language
        return f"Resolver({engine!r}, language={language!r}, scheme={self._options.scheme!r})"

    def resolve(
        self,
        text: Text,
        *,
        id: str | None = None,
        mentions: Iterable[Span | Mention] | None = None,
        speakers: Sequence[Sequence[str | None]] | None = None,
        must_link: Iterable[tuple[Span, Span]] = (),
        cannot_link: Iterable[tuple[Span, Span]] = (),
        characters: Iterable[Character] = (),
        explain: bool = False,
    ) -> Result:
        """Resolve one text: a string, or sentences as lists of words.

        Args:
            id: The document's name in the result.
            mentions: Character spans to group, instead of finding mentions.
            speakers: A speaker for each word, shaped like the sentences.
            must_link: Pairs of character spans that share an entity (`learned` only).
            cannot_link: Pairs that do not (`learned` only).
            characters: People known to be in the text (`learned` only).
            explain: Record each decision in `Result.decisions`.
        """
        document = as_document(text, id, speakers)
        language = self._options.language or language_of(document)
        document = segment(document, language)
        given = None if mentions is None else as_mentions(mentions, document)
        hints = as_hints(must_link, cannot_link, characters, document)
        if hints and self._options.engine != "learned":
            raise SettingsError(
                f"{self._options.engine} takes no links or characters", "Use the engine learned."
            )
        engine, settings, signature = self._load(language)
        prepared = engine.prepare(document, given, hints=hints)
        resolution = engine.resolve(prepared, settings, explain=explain)
        return build_result(document, resolution, signature, self._options.types)

    def resolve_many(self, texts: Iterable[Text]) -> Iterator[Result]:
        """Resolve texts one by one, in order. Each result is what `resolve` gives."""
        if isinstance(texts, str):
            raise InputError("this is one text, not several", "Call resolve instead.")
        return map(self.resolve, texts)

    def stream(self, *, characters: Iterable[Character] = ()) -> Stream:
        """Begin a text that will come piece by piece, as from a chat (`learned` only)."""
        if self._options.engine != "learned":
            raise SettingsError(f"{self._options.engine} cannot stream", "Use the engine learned.")
        from anaphora.engines.learned.engine import LearnedEngine
        from anaphora.engines.learned.sequel import Sequel

        hints = Hints(characters=tuple(characters))

        def begin(language: Language) -> Sequel:
            engine, settings, _ = self._load(language)
            return Sequel(cast(LearnedEngine, engine), settings, hints)

        return Stream(self._options, begin)

    def _load(self, language: Language) -> Loaded:
        with self._lock:
            if language not in self._loaded:
                options = self._options
                self._loaded[language] = Loaded(
                    registry.build(options.engine, options.setup(language)),
                    options.settings(language),
                    options.signature(language),
                )
            return self._loaded[language]


def resolver_for(options: Options) -> Resolver:
    """A resolver from options that are already checked."""
    resolver = Resolver.__new__(Resolver)
    resolver.__setstate__(options)
    return resolver


_SHARED: dict[tuple[str | None, str | None, str | None], Resolver] = {}


def resolve(
    text: Text,
    *,
    engine: str | None = None,
    language: str | None = None,
    scheme: str | None = None,
    explain: bool = False,
) -> Result:
    """Resolve one text, keeping the model loaded for the next call. `Resolver` has more options."""
    key = engine, language, scheme
    if key not in _SHARED:
        _SHARED[key] = Resolver(engine, language=language, scheme=scheme)
    return _SHARED[key].resolve(text, explain=explain)


def _path(path: FilePath | None) -> Path | None:
    return None if path is None else Path(path)
