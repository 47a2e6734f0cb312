"""How a text is cut for the encoder."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from anaphora.engines.learned.words import Integers


class Window(NamedTuple):
    """The words `start:stop`, which are read after `context:start`."""

    context: int
    start: int
    stop: int


def windows(
    bounds: Integers, sentences: Integers, size: int, context: int, start: int = 0
) -> Iterator[Window]:
    """Windows of at most `size` pieces that end with a sentence where they can.

    `bounds` has the piece at which each word begins, and `sentences` each sentence's first word.
    A window opens with up to `context` pieces from before it.
    """
    count = len(bounds) - 1
    while start < count:
        left = bounds[-1] - bounds[start]
        # The last window is seldom full, and would have little to go on.
        reach = max(context, min(size - left, size // 3))
        earliest = int(np.searchsorted(bounds, bounds[start] - reach))
        whole = sentences[min(int(np.searchsorted(sentences, earliest)), len(sentences) - 1)]
        first = int(whole) if earliest <= whole < start else earliest
        stop = int(np.searchsorted(bounds, bounds[first] + size, "right")) - 1
        if stop < count:
            ended = int(sentences[np.searchsorted(sentences, stop, "right") - 1])
            stop = ended if ended > start else stop
        stop = max(stop, start + 1)
        yield Window(first, start, stop)
        start = stop
