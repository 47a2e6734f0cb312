"""Links that the parse alone gives: relatives, reflexives, appositions and copulas."""

from collections.abc import Iterator

from anaphora.engines.activation.structures import Link
from anaphora.language.markables import Analysis


def links(analysis: Analysis) -> Iterator[tuple[int, Link]]:
    """Each mention's link to the one that syntax ties it to."""
    for markable in analysis.markables:
        for source, target in (
            ("link.bound", markable.bound_to),
            ("link.apposition", markable.apposed_to),
            ("link.copula", markable.predicated_of),
        ):
            if target is not None:
                yield markable.index, Link(source, target.index, characteristic=False)
