"""The page of `anaphora errors`: the errors by group, and the texts that they link to."""

from dataclasses import dataclass, field
from itertools import count

from anaphora.model import Document, Span
from anaphora.report.marking import edges
from anaphora.report.rendering import render
from anaphora.scoring.contrast import SYSTEMS, Contrast
from anaphora.scoring.counts import CONLL, title
from anaphora.scoring.error_report import MOST_PARTS, TITLES, ErrorReport, excerpt, part_summary
from anaphora.scoring.errors import Error, Kind
from anaphora.scoring.report import percent


@dataclass
class Text:
    """A document of the key, as the page shows it."""

    number: int
    document: Document
    places: dict[Span, list[tuple[int, Error]]] = field(default_factory=dict)
    """Each span that an error names, with the numbered errors whose own place it is."""


@dataclass
class Listing:
    """One system's errors, numbered and grouped: all, or those that the other does not make."""

    report: ErrorReport
    system: str = ""
    """A or B, where there are two."""
    rival: str = ""
    groups: dict[tuple[Kind, str], list[tuple[int, Text, Error]]] = field(default_factory=dict)

    @property
    def scores(self) -> dict[str, str]:
        """The system's main figures, by title."""
        measures = ("conll", *CONLL, "mentions")
        return {title(name): percent(self.report.counts.value(name)) for name in measures}


def page(report: ErrorReport | Contrast, key: str, *responses: str) -> str:
    """The whole page, as HTML that needs no other file.

    Args:
        report: One system's errors, or the contrast of two.
        key: What to call the key.
        responses: What to call the response, or A and B.
    """
    if isinstance(report, Contrast):
        pairs = zip(SYSTEMS, reversed(SYSTEMS), strict=True)
        listings = [Listing(report.only[right], wrong, right) for right, wrong in pairs]
    else:
        listings = [Listing(report)]
    documents = listings[0].report.documents
    texts = {id(document): Text(n, document) for n, document in enumerate(documents, 1)}
    numbers = count(1)
    for listing in listings:
        for cell, group in listing.report.groups.items():
            for document, error in group:
                text, number = texts[id(document)], next(numbers)
                listing.groups.setdefault(cell, []).append((number, text, error))
                for mention in filter(None, (*error.mentions, error.instead)):
                    text.places.setdefault((mention.start, mention.end), [])
                text.places[error.place.start, error.place.end].append((number, error))
    return render(
        "errors.html",
        listings=listings,
        pronouns=report.pronoun_rows() if isinstance(report, Contrast) else None,
        texts=[text for text in texts.values() if text.places],
        key=key,
        responses=responses,
        titles=TITLES,
        most_parts=MOST_PARTS,
        edges=edges,
        excerpt=excerpt,
        part_summary=part_summary,
    )
