"""How many pronouns `rewrite` replaces, and how many of its replacements are right."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from anaphora import Resolver
from anaphora.api.result import annotated
from anaphora.model import Annotated
from anaphora.rewriting import DEFAULT_CONFIDENCE, Edit, rewrite
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import folded
from benchmarks.common import SHARED, table
from benchmarks.edit_keys import Key, keys

DEV, UNSEEN = "gum/dev", "gum/noncommercial"
HEADER = ["Replacements", "Right", "Right for *it*, *its*", "Pronouns rightly replaced"]


class Verdict(NamedTuple):
    """What the key says of one edit."""

    word: str
    """The mention that it replaces, in lower case."""
    confidence: float
    right: bool
    alike: bool
    """Whether its words are, anywhere in the text, those of a mention of the right entity."""
    wanted: bool
    """Whether it replaces one of `Key.pronouns`."""


Judged = tuple[Key, list[Verdict]]


@cache
def resolved(name: str, language: str, model: str | None) -> list[tuple[Key, Annotated]]:
    """The key and the response for each text of a corpus."""
    resolver = Resolver(language=language, model=model)
    return [(key, annotated(resolver.resolve(key.document))) for key in keys(name, language)]


def verdict(edit: Edit, key: Key, response: Annotated) -> Verdict:
    """Judge an edit by the mention that it replaces, which a verb or *que* may stand beside."""
    entity = next(entity for entity in response.annotation if entity.id == edit.entity)
    inside = (m for m in entity.mentions if edit.start <= m.start < edit.end)
    mention = min(inside, key=lambda m: m.end)
    span = mention.start, mention.end
    right, alike = (key.names(edit.source, span, anywhere=loose) for loose in (False, True))
    confidence = 1.0 if edit.confidence is None else edit.confidence
    return Verdict(folded(mention.text), confidence, right, alike, span in key.pronouns)


@cache
def judged(name: str, language: str = "en", model: str | None = None, **on: bool) -> list[Judged]:
    """Every edit that could be made in a corpus, however unsure."""
    return [
        (key, [verdict(e, key, found) for e in rewrite(found, min_confidence=0, **on).edits])
        for key, found in resolved(name, language, model)
    ]


def share(flags: Iterable[bool]) -> str:
    """The percentage that is true."""
    flags = list(flags)
    return f"{sum(flags) / len(flags):.1%}" if flags else "–"


def row(name: object, texts: Sequence[Judged], least: float = DEFAULT_CONFIDENCE) -> list[object]:
    """The columns of `HEADER` for some texts."""
    made = [v for _, verdicts in texts for v in verdicts if v.confidence >= least]
    neuter = [v.right for v in made if v.word in ("it", "its")]
    wanted = sum(len(key.pronouns) for key, _ in texts)
    return [
        name,
        f"{len(made):,}",
        share(v.right for v in made),
        f"{share(neuter)} of {len(neuter)}" if neuter else "–",
        f"{sum(v.right and v.wanted for v in made) / wanted:.1%} of {wanted:,}",
    ]


def totals(model: str | None = None) -> list[list[object]]:
    """The rows for the two parts of GUM, together and apart."""
    dev, unseen = judged(DEV, "en", model), judged(UNSEEN, "en", model)
    return [row("**Both**", dev + unseen), row("GUM dev", dev), row("GUM non-commercial", unseen)]


def genres() -> str:
    """English by genre, and French, at the default confidence."""
    texts = judged(DEV, "en", None) + judged(UNSEEN, "en", None)
    names = sorted({key.genre for key, _ in texts})
    rows = [row(name, [text for text in texts if text[0].genre == name]) for name in names]
    french = row("French: Democrat dev", judged("democrat/dev", "fr", None))
    alike = share(v.alike for _, own in texts for v in own if v.confidence >= DEFAULT_CONFIDENCE)
    return (
        f"{table(['Texts', *HEADER], [*totals(), *rows, french])}\n\n"
        f"If a name also counts whose words name the entity elsewhere in the text, {alike} of the "
        "English replacements are right."
    )


def large() -> str:
    """English with the large model, whose edits are weighed as the small model's are."""
    return table(["With `--model large`", *HEADER], totals("large"))


def thresholds() -> str:
    """What each least confidence gives, and whether a confidence means what it says."""
    texts = judged(DEV, "en", None) + judged(UNSEEN, "en", None)
    steps = sorted({0, 0.5, 0.7, 0.8, 0.9, 0.95, DEFAULT_CONFIDENCE})
    rows = []
    for least, most in pairwise([*steps, 1.01]):
        band = [v for _, verdicts in texts for v in verdicts if least <= v.confidence < most]
        said = sum(v.confidence for v in band) / max(len(band), 1)
        name = f"**{least} (default)**" if least == DEFAULT_CONFIDENCE else least
        rows.append([*row(name, texts, least), f"{said:.0%}, {share(v.right for v in band)}"])
    return table(["Least confidence", *HEADER, "Up to the next row: said, and right"], rows)


def options() -> str:
    """The edits that `--descriptions` and `--speakers` add."""
    kinds = [("`--descriptions`", "descriptions", None)]
    kinds += [("`--speakers`: *I*", "speakers", 1), ("`--speakers`: *you*", "speakers", 2)]
    rows = []
    for name, option, person in kinds:
        texts = (text for part in (DEV, UNSEEN) for text in judged(part, **{option: True}))
        made = [v for _, verdicts in texts for v in verdicts if v.confidence >= DEFAULT_CONFIDENCE]
        own = [v.right for v in made if getattr(pronoun(v.word, "en"), "person", None) == person]
        rows.append([name, f"{len(own):,}", share(own)])
    return table(["Option", *HEADER[:2]], rows)


def everyday() -> str:
    """The share of the everyday cases whose rewriting is exactly the expected text."""
    lines = (SHARED / "cases" / "everyday.jsonl").read_text("utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if "rewritten" in case]
    resolver = Resolver()
    wrong = [
        c["id"] for c in cases if resolver.resolve(c["text"]).rewrite(every=True) != c["rewritten"]
    ]
    right = len(cases) - len(wrong)
    missed = f" It misses {', '.join(f'`{id}`' for id in wrong)}." if wrong else ""
    share = right / len(cases)
    return f"{right} of {len(cases)} everyday texts ({share:.0%}) come out exactly.{missed}"


FIGURES = {
    "rewriting_genres": genres,
    "rewriting_thresholds": thresholds,
    "rewriting_options": options,
    "rewriting_everyday": everyday,
    "rewriting_large": large,
}
