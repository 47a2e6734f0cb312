"""The reusable resolver."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from anaphora.api.followups import FollowUps
from anaphora.api.inputs import Text, as_document, as_hints, naming_the_bad_one, with_markup
from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline
from anaphora.api.result import Result
from anaphora.api.stream import Stream
from anaphora.engines.protocol import Hints
from anaphora.followups import History, Standalone
from anaphora.model import (
    Character,
    InputError,
    Mention,
    SettingsError,
    Span,
)
from anaphora.settings import KnowledgeSource, Value

if TYPE_CHECKING:
    from anaphora.api.novel import Novel

FilePath = str | os.PathLike[str]


class Resolver:
    """Finds the entities of texts. It loads its model once, and is safe across threads.

    Args:
        engine: `learned` (the default), `activation`, `similarity` or `focus`.
        language: An ISO 639 code. When not given it is detected for each text, unless `model` is
            of a language that anaphora ships no small model for: then it is the model's.
        scheme: `all` (the default), `characters` or `ontonotes`.
        preset: One of the engine's presets.
        config: A settings file, such as `anaphora tune` writes. Other arguments override it.
        settings: Values of knowledge sources, by name.
        types: Keep only entities of these types, such as `["person"]`.
        model: `small`, `large`, or a folder that `anaphora train` wrote, for `learned`. The
            default is the variable ANAPHORA_MODEL, or else `small`.
        pipeline: A spaCy pipeline by name or folder, for the other engines.
        trees: Use the input's own CoNLL-U trees instead of parsing.
        lexicon: A file of your own concepts and names.
        threads: The cores that one text may use. It never changes the result.
        device: `cuda` or `mps` runs the model on a GPU, with the extra `gpu`.
        sources: Your own knowledge sources.

    Raises:
        SettingsError: If an argument has no such name or value.

    Example:
        >>> resolver = Resolver(scheme="characters", types=["person"])
        >>> [entity.name for entity in resolver.resolve("Ada lost her key.").entities]
        ['Ada']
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
        device: str | None = None,
        sources: Iterable[KnowledgeSource] = (),
    ) -> None:
        options = Options.configured(
            _path(config),
            engine,
            language,
            scheme,
            preset,
            settings or {},
            tuple(sources),
            _path(model),
        )
        self.__setstate__(
            replace(
                options,
                types=(types,) if isinstance(types, str) else tuple(types),
                pipeline=pipeline,
                trees=trees,
                lexicon=_path(lexicon),
                threads=threads,
                device=device,
            )
        )

    def __getstate__(self) -> Options:
        return self._options

    def __setstate__(self, options: Options) -> None:
        self._options = options
        self._pipeline = Pipeline(options)

    def __repr__(self) -> str:
        engine, language = self._options.engine, self._options.language
        return f"Resolver({engine!r}, language={language!r}, scheme={self._options.scheme!r})"

    def resolve(
        self,
        text: Text,
        *,
        id: str | None = None,
        markup: str | None = None,
        mentions: Iterable[Span | Mention] | None = None,
        speakers: Sequence[Sequence[str | None]] | None = None,
        must_link: Iterable[tuple[Span, Span]] = (),
        cannot_link: Iterable[tuple[Span, Span]] = (),
        characters: Iterable[Character] = (),
        explain: bool = False,
    ) -> Result:
        """Find the entities of one text, and return them as a `Result`.

        Args:
            text: A string, sentences as lists of words, or a document from `anaphora.read`,
                whose tokens are kept and whose entities are ignored.
            id: The document's name in the result.
            markup: What the text is written in, such as `markdown` or `html`. Only its prose
                is read, and offsets count in the text as it was given. For `docx`, `epub`, `pdf`
                and `mail`, give the file's bytes; offsets count in the extracted text.
            mentions: Character spans to group, instead of finding mentions.
            speakers: A speaker for each word, shaped like the sentences.
            must_link: Pairs of character spans that share an entity (`learned` only).
            cannot_link: Pairs that do not (`learned` only).
            characters: People known to be in the text.
            explain: Record each decision in `Result.decisions`.

        Raises:
            InputError: If the text is of another type or too long, or a span lies outside it.
        """
        document = as_document(with_markup(text, markup), id, speakers)
        hints = as_hints(must_link, cannot_link, characters, document)
        return self._pipeline.prepare(document, mentions, hints).resolve(explain=explain)

    def resolve_many(
        self, texts: Iterable[Text], *, jobs: int = 1, markup: str | None = None
    ) -> Iterator[Result]:
        """Resolve texts in order, and return an iterator with a `Result` for each.

        Args:
            texts: Any iterable. It is read only a little ahead of the results.
            jobs: How many processes to use. Each loads the model once, and they end with the
                iteration. The calling script needs no `if __name__ == "__main__"`.
            markup: What all the texts are written in, as for `resolve`.

        Raises:
            InputError: At the first bad text, with its index, after the results of all before it.

        Example:
            >>> results = Resolver().resolve_many(["Ada lost her key.", "Bo ran."], jobs=2)
            >>> [len(result.chains) for result in results]
            [1, 0]
        """
        if isinstance(texts, str | Result):
            raise InputError("this is one text, not several", "Call resolve instead.")
        texts = (with_markup(text, markup) for text in texts)
        if jobs == 1:
            return naming_the_bad_one(map(self.resolve, texts))
        from anaphora.api.pool import Pool
        from anaphora.api.pool.processes import Processes

        workers = Processes(jobs)

        def results() -> Iterator[Result]:
            with closing(workers):
                documents = (as_document(text, None, None) for text in texts)
                yield from Pool(workers).map(self.resolve, documents)

        return naming_the_bad_one(results())

    def read_novel(
        self,
        path: FilePath,
        *,
        characters: Iterable[Character] = (),
        whole: bool = False,
        given_mentions: bool = False,
        markup: str | None = None,
        encoding: str | None = None,
        cache: FilePath | None = None,
    ) -> "Novel":
        """Resolve a book's story, and return its chapters, cast and quotations as a `Novel`.

        Args:
            path: A file in any format that anaphora reads, or a folder of its chapters.
            characters: People known to be in the book.
            whole: Read the front matter, the notes and Project Gutenberg's boilerplate too.
            given_mentions: Group the mentions that the file marks, instead of finding them.
            markup: What the file is written in; known by its suffix when not given.
            encoding: The file's encoding, such as `cp1252`; detected when not given.
            cache: A folder in which to keep the model's work, encrypted, so that reading the book
                again with other `characters` is quick. It holds 250 MB at most.

        Raises:
            InputError: If the file cannot be read.
        """
        from anaphora.api.novel import resolve_book
        from anaphora.cast.reading import read_book
        from anaphora.store.guard import Guard

        path = Path(path)
        book = read_book(path, whole, markup, encoding)
        guard = Guard(path, *self._options.files)
        folder = None if cache is None else Path(cache)
        return resolve_book(
            book, self._pipeline, characters, guard, given_mentions=given_mentions, cache=folder
        )

    def stream(self, *, characters: Iterable[Character] = ()) -> Stream:
        """Return a `Stream`, for a text that will come piece by piece (`learned` only).

        Args:
            characters: People known to be in the text.
        """
        if self._options.engine != "learned":
            raise SettingsError(f"{self._options.engine} cannot stream", "Use the engine learned.")
        return Stream(self._pipeline, Hints(characters=tuple(characters)))

    def standalone(
        self, history: History, question: str, *, min_confidence: float | None = None
    ) -> Standalone:
        """Make a follow-up question stand without its conversation, as `anaphora.standalone` does.

        The resolver's engine, model and language apply, but not its scheme or types.
        """
        return self._follow_ups.standalone(history, question, min_confidence)

    @cached_property
    def _follow_ups(self) -> FollowUps:
        options = replace(self._options, scheme="all", types=())
        return FollowUps(self._pipeline if options == self._options else Pipeline(options))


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
    markup: str | None = None,
    explain: bool = False,
) -> Result:
    """Find the entities of one text, and return them as a `Result`.

    The model stays loaded for the next call. A `Resolver` has more options.

    Args:
        text: A string, sentences as lists of words, or a document from `anaphora.read`.
        engine: `learned` (the default), `activation`, `similarity` or `focus`.
        language: An ISO 639 code. When not given it is detected.
        scheme: `all` (the default), `characters` or `ontonotes`.
        markup: What the text is written in, such as `markdown` or `html`.
        explain: Record each decision in `Result.decisions`.

    Raises:
        InputError: If the text is of another type or too long.
        SettingsError: If there is no such engine, language or scheme.

    Example:
        >>> result = resolve("Nadia sold the piano. She misses it.")
        >>> [[mention.text for mention in entity.mentions] for entity in result.chains]
        [['Nadia', 'She'], ['the piano', 'it']]
    """
    return _shared(engine, language, scheme).resolve(text, markup=markup, explain=explain)


