"""Mail: its main fields and decoded text, with a turn for its writer and for each one quoted."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes, policy
from email.errors import MessageError
from email.headerregistry import Address
from email.message import EmailMessage, MIMEPart

from anaphora.documents.draft import Draft
from anaphora.documents.mail_body import Line, html_lines, plain_lines
from anaphora.model import AnaphoraError, InputError, Turn
from anaphora.people.speech.mail_headers import mail_header
from anaphora.text.decoding import decode

_FIELDS = ("From", "To", "Cc", "Date", "Subject")
_PADDED = re.compile(rb"(?i)(=|quoted-printable|base64)[ \t]++(?=\r?\n)")
_ADDRESS = re.compile(r"<\s*(?:mailto:)?([^<>\s]+@[^<>\s]+?)\s*[<>]")
_AFTER_DATE = re.compile(r".*\d(?:\s?[AaPp]\.?[Mm]\b\.?)?(?: [A-Z]{3,4}\b)?[,)]?\s+")
_NAME = re.compile(r"[^\W\d_a-z][\w.'’-]*(?: (?:[a-z]{2,3} ){0,2}[^\W\d_a-z][\w.'’-]*){0,4}")
_LONGEST_ATTRIBUTION = 300


def extract(data: bytes) -> Draft:
    """The prose of a message, and of those that it forwards. Other attachments are left out."""
    draft = Draft(shows_code=True)
    data = data if b"\n" in data else data.replace(b"\r", b"\n")
    # Spaces that transport added would hide an encoding's name and its soft line breaks.
    data = _PADDED.sub(rb"\1", data)
    try:
        message = message_from_bytes(
            data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default
        )
        if not any(field in message for field in _FIELDS):
            raise InputError(
                "this has no header of a mail", "If it is plain text, pass --markup text."
            )
        parts = (part for part in message.walk() if part.get_content_type() == "message/rfc822")
        for own in (message, *(part.get_content() for part in parts)):
            _Message(draft, own).add()
    except (MessageError, RecursionError, ValueError, IndexError, AttributeError):
        # The standard parser lets the last three escape from malformed headers.
        remedy = "Save it again from the mail program."
        raise InputError("this mail is damaged, or too deeply nested", remedy) from None
    return draft


def _text(part: MIMEPart) -> str:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    # Mail programs say Latin-1 for what is Windows-1252, and some say nothing true.
    charset = part.get_content_charset("utf-8")
    with suppress(AnaphoraError):
        return decode(data, encoding="cp1252" if charset == "iso-8859-1" else charset)
    return decode(data)


def _name(address: Address) -> str:
    return " ".join(address.display_name.strip("'").split()) or address.addr_spec


def _written(address: Address) -> str:
    return f"{_name(address)} <{address.addr_spec}>" if address.display_name else _name(address)


class _Message:
    def __init__(self, draft: Draft, message: EmailMessage) -> None:
        self._draft, self._message = draft, message
        self._people: dict[str, tuple[Address, ...]] = {
            field: getattr(message[field], "addresses", ()) for field in ("From", "To", "Cc")
        }
        self._voices: dict[int, tuple[str, str | None]] = {}
        """The writer and addressee at each depth of quoting."""
        self._turn: Turn | None = None

    def add(self) -> None:
        draft, senders, recipients = self._draft, self._people["From"], self._people["To"]
        lines = self._lines()
        sole = _name(recipients[0]) if len(recipients) == 1 else ""
        self._voices[0] = _name(senders[0]) if senders else "", sole
        draft.begin_section()
        start = draft.length
        for field in _FIELDS:
            people = ", ".join(map(_written, self._people.get(field, ())))
            if value := people or " ".join(str(self._message[field] or "").split()):
                draft.begin("header")
                draft.add(f"{field}: {value}")
        self._open(0, start)
        draft.begin()
        self._body(lines)
        self._close()

    def _lines(self) -> list[Line]:
        if self._message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
            raise InputError("this mail is encrypted", "Save a decrypted copy.")
        return [line for part in _shown(self._message) for line in _part_lines(part)]

    def _body(self, lines: list[Line]) -> None:
        draft, depth, index = self._draft, 0, 0
        while index < len(lines):
            line, count = lines[index], 1
            if line.code:
                draft.skip_code(line.text)
            elif not line.text.strip():
                draft.begin()
            elif label := self._label(lines, index):
                count, depth, voice = label
                self._close()
                draft.begin_section()
                start = draft.length
                for own in lines[index : index + count]:
                    draft.begin("header")
                    draft.add_line("> " * own.depth, own.text.strip())
                self._voices = {d: v for d, v in self._voices.items() if d < depth} | {depth: voice}
                self._open(depth, start)
                draft.begin()
            else:
                if line.depth != depth:
                    depth = line.depth
                    self._close()
                    draft.begin()
                    self._open(depth, draft.length)
                draft.add_line("> " * depth, line.text.rstrip())
            index += count

    def _label(
        self, lines: list[Line], index: int
    ) -> tuple[int, int, tuple[str, str | None]] | None:
        """The lines that introduce another mail: their number, its depth and its two people."""
        line, ahead = lines[index], lines[index : index + 12]
        text = "".join(f"{own.text[:_LONGEST_ATTRIBUTION].strip()}\n" for own in ahead)
        if header := mail_header(text := text.replace("*", ""), 0):
            return text.count("\n", 0, header.body), line.depth, (header.speaker, header.addressee)
        # "On Monday at 9:14, Raj Mehta <raj@example.com> wrote:", which may be wrapped.
        dated = [bool(_AFTER_DATE.match(f"{own.text.partition('<')[0]} ")) for own in ahead[:2]]
        wrapped = dated == [True, False] and ahead[1].text.strip()
        count = 2 if wrapped and not line.text.rstrip().endswith(":") else 1
        words = " ".join(own.text.strip() for own in ahead[:count])
        quote = next((own for own in ahead[count:] if own.text.strip()), line)
        introduces = words.endswith(":") and quote.depth > line.depth
        if introduces and len(words) < _LONGEST_ATTRIBUTION and (writer := self._writer(words)):
            outer, addressee = self._voices.get(line.depth, ("", ""))
            return count, line.depth + 1, (writer, outer if addressee == writer else "")
        return None

    def _writer(self, words: str) -> str | None:
        address, date = _ADDRESS.search(words), _AFTER_DATE.match(words.partition("<")[0])
        for person in (person for people in self._people.values() for person in people):
            if _name(person) in words:
                return _name(person)
        rest = words[date.end() if date else 0 :].lstrip('"')
        name = _NAME.match(rest) if address or date or words.count(" ") < 4 else None
        # "You wrote:" and "Quoting:" name nobody.
        if name and (address or date or " " in name[0]):
            return name[0]
        return address[1] if address else None

    def _open(self, depth: int, start: int) -> None:
        speaker, addressee = self._voices.get(depth, ("", ""))
        self._turn = Turn(start, start, speaker, addressee, self._draft.length)

    def _close(self) -> None:
        if self._turn and self._turn.start < self._draft.length:
            self._draft.turns.append(self._turn._replace(end=self._draft.length))
        self._turn = None


def _shown(part: MIMEPart) -> Iterator[MIMEPart]:
    """The parts that make up a body. Apple Mail cuts it in two around an attachment."""
    if part.get_content_type() == "multipart/mixed":
        for inner in part.iter_parts():
            yield from _shown(inner)
    elif body := part.get_body(("plain", "html")):
        empty = not body.get_payload(decode=True) or not _text(body).strip()
        yield part.get_body(("html",)) or body if empty else body


def _part_lines(part: MIMEPart) -> list[Line]:
    if part.get_content_subtype() == "html":
        return [*html_lines(_text(part)), Line("")]
    flowed = str(part.get_param("format")).lower() == "flowed"
    tight = str(part.get_param("delsp")).lower() == "yes"
    return [*plain_lines(_text(part), flowed, tight), Line("")]
