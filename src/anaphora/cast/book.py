"""A book's story apart from all that is printed around it, with its title and chapters."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import itemgetter

from anaphora.cast import gutenberg
from anaphora.cast.headings import STORY, Kind, plain_headings, read_heading
from anaphora.cast.marked import marked_headings, marked_paratext
from anaphora.cast.notes import notes_in
from anaphora.cast.outline import Chapter, Outline, outline_of
from anaphora.cast.tei import left_out_of, tei_outline
from anaphora.documents import Prose, prose_of
from anaphora.formats.source import layout_of
from anaphora.formats.tei import TeiLayout
from anaphora.formats.tei_drama import Part, cast_in
from anaphora.model import Annotated, Document, Span, Turn

_SEQUEL = re.compile(r"\s*(?=[a-zà-ÿ,;:.!?])")
"""How a sentence goes on after a note."""


@dataclass(frozen=True)
class Book:
    """A document in which all but the story is blank, so that offsets remain the file's."""

    document: Document
    title: str
    body: Span
    """From the story's beginning to its end."""
    chapters: tuple[Chapter, ...]
    mentions: tuple[Span, ...]
    """Those that the input marks."""
    left_out: tuple[Span, ...] = ()
    """Front and back matter, notes and Project Gutenberg's wrapping, in order."""
    text: str = ""
    """The document's text with nothing blanked."""
    prose: Prose | None = None
    """Where the file holds markup. `document` is then its prose, and has its own offsets."""
    parts: Mapping[str, Part] = field(default_factory=dict)
    """What a play's cast list says of each speaker, by name."""

    def in_file(self, start: int, end: int) -> Span:
        """The file's offsets for a span of `document`."""
        return self.prose.span_in_source(start, end) if self.prose else (start, end)

    def line_of(self, offset: int) -> int:
        """The line of the file that holds an offset of `document`."""
        return bisect_right(self._line_ends, self.in_file(offset, offset + 1)[0]) + 1

    @cached_property
    def _line_ends(self) -> list[int]:
        text = (self.prose.source if self.prose else self.document).text
        return [match.end() for match in re.finditer(r"\r\n?|\n", text)]

    def chapter_at(self, offset: int) -> str | None:
        """The title of the chapter that holds an offset."""
        number = bisect_right(self.chapters, offset, key=lambda chapter: chapter.start)
        return self.chapters[number - 1].title if number else None

    def in_story(self, offset: int) -> bool:
        """Whether an offset lies in nothing that is left out."""
        number = bisect_right(self.left_out, offset, key=itemgetter(0))
        return not number or self.left_out[number - 1][1] <= offset


def open_book(parts: Sequence[Annotated], name: str, *, whole: bool = False) -> Book:
    """Return a book, with its chapters and the spans that are no part of its story.

    Args:
        parts: One document, or several that are its chapters in order.
        name: Its title, if it is made of several.
        whole: Leave nothing out.
    """
    if len(parts) == 1:
        return _single(parts[0], whole)
    text = ""
    chapters: list[Chapter] = []
    mentions: list[Span] = []
    left_out: list[Span] = []
    turns: list[Turn] = []
    books = [_single(part, whole) for part in parts]
    kinds = [None if whole else _paratext_kind(book) for book in books]
    told = [number for number, kind in enumerate(kinds) if not kind] or [0]
    for number, (part, kind) in enumerate(zip(books, kinds, strict=True)):
        shift, own = len(text), part.text
        if kind and not (kind == "front" and told[0] < number < told[-1]):
            left_out.append((shift, shift + len(own)))
        else:
            aside = [s for s in part.left_out if number == told[-1] or not _is_ending(own, s)]
            inner = [Chapter(shift + at, f"{part.title}, {title}") for at, title in part.chapters]
            chapters += inner or [Chapter(shift, part.title)]
            turns += [
                t._replace(start=t.start + shift, end=t.end + shift, body=t.body and t.body + shift)
                for t in part.document.turns
            ]
            mentions += [(start + shift, end + shift) for start, end in part.mentions]
            left_out += [(start + shift, end + shift) for start, end in aside]
        text += own + "\n\n"
    document = Document(text, name, parts[0].document.language if parts else None, turns=(*turns,))
    book = _book(document, Outline(chapters, left_out, name), mentions)
    return replace(book, parts={name: part for each in books for name, part in each.parts.items()})


