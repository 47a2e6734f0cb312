"""The list of measures, and their counts, which add across documents."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import add
from typing import NamedTuple

from anaphora.model import Annotated, choose
from anaphora.scoring import anaphors, formulas, mention_measures
from anaphora.scoring.alignment import Alignment, align
from anaphora.scoring.conditions import Conditions
from anaphora.scoring.formulas import Score, Table, Tally


def _ratios(tally: Sequence[float], conditions: Conditions) -> Score:
    return formulas.ratios(tally, conditions.beta)


def _blanc(tally: Sequence[float], conditions: Conditions) -> Score:
    return formulas.blanc_score(tally, conditions.beta, key_only=conditions.blanc == "key")


def _information(tally: Sequence[float], conditions: Conditions) -> Score:
    return formulas.information_score(tally, conditions.beta)


class Measure(NamedTuple):
    """How a measure counts in a document, and how summed counts become its score."""

    title: str
    tally: Callable[[Alignment], Tally]
    score: Callable[[Sequence[float], Conditions], Score | float] = _ratios


def _of_table(formula: Callable[[Table], Tally]) -> Callable[[Alignment], Tally]:
    return lambda alignment: formula(alignment.table)


def _of_pronouns(formula: Callable[[anaphors.Marked], Tally]) -> Callable[[Alignment], Tally]:
    return lambda alignment: formula(mention_measures.marked(alignment))


MEASURES = {
    "muc": Measure("MUC", _of_table(formulas.muc)),
    "bcub": Measure("B³", _of_table(formulas.bcub)),
    "ceafm": Measure("CEAF-m", _of_table(formulas.ceafm)),
    "ceafe": Measure("CEAF-e", _of_table(formulas.ceafe)),
    "blanc": Measure("BLANC", _of_table(formulas.blanc), _blanc),
    "lea": Measure("LEA", _of_table(formulas.lea)),
    "mor": Measure("Mention overlap", mention_measures.overlap),
    "zero": Measure("Zero score", mention_measures.zero),
    "kappa": Measure("Kappa", _of_table(formulas.kappa), lambda t, _: formulas.kappa_value(t)),
    "core": Measure("C (core entity)", _of_table(formulas.core)),
    "information": Measure("H (information)", _of_table(formulas.information), _information),
    "mentions": Measure("Mention detection", _of_table(formulas.mentions)),
    "weak_pronoun": Measure("Pronouns, weak", _of_pronouns(anaphors.weak)),
    "strict_pronoun": Measure("Pronouns, strict", _of_pronouns(anaphors.strict)),
    "pronoun_chains": Measure("Pronoun chains", _of_pronouns(anaphors.filtered_chains)),
}
CONLL = ("muc", "bcub", "ceafe")
FIVE = ("muc", "bcub", "kappa", "core", "information")
"""The measures of Popescu-Belis (2003)."""


def title(measure: str) -> str:
    """The printed name of a measure, or of the mean `conll` or `five`."""
    means = {"conll": "CoNLL", "five": "Mean of the five"}
    return means.get(measure) or MEASURES[measure].title


@dataclass(frozen=True)
class Counts:
    """The counts of one document or of many. `Counts()` holds none, and adds to any."""

    tallies: Mapping[str, Tally] = field(default_factory=dict)
    conditions: Conditions = field(default_factory=Conditions)

    def __add__(self, other: "Counts") -> "Counts":
        if not self.tallies or not other.tallies:
            return self if self.tallies else other
        if self.conditions != other.conditions or self.tallies.keys() != other.tallies.keys():
            raise ValueError("counts add only under the same conditions and measures")
        tallies = {
            name: tuple(map(add, t, other.tallies[name])) for name, t in self.tallies.items()
        }
        return Counts(tallies, self.conditions)

    def score(self, measure: str) -> Score | float:
        """One measure's recall, precision and F, or kappa's value."""
        return MEASURES[measure].score(self.tallies[measure], self.conditions)

    def value(self, measure: str) -> float:
        """One figure: a measure's F, kappa, the `conll` mean or the mean of the `five`."""
        if names := {"conll": CONLL, "five": FIVE}.get(measure):
            return sum(map(self.value, names)) / len(names)
        score = self.score(measure)
        return score.f1 if isinstance(score, Score) else score

    @property
    def conll(self) -> float:
        """The mean F of MUC, B³ and CEAF-e."""
        return self.value("conll")

    def scores(self) -> dict[str, dict[str, float]]:
        """The `measures` object of `score --json`."""
        return as_dicts({name: self.score(name) for name in self.tallies})

    def undefined(self) -> dict[str, list[str]]:
        """The ratios that are 0/0 and so are given as 0, by measure."""
        found = {
            name: [ratio for ratio, below in (("recall", t[1]), ("precision", t[3])) if not below]
            for name, t in self.tallies.items()
            if MEASURES[name].score is _ratios
        }
        return {name: ratios for name, ratios in found.items() if ratios}


def as_dicts(scores: Mapping[str, Score | float]) -> dict[str, dict[str, float]]:
    """Scores by measure as JSON: `recall`, `precision` and `f1`, or for kappa its `value`."""
    return {n: s._asdict() if isinstance(s, Score) else {"value": s} for n, s in scores.items()}


def count_aligned(
    alignment: Alignment, conditions: Conditions, measures: Iterable[str] | None = None
) -> Counts:
    """The counts of a document that is already aligned."""
    names = MEASURES if measures is None else [choose("measure", m, MEASURES) for m in measures]
    return Counts({name: MEASURES[name].tally(alignment) for name in names}, conditions)


def count(
    key: Annotated,
    response: Annotated,
    conditions: Conditions = Conditions(),  # noqa: B008 (frozen)
    measures: Iterable[str] | None = None,
) -> Counts:
    """Count one document for the measures.

    Args:
        key: The right annotation.
        response: A system's, over the same text in any tokenisation.
        conditions: How mentions are filtered and matched.
        measures: Names from `MEASURES`; all by default. Naming only those needed saves time.

    Returns:
        Counts that add across documents, and give the scores.

    Raises:
        InputError: If the texts differ more than `conditions` allow.
    """
    return count_aligned(align(key, response, conditions), conditions, measures)


def total(counts: Iterable[Counts]) -> Counts:
    """The sum over documents."""
    return sum(counts, Counts())
