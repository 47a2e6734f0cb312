"""Mail: its main fields and decoded text, with a turn for its writer and for each one quoted."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from email.errors import MessageError
from email.headerregistry import Address
from email.message import EmailMessage, MIMEPart
from typing import NamedTuple

from anaphora.documents.draft import Change, Draft
from anaphora.documents.mail_body import Line, html_lines, plain_lines
from anaphora.documents.mail_edits import edited
from anaphora.documents.mail_parts import MailFile, bodies
from anaphora.model import InputError, Turn, warn
from anaphora.people.speech.mail_headers import mail_header

_FIELDS = ("From", "To", "Cc", "Date", "Subject")
_ADDRESS = re.compile(r"<\s*(?:mailto:)?([^<>\s]+@[^<>\s]+?)\s*[<>]")
_AFTER_DATE = re.compile(r".*\d(?:\s?[AaPp]\.?[Mm]\b\.?)?(?: [A-Z]{3,4}\b)?[,)]?\s+")
_NAME = re.compile(r"[^\W\d_a-z][\w.'’-]*(?: (?:[a-z]{2,3} ){0,2}[^\W\d_a-z][\w.'’-]*){0,4}")
_LONGEST_ATTRIBUTION = 300


class _Body(NamedTuple):
    """The prose `start:end`, and the parts that are versions of it."""

    start: int
    end: int
    parts: list[MIMEPart]


def extract(data: bytes) -> Draft:
    """The prose of a message, and of those that it forwards. Other attachments are left out."""
    with _refusing_damage():
        return _read(MailFile(data))[0]


def put_back(data: bytes, changes: Sequence[Change]) -> bytes:
    """The message with changes to its text parts, plain and HTML. All else stays byte for byte."""
    with _refusing_damage():
        file = MailFile(data)
        draft, found = _read(file)
        text = draft.document().text
        texts: dict[int, str] = {}
        for start, end, parts in found:
            inside = changes[bisect_left(changes, (start,)) : bisect_left(changes, (end,))]
            own = [Change(c.start - start, c.end - start, c.text) for c in inside]
            for subtype in ("plain", "html") if own else ():
                version = [part for part in parts if part.get_content_subtype() == subtype]
                old = [file.text(part) for part in version]
                new, lost = edited(text[start:end], own, old, subtype == "html")
                texts |= {id(p): b for p, a, b in zip(version, old, new, strict=True) if a != b}
                if lost and any(map(str.strip, old)):
                    warn(f"a mail's {subtype} version has other words, and lacks {lost} edits.")
        if texts and any(part.get_content_subtype() == "signed" for part in file.message.walk()):
            warn("a mail is signed, and its signature will not match the rewritten text.")
        return file.with_texts(texts)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (MessageError, RecursionError, ValueError, IndexError, AttributeError):
        # The standard parser lets the last three escape from malformed headers.
        remedy = "Save it again from the mail program."
        raise InputError("this mail is damaged, or too deeply nested", remedy) from None


def _read(file: MailFile) -> tuple[Draft, list[_Body]]:
    draft, message = Draft(shows_code=True), file.message
    if not any(field in message for field in _FIELDS):
        raise InputError("this has no header of a mail", "If it is plain text, pass --markup text.")
    forwarded = (
        p.get_content() for p in message.walk() if p.get_content_type() == "message/rfc822"
    )
    found = [body for own in (message, *forwarded) for body in _Message(draft, own, file).add()]
    read = {id(part) for body in found for part in body.parts}
    for part in message.walk():
        worded = part.get_content_maintype() in ("text", "application")
        if worded and id(part) not in read and "signature" not in part.get_content_subtype():
            draft.leave_out("attachments")
    return draft, found


def _name(address: Address) -> str:
    return " ".join(address.display_name.strip("'").split()) or address.addr_spec


def _written(address: Address) -> str:
    return f"{_name(address)} <{address.addr_spec}>" if address.display_name else _name(address)


class _Message:
    def __init__(self, draft: Draft, message: EmailMessage, file: MailFile) -> None:
        self._draft, self._message, self._file = draft, message, file
        self._people: dict[str, tuple[Address, ...]] = {
            field: getattr(message[field], "addresses", ()) for field in ("From", "To", "Cc")
        }
        self._voices: dict[int, tuple[str, str | None]] = {}
        """The writer and addressee at each depth of quoting."""
        self._turn: Turn | None = None
        self._depth = 0

    def add(self) -> Iterator[_Body]:
        """Add the message to the draft, and tell where each stretch of its text then is."""
        draft, senders, recipients = self._draft, self._people["From"], self._people["To"]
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
        for parts in bodies(self._message):
            start = draft.length
            self._body(self._lines(parts))
            yield _Body(start, draft.length, parts)
        self._close()

    def _lines(self, parts: list[MIMEPart]) -> list[Line]:
        """The lines of the plain version, or else of the one in HTML."""
        texts = [(part, self._file.text(part)) for part in parts]
        plain = [own for own in texts if own[0].get_content_subtype() == "plain" and own[1].strip()]
        return [line for own in plain or texts for line in _part_lines(*own, self._draft)]

    def _body(self, lines: list[Line]) -> None:
        draft, depth, index = self._draft, self._depth, 0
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
        self._depth = depth

    def _label(
        self, lines: list[Line], index: int
    ) -> tuple[int, int, tuple[str, str | None]] | None:
        """The lines that introduce another mail: their number, its depth and its two people."""
        line, ahead = lines[index], lines[index : index + 12]
        text = "".join(f"{own.text[:_LONGEST_ATTRIBUTION].strip()}\n" for own in ahead)
        if header := mail_header(text, 0):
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


def _part_lines(part: MIMEPart, text: str, draft: Draft) -> list[Line]:
    if part.get_content_subtype() == "html":
        return [*html_lines(text, draft), Line("")]
    flowed = str(part.get_param("format")).lower() == "flowed"
    tight = str(part.get_param("delsp")).lower() == "yes"
    return [*plain_lines(text, flowed, tight), Line("")]
