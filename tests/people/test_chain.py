from itertools import product

import numpy as np

from anaphora.people.speech.chain import MOVES, posterior


def move(before, after):
    (speaker, addressee), (new_speaker, new_addressee) = before, after

    def same(one, other):
        return one == other >= 0

    tests = {
        "they swap": same(new_speaker, addressee) and same(new_addressee, speaker),
        "both stay": same(new_speaker, speaker) and same(new_addressee, addressee),
        "the addressee speaks to another": same(new_speaker, addressee),
        "another answers the speaker": same(new_addressee, speaker),
        "the speaker turns to another": same(new_speaker, speaker),
        "another speaks to the addressee": same(new_addressee, addressee),
        "both are new": True,
    }
    return MOVES.index(next(name for name, holds in tests.items() if holds))


def test_the_marginals_are_those_of_every_path_counted_one_by_one():
    random = np.random.default_rng(0)
    people = np.array([[-1, 0, 1, 2], [-1, 2, 0, 3], [-1, 3, 1, 0]])
    speakers, addressees = random.normal(size=(2, 3, 4))
    moves = random.normal(size=(3, len(MOVES)))
    pairs = np.zeros((3, 4, 4))
    states = [(s, a) for s, a in product(range(4), repeat=2) if s != a or not s]
    for path in product(states, repeat=3):
        who = [people[at, list(state)] for at, state in enumerate(path)]
        made = [(at, move(who[at - 1], who[at])) for at in (1, 2)]
        score = sum(speakers[at, s] + addressees[at, a] for at, (s, a) in enumerate(path))
        weight = np.exp(score + sum(moves[step] for step in made))
        for at, state in enumerate(path):
            pairs[at][state] += weight
    assert np.allclose(posterior(speakers, addressees, moves, people), pairs / pairs[0].sum())
