"""What each rule contributes: removed, alone and added (section 8, and Table 3)."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from anaphora.scoring import Counts, Difference, bootstrap
from anaphora.settings import KnowledgeSource, Settings, Value
from anaphora.settings.source import show
from anaphora.tuning.plan import Step, plan
from anaphora.tuning.trials import Trial, Trials

_STAGE = "ablation"
SAMPLES = 1000


class Contribution(NamedTuple):
    """One rule's worth, or that of a whole group."""

    rule: str
    group: str
    applied: bool
    """Whether the settings under study have it, so that `changed` is without it, not with it."""
    changed: Trial
    alone: Trial | None
    """With the other rules of its group at their baselines."""
    worth: Difference
    """From the score without it to the score with it."""


class Extremes(NamedTuple):
    """The behaviours of a source that make the fewest links and the most (Table 3)."""

    source: str
    fewest: Trial
    most: Trial


class Ablation(NamedTuple):
    """Variations on some settings."""

    reference: Trial
    measure: str
    contributions: list[Contribution]
    """In the order of the sources' importance."""
    extremes: Extremes | None
    """Of the first coupled source, or else the first with more than two behaviours."""

    def ranked(self) -> list[Contribution]:
        """The contributions, the greatest first."""
        return sorted(self.contributions, key=lambda contribution: -contribution.worth.difference)


class _Rule(NamedTuple):
    name: str
    group: str
    applied: bool
    changed: Settings
    alone: Settings | None


def ablate(
    trials: Trials,
    sources: Sequence[KnowledgeSource],
    settings: Settings,
    measure: str = "five",
    seed: int = 0,
) -> Ablation:
    """Vary each of these sources, and rank them on a measure."""
    experiment = trials.experiment
    everything = experiment.options.catalogue(experiment.language).sources
    rules = [*_single(sources, everything, settings), *_whole_groups(sources, everything, settings)]
    # One batch keeps every worker busy.
    variants = (variant for rule in rules for variant in (rule.changed, rule.alone) if variant)
    reference, *_ = trials.run([settings, *variants], _STAGE)
    extremes = _extremes(trials, sources, settings)
    changed = trials.run((rule.changed for rule in rules), _STAGE)
    pairs = (
        [t.fragments() for t in ((trial, reference) if rule.applied else (reference, trial))]
        for rule, trial in zip(rules, changed, strict=True)
    )
    worths = trials.workplace.pool.map(partial(_worth, measure, seed), pairs)
    contributions = []
    for rule, trial, worth in zip(rules, changed, worths, strict=True):
        alone = trials.one(rule.alone, _STAGE) if rule.alone else None
        contributions.append(Contribution(rule.name, rule.group, rule.applied, trial, alone, worth))
    return Ablation(reference, measure, contributions, extremes)


def _worth(measure: str, seed: int, pair: list[list[Counts]]) -> Difference:
    without, having = pair
    return bootstrap(without, having, [measure], samples=SAMPLES, seed=seed)[measure]


def _single(
    sources: Iterable[KnowledgeSource], everything: Sequence[KnowledgeSource], settings: Settings
) -> Iterator[_Rule]:
    for source in sources:
        family = [s for s in everything if s.group == source.group and (s.group or not s.range)]
        silent = {**settings, **_baselines(family)}
        applied = settings[source.name] != source.baseline
        for value in [settings[source.name]] if applied else _additions(source):
            yield _Rule(
                source.name if applied or value is True else f"{source.name}={show(value)}",
                source.group,
                applied,
                {**settings, source.name: source.baseline if applied else value},
                {**silent, source.name: value} if source.range is None else None,
            )


def _additions(source: KnowledgeSource) -> list[Value]:
    """The ways to turn on a source that is at its baseline."""
    if source.best != source.baseline:
        return [source.best]
    return [] if source.range else [b for b in source.behaviours if b != source.baseline]


def _whole_groups(
    sources: Sequence[KnowledgeSource], everything: Sequence[KnowledgeSource], settings: Settings
) -> Iterator[_Rule]:
    for group in dict.fromkeys(source.group for source in sources if source.group):
        applied = [s for s in everything if s.group == group and settings[s.name] != s.baseline]
        if len(applied) > 1 and all(source in sources for source in applied):
            yield _Rule(f"{group} (all)", group, True, {**settings, **_baselines(applied)}, None)


def _baselines(sources: Iterable[KnowledgeSource]) -> Settings:
    return {source.name: source.baseline for source in sources}


def _links(trial: Trial) -> float:
    """The response's links, which are the denominator of MUC precision."""
    return trial.total.tallies["muc"][-1]


def _extremes(
    trials: Trials, sources: Sequence[KnowledgeSource], settings: Settings
) -> Extremes | None:
    listed = [s for step in plan(sources) if step.kind != "ascent" for s in step.sources]
    if not listed:
        return None
    source = max(listed, key=lambda s: (bool(s.coupled), len(s.behaviours) != 2))
    tried = trials.run(Step(source.name, "sweep", (source,)).grid(settings), _STAGE)
    fewest = min(tried, key=_links)
    return Extremes(source.name, fewest, max((t for t in tried if t is not fewest), key=_links))
