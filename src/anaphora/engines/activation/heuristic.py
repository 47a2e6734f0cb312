"""H: whether an expression can refer to an entity, from its characteristic list (section 6.1)."""

from collections.abc import Callable

from anaphora.engines.activation.compatibility import Compatibility
from anaphora.engines.activation.structures import Expression
from anaphora.settings import Value

REFUSED = -100
"""The fault of `never`, which compares nothing."""

Heuristic = Callable[[Expression, list[Expression]], int]
"""Gives zero for a compatible entity, else the fault that decided against it."""


def accept(expression: Expression, characteristics: list[Expression]) -> int:
    """The baseline, for which every entity is compatible."""
    return 0


def heuristic(behaviour: Value, compatibility: Compatibility) -> Heuristic:
    """The test for one behaviour of H."""
    fault = compatibility.fault
    if behaviour == "always":
        return accept
    if behaviour == "never":
        return lambda expression, characteristics: REFUSED
    if behaviour == "first":
        return lambda expression, characteristics: fault(expression, characteristics[0])
    share = {"all": 1.0, "any": 0.0}[behaviour] if isinstance(behaviour, str) else behaviour
    # The margin keeps four of five at 80%, whatever the rounding.
    spare = 1 - share + 1e-9

    def at_least(expression: Expression, characteristics: list[Expression]) -> int:
        size = len(characteristics)
        if size == 1:
            return fault(expression, characteristics[0])
        may_fail = min(int(size * spare), size - 1)
        must_pass = size - may_fail
        for earlier in characteristics:
            if found := fault(expression, earlier):
                if not may_fail:
                    return found
                may_fail -= 1
            elif not (must_pass := must_pass - 1):
                break
        return 0

    return at_least
