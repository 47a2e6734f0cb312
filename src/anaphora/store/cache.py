"""Costly analyses kept on disk, where several processes can share them."""

import hashlib
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from anaphora.model import InputError, warn
from anaphora.store.files import write_atomically

_CHECKSUM, _NONCE = hashlib.sha256().digest_size, 16
_ENTRIES = f"{'[0-9a-f]' * 2}/{'[0-9a-f]' * 62}"


@dataclass(frozen=True)
class DiskCache:
    """A file per key. The folder may be deleted at any time; a damaged entry is a miss.

    An entry is encrypted with its key, which is not stored. A key covers the text that was
    analysed, so only someone who has that text can read the entry.
    """

    folder: Path
    limit: int | None = None
    """Bytes. Past it, the entries that were used longest ago are deleted."""

    def get(self, key: str) -> bytes | None:
        path = self._path(key)
        try:
            stored = path.read_bytes()
        except OSError:
            return None
        with suppress(OSError):
            path.touch()
        opened = _crypted(stored[_NONCE:], key, stored[:_NONCE])
        checksum, value = opened[:_CHECKSUM], opened[_CHECKSUM:]
        return value if hashlib.sha256(value).digest() == checksum else None

    def put(self, key: str, value: bytes) -> None:
        size = _NONCE + _CHECKSUM + len(value)
        if self.limit is not None and size > self.limit:
            return
        nonce = secrets.token_bytes(_NONCE)
        try:
            if self.limit is not None:
                self._shrink(self.limit - size)
            sealed = _crypted(hashlib.sha256(value).digest() + value, key, nonce)
            write_atomically(self._path(key), nonce + sealed)
        except (InputError, OSError):
            warn(f"cannot write to the cache in {self.folder}; analyses will be made again.")

    def _path(self, key: str) -> Path:
        name = hashlib.sha256(key.encode()).hexdigest()
        return self.folder / name[:2] / name[2:]

    def _shrink(self, room: int) -> None:
        entries = []
        for path in self.folder.glob(_ENTRIES):
            with suppress(FileNotFoundError):  # Another process may be shrinking it too.
                status = path.stat()
                entries.append((status.st_mtime_ns, status.st_size, path))
        for _, size, path in sorted(entries, reverse=True):
            if (room := room - size) < 0:
                path.unlink(missing_ok=True)


def _crypted(content: bytes, key: str, nonce: bytes) -> bytes:
    """SHAKE256 as a stream cipher, which is its own inverse."""
    stream = hashlib.shake_256(nonce + key.encode()).digest(len(content))
    return (np.frombuffer(content, np.uint8) ^ np.frombuffer(stream, np.uint8)).tobytes()
