"""The ways into the stage: after an engine, for a file's own entities, and for a stream."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from anaphora.model import Annotated, Annotation, Character, Decision, Entity, Hints, Mention
from anaphora.people import outcome
from anaphora.people.partition import Veto
from anaphora.people.sources import Rules
from anaphora.people.speech.states import States
from anaphora.people.steps import People
from anaphora.people.story import Story, story_of
from anaphora.text.detection import language_of
from anaphora.text.naming import guess_form
from anaphora.text.segmentation import segment


class Settled(NamedTuple):
    """The final entities, as `e1`, `e2`, ..., with their decisions, characters and quotations."""

    annotation: Annotation
    decisions: tuple[Decision, ...]
    story: Story


@dataclass(frozen=True)
class Stage:
    """Settles who is who and who speaks, in any engine's chains."""

    rules: Rules
    hints: Hints
    veto: Veto | None = None
    model: Path | None = None
    """The folder of the model that made the chains, if one did."""
    singletons: bool = True
    """Whether an entity of one mention is kept."""
    states: States | None = None
    """What that model's encoder made of each word."""

    def settle(self, annotated: Annotated, decisions: Sequence[Decision] = ()) -> Settled:
        """Return the final answer for a segmented document.

        Args:
            annotated: The document with the engine's chains, singletons included.
            decisions: The engine's, if it recorded any. The stage then adds its own.
        """
        people = self._people(annotated)
        entities = outcome.numbered(people, self.singletons, confident=self.model is not None)
        told = tuple(outcome.decisions(decisions, people, entities)) if decisions else ()
        annotation = Annotation(tuple(entity for entity in entities.values() if entity.id))
        return Settled(annotation, told, story_of(people, entities))

    def entities(self, annotated: Annotated) -> Annotation:
        """Return the entities that `settle` would, with less work and no care for their ids."""
        chains: Collection[Entity] = annotated.annotation.entities
        if self.rules.whole_text or self.rules.quotations:
            chains = self._people(annotated).entities().values()
        return Annotation(tuple(e for e in chains if self.singletons or len(e.mentions) > 1))

    def latest(self, annotated: Annotated, new: Collection[Mention]) -> list[tuple[str, Mention]]:
        """Return the `new` mentions of a stream, each after the id of its chain or its speaker's.

        Args:
            annotated: The end of the text so far, with its chains. Only new mentions move.
            new: The mentions of the last piece, in text order.
        """
        rules = self.rules._replace(whole_text=False)
        # A quotation that the list names may be yet to come.
        listed = tuple(replace(character, says=()) for character in self.hints.characters)
        hints = replace(self.hints, characters=listed)
        people = People(annotated, rules, hints, self.veto, self.model)
        ids = {people.who[chain.mentions[0]]: chain.id for chain in annotated.annotation}
        people.attribute(self.model, people.who.keys() - set(new))
        moves = people.partition.moves
        return [(ids[people.who[m]], outcome.linked(m, moves.get(m))) for m in new]

    def _people(self, annotated: Annotated) -> People:
        people = People(annotated, self.rules, self.hints, self.veto, self.model)
        people.attribute(self.model, states=self.states)
        return people


def read_story(
    annotated: Annotated,
    listed: Sequence[Character] = (),
    *,
    sure: bool = False,
    regroup: bool = True,
    model: Path | None = None,
) -> Story:
    """Return the characters and quotations of entities that are final, such as a file's.

    Args:
        annotated: The document and its entities.
        listed: People known to be in the text.
        sure: Whether *I* and *you* tell who speaks to whom.
        regroup: Whether a character may be made of several entities, by their names.
        model: The model that found the entities, if it is known.
    """
    language = language_of(annotated.document)
    # A file need not say which of its mentions are names and pronouns.
    chains = tuple(
        replace(e, mentions=tuple(_with_form(m, language) for m in e.mentions))
        for e in annotated.annotation
    )
    annotated = Annotated(segment(annotated.document, language), Annotation(chains))
    rules = Rules(whole_text=regroup, quotations=False)
    people = People(annotated, rules, Hints(characters=tuple(listed)), model=model)
    people.attribute(model, people.who if sure else ())
    return story_of(people, people.entities())


def _with_form(mention: Mention, language: str) -> Mention:
    return mention if mention.form else replace(mention, form=guess_form(mention.text, language))
