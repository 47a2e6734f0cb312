"""The algorithm of figure 1: each mention in turn joins an entity or opens one."""

from anaphora.engines.activation.attachment import most_active
from anaphora.engines.activation.characteristics import Characteristics
from anaphora.engines.activation.compatibility import Compatibility
from anaphora.engines.activation.expressions import Prepared
from anaphora.engines.activation.filters import Filters
from anaphora.engines.activation.heuristic import REFUSED, heuristic
from anaphora.engines.activation.memory import WorkingMemory
from anaphora.engines.activation.salience import Salience
from anaphora.engines.activation.structures import DiscourseEntity, Expression, Link
from anaphora.engines.activation.trace import Considered, Outcome, Trace
from anaphora.engines.protocol import Setup
from anaphora.settings import Settings


class Reading:
    """One pass through one document."""

    def __init__(
        self, prepared: Prepared, settings: Settings, setup: Setup, trace: Trace | None
    ) -> None:
        self._prepared = prepared
        self._settings = settings
        self._setup = setup
        self._trace = trace
        self._entities: list[DiscourseEntity] = []
        self._owners: list[DiscourseEntity | None] = [None] * len(prepared.expressions)
        self._waiting: dict[int, list[Expression]] = {}
        self._compatibility = Compatibility(settings, prepared.masks)
        self._fault = heuristic(settings["H"], self._compatibility)
        self._store = Characteristics(settings).store
        self._salience = Salience(settings, prepared.analysis.document)
        self._memory = WorkingMemory(settings)
        self._filter = Filters(settings, self._owners).bar
        self._bar = self._filter_or_veto if setup.sources else self._filter

    def entities(self) -> list[DiscourseEntity]:
        """Resolve every mention."""
        waiting, advance, place = self._waiting, self._salience.advance, self._place
        for expression in self._prepared.expressions:
            advance(expression.markable)
            if place(expression, True) and expression.index in waiting:
                ready = waiting.pop(expression.index)
                for follower in ready:
                    if place(follower, True):
                        ready += waiting.pop(follower.index, ())
        # What still waits, waits in a circle.
        for expression in [e for followers in waiting.values() for e in followers]:
            place(expression, False)
        return self._entities

    def _place(self, expression: Expression, patient: bool) -> bool:
        """Settle a mention, or make it wait for a later one (*"I know," said Ada*)."""
        settings = self._settings
        for rule in expression.creation:
            if settings[rule]:
                return self._settle(expression, None, rule, refused=True)
        for link in expression.links:
            if not settings[link.source]:
                continue
            if (entity := self._owners[link.target]) is None:
                if patient:
                    self._waiting.setdefault(link.target, []).append(expression)
                    return False
            elif not self._link_veto(expression, link, entity):
                return self._settle(expression, entity, link.source, link.characteristic)
        forced = expression.definite and settings["Cr.definite"]
        if not forced:
            for rule in expression.novelty:
                if settings[rule]:
                    return self._settle(expression, None, rule, refused=True)
        remembered = self._memory.entities
        if entity := most_active(expression, remembered, self._fault, self._bar):
            return self._settle(expression, entity, "most active")
        if forced and (entity := most_active(expression, remembered, _accept, self._veto)):
            return self._settle(expression, entity, "Cr.definite")
        return self._settle(expression, None, "no compatible entity")

    def _settle(
        self,
        expression: Expression,
        entity: DiscourseEntity | None,
        rule: str,
        characteristic: bool = True,
        refused: bool = False,
    ) -> bool:
        if self._trace:
            considered = self._considered(expression, entity, rule if refused else None)
        if entity is None:
            entity = DiscourseEntity([], [], set())
            self._entities.append(entity)
        self._salience.excite(entity, expression)
        entity.expressions.append(expression)
        if characteristic:
            self._store(entity, expression)
        self._memory.refresh(entity)
        self._owners[expression.index] = entity
        if self._trace:
            created, activation = len(entity.expressions) == 1, self._salience.of(entity)
            self._trace.outcomes.append(Outcome(expression, created, rule, considered, activation))
        return True

    def _link_veto(self, expression: Expression, link: Link, entity: DiscourseEntity) -> str | None:
        if link.recall is None:
            return self._veto(expression, entity)
        if entity.remembered or self._settings[link.recall]:
            return self._bar(expression, entity)
        return "M"

    def _filter_or_veto(self, expression: Expression, entity: DiscourseEntity) -> str | None:
        return self._filter(expression, entity) or self._veto(expression, entity)

    def _veto(self, expression: Expression, entity: DiscourseEntity) -> str | None:
        """The first of the user's own sources that forbids the link."""
        if not self._setup.sources:
            return None
        mentions = [earlier.markable.mention for earlier in entity.expressions]
        document = self._prepared.analysis.document
        return self._setup.veto(self._settings, document, expression.markable.mention, mentions)

    def _considered(
        self, expression: Expression, winner: DiscourseEntity | None, refusal: str | None
    ) -> list[Considered]:
        """Working memory and the targets of direct links, the most active first."""
        vetoes: dict[DiscourseEntity, str | None] = {}
        for entity in reversed(self._memory.entities):
            if fault := self._fault(expression, entity.characteristics):
                vetoes[entity] = "H" if fault == REFUSED else self._compatibility.rule(fault)
            else:
                vetoes[entity] = self._bar(expression, entity) or refusal
        for link in expression.links:
            if self._settings[link.source] and (linked := self._owners[link.target]):
                vetoes[linked] = self._link_veto(expression, link, linked) or refusal
        if winner:
            vetoes[winner] = None
        considered = [
            Considered(entity.expressions[-1], self._salience.of(entity), veto)
            for entity, veto in vetoes.items()
        ]
        return sorted(considered, key=lambda candidate: -candidate.activation)


def _accept(expression: Expression, characteristics: list[Expression]) -> int:
    return 0
