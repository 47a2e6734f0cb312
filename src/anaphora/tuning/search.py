"""The loop of evaluation-driven design (section 4, step 3)."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from anaphora.model import choose
from anaphora.settings import Settings
from anaphora.tuning.choice import Judge, Objective
from anaphora.tuning.fragments import mention_count
from anaphora.tuning.plan import Step
from anaphora.tuning.trials import Trial, Trials
from anaphora.tuning.unbounded import STRATEGIES

SWEEP_CYCLES = 10
"""The most that Optuna spends on a lone source, whose listed values have been tried already."""


@dataclass(frozen=True)
class Method:
    """How to search. With the same method, text and start, the result is always the same."""

    objective: Objective = field(default_factory=Objective)
    strategy: str = "ascent"
    cycles: int = 100
    rounds: int | None = None
    """The most passes over the sources; None goes on until nothing changes."""
    seed: int = 0

    def __post_init__(self) -> None:
        choose("strategy", self.strategy, STRATEGIES)


class Move(NamedTuple):
    """One step taken. `after` is `before` where it changed nothing."""

    round: int
    step: Step
    before: Trial
    after: Trial
    trials: int
    """How many trials had been made by its end."""


class Course(NamedTuple):
    """How a search went."""

    start: Trial
    moves: list[Move]
    settled: bool
    """Whether it ended because nothing changed."""

    @property
    def end(self) -> Trial:
        """The chosen settings, with their scores."""
        return self.moves[-1].after


def search(trials: Trials, steps: Sequence[Step], prior: Settings, method: Method) -> Course:
    """Take the steps in order, again and again while another step has changed something."""
    start = current = trials.one(prior, "a priori")
    moves = []
    due = set(steps)
    number = 0
    while due and number != method.rounds:
        number += 1
        for step in steps:
            if step not in due:
                continue
            chosen = _take(step, number, current, trials, prior, method)
            moves.append(Move(number, step, current, chosen, len(trials)))
            due = (due if chosen is current else set(steps)) - {step}
            current = chosen
    return Course(start, moves, not due)


def _take(
    step: Step, number: int, current: Trial, trials: Trials, prior: Settings, method: Method
) -> Trial:
    stage, objective = f"round {number}: {step.name}", method.objective
    judge = Judge(objective, prior, mention_count(trials.fragments))
    tried = [] if step.kind == "ascent" else trials.run(step.grid(current.settings), stage)

    def evaluate(points: list[Settings]) -> list[float]:
        found = trials.run(points, stage)
        tried.extend(found)
        return [trial.total.value(objective.climbed) for trial in found]

    cycles = method.cycles
    if step.kind == "sweep" and method.strategy == "optuna":
        cycles = min(cycles, SWEEP_CYCLES)
    elif step.kind != "ascent":
        return judge.choose(current, tried)
    rng = random.Random(f"{method.seed} {stage}")
    STRATEGIES[method.strategy](step.sources, current.settings, evaluate, cycles, rng)
    # Factors that make no difference have wandered by chance, and go back.
    best = max([current, *tried], key=objective.value)
    for source in step.sources:
        back = trials.one({**best.settings, source.name: prior[source.name]}, stage)
        best = max(best, back, key=judge.merit)
    return judge.choose(current, [best, *tried])
