import random
from itertools import pairwise
from types import SimpleNamespace

import pytest

from anaphora.scoring import FIVE
from anaphora.tuning.choice import Judge, Objective
from anaphora.tuning.unbounded import ascend
from tests.tuning.toy import SOURCES

PRIOR = {"a": 0, "b": 0}


def scores(values):
    named = dict(zip(FIVE, values, strict=True), five=sum(values) / 5)
    return SimpleNamespace(value=named.__getitem__)


def trial(*fragments, **changes):
    """A trial from each fragment's five scores, or from one score for all five."""
    rows = [row if isinstance(row, list) else [row] * 5 for row in fragments]
    total = scores([sum(column) / len(rows) for column in zip(*rows, strict=True)])
    return SimpleNamespace(
        total=total, fragments=lambda: list(map(scores, rows)), settings=PRIOR | changes
    )


def chosen(current, *candidates, objective="agreement", mentions=10_000):
    return Judge(Objective(objective), PRIOR, mentions).choose(current, candidates)


def test_one_measure_cannot_outweigh_the_other_four():
    current = trial(0.5)
    lopsided, modest = trial([0.49, 0.49, 0.9, 0.49, 0.49], a=1), trial(0.51, a=2)
    assert chosen(current, lopsided) is current
    assert chosen(current, lopsided, modest) is modest
    assert chosen(current, lopsided, modest, objective="kappa") is lopsided
    assert chosen(current, lopsided, modest, objective="muc") is modest


def test_one_fragment_cannot_outweigh_the_others():
    current, lopsided = trial(0.5, 0.5, 0.5), trial(0.9, 0.49, 0.49, a=1)
    assert chosen(current, lopsided) is current
    assert chosen(current, lopsided, objective="five") is lopsided


@pytest.mark.parametrize("objective", ["agreement", "muc"])
def test_a_tie_goes_to_the_a_priori_behaviour(objective):
    prior, one, both = trial(0.5), trial(0.5, a=1), trial(0.5, a=1, b=1)
    assert chosen(prior, one, both, objective=objective) is prior
    assert chosen(both, one, prior, objective=objective) is prior
    better = [trial(0.6, a=1, b=1), trial(0.6, a=1)]
    assert chosen(prior, *better, objective=objective) is better[1]


def test_a_gain_of_a_few_mentions_is_a_tie():
    current, rival = trial(0.5), trial(0.505, a=1)
    assert chosen(current, rival, mentions=200) is current
    assert chosen(current, rival, mentions=2000) is rival
    assert chosen(current, trial(0.52, a=1), mentions=20) is not current


def walk(height, cycles, seed=0):
    """The points that an ascent stood on."""
    path = []

    def evaluate(points):
        path.append(points[0])
        return list(map(height, points))

    ascend(SOURCES[:2], {"W.x": 0, "W.y": 0}, evaluate, cycles, random.Random(seed))
    return path


def test_the_ascent_moves_one_factor_at_a_time_never_down_and_reaches_the_top():
    def height(point):
        return -abs(point["W.x"] - 23) - abs(point["W.y"] - 50)

    path = walk(height, 80)
    assert len(path) == 80 and path[-1] == {"W.x": 23, "W.y": 30}
    for before, after in pairwise(path):
        assert height(after) >= height(before)
        assert sum(before[name] != after[name] for name in before) <= 1


def test_the_ascent_crosses_a_plateau_by_chance():
    assert walk(lambda point: point["W.x"] > 12, 100)[-1]["W.x"] > 12
    assert walk(lambda point: 0, 20, seed=1) != walk(lambda point: 0, 20, seed=2)
