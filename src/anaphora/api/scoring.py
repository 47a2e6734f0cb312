"""Scoring files or results: the one way for Python and for the commands."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import tee
from pathlib import Path
from typing import Any

from anaphora import formats
from anaphora.api.reading import first_format, is_locked, listable
from anaphora.api.result import Result, annotated
from anaphora.formats.catalogue import Role
from anaphora.formats.conllu import other_links
from anaphora.model import Annotated, InputError, choose, warn
from anaphora.scoring import MATCHES, MEASURES, Conditions, Counts
from anaphora.scoring.alignment import Alignment
from anaphora.scoring.macro import MacroAverage
from anaphora.scoring.pairing import NamedDocuments, Unpaired, align_corpora, side_by_side
from anaphora.scoring.report import Report
from anaphora.text.decoding import place_of

Scored = str | os.PathLike[str] | Result | Iterable[Result]


@dataclass(frozen=True, repr=False)
class Figures:
    """Every measure, as an attribute or by its name in brackets. All figures are fractions.

    `conll` and `kappa` are numbers. The others have `recall`, `precision` and `f1`: `muc`, `bcub`,
    `ceafe`, `ceafm`, `blanc`, `lea`, `core`, `information`, `mentions`, `mor`, `zero`,
    `weak_pronoun`, `strict_pronoun` and `pronoun_chains`.
    """

    _counts: Counts | MacroAverage

    @property
    def conll(self) -> float:
        """The mean F of MUC, B³ and CEAF-e."""
        return self._counts.conll

    @property
    def measures(self) -> dict[str, Any]:
        """Every measure but `conll`, by name."""
        return {name: self[name] for name in MEASURES}

    def __getitem__(self, name: str) -> Any:
        return self.conll if name == "conll" else self._counts.score(name)

    def __getattr__(self, name: str) -> Any:
        if name not in MEASURES:
            raise AttributeError(f"there is no measure {name!r}; there are {', '.join(MEASURES)}")
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *MEASURES]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: CoNLL {self.conll:.4f}>"


@dataclass(frozen=True, repr=False)
class Scores(Figures):
    """What `anaphora.score` returns. Printing it shows the command's tables.

    Each measure is an attribute, and a fraction: `conll` and `kappa` are numbers, and the others,
    which `measures` lists, have `recall`, `precision` and `f1`.
    """

    _report: Report | MacroAverage
    _tables: dict[str, bool] = field(compare=False)

    @property
    def signature(self) -> str:
        """The options and version behind these figures, to quote with them."""
        return self._report.signature

    @property
    def documents(self) -> list[tuple[str, Figures]]:
        """Each document of the key: its id, and its own measures."""
        return [(id, Figures(counts)) for id, counts in self._report.documents]

    @property
    def datasets(self) -> dict[str, "Scores"]:
        """The scores of each data set by its name, if these are their macro-average."""
        reports = self._report.reports if isinstance(self._report, MacroAverage) else {}
        return {name: Scores(own.total, own, self._tables) for name, own in reports.items()}

    @property
    def classes(self) -> Any:
        """The counts and figures of each class of mention, as `to_dict` has them."""
        if isinstance(self._report, MacroAverage):
            raise InputError("a macro-average has no classes", "Ask each of its datasets.")
        return self._report.to_dict(per_document=False, per_class=True)["classes"]

    def to_dict(self) -> dict[str, Any]:
        """The object that `anaphora score --json` prints."""
        return self._report.to_dict(**self._tables)

    def __str__(self) -> str:
        return self._report.to_text(**self._tables)


def score(
    key: Scored | Mapping[str, Scored],
    response: Scored | Mapping[str, Scored],
    *,
    match: str = "exact",
    singletons: bool = True,
    beta: float = 1.0,
    per_document: bool = False,
    per_class: bool = False,
    allow_missing: bool = False,
    allow_text_mismatch: bool = False,
    strict: bool = False,
    encoding: str | None = None,
) -> Scores:
    """Score a response against a key with every measure, as `anaphora score` does.

    Documents are paired by id, or else by text. The two sides may differ in format and tokens.

    Args:
        key: The right annotation: a file, a folder, a `Result`, or several results. For the
            macro-average of several data sets, a dictionary of these by name.
        response: The system's annotation, given in any of the same ways.
        match: How mentions are matched: `exact`, `partial`, `head` or `min`.
        singletons: Whether entities of one mention count.
        beta: The weight of recall against precision in F.
        per_document: Add each document's figures to the tables and to `Scores.to_dict`.
        per_class: Add those of each class of mention.
        allow_missing: Go on when a document is on one side only.
        allow_text_mismatch: Go on when the texts differ.
        strict: Refuse a span that is in two entities.
        encoding: The files' encoding; detected when not given.

    Returns:
        Every measure, with the figures of each document and data set.

    Raises:
        InputError: If a file cannot be read, or the two sides hold different documents.

    Example:
        >>> result = anaphora.resolve("Ada lost her key.")
        >>> result.write("key.sacr")
        >>> scores = anaphora.score("key.sacr", result, singletons=False)
        >>> scores.conll, scores.muc.recall
        (1.0, 1.0)
    """

    def report(key: Scored, response: Scored) -> Report:
        key = list(key) if isinstance(key, Iterator) else key
        conditions = conditions_for(key, match, singletons, beta, allow_text_mismatch, encoding)
        alignments = aligned(key, response, conditions, allow_missing, strict, encoding)
        return Report.of(alignments, conditions)

    tables = {"per_document": per_document, "per_class": per_class}
    if not isinstance(key, Mapping) and not isinstance(response, Mapping):
        single = report(key, response)
        return Scores(single.total, single, tables)
    if not (
        isinstance(key, Mapping) and isinstance(response, Mapping) and key and {*key} == {*response}
    ):
        raise InputError(
            "the key and the response do not name the same data sets",
            "Give two dictionaries with the same names, and at least one.",
        )
    average = MacroAverage({name: report(key[name], response[name]) for name in key})
    return Scores(average, average, tables)


def conditions_for(
    key: Scored | None,
    match: str,
    singletons: bool,
    beta: float = 1.0,
    allow_text_mismatch: bool = False,
    encoding: str | None = None,
) -> Conditions:
    """The conditions that the options ask for. BLANC follows the scorer of the key's format."""
    if isinstance(key, str | os.PathLike):
        format = first_format(Path(key), encoding)
    else:
        format = next((result._format for result in _results(key or (), "the key")), None)
    return Conditions(
        choose("match", match, MATCHES),
        singletons,
        beta,
        text="similar" if allow_text_mismatch else "same",
        blanc="key" if format == "conll" else "both",
    )