def _is_ending(text: str, span: Span) -> bool:
    """Whether a passage opens with *THE END*."""
    heading = read_heading(text[slice(*span)].strip()[:300].partition("\n")[0].strip())
    return heading is not None and heading.kind == "end"


def _paratext_kind(part: Book) -> Kind | None:
    """What a file among a book's chapters is, if it is named or headed as a preface or notes."""
    name = part.title.lstrip("0123456789 .-").capitalize()
    first_line = part.document.text.lstrip()[:300].splitlines()[:1]
    heading = next(filter(None, map(read_heading, [*first_line, name])), None)
    if part.chapters or heading is None or heading.kind in (*STORY, "end"):
        return None
    return heading.kind


def _single(annotated: Annotated, whole: bool) -> Book:
    document = annotated.document
    marked = [(m.start, m.end) for m in annotated.annotation.mentions() if m.start < m.end]
    if prose := None if document.tokens else prose_of(document):
        document = prose.document
        marked = list(filter(None, (prose.span_in_prose(*span) for span in marked)))
    layout = layout_of(document, TeiLayout)
    outline = _of_tei(document.text, layout) if layout else _of_headings(document)
    book = _book(document, outline._replace(left_out=()) if whole else outline, marked)
    return replace(book, prose=prose, parts=cast_in(layout.markup) if layout else {})


def _of_headings(document: Document) -> Outline:
    """By the headings that the file marks, unless its lines show more chapters than those."""
    marked = _merged(marked_paratext(document))
    start, end = body = gutenberg.body_of(document.text)
    title = document.title or gutenberg.title_in(document.text[:start])
    document = replace(document, text=(text := _blanked(document.text, marked)))
    outlines = (
        outline_of(text, body, headings)
        for headings in (marked_headings(document, body), plain_headings(text, start, end))
    )
    chapters, paratext, _ = max(outlines, key=lambda o: (len(o.chapters), bool(o.left_out)))
    left_out = [(0, start), *paratext, *marked, *notes_in(text, body), (end, len(text))]
    return Outline(chapters, left_out, title)


def _of_tei(text: str, layout: TeiLayout) -> Outline:
    marked = [(element.start, element.end) for element in left_out_of(layout.markup)]
    story = _blanked(text, _merged(marked))
    outline = tei_outline(layout.markup, story)
    chapters, left_out, _ = outline if outline.chapters else _of_headings(Document(story))
    return Outline(chapters, [*marked, *left_out], layout.markup.title)


def _book(document: Document, outline: Outline, mentions: Iterable[Span]) -> Book:
    left_out, text = _merged(outline.left_out), document.text
    story = _blanked(text, left_out, lines=not layout_of(document, TeiLayout))
    if left_out and not document.tokens:
        document = replace(document, text=story)
    end = len(story.rstrip())
    body = (len(story) - len(story.lstrip()), end) if end else (0, 0)
    title = outline.title or document.id.replace("_", " ")
    chapters = tuple(_distinct(c for c in outline.chapters if c.start < end))
    book = Book(document, title, body, chapters, (), left_out, text)
    if document.turns:
        turns = tuple(turn for turn in document.turns if book.in_story(turn.start))
        book = replace(book, document=replace(document, turns=turns))
    return replace(book, mentions=tuple(span for span in mentions if book.in_story(span[0])))


def _distinct(chapters: Iterable[Chapter]) -> Iterator[Chapter]:
    seen: Counter[str] = Counter()
    for start, title in chapters:
        seen[title] += 1
        yield Chapter(start, title if seen[title] == 1 else f"{title} ({seen[title]})")


def _merged(spans: Iterable[Span]) -> tuple[Span, ...]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        elif start < end:
            merged.append((start, end))
    return tuple(merged)


def _blanked(text: str, spans: Sequence[Span], lines: bool = True) -> str:
    """The text with spaces for some spans. Unless `lines` matter, no note breaks a sentence."""
    pieces: list[str] = []
    position = 0
    for start, end in spans:
        start, sequel = max(start, position), None if lines else _SEQUEL.match(text, end)
        end = sequel.end() if sequel else end
        pieces += (
            text[position:start],
            re.sub("(?s:.)" if sequel else r"[^\r\n]", " ", text[start:end]),
        )
        position = end
    return "".join(pieces) + text[position:]
