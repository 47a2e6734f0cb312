"""Names with their earlier forms: repeats, short forms, titles and acronyms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from anaphora.engines.activation.structures import Expression
from anaphora.language.markables import Markable, Name
from anaphora.language.names import name_keys, same_name

_NEAREST = 16
"""How many bearers of one word are compared, so that a long list of names stays cheap."""


@dataclass(eq=False)
class _Bearer:
    forms: list[Markable]
    last: Markable


def proposals(order: Sequence[Expression]) -> Iterator[tuple[str, Markable, Markable]]:
    """Each name with its last use, or else with the most recent bearer whose every form fits."""
    exact: dict[Name, tuple[_Bearer, Markable]] = {}
    indexed: defaultdict[str, list[_Bearer]] = defaultdict(list)
    for expression in order:
        markable = expression.markable
        if markable.name is None:
            continue
        if markable.name in exact:
            bearer, earlier = exact[markable.name]
        else:
            keys = sorted(name_keys(markable))
            fitting = (
                other
                for key in keys
                for other in indexed[key][-_NEAREST:]
                if all(same_name(markable, form) for form in other.forms[-_NEAREST:])
            )
            bearer = max(fitting, key=lambda b: b.last.index, default=_Bearer([], markable))
            bearer.forms.append(markable)
            earlier = bearer.last
            for key in keys:
                indexed[key].append(bearer)
        if earlier is not markable:
            yield "link.alias", markable, earlier
        exact[markable.name] = bearer, markable
        bearer.last = markable
