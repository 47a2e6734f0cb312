"""The order in which a folder's files are read as a book."""

import re
from collections.abc import Sequence
from pathlib import Path

from anaphora.cast.headings import number_of
from anaphora.cast.words import pooled
from anaphora.text.spelling import folded

_PIECE = re.compile(r"\d{1,18}|[^\W\d_]+")
_DIVISIONS = {word.rstrip(".") for key in ("chapters", "parts") for word in pooled(key, "book")}


def in_reading_order(files: Sequence[Path], folder: Path) -> list[Path]:
    """Sort files by name: 2 before 10, V before IX, a prologue first and an epilogue last."""
    names = {
        file: [_PIECE.findall(folded(n)) for n in file.relative_to(folder).with_suffix("").parts]
        for file in files
    }
    # Among part-b and part-c, the c is no hundred.
    lettered = any(words[-1:] == ["b"] for name in names.values() for words in name)
    return sorted(files, key=lambda file: [_key(words, lettered) for words in names[file]])


def _key(words: list[str], lettered: bool) -> list[tuple[int, int, str]]:
    key = []
    for before, word in zip(["", *words], words, strict=False):
        counts = (len(words) == 1 or before in _DIVISIONS) and not (lettered and len(word) == 1)
        number = int(word) if word.isdecimal() else number_of(word) if counts else None
        if number is not None:
            key.append((1, number, ""))
        elif word in pooled("openings", "book"):
            key.append((0, 0, word))
        else:
            key.append((3 if word in pooled("closings", "book") else 2, 0, word))
    return key
