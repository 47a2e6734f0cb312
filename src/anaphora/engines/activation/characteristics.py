"""L and P: which mentions an entity's characteristic list keeps (section 6.2)."""

from anaphora.engines.activation.sources import size_of
from anaphora.engines.activation.structures import DiscourseEntity, Expression
from anaphora.settings import Settings


class Characteristics:
    """The upkeep of the lists."""

    def __init__(self, settings: Settings) -> None:
        self._size = size_of(settings["L"])
        self._pronouns = settings["P"]

    def store(self, entity: DiscourseEntity, expression: Expression) -> None:
        """Add a mention unless it is a repeat; past the size, drop the shortest."""
        stored, texts = entity.characteristics, entity.texts
        if expression.text in texts:
            return
        if stored and not self._pronouns:
            if expression.pronominal:
                return
            # A pronoun that opens an entity is all that it has, until a noun phrase comes.
            if stored[0].pronominal:
                texts.remove(stored.pop().text)
        stored.append(expression)
        texts.add(expression.text)
        if len(stored) > self._size:
            shortest = min(stored, key=lambda kept: len(kept.text))
            stored.remove(shortest)
            texts.remove(shortest.text)
