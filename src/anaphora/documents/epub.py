"""EPUB 2 and 3. The source that pieces point into is the spine's pages, end to end."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby
from typing import NamedTuple
from urllib.parse import unquote

from anaphora.documents import html
from anaphora.documents.archive import Archive, Element
from anaphora.documents.draft import Change, Draft
from anaphora.documents.placing import applied, spelt
from anaphora.documents.prose import Prose
from anaphora.documents.saved import Saved, declared_encoding, decoded, encoded
from anaphora.model import Document, InputError

_PAGES = ("application/xhtml+xml", "text/html", "text/x-oeb1-document")
_PARATEXT = frozenset(
    "frontmatter backmatter cover titlepage title-page halftitlepage toc copyright-page dedication "
    "preface foreword afterword colophon imprint endnotes footnotes rearnotes notes index glossary "
    "bibliography acknowledgements acknowledgments loi lot".split()
)
_OPENING = re.compile(r"<body\b[^<>]*>(?:\s*<(?:section|article|div)\b[^<>]*>)?")
_ROLE = re.compile(r"\b(?:type|role)=[\"']([^\"']*)")


class _Entry(NamedTuple):
    """A line of the table of contents."""

    member: str | None
    fragment: str
    title: str
    depth: int


def extract(data: bytes) -> Draft:
    """The prose of the pages in spine order, with the chapters of the table of contents."""
    return _Book(data).draft


def put_back(data: bytes, changes: Sequence[Change]) -> bytes:
    """The book with changes to its prose. Its pages are otherwise the same, byte for byte."""
    book = _Book(data)
    source = Document("".join(text for text, _ in book.pages), markup="html")
    prose = Prose(source, book.draft.document(), book.draft.pieces)
    placed = filter(None, (spelt(prose, change) for change in changes))
    changed = {}
    for number, own in groupby(placed, lambda change: bisect_right(book.starts, change.start) - 1):
        text = applied(source.text, own, *book.starts[number : number + 2])
        changed[book.spine[number]] = encoded(text, book.pages[number][1])
    return book.archive.rebuilt(changed)


def _words(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())


class _Book:
    def __init__(self, data: bytes) -> None:
        self.archive = archive = Archive(data, "EPUB")
        root = archive.xml(archive.need("META-INF/container.xml")).find(".//{*}rootfile")
        self._base = archive.need("a package" if root is None else root.get("full-path", ""))
        package = archive.xml(self._base)
        self._items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
        listed = (self._items.get(ref.get("idref")) for ref in package.iterfind(".//{*}itemref"))
        self.spine = [
            archive.need(item.get("href", ""), self._base)
            for item in dict.fromkeys(listed)
            if item is not None and item.get("media-type") in _PAGES and not _is_contents(item)
        ]
        if not self.spine:
            raise archive.damaged("its spine lists no page")
        guide = [
            reference.get("href", "")
            for reference in package.iterfind(".//{*}reference")
            if reference.get("type") in _PARATEXT and "#" not in reference.get("href", "")
        ]
        skipped = {ref.get("idref") for ref in package.iterfind(".//{*}itemref[@linear='no']")}
        guide += [item.get("href", "") for id, item in self._items.items() if id in skipped]
        self._aside = {archive.find(reference, self._base) for reference in guide}
        self._refuse_encrypted()
        self.pages = [self._page(name) for name in self.spine]
        self.starts = [0, *accumulate(len(text) for text, _ in self.pages)]
        self.draft = Draft(shows_code=True)
        self.draft.title = _words(package.find(".//{*}title")) or None
        self.draft.in_tags = True
        self._sheets: dict[str, bytes] = {}
        self._read()
        self._note_unread({ref.get("idref") for ref in package.iterfind(".//{*}itemref")})

    def _note_unread(self, spine: set[str | None]) -> None:
        pages = set(self.spine)
        for id in sorted(spine | self._items.keys(), key=str):
            item = self._items.get(id)
            if item is None:
                self.draft.leave_out("pages of the spine that the manifest lacks")
            elif item.get("media-type") in _PAGES and not _is_contents(item):
                if self.archive.find(item.get("href", ""), self._base) not in pages:
                    self.draft.leave_out("pages outside the spine")
            elif id in spine and not _is_contents(item):
                self.draft.leave_out("pages that are not XHTML")

    def _sheet(self, page: str, address: str) -> bytes | None:
        name = self.archive.find(address, page)
        if name and name not in self._sheets:
            self._sheets[name] = self.archive.read(name)
        return self._sheets[name] if name else None

    def _refuse_encrypted(self) -> None:
        # Free books list their fonts here too.
        if name := self.archive.find("META-INF/encryption.xml"):
            locked = self.archive.xml(name).iterfind(".//{*}CipherReference")
            if not {self.archive.find(item.get("URI", "")) for item in locked}.isdisjoint(
                self.spine
            ):
                raise self.archive.encrypted()

    def _page(self, name: str) -> tuple[str, Saved]:
        data = self.archive.read(name)
        try:
            return decoded(data, declared_encoding(data))
        except InputError as error:
            raise self.archive.damaged(f"in {name}, {error.cause}") from None

    def _read(self) -> None:
        draft, chapters, unit = self.draft, self._chapters(), "chapter"
        for number, (name, (text, _)) in enumerate(zip(self.spine, self.pages, strict=True)):
            titles = chapters.get(name, {})
            before, unit = unit, "paratext" if self._is_paratext(name, text) else "chapter"
            if "" in titles or not chapters or unit != before:
                draft.divide(unit, titles.get("", str(number + 1)))
            draft.in_note = False
            draft.begin_section()
            reader = html.Reader(draft, titles, unit, sheets=partial(self._sheet, name), xml=True)
            reader.read(text, self.starts[number].__add__)

    def _is_paratext(self, name: str, text: str) -> bool:
        """Whether the book marks a page as no part of the story."""
        opening = _OPENING.search(text)
        roles = " ".join(_ROLE.findall(opening[0])) if opening else ""
        return name in self._aside or not _PARATEXT.isdisjoint(roles.replace("doc-", "").split())

    def _chapters(self) -> dict[str | None, dict[str, str]]:
        """Each page's chapters: their titles by anchor, which is empty for the top of the page."""
        entries = [entry for entry in self._contents() if entry.title]
        depths = {entry.member: entry.depth for entry in reversed(entries)}
        # Deeper entries are the sections of a chapter, unless the book is one page under its title.
        outer = [e for e in entries if e.depth <= depths[e.member] or not e.fragment]
        chapters: dict[str | None, dict[str, str]] = {}
        for entry in outer if len(outer) > 1 else entries:
            chapters.setdefault(entry.member, {})[entry.fragment] = entry.title
        return chapters

    def _contents(self) -> Iterator[_Entry]:
        items = sorted(self._items.values(), key=lambda item: not _is_contents(item))
        lists = (i for i in items if _is_contents(i) or "dtbncx" in i.get("media-type", ""))
        name = next((self.archive.find(i.get("href", ""), self._base) for i in lists), None)
        if name is None:
            return
        root = self.archive.xml(name, lenient=True)
        found = [
            (point, link.get("src", ""), point.find("{*}navLabel"))
            for point in root.iterfind(".//{*}navPoint")
            for link in point.iterfind("{*}content")
        ]
        navs = root.findall(".//{*}nav")
        for nav in [nav for nav in navs if "toc" in nav.attrib.values()] or navs[:1]:
            found += [(link, link.get("href", ""), link) for link in nav.iterfind(".//{*}a")]
        for element, target, label in found:
            depth = sum(1 for _ in element.iterancestors("{*}navPoint", "{*}li"))
            fragment = unquote(target.partition("#")[2])
            yield _Entry(self.archive.find(target, name), fragment, _words(label), depth)


def _is_contents(item: Element) -> bool:
    return "nav" in item.get("properties", "").split()
