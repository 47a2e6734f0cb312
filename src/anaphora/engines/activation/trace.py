"""The record of decisions, kept only when an explanation is asked for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from anaphora.engines.activation.structures import Expression
from anaphora.model import Candidate, Decision


class Considered(NamedTuple):
    """An entity as it stood when a mention came."""

    last: Expression
    activation: float
    veto: str | None


class Outcome(NamedTuple):
    """What became of a mention."""

    expression: Expression
    created: bool
    rule: str
    considered: list[Considered]
    activation: float


@dataclass
class Trace:
    """Outcomes, which become decisions once the entities have their ids."""

    outcomes: list[Outcome] = field(default_factory=list)

    def decisions(self, ids: Mapping[int, str]) -> tuple[Decision, ...]:
        """A decision for each mention that the scheme keeps, in text order."""
        return tuple(
            Decision(
                expression.markable.mention,
                ids[expression.index],
                created,
                rule,
                tuple(
                    Candidate(ids.get(last.index, ""), last.markable.mention, score, veto)
                    for last, score, veto in considered
                ),
                "activation",
                activation,
            )
            for expression, created, rule, considered, activation in sorted(
                self.outcomes, key=lambda outcome: outcome.expression.index
            )
            if expression.index in ids
        )
