"""Bytes to text, however the file was saved. Line ends and Unicode forms are left untouched."""

import codecs
import io
import os
from pathlib import Path
from typing import IO, TextIO

from anaphora.model import InputError, SettingsError
from anaphora.store.opening import open_bytes, refuse_container
from anaphora.store.opening import place_of as place_of

LARGEST_TEXT = 500_000_000
"""Bytes that are held at once: a file that is read whole, or one line of a streamed file."""
LARGEST_DETECTED = 100_000_000
"""Bytes. Detection holds the whole file, so a larger stream is UTF-8 unless the user says not."""

Place = str | os.PathLike[str] | None

_CHUNK = 1 << 20
_DETECTED = ["utf_8", "utf_16", "utf_32", "cp1252"]
_REMEDY = (
    "If it is text, name its encoding with --encoding, such as utf-16-le or mac-roman; "
    "if it is damaged, save it as UTF-8."
)


def decode(data: bytes, path: Place = None, encoding: str | None = None) -> str:
    """The text of some bytes, less a byte-order mark. The encoding is detected unless given."""
    return data.decode(encoding_of(data, path, encoding))


def encoding_of(data: bytes, path: Place = None, encoding: str | None = None) -> str:
    """Python's name for the encoding that `decode` reads these bytes in."""
    return _checked(io.BytesIO(data), _detected(data) if encoding is None else encoding, path)


def read_text(path: Path | str, encoding: str | None = None) -> str:
    """The whole text of a file, or of standard input for `-`."""
    with open_text(path, encoding) as stream:
        return read_whole(stream, place_of(path))


def read_whole(stream: TextIO, path: Place) -> str:
    """The rest of a stream, unless it is too large to hold."""
    if len(text := stream.read(LARGEST_TEXT + 1)) > LARGEST_TEXT:
        raise InputError(f"this is larger than {LARGEST_TEXT:,} characters", "Split it.", path)
    return text


def open_text(path: Path | str, encoding: str | None = None, *, peek: bool = False) -> TextIO:
    """A seekable stream over a file or `-`. `peek` leaves a pipe for next time."""
    stream = open_bytes(Path(path), peek)
    try:
        if encoding is None:
            size = stream.seek(0, os.SEEK_END)
            stream.seek(0)
            encoding = _detected(stream.read()) if size <= LARGEST_DETECTED else "utf-8"
        return io.TextIOWrapper(stream, _checked(stream, encoding, place_of(path)), newline="")
    except BaseException:
        stream.close()
        raise


def codec_for(encoding: str) -> str:
    """Python's name for the encoding that a user names. UTF-8 may begin with a byte-order mark."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        remedy = "Give one of Python's names, such as utf-8, utf-16-le, cp1252 or mac-roman."
        raise SettingsError(f"unknown encoding {encoding!r}", remedy) from None
    name = codecs.lookup(encoding).name
    return "utf-8-sig" if name == "utf-8" else name


def _detected(data: bytes) -> str:
    """The first of `_DETECTED` that fits. With none, reading it as UTF-8 names the bad line."""
    from charset_normalizer import from_bytes

    # Not `best()`, which takes some valid UTF-8 for Windows-1252.
    matches = from_bytes(data, cp_isolation=_DETECTED, preemptive_behaviour=False)
    return min((match.encoding for match in matches), key=_DETECTED.index, default="utf_8")


def _checked(stream: IO[bytes], encoding: str, path: Place) -> str:
    """The stream's encoding, once all of it is known to decode as text. It is left at its start."""
    binary = InputError("this is a binary file, not text", _REMEDY, path)
    stream.seek(0)
    refuse_container(stream.read(8), path)
    codec, line = codec_for(encoding), 1
    decoder = codecs.getincrementaldecoder(codec)()
    stream.seek(0)
    while True:
        chunk = stream.read(_CHUNK)
        try:
            text = decoder.decode(chunk, final=not chunk)
        except UnicodeError as error:
            if b"\0" in chunk and not codec.startswith(("utf-16", "utf-32")):
                raise binary from None
            line += getattr(error, "object", b"").count(b"\n", 0, getattr(error, "start", 0))
            cause = f"this line is not valid {codec.removesuffix('-sig').upper()}"
            raise InputError(cause, _REMEDY, path, line) from None
        if "\0" in text:
            raise binary
        if not chunk:
            stream.seek(0)
            return codec
        line += text.count("\n")
