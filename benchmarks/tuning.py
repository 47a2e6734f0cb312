"""What a trial costs, what a second worker gives, and the paper's ascent on a whole corpus."""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path

from anaphora.analysis.pipelines import DEFAULT_PIPELINES, pipeline_path
from anaphora.api.options import Options
from anaphora.api.pool import Pool
from anaphora.model import Annotated, Language
from anaphora.scoring import FIVE
from anaphora.settings import Settings
from anaphora.store.cache import DiskCache
from anaphora.tuning import corpora
from anaphora.tuning.choice import title
from anaphora.tuning.fragments import cut, mention_count
from anaphora.tuning.job import Experiment, Job, Task
from anaphora.tuning.report.table import points
from anaphora.tuning.trials import Trials, Workplace
from anaphora.tuning.unbounded import ascend
from benchmarks.common import corpus, seconds, table, tokens_only

FRAGMENT_SIZE = 600


def fragments(name: str, options: Options) -> list[Annotated]:
    """A corpus as `tune` cuts it, from tokens and sentences alone."""
    documents = corpora.load(corpus(name), options).documents
    return cut([Annotated(tokens_only(d), key) for d, key in documents], FRAGMENT_SIZE)


@contextmanager
def scratch_cache() -> Iterator[DiskCache]:
    """An empty cache."""
    with tempfile.TemporaryDirectory() as folder:
        yield DiskCache(Path(folder))


def _parse_seconds(texts: list[Annotated], language: Language) -> float:
    """The quicker of spaCy's two ways: in a batch, or text by text."""
    import spacy

    nlp = spacy.load(pipeline_path(DEFAULT_PIPELINES[language]))
    raw = [text.document.text for text in texts]
    return min(seconds(lambda: list(nlp.pipe(raw)), 1), seconds(lambda: list(map(nlp, raw)), 1))


def trial_cost() -> str:
    """One trial against spaCy's parse of the same text."""
    rows, language = [], "en"
    texts = fragments("gum/dev", Options(language=language))
    parse = _parse_seconds(texts, language)
    with scratch_cache() as cache:
        for engine, given in (
            ("activation", True),
            ("activation", False),
            ("similarity", False),
            ("focus", False),
            ("learned", False),
        ):
            options = Options(engine, language)
            job = Job(Experiment(options, language, given), texts, cache)
            task = Task(range(len(texts)), options.settings(language))
            job(task)
            trial = seconds(partial(job, task))
            figures = f"{trial:.3f}", f"{trial / parse:.3f}"
            rows.append([f"`{engine}`", "given" if given else "found", *figures])
    return table(["Engine", "Mentions", "Trial, s", "Ratio"], rows)


def long_ascent() -> str:
    """Section 7.2's experiment: 700 cycles on kappa, from factors of zero."""
    options = Options("activation", "en", preset="paper")
    texts, paper = fragments("gum/dev", options), options.settings("en")
    factors = [s for s in options.catalogue("en").sources if s.group == "A" and paper[s.name]]
    with scratch_cache() as cache:
        trials = Trials(Experiment(options, "en", True), texts, Workplace(Pool(), cache))
        null = trials.one({**paper, **{factor.name: 0 for factor in factors}}, "null")

        def kappa(settings: list[Settings]) -> list[float]:
            return [trial.total.value("kappa") for trial in trials.run(settings, "ascent")]

        spent = seconds(lambda: ascend(factors, null.settings, kappa, 700, random.Random(0)), 1)
        top = max(trials, key=lambda trial: trial.total.value("kappa"))
        note = (
            f"700 cycles on the {mention_count(texts):,} mentions of gum/dev took "
            f"{len(trials):,} trials and {spent:.0f} seconds of one core."
        )
        named = {"Zero": null, "Table 7": trials.one(paper, "paper"), "After the ascent": top}
    rows = [[name, *(points(t.total.value(m)) for m in FIVE)] for name, t in named.items()]
    return f"{table(['Factors', *map(title, FIVE)], rows)}\n\n{note}"


def two_workers() -> str:
    """The whole command, by the clock, with its parses cached. It needs two idle cores."""
    with tempfile.TemporaryDirectory() as folder:
        outputs = (Path(folder) / str(number) for number in count())

        def elapsed(*options: str) -> float:
            command = [sys.executable, "-m", "anaphora", "tune", str(corpus("gum/dev"))]
            command += ["--engine", "activation", "--given-mentions", *options]
            command += ["--cache", f"{folder}/cache", "-o", str(next(outputs))]
            start = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            return time.perf_counter() - start

        elapsed("--only", "P")
        one, two = (elapsed("--jobs", jobs) for jobs in ("1", "2"))
    row = [f"{one:.0f}", f"{two:.0f}", f"{one / two:.2f}"]
    return table(["One worker, s", "Two workers, s", "Speed-up"], [row])


FIGURES = {"trial_cost": trial_cost, "long_ascent": long_ascent, "tuning_workers": two_workers}
