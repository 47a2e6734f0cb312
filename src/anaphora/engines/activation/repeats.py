"""Noun phrases linked to an earlier one with the same words or the same head."""

from collections import defaultdict, deque
from collections.abc import Iterator

from anaphora.engines.activation.structures import Link
from anaphora.language.markables import Analysis, Markable

_NEAREST = 8


def links(analysis: Analysis) -> Iterator[tuple[int, Link]]:
    same_words: dict[str, Markable] = {}
    same_head: defaultdict[str, deque[Markable]] = defaultdict(lambda: deque(maxlen=_NEAREST))
    for markable in analysis.markables:
        if markable.pronominal:
            continue
        if markable.form != "name":
            if (earlier := same_words.get(markable.key)) and markable.definiteness != "indefinite":
                yield markable.index, Link("link.repeat", earlier.index, "recall.nouns")
            if markable.definiteness in ("definite", "demonstrative"):
                for earlier in reversed(same_head[markable.lemma]):
                    if (
                        markable.modifiers <= earlier.modifiers
                        and markable.numbers & earlier.numbers
                    ):
                        yield markable.index, Link("link.head", earlier.index, "recall.nouns")
                        break
        same_words[markable.key] = markable
        same_head[markable.lemma].append(markable)
