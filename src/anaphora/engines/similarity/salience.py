"""How likely a mention is to be what a pronoun takes up. Not in the paper; fitted on the
training splits of GUM and LitBank, and rounded.
"""

from math import log

from anaphora.engines.similarity.compatibility import Pair

REACH = 2
"""Sentences searched beyond the first that holds a compatible candidate."""

_FUNCTIONS = {"subject": 0.8, "possessor": 0.9, "object": 0.6, "indirect": 0.7, "predicate": -0.3}
_DETERMINERS = {"bare": -0.5, "quantified": -1.0, "demonstrative": 0.3}


def salience(pair: Pair) -> float:
    """A score to add to a pair's similarity."""
    new, old, mine, theirs = pair
    score = (
        _FUNCTIONS.get(old.function, 0.0)
        + 0.6 * (new.function == old.function)
        + 0.6 * (new.sentence == old.sentence)
        - 1.3 * log(1 + abs(new.sentence - old.sentence))
        - 1.2 * log(1 + abs(new.index - old.index))
        + 0.3 * log(min(len(theirs.markables), 20))
        - 1.7 * ((new.quotation is None) != (old.quotation is None))
        - 0.6 * (theirs.kind.type == "abstract")
        - 1.2 * (len(theirs.numbers) > 1)
        - 0.4 * mine.numbers.isdisjoint(theirs.numbers)
        + 1.1 * (theirs.animate is True and mine.animate is not False)
        + 1.0 * (len(mine.genders) == 1 and mine.genders == theirs.genders != {"Neut"})
    )
    if old.pronominal:
        return score + 1.0
    nested = -0.7 * (old.parent is not None) - 1.0 * old.contains(new) - 0.4 * bool(old.conjuncts)
    return score + nested + _DETERMINERS.get(old.definiteness, 0.0)
