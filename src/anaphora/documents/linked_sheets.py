"""The style sheets that lie beside a page on disk."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from anaphora.documents import html

LARGEST_SHEET = 10_000_000
"""Bytes."""


def sheets_beside(page: Path, source: str) -> dict[str, bytes]:
    """The `.css` files that the page `source` reaches by relative addresses, by those addresses."""
    found: dict[str, bytes] = {}

    def load(address: str) -> bytes | None:
        with suppress(OSError, ValueError):
            parts = urlsplit(address)
            relative = Path(unquote(parts.path))
            if not (parts.scheme or parts.netloc or relative.anchor) and relative.suffix == ".css":
                file = page.parent / relative
                if file.is_file() and file.stat().st_size <= LARGEST_SHEET:
                    found[address] = file.read_bytes()
        return found.get(address)

    html.load_sheets(source, load)
    return found
