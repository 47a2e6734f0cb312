"""Fit the points of the activation engine's cues: `python -m scripts.fit_cues [en] [fr]`.

Each decision on the training corpora, with given mentions, is a choice among candidates and "none
of them". A conditional logit is fitted to those choices, and its weights are rounded: to tenths of
a log-odds for links, and to units of activation for pronouns. Pronouns' candidates depend on the
decisions before them, so those are fitted again on the resolver's own output.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

from anaphora.api.inputs import as_mentions
from anaphora.engines import registry
from anaphora.engines.activation import links, preferences
from anaphora.engines.activation.expressions import Prepared, prepare
from anaphora.engines.activation.weights import weights
from anaphora.engines.protocol import Setup
from anaphora.formats import read
from anaphora.text.segmentation import segment
from benchmarks.common import corpus, tokens_only

DATA = Path(__file__).parents[1] / "src/anaphora/engines/activation/data"
CORPORA = {
    "en": (("gum/train", "all", 1), ("litbank/train", "characters", 2)),
    "fr": (
        ("democrat/train/narrative.jsonlines", "all", 1),
        ("democrat/train/legal.jsonlines", "all", 3),
        ("fr-litbank/train", "characters", 4),
    ),
}
"""A corpus, its scheme, and the step at which its documents are taken."""
FEWEST_USES = 15
SHRINKAGE = 4.0
ACTIVATION = "activation"


class Option(NamedTuple):
    cues: list[tuple[str, str]]
    right: bool
    activation: float = 0


Choice = list[Option]


def link_choices(prepared: Prepared, key: list[str]) -> Iterator[Choice]:
    options = defaultdict(list)
    for source, later, earlier, cues in links.weighed(
        prepared.analysis, prepared.expressions, prepared.order
    ):
        # A cue has a weight common to all kinds of link, and a correction for each.
        named = [(kind, cue) for cue in cues for kind in (source, "link")]
        options[later.index].append(Option(named, key[later.index] == key[earlier.index]))
    for found in options.values():
        yield [*found, Option([], not any(option.right for option in found))]


def pronoun_choices(engine, settings, prepared: Prepared, key: list[str]):
    markables = {markable.mention: markable for markable in prepared.analysis.markables}
    members = defaultdict(list)
    known = set()
    for decision in engine.resolve(prepared, settings, explain=True).decisions:
        pronoun = markables[decision.mention]
        if pronoun.pronominal and not decision.rule.startswith("link"):
            kind = preferences.pronoun_class(pronoun)
            fitting = [
                c for c in decision.candidates if (c.veto or "preferences").startswith("pref")
            ]
            options = []
            for candidate in fitting[: preferences.CONTENDERS]:
                last = markables[candidate.antecedent]
                earlier = members[candidate.entity] or [last]
                cues = [
                    *preferences.pair_cues(pronoun, last),
                    *preferences.last_cues(last),
                    *preferences.first_cues(earlier[0]),
                    preferences.SIZES[min(len(earlier), len(preferences.SIZES) - 1)],
                ]
                right = key[last.index] == key[pronoun.index]
                options.append(Option([(kind, cue) for cue in cues], right, candidate.score))
            new = key[pronoun.index] not in known
            if options and (new or any(option.right for option in options)):
                cues = [(kind, cue) for cue in preferences.opening_cues(pronoun)]
                yield kind, [*options, Option(cues, not any(option.right for option in options))]
        members[decision.entity].append(pronoun)
        known.add(key[pronoun.index])


def fit(choices: list[Choice]) -> tuple[dict[tuple[str, str], float], float]:
    """The weight of each frequent cue, and that of a unit of activation."""
    options = [option for choice in choices for option in choice]
    uses = Counter(cue for option in options for cue in option.cues)
    columns = {cue: n for n, cue in enumerate(c for c in uses if uses[c] >= FEWEST_USES)}
    cells = [
        (n, columns[c]) for n, option in enumerate(options) for c in option.cues if c in columns
    ]
    places = np.array(cells, dtype=int).reshape(-1, 2).T
    table = sparse.csr_array((np.ones(len(cells)), places), (len(options), len(columns)))
    table = sparse.hstack([table, [[option.activation / 100] for option in options]]).tocsr()
    right = np.array([option.right for option in options])
    owner = np.repeat(np.arange(len(choices)), [len(choice) for choice in choices])

    def loss(weight):
        odds = np.exp(np.clip(table @ weight, -30, 30))
        every, good = np.bincount(owner, odds), np.bincount(owner, odds * right)
        slope = table.T @ (odds / every[owner] - odds * right / good[owner])
        penalty = SHRINKAGE * weight
        return np.log(every / good).sum() + penalty @ weight / 2, slope + penalty

    # Activation must keep a say: ten points are worth at least a fifth of a log-odds.
    bounds = [(None, None)] * len(columns) + [(2, None)]
    start = np.append(np.zeros(len(columns)), 2)
    found = optimize.minimize(loss, start, jac=True, bounds=bounds, options={"maxiter": 200}).x
    return dict(zip(columns, found[:-1], strict=True)), found[-1] / 100


def save(language: str, points: dict[tuple[str, str], float]) -> None:
    rows = [f"{k}\t{cue}\t{round(p)}\n" for (k, cue), p in sorted(points.items()) if round(p)]
    (DATA / f"cues.{language}.tsv").write_text("kind\tcue\tpoints\n" + "".join(rows), "utf-8")
    weights.cache_clear()


def documents(language: str, cache) -> Iterable:
    for name, scheme, step in CORPORA[language]:
        engine = registry.build("activation", Setup(language, scheme))
        for document, annotation in list(read(corpus(name)))[::step]:
            document = segment(tokens_only(document), language)
            given = as_mentions(annotation.mentions(), document)
            prepared = engine.prepare(document, given, cache=cache)
            ids = {mention: entity.id for entity in annotation for mention in entity.mentions}
            yield (
                engine,
                prepared,
                [ids[markable.mention] for markable in prepared.analysis.markables],
            )


def main(language: str, cache=None) -> None:
    texts = list(documents(language, cache))
    fitted, _ = fit([c for _, prepared, key in texts for c in link_choices(prepared, key)])
    points = {}
    for source in {kind for kind, _ in fitted} - {"link"}:
        for kind, cue in fitted:
            if kind == source:
                points[source, cue] = 10 * (fitted[source, cue] + fitted["link", cue])
    save(language, points)
    for preferring in (False, True):
        settings = registry.catalogue("activation", language).settings(
            changes={"preferences": preferring}
        )
        by_class = defaultdict(list)
        for engine, prepared, key in texts:
            prepared = prepare(prepared.analysis, engine._analyser.lexicon)
            for kind, choice in pronoun_choices(engine, settings, prepared, key):
                by_class[kind].append(choice)
        for kind, choices in by_class.items():
            fitted, unit = fit(choices)
            print(kind, len(choices), unit)
            points |= {cue: weight / unit for cue, weight in fitted.items()}
        save(language, points)
