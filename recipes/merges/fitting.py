"""Fitting on the comparisons that the linker itself makes."""

from collections.abc import Sequence

import numpy as np

from anaphora.collection.cluster import Cluster
from anaphora.collection.context import Frequencies
from anaphora.collection.features import MERGES
from anaphora.collection.linker import Linker
from anaphora.collection.spelling import Features
from anaphora.fitted import Scorer
from anaphora.training.regression import fit_logistic
from recipes.merges.examples import NO_RULES, Example, Labelled

LABELLED = 0.4
"""How much a model-labelled comparison counts, beside one of a marked collection."""
MADE = 0.3
"""How much a comparison counts whose outcome is guessed."""
STRANGERS = 0.3
"""How much of that two people of one full name count: more are made than collections hold."""


def comparisons(example: Example, scorer: Scorer):
    """The features and outcome of each comparison that linking makes, where that is known."""
    seen = {}

    def watch(one, other, features):
        key = frozenset((cluster.members[0], len(cluster.members)) for cluster in (one, other))
        if key not in seen and (outcome := example.outcome(one, other)) is not None:
            seen[key] = features, outcome

    topics = {profile.document: profile.topic for profile in example.profiles}
    linker = Linker(Frequencies.of(topics.values()), NO_RULES, scorer, watch)
    linker.link(Cluster(profile, NO_RULES) for profile in example.profiles)
    return list(seen.values())


def fit(examples: Sequence[Example], rounds: int = 2, scorer: Scorer | None = None) -> Scorer:
    """Link with the last weights and fit anew, on the comparisons of the last two rounds."""
    scorer = scorer or Scorer.linear(MERGES, {f.name: f.prior for f in MERGES.features}, -1)
    kept = []
    for _ in range(rounds):
        rows = [
            (features, outcome, _share(example, features, outcome))
            for example in examples
            for features, outcome in comparisons(example, scorer)
        ]
        features, outcomes, shares = zip(*rows, strict=True)
        kept = [*kept[-1:], (MERGES.table(features), outcomes, shares)]
        table, outcomes, shares = (np.concatenate(part) for part in zip(*kept, strict=True))
        scorer = fit_logistic(MERGES, table, outcomes, 1.0, shares / len(kept))
    return scorer


def _share(example: Example, features: Features, outcome: bool) -> float:
    if isinstance(example, Labelled):
        return LABELLED
    if example.marked:
        return 1.0
    return MADE * (STRANGERS if "common surname" in features and not outcome else 1)
