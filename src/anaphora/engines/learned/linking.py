"""Left to right, each mention joins an entity in memory or opens a new one."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from anaphora.engines.learned.binding import subjects
from anaphora.engines.learned.confidence import link_features
from anaphora.engines.learned.constraints import Constraints, character_of, rule_of
from anaphora.engines.learned.contrasts import are_opposed, contrasts
from anaphora.engines.learned.field import Field
from anaphora.engines.learned.graphs import Graphs
from anaphora.engines.learned.memory import Memory
from anaphora.engines.learned.pieces import MARKS
from anaphora.engines.learned.reading import Block
from anaphora.engines.learned.referent import Referent, Trace, Traits
from anaphora.engines.learned.support import support_of
from anaphora.engines.learned.traits import is_implied, traits_of, veto
from anaphora.engines.learned.words import Floats
from anaphora.engines.protocol import Setup
from anaphora.model import ENTITY_TYPES, Candidate, Decision, Document, Entity, Mention
from anaphora.people.names.acronyms import Acronyms
from anaphora.people.names.comparison import related
from anaphora.people.names.name import Name
from anaphora.settings import Settings

_PERSON = ENTITY_TYPES.index("person")
_RIVALS = 5
_NEGLIGIBLE = 0.005
_SAME_NAME = 20.0
"""A name's bearer has at least these odds against all the alternatives together."""
_RELATED_NAME, _OTHER_NAME = 10.0, 0.1
"""How a new name changes the odds of an entity that has names already."""
_OTHER_GENDER = (0.2, 0.05)
"""How a given name that is usual for the other gender changes the odds for *he* or *she*: by
itself, and when someone who is known to have that gender is likely too."""


