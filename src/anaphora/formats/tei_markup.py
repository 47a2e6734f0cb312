"""A TEI file taken apart into text, mentions, links and all other markup."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from xml.parsers import expat

from anaphora.formats.inline import Mark, escaped, start_tag
from anaphora.formats.source import Block, quoted
from anaphora.model import Span

NAMESPACE = "http://www.tei-c.org/ns/1.0"
DECLARATION = re.compile(r"\s*<\?xml\s[^<>]*\?>")
NAME = re.compile(r"[^\W\d][\w.-]*", re.ASCII)
DEEPEST_ELEMENT = 1000

_FRAGMENT = "anaphora-fragment"
_UNREAD = frozenset(["teiHeader", "standOff", "facsimile", "sourceDoc", "linkGrp", "link"])
_PARAGRAPHS = frozenset(
    "p ab head div div1 div2 div3 lg sp u item row front body back text opener closer".split()
)
_GAPS = dict.fromkeys(_PARAGRAPHS, "\n\n") | {"l": "\n", "lb": "\n", "s": " ", "cell": " "}
_GAPS |= {"speaker": " ", "stage": " ", "castItem": "\n"}
_TITLE = ["titleStmt", "title"]
_SPACE = re.compile(r"([ \t\r\n]+)")


@dataclass
class Element:
    """An element, with the characters of the text that it covers."""

    name: str
    attributes: dict[str, str]
    row: int
    start: int = 0
    end: int = 0
    unread: bool = False
    preserves_space: bool = False
    person: str = ""
    """The first name that the header gives a `person` or a `personGrp`."""


@dataclass
class Markup:
    """What a file holds. `marks` and `depths` give all that is not coreference, in order."""

    text: str = ""
    root: Element | None = None
    mentions: list[Element] = field(default_factory=list)
    links: list[Element] = field(default_factory=list)
    ids: dict[str, Element] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    depths: list[int] = field(default_factory=list)
    """How many elements are open after each mark."""
    has_paragraphs: bool = False
    elements: list[Element] = field(default_factory=list)
    """Those of the text that are not coreference, in the order in which they open."""
    title: str = ""

    def span_of(self, element: Element) -> Span:
        """An element's characters, less the white space at its edges."""
        text = self.text[element.start : element.end]
        return element.end - len(text.lstrip()), element.start + len(text.rstrip())


def take_apart(block: Block) -> Markup:
    """Parse a TEI document, or a fragment with no root. Entities are refused, never expanded."""
    content = block.content
    declaration = DECLARATION.match(content)
    if declaration:
        content = "\n" * declaration[0].count("\n") + content[declaration.end() :]
    if not re.search("<!DOCTYPE", content[:100_000]):
        content = f"<{_FRAGMENT}>{content}</{_FRAGMENT}>"
    return _Reader(block).read(content)


