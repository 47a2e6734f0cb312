"""At: the most recent among the most active of the compatible entities (section 3.2)."""

from collections.abc import Callable, Sequence

from anaphora.engines.activation.heuristic import Heuristic
from anaphora.engines.activation.structures import DiscourseEntity, Expression


def most_active(
    expression: Expression,
    entities: Sequence[DiscourseEntity],
    fault: Heuristic,
    bar: Callable[[Expression, DiscourseEntity], str | None],
) -> DiscourseEntity | None:
    """The entity to attach to. They come in memory's order, so the last that fits is the one."""
    for entity in reversed(entities):
        if not fault(expression, entity.characteristics) and not bar(expression, entity):
            return entity
    return None
