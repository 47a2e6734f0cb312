"""From words to the mentions of each window, with the vectors that linking compares."""

import threading
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.engines.learned.edges import settle_edges
from anaphora.engines.learned.graphs import Graphs
from anaphora.engines.learned.pieces import PIECES, Pieces
from anaphora.engines.learned.sources import SpanRules
from anaphora.engines.learned.spans import ZERO, select
from anaphora.engines.learned.windows import Window, windows
from anaphora.engines.learned.words import Floats, Integers, Words
from anaphora.fitted import Scorer
from anaphora.lang.zeros import takes_no_zero
from anaphora.model import FORMS, Scheme, Span
from anaphora.model.progress import reading_watcher
from anaphora.people.speech.states import NO_STATES
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import folded

CERTAIN = 20.0
"""The span score of a mention that the user gave."""
_IS_NOUN = np.isin(FORMS, ("name", "nominal"))


class MentionTable(NamedTuple):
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
    starts: NDArray[np.int32] = NO_STATES.starts
    """With `states`, the `States` of the window's words, if the finder has a projection."""
    states: NDArray[np.float16] = NO_STATES.vectors


@dataclass(frozen=True)
class MentionFinder:
    """Finds the mentions of some words in one scheme."""

    graphs: Graphs
    scheme: Scheme
    rules: SpanRules
    words: Words
    pieces: Pieces
    given: Integers
    """The characters of spans that must be mentions, in text order."""
    find: bool
    """Whether to look for other mentions too."""
    labels: Integers
    """Those of the given spans that are speakers' labels, which no other mention overlaps."""
    projection: Scorer | None = None
    """From the encoder's states to those that the attributor of speech reads."""

    @classmethod
    def of(
        cls,
        graphs: Graphs,
        scheme: Scheme,
        rules: SpanRules,
        words: Words,
        given: Sequence[Span] = (),
        find: bool = True,
        labels: Collection[Span] = (),
    ) -> "MentionFinder":
        """A finder in at least one word."""
        spans, closed = (np.array(s, np.int64).reshape(-1, 2) for s in (given, sorted(labels)))
        pieces = graphs.vocabulary.encode(words)
        return cls(graphs, scheme, rules, words, pieces, spans, find, closed)

    def tables(
        self, threads: int, start: int = 0, context: int | None = None
    ) -> Iterator[MentionTable]:
        """The windows from word `start` on that hold a mention, each read when it is needed."""
        about = self.graphs.description
        sentences = self.words.sentence_starts()
        cuts = windows(self.pieces.bounds, sentences, about.window, context or about.context, start)
        given = self.words.covering(self.given)

        def own(window: Window) -> slice:
            return slice(*np.searchsorted(given[:, 0], window[1:]))

        def read(group: list[Window]) -> list[MentionTable]:
            part = self.pieces.part
            parts = [(part(w.context, w.stop), part(w.start, w.stop)) for w in group]
            encoded = self.graphs.encode(parts, self.scheme)
            tables = (
                self._read(window, pieces, *outputs, given[own(window)], self.given[own(window)])
                for window, (_, pieces), outputs in zip(group, parts, encoded, strict=True)
            )
            return [*filter(None, tables)]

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
    ) -> MentionTable | None:
        # A given span that runs past the window is represented by its part inside.
        spans = own.spans(given.clip(max=window.stop - 1) - window.start)
        places, evidence = given_places, np.full(len(spans), CERTAIN, np.float32)
        if self.find:
            about = self.graphs.description
            threshold = about.thresholds[self.scheme]
            forms_read = self.words.forms[window.start : window.stop]
            settle_edges(scores, threshold, own, forms_read, about.language, self.rules)
            found = select(scores, threshold, spans, self.rules.pooling)
            if len(self.labels):
                starts, ends = self.words.places[own.words(found) + window.start, [0, 1]].T
                passed = self.labels[:, 1].searchsorted(starts, "right")
                found = found[self.labels[:, 0].searchsorted(ends) <= passed]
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
        words = own.words(spans) + window.start
        single = words[:, 0] == words[:, 1]
        # Only one word can stand for a zero, and the user has said what a given span is.
        classes[~single | (evidence == CERTAIN), ZERO] = -np.inf
        classes[places[:, 0] == places[:, 1], ZERO] = np.inf
        forms, types = classes[:, : len(FORMS)].argmax(1), classes[:, len(FORMS) :]
        for row in np.flatnonzero(single & _IS_NOUN[forms]).tolist() if self.rules.pronouns else ():
            if self._is_personal(words[row, 0]):
                forms[row] = np.where(_IS_NOUN, -np.inf, classes[row, : len(FORMS)]).argmax()
        types = np.exp(types - types.max(1, keepdims=True))
        types /= types.sum(1, keepdims=True)
        places = np.where((forms == ZERO)[:, None], places[:, :1], places)
        table = MentionTable(places, attributes, evidence, forms, types, queries, keys)
        zeros = np.flatnonzero((forms == ZERO) & (evidence != CERTAIN)) if self.rules.zeros else ()
        barred = [int(row) for row in zeros if self._takes_no_zero(words[row, 0])]
        if wrong := barred + (self._doubles(table) if self.rules.doubles and self.find else []):
            columns: Sequence[NDArray[Any]] = table[:-2]
            table = MentionTable(*(np.delete(column, wrong, axis=0) for column in columns))
        if self.projection:
            table = table._replace(
                starts=self.words.places[window.start : window.stop, 0].astype(np.int32),
                states=self.projection.scores(states[own.firsts]).astype(np.float16),
            )
        return table if len(table.forms) else None

    def _doubles(self, table: MentionTable) -> list[int]:
        """The weaker of each two nouns that begin together and corefer: one phrase, cut twice."""
        nouns, starts, evidence = _IS_NOUN[table.forms], table.places[:, 0], table.evidence
        longer = np.flatnonzero((starts[1:] == starts[:-1]) & nouns[1:] & nouns[:-1])
        if not len(longer):
            return []
        shorter = longer + 1
        rows = np.column_stack([np.arange(len(starts)), table.attributes]).astype(np.float32)
        pairs = table.queries[shorter], table.keys[longer], rows[shorter], rows[longer]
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
    read: Callable[[list[Window]], list[MentionTable]], groups: Iterator[list[Window]], threads: int
) -> Iterator[list[MentionTable]]:
    """Read ahead on several threads. The consumer counts as one of them while it works."""
    cores = threading.Semaphore(threads)

    def work(group: list[Window]) -> list[MentionTable]:
        with cores:
            return read(group)

    pending: deque[Future[list[MentionTable]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        while True:
            while len(pending) < 2 * threads and (group := next(groups, None)):
                pending.append(pool.submit(work, group))
            if not pending:
                return
            tables = pending.popleft().result()
            with cores:
                yield tables
