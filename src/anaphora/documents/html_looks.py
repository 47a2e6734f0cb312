"""Whether a reader sees an element's text, from its tag, its attributes and its style."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from anaphora.documents.css import colour_of
from anaphora.documents.draft import HIDDEN, STRUCK
from anaphora.documents.html_parser import BLOCKS
from anaphora.documents.note_marks import Marking

CONTROLS = "navigation and controls"
UNREAD = {
    **dict.fromkeys("script style title math rt rp epub:case".split(), ""),
    **dict.fromkeys("nav button select datalist".split(), CONTROLS),
    **dict.fromkeys("template noscript noembed noframes canvas".split(), HIDDEN),
    **dict.fromkeys("iframe object video audio meter progress".split(), HIDDEN),
    **dict.fromkeys("del s strike".split(), STRUCK),
    "textarea": "text fields",
    "svg": "text in drawings",
}
"""The elements whose text is not read, and what a warning calls it, if it can be prose."""

_LABEL = re.compile(
    r"(?i)note-?(?:ref|mark|anchor|back)|fnanchor|back-?(?:link|ref)|page-?(?:break|num)"
    r"|headerlink|mw-editsection"
)
_NOTE_ADDRESS = re.compile(r"(?i)#[\w-]*?(?:fn|ftn|edn|note|cite)")
_HIDING_CLASSES = frozenset(
    "hidden hide d-none is-hidden invisible sr-only visually-hidden visuallyhidden "
    "screen-reader-text".split()
)
_RESPONSIVE = re.compile(r"\b(?:sm|md|lg|xl)(?::|-)(?:block|flex|grid|inline|table)")
_LENGTH = re.compile(r"(-?\d*\.?\d+)([a-z%]*)")
_RELATIVE = ("em", "%", "ex", "ch")
_CLIPPED = re.compile(r"rect\((?:[ ,]*[01](?:px)?){4} ?\)|inset\((?:50|100)%\)|circle\(0\w*\)")
_SHRUNK = re.compile(r"scale[xy]?\(0[,)]")
BLACK, _WHITE = (0.0, 0.0, 0.0, 1.0), (1.0, 1.0, 1.0, 1.0)


class Look(NamedTuple):
    """What an element hands down to its text and its children."""

    left_out: str | None = None
    """Why nothing in it is read, as in `UNREAD`. No child can undo this."""
    invisible: bool = False
    tiny: bool = False
    colour: tuple[float, ...] | None = None
    background: tuple[float, ...] | None = _WHITE
    """None where it is not known."""
    marking: Marking = ""

    @property
    def unread(self) -> str | None:
        """Why the element's own text is not read; None if it is."""
        blends = self.colour is not None and (self.colour == self.background or not self.colour[3])
        hidden = self.invisible or self.tiny or blends
        return HIDDEN if hidden and self.left_out is None else self.left_out


def look_of(element: Element, style: Mapping[str, str], outer: Look, complete: bool) -> Look:
    """An element's look.

    Args:
        element: The element.
        style: The properties that the cascade gives it.
        outer: Its parent's look.
        complete: Whether all the page's style sheets were read. If not, the usual names of
            classes that hide are believed.
    """
    tag = element.tag
    if outer.left_out is not None:
        return outer
    if tag in UNREAD:
        return Look(UNREAD[tag])
    if outer.marking and tag in BLOCKS:
        outer = outer._replace(marking="")
    if not (style or element.attrib or tag in ("sup", "dialog", "mark")):
        return outer
    # A page that hides itself whole does so until a script has run.
    whole = tag in ("html", "body")
    if not whole and _is_hidden(element, style, complete):
        return Look(HIDDEN)
    if "line-through" in style.get("text-decoration", ""):
        return Look(STRUCK)
    visibility = "visible" if whole else style.get("visibility", "inherit")
    return Look(
        None,
        visibility in ("hidden", "collapse") or (outer.invisible and visibility != "visible"),
        _is_tiny(style.get("font-size", "inherit"), outer.tiny) and tag != "html",
        *_colours(element, style, outer),
        _marking(element, style) or outer.marking,
    )


def roles_of(element: Element) -> str:
    """All that says what an element is for."""
    return " ".join(element.get(name, "") for name in ("class", "role", "epub:type"))


def _is_hidden(element: Element, style: Mapping[str, str], complete: bool) -> bool:
    attributes, classes = element.attrib, element.get("class", "")
    closed = element.tag == "dialog" and "open" not in attributes
    named = not complete and not _HIDING_CLASSES.isdisjoint(classes.split())
    by_default = closed or "hidden" in attributes or "popover" in attributes
    by_default |= named and not _RESPONSIVE.search(classes)
    if style.get("display", "none" if by_default else "") == "none":
        return True
    if not style:
        return False
    # What fades or unfolds is seen in the end.
    still = all(style.get(name, "none") == "none" for name in ("animation", "transition"))
    sizes = (style.get(name, "") for name in ("height", "width", "max-height", "max-width"))
    flat = style.get("overflow") in ("hidden", "clip") and any(_is_tiny(s, False) for s in sizes)
    moved = ("left", "top") if style.get("position", "static") != "static" else ()
    return bool(
        style.get("content-visibility") == "hidden"
        or (still and (flat or _number(style.get("opacity", "")) == 0))
        or (still and _SHRUNK.match(style.get("transform", "")))
        or any(_CLIPPED.fullmatch(style.get(name, "")) for name in ("clip", "clip-path"))
        or any((_number(style.get(name, "")) or 0) <= -999 for name in (*moved, "text-indent"))
    )


def _number(value: str) -> float | None:
    return float(found[1]) if (found := _LENGTH.fullmatch(value)) else None


def _is_tiny(size: str, inherited: bool) -> bool:
    if not (found := _LENGTH.fullmatch(size)):
        return inherited and size in ("inherit", "unset", "smaller", "larger")
    number = float(found[1])
    dot = number == 0 or (number <= 1 and found[2] in ("px", "pt"))
    return dot or (inherited and found[2] in _RELATIVE)


def _colours(
    element: Element, style: Mapping[str, str], outer: Look
) -> tuple[tuple[float, ...] | None, tuple[float, ...] | None]:
    """The colour of the text and of what lies behind it."""
    colour = None if element.tag == "a" or "color-scheme" in style else outer.colour
    written = style.get("color") or element.get("color") or element.get("text")
    if written and written != "inherit":
        colour = colour_of(written)
    background = None if element.tag == "mark" else outer.background
    behind = style.get("background") or element.get("bgcolor") or "none"
    if behind not in ("none", "transparent", "inherit"):
        background = colour_of(behind)
    elif style.get("position", "static") != "static":
        background = None  # It may lie over a picture.
    if style.get("background-image", "none") != "none" or element.get("background"):
        background = None
    # Clear letters over a picture of their own are filled with it.
    return None if colour and not colour[3] and background is None else colour, background


def _marking(element: Element, style: Mapping[str, str]) -> Marking:
    to_note = element.tag == "a" and _NOTE_ADDRESS.search(element.get("href", ""))
    # The class of a heading may say that a page breaks before it.
    styled = element.tag in BLOCKS and not ({"role", "epub:type"} & element.attrib.keys())
    if to_note or (not styled and _LABEL.search(roles_of(element))):
        return "label"
    return "raised" if element.tag == "sup" or style.get("vertical-align") == "super" else ""
