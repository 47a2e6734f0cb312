"""Each measure as its definition reads, slowly, over lists of sets."""

from itertools import combinations
from math import log

import numpy as np
from scipy.optimize import linear_sum_assignment


def share(part, whole, empty=0):
    return part / whole if whole else empty


def with_f(recall, precision):
    return recall, precision, share(2 * recall * precision, recall + precision)


def both_ways(recall):
    return lambda key, response: with_f(recall(key, response), recall(response, key))


def members(side):
    return set().union(*side)


def entity_of(mention, side):
    return next((entity for entity in side if mention in entity), set())


def completed(side, other):
    return [*side, *({mention} for mention in members(other) - members(side))]


def links(side):
    return sum(len(entity) - 1 for entity in side)


def pairs(entity):
    return set(combinations(sorted(entity), 2))


def best_pairing(rows, columns, similarity):
    matrix = np.array([[similarity(a, b) for b in columns] for a in rows], dtype=float)
    matrix = matrix.reshape(len(rows), len(columns))
    return matrix[linear_sum_assignment(matrix, maximize=True)].sum()


def kept_links(key, response):
    response = completed(response, key)
    return sum(len(entity) - sum(bool(entity & other) for other in response) for entity in key)


@both_ways
def muc(key, response):
    return share(kept_links(key, response), links(key))


@both_ways
def bcub(key, response):
    each = [len(entity & entity_of(m, response)) / len(entity) for entity in key for m in entity]
    return share(sum(each), len(each))


@both_ways
def ceafm(key, response):
    return share(best_pairing(key, response, lambda a, b: len(a & b)), len(members(key)))


@both_ways
def ceafe(key, response):
    best = best_pairing(key, response, lambda a, b: 2 * len(a & b) / (len(a) + len(b)))
    return share(best, len(key))


@both_ways
def lea(key, response):
    def resolution(entity):
        if len(entity) == 1:
            return entity in response
        return sum(len(pairs(entity & other)) for other in response) / len(pairs(entity))

    return share(sum(len(entity) * resolution(entity) for entity in key), len(members(key)))


def blanc(key, response):
    together = [set().union(*map(pairs, side)) for side in (key, response)]
    apart = [pairs(members(key)) - together[0], pairs(members(response)) - together[1]]
    halves = [
        with_f(share(len(ours & theirs), len(ours)), share(len(ours & theirs), len(theirs)))
        for ours, theirs in (together, apart)
        if ours or theirs
    ]
    return tuple(np.mean(halves, axis=0)) if halves else (0, 0, 0)


@both_ways
def mentions(key, response):
    return share(len(members(key) & members(response)), len(members(key)))


@both_ways
def core(key, response):
    response = completed(response, key)
    return share(sum(max(len(e & other) for other in response) - 1 for e in key), links(key))


@both_ways
def information(key, response):
    key, response = completed(key, response), completed(response, key)
    n = len(members(key))
    mutual = sum(
        len(a & b) / n * log(n * len(a & b) / (len(a) * len(b)))
        for a in key
        for b in response
        if a & b
    )
    return share(mutual, -sum(len(b) / n * log(len(b) / n) for b in response), empty=1)


def kappa(key, response):
    key, response = completed(key, response), completed(response, key)
    possible = max(len(members(key)) - 1, 0)
    above = 2 * (possible * kept_links(key, response) - links(key) * links(response))
    below = links(key) * (len(response) - 1) + links(response) * (len(key) - 1)
    return share(above, below, empty=1)


@both_ways
def mor(key, response):
    ours, theirs = ([set(mention) for mention in members(side)] for side in (key, response))
    return share(best_pairing(ours, theirs, lambda a, b: len(a & b)), sum(map(len, ours)))


def pronoun_score(hit):
    def score(key, response, pronouns):
        hits = sum(hit(entity_of(p, key), entity_of(p, response)) for p in pronouns)
        chained = (sum(len(entity_of(p, side)) > 1 for p in pronouns) for side in (key, response))
        return with_f(*(share(hits, whole) for whole in chained))

    return score


weak_pronoun = pronoun_score(lambda ours, theirs: len(ours & theirs) > 1)
strict_pronoun = pronoun_score(lambda ours, theirs: len(theirs) > 1 and theirs <= ours)


def pronoun_chains(key, response, pronouns):
    key = [entity for entity in key if len(entity) > 1 and entity & pronouns]
    return muc(key, [entity for entity in response if entity & members(key)])


def zero(key, response, zeros):
    def antecedents(mention, side):
        return {other for other in entity_of(mention, side) if other < mention}

    right = sum(bool(antecedents(z, key) & antecedents(z, response)) for z in zeros)
    anaphors = (sum(bool(antecedents(z, side)) for z in zeros) for side in (key, response))
    return with_f(*(share(right, whole) for whole in anaphors))
