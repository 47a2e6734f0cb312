"""Folders of documents, such as a manual or a saved site."""

from collections.abc import Sequence
from pathlib import Path

from anaphora.documents.kinds import markup_for_suffix
from anaphora.documents.unread import CODE, unread_markup_for_suffix
from anaphora.model import warn

_ASSETS = frozenset(
    ".png .jpg .jpeg .gif .webp .svg .ico .bmp .tif .tiff .avif .mp3 .mp4 .m4a .wav .webm .mkv "
    ".mov .woff .woff2 .ttf .otf .eot .map".split()
)
_FRONT_PAGES = {"markdown": "README.md", "rst": "README.rst"}


def documents_in(folder: Path, files: Sequence[Path]) -> list[Path]:
    """The files to read of those found in a folder.

    Where most are documents, their pictures, styles and scripts are passed over, and a
    `README.md` or `README.rst` is one of the pages.
    """
    texts = [file for file in files if not _is_asset(file)]
    kinds = [markup_for_suffix(file) for file in texts]
    if 2 * kinds.count(None) >= len(kinds):
        return list(files)
    if assets := len(files) - len(texts):
        warn(f"{folder}: {assets:,} of its files are pictures, scripts or the like, and go unread.")
    for name in (name for kind, name in _FRONT_PAGES.items() if kind in kinds):
        pages = (page for page in folder.rglob(name) if page.is_file())
        texts += [p for p in pages if not any(n[0] == "." for n in p.relative_to(folder).parts)]
    return sorted(texts, key=lambda file: file.parts)


def _is_asset(file: Path) -> bool:
    # Word keeps a lock file beside each open document.
    lock = file.name.startswith("~$")
    return lock or file.suffix.lower() in _ASSETS or unread_markup_for_suffix(file) in CODE
