"""Names with their earlier forms: repeats, short forms, titles and acronyms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from anaphora.analysis.markables import Markable
from anaphora.analysis.names import name_keys, same_name
from anaphora.engines.activation.structures import Expression
from anaphora.people.names.name import Name

_NEAREST = 16
"""How many bearers of one word are compared, so that a long list of names stays cheap."""


@dataclass(eq=False)
class _Bearer:
    """Someone or something with a name. *Mr. Stone* keeps *Mrs. Stone* out, once he is *Stone*."""

    fullest: Markable
    last: Markable
    titled: Markable | None = None

    def answers_to(self, markable: Markable, name: Name) -> bool:
        if name.titles and self.titled and not same_name(markable, self.titled):
            return False
        return same_name(markable, self.fullest)

    def learn(self, markable: Markable, name: Name) -> None:
        if self.fullest.name and len(name.words) > len(self.fullest.name.words):
            self.fullest = markable
        if name.titles:
            self.titled = markable


def proposals(order: Sequence[Expression]) -> Iterator[tuple[str, Markable, Markable]]:
    """Each name with its last use, or else with the most recent bearer that answers to it."""
    exact: dict[Name, tuple[_Bearer, Markable]] = {}
    indexed: defaultdict[str, list[_Bearer]] = defaultdict(list)
    for expression in order:
        markable = expression.markable
        if (name := markable.name) is None:
            continue
        if name in exact:
            bearer, earlier = exact[name]
        else:
            keys = sorted(name_keys(markable))
            near = (other for key in keys for other in indexed[key][-_NEAREST:])
            fitting = (other for other in near if other.answers_to(markable, name))
            bearer = max(fitting, key=lambda b: b.last.index, default=_Bearer(markable, markable))
            earlier = bearer.last if same_name(markable, bearer.last) else bearer.fullest
            bearer.learn(markable, name)
            for key in keys:
                indexed[key].append(bearer)
        if earlier is not markable:
            yield "link.alias", markable, earlier
        exact[name] = bearer, markable
        bearer.last = markable
