"""Formats whose document is spread over several files of one name."""

from pathlib import Path

_SUFFIXES = {
    ".ann": (".txt",),
    ".entities": (".txt", ".tokens", ".book", ".quotes", ".supersense", ".book.html"),
}


def companions(path: Path) -> list[Path]:
    """The files that belong with this one, such as a brat file's text. They may not exist."""
    suffixes = _SUFFIXES.get(path.suffix.lower(), ())
    return [path.with_suffix(case) for suffix in suffixes for case in (suffix, suffix.upper())]


def companion(path: Path | None, suffix: str) -> Path | None:
    """The file beside `path` that has its name and this suffix, in either case, if there is one."""
    names = [path.with_suffix(case) for case in (suffix, suffix.upper())] if path else []
    return next((name for name in names if name != path and name.is_file()), None)