def standalone(
    history: History,
    question: str,
    *,
    language: str | None = None,
    min_confidence: float | None = None,
) -> Standalone:
    """Make a follow-up question stand without its conversation, for a search.

    Pronouns and phrases like *the second one* give way to names. If the question leaves its
    subject out instead, that is the answer's `topic`, and `query` joins the two.

    Args:
        history: The messages so far, with or without the answers: strings, dictionaries with
            `role` and `content`, or a framework's message objects. Only the last few are read.
        question: The user's new message.
        language: An ISO 639 code. When not given it is detected.
        min_confidence: Make no change whose chance of being right is less; by default 0.6.

    Raises:
        InputError: If a message has no known shape, or the question is no string or too long.

    Example:
        >>> standalone(["Tell me about malaria."], "How is it treated?")
        'How is malaria treated?'
        >>> standalone(["Tell me about malaria."], "What are the signs?").topic
        'malaria'
    """
    return _shared(None, language, None).standalone(
        history, question, min_confidence=min_confidence
    )


def _shared(engine: str | None, language: str | None, scheme: str | None) -> Resolver:
    key = engine, language, scheme
    if key not in _SHARED:
        _SHARED[key] = Resolver(engine, language=language, scheme=scheme)
    return _SHARED[key]


def _path(path: FilePath | None) -> Path | None:
    return None if path is None else Path(path)
