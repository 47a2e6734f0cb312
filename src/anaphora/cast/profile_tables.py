"""Profiles as data: a record for JSON, CSV with a row for each place, and text for the terminal."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from typing import Any

from anaphora.cast.book import Book
from anaphora.cast.characters import FORMAT_VERSION
from anaphora.cast.profile import Place, Profile, Term
from anaphora.cast.roles import Cast, Role
from anaphora.cast.sheets import Sheet
from anaphora.lang import table
from anaphora.model import Quotation
from anaphora.text.terminal import one_line

HEADINGS = {
    "agent": "Agent of",
    "patient": "Patient of",
    "possessions": "Has",
    "modifiers": "Described as",
}
TERMS_SHOWN = 12


def profile_record(book: Book, role: Role, profile: Profile) -> dict[str, Any]:
    """A profile as JSON holds it."""
    record: dict[str, Any] = {
        relation: [
            {"word": term.word, "negated": term.negated, "count": term.count}
            | {"places": [_place(book, place) for place in term.places]}
            for term in terms
        ]
        for relation, terms in profile.terms().items()
    }
    record["speech"] = {
        "quotations": len(profile.quotations),
        "words": profile.words_spoken,
        "addressees": [
            {"name": speech.addressee, "quotations": len(speech.quotations), "words": speech.words}
            | {"places": [_place(book, quotation) for quotation in speech.quotations]}
            for speech in profile.speech
        ],
    }
    chapters = Counter(book.chapter_at(mention.start) for mention in role.mentions)
    return record | {"chapters": {title: n for title, n in chapters.items() if title}}


def profiles_sheet(cast: Cast) -> Sheet:
    """A row for each place of each term, and for each quotation."""
    header = "name relation word negated addressee start end text line chapter format_version"
    rows = (
        (role.name, *about, *_place(cast.book, place).values(), FORMAT_VERSION)
        for role in cast.roles
        for about, place in _facts(role.profile or Profile())
    )
    return Sheet("csv", header.split(), list(rows))


def profiles_text(cast: Cast, width: int) -> str:
    """For each character their commonest terms, and to whom they speak most."""
    lines: list[str] = []
    for role in cast.roles:
        profile = role.profile or Profile()
        parts = {
            HEADINGS[relation]: [f"{term_label(term, cast)} {term.count:,}" for term in terms]
            for relation, terms in profile.terms().items()
        }
        if profile.speech:
            parts["Speech"] = [f"words {profile.words_spoken:,}"]
            parts["Speech"].append(f"quotations {len(profile.quotations):,}")
        parts["Words to"] = [f"{s.addressee} {s.words:,}" for s in profile.speech if s.addressee]
        lines += "", one_line(role.name)
        for heading, items in parts.items():
            # A line breaks between items, and never within one.
            shown = [one_line(item).replace(" ", "\0") for item in items[:TERMS_SHOWN]]
            listed = ", ".join(shown + ["…"] * (len(items) > TERMS_SHOWN))
            opening, indent = f"  {heading:<14}", " " * 16
            lines += textwrap.wrap(
                listed, max(width, 60), initial_indent=opening, subsequent_indent=indent
            )
    return "".join(line.replace("\0", " ") + "\n" for line in lines)


def term_label(term: Term, cast: Cast) -> str:
    """A term for people to read: *not happy*."""
    negation = table(cast.book.document.language or "", "profile").get("negated", "¬")
    return f"{negation} {term.word}" if term.negated else term.word


def _facts(profile: Profile) -> Iterator[tuple[tuple[object, ...], Place | Quotation]]:
    for relation, terms in profile.terms().items():
        for term in terms:
            yield from (((relation, term.word, term.negated, None), at) for at in term.places)
    yield from ((("speech", None, None, q.addressee), q) for q in profile.quotations)


def _place(book: Book, place: Place | Quotation) -> dict[str, Any]:
    start, end = book.in_file(place.start, place.end)
    line, chapter = book.line_of(place.start), book.chapter_at(place.start)
    return {"start": start, "end": end, "text": place.text, "line": line, "chapter": chapter}
