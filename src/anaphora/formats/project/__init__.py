"""The workbench's project: documents, layers of annotation and their history, in one SQLite file.

A layer is named on a command line as `project.db:LAYER`.
"""

from collections.abc import Iterator
from pathlib import Path

from anaphora.model import Annotated

DEFAULT_LAYER = "key"
SQLITE_HEADER = b"SQLite format 3\0"


def locate(path: Path | str) -> tuple[Path, str | None] | None:
    """The file and the layer that a path names, or None if it names no SQLite file."""
    if _is_sqlite(Path(path)):
        return Path(path), None
    file, _, layer = str(path).rpartition(":")
    if file and layer and _is_sqlite(Path(file)) and not Path(path).exists():
        return Path(file), layer
    return None


def read_project(path: Path | str, layer: str | None = None) -> Iterator[Annotated]:
    """Read one layer of a project as a corpus. The file is not changed.

    Args:
        path: The project file, which may end in `:LAYER`.
        layer: The layer's name; by default that in `path`, else `key`, or the only one.

    Returns:
        Each document that has the layer, with its mentions less the rejected ones.

    Raises:
        InputError: If the file is no project, or has no such layer.
    """
    from anaphora.formats.project.reading import read_layer

    file, named = locate(path) or (Path(path), None)
    return read_layer(file, layer or named)


def imported_format(path: Path | str) -> str | None:
    """The format that the layer at a path was imported from, if it was."""
    from anaphora.formats.project.reading import layer_format

    return layer_format(*locate(path) or (Path(path), None))


def _is_sqlite(path: Path) -> bool:
    try:
        # Reading from a pipe would take its first bytes away from the real reader.
        if not path.is_file():
            return False
        with path.open("rb") as stream:
            return stream.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    except OSError:
        return False
