"""What `anaphora score` prints: totals, and tables by document and by class of mention."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import add

from anaphora.scoring.alignment import CLASSES, Alignment
from anaphora.scoring.conditions import Conditions
from anaphora.scoring.counts import CONLL, MEASURES, Counts, count_aligned, title, total
from anaphora.scoring.formulas import Score, Tally, ratios
from anaphora.scoring.mention_measures import CLASS_MEASURES, by_class
from anaphora.text.terminal import one_line

SUMMARY = ("mentions", *CONLL, "conll", "kappa", "core", "information")
"""The columns of a table with a row for each document."""

_SHORT = {"mentions": "Mentions", "core": "C", "information": "H"}
_GROUPS = (
    (*CONLL, "conll"),
    ("ceafm", "blanc", "lea"),
    ("kappa", "core", "information"),
    ("mentions", "mor", "zero"),
    ("weak_pronoun", "strict_pronoun", "pronoun_chains"),
)


def percent(fraction: float) -> str:
    """A score out of 100. Kappa is printed so too."""
    return f"{100 * fraction:z.2f}"


def columns(rows: Iterable[Sequence[str]]) -> str:
    """Rows as aligned text: names to the left and figures to the right. An empty row is a gap."""
    rows = [[one_line(row[0]), *row[1:]] if row else [] for row in rows]
    widths = [max(len(row[k]) for row in rows if k < len(row)) for k in range(len(rows[0]))]
    lines = (
        [(cell.rjust if k else cell.ljust)(widths[k]) for k, cell in enumerate(row)] for row in rows
    )
    return "\n".join("  ".join(line).rstrip() for line in lines)


def summary_table(heading: str, rows: Iterable[tuple[str, Sequence[float]]]) -> str:
    """A table of the `SUMMARY` figures."""
    header = [heading, *(_SHORT.get(name) or title(name) for name in SUMMARY)]
    return columns([header, *([name, *map(percent, figures)] for name, figures in rows)])


def total_rows(counts: Counts) -> list[list[str]]:
    """The header and the rows of the table of totals. An empty row ends a group."""
    undefined = counts.undefined()
    rows = [["Measure", "Recall", "Precision", f"F{counts.conditions.beta:g}"]]
    for group in _GROUPS:
        for name in group:
            score = counts.score(name) if name in MEASURES else counts.conll
            cells = [*map(percent, score)] if isinstance(score, Score) else ["", "", percent(score)]
            for ratio in undefined.get(name, ()):
                cells[Score._fields.index(ratio)] = "*0.00"
            rows.append([title(name), *cells])
        rows.append([])
    return rows


@dataclass
class Report:
    """The counts of a corpus, by document and by class of mention."""

    conditions: Conditions
    documents: list[tuple[str, Counts]]
    classes: dict[tuple[str, str], Tally]

    @classmethod
    def of(cls, alignments: Iterable[Alignment], conditions: Conditions) -> "Report":
        """Count every document for every measure."""
        report = cls(conditions, [], {})
        for alignment in alignments:
            counts = count_aligned(alignment, conditions)
            report.documents.append((alignment.key.frame.document.id, counts))
            for cell, tally in by_class(alignment).items():
                report.classes[cell] = tuple(map(add, report.classes.get(cell, (0,) * 4), tally))
        return report

    @property
    def signature(self) -> str:
        """The conditions, as one string."""
        return self.conditions.signature

    @property
    def total(self) -> Counts:
        """The sum over documents."""
        return total(counts for _, counts in self.documents)

    def _class_rows(self) -> Iterable[tuple[str, int, int, dict[str, Score]]]:
        for name in CLASSES:
            _, in_key, _, in_response = self.classes[name, "mentions"]
            if in_key or in_response:
                beta = self.conditions.beta
                scores = {m: ratios(self.classes[name, m], beta) for m in CLASS_MEASURES}
                yield name, int(in_key), int(in_response), scores

    def to_dict(self, *, per_document: bool, per_class: bool) -> dict[str, object]:
        """The object of `score --json`."""

        def figures(counts: Counts) -> dict[str, object]:
            scores = {"conll": counts.conll, "measures": counts.scores()}
            return {**scores, "undefined": counts.undefined()}

        result = {"format_version": 1, "signature": self.signature} | figures(self.total)
        if per_document:
            result["documents"] = [{"id": id} | figures(counts) for id, counts in self.documents]
        if per_class:
            result["classes"] = {
                name: {"key": in_key, "response": in_response}
                | {measure: score._asdict() for measure, score in scores.items()}
                for name, in_key, in_response, scores in self._class_rows()
            }
        return result

    def to_text(self, *, per_document: bool, per_class: bool) -> str:
        """Tables for a terminal, with the totals last."""
        blocks = []
        if per_document:
            rows = [(id, list(map(counts.value, SUMMARY))) for id, counts in self.documents]
            blocks.append(summary_table("Document", rows))
        if per_class:
            header = ["Class", "Key", "Response"]
            header += [f"{m} {ratio}" for m in ("Found", "Linked", "B³") for ratio in "RPF"]
            figures = [
                [name, str(ours), str(theirs), *(percent(x) for s in scores.values() for x in s)]
                for name, ours, theirs, scores in self._class_rows()
            ]
            blocks.append(columns([header, *figures]))
        return "\n\n".join([*blocks, self._totals()])

    def _totals(self) -> str:
        counts = self.total
        notes = ["* nothing to count (0/0)"] if counts.undefined() else []
        _, in_key, _, in_response = counts.tallies["mentions"]
        size = (
            f"Documents: {len(self.documents)}. "
            f"Mentions: {in_key} in the key, {in_response} in the response."
        )
        signature = f"Signature: {self.signature}"
        return "\n".join([columns(total_rows(counts)), *notes, size, signature])
