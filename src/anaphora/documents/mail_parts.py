"""The MIME parts of a mail: which hold its text, how they are encoded, and where they lie."""

import base64
import codecs
import quopri
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart

from anaphora.documents.saved import Saved, decoded, encoded
from anaphora.model import AnaphoraError, InputError, Span

_TRANSFER = "Content-Transfer-Encoding"
_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s*")
_PADDED = re.compile(rb"=[ \t]++(?=\r?\n)")
"""Spaces that transport added would hide a soft line break."""


class MailFile:
    """A saved mail. `with_texts` changes the bytes of some text parts, and no others."""

    def __init__(self, data: bytes) -> None:
        self._wide: Saved | None = None
        if data.startswith(_WIDE):  # An editor has saved all of it as UTF-16.
            text, self._wide = decoded(data)
            data = text.encode()
        self._bare_returns = b"\n" not in data
        self._data = data.replace(b"\r", b"\n") if self._bare_returns else data
        opening = _OPENING.match(self._data)
        own = self._data[opening.end() if opening else 0 :]
        self.message: EmailMessage = message_from_bytes(own, policy=policy.default)

    def text(self, part: MIMEPart) -> str:
        """The decoded content of a text part."""
        return self._decoded(part)[0]

    def with_texts(self, texts: Mapping[int, str]) -> bytes:
        """The file with new content for some text parts, which are given by their `id()`."""
        data, pieces, done = self._data, [], 0
        for part, fields, (start, end) in self._places():
            if id(part) not in texts:
                continue
            newline = b"\r\n" if data.endswith(b"\r\n", 0, start) else b"\n"
            body, changed = self._encoded(part, texts[id(part)], newline)
            for name, span in fields:
                if name.lower() in map(str.lower, changed):
                    pieces.append(data[done : span[0]])
                    done = span[1]
            last = fields[-1][1][1] if fields else start - len(newline)
            folding = policy.default.clone(linesep=newline.decode())
            added = b"".join(folding.fold_binary(*field) for field in changed.items())
            pieces += [data[done:last], added, data[last:start], body]
            done = end
        data = b"".join([*pieces, data[done:]])
        data = data.replace(b"\n", b"\r") if self._bare_returns else data
        return encoded(data.decode(), self._wide) if self._wide else data

    def _decoded(self, part: MIMEPart) -> tuple[str, Saved]:
        data, transfer = _raw(part), _transfer(part)
        if transfer not in ("", "7bit", "8bit", "binary"):
            bare = MIMEPart()
            bare[_TRANSFER] = transfer
            bare.set_payload(_PADDED.sub(b"=", data))
            content = bare.get_payload(decode=True)
            assert isinstance(content, bytes)
            data = content
        elif self._wide:
            return data.decode(), Saved()
        # Mail programs say Latin-1 for what is Windows-1252, and some say nothing true.
        charset = part.get_content_charset("utf-8")
        with suppress(AnaphoraError):
            return decoded(data, "cp1252" if charset == "iso-8859-1" else charset)
        return decoded(data)

    def _encoded(self, part: MIMEPart, text: str, newline: bytes) -> tuple[bytes, dict[str, str]]:
        """A part's new body, and the fields that must change with it."""
        (_, saved), old, transfer = self._decoded(part), _raw(part), _transfer(part)
        fields = {}
        try:
            charset = saved.encoding if "charset" in str(part["Content-Type"]).lower() else "ascii"
            data = saved.mark + text.encode(charset if old.isascii() else saved.encoding)
        except UnicodeEncodeError:
            # A name from the header may have a letter that the part's charset lacks.
            data, typed = text.encode(), copy(part)
            del typed[_TRANSFER]  # This gives the copy a list of fields of its own.
            typed.set_param("charset", "utf-8")
            fields["Content-Type"] = str(typed["Content-Type"])
            if part is self.message and "MIME-Version" not in part:
                fields["MIME-Version"] = "1.0"
        if transfer == "quoted-printable":
            data = quopri.encodestring(data.replace(b"\r\n", b"\n")).replace(b"\n", newline)
        elif transfer not in ("", "7bit", "8bit", "binary"):
            lines = base64.encodebytes(data).rstrip().replace(b"\n", newline)
            data = lines + old[len(old.rstrip()) :]
            fields |= {} if transfer == "base64" else {_TRANSFER: "base64"}
        elif transfer in ("", "7bit") and old.isascii() and not data.isascii():
            fields[_TRANSFER] = "8bit"
        return data, fields

    def _places(self) -> Iterator[tuple[MIMEPart, list[tuple[str, Span]], Span]]:
        """Each part that holds no other, with the lines of its fields and the bytes of its body."""
        data, at = self._data, 0
        for part in self.message.walk():
            fields = []
            for name, value in part.raw_items():
                start = data.index(f"{name}:".encode(errors="surrogateescape"), at)
                written = str(value).encode(errors="surrogateescape")
                at = data.index(written, start + len(name) + 1) + len(written)
                at = data.find(b"\n", at) + 1 or len(data)
                fields.append((name, (start, at)))
            if not part.is_multipart():
                start = data.index(body := _raw(part), at)
                at = start + len(body)
                yield part, fields, (start, at)


def _transfer(part: MIMEPart) -> str:
    return str(part.get(_TRANSFER, "")).strip().lower()


def _raw(part: MIMEPart) -> bytes:
    """A part's body as the file has it."""
    bare = copy(part)
    del bare[_TRANSFER]
    body = bare.get_payload(decode=True)
    return body if isinstance(body, bytes) else b""


def bodies(part: MIMEPart) -> Iterator[list[MIMEPart]]:
    """The stretches of a mail's text in order, each with the parts that are versions of it.

    There are several where Apple Mail cuts the text in two around an attachment.
    """
    subtype = part.get_content_subtype()
    if subtype in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise InputError("this mail is encrypted", "Save a decrypted copy.")
    if part.is_attachment():
        return
    if part.get_content_maintype() != "multipart":
        if part.get_content_type() in ("text/plain", "text/html"):
            yield [part]
    elif subtype == "alternative":
        yield [text for inner in part.iter_parts() for body in bodies(inner) for text in body]
    else:
        inner = list(part.iter_parts())
        if subtype == "related":  # The others are what the first, or the named one, embeds.
            inner = [p for p in inner if p["Content-ID"] == (part.get_param("start") or "")] + inner
        for own in inner[: 1 if subtype == "related" else None]:
            yield from bodies(own)
