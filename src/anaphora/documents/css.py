"""The cascade of style sheets, for the properties that decide whether a text is seen."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from tinycss2.color3 import parse_color

Loader = Callable[[str], bytes | None]
"""Gives the style sheet at an address relative to the page, or None if it is out of reach."""
Declarations = tuple[tuple[str, str, bool], ...]
"""Properties, each with its value in lower case and whether it is `!important`."""

_SCREEN = 1280
"""The width in pixels for which media queries are answered."""
_MOST_SIBLINGS = 200
"""How far back the combinator `~` looks, so that time stays linear."""
_MOST_SHEETS = 200
_PROPERTY = re.compile(
    r"display|(?:content-)?visibility|opacity|font(?:-size)?|text-decoration(?:-line)?|color(?:-scheme)?"
    r"|vertical-align|background(?:-color|-image)?|position|left|top|text-indent|clip(?:-path)?"
    r"|(?:max-)?(?:height|width)|overflow(?:-[xy])?|transform|animation(?:-name)?|transition"
)
_LONGHAND = {
    "text-decoration-line": "text-decoration",
    "background-color": "background",
    "animation-name": "animation",
    "overflow-x": "overflow",
    "overflow-y": "overflow",
}
_SIZE = re.compile(r"(?:^| )((?:[\d.]+[a-z%]+|0)(?![\w.]))")
_WIDTH = re.compile(r"\(\s*(?:(min|max)-(?:device-)?width\s*:|width\s*([<>])=?)\s*([\d.]+)(r?em)?")
_EPUB = "http://www.idpf.org/2007/ops"


class Sheet(NamedTuple):
    """The rules of a style sheet that matter here."""

    imports: list[str]
    rules: list[tuple[Any, Declarations]]
    """Compiled selectors with their declarations."""


class Node(cssselect2.ElementWrapper):  # type: ignore[misc]
    """An element as selectors see it. The library's own keeps all earlier siblings in each."""

    @property
    def ancestors(self) -> Iterator["Node"]:
        return self._along("parent")

    @property
    def previous_siblings(self) -> Iterator["Node"]:
        return islice(self._along("previous"), _MOST_SIBLINGS)

    def _along(self, link: str) -> Iterator["Node"]:
        node = self
        while (node := getattr(node, link)) is not None:
            yield node


class Cascade:
    """The style sheets of one page. `complete` is false once one of them is out of reach."""

    def __init__(self, load: Loader | None = None) -> None:
        self.complete = True
        self._load, self._matcher = load, cssselect2.Matcher()
        self._count = 0
        self._texts: set[str] = set()
        self._path: list[Node] = []
        """The open elements, and then the last closed child of the innermost."""

    def add_from(self, element: Element) -> None:
        """Add the sheet that a `style` element holds or a `link` element points to."""
        relations = element.get("rel", "").lower().split()
        if "disabled" in element.attrib or not _on_screen(element.get("media", "")):
            return
        if element.tag == "style":
            text = re.sub(r"<!\[CDATA\[|\]\]>", "", element.text or "")
            # Some pages repeat a sheet with each component.
            if text not in self._texts:
                self._texts.add(text)
                self._add(_sheet(text), ())
        elif "stylesheet" in relations and "alternate" not in relations:
            self._link(element.get("href", ""), ())

    def declared(self, element: Element, depth: int) -> dict[str, str]:
        """The properties that an element gets. Call it for each, in document order."""
        parent = self._path[depth - 1] if depth else None
        previous = self._path[depth] if depth < len(self._path) else None
        node = Node(element, parent, previous.index + 1 if previous else 0, previous, True)
        self._path[depth:] = [node]
        if (kind := element.get("epub:type")) is not None:
            element.set(f"{{{_EPUB}}}type", kind)
        found = [match[3] for match in self._matcher.match(node)] if self._matcher.order else []
        if style := element.get("style"):
            found.append(_inline(style))
        ordered = sorted((own for block in found for own in block), key=lambda own: own[2])
        return {name: value for name, value, _ in ordered}

    def _link(self, address: str, chain: tuple[str, ...]) -> None:
        self._count += 1
        if address in chain or self._count > _MOST_SHEETS:
            return
        if (data := self._load(address) if self._load else None) is not None:
            self._add(_sheet(data), (*chain, address))
        elif not re.search(r"fonts?\b", address):
            self.complete = False

    def _add(self, sheet: Sheet, chain: tuple[str, ...]) -> None:
        for address in sheet.imports:
            folder = chain[-1][: chain[-1].rfind("/") + 1] if chain and "//" not in address else ""
            self._link(folder + address, chain)
        for selector, declarations in sheet.rules:
            self._matcher.add_selector(selector, declarations)


