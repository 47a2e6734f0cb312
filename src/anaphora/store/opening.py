"""Files, pipes and standard input as streams of bytes that can be read more than once."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import IO

from anaphora.model import InputError, SetupError

PARQUET = b"PAR1\x15"
"""Its mark, and the first byte of any header that follows."""

_CONTAINERS = {
    PARQUET: ("a Parquet file", "To resolve one of its columns, pass --text-field NAME."),
    b"%PDF-": ("a PDF file", "Name it .pdf, or pass --markup pdf."),
    b"PK\x03\x04": (
        "a zip archive or an office document",
        "Unpack it, or pass --markup docx or --markup epub.",
    ),
    b"\x1f\x8b": ("a gzip archive", "Unpack it first."),
    b"{\\rtf": ("an RTF file", "Save it as plain text."),
}
_peeked: dict[object, IO[bytes]] = {}


def place_of(path: Path | str) -> str:
    """How messages name an input."""
    return "standard input" if str(path) == "-" else str(path)


def refuse_container(head: bytes, path: str | os.PathLike[str] | None) -> None:
    """Name the kind of a file that begins like an archive or a word processor's document."""
    for magic, (kind, remedy) in _CONTAINERS.items():
        if head.startswith(magic):
            raise InputError(f"this is {kind}, not text", remedy, path)


def open_bytes(path: Path, peek: bool) -> IO[bytes]:
    """Open a file, or a copy of a pipe or `-`. With `peek`, the next call gets that copy again."""
    standard = str(path) == "-"
    try:
        if not standard and path.is_dir():
            os.listdir(path)  # A folder that cannot be listed says so.
            raise InputError("this is a folder", "Name a file.", path)
        if not standard and path.is_file():
            return path.open("rb")
        key = sys.stdin if standard else path
        if key in _peeked:
            spool = _peeked.pop(key)
        elif standard and sys.stdin is None:
            raise InputError("it is closed", "Name a file.", place_of(path))
        elif standard:
            spool = _spool(sys.stdin.buffer, path)
        else:
            with path.open("rb") as pipe:
                spool = _spool(pipe, path)
    except FileNotFoundError:
        raise InputError("no such file or folder", "Check the path.", path) from None
    except OSError as error:
        remedy = "Check the path and its permissions."
        raise InputError(f"cannot read this ({error.strerror})", remedy, path) from None
    if not peek:
        return spool
    _peeked[key] = spool
    return os.fdopen(os.dup(spool.fileno()), "rb")


def _spool(pipe: IO[bytes], path: Path) -> IO[bytes]:
    try:
        spool = tempfile.TemporaryFile()  # noqa: SIM115
        shutil.copyfileobj(pipe, spool)
        spool.flush()
    except OSError as error:
        # No InputError, which a run reports and passes over: what was read from the pipe is gone.
        cause = f"cannot copy this to the temporary folder ({error.strerror})"
        raise SetupError(cause, "Free some space there, or set TMPDIR.", place_of(path)) from None
    return spool
