"""The learned engine behind the engines' protocol."""

import hashlib
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from anaphora import fitted
from anaphora.analysis.garbage import collector_paused
from anaphora.engines.learned import graphs
from anaphora.engines.learned.constraints import Constraints
from anaphora.engines.learned.linking import Linker
from anaphora.engines.learned.mentions import MentionFinder, MentionTable
from anaphora.engines.learned.sources import SpanRules
from anaphora.engines.learned.turns import TurnCache
from anaphora.engines.learned.words import QUOTATION, Words
from anaphora.engines.protocol import Hints, Resolution, Setup
from anaphora.model import (
    FORMS,
    Annotation,
    Cache,
    Document,
    Entity,
    InputError,
    Mention,
    SettingsError,
    warn,
)
from anaphora.model.version import __version__
from anaphora.people.speech.states import States, projection_task
from anaphora.settings import Settings
from anaphora.text.zeros import at_verb

KEPT_WORDS = 30_000
"""A longer text is read window by window as it is resolved, so its vectors never pile up."""


@dataclass(frozen=True)
class Encoded:
    """A document with its mentions, or with the finder that will give them."""

    document: Document
    given: Sequence[Mention] | None
    constraints: Constraints
    finder: Callable[[SpanRules], MentionFinder] | None = None
    """None for a document without words. It is made anew, as a novel's pieces take 50 MB."""
    cache: Cache | None = None
    tables: list[MentionTable] | None = None
    """What the finder gives under the engine's settings, unless the text is too long to keep it."""


class LearnedEngine:
    """Mention detection and linking with one small network."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self._rules = setup, SpanRules.of(setup.settings)
        self.graphs = graphs.load(setup.model, setup.language, setup.fetch, setup.device)
        about = self.graphs.description
        if setup.scheme not in about.thresholds:
            raise SettingsError(
                f"the {about.language} model has not learned the scheme {setup.scheme}",
                f"Choose from: {', '.join(about.thresholds)}.",
                setup.model,
            )
        if about.language != setup.language:
            warn(f"{setup.model} was trained for {about.language}; this text is {setup.language}.")
        task = projection_task(about.width or about.encoder["hidden_size"])
        self.projection = fitted.own(task, self.graphs.folder, setup.language)
        """What the attributor of speech reads of the states, if it was fitted for this model."""

    @collector_paused()
    def prepare(
        self,
        document: Document,
        mentions: Sequence[Mention] | None = None,
        *,
        hints: Hints | None = None,
        cache: Cache | None = None,
    ) -> Encoded:
        """Encode a document and find its mentions."""
        hints = hints or Hints()
        constraints = Constraints(hints, self.setup.language, document)
        spans = constraints.spans
        if mentions is not None:
            places = {m: at_verb(m, document) for m in mentions}
            mentions = sorted(places, key=lambda m: (places[m][0], -places[m][1]))
            spans = [places[m] for m in mentions]
        if missing := set(constraints.spans).difference(spans):
            raise InputError(f"{min(missing)} is in a pair but is no given mention", "Give it too.")
        labels = constraints.conversation.labels if mentions is None else {}
        if mentions is None:
            spans = sorted({*spans, *labels}, key=lambda span: (span[0], -span[1]))
        words, setup = Words.of(document, constraints.speakers), self.setup
        if not words:
            return Encoded(document, mentions, constraints)
        speech = words.marks[:, QUOTATION].any() and not isinstance(cache, TurnCache)

        def finder(rules: SpanRules) -> MentionFinder:
            find = mentions is None
            made = MentionFinder.of(self.graphs, setup.scheme, rules, words, spans, find, labels)
            return replace(made, projection=self.projection) if speech else made

        kept = cache or len(words) <= KEPT_WORDS
        tables = list(self._tables(finder(self._rules), document, cache)) if kept else None
        return Encoded(document, mentions, constraints, finder, cache, tables)

    def resolve(
        self, prepared: Encoded, settings: Settings, *, explain: bool = False
    ) -> Resolution:
        """Group the mentions into entities."""
        if prepared.given and not prepared.finder:
            # Only zeros, and no word to read.
            alone = enumerate(prepared.given, 1)
            return Resolution(Annotation(tuple(Entity(f"e{n}", (m,)) for n, m in alone)))
        states: list[States] = []
        linked = self.resolution(self.link(prepared, settings, explain, states), singletons=True)
        return replace(linked, states=States.joined(states))

    def link(
        self,
        prepared: Encoded,
        settings: Settings,
        explain: bool,
        states: list[States] | None = None,
    ) -> Linker:
        """The linker once it has been through a document. `states` gains those of each window."""
        linker = Linker(self.graphs, self.setup, settings, prepared.constraints, explain)
        finder, rules = prepared.finder, SpanRules.of(settings)
        tables: Iterable[MentionTable] = prepared.tables or ()
        if finder and (prepared.tables is None or rules != self._rules):
            tables = self._tables(finder(rules), prepared.document, prepared.cache)
        given = None if prepared.given is None else iter(prepared.given)
        for table in tables:
            mentions = mentions_of(table, prepared.document.text, given)
            linker.link(table, prepared.constraints.conversation.named(mentions), prepared.document)
            if states is not None:
                states.append(States(table.starts, table.states))
        return linker

    def resolution(self, linker: Linker, singletons: bool) -> Resolution:
        """The linker's entities, less the singletons of a scheme that has none."""
        least = 1 if singletons or self.setup.scheme != "ontonotes" else 2
        entities = (linker.entity(r) for r in linker.referents if len(r.mentions) >= least)
        return Resolution(Annotation(tuple(entities)), tuple(linker.decisions))

    def _tables(
        self, finder: MentionFinder, document: Document, cache: Cache | None
    ) -> Iterable[MentionTable]:
        if isinstance(cache, TurnCache):
            return cache.tables(finder, document.turns, self.setup.threads)
        return self._cached(finder, cache) if cache else finder.tables(self.setup.threads)

    def _cached(self, finder: MentionFinder, cache: Cache) -> list[MentionTable]:
        words = finder.words
        digest = hashlib.sha256(" ".join(words.forms).encode())
        for array in (words.places, words.marks, finder.given):
            digest.update(array.tobytes())
        if finder.projection:
            digest.update(finder.projection.weights.tobytes())
        parts = (__version__, self.graphs.digest, finder.scheme, finder.find, digest.hexdigest())
        off = (name for name, on in finder.rules._asdict().items() if not on)
        key = ":".join(map(str, (*parts, *off)))
        if stored := cache.get(key):
            with np.load(io.BytesIO(stored), allow_pickle=False) as file:
                arrays = [file[name] for name in file.files]
            size = len(MentionTable._fields)
            return [MentionTable(*arrays[at : at + size]) for at in range(0, len(arrays), size)]
        tables = list(finder.tables(self.setup.threads))
        buffer = io.BytesIO()
        np.savez(buffer, *(array for table in tables for array in table))
        cache.put(key, buffer.getvalue())
        return tables


def mentions_of(
    table: MentionTable, text: str, given: Iterator[Mention] | None = None
) -> list[Mention]:
    """A table's mentions. Given ones come back as they were, with a form."""
    forms = [FORMS[form] for form in table.forms.tolist()]
    if given:
        return [replace(next(given), form=form) for form in forms]
    places = table.places.tolist()
    return [Mention(a, b, text[a:b], form) for (a, b), form in zip(places, forms, strict=True)]


def build(setup: Setup) -> LearnedEngine:
    """The engine, with its model loaded."""
    return LearnedEngine(setup)
