"""Whose each mention is. Every change is asked for here, and made only if the user allows it."""

from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from anaphora.model import Hints, Mention, text_order
from anaphora.people.identities import Identity

Odds = Sequence[tuple[Identity | None, float]]
"""Candidates with their probabilities, the likeliest first. None is nobody known."""
Veto = Callable[[Mention, Sequence[Mention]], object]
"""Whether the user's own sources keep a mention from an entity with these earlier mentions."""


class Move(NamedTuple):
    """Why a mention is its identity's, where the engine did not decide that."""

    rule: str
    odds: Odds = ()


class Partition:
    """`who` gives each placed mention's identity, and `moves` the reason for each change.

    The mentions of a `must_link` group are placed together or not at all. None is placed with one
    that it cannot be linked to, or against a veto.
    """

    def __init__(self, mentions: Iterable[Mention], hints: Hints, veto: Veto | None = None) -> None:
        self.who: dict[Mention, Identity] = {}
        self.moves: dict[Mention, Move] = {}
        at = {(m.start, m.end): m for m in mentions} if hints.groups else {}
        shared = {id(g): [at[s] for s in sorted(g) if s in at] for g in hints.groups.values()}
        self.groups = [group for group in shared.values() if len(group) > 1]
        """The mentions that must share an entity, each group in text order."""
        self.linked = {mention: group for group in self.groups for mention in group}
        self._apart: dict[Mention, list[Mention]] = defaultdict(list)
        for one, other in hints.cannot_link:
            if one in at and other in at:
                self._apart[at[one]].append(at[other])
                self._apart[at[other]].append(at[one])
        self._veto = veto
        self._members: dict[Identity, list[Mention]] = defaultdict(list)
        """In text order, and kept only for a veto."""

    def allows(self, piece: Sequence[Mention], identity: Identity) -> bool:
        """Whether some mentions, in text order, may join an identity together."""
        rivals = (rival for m in piece for rival in self._apart.get(m, ())) if self._apart else ()
        if any(self.who.get(rival) is identity for rival in rivals):
            return False
        if not self._veto or not (members := self._members[identity]):
            return True
        # A source is asked as an engine asks it: of a mention, and an entity's earlier ones.
        early, late = sorted((piece, members), key=lambda mentions: text_order(mentions[0]))
        before = early[: bisect_right(early, text_order(late[0]), key=text_order)]
        return not self._veto(late[0], before)

    def place(self, piece: Sequence[Mention], identity: Identity) -> None:
        """Give mentions to an identity, without asking."""
        if self._veto:
            for mention in piece:
                if mention in self.who:
                    self._members[self.who[mention]].remove(mention)
                insort(self._members[identity], mention, key=text_order)
        self.who.update(dict.fromkeys(piece, identity))

    def move(self, mentions: Collection[Mention], identity: Identity, why: Move) -> None:
        """Give an identity those of the mentions that it may have, and record why."""
        offered = set(mentions) if self.linked else ()
        for mention in mentions:
            piece = self.linked.get(mention) or [mention]
            if len(piece) > 1 and not (piece[0] == mention and all(m in offered for m in piece)):
                continue
            if self.who[mention] is not identity:
                if not self.allows(piece, identity):
                    continue
                self.place(piece, identity)
            self.moves[mention] = why
