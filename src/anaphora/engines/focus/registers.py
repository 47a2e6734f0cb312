"""The focus registers, their interpretation rules and their update.

An agent is an animate subject. The theme is the object, or else a subject that is no agent.
An agent pronoun tries AF, the animate members of AFL, then AFS. A non-agent tries CF, AFL, FS, then
AF. Possessives, reflexives and reciprocals try Intra-AFL.

CF begins as the first theme, or else a goal, instrument, location or agent. After an event it moves
to the theme, unless a non-agent pronoun took it up, and AF moves to the agent.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Literal

from anaphora.analysis.markables import Markable

PronounClass = Literal["agent", "non-agent", "possessive"]

DEPTH = 50
"""A stack forgets what lies deeper, which keeps the cost of an event bounded."""


class Registers:
    """Lists are newest first. They hold mentions, and compare the entities behind them."""

    def __init__(self, entity: Callable[[Markable], object]) -> None:
        self._entity = entity
        self.cf: Markable | None = None
        self.af: Markable | None = None
        self.afl: list[Markable] = []
        self.fs: list[Markable] = []
        self.afs: list[Markable] = []
        self.intra_afl: list[Markable] = []

    def contents(self) -> dict[str, Sequence[Markable]]:
        """Each register by the paper's name for it."""
        return {
            "CF": [self.cf] if self.cf else [],
            "FS": self.fs,
            "AF": [self.af] if self.af else [],
            "AFS": self.afs,
            "AFL": self.afl,
            "Intra-AFL": self.intra_afl,
        }

    def proposals(
        self, kind: PronounClass, animate: Callable[[Markable], bool]
    ) -> Iterator[tuple[str, Markable]]:
        """The interpretation rules: a pronoun's candidates in order, each with its register."""
        contents = self.contents()
        order = {
            "agent": ("AF", "AFL", "AFS"),
            "non-agent": ("CF", "AFL", "FS", "AF"),
            "possessive": ("Intra-AFL",),
        }
        for name in order[kind]:
            for markable in contents[name]:
                if (kind, name) != ("agent", "AFL") or animate(markable):
                    yield name, markable

    def same(self, one: Markable | None, other: Markable | None) -> bool:
        """Whether both are there and name one entity."""
        return one is not None and other is not None and self._entity(one) is self._entity(other)

    def note(self, antecedent: Markable) -> None:
        """Put a pronoun's antecedent at the front of Intra-AFL."""
        self.intra_afl = self._distinct([antecedent, *self.intra_afl])

    def update(self, focus: Markable | None, actor: Markable | None, opens_sentence: bool) -> None:
        """The focusing algorithm, after an event. None leaves a focus as it is."""
        if focus is not None and not self.same(focus, self.cf):
            self.fs = self._pushed(self.cf, self.fs, focus)
            self.cf = focus
        self.act(actor)
        self.afl = self._distinct(self.intra_afl + ([] if opens_sentence else self.afl))

    def act(self, actor: Markable | None) -> None:
        """Move the actor focus, unless there is no actor."""
        if actor is not None and not self.same(actor, self.af):
            replaced = None if self.same(self.af, self.cf) else self.af
            self.afs = self._pushed(replaced, self.afs, actor)
            self.af = actor

    def _pushed(
        self, replaced: Markable | None, stack: list[Markable], current: Markable
    ) -> list[Markable]:
        """The stack with the old focus on top, and without the one that has come back."""
        return self._distinct([current, *([replaced] if replaced else []), *stack])[1:]

    def _distinct(self, markables: Sequence[Markable]) -> list[Markable]:
        first: dict[object, Markable] = {}
        for markable in markables:
            first.setdefault(self._entity(markable), markable)
        return list(islice(first.values(), DEPTH + 1))
