"""The parts of a Word document, and what they say of the whole."""

from collections.abc import Iterator
from typing import NamedTuple

from anaphora.documents.archive import Archive, Element
from anaphora.documents.docx_styles import Styles
from anaphora.documents.docx_xml import is_on, name_of, value

_REVISIONS = [
    f"{{*}}{name}"
    for name in "ins del moveFrom moveTo cellIns cellDel cellMerge numberingChange rPrChange "
    "pPrChange sectPrChange tblPrChange tblGridChange trPrChange tcPrChange".split()
]
_UNREAD = {
    "header": "headers and footers",
    "footer": "headers and footers",
    "comments": "comments",
    "diagramData": "SmartArt",
    "chart": "charts",
}
_UNOPENED = {
    "oleObject": "embedded objects",
    "package": "embedded objects",
    "subDocument": "subdocuments",
}


class Relation(NamedTuple):
    """What one part says of another."""

    id: str
    sort: str
    """The last word of its type."""
    member: str | None
    """None if it is outside the archive or missing."""


class Package:
    """A DOCX file. `parts` are those that are read: the body, and then the notes."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        main = self._members("", "officeDocument") or [archive.need("word/document.xml")]
        self.main = main[0]
        names = [self.main, *self._members(self.main, "footnotes", "endnotes")]
        self.parts = {name: archive.xml(name) for name in names}
        if name_of(self.parts[self.main]) != "document":
            raise archive.damaged(f"{self.main} is not a Word document")
        self.styles = Styles(self._only("styles"))
        self._others = [
            (_UNREAD[relation.sort], archive.xml(relation.member, lenient=True))
            for relation in self.relations(self.main)
            if relation.member and relation.sort in _UNREAD
        ]

    def relations(self, part: str) -> list[Relation]:
        """What a part refers to."""
        folder, _, name = part.rpartition("/")
        listing = self.archive.find(f"{folder}/_rels/{name}.rels")
        return [
            Relation(
                own.get("Id", ""),
                own.get("Type", "").rpartition("/")[2],
                self.archive.find(own.get("Target", ""), part),
            )
            for own in (self.archive.xml(listing).iterfind("{*}Relationship") if listing else ())
        ]

    def unread(self) -> Iterator[tuple[str, str | None]]:
        """The parts that are not read, each with its text if that is known."""
        for part, root in self._others:
            for paragraph in root.iter("{*}p"):
                yield part, "".join(text.text or "" for text in paragraph.iter("{*}t"))
        sorts = (relation.sort for relation in self.relations(self.main))
        yield from ((_UNOPENED[sort], None) for sort in sorts if sort in _UNOPENED)

    def roots(self) -> list[Element]:
        """Every part that may hold text."""
        return [*self.parts.values(), *(root for _, root in self._others)]

    def tracks_changes(self) -> bool:
        """Whether it has tracked changes, is set to track them, or is protected against edits."""
        settings = self._only("settings")
        locked = is_on(value(settings, "documentProtection", "enforcement") or None)
        return (
            is_on(value(settings, "trackRevisions"))
            or (locked and value(settings, "documentProtection", "edit") not in ("", "none"))
            or any(name_of(e)[0] != ":" for root in self.roots() for e in root.iter(*_REVISIONS))
        )

    def has_backdrop(self) -> bool:
        """Whether a colour or a picture may lie behind the text of its pages."""
        return value(self.parts[self.main], "background", "color") is not None or any(
            shape.get("behindDoc") in ("1", "true") or "z-index:-" in shape.get("style", "")
            for root in self.roots()
            for shape in root.iter("{*}anchor", "{*}shape", "{*}rect", "{*}group")
        )

    def _members(self, part: str, *sorts: str) -> list[str]:
        relations = self.relations(part)
        return [r.member for sort in sorts for r in relations if r.sort == sort and r.member]

    def _only(self, sort: str) -> Element | None:
        members = self._members(self.main, sort)
        return self.archive.xml(members[0]) if members else None
