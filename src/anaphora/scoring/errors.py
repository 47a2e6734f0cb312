"""Where a response departs from its key.

An error is a link that the other side lacks (Martschat and Strube 2014). An entity that the other
side cuts into n parts has n - 1 of them, so their numbers are those that MUC counts.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from anaphora.model import Mention
from anaphora.scoring.alignment import CLASSES, Alignment
from anaphora.scoring.frame import Place
from anaphora.scoring.sides import Side
from anaphora.text.naming import bare

Kind = Literal[
    "missed_link", "wrong_link", "split_entity", "merged_entity", "missed_mention", "extra_mention"
]
KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True)
class Error:
    """One difference. Its mentions have the key's offsets and text, whichever side marks them."""

    kind: Kind
    mention_class: str
    """That of a link's anaphor, or of the mention that names an entity."""
    mentions: tuple[Mention, ...]
    """A link's antecedent and anaphor, the first mention of each part, or the one mention."""
    entity: str
    """The entity's name: the key's where it is missed or split, and otherwise the response's."""
    detail: str
    instead: Mention | None = None
    """The antecedent that the other side gives a link's anaphor."""
    parts: tuple[tuple[Mention, ...], ...] = ()
    """The mentions of a split or merged entity, as the other side groups them."""
    at: Place | None = None
    """Tells its anaphor or mention from all others, in any response to the same key."""

    @property
    def place(self) -> Mention:
        """Where the error shows in the text: at the anaphor, or where a second part begins."""
        return self.mentions[:2][-1]

    def to_dict(self) -> dict[str, object]:
        """The error as JSON."""

        def shown(mention: Mention) -> dict[str, object]:
            return {"start": mention.start, "end": mention.end, "text": mention.text}

        return {
            "kind": self.kind,
            "class": self.mention_class,
            "entity": self.entity,
            "detail": self.detail,
            "mentions": list(map(shown, self.mentions)),
            "instead": self.instead and shown(self.instead),
            "parts": [list(map(shown, part)) for part in self.parts],
        }


class _View(NamedTuple):
    """The key or the response, with its mentions in the text of the key."""

    name: str
    side: Side
    classes: list[str]
    counterparts: Mapping[int, int]
    mentions: list[Mention]
    places: list[Place]
    kinds: tuple[Kind, ...]
    """What to call its links, entities and mentions that the other side lacks."""


def errors_of(alignment: Alignment, system: str = "the response") -> list[Error]:
    """The errors of one document, in text order. Their details call the response `system`."""
    text = alignment.key.frame.document.text
    ours, theirs = alignment.key.side, alignment.response.side

    def placed(side: Side) -> list[Mention]:
        located = zip(side.places, side.mentions, strict=True)
        return [Mention(p[0], p[1], text[p[0] : p[1]] or m.text or "∅") for p, m in located]

    key = _View(
        "the key",
        ours,
        alignment.key_classes,
        alignment.pairs,
        placed(ours),
        ours.places,
        KINDS[::2],
    )
    response = _View(
        system,
        theirs,
        alignment.response_classes,
        alignment.back,
        placed(theirs),
        alignment.response_places,
        KINDS[1::2],
    )
    errors = [*_lacking(key, response), *_lacking(response, key)]
    return sorted(errors, key=lambda error: (error.place.start, KINDS.index(error.kind)))


def _lacking(view: _View, other: _View) -> Iterator[Error]:
    """The links, entities and mentions of one side that the other does not have."""
    link, entity, lone = view.kinds
    previous = {b: a for chain in other.side.chains for a, b in pairwise(chain)}
    for label, chain in enumerate(view.side.chains):
        naming = min(chain, key=lambda number: CLASSES.index(view.classes[number]))
        name = view.side.entities[label].name or bare(view.mentions[naming].text)
        parts: dict[int, list[Mention]] = {}
        shared = None
        for rank, number in enumerate(chain):
            mention, mention_class = view.mentions[number], view.classes[number]
            theirs, at = view.counterparts.get(number), view.places[number]
            if theirs is None:
                yield Error(lone, mention_class, (mention,), name, f"not in {other.name}", at=at)
            if rank and (theirs is None or other.side.labels[theirs] not in parts):
                before = None if theirs is None else previous.get(theirs)
                if theirs is None:
                    detail = f"{other.name} does not mark the anaphor"
                elif before is not None:
                    detail = f"{other.name} links it elsewhere"
                elif parts:
                    detail = f"{other.name} opens a new entity here"
                else:
                    detail = f"{other.name} marks no earlier mention of the entity"
                # The link that the other side could have made is the one to show.
                ends = shared or view.mentions[chain[rank - 1]], mention
                instead = None if before is None else other.mentions[before]
                yield Error(link, mention_class, ends, name, detail, instead, at=at)
            if theirs is not None:
                parts.setdefault(other.side.labels[theirs], []).append(mention)
                shared = mention
        if len(parts) > 1:
            groups = tuple(map(tuple, parts.values()))
            detail = f"{len(groups)} entities in {other.name}"
            firsts = tuple(group[0] for group in groups)
            yield Error(entity, view.classes[naming], firsts, name, detail, parts=groups)
