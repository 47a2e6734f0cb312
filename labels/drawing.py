"""Passages and items drawn at random from the held-out documents, for the benchmark."""

import random
from collections.abc import Iterator
from functools import cache
from typing import Any

from anaphora.analysis.pipelines import pipeline_path
from anaphora.model import Span
from labels.passages import cut, masked, pronouns, shingles
from labels.texts import HALVES, Passage, held_out, raw_texts

PRONOUNS = {
    "calls": 75,
    "chats": 85,
    "clinical": 85,
    "docs": 75,
    "encyclopedia": 90,
    "forum": 90,
    "legal": 80,
    "meetings": 80,
    "news": 95,
    "policies": 30,
    "science": 40,
}
"""How many to draw for each half. Genres that have few get fewer."""
DESCRIPTIONS = 24
"""For each genre and half."""
_PIECE, _PIECES = 55, 3
"""Items come from so many pieces of so many words. One more piece before them is context."""


def draw(genre: str, half: str) -> Iterator[dict[str, Any]]:
    """Records of passages, with `spans`: all their pronouns, and some of their descriptions."""
    generator = random.Random(f"{genre} {half}")
    passages = list(_passages(genre, half))
    generator.shuffle(passages)
    drawn, count = [], 0
    for passage, focus in passages:
        spans = [span for span in pronouns(passage.text) if span[0] >= focus]
        if spans and count < PRONOUNS[genre] and not _is_copied(passage):
            drawn.append((passage, focus, spans))
            count += len(spans)
    pool = [
        (spans, span)
        for passage, focus, spans in drawn
        for span in descriptions(passage.text)
        if span[0] >= focus and not any(span[0] <= start < span[1] for start, _ in spans)
    ]
    for spans, span in generator.sample(pool, min(len(pool), DESCRIPTIONS)):
        spans.append(span)
    for passage, _, spans in drawn:
        yield passage.fields() | {"half": half, "spans": sorted(spans)}


def descriptions(text: str) -> list[Span]:
    """Each *the* up to its common noun, as spaCy parses the text."""
    return [
        (token.idx, token.head.idx + len(token.head))
        for token in _parser()(masked(text).replace("\n", " "))
        if token.lower_ == "the" and token.head.pos_ == "NOUN" and 0 < token.head.i - token.i < 7
        if "__" not in token.head.text
    ]


@cache
def _parser() -> Any:
    import spacy

    return spacy.load(pipeline_path("en_core_web_md"), disable=["ner", "lemmatizer"])


def _passages(genre: str, half: str) -> Iterator[tuple[Passage, int]]:
    """Every passage, with the offset at which its context ends."""
    for id in held_out()[genre][half]:
        text = raw_texts(genre)[id]
        pieces = list(cut(genre, id, text, _PIECE))
        for n in range(0, len(pieces), _PIECES):
            start, end = pieces[max(0, n - 1)].start, pieces[n : n + _PIECES][-1].end
            yield Passage(genre, id, start, end, text[start:end]), pieces[n].start - start


def _is_copied(passage: Passage) -> bool:
    """Whether it is boilerplate, a quarter of which also stands in documents not held out."""
    own = shingles(passage.text)
    return 4 * len(own & _open_shingles(passage.genre)) > len(own)


@cache
def _open_shingles(genre: str) -> set[str]:
    held = {id for half in HALVES for id in held_out()[genre][half]}
    return {s for id, text in raw_texts(genre).items() if id not in held for s in shingles(text)}
