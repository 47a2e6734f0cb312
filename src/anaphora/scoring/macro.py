"""Several data sets and their macro-average, by which the CRAC shared tasks rank systems."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from anaphora.scoring.counts import MEASURES, Counts, as_dicts
from anaphora.scoring.formulas import Score
from anaphora.scoring.report import SUMMARY, Report, summary_table
from anaphora.text.terminal import one_line


@dataclass
class MacroAverage:
    """Each figure is the plain mean of the data sets' own, whatever their sizes."""

    reports: dict[str, Report]

    @cached_property
    def _totals(self) -> list[Counts]:
        return [report.total for report in self.reports.values()]

    @property
    def signature(self) -> str:
        """The data sets' signatures, which differ only where their keys' formats do."""
        own = dict.fromkeys(report.signature for report in self.reports.values())
        return " and ".join(f"average:macro|{signature}" for signature in own)

    @property
    def documents(self) -> list[tuple[str, Counts]]:
        """The documents of every data set."""
        return [document for report in self.reports.values() for document in report.documents]

    def score(self, measure: str) -> Score | float:
        """The mean recall, precision and F, or the mean kappa.

        The zero score is the mean over the data sets whose key has anaphoric zeros.
        """
        totals = self._totals
        if measure == "zero":
            totals = [counts for counts in totals if counts.tallies["zero"][1]] or totals
        scores = [counts.score(measure) for counts in totals]
        if triples := [score for score in scores if isinstance(score, Score)]:
            return Score(*map(fmean, zip(*triples, strict=True)))
        return fmean(counts.value(measure) for counts in totals)

    @property
    def conll(self) -> float:
        """The mean CoNLL F1."""
        return fmean(counts.conll for counts in self._totals)

    def to_dict(self, *, per_document: bool, per_class: bool) -> dict[str, object]:
        """The object of `score --json` for several data sets."""
        return {
            "format_version": 1,
            "signature": self.signature,
            "conll": self.conll,
            "measures": as_dicts({name: self.score(name) for name in MEASURES}),
            "datasets": [
                {"name": name} | report.to_dict(per_document=per_document, per_class=per_class)
                for name, report in self.reports.items()
            ],
        }

    def to_text(self, *, per_document: bool, per_class: bool) -> str:
        """A row for each data set and one for their mean, after any tables that are asked for."""
        blocks = [
            f"{one_line(name)}\n{report.to_text(per_document=per_document, per_class=per_class)}"
            for name, report in self.reports.items()
            if per_document or per_class
        ]
        figures = [list(map(counts.value, SUMMARY)) for counts in self._totals]
        mean = list(map(fmean, zip(*figures, strict=True)))
        rows = [*zip(self.reports, figures, strict=True), ("Macro-average", mean)]
        table = f"{summary_table('Data set', rows)}\n\nSignature: {self.signature}"
        return "\n\n".join([*blocks, table])
