"""What the user knows of one document."""

from dataclasses import dataclass
from functools import cached_property

from anaphora.model.character import Character
from anaphora.model.document import Span


@dataclass(frozen=True)
class Hints:
    """Pairs of spans that do or do not corefer, and the people known to be in the text."""

    must_link: tuple[tuple[Span, Span], ...] = ()
    cannot_link: tuple[tuple[Span, Span], ...] = ()
    characters: tuple[Character, ...] = ()

    @cached_property
    def groups(self) -> dict[Span, list[Span]]:
        """Each span of a pair, with all that must share its entity. They share one list."""
        groups = {span: [span] for pair in self.must_link + self.cannot_link for span in pair}
        for pair in self.must_link:
            small, large = sorted((groups[span] for span in pair), key=len)
            if small is not large:
                large += small
                groups |= dict.fromkeys(small, large)
        return groups
