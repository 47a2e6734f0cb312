"""Costly analyses kept on disk, where several processes can share them."""

import hashlib
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from anaphora.model import InputError, warn
from anaphora.store.files import write_atomically

_NONCE = 12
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
            value = _cipher(key).decrypt(stored[:_NONCE], stored[_NONCE:], None)
        except (OSError, ValueError, InvalidTag):
            return None
        with suppress(OSError):
            path.touch()
        return value

    def put(self, key: str, value: bytes) -> None:
        nonce = secrets.token_bytes(_NONCE)
        sealed = nonce + _cipher(key).encrypt(nonce, value, None)
        if self.limit is not None and len(sealed) > self.limit:
            return
        try:
            if self.limit is not None:
                self._shrink(self.limit - len(sealed))
            write_atomically(self._path(key), sealed)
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


def _cipher(key: str) -> AESGCM:
    # The file's name is the plain digest of the key, so this must be another.
    return AESGCM(hashlib.sha256(f"cipher {key}".encode()).digest())