def aligned(
    key: Scored | NamedDocuments,
    response: Scored,
    conditions: Conditions,
    allow_missing: bool,
    strict: bool,
    encoding: str | None,
) -> Iterator[Alignment]:
    """Each document of the key, aligned with the response's."""
    keys = key if isinstance(key, NamedDocuments) else _key(key, encoding)
    responses = documents_of(response, "response", encoding)
    unpaired: Unpaired = "empty" if allow_missing else "refuse"
    return align_corpora(keys, responses, conditions, unpaired=unpaired, strict=strict)


def aligned_with_both(
    key: Scored,
    responses: tuple[Scored, Scored],
    conditions: Conditions,
    allow_missing: bool,
    strict: bool,
    encoding: str | None,
) -> Iterator[tuple[Alignment, Alignment]]:
    """Each document of the key, which is read once, aligned with each of two responses'."""
    name, documents = _key(key, encoding)
    a, b = (
        aligned(NamedDocuments(name, own), response, conditions, allow_missing, strict, encoding)
        for own, response in zip(tee(documents), responses, strict=True)
    )
    return side_by_side(a, b)


def _key(source: Scored, encoding: str | None) -> NamedDocuments:
    """A key's documents. After the last, a warning names the links that go unscored."""
    name, documents = documents_of(source, "key", encoding)

    def noted() -> Iterator[Annotated]:
        links: set[str] = set()
        for document in documents:
            links |= other_links(document)
            yield document
        if links:
            found = " and ".join(sorted(links, reverse=True))
            warn(f"{name} has {found}, which are not scored: only identity counts.")

    return NamedDocuments(name, noted())


def documents_of(
    source: Scored,
    role: Role | None = None,
    encoding: str | None = None,
    unlisted: list[InputError] | None = None,
) -> NamedDocuments:
    """The annotated documents of a path or of results, read as they are needed."""
    if isinstance(source, str | os.PathLike):
        return NamedDocuments(place_of(Path(source)), _read(Path(source), role, encoding, unlisted))
    return NamedDocuments(f"the {role}", map(annotated, _results(source, f"the {role}")))


def _results(source: object, name: str) -> Iterator[Result]:
    for result in source if isinstance(source, Iterable) else [source]:
        if not isinstance(result, Result):
            remedy = "Give a path, a result, or a list of results."
            raise InputError(f"{name} holds a {type(result).__name__}", remedy)
        yield result


def _read(
    path: Path, role: Role | None, encoding: str | None, unlisted: list[InputError] | None
) -> Iterator[Annotated]:
    for file in formats.input_files(path):
        if not is_locked(file) and formats.detect(file, encoding=encoding) == "text":
            if file == path and path.is_file() and not path.stat().st_size:
                return
            raise InputError(
                "this is plain text, or a format that anaphora does not read: it marks no mention",
                "Name an annotated file; `anaphora validate` tells how a file is read.",
                place_of(file),
            )
    yield from listable(path, unlisted, None, encoding, role)