class _Reader:
    def __init__(self, block: Block) -> None:
        self._block = block
        self._found = Markup()
        self._parser = expat.ParserCreate()
        self._open: list[Element] = []
        self._pieces: list[str] = []
        self._length = self._depth = 0
        self._gap = ""
        self._naming: Element | None = None
        self._unplaced: list[tuple[str, int]] = []

    def read(self, content: str) -> Markup:
        parser = self._parser
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._characters
        parser.CommentHandler = lambda text: self._mark(f"<!--{text}-->")
        parser.ProcessingInstructionHandler = lambda name, data: self._mark(f"<?{name} {data}?>")
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity
        try:
            parser.Parse(content, True)
        except expat.ExpatError as error:
            cause, row = expat.ErrorString(error.code), error.lineno - 1
            remedy = "Mend the markup; write &amp; for & and &lt; for <."
            if cause == expat.errors.XML_ERROR_UNDEFINED_ENTITY:
                remedy = "Entities are never expanded; write the character itself."
            elif self._open and self._open[-1].name != _FRAGMENT and "token" not in cause:
                cause += f", with <{self._open[-1].name}> open since line "
                cause += str(self._block.line + self._open[-1].row)
            raise self._block.error(f"this XML is not well-formed: {cause}", remedy, row) from None
        self._place_marks()
        self._found.text = "".join(self._pieces)
        return self._found

    def _refuse_entity(self, name: str, *_: object) -> None:
        raise self._block.error(
            f"this XML has the entity {quoted(name)}, and entities are never expanded",
            "Remove its declaration and write out the text it stands for.",
            self._parser.CurrentLineNumber - 1,
        )

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        found = self._found
        name = tag.rpartition(":")[2]
        element = Element(name, attributes, self._parser.CurrentLineNumber - 1, self._length)
        if len(self._open) > DEEPEST_ELEMENT:
            cause = f"elements are nested more than {DEEPEST_ELEMENT} deep"
            raise self._block.error(cause, "Check that each one is closed.", element.row)
        parent = self._open[-1] if self._open else None
        element.unread = name in _UNREAD or bool(parent and parent.unread)
        inherited = bool(parent and parent.preserves_space)
        space = attributes.get("xml:space")
        element.preserves_space = space == "preserve" if space else inherited
        self._open.append(element)
        if name == _FRAGMENT:
            return
        id = attributes.get("xml:id") or attributes.get("id")
        if id and found.ids.setdefault(id, element) is not element:
            raise self._block.error(
                f"the id {quoted(id)} is used twice", "Rename one.", element.row
            )
        if id and "xml:id" not in attributes and NAME.fullmatch(id):
            attributes["xml:id"] = attributes.pop("id")
        if name == "link" and parent and parent.name == "linkGrp" and "type" in parent.attributes:
            attributes.setdefault("type", parent.attributes["type"])
        if name == "link":
            found.links.append(element)
        elif self._is_mention(element):
            found.mentions.append(element)
        elif name != "linkGrp":
            if self._depth == 0:
                found.root = None if self._length or any(found.depths) else element
            found.has_paragraphs |= name in _PARAGRAPHS - {"text", "body"} and not element.unread
            found.elements += [element] * (not element.unread)
            self._part(element)
            self._depth += 1
            self._mark(start_tag(tag, attributes))

    def _is_mention(self, element: Element) -> bool:
        return element.name in ("rs", "name") and not element.unread

    def _end(self, tag: str) -> None:
        element = self._open.pop()
        element.end = self._length
        if element.name not in (_FRAGMENT, "link", "linkGrp") and not self._is_mention(element):
            self._depth -= 1
            self._mark(f"</{tag}>")
            # An element that closes before any new word ends with the last one.
            self._place_marks()
            self._part(element)

    def _part(self, element: Element) -> None:
        """Keep apart the words on both sides of a paragraph's or a line's edge."""
        if element.unread or element.preserves_space or element.attributes.get("break") == "no":
            return
        self._widen(_GAPS.get(element.name, ""))

    def _widen(self, gap: str) -> None:
        self._gap = max(self._gap, gap, key=lambda space: (space.count("\n"), len(space)))

    def _mark(self, markup: str) -> None:
        self._unplaced.append((markup, self._depth))

    def _place_marks(self) -> None:
        for markup, depth in self._unplaced:
            self._found.marks.append(Mark(self._length, markup))
            self._found.depths.append(depth)
        self._unplaced.clear()

    def _characters(self, data: str) -> None:
        element = self._open[-1]
        if element.unread:
            if not self._found.title and [e.name for e in self._open[-2:]] == _TITLE:
                self._found.title = " ".join(data.split())
            self._name_person(data)
            if element.name not in ("link", "linkGrp"):
                self._mark(escaped(data))
            return
        if element.preserves_space:
            self._write(data)
            return
        if self._depth == 0 and data.strip():
            self._found.root = None
        for number, piece in enumerate(_SPACE.split(data)):
            if number % 2:
                # Text outside any element has only blank lines to mark its paragraphs.
                self._widen("\n\n" if self._depth == 0 and piece.count("\n") > 1 else " ")
            elif piece:
                self._write(piece)

    def _name_person(self, data: str) -> None:
        for person, name in pairwise(self._open[-4:]):
            if person.name in ("person", "personGrp") and name.name in ("persName", "name"):
                if not person.person:
                    self._naming = name
                if name is self._naming:
                    person.person += f"{data} "

    def _write(self, text: str) -> None:
        gap, self._gap = self._gap if self._length else "", ""
        self._length += len(gap)
        self._place_marks()
        self._pieces += gap, text
        self._length += len(text)
