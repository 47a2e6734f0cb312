"""The algorithm of figure 1: each mention in turn joins an entity or opens one."""

from anaphora.engines.activation.attachment import most_active
from anaphora.engines.activation.characteristics import Characteristics
from anaphora.engines.activation.compatibility import Compatibility
from anaphora.engines.activation.expressions import Expressions
from anaphora.engines.activation.filters import Filters
from anaphora.engines.activation.heuristic import accept, heuristic
from anaphora.engines.activation.memory import WorkingMemory
from anaphora.engines.activation.preferences import CONTENDERS
from anaphora.engines.activation.salience import Salience
from anaphora.engines.activation.structures import DiscourseEntity, Expression, Link
from anaphora.engines.protocol import Setup
from anaphora.settings import Settings

MOST_ACTIVE = "most active"
PREFERRED = "preferences"
EPITHET = "epithets"
NONE_COMPATIBLE = "no compatible entity"


class Pass:
    """One pass through one document."""

    def __init__(self, prepared: Expressions, settings: Settings, setup: Setup) -> None:
        self._prepared = prepared
        self._settings = settings
        self._setup = setup
        self._evidence = float(settings["evidence"])
        self._eagerness = float(settings["eagerness"])
        self._entities: list[DiscourseEntity] = []
        self._owners: list[DiscourseEntity | None] = [None] * len(prepared.expressions)
        self._waiting: dict[int, list[Expression]] = {}
        self._compatibility = Compatibility(settings, prepared.masks)
        self._fault = heuristic(settings["H"], self._compatibility)
        agreement = Compatibility(settings, prepared.masks, meanings=False)
        self._agrees = heuristic(settings["H"], agreement)
        self._characteristics = Characteristics(settings)
        self._salience = Salience(settings, prepared.analysis.document)
        self._memory = WorkingMemory(settings)
        self._filters = Filters(settings, self._owners)

    def entities(self) -> list[DiscourseEntity]:
        """Resolve every mention."""
        waiting, place = self._waiting, self._place
        advance, fade = self._salience.advance, self._memory.fade
        for expression in self._prepared.order:
            fade(advance(expression))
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
                return self._settle(expression, None, rule)
        for link in expression.links:
            if link.points >= self._evidence and settings[link.source]:
                if (entity := self._owners[link.target]) is None:
                    if patient:
                        self._waiting.setdefault(link.target, []).append(expression)
                        return False
                elif not self._link_bar(expression, link, entity):
                    return self._settle(expression, entity, link.source, link)
        entity, rule = self._search(expression)
        return self._settle(expression, entity, rule)

    def _search(self, expression: Expression) -> tuple[DiscourseEntity | None, str]:
        """The entity in working memory that a mention joins, if any, and the rule that says so."""
        settings, remembered = self._settings, self._memory.entities
        if expression.pronominal and settings[PREFERRED]:
            entity, rule = self._preferred(expression), PREFERRED
        elif expression.novelty and settings[expression.novelty]:
            entity, rule = None, expression.novelty
        else:
            entity = most_active(expression, remembered, self._fault, self._bar)
            rule = MOST_ACTIVE if entity else NONE_COMPATIBLE
        if not entity and expression.epithet and settings[EPITHET]:
            entity, rule = self._preferred(expression), EPITHET
        if not entity and expression.definite and settings["Cr.definite"]:
            for test in (self._fault, accept):
                if forced := most_active(expression, remembered, test, self._veto):
                    return forced, "Cr.definite"
        return entity, rule

    def _settle(
        self,
        expression: Expression,
        entity: DiscourseEntity | None,
        rule: str,
        link: Link | None = None,
    ) -> bool:
        """Attach a mention, or open an entity for it. `rule` says why, for an explanation."""
        if entity is None:
            entity = DiscourseEntity()
            self._entities.append(entity)
        self._salience.excite(entity, expression)
        entity.expressions.append(expression)
        # What syntax or speech links (*I*, *a fool*) is no guide to later mentions.
        if link is None or link.recall or link.source == "link.cataphora":
            self._characteristics.store(entity, expression)
        self._memory.refresh(entity)
        self._owners[expression.index] = entity
        return True

    def _preferred(self, pronoun: Expression) -> DiscourseEntity | None:
        """Of the most active compatible entities, the best once preferences are added."""
        preferences, fault, room = self._prepared.preferences, self._agrees, CONTENDERS
        winner, best = None, preferences.opening(pronoun) - self._eagerness
        for entity in reversed(self._memory.entities):
            if not fault(pronoun, entity.characteristics) and not self._bar(pronoun, entity):
                score = self._salience.of(entity) + preferences.of(pronoun, entity)
                if score > best:
                    winner, best = entity, score
                if not (room := room - 1):
                    break
        return winner

    def _link_bar(self, expression: Expression, link: Link, entity: DiscourseEntity) -> str | None:
        if link.source == "link.cataphora" and entity.expressions[0].index != link.target:
            return "link.cataphora (the pronoun has an antecedent)"
        if link.recall is None:
            return self._veto(expression, entity)
        if entity.remembered or self._settings[link.recall]:
            return self._bar(expression, entity)
        return "M"

    def _bar(self, expression: Expression, entity: DiscourseEntity) -> str | None:
        return self._filters.bar(expression, entity) or self._veto(expression, entity)

    def _veto(self, expression: Expression, entity: DiscourseEntity) -> str | None:
        """The first of the user's own sources that forbids the link."""
        if not self._setup.sources:
            return None
        document, mention = self._prepared.analysis.document, expression.markable.mention
        mentions = [earlier.markable.mention for earlier in entity.expressions]
        return self._setup.veto(self._settings, document, mention, mentions)
