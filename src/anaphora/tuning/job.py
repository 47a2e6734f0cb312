"""What a worker does: prepare fragments once, then resolve and score them under any settings."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline, Prepared
from anaphora.model import Annotated, Annotation, Cache, Language
from anaphora.scoring import FIVE, Conditions, count
from anaphora.settings import Settings

Row = list[float]
"""One fragment's counts, measure after measure."""


@dataclass(frozen=True)
class Experiment:
    """All that a trial's scores depend on, besides its settings and the text."""

    options: Options
    language: Language
    given_mentions: bool = False
    conditions: Conditions = field(default_factory=Conditions)
    measures: tuple[str, ...] = FIVE


class Task(NamedTuple):
    """Fragments by number, to score under these settings, or with none only to prepare."""

    fragments: range
    settings: Settings | None = None


class Done(NamedTuple):
    """A task's answer."""

    rows: list[Row]
    cache_keys: list[str]


class _Recording:
    """Notes the keys that an engine asks for, which name its pipeline's or model's version."""

    def __init__(self, cache: Cache) -> None:
        self.keys: list[str] = []
        self._cache = cache

    def get(self, key: str) -> bytes | None:
        self.keys.append(key)
        return self._cache.get(key)

    def put(self, key: str, value: bytes) -> None:
        self._cache.put(key, value)


class Job:
    """Runs tasks on some fragments. What it has prepared stays in the process that did so."""

    def __init__(
        self, experiment: Experiment, fragments: Sequence[Annotated], cache: Cache
    ) -> None:
        self._experiment, self._fragments, self._cache = experiment, fragments, cache
        self._pickled: bytes | None = None
        self._pipeline = Pipeline(replace(experiment.options, language=experiment.language))
        self._prepared: dict[int, tuple[Prepared, list[str]]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        # The pool pickles its job for every batch of trials, and a corpus is slow to pickle.
        if self._pickled is None:
            self._pickled = pickle.dumps((self._experiment, self._fragments, self._cache))
        return _unpickled, (self._pickled,)

    def __call__(self, task: Task) -> Done:
        if task.settings is None:
            return Done([], [key for n in task.fragments for key in self._prepare(n)[1]])
        return Done([self._score(n, task.settings) for n in task.fragments], [])

    def _prepare(self, number: int) -> tuple[Prepared, list[str]]:
        if number not in self._prepared:
            document, key = self._fragments[number]
            mentions = key.mentions() if self._experiment.given_mentions else None
            cache = _Recording(self._cache)
            prepared = self._pipeline.prepare(document, mentions, cache=cache)
            self._prepared[number] = prepared, cache.keys
        return self._prepared[number]

    def _score(self, number: int, settings: Settings) -> Row:
        experiment, key = self._experiment, self._fragments[number]
        response = self._prepare(number)[0].entities(settings)
        # Given mentions are of the wanted types already, whatever the engine takes them for.
        if (types := experiment.options.types) and not experiment.given_mentions:
            response = Annotation(tuple(entity for entity in response if entity.type in types))
        answer = Annotated(key.document, response)
        tallies = count(key, answer, experiment.conditions, experiment.measures).tallies
        # Rounding halves the journal, and moves no score by a millionth.
        return [round(x, 7) for measure in experiment.measures for x in tallies[measure]]


def _unpickled(pickled: bytes) -> Job:
    return Job(*pickle.loads(pickled))
