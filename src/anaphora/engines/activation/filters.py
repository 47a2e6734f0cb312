"""Further grounds for refusing an entity: binding, animacy and cataphora."""

from collections.abc import Sequence

from anaphora.engines.activation.compatibility import Rule
from anaphora.engines.activation.structures import DiscourseEntity, Expression
from anaphora.language.agreement import animacy_agrees
from anaphora.language.binding import disjoint
from anaphora.language.markables import Markable
from anaphora.settings import Settings

_NEAREST = 24
"""How many earlier mentions of a sentence binding looks at, so that long ones stay cheap."""

RULES = (
    Rule("filter.animacy", lambda m: (m.animate, m.type == "animal", m.pronominal), animacy_agrees),
)


def bound_apart(markable: Markable, markables: Sequence[Markable]) -> tuple[int, ...]:
    """The earlier mentions of its sentence with which syntax forbids coreference."""
    earlier = markables[max(0, markable.index - _NEAREST) : markable.index]
    return tuple(
        other.index
        for other in earlier
        if other.sentence == markable.sentence and disjoint(markable, other)
    )


class Filters:
    """The filters that look at a whole entity."""

    def __init__(self, settings: Settings, owners: Sequence[DiscourseEntity | None]) -> None:
        self._binding = settings["filter.binding"]
        self._cataphora = settings["filter.cataphora"]
        self._owners = owners

    def bar(self, expression: Expression, entity: DiscourseEntity) -> str | None:
        """The name of the first filter that refuses the entity."""
        if self._binding:
            for index in expression.disjoint:
                if self._owners[index] is entity:
                    return "filter.binding"
        if self._cataphora and not expression.pronominal:  # noqa: SIM102
            if all(earlier.pronominal for earlier in entity.characteristics):
                return "filter.cataphora"
        return None
