"""Words as the encoder's pieces, the same however the text was tokenised.

A word is first cut into atoms: runs of letters and digits, and single marks. *can't* and *ca n't*,
or *well-known* and *well - known*, so give the same pieces.
"""

import hashlib
import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from anaphora import lang
from anaphora.engines.learned.words import (
    PARAGRAPH,
    QUOTATION,
    SENTENCE,
    SPEAKER,
    Integers,
    Words,
    changes,
)
from anaphora.text.spelling import plain
from anaphora.text.tokens import MARKS as JOINED

CODE_BITS = 128
FEATURES = 11
"""Five shapes, four kinds of boundary, and outside or inside a quotation."""
LONGEST_WORD = 12
"""Pieces. The middle of a longer word, such as an address, is skipped."""

PIECES, MARKS = slice(0, 2), slice(2, 6)
"""Columns of `Pieces.attributes`. `MARKS` holds those of `Words.marks`, in their order."""


def rules(key: str) -> list[str]:
    """A list of the languages' `pieces.toml`, all together, since a model may read several."""
    return [rule for code in lang.LANGUAGES for rule in lang.table(code, "pieces").get(key, ())]


_ATOM = re.compile(
    "|".join([*rules("stems"), rf"[^\W_](?:[^\W_]|[{JOINED}])*|\.\.\.|\S"]), re.IGNORECASE
)
_DASH = re.compile(r"-{2,}|[–―]")
_SYNONYMS = {"``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")", "…": "..."}
_LEAD = re.compile(rf"(?i)(?:{'|'.join(rules('leads'))})(?=[^\W\d_])")
_CONTINUATION, _BOUNDARIES, _QUOTED = 4, 5, 9
"""Among the features: the last shape, the first boundary and the first quotation state."""
_ID, _SHAPE, _HASH = 0, 1, slice(2, 4)
"""The columns of a word's rows, which are its pieces."""


@dataclass(frozen=True)
class Pieces:
    """A run of words, ready for the encoder."""

    ids: Integers
    features: Integers
    """Three indices a piece: its shape, its boundary and its quotation state."""
    hashes: Integers
    """128 bits a piece, from its atom in lower case, by which spellings are compared."""
    bounds: Integers
    """Where each word's pieces begin, and where the last one's end."""
    firsts: Integers
    """The piece on which a mention would start, for each word."""
    marks: Integers
    """The marks of each piece's word."""

    def __len__(self) -> int:
        return len(self.ids)

    def part(self, start: int, stop: int) -> "Pieces":
        """The pieces of the words `start:stop`."""
        first = self.bounds[start]
        own = slice(first, self.bounds[stop])
        return Pieces(
            self.ids[own],
            self.features[own],
            self.hashes[own],
            self.bounds[start : stop + 1] - first,
            self.firsts[start:stop] - first,
            self.marks[own],
        )

    def codes(self) -> NDArray[np.uint8]:
        """The hashes as bits."""
        return np.unpackbits(np.ascontiguousarray(self.hashes).view(np.uint8), axis=1)

    def edges(self) -> Integers:
        """Each piece's sentence where a mention may start on it (row 0) or end on it (row 1)."""
        edges = np.array([[-1], [-2]]).repeat(len(self), 1)
        for row, places in enumerate((self.firsts, self.bounds[1:] - 1)):
            edges[row, places] = self.marks[places, SENTENCE]
        return edges

    def spans(self, words: Integers) -> Integers:
        """First and last pieces, from first and last words."""
        return np.stack([self.firsts[words[:, 0]], self.bounds[words[:, 1] + 1] - 1], axis=1)

    def words(self, spans: Integers) -> Integers:
        """First and last words, from first and last pieces."""
        return np.searchsorted(self.bounds, spans, "right") - 1

    def attributes(self, spans: Integers) -> Integers:
        """For each span: first piece, last piece, the four marks, and a hash of its wording."""
        sums = np.concatenate([[0], np.cumsum(self.hashes[:, 0] & 0xFFFFFF)])
        # 24 bits are what a 32-bit float holds exactly.
        wording = (sums[spans[:, 1] + 1] - sums[spans[:, 0]]) & 0xFFFFFF
        return np.column_stack([spans, self.marks[spans[:, 0]], wording])


