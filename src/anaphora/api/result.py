"""What a resolver gives back."""

import json
import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from anaphora.api.markup import chunks_in_prose, rewritten_in_source
from anaphora.documents import Prose, prose_of
from anaphora.model import (
    Annotated,
    Annotation,
    Character,
    Decision,
    Document,
    Entity,
    Quotation,
    Step,
    warn,
)
from anaphora.text.detection import language_of
from anaphora.text.naming import entity_name, guess_form

if TYPE_CHECKING:
    from anaphora.api.index import Index
    from anaphora.cast import Book, Cast, Role
    from anaphora.engines.protocol import Resolution
    from anaphora.people.story import Story
    from anaphora.rewriting import Chunks, Rewritten


@dataclass(frozen=True, repr=False)
class Result:
    """A text with its entities, as `resolve` found them or `read` read them. It is immutable.

    `entities` come in order of first mention. Offsets count code points in `text`.

    Example:
        >>> result = anaphora.resolve("Ada lost her key.")
        >>> [(m.start, m.end, m.text) for m in result.chains[0].mentions]
        [(0, 3, 'Ada'), (9, 12, 'her')]
    """

    _document: Document
    entities: tuple[Entity, ...]
    signature: str
    """The engine, settings, weights and version that gave this result; empty if it was read."""
    decisions: tuple[Decision, ...] = field(default=(), compare=False)
    """Why each mention went where it did, if `explain=True` was asked."""
    steps: tuple[Step, ...] = field(default=(), compare=False)
    """The registers of the engine `focus` after each event, if `explain=True` was asked."""
    _characters: tuple[Character, ...] = field(default=(), compare=False)
    _format: str | None = field(default=None, compare=False)
    """The format that it was read from."""
    _unnamed: frozenset[str] = field(default=frozenset(), compare=False)
    """The entities to which that file gave no name, so that none is written for them."""
    _prose: "tuple[Result, Prose] | None" = field(default=None, compare=False)
    """Where `text` holds markup: the same result for the prose alone, and the way back."""
    _settled: "Story | None" = field(default=None, compare=False)
    """The characters and quotations, unless it was read from a file or a stream."""
    _model: Path | None = field(default=None, compare=False)
    """The folder of the model that resolved it, whose fitted weights serve what follows."""

    @property
    def text(self) -> str:
        """The text as it was given; for words, joined by spaces with a line per sentence."""
        return self._document.text

    @property
    def id(self) -> str:
        """The document's name."""
        return self._document.id

    @property
    def language(self) -> str:
        """The ISO 639 code of the text's language, detected if its file declared none."""
        return self._document.language or language_of(self._document)

    @property
    def chains(self) -> tuple[Entity, ...]:
        """The entities that are mentioned more than once."""
        return tuple(entity for entity in self.entities if len(entity.mentions) > 1)

    @property
    def quotations(self) -> tuple[Quotation, ...]:
        """The direct speech in text order, each with its speaker and addressee.

        Example:
            >>> result = anaphora.resolve('Ada saw Bo. "You are late," she said.')
            >>> [(q.speaker, q.addressee) for q in result.quotations]
            [('Ada', 'Bo')]
        """
        return self._story.quotations

    @cached_property
    def _story(self) -> "Story":
        from anaphora.people.stage import read_story

        read = partial(read_story, sure=True, regroup=self._format is not None, model=self._model)
        return self._settled or read(annotated(self), self._characters)

    def to_dict(self) -> dict[str, Any]:
        """Return the document in our JSON format, as a dictionary."""
        from anaphora.formats import to_dict

        return to_dict(self._as_stored(), self.signature or None)

    def to_json(self) -> str:
        """Return the document in our JSON format, on one line."""
        return json.dumps(self.to_dict(), ensure_ascii=False)

    def rows(self) -> list[dict[str, Any]]:
        """Return a row per mention in text order, ready for `pandas.DataFrame`."""
        from anaphora.formats import mention_rows

        return mention_rows(annotated(self))

    def write(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Write the document to a file, which appears whole or not at all.

        Args:
            path: The file. A folder, or a name that ends in `/`, gets a file named after `id`.
            format: Any that `anaphora convert` writes, such as `conllu`, `sacr` or `html`, or
                `booknlp`, for which `path` is a folder. By default it is the one that the suffix
                suggests, or else `json`.

        A warning names whatever the format cannot hold.
        """
        from anaphora import formats
        from anaphora.report import writer_for

        if format == "booknlp":
            from anaphora.cast.booknlp import write_booknlp
            from anaphora.cast.parsing import parser_if_any

            write_booknlp(
                Path(path), self.id, cast_of(self), self.entities, parser_if_any(self.language)
            )
            return
        writer = writer_for(format or formats.format_for_suffix(Path(path)) or "json")
        folder, signature = str(path).endswith(("/", os.sep)), self.signature or None
        formats.write([self._as_stored()], writer, Path(path), folder=folder, signature=signature)

    def cast(
        self,
        characters: Iterable[Character] | None = None,
        *,
        profiles: bool = False,
        whole: bool = False,
    ) -> list["Role"]:
        """Return the characters as `anaphora cast` lists them, the most mentioned first.

        Each has a `name`, `aliases`, a `gender`, `pronouns` with their counts, all its `mentions`,
        and the `first` that names it.

        Args:
            characters: People known to be in the text; by default, those given to `resolve`.
            profiles: Give each a `profile`: the verbs of which they are `agent` and `patient`,
                their `possessions`, `modifiers` and `speech`. This needs spaCy's pipeline.
            whole: Count front matter and notes too. Otherwise a warning says what is left out.

        Example:
            >>> result = anaphora.resolve("Ada Stone met Bo. Miss Stone waved her hat.")
            >>> result.cast()[0].name
            'Ada Stone'
        """
        from anaphora.cast import find_cast, open_book
        from anaphora.cast.parsing import parser_for
        from anaphora.cast.profiling import profiled
        from anaphora.cast.reading import report_left_out

        book, known = open_book([annotated(self)], self.id, whole=whole), self._characters
        report_left_out(book, "whole=True")
        if characters is not None and (known := tuple(characters)) != self._characters:
            cast = find_cast(book, annotated(self), known)
        else:
            cast = cast_of(self, book)
        return list((profiled(cast, parser_for(self.language)) if profiles else cast).roles)

    def rewrite(
        self,
        *,
        style: str = "replace",
        min_confidence: float | None = None,
        chunks: "Chunks | None" = None,
        descriptions: bool = False,
        speakers: bool = False,
        every: bool = False,
        index: "Index | None" = None,
    ) -> "Rewritten":
        """Return the text with third-person pronouns replaced by names, and the list of edits.

        A pronoun is replaced only where its sentence has not yet named the entity.

        Args:
            style: `replace`, or `brackets` for *she [Ada]*.
            min_confidence: Make no edit whose chance of being right is less than this.
            chunks: Your chunks, as start offsets, spans or their own texts. A pronoun is then
                replaced only where its chunk has not yet named the entity.
            descriptions: Also replace a short description of a named entity, like *the company*.
            speakers: Also replace *I* and *you* where the speaker is known; the verb then agrees.
            every: Replace the other pronouns too: *Helen loves Helen's work*.
            index: Call each entity by its name in this collection, which need not hold the text.

        Example:
            >>> anaphora.resolve("Nadia sold the piano. She misses it.").rewrite().text
            'Nadia sold the piano. Nadia misses the piano.'
        """
        from anaphora.rewriting import rewrite

        run = partial(
            rewrite,
            style=style,
            min_confidence=min_confidence,
            descriptions=descriptions,
            speakers=speakers,
            every=every,
            model=self._model,
            names=None if index is None else index._names_for(self),
        )
        if self._prose:
            from anaphora.rewriting.chunks import chunk_spans

            plain, prose = self._prose
            spans = None if chunks is None else chunk_spans(chunks, self.text)
            chunks = None if spans is None else chunks_in_prose(spans, prose)
            rewritten = rewritten_in_source(
                run(annotated(plain), chunks=chunks), prose, spans or ()
            )
        else:
            rewritten = run(annotated(self), chunks=chunks)
        rewritten._document = self._document if self._document.markup else None
        return rewritten

    def _as_stored(self) -> Annotated:
        entities = (replace(e, name=None) if e.id in self._unnamed else e for e in self.entities)
        return Annotated(self._document, Annotation(tuple(entities)))

    def __repr__(self) -> str:
        chains = self.chains
        shown = [f"{entity.name!r} ×{len(entity.mentions)}" for entity in chains[:5]]
        listed = ", ".join(shown + ["…"] * (len(chains) > 5)) or "no chains"
        return f"<Result {self.id!r}, {len(self.entities)} entities: {listed}>"

    def _repr_html_(self) -> str:
        from anaphora.report.entities import fragment

        return fragment(annotated(self))


def annotated(result: Result) -> Annotated:
    """A result as formats and scoring take it."""
    return Annotated(result._document, Annotation(result.entities))


def cast_of(result: Result, book: "Book | None" = None) -> "Cast":
    """The cast of a resolved book; by default, of the story in the result's text."""
    from anaphora.cast import find_cast, open_book
    from anaphora.cast.reading import report_left_out

    if book is None:
        book = open_book([annotated(result)], result.id)
        report_left_out(book, "anaphora cast --whole")
    return find_cast(book, annotated(result), result._characters, result._story)


def in_source(result: Result, prose: Prose) -> Result:
    """A result for a document's prose, with the text and offsets of its source."""
    moved = cache(prose.mention_in_source)
    entities = tuple(replace(e, mentions=tuple(map(moved, e.mentions))) for e in result.entities)
    decisions = tuple(
        replace(
            decision,
            mention=moved(decision.mention),
            candidates=tuple(
                replace(c, antecedent=moved(c.antecedent)) for c in decision.candidates
            ),
        )
        for decision in result.decisions
    )
    steps = tuple(
        Step(
            step.label,
            *prose.span_in_source(step.start, step.end),
            tuple((name, tuple(map(moved, held))) for name, held in step.registers),
        )
        for step in result.steps
    )
    return replace(
        result,
        _document=prose.in_source(result._document),
        entities=entities,
        decisions=decisions,
        steps=steps,
        _prose=(result, prose),
        _settled=result._settled and result._settled.moved(moved),
    )


def in_prose(result: Result) -> Result:
    """A result with the text and offsets of its prose, where its own text holds markup."""
    return result._prose[0] if result._prose else result


def as_read(read: Annotated, format: str | None) -> Result:
    """A file's document as a result, with a name for each entity that has none."""
    document, annotation = read
    unnamed = frozenset(e.id for e in annotation if e.mentions and not e.name)
    language = language_of(document) if unnamed else ""

    def name(entity: Entity) -> str:
        return entity_name(
            [replace(m, form=m.form or guess_form(m.text, language)) for m in entity.mentions]
        )

    entities = tuple(replace(e, name=name(e)) if e.id in unnamed else e for e in annotation)
    result = Result(document, entities, "", _format=format, _unnamed=unnamed)
    prose = prose_of(document) if entities else None
    if prose is None:
        return result
    moved = (
        replace(e, mentions=tuple(filter(None, map(prose.mention_in_prose, e.mentions))))
        for e in entities
    )
    plain = replace(
        result, _document=prose.document, entities=tuple(e for e in moved if e.mentions)
    )
    return replace(result, _prose=(plain, prose))


def build_result(
    document: Document,
    resolution: "Resolution",
    signature: str,
    types: Collection[str],
    characters: tuple[Character, ...] = (),
    story: "Story | None" = None,
    model: Path | None = None,
) -> Result:
    """Name the final entities and keep those of the wanted types."""
    if types and resolution.annotation and not any(e.type for e in resolution.annotation):
        warn(f"no entity of {document.id} has a known type, so none is kept.")
    entities = tuple(
        entity
        if entity.name
        else Entity(entity.id, entity.mentions, entity_name(entity.mentions), entity.type)
        for entity in resolution.annotation
        if not types or entity.type in types
    )
    kept = {entity.id for entity in entities}
    decisions = tuple(d for d in resolution.decisions if not types or d.entity in kept)
    story = story and story.among(kept)
    return Result(
        document,
        entities,
        signature,
        decisions,
        resolution.steps,
        characters,
        _settled=story,
        _model=model,
    )
