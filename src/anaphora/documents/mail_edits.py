"""Changes to the text that was read from a mail, made in each version of its body.

The plain and the HTML version have nearly the same words, in other markup. So a change is found
in each by the words around it.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

from anaphora.documents.draft import Change
from anaphora.documents.mail_body import html_draft
from anaphora.documents.placing import applied, spelt
from anaphora.documents.prose import Prose
from anaphora.model import Document

_WORD = re.compile(r"\w+")
_CONTEXTS = ((3, 3), (3, 0), (0, 3), (1, 1), (0, 0))
"""The numbers of words before and after a word by which it is looked for, in this order."""


class _Words:
    def __init__(self, text: str) -> None:
        matches = list(_WORD.finditer(text))
        self.text, self.forms = text, [match[0] for match in matches]
        self.starts, self.ends = [m.start() for m in matches], [m.end() for m in matches]
        self._indices: dict[tuple[int, int], dict[tuple[str, ...], list[int]]] = {}

    def around(self, number: int, context: tuple[int, int]) -> tuple[str, ...]:
        return tuple(self.forms[max(0, number - context[0]) : number + context[1] + 1])

    def places(self, words: tuple[str, ...], context: tuple[int, int]) -> list[int]:
        """The numbers of the words that have these `around` them."""
        if context not in self._indices:
            index = self._indices[context] = defaultdict(list)
            for number in range(len(self.forms)):
                index[self.around(number, context)].append(number)
        return self._indices[context].get(words, [])


def edited(
    read: str, changes: Sequence[Change], sources: Sequence[str], is_html: bool
) -> tuple[list[str], int]:
    """One version of a body, which may lie in several parts, with changes to the text `read`.

    Returns the new content of each part, and the number of changes that have no place in any.
    """
    pages = [_page(source) for source in sources] if is_html else []
    texts = [page.document.text for page in pages] or sources
    starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
    old, new = _Words(read), _Words("\n".join(texts))
    placed: list[list[Change]] = [[] for _ in sources]
    done = 0
    for change in sorted(filter(None, (_moved(change, old, new) for change in changes))):
        number = bisect_right(starts, change.start) - 1
        own = Change(change.start - starts[number], change.end - starts[number], change.text)
        found = _spelt(pages[number], own) if is_html else own
        if found and done <= change.start and change.end < starts[number + 1]:
            placed[number].append(found)
            done = change.end
    return list(map(applied, sources, placed)), len(changes) - sum(map(len, placed))


def _page(source: str) -> Prose:
    draft, _ = html_draft(source)
    return Prose(Document(source, markup="html"), draft.document(), draft.pieces)


def _spelt(page: Prose, change: Change) -> Change | None:
    if change.start == change.end:  # Only what is replaced has a place in the source.
        following = page.document.text[change.end : change.end + 1]
        change = Change(change.start, change.end + 1, change.text + following)
    return spelt(page, change)


def _moved(change: Change, old: _Words, new: _Words) -> Change | None:
    """The change at the same words of the other text, if it has them as often."""
    first = min(bisect_right(old.ends, change.start), len(old.forms) - 1)
    last = max(first, bisect_left(old.starts, change.end) - 1)
    for context in _CONTEXTS if old.forms else ():
        words = old.around(first, context)
        here, there = old.places(words, context), new.places(words, context)
        if len(here) != len(there):
            continue
        match = there[bisect_left(here, first)]
        if new.forms[match : match + last - first + 1] == old.forms[first : last + 1]:
            start = new.starts[match] + change.start - old.starts[first]
            end = new.ends[match + last - first] + change.end - old.ends[last]
            return Change(start, end, change.text) if 0 <= start <= end else None
    return None
