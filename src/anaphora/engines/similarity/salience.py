"""How likely a mention is to be what a pronoun takes up. Not in the paper; set on GUM's `train`."""

from math import log

from anaphora.engines.similarity.compatibility import Pair

REACH = 2
"""Sentences searched beyond the first that holds a compatible candidate."""

_FUNCTIONS = {"subject": 1.0, "object": 0.5, "possessor": 0.5, "predicate": 0.2}


def salience(pair: Pair) -> float:
    """A score to add to a pair's similarity."""
    new, old, _, theirs = pair
    return (
        _FUNCTIONS.get(old.function, 0.0)
        - 1.0 * (new.sentence - old.sentence)
        - 0.5 * log(1 + new.index - old.index if new.index > old.index else 1)
        + 0.4 * log(min(len(theirs.markables), 20))
        + 0.8 * old.pronominal
        - 0.5 * (old.parent is not None and not old.pronominal)
    )
