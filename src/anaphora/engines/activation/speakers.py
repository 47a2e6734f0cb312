"""First and second person pronouns, linked to whoever speaks or is spoken to."""

from collections.abc import Iterator

from anaphora.engines.activation.structures import Link
from anaphora.language.markables import Analysis
from anaphora.language.speakers import participant


def links(analysis: Analysis) -> Iterator[tuple[int, Link]]:
    """Each such pronoun's link to its participant, or to the last pronoun for an unnamed one."""
    last: dict[str, int] = {}
    for markable in analysis.markables:
        who = participant(analysis, markable)
        if isinstance(who, str):
            if who in last:
                yield markable.index, Link("link.speaker", last[who], characteristic=False)
            last[who] = markable.index
        elif who is not None:
            yield markable.index, Link("link.speaker", who.index, characteristic=False)
