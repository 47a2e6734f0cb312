"""The steps of the stage: first who is who, then who speaks, and so who *I* and *you* are."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from anaphora import fitted
from anaphora.lang.pronouns import pronouns
from anaphora.model import Annotated, Document, Entity, Hints, Mention, text_order
from anaphora.people.identities import Identity, identify
from anaphora.people.names.aliases import Grouper, merged
from anaphora.people.names.census import LONG
from anaphora.people.names.features import ALIASES
from anaphora.people.names.listed import Listed
from anaphora.people.names.person import Person
from anaphora.people.names.personhood import PERSONS, keep_people
from anaphora.people.partition import Move, Partition, Veto
from anaphora.people.sources import Rules
from anaphora.people.speech.assigned import assigned
from anaphora.people.speech.attribution import NOBODY, Verdict, attribute
from anaphora.people.speech.narrator import narrating_pronouns, narrator
from anaphora.people.speech.scene import Scene
from anaphora.people.speech.script import Cue, Part, Script, Speech
from anaphora.people.speech.states import States
from anaphora.people.speech.utterances import nested
from anaphora.people.survey import survey
from anaphora.people.unnamed import described, lost_pronouns

ADDRESSEE, TAG = 0.4, 0.6
"""The probabilities from which *you* and a tag's subject follow the verdict. *I* always does."""
PARTED, JOINED = Move("parted"), Move("same character")
_TAG_REACH = 300
"""Tokens. Without a tag this near, speech within speech is a saying or a verse, and nobody's."""
_ACTION = 3000
"""Characters between two speeches that are still of one scene."""


class Attributed(NamedTuple):
    """A speech with its speaker and addressee."""

    speech: Speech
    verdict: Verdict
    nested: bool
    """Whether it stands within another."""


