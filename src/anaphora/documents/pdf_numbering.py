"""The numbers beside the lines of a manuscript, a pleading, a bill or a transcript."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from anaphora.documents.pdf_words import Word

_ENDED = re.compile(r"[.!?:;…][\"'”’»)\]]*$")
_STEPS = (1, 2, 5, 10)
_WIDEST = 6
"""The distance between lines, in heights of a number: small type beside double spacing."""

Row = Sequence[Word]


class LineNumbers:
    """Takes them out of one page after another.

    They stand apart in a column of their own and rise by a constant step, as the numbers of a list
    or a table may. But they also fall in the middle of sentences.
    """

    def __init__(self) -> None:
        self._last: list[Word] = []
        """The numbers of the last page that had any."""

    def removed(self, rows: list[list[Word]]) -> list[list[Word]]:
        """A page's lines without their numbers."""
        numbers: set[Word] = set()
        for column in _columns(rows):
            if not (_counts(column) and _stands_alone(column, rows)):
                continue
            if self._goes_on(column) or (len(column) > 2 and _cuts_sentences(column, rows)):
                numbers.update(column)
        self._last = list(numbers) or self._last
        kept = ([word for word in row if word not in numbers] for row in rows)
        return [row for row in kept if row] if numbers else rows

    def _goes_on(self, column: Row) -> bool:
        """Whether a column is where the last page's was, and counts on or begins again."""
        first = column[0]
        above = [w for w in self._last if w.left < first.right and first.left < w.right]
        follows = any(int(first.text) - int(word.text) in _STEPS for word in above)
        return bool(above) and (len(column) > 1 or follows)


def _is_apart(one: Word, other: Word) -> bool:
    return other.left - one.right > 0.6 * max(one.height, other.height)


def _columns(rows: Sequence[Row]) -> Iterator[list[Word]]:
    """The numbers that stand apart from their lines, one above another, from the top."""
    numbers = [
        word
        for row in rows
        for at, word in enumerate(row)
        if word.text.isdecimal()
        and len(word.text) < 6
        and all(
            _is_apart(word, other) or _is_apart(other, word)
            for other in (*row[max(0, at - 1) : at], *row[at + 1 : at + 2])
        )
    ]
    columns: list[list[Word]] = []
    for word in sorted(numbers, key=lambda word: word.left):
        if not columns or word.left > columns[-1][-1].right + 1:
            columns.append([])
        columns[-1].append(word)
    for column in columns:
        yield _longest_run(sorted(column, key=lambda word: -word.top))


def _longest_run(column: list[Word]) -> list[Word]:
    """A column less the page's number, which may stand above or below it."""
    steps = [int(b.text) - int(a.text) for a, b in pairwise(column)]
    if len(steps) < 3:
        return column
    ((usual, _),) = Counter(steps).most_common(1)
    return column[steps[0] != usual : len(column) - (steps[-1] != usual)]


def _counts(column: Row) -> bool:
    """Whether most numbers are a constant step, and as many lines, below the one before."""
    steps = Counter(
        step
        for a, b in pairwise(column)
        if a.top - b.top < (step := int(b.text) - int(a.text)) * _WIDEST * a.height
    )
    return max(steps[step] for step in _STEPS) >= 0.7 * (len(column) - 1)


def _stands_alone(column: Row, rows: Sequence[Row]) -> bool:
    """Whether hardly any other word stands between the numbers."""
    left, right = min(word.left for word in column), max(word.right for word in column)
    low, high = column[-1].bottom - column[-1].height, column[0].top + column[0].height
    words = (word for row in rows for word in row)
    count = sum(w.left < right and left < w.right and low < w.middle < high for w in words)
    return count <= 1.1 * len(column)


def _cuts_sentences(column: Row, rows: Sequence[Row]) -> bool:
    numbers, heights = set(column), sorted(word.middle for word in column)
    lines = [line for row in rows if (line := [word for word in row if word not in numbers])]
    cuts = 0
    for before, line in pairwise(lines):
        first = line[0]
        at = bisect_left(heights, first.middle - 0.7 * first.height)
        numbered = at < len(heights) and heights[at] < first.middle + 0.7 * first.height
        widths = [b.left - a.right for a, b in pairwise(before)]
        words = sum(any(map(str.isalpha, word.text)) for word in before)
        prose = words > max(4, len(before) / 2) and max(widths) < 2 * first.height
        goes_on = first.text[0].islower() or before[-1].text[-1] in ",-" or len(before) > 9
        cuts += numbered and prose and goes_on and not _ENDED.search(before[-1].text)
    return cuts >= max(1, len(column) / 6)
