"""M: the working memory, which holds the most active entities (section 7.1)."""

from bisect import insort
from operator import attrgetter

from anaphora.engines.activation.sources import size_of
from anaphora.engines.activation.structures import DiscourseEntity
from anaphora.settings import Settings

_LEVEL = attrgetter("level")


class WorkingMemory:
    """Entities from the least active to the most; among equals, the most recent comes last.

    Decay is the same for all, so only a mention changes the order.
    """

    def __init__(self, settings: Settings) -> None:
        self._size = size_of(settings["M"])
        self.entities: list[DiscourseEntity] = []

    def refresh(self, entity: DiscourseEntity) -> None:
        """Place an entity that was just mentioned; if memory is full, forget the least active."""
        entities = self.entities
        if entity.remembered:
            entities.remove(entity)
        entity.remembered = True
        insort(entities, entity, key=_LEVEL)
        if len(entities) > self._size:
            entities.pop(0).remembered = False
