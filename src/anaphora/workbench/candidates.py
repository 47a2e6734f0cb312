"""The entities that a span most likely belongs to, best first.

They are ranked by the engine's scores, shared words, agreement and distance. The weights are set by
hand; `benchmarks.workbench` measures how often the right entity is offered.
"""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from anaphora import lang
from anaphora.formats.project.layer import Layer
from anaphora.formats.project.rows import MentionRow, wording
from anaphora.model import Span
from anaphora.text.pronouns import Pronoun, pronoun

OFFERED = 9
"""One for each digit."""

_BEFORE, _AFTER, _SAME_WORDING = 150, 15, 4
_WORD = re.compile(r"[^\W_]{3,}")


class Ranked(NamedTuple):
    """A candidate entity."""

    entity: int
    reason: str
    share: float | None
    """What the engine gave it, if it weighed it."""


def rank(layer: Layer, span: Span) -> list[Ranked]:
    """Other entities than the span's own: those nearby, worded alike, or weighed by the engine."""
    own = [row for row in layer.at(span) if row.entity is not None]
    words = wording(layer.document.text[span[0] : span[1]])
    shares: dict[int, float] = {}
    rows = layer.around(span[0], _BEFORE, _AFTER) + layer.worded(words, span[0], _SAME_WORDING)
    for start, end, share in json.loads(own[0].rivals or "[]") if own else ():
        for row in layer.at((start, end)):
            if row.entity is not None:
                shares[row.entity] = shares.get(row.entity, 0) + share
                rows.append(row)
    members = defaultdict(list)
    for row in dict.fromkeys(rows):
        apart = row.end <= span[0] or row.start >= span[1]
        if apart and row.entity is not None and all(row.entity != mine.entity for mine in own):
            members[row.entity].append(row)

    scored = []
    for entity, group in members.items():
        score, reason = _fit(words, group, layer.document.language or lang.DEFAULT)
        # What comes after a mention is seldom its antecedent.
        gap = min(max(span[0] - row.end, 8 * (row.start - span[1])) for row in group)
        score += 1.5 / (1 + gap / 150) + 0.1 * min(len(group), 5) + 4 * shares.get(entity, 0)
        scored.append((score, Ranked(entity, reason, shares.get(entity))))
    return [ranked for _, ranked in sorted(scored, key=lambda pair: -pair[0])[:OFFERED]]


def _fit(words: str, group: Sequence[MentionRow], language: str) -> tuple[float, str]:
    if anaphor := pronoun(words, language):
        seen = [found for row in group if (found := pronoun(row.wording, language))]
        if seen:
            agreeing = sum(_agree(anaphor, other) for other in seen) / len(seen)
            return (1.5 * agreeing, "agrees") if agreeing else (-0.5, "nearby")
        personal = "Neut" not in anaphor.genders or anaphor.person < 3
        return 0.6 * (personal and any(row.form == "name" for row in group)), "nearby"
    if any(row.wording == words for row in group):
        return 4, "same words"
    mine = _content(words, language)
    others = (_content(row.wording, language) for row in group)
    overlaps = (len(mine & theirs) / len(mine | theirs) for theirs in others)
    if mine and (overlap := max(overlaps)):
        return 1 + 2 * overlap, "shares a word"
    return 0, "nearby"


def _content(words: str, language: str) -> set[str]:
    empty = lang.word_lists(language, "workbench")["function_words"]
    return {word.removesuffix("s") for word in _WORD.findall(words) if word not in empty}


def _agree(one: Pronoun, other: Pronoun) -> bool:
    return (
        one.person == other.person
        and bool(one.numbers & other.numbers)
        and bool(one.genders & other.genders)
    )