@lru_cache(256)
def colour_of(value: str) -> tuple[float, ...] | None:
    """The red, green, blue and alpha of a value that is one plain colour."""
    colour = parse_color(value)
    return tuple(colour) if isinstance(colour, tuple) else None


@lru_cache(32)
def _sheet(source: str | bytes) -> Sheet:
    """Cached, since the pages of a book or a site share their sheets."""
    sheet = Sheet([], [])
    try:
        if isinstance(source, bytes):
            _gather(tinycss2.parse_stylesheet_bytes(source, skip_comments=True)[0], sheet)
        else:
            _gather(tinycss2.parse_stylesheet(source, skip_comments=True), sheet)
    except RecursionError:
        sheet.imports.append("//")  # Out of reach, as a sheet on another site is.
    return sheet


def _gather(rules: Iterable[Any], sheet: Sheet) -> None:
    for rule in rules:
        if rule.type == "qualified-rule" and (declarations := _declarations(rule.content)):
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude, {"epub": _EPUB})
            except cssselect2.SelectorError:
                continue  # Browsers drop such a rule too.
            sheet.rules.extend((s, declarations) for s in selectors if not s.pseudo_element)
        elif rule.type == "at-rule":
            name, prelude = rule.lower_at_keyword, tinycss2.serialize(rule.prelude).strip()
            if name == "import":
                found = re.match(r"(?i)(?:url\(\s*)?[\"']?([^\"')]*)[\"']?\s*\)?(.*)", prelude)
                if found and _on_screen(re.sub(r"layer(?:\(.*?\))?", "", found[2])):
                    sheet.imports.append(found[1])
            elif rule.content and (
                name == "layer"
                or (name == "supports" and not prelude.startswith("not"))
                or (name == "media" and _on_screen(prelude))
            ):
                _gather(tinycss2.parse_rule_list(rule.content, skip_comments=True), sheet)


@lru_cache(1024)
def _inline(style: str) -> Declarations:
    try:
        return _declarations(style)
    except RecursionError:
        return ()


def _declarations(content: Any) -> Declarations:
    found = []
    for own in tinycss2.parse_blocks_contents(content, skip_comments=True):
        if own.type == "declaration" and _PROPERTY.fullmatch(name := own.lower_name):
            value = " ".join(tinycss2.serialize(own.value).lower().split())
            if name == "font":
                name, value = "font-size", size[1] if (size := _SIZE.search(value)) else "medium"
            found.append((_LONGHAND.get(name, name), value, own.important))
    return tuple(found)


def _on_screen(media: str) -> bool:
    """Whether a list of media queries holds for a desktop's screen."""

    def holds(term: str) -> bool:
        if not (found := _WIDTH.match(term)) or not re.fullmatch(r"\d*\.?\d+", found[3]):
            return term in ("", "all", "screen")
        pixels = float(found[3]) * (16 if found[4] else 1)
        return pixels <= _SCREEN if (found[1] or found[2]) in ("min", ">") else pixels >= _SCREEN

    queries = (query.strip().removeprefix("only ") for query in media.lower().split(","))
    return any(
        all(holds(term.strip()) for term in re.split(r"\band\b", query.removeprefix("not ")))
        != query.startswith("not ")
        for query in queries
    )
