"""HTML and XHTML: the text that a browser shows, in blocks."""

import html
import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from anaphora.documents.css import Cascade, Loader
from anaphora.documents.draft import Draft
from anaphora.documents.html_looks import BLACK, CONTROLS, Look, look_of, roles_of
from anaphora.documents.html_parser import BLOCKS, End, Parser, Start, Text
from anaphora.documents.templates import TEMPLATE, is_field
from anaphora.model import BlockKind

CODE = frozenset("code kbd samp tt var".split())
LISTINGS = frozenset(["pre", "xmp", "listing"])
_KINDS: dict[str, BlockKind] = {
    **{f"h{level}": "heading" for level in range(1, 7)},
    **dict.fromkeys(["li", "dt", "dd"], "item"),
    **dict.fromkeys(["td", "th"], "cell"),
}
_REFERENCE = re.compile(
    r"&(?:#[0-9]{1,8};?|#[xX][0-9a-fA-F]{1,8};?|[A-Za-z][A-Za-z0-9]{1,31};"
    r"|(?:amp|lt|gt|quot|nbsp|copy)(?![A-Za-z0-9]))"
)
_NOTES = re.compile(r"(?:^| |doc-)(?:foot|end|rear)notes?(?: |$)")
_LEADING = re.compile(r"\s*---\r?\n(?:.*\n){1,200}?---\r?\n")
_XML = re.compile(r"\A\s*<\?xml\b|xmlns=[\"']http://www\.w3\.org/1999/xhtml")
_SENTENCE = re.compile(r"\w[.!?](?:\s|$)")
_MASK = str.maketrans("<>\"'", "____")


def extract(source: str, sheets: Loader | None = None) -> Draft:
    """The prose of a page or a fragment. `sheets` gives the style sheets that it links to."""
    draft = Draft()
    draft.in_tags = True
    # Site generators keep a page's settings above it.
    start = match.end() if (match := _LEADING.match(source)) else 0
    xml = _XML.search(source, 0, 4096) is not None
    Reader(draft, sheets=sheets, xml=xml, templates=True).read(source[start:], start.__add__)
    return draft


def load_sheets(source: str, sheets: Loader) -> None:
    """Ask `sheets` for each style sheet that a page links to or imports."""
    if re.search(r"(?i)stylesheet|@import", source):
        _add_sheets(Cascade(sheets), Parser().events(_masked(source)))


def write(name: str, in_tags: bool = True) -> str:
    """A name as HTML, or else within a CDATA section."""
    escaped = html.escape(name, quote=False).replace("{", "&#123;")
    if in_tags:
        return escaped
    return name if name.isascii() and not re.search(r"[\]<>{]", name) else f"]]>{escaped}<![CDATA["


def write_code(code: str, written: str, in_tags: bool = True) -> str:
    """Code as HTML. A template's field stays one."""
    spelt = written if is_field(written) else f"<code>{write(code)}</code>"
    return spelt if in_tags else f"]]>{spelt}<![CDATA["


def copy_text(draft: Draft, text: str, at: int) -> None:
    """Add text that may hold character references, and that the source has from `at` on."""
    done = 0
    for match in _REFERENCE.finditer(text):
        if (meant := html.unescape(match[0])) != match[0]:
            draft.copy(text[done : match.start()], at + done)
            done = match.end()
            draft.add(meant, (at + match.start(), at + done))
    draft.copy(text[done:], at + done)


def _masked(content: str) -> str:
    """Some HTML in which a template's code cannot be taken for a tag."""
    return TEMPLATE.sub(lambda match: match[0].translate(_MASK), content)


def _add_sheets(cascade: Cascade, events: Iterable[Start | End | Text]) -> None:
    tags: list[str] = []
    for event in events:
        if isinstance(event, Start):
            tag = event.element.tag
            if tag in ("style", "link") and not {"noscript", "template"}.intersection(tags):
                cascade.add_from(event.element)
            tags.append(tag)
        elif isinstance(event, End):
            del tags[-1:]


class _Open(NamedTuple):
    """An open element, and what holds for all that is in it."""

    tag: str
    look: Look
    start: int = 0
    """Its offset in the source."""
    code: list[str] | None = None
    """The text so far of the code that it is or is in."""
    block: str = ""
    """The innermost tag that is one of `_KINDS`."""
    quotes: int = 0
    in_note: bool = False


