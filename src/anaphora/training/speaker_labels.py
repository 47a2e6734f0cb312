"""Who speaks to whom in an annotated text, as its key shows it among an engine's own chains."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline
from anaphora.engines.learned.engine import LearnedEngine
from anaphora.fitted import Scorer
from anaphora.model import Annotated, Document, Language
from anaphora.people.identities import Identity
from anaphora.people.sources import Rules
from anaphora.people.speech.script import Part
from anaphora.people.speech.states import States, projection_task
from anaphora.people.speech.voices import role_of
from anaphora.people.steps import People
from anaphora.text.pronouns import pronoun
from anaphora.text.quotations import quotations
from anaphora.text.segmentation import segment
from anaphora.training.corpora import annotated_documents
from anaphora.training.recipe import CorpusEntry

_MOST_TOKENS = 200_000
"""How much of a recipe's text is resolved for its speakers."""
_TOKENS_PER_QUOTATION = 250
"""A text with rarer quotations holds no dialogue worth resolving it for."""


class Labelled(NamedTuple):
    """A text whose people are settled, with labels for some of its speeches."""

    people: People
    labels: dict[tuple[int, int], set[Identity]]
    """By the number of a speech, and 0 for its speaker or 1 for its addressee: who is right."""
    hidden: set[int]
    """The speeches whose tag was hidden. An author writes a tag where the turns do not tell, so
    these are no fair sample of those without one, and one more feature takes up the difference."""
    states: States | None = None


class Resolved(NamedTuple):
    """A document with the engine's chains, as the stage gets them, and the encoder's states."""

    chains: Annotated
    states: States | None
    model: Path | None = None

    def people(self) -> People:
        """Who is who in them."""
        return People(self.chains, Rules(), model=self.model)


def resolved(pipeline: Pipeline, document: Document, language: Language) -> Resolved:
    """Resolve a text. The pipeline's learned engine gives its states whole from then on."""
    loaded = pipeline.load(language)
    engine = loaded.engine
    assert isinstance(engine, LearnedEngine)
    about = engine.graphs.description
    width = about.width or about.encoder["hidden_size"]
    whole = np.eye(width, dtype=np.float32), np.zeros(width, np.float32)
    engine.projection = Scorer(projection_task(width), *whole)
    prepared = pipeline.prepare(document)
    resolution = loaded.engine.resolve(prepared.analysis, loaded.settings)
    chains = Annotated(prepared.document, resolution.annotation)
    return Resolved(chains, resolution.states, loaded.model)


def labelled_corpora(
    model: Path, corpora: Sequence[CorpusEntry], language: Language
) -> Iterator[Labelled]:
    """The corpora's texts with most dialogue, resolved by a model and labelled by their keys."""
    found = []
    for corpus in (corpus for corpus in corpora if not corpus.partial):
        options = Options(language=corpus.language or language, scheme=corpus.scheme, model=model)
        pipeline = Pipeline(options)
        for key in annotated_documents(corpus):
            document = segment(key.document, corpus.language or language)
            if count := len(quotations(document)):
                found.append((len(document.tokens) / count, document, key, pipeline))
    read = 0
    for rarity, document, key, pipeline in sorted(found, key=lambda entry: entry[0]):
        if read > _MOST_TOKENS or rarity > _TOKENS_PER_QUOTATION:
            return
        read += len(document.tokens)
        own = resolved(pipeline, document, document.language or language)
        yield from_key(own.people(), key)._replace(states=own.states)


def from_key(
    people: People, key: Annotated, shift: int = 0, speakers: dict[int, str] | None = None
) -> Labelled:
    """Labels from a key's *I*, *you* and tags, and from the `speakers` of tokens.

    `shift` is where the resolved text begins in the key's.
    """
    # Schemes differ on where a mention ends, and seldom on where it begins.
    gold = {(m.start - shift, m.end - shift): e.id for e in key.annotation for m in e.mentions}
    opening = {start: id for (start, _), id in sorted(gold.items())}
    votes: dict[Identity, Counter[str | None]] = defaultdict(Counter)
    for m, identity in people.who.items():
        if identity.narrates or not role_of(pronoun(m.text, people.document.language or "")):
            votes[identity][gold.get((m.start, m.end)) or opening.get(m.start)] += 1
    ours: dict[str | None, set[Identity]] = defaultdict(set)
    for identity, counts in votes.items():
        ours[counts.most_common(1)[0][0]].add(identity)
    found: dict[tuple[int, int], Counter[str]] = {}
    entities: dict[object, Counter[str]] = defaultdict(Counter)
    for number, speech in enumerate(people.script.speeches):
        said = speech.mentions(Part.FIRST_PERSON)
        said += [speech.tag.subject] if speech.tag and speech.tag.verb else []
        heard = speech.mentions(Part.SECOND_PERSON, Part.NAMED_VOCATIVE, Part.OTHER_VOCATIVE)
        for side, mentions in enumerate((said, heard)):
            ids = Counter(gold[m.start, m.end] for m in mentions if (m.start, m.end) in gold)
            found[number, side] = ids
        # A speaker's entity is known from all of their speeches together.
        own = entities[(speakers or {}).get(speech.first + 1, number)]
        own.update(found[number, 0])
        found[number, 0] = own
    labels = {place: ours[ids.most_common(1)[0][0]] for place, ids in found.items() if ids}
    # Where the engine has run someone into another, the ranker has no right answer to learn.
    mixed = {id for counts in votes.values() for id in counts} - {id for id in ours if ours[id]}
    labels = {p: right for p, right in labels.items() if found[p].most_common(1)[0][0] not in mixed}
    return Labelled(people, labels, set())
