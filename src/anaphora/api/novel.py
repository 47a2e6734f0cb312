"""A whole book, resolved without its front matter and notes."""

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from anaphora.analysis.parser import Parser
from anaphora.api.inputs import as_hints
from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline
from anaphora.api.result import Result, cast_of
from anaphora.cast import Book, Cast, Chapter, Role, speeches, tables
from anaphora.cast.booknlp import booknlp_files, write_booknlp
from anaphora.cast.parsing import Unparsed, parser_for, parser_if_any
from anaphora.cast.profiling import profiled
from anaphora.cast.reading import report_left_out
from anaphora.cast.sheets import Sheet
from anaphora.model import (
    Character,
    InputError,
    Language,
    Quotation,
    SettingsError,
    SetupError,
    Span,
    choose,
    warn,
)
from anaphora.store.cache import DiskCache
from anaphora.store.files import write_atomically
from anaphora.store.guard import Guard

CACHE_BYTES = 250_000_000


class Novel:
    """A book's chapters, characters and quotations, as `Resolver.read_novel` gives them.

    Offsets count in `text`. For a plain text they are those of the file.
    """

    def __init__(
        self,
        book: Book,
        result: Result,
        options: Options,
        guard: Guard,
    ) -> None:
        self._result, self._options, self._guard = result, options, guard
        self._cast = cast_of(result, book)

    @property
    def title(self) -> str:
        """The title that the file gives, or else its name."""
        return self._cast.book.title

    @property
    def text(self) -> str:
        """All of the book's text, without markup."""
        return self._cast.book.text

    @property
    def chapters(self) -> tuple[Chapter, ...]:
        """Each chapter's `start` and `title`; none if the book shows fewer than two."""
        return self._cast.book.chapters

    @property
    def left_out(self) -> tuple[Span, ...]:
        """The spans that are no part of the story: front and back matter, notes, boilerplate."""
        return self._cast.book.left_out

    @property
    def quotations(self) -> tuple[Quotation, ...]:
        """The story's direct speech, each with its speaker and addressee."""
        return self._cast.quotations

    def cast(self, *, profiles: bool = False) -> list[Role]:
        """Return the characters, the most mentioned first, as `Result.cast` describes them.

        Args:
            profiles: Give each a `profile`, for which the book is parsed once.

        Raises:
            SetupError: If `profiles` are asked for and spaCy's pipeline is not installed.
        """
        return list((self._profiled if profiles else self._cast).roles)

    def write(
        self,
        path: str | os.PathLike[str],
        format: str | None = None,
        *,
        profiles: bool | None = None,
        top: int | None = None,
        why: bool = False,
    ) -> None:
        """Write what `anaphora cast` writes. It appears whole or not at all.

        Args:
            path: The file, or for `booknlp` the folder.
            format: `table`, `json`, `csv`, `html`, `graphml`, `speech-graphml` or `booknlp`. By
                default it is the one that the suffix suggests, or else `table`.
            profiles: Whether to add profiles. By default only `html` has them.
            top: Keep only so many characters. `booknlp` always has all.
            why: Below a `table`, give the reasons for every merge, and not only the unsure ones.
        """
        path = Path(path)
        format = tables.format_for(format, path)
        if format == "booknlp":
            result, parser = self._result, _any_parser(self._options, self._result.language)
            write_booknlp(path, result.id, self._cast, result.entities, parser, self._guard)
        else:
            self._guard.check(path)
            write_atomically(path, self.render(format, profiles=profiles, top=top, why=why))

    def render(
        self,
        format: str = "table",
        *,
        profiles: bool | None = None,
        top: int | None = None,
        why: bool = False,
        width: int = 120,
    ) -> str:
        """Return what `write` would put in a file.

        Args:
            format: Any of `write`'s but `booknlp`.
            profiles: Whether to add profiles. By default only `html` has them.
            top: Keep only so many characters.
            why: As in `write`.
            width: The columns that a `table` may fill.
        """
        format = choose("format", format, [*tables.SHEETS, "html", *tables.NETWORKS])
        if format in tables.SHEETS:
            return cast_sheet(self, format, bool(profiles), top, width, why).render(width)
        cast = self._profiled if profiles and format == "html" else self._cast
        if profiles is None and format == "html":
            try:
                cast = self._profiled
            except (SetupError, SettingsError) as error:
                warn(f"the page has no verbs or descriptions in its profiles: {error}")
        cast = replace(cast, roles=cast.roles[: top or None])
        if format == "html":
            from anaphora.report.cast import page

            return page(cast)
        return tables.NETWORKS[format](cast)

    def render_quotations(self, format: str = "table", *, width: int = 120) -> str:
        """Return what `anaphora quotes` writes.

        Args:
            format: `table`, `json` or `csv`; or for the narration too, `script` (JSON Lines) or
                `script-csv`.
            width: The columns that a `table` may fill.
        """
        return quotation_sheet(self, format).render(width)

    def __repr__(self) -> str:
        sizes = f"{len(self.chapters)} chapters, {len(self._cast.roles)} characters"
        return f"<Novel {self.title!r}: {sizes}, {len(self.quotations)} quotations>"

    @cached_property
    def _profiled(self) -> Cast:
        return profiled(self._cast, _parser(self._options, self._result.language))


def cast_sheet(
    novel: Novel, format: str, profiles: bool, top: int | None, width: int, why: bool
) -> Sheet:
    """The rows that `Novel.render` writes as a `table`, `json` or `csv`."""
    cast = novel._profiled if profiles else novel._cast
    cast = replace(cast, roles=cast.roles[: top or None])
    return tables.sheet(cast, format, width, profiles=profiles, why=why)


def quotation_sheet(novel: Novel, format: str) -> Sheet:
    """The rows that `Novel.render_quotations` writes."""
    return speeches.sheet(novel._cast, format)


def booknlp_of(result: Result, options: Options) -> dict[str, str]:
    """BookNLP's four files for a resolved text, by suffix. `options` choose the parser."""
    return booknlp_files(cast_of(result), result.entities, _any_parser(options, result.language))


def _parser(options: Options, language: Language) -> Parser | None:
    return None if options.trees else parser_for(language, options.pipeline, options.fetch)


def _any_parser(options: Options, language: Language) -> Parser | Unparsed | None:
    return None if options.trees else parser_if_any(language, options.pipeline, options.fetch)


def resolve_book(
    book: Book,
    pipeline: Pipeline,
    characters: Iterable[Character],
    guard: Guard,
    *,
    given_mentions: bool = False,
    cache: Path | None = None,
) -> Novel:
    """Resolve a book that is open, as `Resolver.read_novel` describes. `guard` keeps its files."""
    if given_mentions and not book.mentions:
        raise InputError(f"{book.title} marks no mentions", "Leave out --given-mentions.")
    report_left_out(book)
    hints = as_hints((), (), characters, book.document)
    if cache and not given_mentions:
        result = pipeline.resolve(book.document, hints, DiskCache(cache, CACHE_BYTES))
    else:
        mentions = book.mentions if given_mentions else None
        result = pipeline.prepare(book.document, mentions, hints).resolve()
    return Novel(book, result, pipeline.options, guard)