class Linker:
    """The state of one text. Entities are numbered from 1 as they open, and never merge."""

    def __init__(
        self,
        graphs: Graphs,
        setup: Setup,
        settings: Settings,
        constraints: Constraints,
        explain: bool = False,
    ) -> None:
        self._graphs, self._setup, self._settings = graphs, setup, settings
        self._constraints, self._explain = constraints, explain
        self._scorer = graphs.link_scorer(setup.scheme)
        self._memory = Memory(int(settings["memory"]))
        self._homes: dict[Hashable, Referent] = {}
        self._bearers: dict[Name, Referent] = {}
        self._namesakes: dict[tuple[str, ...], Referent] = {}
        self._acronyms: Acronyms[Referent] = Acronyms()
        self._count = 0
        self.referents: list[Referent] = []
        self.decisions: list[Decision] = []
        self.features: dict[Mention, dict[str, float]] = {}
        """What each confidence was computed from, when explaining; calibration needs it."""

    def entity(self, referent: Referent, mentions: Sequence[Mention] = ()) -> Entity:
        """An entity as it stands, with its own mentions unless others are given."""
        character = character_of(referent)
        kind = referent.type if self._graphs.description.typed else None
        name, kind = (character.name, "person") if character else (None, kind)
        return Entity(f"e{referent.number}", tuple(mentions or referent.mentions), name, kind)

    def link(
        self, block: Block, mentions: Sequence[Mention], document: Document
    ) -> list[tuple[int, Mention]]:
        """Settle the mentions of a block. Gives each with the number of its entity."""
        numbers = range(self._count, self._count + len(mentions))
        self._count = numbers.stop
        attributes = np.column_stack([numbers, block.attributes]).astype(np.float32)
        # Copied row by row, so that one remembered mention does not keep its whole block alive.
        keys, rows = map(np.copy, block.keys), map(np.copy, attributes)
        traces = [*map(Trace, numbers, mentions, keys, rows, block.evidence.tolist())]
        people = (block.types[:, _PERSON] > 0.5).tolist()
        marks = block.attributes[:, MARKS].tolist()
        all_traits = [
            traits_of(mention, document.text, self._setup.language, person, own, self._constraints)
            for mention, person, own in zip(mentions, people, marks, strict=True)
        ]
        for index, subject in enumerate(subjects(mentions, document.text, self._setup.language)):
            if subject:
                all_traits[index] = all_traits[index]._replace(subject=subject)
        self._memory.trim()
        recalled = [
            r for pair in zip(mentions, all_traits, strict=True) for r in self._recall(*pair)
        ]
        field = Field(
            self._graphs, self._memory.working | dict.fromkeys(recalled), block.queries, traces
        )
        field.open[len(self._memory.working) : len(field.referents)] = 0
        chosen = []
        for trace, traits, types in zip(traces, all_traits, block.types, strict=True):
            referent, trace = self._decide(field, trace, traits, types, document)
            referent.add(trace, traits, types)
            field.assign(referent)
            if traits.group is not None:
                self._homes[traits.group] = referent
            if traits.name:
                self._bearers.setdefault(traits.name, referent)
            if traits.name and traits.name.namesake:
                self._namesakes[traits.name.words] = referent
            self._acronyms.note(trace.mention, referent)
            if evicted := self._memory.touch(referent, traits.cues):
                field.open[field.slots[evicted]] = 0
            chosen.append((referent.number, trace.mention))
        return chosen

    def _recall(self, mention: Mention, traits: Traits) -> list[Referent]:
        if not self._settings["recall"]:
            return []
        found = self._memory.recall(traits.cues)
        bearer = self._bearer(mention, traits.name)
        return [*found, bearer] if bearer and bearer.latest else found

    def _bearer(self, mention: Mention, name: Name | None) -> Referent | None:
        """The entity that has had this name, or its acronym, unless a namesake is about."""
        if name and self._namesakes.get(name.words) in self._memory.working:
            return None
        return (self._bearers.get(name) if name else None) or self._acronyms.bearer(mention)

    def _decide(
        self, field: Field, trace: Trace, traits: Traits, types: Floats, document: Document
    ) -> tuple[Referent, Trace]:
        mention = trace.mention
        odds = field.odds()
        reach = field.open[: len(odds)].copy()
        reach[[field.slots[r] for r in self._recall(mention, traits) if r in field.slots]] = 1
        odds *= reach
        if self._settings["names"] and not mention.pronominal:
            self._weigh_name(field, odds, traits.name, self._bearer(mention, traits.name))
        if self._settings["gender"] and mention.pronominal and traits.gender:
            _weigh_gender(field, odds, traits.gender)
        vetoes = self._apply_vetoes(field, odds, mention, traits, document)
        rule = "likeliest entity"
        total = 1 + float(odds.sum())
        referent = self._homes.get(traits.group)
        if referent:
            rule = rule_of(traits.group)
            probability = confidence = 1.0
        elif 1 - 1 / total > float(self._settings["threshold"]):
            referent, probability = field.referents[odds.argmax()], float(odds.max()) / total
            rule = "same name" if traits.name in referent.names else rule
            values = link_features(probability, trace, referent.latest[-1], self._setup.language)
            confidence = self._scorer.chance(values)
            if self._explain:
                self.features[mention] = values
        else:
            referent, probability, confidence = Referent(len(self.referents) + 1), 1 / total, None
            rule = "no entity is likely enough" if reach.any() else "memory is empty"
            self.referents.append(referent)
        support = support_of(field, referent, trace, types, probability, odds / total)
        kept = mention.confidence if confidence is None else confidence
        mention = replace(mention, confidence=kept, support=support)
        if self._explain:
            rivals = _rivals(field, odds / total, vetoes)
            entity, created = f"e{referent.number}", confidence is None
            self.decisions.append(
                Decision(mention, entity, created, rule, rivals, "probability", probability)
            )
        return referent, trace._replace(mention=mention)

    def _weigh_name(
        self, field: Field, odds: NDArray[np.float64], name: Name | None, bearer: Referent | None
    ) -> None:
        if name and not (bearer in field.slots and odds[field.slots[bearer]] > 0):
            for slot in np.flatnonzero(odds).tolist():
                referent = field.referents[slot]
                if is_implied(name, referent):
                    bearer = referent
                elif referent.names:
                    kin = any(related(name, other) for other in referent.names)
                    odds[slot] *= _RELATED_NAME if kin else _OTHER_NAME
        if bearer in field.slots and odds[slot := field.slots[bearer]] > 0:
            odds[slot] = max(odds[slot], _SAME_NAME * (1 + odds.sum() - odds[slot]))

    def _apply_vetoes(
        self,
        field: Field,
        odds: NDArray[np.float64],
        mention: Mention,
        traits: Traits,
        document: Document,
    ) -> dict[int, str]:
        """Zero the odds of forbidden entities, and give the rule for each by slot."""
        vetoes: dict[int, str] = {}
        known = traits.name or traits.gender or traits.voice or traits.group or traits.excluded
        language = self._setup.language
        contrasted = self._settings["properties"] and contrasts(traits.wording, language)
        if not (known or traits.subject or contrasted or self._setup.sources):
            return vetoes
        for slot in np.flatnonzero(odds > _NEGLIGIBLE).tolist():
            referent = field.referents[slot]
            rule = self._constraints.veto(traits, referent) or veto(
                traits, referent, self._settings, document.text
            )
            if contrasted and are_opposed(traits.wording, referent.descriptions, language):
                rule = rule or "properties"
            rule = rule or self._setup.veto(self._settings, document, mention, referent.mentions)
            if rule:
                vetoes[slot] = rule
        # An entity that was not checked must not win by default.
        odds[odds <= _NEGLIGIBLE] = 0
        odds[list(vetoes)] = 0
        return vetoes


def _weigh_gender(field: Field, odds: NDArray[np.float64], gender: str) -> None:
    """Until the text shows someone's gender, that of their given name is a guess at it."""
    fitting = any(gender in field.referents[slot].genders for slot in np.flatnonzero(odds > 1))
    for slot in np.flatnonzero(odds > _NEGLIGIBLE).tolist():
        referent = field.referents[slot]
        usual = not referent.genders and {name.usual_gender for name in referent.names} - {None}
        if usual and gender not in usual:
            odds[slot] *= _OTHER_GENDER[fitting]


def _rivals(
    field: Field, probabilities: NDArray[np.float64], vetoes: dict[int, str]
) -> tuple[Candidate, ...]:
    best = [int(slot) for slot in np.argsort(-probabilities, kind="stable")[:_RIVALS]]
    return tuple(
        Candidate(
            f"e{field.referents[slot].number}",
            field.antecedent(slot).mention,
            None if slot in vetoes else float(probabilities[slot]),
            vetoes.get(slot),
        )
        for slot in (*(slot for slot in best if probabilities[slot] > 0), *vetoes)
    )
