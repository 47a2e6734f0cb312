"""A corpus's errors, grouped by kind and class of mention, and shown in context."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from anaphora.model import Document, Mention
from anaphora.scoring.alignment import CLASSES, Alignment
from anaphora.scoring.conditions import Conditions
from anaphora.scoring.counts import CONLL, Counts, count_aligned
from anaphora.scoring.errors import KINDS, Error, Kind, errors_of
from anaphora.scoring.report import columns
from anaphora.text.terminal import one_line, printable

TITLES: dict[Kind, str] = {
    "missed_link": "Missed links",
    "wrong_link": "Wrong links",
    "split_entity": "Split entities",
    "merged_entity": "Merged entities",
    "missed_mention": "Missed mentions",
    "extra_mention": "Extra mentions",
}
MOST_PARTS = 8
"""How many parts of an entity are shown in context."""


class Piece(NamedTuple):
    """A stretch of an excerpt, and the index of the mention that covers it, if any."""

    text: str
    mention: int | None = None


def excerpt(text: str, mentions: Sequence[Mention], width: int) -> list[Piece]:
    """The text around some mentions on one line, with what lies far from them left out."""
    edges = sorted({edge for mention in mentions for edge in (mention.start, mention.end)})
    zeros = {m.start: n for n, m in enumerate(mentions) if m.start == m.end}
    pieces = []
    for start, end in pairwise([-1, *edges, len(text) + 1]):
        if start in zeros:
            pieces.append(Piece("∅", zeros[start]))
        covering = [n for n, m in enumerate(mentions) if m.start <= start and end <= m.end]
        innermost = min(covering, key=lambda n: mentions[n].end - mentions[n].start, default=None)
        after = 0 if start < 0 else width
        before = 0 if end > len(text) else width
        start, end = max(start, 0), min(end, len(text))
        if end - start > after + before + 10:
            left, right = text[start : start + after], text[end - before : end]
            shown = f"{left.rpartition(' ')[0] or left} … {right.partition(' ')[2] or right}"
        else:
            shown = text[start:end]
        # Guards keep a space at either edge while runs of white space collapse.
        pieces.append(Piece(printable(" ".join(f"|{shown}|".split())[1:-1]), innermost))
    return [piece for piece in pieces if piece.text]


def part_summary(part: Sequence[Mention]) -> str:
    """The size of a part of an entity and its first distinct wordings."""
    wordings = list(dict.fromkeys(one_line(mention.text, 40) for mention in part))
    listed = ", ".join(wordings[:5]) + (", …" if len(wordings) > 5 else "")
    return f"{len(part)} mention{'s' * (len(part) > 1)}: {listed}"


def text_of(alignment: Alignment) -> Document:
    """The key's document without its tokens and trees, which a report need not keep."""
    key = alignment.key.frame.key
    return Document(key.text, key.id, key.language)


class ErrorReport:
    """The errors of the wanted kinds and classes, with the document of each."""

    def __init__(
        self, conditions: Conditions, kinds: Collection[str], classes: Collection[str]
    ) -> None:
        self.conditions, self.counts = conditions, Counts()
        self.kinds = [kind for kind in KINDS if kind in kinds]
        self.documents: list[Document] = []
        self._cells: dict[tuple[Kind, str], list[tuple[Document, Error]]] = {
            (kind, name): [] for kind in self.kinds for name in CLASSES if name in classes
        }

    @classmethod
    def of(
        cls,
        alignments: Iterable[Alignment],
        conditions: Conditions,
        kinds: Collection[str] = KINDS,
        classes: Collection[str] = CLASSES,
    ) -> "ErrorReport":
        """Find the errors of the wanted kinds and classes."""
        report = cls(conditions, kinds, classes)
        for alignment in alignments:
            report.add(text_of(alignment), alignment, errors_of(alignment))
        return report

    def add(self, document: Document, alignment: Alignment, errors: Iterable[Error]) -> None:
        """Take in a document's scores, and those of these errors that are wanted."""
        self.counts += count_aligned(alignment, self.conditions, (*CONLL, "mentions"))
        self.documents.append(document)
        for error in errors:
            if (group := self._cells.get((error.kind, error.mention_class))) is not None:
                group.append((document, error))

    @property
    def groups(self) -> dict[tuple[Kind, str], list[tuple[Document, Error]]]:
        """The errors of each kind and class that has any."""
        return {cell: group for cell, group in self._cells.items() if group}

    @property
    def classes(self) -> list[str]:
        """The classes that have an error."""
        return [name for name in CLASSES if any(name == found for _, found in self.groups)]

    def numbers(self, kind: Kind) -> list[int]:
        """How many errors of a kind there are in each of `classes`."""
        return [len(self._cells[kind, name]) for name in self.classes]

    def to_dict(self) -> dict[str, object]:
        """The object of `errors --to json`."""
        return {"format_version": 1, "signature": self.conditions.signature, **self.listing()}

    def listing(self) -> dict[str, object]:
        """The numbers by kind and class, and every error, as JSON."""
        return {
            "counts": {
                k: dict(zip(self.classes, self.numbers(k), strict=True)) for k in self.kinds
            },
            "errors": [
                {"document": document.id} | error.to_dict()
                for group in self.groups.values()
                for document, error in group
            ],
        }

    def to_text(self, limit: int | None, emphasise: Callable[[str], str] = str) -> str:
        """Up to `limit` errors of each group, then a table of their numbers."""
        table = self.table("Errors") if self.groups else "No errors."
        signature = f"Signature: {self.conditions.signature}"
        return "\n".join([*self.lines(limit, emphasise), table, "", signature])

    def lines(
        self, limit: int | None, emphasise: Callable[[str], str], lead: str = ""
    ) -> list[str]:
        """Up to `limit` errors of each group in context, with `lead` before its heading."""
        lines = []
        for (kind, name), group in self.groups.items():
            title = lead + TITLES[kind].lower() if lead else TITLES[kind]
            lines.append(emphasise(f"{title}: {name} ({len(group)})"))
            for document, error in group[:limit]:
                lines += _lines(document, error, emphasise)
            if limit is not None and len(group) > limit:
                lines.append(f"  … and {len(group) - limit} more; --limit 0 shows them all")
            lines.append("")
        return lines

    def table(self, heading: str) -> str:
        """The numbers of errors by kind and class."""
        rows = [
            [TITLES[kind], *map(str, self.numbers(kind)), str(sum(self.numbers(kind)))]
            for kind in self.kinds
        ]
        return columns([[heading, *self.classes, "all"], *rows])


def _lines(document: Document, error: Error, emphasise: Callable[[str], str]) -> list[str]:
    def in_context(mentions: Sequence[Mention]) -> str:
        return "".join(
            piece.text if piece.mention is None else emphasise(f"[{piece.text}]")
            for piece in excerpt(document.text, mentions, 30)
        ).strip()

    instead = f', to "{one_line(error.instead.text, 40)}"' if error.instead else ""
    place = f"{one_line(document.id)}@{error.place.start}"
    lines = [f'  {place}, entity "{one_line(error.entity, 40)}": {error.detail}{instead}']
    if not error.parts:
        return [*lines, f"    {in_context(error.mentions)}"]
    for part in error.parts[:MOST_PARTS]:
        lines += [f"    - {part_summary(part)}", f"      {in_context(part[:1])}"]
    if len(error.parts) > MOST_PARTS:
        lines.append(f"    - and {len(error.parts) - MOST_PARTS} more parts")
    return lines
