"""What each of two systems gets right and the other does not.

A system is right about a mention if none of its errors stands there: it marks the mention if the
key does, and joins it to earlier ones as the key does.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field

from anaphora.scoring.alignment import CLASSES, Alignment
from anaphora.scoring.conditions import Conditions
from anaphora.scoring.error_report import ErrorReport, text_of
from anaphora.scoring.errors import KINDS, Error, errors_of
from anaphora.scoring.frame import Place
from anaphora.scoring.report import columns

SYSTEMS = ("A", "B")
MENTION_KINDS = tuple(kind for kind in KINDS if not kind.endswith("_entity"))
"""A split or merged entity is the sum of some missed or wrong links, and has no one mention."""

_PRONOMINAL = ("pronoun", "possessive", "zero")
_IN_KEY = {True: "with an antecedent", False: "with none"}


@dataclass
class Contrast:
    """Two systems' answers to one key."""

    only: dict[str, ErrorReport]
    """For A and for B: the other's error at each mention that only this one gets right."""
    pronouns: Counter[tuple[str, bool]] = field(default_factory=Counter)
    """Pronouns that only one system links, by that system and by whether the key links them."""

    @classmethod
    def of(
        cls,
        alignments: Iterable[tuple[Alignment, Alignment]],
        conditions: Conditions,
        kinds: Collection[str] = MENTION_KINDS,
        classes: Collection[str] = CLASSES,
    ) -> "Contrast":
        """Compare A and B on each document, and keep the errors of the wanted kinds and classes."""
        kinds = [kind for kind in MENTION_KINDS if kind in kinds]
        contrast = cls({name: ErrorReport(conditions, kinds, classes) for name in SYSTEMS})
        for pair in alignments:
            document = text_of(pair[0])
            errors = [_by_mention(*named) for named in zip(pair, SYSTEMS, strict=True)]
            for own, other in ((0, 1), (1, 0)):
                apart = (found for at, found in errors[other].items() if at not in errors[own])
                # One mention may be missed, unlinked and wrongly linked: the first tells enough.
                firsts = (next((e for e in found if e.kind in kinds), None) for found in apart)
                contrast.only[SYSTEMS[own]].add(document, pair[other], filter(None, firsts))
                linked = linked_by_one(pair[own], pair[other])
                contrast.pronouns.update((SYSTEMS[own], in_key) for in_key in linked)
        return contrast

    def pronoun_rows(self) -> list[list[str]]:
        """The header and rows of the table in section 4.4 of Azzam, Humphreys and Gaizauskas."""
        rows = [[f"only {s}", *(str(self.pronouns[s, k]) for k in _IN_KEY)] for s in SYSTEMS]
        return [["Pronouns linked by", *_IN_KEY.values()], *rows]

    def to_dict(self) -> dict[str, object]:
        """The object of `errors KEY A B --to json`."""
        return {
            "format_version": 1,
            "signature": self.only["A"].conditions.signature,
            **{
                f"only_{name.lower()}": {
                    **report.listing(),
                    "linked_pronouns": {
                        "with_antecedent": self.pronouns[name, True],
                        "without_antecedent": self.pronouns[name, False],
                    },
                }
                for name, report in self.only.items()
            },
        }

    def to_text(self, limit: int | None, emphasise: Callable[[str], str] = str) -> str:
        """Up to `limit` mentions of each group in context, then tables of their numbers."""
        lines, tables = [], []
        for (name, report), other in zip(self.only.items(), reversed(SYSTEMS), strict=True):
            title = f"Only {name} is right"
            lines += report.lines(limit, emphasise, f"{title}. {other}'s ")
            tables.append(report.table(title) if report.groups else f"{title}: nowhere.")
        signature = f"Signature: {self.only['A'].conditions.signature}"
        return "\n".join([*lines, "\n\n".join([*tables, columns(self.pronoun_rows()), signature])])


def _by_mention(alignment: Alignment, system: str) -> dict[Place, list[Error]]:
    found: dict[Place, list[Error]] = {}
    for error in sorted(errors_of(alignment, system), key=lambda error: KINDS.index(error.kind)):
        if error.at is not None:
            found.setdefault(error.at, []).append(error)
    return dict(sorted(found.items(), key=lambda item: item[0][:2]))


def linked_by_one(one: Alignment, other: Alignment) -> Iterator[bool]:
    """For each pronoun that is in a chain of `one` and in none of `other`: is it in the key's?"""
    key, theirs = one.key.side, {other.response_places[n] for n in _linked_pronouns(other)}
    for number in _linked_pronouns(one):
        if one.response_places[number] not in theirs:
            yield number in one.back and key.sizes[key.labels[one.back[number]]] > 1


def _linked_pronouns(alignment: Alignment) -> list[int]:
    side, classes = alignment.response.side, alignment.response_classes
    return [
        number
        for number, label in enumerate(side.labels)
        if side.sizes[label] > 1 and classes[number] in _PRONOMINAL
    ]