class People:
    """The people of a segmented document that an engine has resolved.

    Making it settles who is who. `attribute` then settles who speaks.

    Args:
        annotated: The document, with the engine's chains. Every mention has its form.
        rules: Which knowledge sources apply.
        hints: The user's pairs, which the chains already respect, and characters.
        veto: The user's own knowledge sources.
        model: The folder of the model that made the chains, whose fitted weights are used.
    """

    def __init__(
        self,
        annotated: Annotated,
        rules: Rules,
        hints: Hints | None = None,
        veto: Veto | None = None,
        model: Path | None = None,
    ) -> None:
        hints = hints or Hints()
        self.document, self.chains = annotated.document, annotated.annotation.entities
        self._rules, self._long = rules, len(self.document.text) >= LONG
        self._language, self._characters = self.document.language or "", hints.characters
        listed = self.listed = Listed(hints.characters, self._language)
        self.script, self.census, self._beings = survey(annotated, listed)
        self.partition = Partition(self.script.clauses.spans, hints, veto)
        self.who = self.partition.who
        self.attributed: list[Attributed] = []
        keep_people(self.census, fitted.load(PERSONS, model, self._language))
        scorer = fitted.load(ALIASES, model, self._language)
        persons = Grouper(self.census, listed, scorer, rules.answers).people
        proposed = self._identified(persons)
        if rules.whole_text and _may_regroup(annotated):
            self._regroup(proposed)
            self._name_the_unnamed()
        else:
            for chain in self.chains:
                for most, _ in Counter(proposed[m] for m in chain.mentions).most_common(1):
                    self.partition.place(chain.mentions, replace(most))

    def _identified(self, persons: list[Person]) -> dict[Mention, Identity]:
        """Whom the names make each mention out to be."""
        census, groups = self.census, self.partition.groups
        names = [[m for m in group if m in census.of] for group in groups]
        persons = merged(persons, ([census.of[m] for m in group] for group in names))
        proposed = identify(self.chains, census, persons, self._language, self._long)
        for group, named in zip(groups, names, strict=True):
            proposed |= dict.fromkeys(group, proposed[(named or group)[0]])
        return proposed

    def _regroup(self, proposed: dict[Mention, Identity]) -> None:
        """Cut the chains where their person changes, and join the pieces of each person."""
        partition = self.partition
        pieces: dict[Identity, list[list[Mention]]] = defaultdict(list)
        for chain in self.chains:
            own: dict[Identity, list[Mention]] = defaultdict(list)
            for mention in chain.mentions:
                own[proposed[mention]].append(mention)
            for identity, piece in own.items():
                pieces[identity].append(piece)
            for before, mention in pairwise(chain.mentions if len(own) > 1 else ()):
                if proposed[before] is not proposed[mention]:
                    opens = own[proposed[mention]][0] is mention
                    partition.moves[mention] = PARTED if opens else JOINED
        for identity, offered in pieces.items():
            firsts = []
            for piece in sorted(offered, key=len, reverse=True):
                allowed = partition.allows(piece, identity)
                partition.place(piece, identity if allowed else replace(identity))
                firsts += piece[:allowed]
            for mention in sorted(firsts, key=text_order)[1:]:
                partition.moves[mention] = JOINED

    def _name_the_unnamed(self) -> None:
        rules, move, census = self._rules, self.partition.move, self.census
        beings = [m for m in self.script.clauses.spans if m in self._beings] if self._long else []
        if rules.descriptions:
            for mentions, identity in list(described(beings, self.who, census, self._language)):
                move(mentions, identity, Move("usual description"))
        if rules.pronouns:
            for mention, identity in list(lost_pronouns(beings, self.who, census, self._language)):
                move([mention], identity, Move("last named"))
        if rules.narrator and (told := narrating_pronouns(self.script, census)):
            move(told, narrator(told, self.script, census, self.who), Move("narrator"))

    def attribute(
        self,
        model: Path | None = None,
        fixed: Collection[Mention] = (),
        states: States | None = None,
    ) -> None:
        """Find each speaker and addressee, and give them their *I* and *you*.

        Args:
            model: The folder of the model that made the chains, whose fitted weights are used.
            fixed: Mentions that stay where they are. Such an *I* or *you* settles the verdict, as
                does one in a `must_link` pair.
            states: What that model's encoder made of each word.
        """
        outer, tokens = self.script, self.script.tokens
        inner = Script(tokens, outer.clauses, nested(tokens, outer.utterances), self._beings)
        listed = assigned(self._characters, (outer, inner), self.who.values())
        for script, speakers in zip((outer, inner), listed, strict=True):
            if not script.speeches:
                continue
            within, scene = script is inner, Scene(script, self.who, self.census.of)
            own = [
                [cue for cue in speech.cues if within or not inner.is_spoken(cue.mention)]
                for speech in script.speeches
            ]
            given = {
                (number, cue.part - Part.FIRST_PERSON): (
                    self.who[cue.mention],
                    cue.mention.confidence or 1.0,
                )
                for number, cues in enumerate(own)
                for cue in cues
                if cue.part >= Part.FIRST_PERSON and self._tells(cue, fixed)
            }
            given |= {(number, 0): (speaker, 1.0) for number, speaker in speakers.items()}
            verdicts = attribute(scene, given, model, states)
            for number, (speech, verdict) in enumerate(zip(script.speeches, verdicts, strict=True)):
                if within and not (number in speakers or _has_tag_near(script.speeches, number)):
                    verdict = NOBODY
                self.attributed.append(Attributed(speech, verdict, within))
                if speech.tag and self._rules.quotations and self._rules.tags:
                    self._part_stranger(scene, speech.tag.subject, verdict, fixed)
                for cue in own[number] if self._rules.quotations else ():
                    if cue.mention not in fixed:
                        self._follow(cue.mention, cue.part, speech, verdict)

    def _part_stranger(
        self, scene: Scene, subject: Mention, verdict: Verdict, fixed: Collection[Mention]
    ) -> None:
        """Take a tag's description from its supposed bearer, if it is somebody else who speaks."""
        if (stranger := scene.stranger(subject)) and verdict.speakers[0][0] is stranger:
            mentions = [m for m in scene.called_so(subject) if m not in fixed]
            self.partition.move(mentions, stranger, Move("subject of tag", verdict.speakers))

    def _tells(self, cue: Cue, fixed: Collection[Mention]) -> bool:
        """Whether an *I* or *you* shows who is meant. A *you* that is nobody's yet does not."""
        known = cue.part == Part.FIRST_PERSON or self.who[cue.mention].described
        return cue.mention in self.partition.linked or (known and cue.mention in fixed)

    def _follow(self, mention: Mention, part: Part, speech: Speech, verdict: Verdict) -> None:
        own, rules = self.who[mention], self._rules
        if part == Part.FIRST_PERSON:
            rule = "speaker by tag" if speech.tag else "speaker by turns"
            self._move(mention, Move(rule, verdict.speakers), 0)
        elif part == Part.SECOND_PERSON and own.gender != "Plur":
            called = speech.mentions(Part.NAMED_VOCATIVE)
            rule = "addressee by name" if called else "addressee by turns"
            self._move(mention, Move(rule, verdict.addressees), ADDRESSEE)
        elif part == Part.OTHER_VOCATIVE and own.gender != "Plur" and rules.vocatives:
            self._move(mention, Move("call", verdict.addressees), ADDRESSEE)
        elif part in (Part.PRONOUN_TAG, Part.OTHER_TAG) and rules.tags and not own.narrates:
            reports = speech.tag and speech.tag.verb
            if reports and verdict.speakers[0][0] is not own:
                self._move(mention, Move("subject of tag", verdict.speakers), TAG)

    def _move(self, mention: Mention, why: Move, least: float) -> None:
        identity, probability = why.odds[0]
        if identity and probability >= least:
            self.partition.move([mention], identity, why)

    def entities(self) -> dict[Identity, Entity]:
        """Each identity's mentions, with the id and type of the chain that held most of them."""
        return dict(self._entities())

    def _entities(self) -> Iterator[tuple[Identity, Entity]]:
        source = {m: number for number, chain in enumerate(self.chains) for m in chain.mentions}
        held: dict[Identity, list[Mention]] = defaultdict(list)
        for mention in self.script.clauses.spans:
            held[self.who[mention]].append(mention)
        for identity, own in held.items():
            mentions = tuple(own)
            entity = self.chains[source[mentions[0]]]
            if entity.mentions != mentions:
                ((most, _),) = Counter(map(source.__getitem__, mentions)).most_common(1)
                entity = Entity(self.chains[most].id, mentions, None, self.chains[most].type)
            if identity.person and identity.person.listed:
                entity = replace(entity, name=identity.person.listed.name, type="person")
            yield identity, entity


def _may_regroup(annotated: Annotated) -> bool:
    """Without pronouns or types to go by, a capitalised pronoun would pass for a person's name."""
    document, chains = annotated
    known = pronouns(document.language or "") or any(chain.type for chain in chains)
    return bool(known) and not is_conversation(document)


def is_conversation(document: Document) -> bool:
    """Whether labels say who is who. A book that holds a letter or a scene of a play is none."""
    labelled = sum(turn.end - turn.start for turn in document.turns)
    if len(document.text) < LONG:
        return labelled > 0
    # Much of a screenplay is action, between many short speeches.
    gaps = (after.start - before.end for before, after in pairwise(document.turns))
    return labelled + sum(gap for gap in gaps if gap < _ACTION) > len(document.text) / 2


def _has_tag_near(speeches: Sequence[Speech], number: int) -> bool:
    near, first = speeches[max(0, number - 2) : number + 3], speeches[number].first
    return any(other.tag and abs(other.first - first) < _TAG_REACH for other in near)
