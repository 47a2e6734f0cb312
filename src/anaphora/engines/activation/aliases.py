"""Names linked to their earlier forms: repeats, short forms, titles and acronyms."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from anaphora.engines.activation.structures import Link
from anaphora.language.markables import Analysis, Markable
from anaphora.language.names import name_keys, same_name

_NEAREST = 16
"""How many bearers of one word are compared, so that a long list of names stays cheap."""


@dataclass(eq=False)
class _Bearer:
    forms: list[Markable]
    last: int


def links(analysis: Analysis) -> Iterator[tuple[int, Link]]:
    """Each name's link to the last mention of the most recent bearer whose every form fits."""
    exact: dict[Hashable, _Bearer] = {}
    indexed: defaultdict[Hashable, list[_Bearer]] = defaultdict(list)
    for markable in analysis.markables:
        if markable.name is None:
            continue
        bearer = exact.get(markable.name)
        if bearer is None:
            keys = list(name_keys(markable))
            fitting = (
                other
                for key in keys
                for other in indexed[key][-_NEAREST:]
                if all(same_name(markable, form) for form in other.forms)
            )
            bearer = max(fitting, key=lambda other: other.last, default=_Bearer([], -1))
            bearer.forms.append(markable)
            exact[markable.name] = bearer
            for key in keys:
                indexed[key].append(bearer)
        if bearer.last >= 0:
            yield markable.index, Link("link.alias", bearer.last, "recall.names")
        bearer.last = markable.index
