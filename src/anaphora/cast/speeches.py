"""A book's quotations as rows, alone or with the narration between them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from anaphora.cast.roles import Cast
from anaphora.cast.sheets import Sheet
from anaphora.formats.suffixes import check_suffix
from anaphora.lang import table
from anaphora.model import Quotation, Span, choose
from anaphora.people.speakers import speeches
from anaphora.text.terminal import one_line

FORMATS = ("table", "json", "csv", "script", "script-csv")
FIELDS = ("start", "end", "text", "speaker", "addressee", "confidence")
SCRIPT_FIELDS = ("start", "end", "chapter", "kind", "voice", "addressee", "confidence", "text")


def format_for(format: str | None, path: Path | None) -> str:
    """The format that was asked for, or else the one that a file's suffix names, or a table.

    A format that belies the suffix raises `InputError`.
    """
    suffix = path.suffix[1:].lower() if path else ""
    format = choose("format", format or (suffix if suffix in FORMATS else "table"), FORMATS)
    format = "script-csv" if (format, suffix) == ("script", "csv") else format
    contents = {"table": "text", "script": "json", "script-csv": "csv"}
    check_suffix(path, contents.get(format, format))
    return format


def sheet(cast: Cast, format: str) -> Sheet:
    """The rows of one of `FORMATS`."""
    book = cast.book
    if choose("format", format, FORMATS).startswith("script"):
        return Sheet("jsonl" if format == "script" else "csv", SCRIPT_FIELDS, list(_script(cast)))
    rows: list[tuple[Any, ...]]
    if format != "table":
        rows = [
            (*book.in_file(q.start, q.end), q.text, q.speaker, q.addressee, q.confidence)
            for q in cast.quotations
        ]
        return Sheet(format, FIELDS, rows)
    rows = [
        (
            f"{book.line_of(q.start):,}",
            "" if q.confidence is None else f"{q.confidence:.0%}",
            *(one_line(name or "?", 24) for name in (q.speaker, q.addressee)),
            "  " * q.nested + q.text,
        )
        for q in cast.quotations
    ]
    after = "" if rows else f"{one_line(book.title)}: no quotations\n"
    return Sheet(format, ("Line", "Sure", "Speaker", "To", "Quotation"), rows, after)


def _script(cast: Cast) -> Iterator[tuple[Any, ...]]:
    """The whole story in order: each outermost quotation, and narration by the paragraph."""
    book = cast.book
    document = book.document
    narrator = table(document.language or "", "cast").get("narrator", "(narrator)")
    turns = speeches(document)
    labels = [(turn.start, turn.body) for turn in turns if turn.body]
    spoken: dict[Span, Quotation] = {(q.start, q.end): q for q in cast.quotations if not q.nested}
    for start, end in sorted([*spoken, *_narration(cast, [*spoken, *labels, *book.left_out])]):
        q = spoken.get((start, end))
        about = ("speech", q.speaker, q.addressee, q.confidence) if q else None
        yield (
            *(*book.in_file(start, end), book.chapter_at(start)),
            *(about or ("narration", None if turns else narrator, None, None)),
            document.text[start:end],
        )


def _narration(cast: Cast, taken: list[Span]) -> Iterator[Span]:
    """The text outside some spans, cut where paragraphs begin, without space at its edges."""
    document = cast.book.document
    text = document.text
    sentences = (document.sentences[first] for first, _ in document.paragraphs)
    cuts = [(at := document.tokens[first].start, at) for first, _ in sentences]
    position = 0
    for start, end in sorted([*taken, *cuts, (len(text), len(text))]):
        piece = text[position:start]
        if piece.strip():
            yield start - len(piece.lstrip()), position + len(piece.rstrip())
        position = max(position, end)
