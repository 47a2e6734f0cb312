"""Fitting the choices of `standalone`, for one model and language."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from anaphora import fitted
from anaphora.api.followups import FollowUps
from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline
from anaphora.fitted import Scorer, Task
from anaphora.fitted.scorer import Floats
from anaphora.followups.chat import content_words
from anaphora.followups.completion import Completer
from anaphora.followups.pronouns import ENGINE
from anaphora.followups.topics import TOPICS
from anaphora.model import Language, Span
from anaphora.training.regression import fit_choice

_PENALTY = 2.0


class FollowUp(NamedTuple):
    """A question, labelled with what it leaves to its history."""

    history: list[Any]
    question: str
    needs: tuple[str, ...] = ()
    """Each name that would complete it; empty if it stands alone."""
    span: Span | None = None
    """The characters of the pronoun or pointer that means it; None if it is the topic."""
    learned: bool = False
    """Whether the network may have been trained on it, so that it would be trusted too far."""
    weight: float = 1.0


class Choice(NamedTuple):
    """The alternatives for one gap, and which of them are right."""

    task: Task
    table: Floats
    right: list[bool]
    learned: bool
    weight: float


def fit_follow_ups(model: Path, language: Language, follow_ups: Iterable[FollowUp]) -> None:
    """Fit the choice of a pronoun's referent, a pointer's and a topic, into the model's folder.

    Args:
        model: The folder of an exported model, whose edits are fitted already.
        language: The language of the questions.
        follow_ups: Labelled questions, of which the network must not have learned all.
    """
    reader = FollowUps(Pipeline(Options(language=language, model=model)))
    read = ((reader.read(each.history, each.question), each) for each in follow_ups)
    store(model, language, [c for found, each in read if found for c in choices(found, each)])


def choices(completer: Completer, follow_up: FollowUp) -> Iterator[Choice]:
    """What one labelled question teaches."""
    chat = completer.chat
    needs = [content_words(name, chat.passage.language) for name in follow_up.needs]
    subjects = completer.subjects.all
    fits = [any(map(subject.is_like, needs)) for subject in subjects]
    pairs = [fit and subject.label.coordinated for fit, subject in zip(fits, subjects, strict=True)]
    fits = pairs if any(pairs) and len(needs) == 1 else fits
    for gap in completer.gaps():
        if gap.task is TOPICS:
            marked, known = bool(needs), follow_up.span is None
        else:
            place = chat.passage.tokens[gap.tokens[0]]
            start = chat.conversation.in_message(place.start, place.end)[1][0]
            marked = follow_up.span is not None and follow_up.span[0] == start
            known = marked or not needs
        if known:
            right = [not marked, marked and not any(fits), *(marked and fit for fit in fits)]
            yield Choice(
                gap.task, gap.task.table(gap.rows), right, follow_up.learned, follow_up.weight
            )


def store(model: Path, language: Language, taught: list[Choice]) -> None:
    """The second half of `fit_follow_ups`, from the choices to the model's folder."""
    for task in dict.fromkeys(choice.task for choice in taught):
        own = [choice for choice in taught if choice.task is task]
        table, right = np.vstack([c.table for c in own]), np.concatenate([c.right for c in own])
        sizes = [len(choice.right) for choice in own]
        # On what the network has learned, its own features get extra weights, which are dropped.
        names = [name for name in ENGINE if name in task.columns]
        extra = table[:, [task.columns[name] for name in names]]
        extra *= np.repeat([choice.learned for choice in own], sizes)[:, None]
        wide = Task(task.name, [*task.features, *(f"learned {name}" for name in names)])
        found = fit_choice(
            wide, np.hstack([table, extra]), right, sizes, _PENALTY, [c.weight for c in own]
        )
        fitted.save(Scorer(task, found.weights[: table.shape[1]], found.bias), model, language)
