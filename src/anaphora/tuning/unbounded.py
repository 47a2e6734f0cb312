"""Two strategies for sources that have too many behaviours to try them all (section 7.2)."""

import random
from collections.abc import Callable, Sequence

from anaphora.settings import KnowledgeSource, Settings, Value
from anaphora.tuning.choice import SAME
from anaphora.tuning.plan import in_range, is_number

Evaluate = Callable[[list[Settings]], list[float]]

STRIDES = (0.03, 0.06, 0.12, 0.24)
"""Shares of a source's range: 1, 2, 4 or 8 for the activation factors."""
OPTUNA_BATCH = 2
"""Trials asked for at once. It must not follow the number of workers, or the result would."""


def ascend(
    sources: Sequence[KnowledgeSource],
    start: Settings,
    evaluate: Evaluate,
    cycles: int,
    rng: random.Random,
) -> None:
    """The paper's ascent: each cycle raises, lowers or keeps one factor, and ties go by chance."""
    here = start
    for _ in range(cycles):
        source = rng.choice(sources)
        moves = _moves(source, here[source.name], rng.choice(STRIDES))
        points = [here, *({**here, source.name: value} for value in moves)]
        scores = evaluate(points)
        top = max(scores) - SAME
        here = rng.choice([p for p, score in zip(points, scores, strict=True) if score >= top])


def _moves(source: KnowledgeSource, value: Value, share: float) -> list[Value]:
    assert source.range
    low, high = source.range
    if not is_number(value):
        return [in_range(source, low), in_range(source, high)]
    stride = (high - low) * share
    if not isinstance(source.best, float):
        stride = max(1, round(stride))
    moved = (in_range(source, float(value) + sign * stride) for sign in (1, -1))
    return [other for other in moved if other != value]


def sample(
    sources: Sequence[KnowledgeSource],
    start: Settings,
    evaluate: Evaluate,
    cycles: int,
    rng: random.Random,
) -> None:
    """Optuna's tree-structured Parzen estimator, at two trials a cycle as the ascent has."""
    import optuna
    from optuna.distributions import BaseDistribution, FloatDistribution, IntDistribution

    space: dict[str, BaseDistribution] = {}
    for source in sources:
        assert source.range
        low, high = source.range
        log = low > 0 and high >= 100 * low
        space[source.name] = (
            FloatDistribution(low, high, log=log)
            if isinstance(source.best, float)
            else IntDistribution(int(low), int(high), log=log)
        )
    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        sampler = optuna.samplers.TPESampler(seed=rng.getrandbits(32))
        study = optuna.create_study(direction="maximize", sampler=sampler)
        study.enqueue_trial({name: start[name] for name in space if is_number(start[name])})
        for _ in range(cycles):
            asked = [study.ask(space) for _ in range(OPTUNA_BATCH)]
            points: list[Settings] = [
                {**start, **{s.name: in_range(s, trial.params[s.name]) for s in sources}}
                for trial in asked
            ]
            for trial, score in zip(asked, evaluate(points), strict=True):
                study.tell(trial, score)
    finally:
        optuna.logging.set_verbosity(verbosity)


STRATEGIES = {"ascent": ascend, "optuna": sample}
