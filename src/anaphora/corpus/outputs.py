"""Outcomes put together as a stream, a file or a folder."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from anaphora.corpus.journal import Content, Outcome
from anaphora.corpus.products import Shape
from anaphora.formats import file_path, file_stem
from anaphora.model import warn


def pieces(outcomes: Iterable[Outcome], shape: Shape) -> Iterator[Content]:
    """The content of one file, as the outcomes come. There is none if all of them failed."""
    before, written, failed = shape.head, False, False
    for outcome in outcomes:
        failed |= outcome.error is not None
        for content in outcome.files.values():
            if isinstance(content, bytes):
                yield content  # It is alone in its file.
            else:
                yield before + content
                before = "\n" * (1 if content.endswith("\n") else 2) * shape.spaced + shape.between
            written = True
    if written or not failed:
        yield shape.tail if written else shape.head + shape.tail


def files(outcomes: Iterable[Outcome], shape: Shape) -> Iterator[tuple[str, Content]]:
    """The name and content of each file in a folder with one document a file.

    Subfolders are kept. Texts also keep their very names, so that links between them hold.
    """
    head, tail = ("", "") if shape.single else (shape.head, shape.tail)
    stems: set[str] = set()
    for outcome in outcomes:
        first = next(iter(outcome.files), None)
        if first is None:
            continue
        if shape.name == "text":
            stem = _unused(file_path(outcome.id, _same_name), stems, first)
        else:
            stem = _unused(file_path(outcome.id), stems)
        for suffix, content in outcome.files.items():
            yield stem + suffix, content if isinstance(content, bytes) else head + content + tail


def _same_name(name: str) -> str:
    """A part of a path as it was, unless it could lead out of the folder."""
    return file_stem(name) if re.search(r"[\x00-\x1f\\:]|.{200}", name) else name


def _unused(stem: str, stems: set[str], suffix: str = "") -> str:
    # Some file systems take Emma and emma for one name.
    variants = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    free = next(variant for variant in variants if (variant + suffix).casefold() not in stems)
    if free != stem:
        warn(f"several documents are named {stem}; one is written as {free}.")
    stems.add((free + suffix).casefold())
    return free
