"""M: the working memory, which holds the most active entities (section 7.1)."""

from bisect import insort
from math import inf
from operator import attrgetter

from anaphora.engines.activation.sources import size_of
from anaphora.engines.activation.structures import DiscourseEntity
from anaphora.settings import Settings

_LEVEL, _RECENCY = attrgetter("level"), attrgetter("recency")


class WorkingMemory:
    """Entities from the least active to the most; among equals, the most recent comes last.

    Decay is the same for all, so the order changes only at a mention, or when an entity's
    activation runs out and it joins the others at zero.
    """

    def __init__(self, settings: Settings) -> None:
        self.entities: list[DiscourseEntity] = []
        self._size = size_of(settings["M"])
        self._spent = 0
        """How many of the entities have no activation left."""
        self._mentions = 0

    def fade(self, decay: float) -> None:
        """Set apart the entities whose activation has run out."""
        entities, spent = self.entities, self._spent
        while spent < len(entities) and entities[spent].level <= decay:
            entity = entities.pop(spent)
            entity.level = -inf
            insort(entities, entity, hi=spent, key=_RECENCY)
            spent += 1
        self._spent = spent

    def refresh(self, entity: DiscourseEntity) -> None:
        """Place an entity that was just mentioned; if memory is full, forget the least active."""
        entities = self.entities
        if entity.remembered:
            place = entities.index(entity)
            del entities[place]
            self._spent -= place < self._spent
        entity.remembered = True
        entity.recency = self._mentions = self._mentions + 1
        insort(entities, entity, lo=self._spent, key=_LEVEL)
        if len(entities) > self._size:
            entities.pop(0).remembered = False
            self._spent -= self._spent > 0
