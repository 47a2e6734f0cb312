"""Fit the points of the activation engine's cues: `python -m scripts.fit_cues en fr`.

Each decision on the training corpora, with given mentions, is a choice among some candidates and
"none of them". A conditional logit is fitted to those choices and its weights are rounded: to
tenths of a log-odds for links, and to units of activation for pronouns. A pronoun's candidates
depend on earlier decisions, so pronouns are fitted again on the first fit's output.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from platformdirs import user_cache_path
from scipy import optimize, sparse

from anaphora.api.inputs import as_mentions
from anaphora.engines import registry
from anaphora.engines.activation import links, preferences
from anaphora.engines.activation.expressions import Expressions
from anaphora.engines.activation.weights import weights
from anaphora.engines.protocol import Engine, Setup
from anaphora.formats import read
from anaphora.lang import LANGUAGES
from anaphora.model import Cache, Language, choose
from anaphora.settings import Settings
from anaphora.store.cache import DiskCache
from anaphora.store.files import write_atomically
from anaphora.text.segmentation import segment
from benchmarks.common import corpus, tokens_only

DATA = Path(__file__).parents[1] / "src/anaphora/lang"
CORPORA = {
    "en": [("gum/train", "all", 1), ("litbank/train", "characters", 2)],
    "fr": [
        ("democrat/train/narrative.jsonlines", "all", 1),
        ("democrat/train/legal.jsonlines", "all", 3),
        ("fr-litbank/train", "characters", 4),
    ],
}
"""A corpus, its scheme, and the step at which its documents are taken."""
FEWEST_USES = 15
FEWEST_POINTS = 2
SHRINKAGE = 4.0
ACTIVATION = 0.02
"""The log-odds that a unit of activation is worth. It is set, so that A keeps a say."""

Cue = tuple[str, str]


class Text(NamedTuple):
    engine: Engine[Expressions]
    prepared: Expressions
    key: list[str]
    """The right entity of each markable."""


class Option(NamedTuple):
    cues: list[Cue]
    right: bool
    activation: float = 0


def texts(language: Language, cache: Cache) -> Iterator[Text]:
    for name, scheme, step in CORPORA[language]:
        engine = registry.build("activation", Setup(language, scheme))
        for document, annotation in list(read(corpus(name)))[::step]:
            document = segment(tokens_only(document), language)
            given = as_mentions(annotation.mentions(), document)
            prepared = engine.prepare(document, given, cache=cache)
            ids = {mention: entity.id for entity in annotation for mention in entity.mentions}
            yield Text(engine, prepared, [ids[m.mention] for m in prepared.analysis.markables])


def link_choices(text: Text) -> Iterator[list[Option]]:
    options = defaultdict(list)
    for source, later, earlier, rank in links.proposals(text.prepared.order):
        cues = text.prepared.evidence.cues(source, later, earlier, rank)
        # A cue has a weight common to all kinds of link, and a correction for each.
        named = [(kind, cue) for cue in cues for kind in (source, "")]
        options[later].append(Option(named, text.key[later.index] == text.key[earlier.index]))
    for found in options.values():
        yield [*found, Option([], not any(option.right for option in found))]


def pronoun_choices(text: Text, settings: Settings) -> Iterator[list[Option]]:
    analysis, key = text.prepared.analysis, text.key
    latest = preferences.Preferences(analysis.language, text.prepared.expressions)
    prepared = replace(text.prepared, preferences=latest)
    markables = {markable.mention: markable for markable in analysis.markables}
    members, known = defaultdict(list), set()
    for decision in text.engine.resolve(prepared, settings, explain=True).decisions:
        pronoun = markables[decision.mention]
        if decision.rule.startswith(("preferences", "epithets")):
            kind, options = preferences.pronoun_class(pronoun), []
            rule = decision.rule.split()[0]
            fitting = [c for c in decision.candidates if (c.veto or rule).startswith(rule)]
            for candidate in fitting[: preferences.CONTENDERS]:
                last, earlier = markables[candidate.antecedent], members[candidate.entity]
                cues = preferences.entity_cues(pronoun, [*earlier[:-1][:8], last])
                right = key[last.index] == key[pronoun.index]
                options.append(Option([(kind, cue) for cue in cues], right, candidate.score or 0))
            found = any(option.right for option in options)
            # Where the antecedent is out of reach, no choice is right.
            if options and (found or key[pronoun.index] not in known):
                cues = preferences.opening_cues(pronoun)
                yield [*options, Option([(kind, cue) for cue in cues], not found)]
        members[decision.entity].append(pronoun)
        known.add(key[pronoun.index])


def fit(choices: list[list[Option]]) -> dict[Cue, float]:
    """The weight of each frequent cue, in log-odds."""
    options = [option for choice in choices for option in choice]
    uses = Counter(cue for option in options for cue in option.cues)
    columns = {cue: n for n, cue in enumerate(c for c in uses if uses[c] >= FEWEST_USES)}
    rows = [[columns[cue] for cue in option.cues if cue in columns] for option in options]
    places, ends = [n for row in rows for n in row], np.cumsum([0, *map(len, rows)])
    table = sparse.csr_array((np.ones(len(places)), places, ends), (len(rows), len(columns)))
    offset = ACTIVATION * np.array([option.activation for option in options])
    right = np.array([option.right for option in options])
    owner = np.repeat(np.arange(len(choices)), [len(choice) for choice in choices])

    def loss(weight: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(table @ weight + offset, -30, 30))
        every, good = np.bincount(owner, odds), np.bincount(owner, odds * right)
        slope = table.T @ (odds / every[owner] - odds * right / good[owner])
        penalty = SHRINKAGE * weight
        return np.log(every / good).sum() + penalty @ weight / 2, slope + penalty

    start, limits = np.zeros(len(columns)), {"maxiter": 200}
    found = optimize.minimize(loss, start, method="L-BFGS-B", jac=True, options=limits)
    return dict(zip(columns, found.x, strict=True))


def save(language: Language, points: dict[Cue, float]) -> None:
    rows = [
        f"{kind}\t{cue}\t{round(value)}\n"
        for (kind, cue), value in sorted(points.items())
        if abs(round(value)) >= FEWEST_POINTS
    ]
    write_atomically(DATA / language / "cues.tsv", "kind\tcue\tpoints\n" + "".join(rows))
    weights.cache_clear()


def main(language: Language, cache: Cache) -> None:
    training = list(texts(language, cache))
    fitted = fit([choice for text in training for choice in link_choices(text)])
    linking = {(k, cue): 10 * (w + fitted["", cue]) for (k, cue), w in fitted.items() if k}
    # At first a pronoun takes the most active entity, and an epithet none.
    save(language, linking | {("epithet", "new"): 1000})
    training = list(texts(language, cache))
    for eagerness in (1, 0):
        changes = {"eagerness": eagerness, "open.short": True}
        settings = registry.catalogue("activation", language).settings(changes=changes)
        fitted = fit([choice for text in training for choice in pronoun_choices(text, settings)])
        save(language, linking | {cue: weight / ACTIVATION for cue, weight in fitted.items()})


if __name__ == "__main__":
    for code in sys.argv[1:] or LANGUAGES:
        main(
            choose("language", code, LANGUAGES), DiskCache(user_cache_path("anaphora") / "analyses")
        )
