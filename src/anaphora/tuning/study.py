"""Tuning and ablation from end to end."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from anaphora.model import Annotated
from anaphora.settings import Catalogue, KnowledgeSource, Value
from anaphora.settings.files import Config, dump_config
from anaphora.tuning.ablation import Ablation, ablate
from anaphora.tuning.corpora import KeyedTexts
from anaphora.tuning.fragments import cut
from anaphora.tuning.held_out import HeldOut, evaluate
from anaphora.tuning.job import Experiment
from anaphora.tuning.log import trial_log
from anaphora.tuning.plan import Step, plan, selected
from anaphora.tuning.search import Course, Method, search
from anaphora.tuning.trials import Trial, Trials, Workplace


@dataclass(frozen=True)
class Study:
    """What is varied, and on which text."""

    experiment: Experiment
    corpus: KeyedTexts
    fragment_size: int
    method: Method
    only: Sequence[str] = ()
    skip: Sequence[str] = ()

    @property
    def catalogue(self) -> Catalogue:
        """All the engine's sources, with the user's own."""
        return self.experiment.options.catalogue(self.experiment.language)

    @property
    def sources(self) -> list[KnowledgeSource]:
        """Those that may vary, by importance."""
        return selected(self.catalogue.sources, self.only, self.skip)

    @property
    def prior(self) -> dict[str, Value]:
        """The a priori settings: the preset, with the user's changes."""
        return self.experiment.options.settings(self.experiment.language)

    @property
    def counting(self) -> Experiment:
        """The experiment, with the measures that the objective needs."""
        return replace(self.experiment, measures=self.method.objective.counted)


class Ablated(NamedTuple):
    """The outcome of `anaphora ablate`."""

    study: Study
    trials: Trials
    ablation: Ablation


class Tuned(NamedTuple):
    """The outcome of `anaphora tune`."""

    study: Study
    trials: Trials
    ablation: Ablation
    """Of the chosen settings."""
    baseline: Trial
    course: Course
    grids: dict[Step, list[Trial]]
    """Every behaviour of each bounded or swept step, the other sources being as chosen."""
    dev: KeyedTexts
    held_out: HeldOut

    @property
    def changes(self) -> dict[str, tuple[Value, Value]]:
        """The sources that were changed, from and to."""
        prior, chosen = self.course.start.settings, self.course.end.settings
        return {name: (old, chosen[name]) for name, old in prior.items() if old != chosen[name]}

    def config(self) -> str:
        """The settings file. It lists every source, so that a changed preset cannot alter it."""
        experiment = self.study.experiment
        return dump_config(
            Config(
                engine=experiment.options.engine,
                language=experiment.language,
                scheme=experiment.options.scheme,
                settings=dict(self.course.end.settings),
            )
        )


def run_tuning(
    study: Study, dev: KeyedTexts, workplace: Workplace, log: Path | None = None
) -> Tuned:
    """Search on the study's corpus, analyse the choice, and only then look at `dev`.

    Args:
        study: The engine, the sources that may vary, the corpus and the method.
        dev: The held-out documents.
        workplace: The workers, the cache and the journal, none of which changes a score.
        log: A CSV file that gets a row for each trial.

    Returns:
        The chosen settings, the course of the search, their ablation and the held-out scores.
    """
    method, steps = study.method, plan(study.sources)
    with trial_log(log) as record:
        trials = Trials(study.counting, _fragments(study), workplace, record)
        baseline = trials.one(study.catalogue.settings("baseline"), "baseline")
        course = search(trials, steps, study.prior, method)
        chosen = course.end.settings
        grids = {s: trials.run(s.grid(chosen), "review") for s in steps if s.kind != "ascent"}
        ablation = ablate(trials, study.sources, chosen, method.objective.measure, method.seed)
    compared = baseline.settings, study.prior, chosen
    held_out = evaluate(study.counting, dev.documents, workplace, compared, method.seed)
    return Tuned(study, trials, ablation, baseline, course, grids, dev, held_out)


def run_ablation(study: Study, workplace: Workplace, log: Path | None = None) -> Ablated:
    """Vary the a priori settings on the whole corpus. Nothing is chosen, so none is held out.

    Args:
        study: The engine, the sources to vary, the corpus and the measure.
        workplace: The workers, the cache and the journal, none of which changes a score.
        log: A CSV file that gets a row for each trial.

    Returns:
        What each rule contributes, with the trials behind it.
    """
    sources, measure, seed = study.sources, study.method.objective.measure, study.method.seed
    with trial_log(log) as record:
        trials = Trials(study.counting, _fragments(study), workplace, record)
        return Ablated(study, trials, ablate(trials, sources, study.prior, measure, seed))


def _fragments(study: Study) -> list[Annotated]:
    return cut(study.corpus.documents, study.fragment_size)
