"""The large model's proposals for passages to train on, with the decisions that are in doubt."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Any

from anaphora import Resolver, Result
from anaphora.model import Mention, Span
from labels.passages import THIRD_PERSON, cut, pronouns, shingles
from labels.texts import HALVES, Passage, held_out, raw_texts, trainable

WORDS = 95
SHARES = {
    "calls": 2,
    "chats": 3,
    "clinical": 1,
    "docs": 3,
    "encyclopedia": 3,
    "forum": 3,
    "legal": 2,
    "meetings": 1,
    "news": 3,
    "policies": 1,
    "science": 1,
}
"""Passages of each genre in a round, which also has one of each kind."""
KINDS = {
    "description before a name": (
        ("news", "encyclopedia"),
        r"\b(?:company|firm|maker|group|giant|band|club|agency|label|publisher|newspaper) [A-Z]",
    ),
    "title": (("encyclopedia", "chats"), r"\b(?:novel|film|album|song|book|series),? [\"“]?[A-Z]"),
    "defined term": (("legal",), r"\((?:the |hereinafter )?[\"“][A-Z]"),
    "relative": (("clinical",), r"\b(?:mother|father|mom|dad|son|daughter|wife|husband|sister)\b"),
    "firm's we": (("calls", "news", "policies"), r"(?s)\b(?:[Ww]e|our)\b.*\b[Tt]hey\b"),
    "idiom": (
        ("forum", "docs", "chats", "legal", "news"),
        r"\b(?:its|his|her|their) (?:own|way|part|face|best|toll|course|turn|time|mind|place)\b",
    ),
    "two people": (("encyclopedia", "news"), r"(?s)\b[Ss]he\b.*\b(?:his|him)\b|\bHe\b.*\bher\b"),
}
"""Kinds of text that the models often get wrong: the genres to look in, and a pattern."""
SURE, SURE_OF_A_NOUN = 0.9, 0.7
_DEFINITE = re.compile(r"(?i)(?:the|this|that|these|those|his|her|its|their|our)\s")
_WE = re.compile(r"(?i)we|us|our")


def proposals(seed: int, done: set[str]) -> Iterator[dict[str, Any]]:
    """Records of passages where the small model is unsure, less those with a digest in `done`."""
    small, large = (Resolver(language="en", model=model) for model in (None, "large"))
    generator = random.Random(seed)
    pools = {genre: list(_candidates(genre)) for genre in SHARES}
    sources = []
    for genre, share in SHARES.items():
        sources += [(None, iter(generator.sample(pools[genre], len(pools[genre]))))] * share
    for kind, (genres, pattern) in KINDS.items():
        found = [p for genre in genres for p in pools[genre] if re.search(pattern, p.text)]
        sources.append((kind, iter(generator.sample(found, len(found)))))
    dry = 0
    for kind, passages in cycle(sources):
        if (dry := dry + 1) > len(sources):
            return
        for passage in (passage for passage in passages if passage.digest not in done):
            second = small.resolve(passage.text, markup=passage.markup)
            mentions = (m for entity in second.entities for m in entity.mentions)
            if sum(_is_third(m) and _chance(m) < SURE for m in mentions) >= (1 if kind else 2):
                first = large.resolve(passage.text, markup=passage.markup)
                done.add(passage.digest)
                yield passage.fields() | {"kind": kind} | proposal(first, second)
                dry = 0
                break


def proposal(large: Result, small: Result) -> dict[str, Any]:
    """The large model's `mentions`, and those that are `asked` about, each with whether in doubt.

    A mention is its start, end, antecedent and type. Its antecedent is a place in `mentions` or
    None, and -1 for a pronoun that the model takes for no mention.
    """
    links, others = antecedents(large), antecedents(small)
    types, other_types = (
        {m: e.type for e in r.entities for m in e.mentions} for r in (large, small)
    )
    chains = {m: entity.mentions for entity in small.entities for m in entity.mentions}
    unmarked = {Mention(*span, large.text[slice(*span)]) for span in pronouns(large.text)}
    mentions = sorted({*links} | unmarked, key=lambda m: (m.start, -m.end))
    rows, asked = [], []
    for number, mention in enumerate(mentions):
        link = links.get(mention)
        place = mentions.index(link) if link else None if mention in links else -1
        rows.append([mention.start, mention.end, place, types.get(mention)])
        if link:
            differs = not any(_overlap(link, other) for other in chains.get(mention, ()))
        else:
            differs = others.get(mention) is not None
        if _is_third(mention):
            differs |= (mention in links) != (mention in others)
            asked.append([number, differs or _chance(mention) < SURE])
        elif link and _is_third(link):
            asked.append([number, differs])
        elif _WE.fullmatch(mention.text):
            if differs and not (link and _WE.fullmatch(link.text)):
                asked.append([number, True])
        elif len(mention.text.split()) <= 9 and not mention.pronominal:
            named = mention.form == "name"
            doubt = (differs and mention in others) or _chance(mention) < SURE_OF_A_NOUN
            if named and not link:
                kinds = {types[mention], other_types.get(mention)}
                doubt |= len(kinds) > 1 and bool(kinds & {"person", "organization"})
            if doubt and (named or _DEFINITE.match(mention.text)):
                asked.append([number, True])
    return {"mentions": rows, "asked": asked}


def antecedents(result: Result) -> dict[Mention, Mention | None]:
    """Each mention's nearest earlier one. Third-person pronouns count only if nothing else does."""
    found: dict[Mention, Mention | None] = {}
    for entity in result.entities:
        for number, mention in enumerate(entity.mentions):
            earlier = entity.mentions[:number]
            full = [m for m in earlier if not m.pronominal]
            if mention.pronominal and not _is_third(mention):
                full = [m for m in earlier if not _is_third(m)]
            found[mention] = (full or earlier or [None])[-1]
    return found


def _candidates(genre: str) -> Iterator[Passage]:
    """Passages with several pronouns, some words before the first, and nothing held out."""
    held = (raw_texts(genre)[id] for half in HALVES for id in held_out()[genre][half])
    barred = {shingle for text in held for shingle in shingles(text)}
    for id, text in trainable(genre).items():
        for passage in cut(genre, id, text, WORDS):
            spans: Sequence[Span] = pronouns(passage.text)
            dense = len(spans) >= 3 and len(passage.text) <= min(1500, 260 * len(spans))
            if dense and spans[0][0] > 40 and not shingles(passage.text) & barred:
                yield passage


def _is_third(mention: Mention) -> bool:
    return bool(THIRD_PERSON.fullmatch(mention.text))


def _chance(mention: Mention) -> float:
    """That the engine placed it rightly. A mention that opens an entity has no `confidence`."""
    if mention.confidence is not None:
        return mention.confidence
    return mention.support.probability if mention.support else 1.0


def _overlap(one: Mention, other: Mention) -> bool:
    """Whether two models mean the same phrase, though they may differ on one of its edges."""
    return one.start == other.start or one.end == other.end
