"""What the stage hands on beside the entities: the characters and their quotations."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from anaphora.model import Entity, Mention, Quotation
from anaphora.people.figures import Figure, figures
from anaphora.people.identities import Identity
from anaphora.people.partition import Odds
from anaphora.people.speakers import speakers, speeches, with_speeches
from anaphora.people.speech.address import key
from anaphora.people.steps import People
from anaphora.people.survey import is_excluded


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


def story_of(people: People, entities: Mapping[Identity, Entity]) -> Story:
    """The story of the finished stage. An entity whose id is empty is in no result."""
    turns = speeches(people.document)
    labels = speakers(people, turns)
    speaking = {identity for _, (odds, _), _ in people.attributed if (identity := odds[0][0])}
    allowed = {
        i: entity for i, entity in entities.items() if not is_excluded(entity, people.listed)
    }
    cast = figures(allowed, speaking, people.census, people.document, labels)
    found = list(_quotations(people, entities, cast))
    if turns:
        labelled = {key(label): cast[i] for i, label in labels.items() if i in cast}
        found = list(with_speeches(found, people, turns, labelled))
    found.sort(key=lambda q: (q.start, -q.end))
    return Story(tuple(cast.values()), tuple(found))


def _quotations(
    people: People, entities: Mapping[Identity, Entity], cast: Mapping[Identity, Figure]
) -> Iterator[Quotation]:
    def likeliest(odds: Odds) -> tuple[str | None, str | None]:
        identity = odds[0][0]
        if identity is None or identity not in entities:
            return None, None
        return cast[identity].name if identity in cast else None, entities[identity].id or None

    document = people.document
    for speech, verdict, within in people.attributed:
        (speaker, ours), (addressee, theirs) = map(likeliest, verdict)
        confidence = verdict.speakers[0][1] if speaker or ours else None
        tag = speech.tag.subject if speech.tag else None
        for utterance in speech.utterances:
            start, end = document.char_span(utterance.first, utterance.stop)
            said = start, end, document.text[start:end]
            yield Quotation(*said, speaker, addressee, confidence, ours, theirs, tag, within)
