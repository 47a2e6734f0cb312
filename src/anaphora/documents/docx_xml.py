"""The elements of WordprocessingML, in its transitional or its strict namespace."""

from collections.abc import Iterator
from functools import cache

from anaphora.documents.archive import Element

_NAMESPACES = (
    "{http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "{http://purl.oclc.org/ooxml/wordprocessingml/main",
)
_OFF = ("0", "false", "off")


def name_of(element: Element) -> str:
    """An element's name. That of another vocabulary, such as a drawing's, begins with a colon."""
    return _name(element.tag) if isinstance(element.tag, str) else ""


@cache
def _name(tag: str) -> str:
    namespace, _, name = tag.rpartition("}")
    return name if namespace in _NAMESPACES else f":{name}"


def named_like(element: Element, name: str) -> str:
    """The full name of an element or attribute in the namespace of `element`."""
    return f"{element.tag.partition('}')[0]}}}{name}"


def attribute_of(element: Element, name: str) -> str:
    """An element's attribute of its own namespace; empty if it has none."""
    return element.get(named_like(element, name), "")


def child(element: Element | None, path: str) -> Element | None:
    """The first element at a path such as `pPr/pStyle`."""
    for name in path.split("/"):
        if element is not None:
            element = next(element.iterchildren(f"{{*}}{name}"), None)
    return element


def value(element: Element | None, path: str, attribute: str = "val") -> str | None:
    """An attribute of the element at a path; None if there is no such element."""
    found = child(element, path)
    return None if found is None else attribute_of(found, attribute)


def is_on(setting: str | None) -> bool:
    """Whether the `value` of an on/off property is on, as it is in an element without one."""
    return setting is not None and setting.strip().lower() not in _OFF


def shown_branch(alternatives: Element) -> Element | None:
    """The one branch of an `mc:AlternateContent` that is read: the first that has text."""
    return next((b for b in alternatives if next(texts_in(b), None) is not None), None)


def texts_in(element: Element) -> Iterator[Element]:
    """Every `w:t` under an element."""
    return (text for text in element.iter("{*}t") if name_of(text) == "t")
