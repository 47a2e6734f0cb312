"""HTML as a tree of elements, and as events that say where each tag and text stands.

The standard parser finds the tags, and expands no declared entity. End tags are implied and
ignored as browsers do it.
"""

import re
from functools import cache
from html.parser import HTMLParser
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from anaphora.model import InputError

DEEPEST = 512
"""Open elements, as in browsers."""

BLOCKS = frozenset(
    "address article aside blockquote caption center dd details dialog div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu "
    "nav ol p pre section summary table td th tr ul xmp".split()
)
_VOID = frozenset(
    "area base basefont br col embed frame hr img input link meta param source track wbr".split()
)
_METADATA = frozenset("base link meta style title".split())
_FORMATTING = frozenset("a b big code em font i nobr s small strike strong tt u".split())
_TABLE = frozenset("table tbody tfoot thead tr td th caption".split())
_SCOPES = frozenset(
    "table td th caption template object button textarea title iframe noscript select".split()
)
"""No tag within one of these closes an element around it, but those of a table's own parts."""
_LISTS = frozenset("ul ol dl menu".split())
_HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
_SIBLINGS = {
    "li": ("li",),
    "a": ("a",),
    "tr": ("tr", "caption"),
    **dict.fromkeys(["dt", "dd"], ("dt", "dd")),
    **dict.fromkeys(["td", "th"], ("td", "th")),
    **dict.fromkeys(["rt", "rp"], ("rt", "rp")),
    **dict.fromkeys(["tbody", "tfoot"], ("thead", "tbody", "tr", "caption")),
}
"""The open elements that a start tag closes, since their end tags may be left out."""
_CDATA = "<![CDATA["
_HIDING = re.compile("none|hidden")


@cache
def _barriers(tag: str) -> frozenset[str]:
    """The open elements past which a start tag closes nothing."""
    if tag in _TABLE:
        return frozenset(["table"]) if tag != "table" else _SCOPES | BLOCKS
    return _SCOPES | (_LISTS if tag in ("li", "dt", "dd") else BLOCKS)


class Start(NamedTuple):
    """An element begins with the tag at `at`."""

    element: Element
    at: int


class End(NamedTuple):
    """The innermost open element ends before `at`."""

    at: int


class Text(NamedTuple):
    """The characters `start:end` are text; `literal` in a CDATA section, where none is special."""

    start: int
    end: int
    literal: bool = False


class Parser(HTMLParser):
    """Builds the tree under `root`. Elements stay open from one call of `events` to the next."""

    def __init__(self) -> None:
        super().__init__()
        self.root = Element("html")
        self.body = SubElement(self.root, "body")
        self.open: list[Element] = []
        self._ended: set[Element] = set()
        """Open elements whose end tag came before that of a block in them."""
        self._text: int | None = None
        self._events: list[Start | End | Text] = []

    def events(self, content: str, inline: bool = False) -> list[Start | End | Text]:
        """What some HTML holds, in order. An `inline` start tag closes nothing."""
        self.reset()
        self._content, self._inline, self._events = content, inline, []
        self._lines = [0, *(match.end() for match in re.finditer("\n", content))]
        # A tag or comment that is never closed runs to the end, as in browsers.
        self.feed(content)
        if not self.rawdata.startswith("<"):
            self.close()
        self._flush()
        return self._events

    def closed_to(self, depth: int, at: int) -> list[Start | End | Text]:
        """The events that leave only `depth` elements open."""
        self._events = []
        self._close(depth, at)
        return self._events

    def handle_data(self, data: str) -> None:
        if self._text is None:
            self._text = self._offset()
        if self.open:
            # A style sheet needs its text, and the selector :empty needs to know of any.
            last = self.open[-1]
            last.text = (last.text or "") + data if last.tag == "style" else " "

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._flush()
        attributes = {name: value or "" for name, value in reversed(attrs)}
        if tag in ("html", "head", "body"):
            if tag != "head":
                (self.root if tag == "html" else self.body).attrib.update(attributes)
            return
        if not self._inline:
            self._close_implied(tag)
        # Old pages leave thousands of <font> open.
        deep = len(self.open) >= DEEPEST // 2 and tag not in BLOCKS
        if deep and not _HIDING.search(str(attrs)) and tag in ("span", *_FORMATTING):
            return
        if len(self.open) >= DEEPEST:
            cause = f"its elements are nested more than {DEEPEST} deep"
            raise InputError(cause, "Close the tags that it leaves open.")
        element = Element(tag, attributes)
        if self.open or tag not in _METADATA:
            (self.open[-1] if self.open else self.body).append(element)
        self.open.append(element)
        self._events.append(Start(element, self._offset()))
        if tag in _VOID:
            self._close(len(self.open) - 1, self._tag_end())

    def handle_endtag(self, tag: str) -> None:
        self._flush()
        wanted, crossed = _HEADINGS if tag in _HEADINGS else (tag,), False
        for depth in range(len(self.open) - 1, -1, -1):
            element = self.open[depth]
            if element.tag in wanted and element not in self._ended:
                if not crossed or tag in BLOCKS or tag not in ("span", "sup", "del", *_FORMATTING):
                    self._close(depth, self._tag_end())
                elif tag in _FORMATTING:
                    self._ended.add(element)
                return
            if element.tag in _SCOPES and (tag not in _TABLE or element.tag == "table"):
                break
            crossed |= element.tag in BLOCKS
        if tag in ("p", "br"):
            self.handle_startendtag(tag, [])

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        last = self._events[-1] if self._events else None
        if isinstance(last, Start) and last.at == self._offset():
            self._close(len(self.open) - 1, self._tag_end())

    def handle_comment(self, data: str) -> None:
        self._flush()

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def parse_html_declaration(self, i: int) -> int:
        """Give a CDATA section as text, and take `<![if ...]>` for a comment as browsers do."""
        if self.rawdata.startswith(_CDATA, i) and (end := self.rawdata.find("]]>", i)) >= 0:
            self._flush()
            start = self._offset()
            self._events.append(Text(start + len(_CDATA), start + end - i, literal=True))
            return end + 3
        if self.rawdata.startswith("<![", i):
            return self.parse_bogus_comment(i)
        return super().parse_html_declaration(i)

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def _tag_end(self) -> int:
        return self._content.find(">", self._offset()) + 1

    def _flush(self) -> None:
        start, self._text = self._text, None
        if start is not None:
            self._events.append(Text(start, self._offset()))

    def _close_implied(self, tag: str) -> None:
        siblings = _SIBLINGS.get(tag, ())
        for depth in range(len(self.open) - 1, -1, -1) if siblings or tag in BLOCKS else ():
            if depth >= len(self.open):
                continue
            other = self.open[depth].tag
            if other in siblings or (other == "p" and tag in BLOCKS):
                self._close(depth, self._offset())
            elif other in _barriers(tag):
                return

    def _close(self, depth: int, at: int) -> None:
        while len(self.open) > depth or (self.open and self.open[-1] in self._ended):
            self._ended.discard(self.open.pop())
            self._events.append(End(at))
