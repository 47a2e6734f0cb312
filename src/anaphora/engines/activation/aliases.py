"""Names with their earlier forms: repeats, short forms, titles and acronyms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from anaphora.analysis.markables import Markable
from anaphora.analysis.names import name_keys, same_name
from anaphora.engines.activation.structures import Expression
from anaphora.people.names.name import Name

_NEAREST = 16
"""How many names with one word are compared, so that a long list of names stays cheap."""


def proposals(order: Sequence[Expression]) -> Iterator[tuple[str, Markable, Markable]]:
    """Each name with its last use, or else with the last use of another form of it."""
    last: dict[Name, Markable] = {}
    indexed: defaultdict[str, list[Name]] = defaultdict(list)
    for expression in order:
        markable = expression.markable
        if (name := markable.name) is None:
            continue
        if not (earlier := last.get(name)):
            keys = sorted(name_keys(markable))
            near = (last[other] for key in keys for other in indexed[key][-_NEAREST:])
            fitting = (other for other in near if same_name(markable, other))
            earlier = max(fitting, key=lambda other: other.index, default=None)
            for key in keys:
                indexed[key].append(name)
        if earlier:
            yield "link.alias", markable, earlier
        last[name] = markable
