"""Where parsers and engines may keep their work."""

from typing import Protocol


class Cache(Protocol):
    """A store for costly analyses. A key must cover the content and every version behind it."""

    def get(self, key: str) -> bytes | None: ...

    def put(self, key: str, value: bytes) -> None: ...
