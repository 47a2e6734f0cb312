"""How a file was saved, so that it can be saved in the same way again."""

import codecs
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from anaphora.model import Document
from anaphora.text.decoding import encoding_of

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_DECLARATION = re.compile(
    rb"(?is)<!--.*?(?:-->|\Z)"
    rb"|(?:\A\s*<\?xml[^<>]*?\sencoding|<meta[\s/][^<>]*?charset)\s*=\s*[\"']?\s*([\w.:-]+)"
)
_NO_TEXT = ("replacement", "x-user-defined")
_HEAD = 16_384
"""The bytes in which a page's declaration is looked for."""


@dataclass(frozen=True)
class Saved:
    """What `Document.layout` keeps of a document's file."""

    encoding: str = "utf-8"
    mark: bytes = b""
    """Its byte-order mark."""
    archive: bytes | None = None
    sheets: Mapping[str, bytes] = field(default_factory=dict)
    """The style sheets that lay beside a page, by the address that it has for them."""


def saved_of(document: Document) -> Saved:
    """How a document was saved; as UTF-8 if it came from no file."""
    return document.layout if isinstance(document.layout, Saved) else Saved()


def declared_encoding(page: bytes) -> str | None:
    """The encoding that an HTML or XML page declares, unless a byte-order mark overrules it."""
    import webencodings

    labels = (match[1].decode() for match in _DECLARATION.finditer(page, 0, _HEAD) if match[1])
    found = next(filter(None, map(webencodings.lookup, labels)), None)
    if not found or page.startswith(tuple(_MARKS)) or found.name in _NO_TEXT:
        return None
    # A page in UTF-16 could not have been read so far.
    return "utf-8" if found.name.startswith("utf") else str(found.codec_info.name)


def decoded(data: bytes, encoding: str | None = None, path: str | None = None) -> tuple[str, Saved]:
    """The text of some bytes, and how to save it as they were."""
    codec = encoding_of(data, path, encoding)
    if not codec.startswith("utf"):
        return data.decode(codec), Saved(codec)
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    codec = _MARKS.get(mark, codec.removesuffix("-sig"))
    return data[len(mark) :].decode(codec), Saved(codec, mark)


def encoded(text: str, saved: Saved) -> bytes:
    """A text, saved as another was."""
    return saved.mark + text.encode(saved.encoding, "xmlcharrefreplace")
