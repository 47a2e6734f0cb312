"""Whether the main characters of whole novels come out as separate entries, each once."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product
from random import Random

from anaphora import Resolver, lang
from anaphora.cast import Role
from benchmarks.common import seconds, table
from labels.characters import LONGEST, NOBODY, Book, Key, load, times_named, up_to

MODEL = os.environ.get("ANAPHORA_MODEL")
TOP, MAIN, OFTEN = 30, 12, 10
"""The entries that are read. Main characters are the most named, if they are named so often."""
OPENING = 40_000


def judged(book: Book, text: str, roles: Sequence[Role]) -> Counter[str]:
    """How many `main` characters a text has, and how many are `clean`, `merged` or `split`.

    A clean one has one entry, which has no name of another's. One with no entry counts as split.
    """
    key, counts = Key(book), Counter()
    borne = {
        role.name: {min(b) for b in map(key.bearers, (role.name, *role.aliases)) if len(b) == 1}
        for role in roles[:TOP]
    }
    for name, times in times_named(book, text).most_common(MAIN):
        own = [role for role in roles[:TOP] if name in borne[role.name]]
        merged = any(borne[role.name] - NOBODY != {name} for role in own)
        outcome = "merged" if merged else "clean" if len(own) == 1 else "split"
        if times >= OFTEN:
            counts.update(["main", outcome])
            counts[f"unsure {outcome == 'clean'}"] += any(role.unsure for role in own)
    counts["strays"] = sum(key.bearers(r.name) == NOBODY and not r.group for r in roles[:TOP])
    return counts


def novels_table(rows: dict[str, Counter[str]]) -> str:
    lines = [
        (
            label,
            f"{c['clean']} of {c['main']} ({c['clean'] / c['main']:.0%})",
            *(c["merged"], c["split"]),
            f"{c['unsure False']} wrong, {c['unsure True']} clean",
            c["strays"],
        )
        for label, c in rows.items()
    ]
    return table(["", "Clean", "Merged", "Split", "Marked unsure", "Places and things"], lines)


def novels(model: str | None = MODEL) -> str:
    """The dev books of labels/characters, with no list."""
    rows, openings = defaultdict(Counter), Counter()
    for book in load("dev"):
        resolver = Resolver(language=book.language, model=model)
        for counts, size in (rows[lang.name(book.language)], LONGEST), (openings, OPENING):
            text = up_to(book.text, size)
            counts.update(judged(book, text, resolver.resolve(text).cast(whole=True)))
    return novels_table({**rows, "All": sum(rows.values(), Counter()), "Openings": openings})


def namesakes() -> str:
    """How the time to make a cast grows with the number of people who share a surname."""
    syllables = ["".join(pair) for pair in product("bdfgklmnprstv", "aeiou")]
    given = ["".join(parts).title() for parts in product(syllables, repeat=3)]
    resolver, costs = Resolver(language="en"), []
    for count in (250, 2000):
        text = " ".join(f"{name} Smith sat down." for name in Random(0).sample(given, count))
        costs.append(seconds(resolver.resolve(text).cast))
    return f"2,000 people of one surname take {costs[1] / costs[0]:.1f} times as long as 250."


FIGURES = {"cast_novels": novels, "cast_namesakes": namesakes}
