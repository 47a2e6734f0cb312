"""What a Word document's styles say of its paragraphs and runs (ECMA-376, part 1, 17.7)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from anaphora.documents.archive import Element
from anaphora.documents.docx_xml import attribute_of, child, is_on, name_of, value
from anaphora.documents.draft import HIDDEN, STRUCK
from anaphora.documents.fonts import is_monospaced
from anaphora.documents.note_marks import Marking

WHITE = "ffffff"

_HEADING = re.compile(r"heading ([1-9])|title|subtitle")
_CODE = re.compile(r"\bcode|code\b|verbatim|preformatted|source text|html (?:keyboard|typewriter)")
_CONTENTS = re.compile(r"toc \d|contents \d|table of figures")
_NOTE_MARK = re.compile(r"(?:foot|end)note (?:reference|anchor|characters)")
_TOGGLES = ("vanish", "strike")
_HIGHLIGHTS = {"black": "000000", "white": WHITE}


class Style(NamedTuple):
    """What matters here of a style, and of those that it is based on."""

    run: dict[str, str]
    """The properties that it gives to runs."""
    level: int = 0
    """Of a heading; 0 for other paragraphs."""
    item: bool = False
    code: bool = False
    contents: bool = False
    """Whether it is of a table of contents, which Word makes from the headings."""
    note_mark: bool = False
    fill: str | None = None
    """The colour behind a paragraph, as `fill_of` gives it."""


class RunLook(NamedTuple):
    """How a run is read."""

    unread: str | None
    """Why it is not, if a reader does not see it or is told to disregard it."""
    code: bool
    marking: Marking


def has_code_font(owner: Element) -> bool:
    """Whether a run is set in a typewriter's face."""
    return is_monospaced(value(owner, "rPr/rFonts", "ascii") or "")


def fill_of(shading: Element | None) -> str | None:
    """The colour of a `w:shd`: None if it is clear, and empty if it is no plain colour."""
    if shading is None or (pattern := attribute_of(shading, "val")) == "nil":
        return None
    fill = attribute_of(shading, "fill").lower()
    return "" if pattern not in ("", "clear") else None if fill in ("", "auto") else fill


class Styles:
    """The styles of `styles.xml`. Their ids are translated, but their names are not."""

    def __init__(self, root: Element | None) -> None:
        found = [] if root is None else root.findall("{*}style")
        self._elements = {attribute_of(style, "styleId"): style for style in found}
        self._usual = {
            attribute_of(style, "type") or "paragraph": id
            for id, style in self._elements.items()
            if is_on(attribute_of(style, "default") or None)
        }
        self._defaults = _properties(child(root, "docDefaults/rPrDefault/rPr"))
        self._known: dict[str, Style] = {}

    def of_paragraph(self, paragraph: Element) -> Style:
        """A paragraph's style, with what the paragraph itself changes."""
        style = self._style(value(paragraph, "pPr/pStyle"), "paragraph")
        shading = child(paragraph, "pPr/shd")
        return style._replace(
            level=_outline_level(paragraph) or style.level,
            item=style.item or value(paragraph, "pPr/numPr/numId") not in (None, "0"),
            fill=style.fill if shading is None else fill_of(shading),
        )

    def of_table(self, table: Element) -> Style:
        """A table's style."""
        return self._style(value(table, "tblPr/tblStyle"), "table")

    def of_run(self, run: Element, around: tuple[Style, ...], behind: str) -> RunLook:
        """How a run is read.

        Args:
            run: The run.
            around: The styles of its table, if it has one, and of its paragraph.
            behind: The colour behind the paragraph's text; empty if it is not known.
        """
        direct = _properties(child(run, "rPr"))
        own = self._style(direct.get("rStyle"), "character")
        layers = [style.run for style in (*around, own) if style.run]
        found = dict(self._defaults)
        for layer in layers:
            found |= layer
        for name in _TOGGLES if layers else ():
            # A style of one sort undoes that of another, as italics within italics are upright.
            odd = sum(is_on(layer.get(name)) for layer in layers) % 2
            found[name] = "on" if odd or is_on(self._defaults.get(name)) else "off"
        found |= direct
        hidden = is_on(found.get("vanish")) or found.get("sz") in ("0", "1", "2")
        struck = is_on(found.get("strike")) or is_on(found.get("dstrike"))
        raised = found.get("vertAlign") == "superscript"
        return RunLook(
            HIDDEN if hidden or _blends(found, behind) else STRUCK if struck else None,
            own.code,
            "label" if own.note_mark else "raised" if raised else "",
        )

    def _style(self, id: str | None, sort: str) -> Style:
        id = id if id is not None and id in self._elements else self._usual.get(sort, "")
        if id not in self._known:
            elements = list(self._lineage(id))
            names = [(value(element, "name") or "").lower() for element in elements]
            named = (int(match[1] or 1) for name in names if (match := _HEADING.fullmatch(name)))
            shadings = (child(element, "pPr/shd") for element in elements)
            self._known[id] = Style(
                {k: v for e in elements[::-1] for k, v in _properties(child(e, "rPr")).items()},
                next(named, 0) or next(filter(None, map(_outline_level, elements)), 0),
                any(name.startswith("list") for name in names),
                any(map(_CODE.search, names)),
                any(map(_CONTENTS.fullmatch, names)),
                any(map(_NOTE_MARK.fullmatch, names)),
                fill_of(next((own for own in shadings if own is not None), None)),
            )
        return self._known[id]

    def _lineage(self, id: str | None) -> Iterator[Element]:
        seen = set()
        while id in self._elements and id not in seen:
            seen.add(id)
            yield (element := self._elements[id])
            id = value(element, "basedOn")


def _properties(owner: Element | None) -> dict[str, str]:
    """The values in a `w:rPr` by name. That of a shading is its colour, or `none`."""
    found = {}
    for own in () if owner is None else owner:
        if (name := name_of(own)) == "shd":
            found[name] = "none" if (fill := fill_of(own)) is None else fill
        elif name:
            found[name] = attribute_of(own, "val")
    return found


def _blends(properties: dict[str, str], behind: str) -> bool:
    """Whether a text has the colour of what lies behind it."""
    colour = properties.get("color", "auto").lower()
    if (highlight := properties.get("highlight", "none")) != "none":
        return _HIGHLIGHTS.get(highlight) == ("000000" if colour == "auto" else colour)
    shading = properties.get("shd", "none")
    return bool(colour) and colour == (behind if shading == "none" else shading)


def _outline_level(owner: Element) -> int:
    level = value(owner, "pPr/outlineLvl") or ""
    return int(level) + 1 if re.fullmatch("[0-8]", level) else 0