class Vocabulary:
    """An encoder's tokenizer, applied atom by atom."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        framed = tokenizer.encode("a")
        content = [i for i, special in enumerate(framed.special_tokens_mask) if not special]
        self.opening: list[int] = framed.ids[: content[0]]
        self.closing: list[int] = framed.ids[content[-1] + 1 :]
        self._filler = framed.ids[content[0]]
        self._word = lru_cache(maxsize=50_000)(self._cut)

    def __reduce__(self) -> tuple[type["Vocabulary"], tuple[Tokenizer]]:
        # The cache cannot travel to the workers of a data loader.
        return Vocabulary, (self.tokenizer,)

    def encode(self, words: Words) -> Pieces:
        """The pieces of at least one word."""
        cut = [*map(self._word, words.forms)]
        rows = np.frombuffer(b"".join([entry[0] for entry in cut]), np.int64).reshape(-1, 4)
        lengths, leads = (np.array([entry[at] for entry in cut]) for at in (1, 2))
        bounds = np.concatenate([[0], lengths.cumsum()])
        changed = changes(words.marks)
        boundary = np.zeros(len(rows), np.int64)
        for kind, column in enumerate((SENTENCE, PARAGRAPH, SPEAKER), 1):
            boundary[bounds[:-1][changed[:, column]]] = kind
        marks = np.repeat(words.marks, lengths, axis=0)
        quoted = marks[:, QUOTATION] > 0
        features = np.column_stack([rows[:, _SHAPE], _BOUNDARIES + boundary, _QUOTED + quoted])
        return Pieces(rows[:, _ID], features, rows[:, _HASH], bounds, bounds[:-1] + leads, marks)

    def framed(self, pieces: Pieces) -> tuple[Integers, Integers]:
        """The ids and features of one window, between the encoder's special pieces."""
        ids = np.concatenate([self.opening, pieces.ids, self.closing]).astype(np.int64)
        features = np.zeros((len(ids), 3), np.int64)
        features[len(self.opening) : len(ids) - len(self.closing)] = pieces.features
        return ids, features

    def whole_piece(self, word: str) -> int | None:
        """The id of a word that the vocabulary holds whole."""
        ids = [row[0] for row in self._rows(word)]
        return ids[0] if len(ids) == 1 and word in self.tokenizer.decode(ids) else None

    def _cut(self, form: str) -> tuple[bytes, int, int]:
        if len(form) > 80:
            form = form[:40] + form[-40:]
        form = _DASH.sub("—", plain(_SYNONYMS.get(form, form)))
        lead = _LEAD.match(form)
        before = self._rows(lead[0]) if lead else []
        rows = before + (self._rows(form[lead.end() if lead else 0 :]) or self._rows("*"))
        if len(rows) > LONGEST_WORD:
            rows = rows[: LONGEST_WORD // 2] + rows[-LONGEST_WORD // 2 :]
        rows = rows or [(self._filler, 0, 0, 0)]
        return np.array(rows, np.int64).tobytes(), len(rows), min(len(before), len(rows) - 1)

    def _rows(self, text: str) -> list[tuple[int, int, int, int]]:
        rows = []
        for atom in _ATOM.findall(text):
            # A mark goes without the leading space that would cost some tokenizers a piece.
            known = None if atom[0].isalnum() else self.tokenizer.token_to_id(atom)
            ids = (
                self.tokenizer.encode(f" {atom}", add_special_tokens=False).ids
                if known is None
                else [known]
            )
            digest = hashlib.blake2b(atom.lower().encode(), digest_size=CODE_BITS // 8).digest()
            low, high = np.frombuffer(digest, "<i8").tolist()
            shapes = [_shape(atom)] + [_CONTINUATION] * len(ids)
            rows += [(piece, shape, low, high) for piece, shape in zip(ids, shapes, strict=False)]
        return rows


def _shape(atom: str) -> int:
    if atom[0].isupper():
        return 3 if len(atom) > 1 and atom.isupper() else 2
    return int(atom[0].islower())
