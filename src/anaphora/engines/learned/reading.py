"""From words to the mentions of each window, with the vectors that linking compares."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from anaphora.engines.learned.edges import settle_edges
from anaphora.engines.learned.graphs import Graphs
from anaphora.engines.learned.pieces import PIECES, Pieces
from anaphora.engines.learned.spans import ZERO, select
from anaphora.engines.learned.windows import Window, windows
from anaphora.engines.learned.words import Floats, Integers, Words
from anaphora.lang.zeros import takes_no_zero
from anaphora.model import FORMS, Scheme, Span
from anaphora.model.progress import reading_watcher
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import folded

CERTAIN = 20.0
"""The span score of a mention that the user gave."""
_NOUNS = [FORMS.index("name"), FORMS.index("nominal")]


class Block(NamedTuple):
    """The mentions of one window, a row each in text order."""

    places: Integers
    """Start and end in the text."""
    attributes: Integers
    evidence: Floats
    """Span scores."""
    forms: Integers
    types: Floats
    """The probability of each entity type."""
    queries: Floats
    keys: Floats


@dataclass(frozen=True)
class Reader:
    """Reads some words in one scheme."""

    graphs: Graphs
    scheme: Scheme
    words: Words
    pieces: Pieces
    given: Integers
    """The characters of spans that must be mentions, in text order."""
    find: bool
    """Whether to look for other mentions too."""

    @classmethod
    def of(
        cls, graphs: Graphs, scheme: Scheme, words: Words, given: Sequence[Span], find: bool
    ) -> "Reader":
        """A reader of at least one word."""
        spans = np.array(given, np.int64).reshape(-1, 2)
        return cls(graphs, scheme, words, graphs.vocabulary.encode(words), spans, find)

    def blocks(self, threads: int, start: int = 0, context: int | None = None) -> Iterator[Block]:
        """The windows from word `start` on that hold a mention, each read when it is needed."""
        about = self.graphs.description
        sentences = self.words.sentence_starts()
        cuts = windows(self.pieces.bounds, sentences, about.window, context or about.context, start)
        given = self.words.covering(self.given)

        def own(window: Window) -> slice:
            return slice(*np.searchsorted(given[:, 0], window[1:]))

        def read(group: list[Window]) -> list[Block]:
            part = self.pieces.part
            parts = [(part(w.context, w.stop), part(w.start, w.stop)) for w in group]
            encoded = self.graphs.encode(parts, self.scheme)
            blocks = (
                self._read(window, pieces, *outputs, given[own(window)], self.given[own(window)])
                for window, (_, pieces), outputs in zip(group, parts, encoded, strict=True)
            )
            return [*filter(None, blocks)]

        wanted = (window for window in cuts if self.find or len(given[own(window)]))
        groups = _grouped(wanted, self.graphs.batch, len(self.words))
        return chain.from_iterable(
            map(read, groups) if threads == 1 else _ahead(read, groups, threads)
        )

    def _read(
        self,
        window: Window,
        own: Pieces,
        states: Floats,
        scores: Floats,
        given: Integers,
        given_places: Integers,
    ) -> Block | None:
        # A given span that runs past the window is represented by its part inside.
        spans = own.spans(given.clip(max=window.stop - 1) - window.start)
        places, evidence = given_places, np.full(len(spans), CERTAIN, np.float32)
        if self.find:
            about = self.graphs.description
            threshold = about.thresholds[self.scheme]
            forms_read = self.words.forms[window.start : window.stop]
            settle_edges(scores, threshold, own, forms_read, about.language)
            found = select(scores, threshold, spans)
            words = own.words(found) + window.start
            spans = np.vstack([spans, found])
            places = np.vstack([places, self.words.places[words, [0, 1]]])
            evidence = np.append(evidence, scores[found[:, 0], found[:, 1] - found[:, 0]])
            order = np.lexsort((-places[:, 1], places[:, 0]))
            spans, places, evidence = spans[order], places[order], evidence[order]
        if not len(spans):
            return None
        queries, keys, classes = self.graphs.mentions(states, own, spans, self.scheme)
        attributes = own.attributes(spans)
        attributes[:, PIECES] += self.pieces.bounds[window.start]
        # Only one word can stand for a zero, and the user has said what a given span is.
        empty = places[:, 0] == places[:, 1]
        classes[(np.diff(own.words(spans))[:, 0] > 0) | (evidence == CERTAIN), ZERO] = -np.inf
        classes[empty, ZERO] = np.inf
        pronouns = [a == b and self._is_personal(a) for a, b in own.words(spans) + window.start]
        classes[np.ix_(pronouns, _NOUNS)] = -np.inf
        forms, types = classes[:, : len(FORMS)].argmax(1), classes[:, len(FORMS) :]
        types = np.exp(types - types.max(1, keepdims=True))
        types /= types.sum(1, keepdims=True)
        places = np.where((forms == ZERO)[:, None], places[:, :1], places)
        block = Block(places, attributes, evidence, forms, types, queries, keys)
        zeros = np.flatnonzero((forms == ZERO) & (evidence != CERTAIN)).tolist()
        verbs = own.words(spans[zeros])[:, 0] + window.start
        barred = [row for row, at in zip(zeros, verbs, strict=True) if self._takes_no_zero(at)]
        if wrong := barred + self._doubles(block):
            block = Block._make(np.delete(column, wrong, axis=0) for column in block)
        return block if len(block.forms) else None

    def _doubles(self, block: Block) -> list[int]:
        """The weaker of each two nouns that begin together and corefer: one phrase, cut twice."""
        nouns, starts, evidence = np.isin(block.forms, _NOUNS), block.places[:, 0], block.evidence
        longer = np.flatnonzero((starts[1:] == starts[:-1]) & nouns[1:] & nouns[:-1])
        if not self.find or not len(longer):
            return []
        shorter = longer + 1
        rows = np.column_stack([np.arange(len(starts)), block.attributes]).astype(np.float32)
        pairs = block.queries[shorter], block.keys[longer], rows[shorter], rows[longer]
        attraction, affinity, conflict = self.graphs.pairs(*pairs).diagonal(axis1=1, axis2=2)
        weaker = np.where(evidence[longer] < evidence[shorter], longer, shorter)
        corefer = attraction + affinity > np.logaddexp(0, conflict)
        return [int(row) for row in weaker[corefer] if evidence[row] != CERTAIN]

    def _is_personal(self, index: int) -> bool:
        """Whether a word alone can only be a pronoun. *US* and *IT* may be names."""
        word = self.words.forms[index]
        entry = pronoun(word, self.graphs.description.language)
        return entry is not None and entry.kinds == {"personal"} and not word[1:].isupper()

    def _takes_no_zero(self, verb: int) -> bool:
        forms = self.words.forms
        around = forms[max(0, verb - 6) : verb], forms[verb : verb + 4]
        before, rest = ([*map(folded, words)] for words in around)
        return takes_no_zero(before, rest, self.graphs.description.language)


def _grouped(cuts: Iterator[Window], size: int, words: int) -> Iterator[list[Window]]:
    watcher = reading_watcher.get()
    while group := [*islice(cuts, size)]:
        if watcher:
            watcher(group[0].start, words)
        yield group


def _ahead(
    read: Callable[[list[Window]], list[Block]], groups: Iterator[list[Window]], threads: int
) -> Iterator[list[Block]]:
    """Read ahead on several threads. The consumer counts as one of them while it works."""
    cores = threading.Semaphore(threads)

    def work(group: list[Window]) -> list[Block]:
        with cores:
            return read(group)

    pending: deque[Future[list[Block]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        while True:
            while len(pending) < 2 * threads and (group := next(groups, None)):
                pending.append(pool.submit(work, group))
            if not pending:
                return
            blocks = pending.popleft().result()
            with cores:
                yield blocks
