"""The zip archives of XML that DOCX and EPUB are."""

import io
import lzma
import posixpath
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile

from lxml import etree

from anaphora.model import InputError

Element = etree._Element

MOST_MEMBERS = 50_000
LARGEST_UNPACKED = 2_000_000_000
"""Bytes, of all the members."""
LARGEST_MARKUP = 100_000_000
"""Bytes, of the members that are parsed."""

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_UNLOCK = "Save a copy that has no password or copy protection."


class Archive:
    """An archive whose size has been checked. `kind` is what messages call it: `DOCX`."""

    def __init__(self, data: bytes, kind: str) -> None:
        self._kind = kind
        self._read = 0
        self._outermost = self
        if data.startswith(_COMPOUND_FILE):
            cause = "this is encrypted, or in the format of Word 97"
            raise InputError(cause, f"Save it as {kind} with no password.")
        with self._intact():
            self._zip = ZipFile(io.BytesIO(data))
        members = self._zip.infolist()
        self._names = {member.filename.lower(): member.filename for member in members}
        self._names |= {member.filename: member.filename for member in members}
        if any(member.flag_bits & 1 for member in members):
            raise self.encrypted()
        if len(members) > MOST_MEMBERS:
            raise InputError(f"this holds more than {MOST_MEMBERS:,} files", "Split it.")
        if sum(member.file_size for member in members) > LARGEST_UNPACKED:
            raise InputError(f"this unpacks to more than {LARGEST_UNPACKED:,} bytes", "Split it.")

    def inner(self, data: bytes) -> "Archive":
        """An archive within this one. What is read of it counts towards the same limit."""
        archive = Archive(data, self._kind)
        archive._outermost = self._outermost
        return archive

    def find(self, reference: str, base: str = "") -> str | None:
        """The member that a reference in the member `base` points to, if there is one."""
        for written in (unquote(reference.partition("#")[0]), reference):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(base), written)).lstrip("/")
            if found := self._names.get(name) or self._names.get(name.lower()):
                return found
        return None

    def need(self, reference: str, base: str = "") -> str:
        """As `find`, for a member without which the document is damaged."""
        if name := self.find(reference, base):
            return name
        raise self.damaged(f"it lacks {reference}")

    def read(self, name: str) -> bytes:
        """The content of a member that is to be parsed."""
        size = self._zip.getinfo(name).file_size
        self._outermost._read += size
        if self._outermost._read > LARGEST_MARKUP:
            cause = f"its text unpacks to more than {LARGEST_MARKUP:,} bytes of markup"
            raise InputError(cause, "Split it.")
        return self._content(name)

    def xml(self, name: str, lenient: bool = False) -> Element:
        """A member's root element. No entity is expanded, and nothing is fetched."""
        parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=lenient)
        try:
            root = etree.fromstring(self.read(name).lstrip(), parser)
        except etree.XMLSyntaxError as error:
            raise self.damaged(f"{name}, line {error.lineno}, is not well-formed XML") from None
        if root is None:
            raise self.damaged(f"{name} is not XML")
        return root

    def rebuilt(self, changed: Mapping[str, bytes]) -> bytes:
        """The archive with new content for some members. All keep their order and compression."""
        buffer = io.BytesIO()
        with ZipFile(buffer, "w") as archive:
            for member in self._zip.infolist():
                name = member.filename
                archive.writestr(copy(member), changed.get(name) or self._content(name))
        return buffer.getvalue()

    def damaged(self, reason: str) -> InputError:
        """The error for an archive that cannot be read."""
        remedy = "Get the file again, or save it again from the program that made it."
        return InputError(f"this is damaged, or is no {self._kind} file: {reason}", remedy)

    def encrypted(self) -> InputError:
        """The error for an archive that is locked."""
        return InputError(f"this {self._kind} file is encrypted", _UNLOCK)

    def _content(self, name: str) -> bytes:
        # No more is unpacked than the member declares.
        with self._intact(), self._zip.open(name) as member:
            return member.read(self._zip.getinfo(name).file_size + 1)

    @contextmanager
    def _intact(self) -> Iterator[None]:
        try:
            yield
        except (BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError) as error:
            raise self.damaged(f"it is not a whole zip archive ({error})") from None
        except NotImplementedError as error:
            raise self.damaged(str(error)) from None
