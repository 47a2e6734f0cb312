"""How many pronouns `rewrite` replaces, and how many of its replacements are right."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from anaphora import Resolver, formats
from anaphora.api.result import annotated
from anaphora.model import Annotated
from anaphora.rewriting import DEFAULT_CONFIDENCE, Edit, rewrite
from anaphora.text.spelling import folded
from benchmarks.common import SHARED, corpus, table, tokens_only

GENRES = re.compile("_(bio|news|interview)_")
PRONOUNS = frozenset("he him his she her hers it its they them their theirs".split())


@cache
def resolved(split: str) -> list[tuple[Annotated, Annotated]]:
    """The key and the default engine's response for each text of the three genres."""
    resolver = Resolver(language="en")
    paths = (path for path in sorted(corpus(split).glob("*.conllu")) if GENRES.search(path.name))
    keys = (key for path in paths for key in formats.read(path))
    return [(key, annotated(resolver.resolve(tokens_only(key.document)))) for key in keys]


def names_key_entity(edit: Edit, key: Annotated) -> bool:
    """Whether the replacement's words are those of a mention of the pronoun's entity in the key.

    The words may be taken from any place where the text has them, but the mention must be the
    smallest around them: *Ada* does not name *Ada's son*.
    """
    text = key.document.text
    owners = {mention: entity for entity in key.annotation for mention in entity.mentions}
    pronouns = (m for m in owners if edit.start == m.start and m.end <= edit.end)
    entity = next(map(owners.get, pronouns), None)
    for match in re.finditer(rf"(?<!\w){re.escape(text[slice(*edit.source)])}(?!\w)", text):
        around = [m for m in owners if m.start <= match.start() and match.end() <= m.end]
        if around and owners[min(around, key=lambda m: m.end - m.start)] is entity:
            return True
    return False


def counts(pairs: Iterable[tuple[Annotated, Annotated]], confidence: float) -> Counter[str]:
    """Pronouns, those that the key links to something, replacements, and right ones."""
    found: Counter[str] = Counter()
    for key, response in pairs:
        chains = (entity for entity in key.annotation if len(entity.mentions) > 1)
        linked = {m.start for e in chains for m in e.mentions if folded(m.text) in PRONOUNS}
        edits = rewrite(response, min_confidence=confidence).edits
        found["words"] += sum(folded(token.form) in PRONOUNS for token in key.document.tokens)
        found["linked"] += len(linked)
        found["replaced"] += len(edits)
        found["linked and replaced"] += sum(edit.start in linked for edit in edits)
        found["right"] += sum(names_key_entity(edit, key) for edit in edits)
    return found


def gum() -> str:
    """Coverage and precision at several confidences, and with the key's own links."""
    pairs = resolved("gum/dev")
    runs = [
        (f"**{least} (default)**" if least == DEFAULT_CONFIDENCE else least, counts(pairs, least))
        for least in sorted({0, 0.4, 0.5, 0.6, 0.7, 0.9, DEFAULT_CONFIDENCE})
    ]
    runs.append(("The key's links", counts([(key, key) for key, _ in pairs], 0)))
    total = runs[0][1]
    header = [
        "Least confidence",
        f"Replaced, of the {total['linked']} that the key links",
        f"Replaced, of all {total['words']}",
        "Replacements that name the key's entity",
    ]
    rows = [
        (
            name,
            f"{found['linked and replaced'] / found['linked']:.1%}",
            f"{found['replaced'] / found['words']:.1%}",
            f"{found['right'] / max(found['replaced'], 1):.1%}",
        )
        for name, found in runs
    ]
    return table(header, rows)


def everyday() -> str:
    """The share of the everyday cases whose rewriting is exactly the expected text."""
    lines = (SHARED / "cases" / "everyday.jsonl").read_text("utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if "rewritten" in case]
    resolver = Resolver()
    wrong = [c["id"] for c in cases if resolver.resolve(c["text"]).rewrite() != c["rewritten"]]
    right = len(cases) - len(wrong)
    missed = f" It misses {', '.join(f'`{id}`' for id in wrong)}." if wrong else ""
    share = right / len(cases)
    return f"{right} of {len(cases)} everyday texts ({share:.0%}) come out exactly.{missed}"


FIGURES = {"rewriting_gum": gum, "rewriting_everyday": everyday}
