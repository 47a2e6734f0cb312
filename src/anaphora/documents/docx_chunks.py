"""The files that a Word document shows in its place, by `w:altChunk`: HTML, MHT and text."""

import email
import email.policy
import quopri
import re
from collections.abc import Callable, Sequence
from email.message import MIMEPart
from typing import NamedTuple

from anaphora.documents import html
from anaphora.documents.draft import Change, Draft
from anaphora.documents.placing import applied, located, spelt
from anaphora.documents.prose import Prose
from anaphora.documents.saved import declared_encoding, decoded, encoded
from anaphora.model import Document


class Chunk(NamedTuple):
    """A file within the document."""

    draft: Draft
    put_back: Callable[[Sequence[Change]], bytes]
    """The file with changes to the text of `draft`."""


def read_chunk(name: str, data: bytes) -> Chunk | None:
    """The member `name`, or None if it is of a kind that is not read, such as RTF."""
    suffix = name.lower().rpartition(".")[2]
    if suffix in ("mht", "mhtml") or re.match(rb"(?i)\s*MIME-Version:", data):
        return _web_archive(data)
    if "htm" in suffix or re.search(rb"(?i)<(?:html|body)\b", data[:2000]):
        return _page(data, declared_encoding(data), xml=suffix == "xhtml")
    return _text(data) if suffix == "txt" else None


def _page(data: bytes, encoding: str | None, xml: bool = False) -> Chunk:
    source, saved = decoded(data, encoding)
    draft = Draft(shows_code=True)
    draft.in_tags = True
    html.Reader(draft, xml=xml).read(source, int)

    def put_back(changes: Sequence[Change]) -> bytes:
        prose = Prose(Document(source, markup="html"), draft.document(), draft.pieces)
        placed = filter(None, (spelt(prose, change) for change in changes))
        return encoded(applied(source, placed), saved)

    return Chunk(draft, put_back)


def _web_archive(data: bytes) -> Chunk | None:
    message = email.message_from_bytes(data, policy=email.policy.default)
    pages = (part for part in message.walk() if part.get_content_type() == "text/html")
    part: MIMEPart | None = next(pages, None)
    if part is None or not isinstance(content := part.get_payload(decode=True), bytes):
        return None
    page = _page(content, declared_encoding(content))

    def put_back(changes: Sequence[Change]) -> bytes:
        del part["Content-Transfer-Encoding"]
        part["Content-Transfer-Encoding"] = "quoted-printable"
        part.set_payload(quopri.encodestring(page.put_back(changes)).decode())
        return message.as_bytes(policy=email.policy.SMTP.clone(refold_source="none"))

    return Chunk(page.draft, put_back)


def _text(data: bytes) -> Chunk:
    source, saved = decoded(data)
    draft = Draft()
    for line in re.finditer(r"[^\r\n]+", source):
        draft.begin()
        draft.copy(line[0], line.start())

    def put_back(changes: Sequence[Change]) -> bytes:
        text = draft.document().text
        found = filter(None, (located(text, draft.pieces, change) for change in changes))
        placed = (Change(own[0].source_start, own[-1].source_end, new) for own, new in found)
        return encoded(applied(source, placed), saved)

    return Chunk(draft, put_back)