class Reader:
    """Adds HTML to a draft.

    Args:
        draft: Takes the prose.
        chapters: The titles of those that begin here, by the id of their first element.
        unit: That of their `Division`.
        sheets: Gives the style sheets that the page links to.
        xml: Whether it is XHTML, where a CDATA section is text.
        templates: Whether it may hold the code of a template.
    """

    def __init__(
        self,
        draft: Draft,
        chapters: Mapping[str, str] | None = None,
        unit: str = "chapter",
        *,
        sheets: Loader | None = None,
        xml: bool = False,
        templates: bool = False,
    ) -> None:
        self.quoting = [(0, 0)]
        """How many `blockquote` are open, from each offset of the prose on."""
        self._draft, self._chapters, self._unit = draft, chapters or {}, unit
        self._xml, self._templates = xml, templates
        self._parser, self._cascade = Parser(), Cascade(sheets)
        self._open = [_Open("", Look())]
        self._column = -1
        self._inline = False

    @property
    def depth(self) -> int:
        """How many elements are open."""
        return len(self._parser.open)

    def read(self, content: str, place: Callable[[int], int]) -> None:
        """Add a whole page. `place` gives the offset in the source of each of its own."""
        self.read_part(content, place)
        self.close_to(0, place(len(content)))

    def read_part(self, content: str, place: Callable[[int], int], inline: bool = False) -> None:
        """As `read`, but elements stay open. `inline` tags, as in Markdown, begin no block."""
        events = self._parser.events(_masked(content) if self._templates else content, inline)
        self._content, self._place, self._inline = content, place, inline
        _add_sheets(self._cascade, events)
        if len(self._open) == 1:
            known = Look(colour=BLACK) if self._cascade.complete else Look(background=None)
            self._open = [_Open("", known)]
            self._start(self._parser.root, 0)
            self._start(self._parser.body, 0)
        for event in events:
            if isinstance(event, Start):
                self._start(event.element, place(event.at))
            elif isinstance(event, End):
                self._end(place(event.at - 1) + 1)
            else:
                self._text(event)

    def close_to(self, depth: int, at: int) -> None:
        """Leave only `depth` elements open. The others end at this offset of the source."""
        for _ in self._parser.closed_to(depth, at):
            self._end(at)

    def takes(self, text: str) -> bool:
        """Whether a text that stands here is code or unread. If so, it has been dealt with."""
        inner = self._open[-1]
        if (reason := inner.look.unread) is not None:
            if reason and (reason != CONTROLS or _SENTENCE.search(text)):
                self._draft.leave_out(reason, text)
            # Unlike what is not displayed, what is only invisible keeps its room.
            self._draft.space(" " * (inner.look.left_out is None))
        elif inner.code is not None:
            inner.code.append(text)
        self._draft.marking = inner.look.marking
        return reason is not None or inner.code is not None

    def _start(self, element: Element, at: int) -> None:
        draft, tag, outer = self._draft, element.tag, self._open[-1]
        detached = outer.tag == "body" and tag in ("base", "link", "meta", "style", "title")
        unseen = detached or outer.look.left_out is not None
        style = {} if unseen else self._cascade.declared(element, len(self._open) - 1)
        look = look_of(element, style, outer.look, self._cascade.complete)
        is_code = outer.code is None and (tag in CODE or tag in LISTINGS)
        is_note = (tag in BLOCKS or tag == "body") and _NOTES.search(roles_of(element))
        self._open.append(
            _Open(
                tag,
                look,
                at,
                [] if is_code else outer.code,
                tag if tag in _KINDS else outer.block,
                outer.quotes + (tag == "blockquote"),
                outer.in_note or bool(is_note),
            )
        )
        for name in ("id", "name") if self._chapters else ():
            if (anchor := element.get(name)) and anchor in self._chapters:
                draft.divide(self._unit, self._chapters[anchor])
        if tag in ("iframe", "frame", "object", "embed") and outer.look.unread is None:
            draft.leave_out("embedded pages and objects")
        if look.left_out is not None:
            return
        if outer.code is not None:
            outer.code.append("\n" * (tag == "br"))
        elif tag == "br":
            draft.space("\n")
        elif tag in BLOCKS or is_note:
            if tag == "tr" and not self._inline:
                draft.begin_row()
                self._column = -1
            self._column += tag in ("td", "th")
            self._begin()

    def _end(self, at: int) -> None:
        closed = self._open.pop()
        if closed.look.left_out is not None or self._open[-1].code is not None:
            return
        if closed.code is not None and closed.tag in LISTINGS:
            self._draft.skip_code("".join(closed.code))
        elif closed.code is not None:
            self._draft.add_code("".join(closed.code), (closed.start, at))
        if closed.tag in BLOCKS:
            self._begin()

    def _begin(self) -> None:
        draft, inner = self._draft, self._open[-1]
        if self._inline:
            draft.space("\n")
            return
        kind = _KINDS.get(inner.block, "paragraph")
        level = int(inner.block[1]) if kind == "heading" else 0
        draft.in_note = inner.in_note
        draft.begin(kind, level, max(0, self._column) * (kind == "cell"))
        if inner.quotes != self.quoting[-1][1]:
            self.quoting.append((draft.length, inner.quotes))

    def _text(self, event: Text) -> None:
        draft, (done, end, literal) = self._draft, event
        text = self._content[done:end]
        if literal and not self._xml and self._open[-1].look.unread is None:
            draft.leave_out("CDATA sections, which only XHTML shows", text)
        elif self.takes(text if literal else html.unescape(text)):
            return
        elif literal:
            in_tags, draft.in_tags = draft.in_tags, False
            draft.copy(text, self._place(done))
            draft.in_tags = in_tags
        else:
            for match in TEMPLATE.finditer(self._content, done, end) if self._templates else ():
                self._copy(done, match.start())
                done = match.end()
                if match["field"]:
                    span = self._place(match.start()), self._place(done - 1) + 1
                    draft.add_code(match[0], span)
            self._copy(done, end)

    def _copy(self, start: int, end: int) -> None:
        text = self._content[start:end]
        if self._place(end) - self._place(start) == len(text):
            copy_text(self._draft, text, self._place(start))
        else:
            for line in re.finditer(r"[^\n]+\n?|\n", text):
                copy_text(self._draft, line[0], self._place(start + line.start()))
