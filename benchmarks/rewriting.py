"""How many of the pronouns that need it `rewrite` replaces, and how many of its edits are right."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from anaphora import Resolver
from anaphora.api.result import annotated
from anaphora.engines.learned.folder import located
from anaphora.model import Annotated
from anaphora.rewriting import DEFAULT_CONFIDENCE, Choices, Edit, rewrite
from anaphora.rewriting.proposals import Proposer, Refusal
from anaphora.rewriting.reasons import Reason
from anaphora.rewriting.rewriter import phrasing
from anaphora.text.pronouns import pronoun
from anaphora.text.spelling import folded
from benchmarks.common import table
from benchmarks.edit_keys import Key, keys

DEV, UNSEEN = "gum/dev", "gum/noncommercial"
HEADER = ["Replacements", "Right", "Right for *it*, *its*", "Needed pronouns rightly replaced"]
NEWS = 200
"""The last texts of TNE dev, which the fitting of edits leaves aside."""


class Verdict(NamedTuple):
    """What the key says of one edit."""

    word: str
    """The mention that it replaces, in lower case."""
    confidence: float
    right: bool
    wanted: bool
    """Whether it replaces one of `Key.needed` or `Key.zeros`."""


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
    confidence = 1.0 if edit.confidence is None else edit.confidence
    wanted = span in key.needed or span in key.zeros
    return Verdict(folded(mention.text), confidence, key.names(edit.source, span), wanted)


@cache
def judged(name: str, language: str = "en", model: str | None = None, **on: bool) -> list[Judged]:
    """Every edit that could be made in a corpus, however unsure."""
    options = {"min_confidence": 0, "model": located(model and Path(model), language), **on}
    return [
        (key, [verdict(edit, key, found) for edit in rewrite(found, **options).edits])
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
    wanted = sum(len(key.needed) for key, _ in texts)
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


def texts() -> str:
    """English and French at the default confidence."""
    french = row("French: Democrat dev", judged("democrat/dev", "fr", None))
    return table(["Texts", *HEADER], [*totals(), french])


def large() -> str:
    """English with the large model."""
    return table(["With `--model large`", *HEADER], totals("large")[:1])


def losses() -> str:
    """What becomes of the needed pronouns that are not rightly replaced."""
    unlinked = {Reason.UNLINKED: "not linked", Reason.UNNAMED: "without a usable name"}
    counts = Counter[str]()
    for key, found in resolved(DEV, "en", None) + resolved(UNSEEN, "en", None):
        proposer = Proposer(phrasing(found), Choices())
        outcomes = {
            o.start if isinstance(o, Refusal) else o.phrase.mention.start: o
            for o in proposer.outcomes()
        }
        for span in key.needed:
            outcome = outcomes.get(span[0], Refusal(*span, Reason.UNLINKED))
            if isinstance(outcome, Refusal):
                counts[unlinked.get(outcome.reason, "left by a rule")] += 1
            elif not key.names(found.document.char_span(*outcome.label.words), span):
                counts["linked wrongly"] += 1
            else:
                counts["right but unsure" if outcome.confidence < DEFAULT_CONFIDENCE else ""] += 1
    shares = (f"{n / counts.total():.0%} {why}" for why, n in counts.most_common() if why)
    return f"Of all the needed pronouns, these stay or go wrong: {', '.join(shares)}."


def thresholds() -> str:
    """What each least confidence gives, and whether a confidence means what it says."""
    texts = judged(DEV, "en", None) + judged(UNSEEN, "en", None)
    steps = sorted({0, 0.6, 0.9, DEFAULT_CONFIDENCE})
    rows = []
    for least, most in pairwise([*steps, 1.01]):
        band = [v for _, verdicts in texts for v in verdicts if least <= v.confidence < most]
        said = sum(v.confidence for v in band) / max(len(band), 1)
        name = f"**{least} (default)**" if least == DEFAULT_CONFIDENCE else least
        rows.append([*row(name, texts, least), f"{said:.0%}, {share(v.right for v in band)}"])
    return table(["Least confidence", *HEADER, "This band: mean confidence, right"], rows)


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
    return f"{table(['Option', *HEADER[:2]], rows)}\n\n{_news()}"


def _news() -> str:
    """Descriptions in news. The key is partial, so only those that it marks are judged."""
    resolver, made, wanted = Resolver(language="en"), [], 0
    for key in islice(keys("tne/dev.json"), 500 - NEWS, None):
        found = annotated(resolver.resolve(key.document))
        firms = {
            s for s in key.entities if key.text[slice(*s)].lower() in ("the company", "the firm")
        }
        wanted += sum(map(key.is_linked, firms))
        for edit in rewrite(found, descriptions=True).edits:
            span = edit.start, edit.end
            if (
                span in key.entities
                and not pronoun(edit.original, "en")
                and key.has_mention(edit.source)
            ):
                made.append((key.names(edit.source, span), span in firms))
    firms = sum(right and firm for right, firm in made)
    return (
        f"In {NEWS} news texts of TNE dev, `--descriptions` makes {len(made)} edits that the key "
        f"can judge, {share(right for right, _ in made)} of them right. It names {firms} of the "
        f"{wanted} linked uses of *the company* and *the firm*."
    )


FIGURES = {
    "rewriting_texts": texts,
    "rewriting_large": large,
    "rewriting_thresholds": thresholds,
    "rewriting_losses": losses,
    "rewriting_options": options,
}
