"""A pass that records each decision as it makes it. A plain pass pays nothing for this."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from anaphora.engines.activation.expressions import Expressions
from anaphora.engines.activation.heuristic import REFUSED, Heuristic
from anaphora.engines.activation.preferences import CONTENDERS
from anaphora.engines.activation.resolution import EPITHET, NONE_COMPATIBLE, PREFERRED, Pass
from anaphora.engines.activation.structures import DiscourseEntity, Expression, Link
from anaphora.engines.protocol import Setup
from anaphora.model import Candidate, Decision
from anaphora.settings import Settings


class _Considered(NamedTuple):
    last: Expression
    activation: float
    veto: str | None


class _Outcome(NamedTuple):
    created: bool
    rule: str
    considered: list[_Considered]
    activation: float


class TracedPass(Pass):
    """Its outcomes become decisions once the entities have their ids."""

    def __init__(self, prepared: Expressions, settings: Settings, setup: Setup) -> None:
        super().__init__(prepared, settings, setup)
        self._outcomes: dict[int, _Outcome] = {}

    def decisions(self, ids: Mapping[int, str]) -> tuple[Decision, ...]:
        """A decision for each mention that the scheme keeps, in text order."""
        decisions, opened = {}, set()
        for index, (created, rule, considered, activation) in self._outcomes.items():
            if index not in ids:
                continue
            if not created and ids[index] not in opened:
                created, rule = True, f"{rule}, but the scheme leaves that link out"
            opened.add(ids[index])
            candidates = tuple(
                Candidate(ids.get(last.index, ""), last.markable.mention, score, veto)
                for last, score, veto in considered
            )
            mention = self._prepared.expressions[index].markable.mention
            decisions[index] = Decision(
                mention, ids[index], created, rule, candidates, "activation", activation
            )
        return tuple(decisions[index] for index in sorted(decisions))

    def _settle(
        self,
        expression: Expression,
        entity: DiscourseEntity | None,
        rule: str,
        link: Link | None = None,
    ) -> bool:
        weighed = rule in (PREFERRED, EPITHET)
        overruling = rule if (entity is None or link) and not weighed else None
        vetoes = self._vetoes(expression, self._agrees if weighed else self._fault, overruling)
        if weighed:
            rule = self._weigh(expression, entity, vetoes, rule)
        elif link and link.points < inf:
            rule = f"{rule} ({self._prepared.evidence.account(expression, link, True)})"
        if entity:
            vetoes[entity] = None
        considered = [
            _Considered(other.expressions[-1], self._salience.of(other), veto)
            for other, veto in vetoes.items()
        ]
        considered.sort(key=lambda candidate: -candidate.activation)
        super()._settle(expression, entity, rule, link)
        owner = entity or self._entities[-1]
        outcome = _Outcome(entity is None, rule, considered, self._salience.of(owner))
        self._outcomes[expression.index] = outcome
        return True

    def _vetoes(
        self, expression: Expression, test: Heuristic, overruling: str | None
    ) -> dict[DiscourseEntity, str | None]:
        """Working memory and the targets of direct links, each with what stands against it."""
        vetoes: dict[DiscourseEntity, str | None] = {}
        for entity in reversed(self._memory.entities):
            if fault := test(expression, entity.characteristics):
                vetoes[entity] = "H" if fault == REFUSED else self._compatibility.rule(fault)
            else:
                vetoes[entity] = self._bar(expression, entity) or overruling
        for link in reversed(expression.links):
            if self._settings[link.source] and (linked := self._owners[link.target]):
                if link.points >= self._evidence:
                    vetoes[linked] = self._link_bar(expression, link, linked) or overruling
                elif test is self._fault or vetoes.get(linked, True):
                    account = self._prepared.evidence.account(expression, link, False)
                    vetoes[linked] = f"evidence for {link.source} ({account})"
        return vetoes

    def _weigh(
        self,
        pronoun: Expression,
        winner: DiscourseEntity | None,
        vetoes: dict[DiscourseEntity, str | None],
        rule: str,
    ) -> str:
        """Note the points of each contender, and return the rule that settles the pronoun."""
        preferences = self._prepared.preferences
        fitting = [entity for entity, veto in vetoes.items() if veto is None]
        for entity in fitting[:CONTENDERS]:
            vetoes[entity] = f"{rule} ({preferences.account(pronoun, entity, False)})"
        for entity in fitting[CONTENDERS:]:
            vetoes[entity] = "At"
        if winner:
            return f"{rule} ({preferences.account(pronoun, winner, True)})"
        needed = preferences.opening(pronoun) - self._eagerness
        return f"{rule} (none passes {needed:g})" if fitting else NONE_COMPATIBLE
