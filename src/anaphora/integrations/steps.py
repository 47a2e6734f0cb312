"""What the steps for LangChain, LlamaIndex and Haystack share."""

import json
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from anaphora.api.resolver import Resolver
from anaphora.api.result import Result
from anaphora.documents import markup_for_suffix
from anaphora.model import LanguageError, Mention, warn
from anaphora.rewriting import Rewritten
from anaphora.rewriting.chunks import Finder, Place

ORIGINAL, EDITS = "anaphora_original", "anaphora_edits"
"""Keys of a chunk's metadata. The edits are a string of JSON, as many stores take no lists."""
ENTITIES = "anaphora_entities"
"""Its key for the ids in an index, which are a list so that a store can filter on them."""

_FILE_KEYS = ("source", "file_path", "file_name")


class Chunk(NamedTuple):
    """A chunk with names for its pronouns, and the metadata to add to it."""

    text: str
    metadata: dict[str, Any]
    start: int | None = None
    """Where the original text has it, if that was found."""
    whole: Rewritten | None = None
    """All of that text, rewritten."""

    def moved(self, offset: int, before: bool = False) -> int:
        """An offset from the chunk's start, or `before` it, as it is in the rewritten text."""
        if self.whole is None or self.start is None:
            return offset
        other = self.start - offset if before else self.start + offset
        if not 0 <= other <= len(self.whole.original):
            return offset
        return abs(self.whole.to_rewritten(other) - self.whole.to_rewritten(self.start))


@lru_cache(maxsize=8)
def resolver(language: str | None, model: str | None) -> Resolver:
    """A resolver that steps share, so that they hold only settings and can be serialised."""
    return Resolver(language=language, model=model)


def markup_of(splitter: object, metadata: Mapping[str, Any]) -> str | None:
    """`markdown` if the splitter or the file's name says so. Loaders strip other markup."""
    suffixes = (markup_for_suffix(str(metadata.get(key, ""))) for key in _FILE_KEYS)
    return "markdown" if "Markdown" in type(splitter).__name__ or "markdown" in suffixes else None


Linked = Mapping[tuple[str, str | None], tuple[Result, Mapping[Mention, str]]]
"""By text and markup: its result, and its mentions' ids in an index."""


def linked(
    path: str | None, resolver: Resolver, texts: Iterable[tuple[str, str | None]]
) -> Linked | None:
    """Add texts to the index at `path`, if there is one, all before any is given its ids."""
    if path is None:
        return None
    from anaphora.api.index import Index

    with Index(path) as index:
        results = {}
        for text, markup in texts:
            with suppress(LanguageError):  # `named_chunks` tells of it.
                results[text, markup] = resolver.resolve(text, markup=markup)
        index._add_unknown(results.values())
        return {key: (result, index.identify(result)) for key, result in results.items()}


def named_chunks(
    resolver: Resolver,
    text: str,
    pieces: Sequence[str],
    markup: str | None,
    min_confidence: float | None,
    known: Linked | None = None,
) -> list[Chunk]:
    """Resolve a text once, and name in each of its pieces the entities that it lacks."""
    finder, places = Finder(text), []
    for piece in pieces:
        # A hierarchical splitter goes through the text once for each size of chunk.
        if (place := finder.find(piece)) is None:
            finder.rewind()
        places.append(place or finder.find(piece))
    if lost := places.count(None):
        warn(f"the splitter changed the words of {lost} chunk(s), which are left as they are.")
    spans = [place.span for place in places if place]
    result, ids = (known or {}).get((text, markup), (None, {}))
    try:
        result = result or resolver.resolve(text, markup=markup)
        whole = result.rewrite(min_confidence=min_confidence, chunks=spans or [(0, 0)])
    except LanguageError as error:
        warn(f"a document is split with no edits: {error.cause}.")
        whole = Rewritten(text, ())
    whole = _uncut(whole, sorted(offset for span in spans for offset in span))
    chunks = [_chunk(piece, place, whole) for piece, place in zip(pieces, places, strict=True)]
    starts = sorted((mention.start, id) for mention, id in ids.items())
    for chunk, place in zip(chunks, places, strict=True) if known is not None else ():
        first, stop = (bisect_left(starts, (at,)) for at in (place.span if place else (0, 0)))
        chunk.metadata[ENTITIES] = [*dict.fromkeys(id for _, id in starts[first:stop])]
    return chunks


def _uncut(whole: Rewritten, cuts: list[int]) -> Rewritten:
    """Less each edit that a chunk's edge cuts, so that chunks which overlap still agree."""
    kept, lost = [], 0
    for edit in whole.edits:
        if bisect_left(cuts, edit.start + 1) < bisect_left(cuts, edit.end):
            lost += len(edit.replacement) - len(edit.original)
        else:
            kept.append(replace(edit, new_start=edit.new_start - lost, new_end=edit.new_end - lost))
    return Rewritten(whole.original, kept)


def _chunk(piece: str, place: Place | None, whole: Rewritten) -> Chunk:
    text, done, edits = "", 0, []
    first, stop = (
        bisect_left(whole.edits, offset, key=attrgetter("start"))
        for offset in (place.span if place else (0, 0))
    )
    for edit in whole.edits[first:stop]:
        if span := place and place.in_chunk(edit.start, edit.end):
            start, end = span
            text += piece[done:start]
            edits.append(
                {
                    "start": start,
                    "end": end,
                    "original": piece[start:end],
                    "new_start": len(text),
                    "new_end": len(text) + len(edit.replacement),
                    "replacement": edit.replacement,
                    "confidence": edit.confidence,
                }
            )
            text, done = text + edit.replacement, end
    metadata = {ORIGINAL: piece, EDITS: json.dumps(edits)}
    return Chunk(text + piece[done:], metadata, place.span[0] if place else None, whole)
