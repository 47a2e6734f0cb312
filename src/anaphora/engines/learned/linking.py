"""Left to right, each mention joins an entity in memory or opens a new one."""

from collections.abc import Collection, Hashable, Sequence

import numpy as np

from anaphora.engines.learned.candidates import Candidates
from anaphora.engines.learned.confidence import link_features
from anaphora.engines.learned.constraints import Constraints, character_of, rule_of
from anaphora.engines.learned.graphs import Graphs
from anaphora.engines.learned.memory import Memory
from anaphora.engines.learned.mentions import MentionTable
from anaphora.engines.learned.referent import Referent, Trace, Traits
from anaphora.engines.learned.rules import Bearers, Odds, Vetoes, weigh_gender, weigh_name
from anaphora.engines.learned.traits import traits_of
from anaphora.engines.learned.words import Floats
from anaphora.engines.protocol import Setup
from anaphora.model import ENTITY_TYPES, Candidate, Decision, Document, Entity, Mention, Support
from anaphora.settings import Settings

_ABSTRACT = [ENTITY_TYPES.index("event"), ENTITY_TYPES.index("abstract")]
_RIVALS = 5
_LONG, _FEW = 500, 15
"""Mentions. Early in a text, or for a window with few, it costs little to score all of memory."""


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
        self._graphs, self._language, self._settings = graphs, setup.language, settings
        self._constraints, self._explain = constraints, explain
        self._scorer = graphs.link_scorer(setup.scheme)
        self._threshold = float(settings["threshold"])
        self._memory = Memory(int(settings["memory"]), int(settings["shortlist"]))
        self._homes: dict[Hashable, Referent] = {}
        self._bearers, self._vetoes = Bearers(), Vetoes(setup, settings, constraints)
        self._count = 0
        self.referents: list[Referent] = []
        self.decisions: list[Decision] = []
        self.features: dict[Mention, dict[str, float]] = {}
        """What each confidence was computed from, when explaining; calibration needs it."""

    def entity(self, referent: Referent, mentions: Sequence[Mention] = ()) -> Entity:
        """An entity as it stands, with its own mentions unless others are given."""
        character = character_of(referent) if referent.groups else None
        kind = referent.type if self._graphs.description.typed else None
        name, kind = (character.name, "person") if character else (None, kind)
        return Entity(f"e{referent.number}", tuple(mentions or referent.mentions), name, kind)

    def link(
        self, table: MentionTable, mentions: Sequence[Mention], document: Document
    ) -> list[tuple[int, Mention]]:
        """Settle the mentions of a table, and return each after the number of its entity.

        The mentions must be the caller's own, for each gains its confidence and support in place.
        """
        numbers = range(self._count, self._count + len(mentions))
        self._count = numbers.stop
        attributes = np.column_stack([numbers, table.attributes]).astype(np.float32)
        # Copied row by row, so that one remembered mention does not keep its whole table alive.
        keys, nouns = [key.copy() for key in table.keys], [not m.pronominal for m in mentions]
        traces = [*map(Trace, numbers, mentions, keys, attributes, table.evidence.tolist(), nouns)]
        known = self._language, self._constraints, bool(self._settings["speakers"])
        all_traits = traits_of(mentions, table, document.text, *known)
        memory = self._memory
        memory.trim()
        recalled = [
            r for pair in zip(traces, all_traits, strict=True) for r in self._recall(*pair)[0]
        ]
        near: tuple[Collection[Referent], Collection[Referent]] = memory.working, ()
        if numbers.start > _LONG and len(mentions) > _FEW:
            near = memory.shortlist([w for each in all_traits for w in each.words], recalled)
        candidates = Candidates(self._graphs, *near, recalled, table.queries, traces)
        abstract = table.types[:, _ABSTRACT].sum(1).tolist()
        chosen = []
        for trace, traits, types, share in zip(
            traces, all_traits, table.types, abstract, strict=True
        ):
            referent = self._decide(candidates, trace, traits, (types, share), document)
            referent.add(trace, traits, types)
            candidates.assign(referent)
            if traits.group is not None:
                self._homes[traits.group] = referent
            if trace.noun:
                self._bearers.note(trace.mention, traits, referent)
            if evicted := memory.touch(referent, traits.cues, traits.words):
                candidates.close(evicted)
            chosen.append((referent.number, trace.mention))
        return chosen

    def _recall(self, trace: Trace, traits: Traits) -> tuple[list[Referent], Referent | None]:
        """The entities that a mention brings back, and the bearer of its name."""
        is_about = self._memory.working.__contains__
        bearer = self._bearers.of(trace.mention, traits.name, is_about) if trace.noun else None
        recall = self._settings["recall"]
        found = self._memory.recall(traits.cues) if recall and traits.cues else []
        if bearer and bearer.latest and (recall or is_about(bearer)):
            found.append(bearer)
        return found, bearer

    def _decide(
        self,
        candidates: Candidates,
        trace: Trace,
        traits: Traits,
        types: tuple[Floats, float],
        document: Document,
    ) -> Referent:
        """A mention's entity. `types` has the probability of each type, and of an abstract one."""
        mention = trace.mention
        recalled, bearer = self._recall(trace, traits)
        odds, rest = candidates.odds(recalled)
        if trace.noun and self._settings["names"]:
            if bearer and bearer not in odds and (faint := candidates.odds_of(bearer)):
                odds[bearer], rest = faint, max(0, rest - faint)
            weigh_name(odds, rest, traits.name, bearer if bearer in odds else None)
        elif not trace.noun and traits.gender and self._settings["gender"]:
            weigh_gender(odds, traits.gender)
        vetoes = self._vetoes.apply(odds, mention, traits, document)
        total = 1 + sum(odds.values()) + (rest if vetoes is None else 0)
        confidence: float | None = None
        if referent := self._homes.get(traits.group):
            rule = rule_of(traits.group)
            probability = confidence = 1.0
        elif odds and 1 - 1 / total > self._threshold:
            referent = max(odds, key=odds.__getitem__)
            rule, probability = "likeliest entity", odds[referent] / total
            values = link_features(probability, trace, referent.latest[-1], self._language)
            confidence = self._scorer.chance(values)
            if self._explain:
                rule = "same name" if traits.name in referent.names else rule
                self.features[mention] = values
        else:
            rule = "no entity is likely enough" if self.referents else "memory is empty"
            referent, probability = Referent(len(self.referents) + 1), 1 / total
            self.referents.append(referent)
        rival = max([own for other, own in odds.items() if other is not referent], default=0)
        count = len(referent.mentions)
        likeness = float(types[0].dot(referent.types)) / count if count else 1.0
        pulls = candidates.pulls(referent)
        support = Support(trace.evidence, probability, rival / total, types[1], likeness, pulls)
        # A copy of each mention would take a tenth of the time of linking.
        object.__setattr__(mention, "confidence", confidence)
        object.__setattr__(mention, "support", support)
        if self._explain:
            odds = odds if vetoes is not None else candidates.faint() | odds
            rivals, entity = _rivals(candidates, odds, total, vetoes or {}), f"e{referent.number}"
            self.decisions.append(
                Decision(mention, entity, not count, rule, rivals, "probability", probability)
            )
        return referent


def _rivals(
    candidates: Candidates, odds: Odds, total: float, vetoes: dict[Referent, str]
) -> tuple[Candidate, ...]:
    best = sorted(odds, key=odds.__getitem__, reverse=True)[:_RIVALS]
    return tuple(
        Candidate(
            f"e{referent.number}",
            candidates.antecedent(referent).mention,
            odds[referent] / total if referent in odds else None,
            vetoes.get(referent),
        )
        for referent in (*best, *vetoes)
    )
