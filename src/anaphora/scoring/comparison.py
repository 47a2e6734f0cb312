"""What `anaphora compare` prints."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, log2

from anaphora.scoring.bootstrap import Difference, Verdict, bootstrap, verdict
from anaphora.scoring.counts import FIVE, Counts, title, total
from anaphora.scoring.report import columns, percent

_VERDICTS: dict[Verdict, str] = {
    "better": "All five measures move together: B is better than A.",
    "worse": "All five measures move together: A is better than B.",
    "same": "None of the five measures moves: A and B score the same.",
    "mixed": "The five measures do not move together, so neither system is the better.",
}


@dataclass
class Comparison:
    """Two systems' counts over the same documents, in the same order."""

    a: Sequence[Counts]
    b: Sequence[Counts]
    samples: int
    confidence: float
    seed: int

    def __post_init__(self) -> None:
        self.differences = bootstrap(
            self.a, self.b, samples=self.samples, confidence=self.confidence, seed=self.seed
        )
        self.verdict = verdict(total(self.a), total(self.b))
        self.signature = f"{self.a[0].conditions.signature}|samples:{self.samples}|seed:{self.seed}"

    @property
    def fewest_documents(self) -> int:
        """How many documents must differ before p can fall below the level."""
        return floor(2 - log2(1 - self.confidence))

    def _significant(self, difference: Difference) -> bool:
        low, high = difference.interval
        return difference.p < 1 - self.confidence and (low > 0 or high < 0)

    def to_dict(self) -> dict[str, object]:
        """The object of `compare --json`."""
        return {
            "format_version": 1,
            "signature": self.signature,
            "documents": len(self.a),
            "confidence": self.confidence,
            "verdict": self.verdict,
            "measures": {
                name: difference._asdict() | {"significant": self._significant(difference)}
                for name, difference in self.differences.items()
            },
        }

    def to_text(self) -> str:
        """A table of F and kappa, then the verdict."""
        rows = [["Measure", "A", "B", "B - A", f"{100 * self.confidence:g}% interval", "p", ""]]
        for name, d in self.differences.items():
            gap, low, high = (f"{100 * x:+z.2f}" for x in (d.difference, *d.interval))
            mark = "*" if self._significant(d) else ""
            rows.append(
                [
                    title(name),
                    percent(d.a),
                    percent(d.b),
                    gap,
                    f"[{low}, {high}]",
                    f"{d.p:.4f}",
                    mark,
                ]
            )
        lines = [columns(rows), ""]
        if any(map(self._significant, self.differences.values())):
            lines.append(
                f"* p < {1 - self.confidence:g} by a paired bootstrap over {len(self.a)} documents"
            )
        else:
            lines.append(f"No difference is significant (documents: {len(self.a)}).")
        lines.append(_VERDICTS[self.verdict])
        if self.verdict == "mixed":
            gaps = {title(name): self.differences[name].difference for name in FIVE}
            for label, sign in (("Higher in A", -1), ("Higher in B", 1)):
                if names := [name for name, gap in gaps.items() if sign * gap > 0]:
                    lines.append(f"  {label}: {', '.join(names)}")
        return "\n".join([*lines, f"Signature: {self.signature}"])
