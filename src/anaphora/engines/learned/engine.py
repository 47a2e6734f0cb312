"""The learned engine behind the engines' protocol."""

import hashlib
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from anaphora.engines.learned import graphs
from anaphora.engines.learned.constraints import Constraints
from anaphora.engines.learned.linking import Linker
from anaphora.engines.learned.reading import Block, Reader
from anaphora.engines.learned.turns import TurnCache
from anaphora.engines.learned.words import Words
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
from anaphora.settings import Settings
from anaphora.text.zeros import at_verb

KEPT_WORDS = 30_000
"""A longer text is read window by window as it is resolved, so its vectors never pile up."""


@dataclass(frozen=True)
class Encoded:
    """A document with its blocks, or with the reader that will give them."""

    document: Document
    given: Sequence[Mention] | None
    constraints: Constraints
    blocks: list[Block] | Reader


class LearnedEngine:
    """Mention detection and linking with one small network."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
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
        if mentions is None:
            spans = sorted({*spans, *constraints.conversation.labels}, key=lambda s: (s[0], -s[1]))
        words = Words.of(document, constraints.speakers)
        if not words:
            return Encoded(document, mentions, constraints, [])
        reader = Reader.of(self.graphs, self.setup.scheme, words, spans, mentions is None)
        if isinstance(cache, TurnCache):
            read = list(cache.blocks(reader, document.turns, self.setup.threads))
            return Encoded(document, mentions, constraints, read)
        if cache:
            return Encoded(document, mentions, constraints, self._cached(reader, cache))
        blocks = reader if len(words) > KEPT_WORDS else list(reader.blocks(self.setup.threads))
        return Encoded(document, mentions, constraints, blocks)

    def resolve(
        self, prepared: Encoded, settings: Settings, *, explain: bool = False
    ) -> Resolution:
        """Group the mentions into entities."""
        if prepared.given and not prepared.blocks:
            # Only zeros, and no word to read.
            alone = enumerate(prepared.given, 1)
            return Resolution(Annotation(tuple(Entity(f"e{n}", (m,)) for n, m in alone)))
        return self.resolution(self.link(prepared, settings, explain), singletons=True)

    def link(self, prepared: Encoded, settings: Settings, explain: bool) -> Linker:
        """The linker once it has been through a document."""
        linker = Linker(self.graphs, self.setup, settings, prepared.constraints, explain)
        blocks: Iterable[Block] = (
            prepared.blocks.blocks(self.setup.threads)
            if isinstance(prepared.blocks, Reader)
            else prepared.blocks
        )
        given = None if prepared.given is None else iter(prepared.given)
        for block in blocks:
            mentions = mentions_of(block, prepared.document.text, given)
            linker.link(block, prepared.constraints.conversation.named(mentions), prepared.document)
        return linker

    def resolution(self, linker: Linker, singletons: bool) -> Resolution:
        """The linker's entities, less the singletons of a scheme that has none."""
        least = 1 if singletons or self.setup.scheme != "ontonotes" else 2
        entities = (linker.entity(r) for r in linker.referents if len(r.mentions) >= least)
        return Resolution(Annotation(tuple(entities)), tuple(linker.decisions))

    def _cached(self, reader: Reader, cache: Cache) -> list[Block]:
        words = reader.words
        digest = hashlib.sha256(" ".join(words.forms).encode())
        for array in (words.places, words.marks, reader.given):
            digest.update(array.tobytes())
        parts = (__version__, self.graphs.digest, reader.scheme, reader.find, digest.hexdigest())
        key = ":".join(map(str, parts))
        if stored := cache.get(key):
            with np.load(io.BytesIO(stored), allow_pickle=False) as file:
                arrays = [file[name] for name in file.files]
            size = len(Block._fields)
            return [Block(*arrays[at : at + size]) for at in range(0, len(arrays), size)]
        blocks = list(reader.blocks(self.setup.threads))
        buffer = io.BytesIO()
        np.savez(buffer, *(array for block in blocks for array in block))
        cache.put(key, buffer.getvalue())
        return blocks


def mentions_of(block: Block, text: str, given: Iterator[Mention] | None = None) -> list[Mention]:
    """A block's mentions. Given ones come back as they were, with a form."""
    forms = [FORMS[form] for form in block.forms.tolist()]
    if given:
        return [replace(next(given), form=form) for form in forms]
    places = block.places.tolist()
    return [Mention(a, b, text[a:b], form) for (a, b), form in zip(places, forms, strict=True)]


def build(setup: Setup) -> LearnedEngine:
    """The engine, with its model loaded."""
    return LearnedEngine(setup)
