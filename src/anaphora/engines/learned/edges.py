"""Where corpora disagree on the edge of a mention, the network proposes both spans; keep one."""

import numpy as np

from anaphora.engines.learned.pieces import Pieces, rules
from anaphora.engines.learned.sources import SpanRules
from anaphora.engines.learned.spans import WIDEST
from anaphora.engines.learned.words import Floats, Integers
from anaphora.lang import table
from anaphora.model import Language

_JOINERS, _GENITIVES = frozenset(rules("joiners")), frozenset(rules("genitives"))
_BARRED = -1e3
"""The network scores a span lower than this if it cuts a word or leaves its sentence."""


def settle_edges(
    scores: Floats,
    threshold: float,
    own: Pieces,
    forms: list[str],
    language: Language,
    on: SpanRules,
) -> None:
    """Change `scores[first piece, width - 1]` for the spans of these words."""
    generations = table(language, "pieces").get("generations", ()) if on.generations else ()
    for index, form in enumerate(forms):
        if form in _JOINERS and on.joiners:
            scores[own.firsts[index]] = -np.inf
        elif form in _GENITIVES and index and on.genitives:
            starts, short, long = _endings(own, index - 1, index)
            weaker = np.where(scores[starts, short] > scores[starts, long], long, short)
            scores[starts, weaker] = -np.inf
        elif form in generations and (surname := _surname_before(forms, index)):
            # Father and son differ only by this word, so the name is a mention and includes it.
            starts, short, long = _endings(own, surname, index)
            both = np.maximum(scores[starts, short], scores[starts, long])
            both[scores[starts, long] < _BARRED] = -np.inf
            if np.isfinite(both).any():
                both[both.argmax()] = max(both.max(), threshold + 1)
                scores[starts, short], scores[starts, long] = -np.inf, both


def _surname_before(forms: list[str], suffix: int) -> int | None:
    """Where the full name before *Jr.* or *Sr.* ends. In *Sr. Manager* it belongs to no name."""
    last = suffix - 1 - (forms[suffix - 1] == ",")
    name, after = forms[last - 1 : last + 1], "".join(forms[suffix + 1 : suffix + 2])
    full = last > 0 and all(word[0].isupper() for word in name)
    return last if full and not after[:1].isupper() else None


def _endings(own: Pieces, one: int, other: int) -> tuple[Integers, Integers, Integers]:
    """The pieces from which a span can end at either word, with its two columns in the scores."""
    short, long = own.bounds[[one + 1, other + 1]] - 1
    starts = np.arange(max(0, long - WIDEST + 1), short + 1)
    return starts, short - starts, long - starts
