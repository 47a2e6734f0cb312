"""What the second pass hands on: entities, the characters among them, and their quotations."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from anaphora.model import Annotated, Annotation, Character, Entity, Mention, Quotation
from anaphora.people.figures import Figure, figures
from anaphora.people.identities import Identity
from anaphora.people.reading import Reading
from anaphora.people.speech.ranker import Odds
from anaphora.text.detection import language_of
from anaphora.text.naming import guess_form
from anaphora.text.segmentation import segment

_SUREST = 0.99
"""A tag can be misread, which the ranker cannot know."""


@dataclass(frozen=True)
class Story:
    """A text's characters, the most mentioned first, and its quotations in text order."""

    figures: tuple[Figure, ...]
    quotations: tuple[Quotation, ...]

    def among(self, ids: Collection[str]) -> "Story":
        """The story with only the characters whose entities have these ids."""
        return replace(self, figures=tuple(f for f in self.figures if f.entity.id in ids))

    def moved(self, mention: Callable[[Mention], Mention]) -> "Story":
        """The story in another text, to which `mention` takes a span and its words."""
        cast = (
            replace(
                figure,
                entity=replace(figure.entity, mentions=tuple(map(mention, figure.entity.mentions))),
                first=mention(figure.first),
            )
            for figure in self.figures
        )
        places = ((q, mention(Mention(q.start, q.end))) for q in self.quotations)
        quotations = (
            replace(q, start=at.start, end=at.end, text=at.text, tag=q.tag and mention(q.tag))
            for q, at in places
        )
        return Story(tuple(cast), tuple(quotations))


def read_story(annotated: Annotated, listed: Sequence[Character] = (), sure: bool = False) -> Story:
    """The story in any engine's entities or a file's. It moves no *I* or *you*.

    Where the entities are `sure`, those pronouns tell who speaks to whom.
    """
    language = language_of(annotated.document, any_declared=True, quiet=True)
    # A file need not say which of its mentions are names and pronouns.
    chains = tuple(
        replace(e, mentions=tuple(_with_form(m, language) for m in e.mentions))
        for e in annotated.annotation
    )
    reading = Reading(Annotated(segment(annotated.document, language), Annotation(chains)), listed)
    reading.attribute(set(reading.who) if sure else (), rebind=False)
    return story_of(reading, entities_of(reading))


def _with_form(mention: Mention, language: str) -> Mention:
    return mention if mention.form else replace(mention, form=guess_form(mention.text, language))


def entities_of(reading: Reading) -> dict[Identity, Entity]:
    """Each identity's mentions, with the id and type of the chain that held most of them."""
    sources = {mention: chain for chain in reading.chains for mention in chain.mentions}
    held: dict[Identity, list[Mention]] = defaultdict(list)
    for mention in reading.script.clauses.spans:
        held[reading.who[mention]].append(mention)
    entities = {}
    for identity, mentions in held.items():
        ids = Counter(sources[mention].id for mention in mentions)
        main = sources[max(mentions, key=lambda mention: ids[sources[mention].id])]
        entity = replace(main, mentions=tuple(mentions))
        if identity.person and identity.person.listed:
            entity = replace(entity, name=identity.person.listed.name, type="person")
        elif entity.mentions != main.mentions:
            entity = replace(entity, name=None)
        entities[identity] = entity
    return entities


def story_of(reading: Reading, entities: Mapping[Identity, Entity]) -> Story:
    """The story of a finished reading. An entity whose id is empty is in no result."""
    speakers = {identity for _, (odds, _), _ in reading.verdicts if (identity := odds[0][0])}
    cast = figures(entities, speakers, reading.census, reading.document)
    found = sorted(_quotations(reading, entities, cast), key=lambda q: (q.start, -q.end))
    return Story(tuple(cast.values()), tuple(found))


def _quotations(
    reading: Reading, entities: Mapping[Identity, Entity], cast: Mapping[Identity, Figure]
) -> Iterator[Quotation]:
    def likeliest(odds: Odds) -> tuple[str | None, str | None]:
        identity = odds[0][0]
        if identity is None or identity not in entities:
            return None, None
        return cast[identity].name if identity in cast else None, entities[identity].id or None

    document = reading.document
    for speech, verdict, within in reading.verdicts:
        (speaker, ours), (addressee, theirs) = map(likeliest, verdict)
        confidence = min(verdict.speakers[0][1], _SUREST) if speaker or ours else None
        tag = speech.tag.subject if speech.tag else None
        for utterance in speech.utterances:
            start, end = document.char_span(utterance.first, utterance.stop)
            said = start, end, document.text[start:end]
            yield Quotation(*said, speaker, addressee, confidence, ours, theirs, tag, within)
