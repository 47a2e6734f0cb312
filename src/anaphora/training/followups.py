"""Fitting the choices of `standalone`, for one model and language.

A network is sure of the chats that it has learned, so they cannot tell how far to trust it. All
chats teach a scorer that does without the network's odds. The others then weigh that against them.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array, vstack

from anaphora import fitted, lang
from anaphora.api.followups import FollowUps
from anaphora.api.options import Options
from anaphora.api.pipeline import Pipeline
from anaphora.fitted import Feature, Scorer, Task
from anaphora.fitted.scorer import Floats
from anaphora.followups.chat import content_words
from anaphora.followups.completion import Completer
from anaphora.followups.features import ENGINE
from anaphora.followups.topics import TOPICS
from anaphora.model import Language, Span
from anaphora.training.regression import fit_choice

_PENALTY, _UNITS, _FOLDS = 2.0, 16, 3
_LEVELS = "leave", "something else"
_FEWEST = 20
"""The gaps that it takes to fit a kind."""


class FollowUp(NamedTuple):
    """A question, labelled with what it leaves to its history."""

    history: list[Any]
    question: str
    needs: tuple[str, ...] = ()
    """Each name that would complete it; empty if it stands alone."""
    span: Span | None = None
    """The characters of the pronoun or pointer that means it, or nothing; None for the topic."""
    learned: bool = False
    """Whether the network may have been trained on it, so that it would be trusted too far."""
    weight: float = 1.0


class Choice(NamedTuple):
    """The alternatives for one gap, and which of them are right."""

    task: Task
    table: csr_array
    right: list[bool]
    learned: bool
    weight: float
    fold: int
    """The same for all the gaps of one chat."""


def fit_follow_ups(
    model: Path, language: Language, follow_ups: Iterable[FollowUp], *, few: bool = False
) -> dict[str, int]:
    """Fit the choice of a pronoun's referent, a pointer's and a topic, into the model's folder.

    Args:
        model: The folder of an exported model, whose edits are fitted already.
        language: The language of the questions.
        follow_ups: Labelled questions, of which the network must not have learned all.
        few: Keep the default model's weights, and only weigh this network's odds against them.

    Returns:
        The number of gaps that the network had not learned, for each choice that was fitted. One
        with too few is left out, and `standalone` borrows other weights for it.
    """
    reader = FollowUps(Pipeline(Options(language=language, model=model)))
    read = ((reader.read(each.history, each.question), each) for each in follow_ups)
    taught = [choice for found, each in read if found for choice in choices(found, each)]
    return store(model, language, taught, few=few)


def choices(completer: Completer, follow_up: FollowUp) -> Iterator[Choice]:
    """What one labelled question teaches."""
    chat = completer.chat
    needs = [content_words(name, chat.passage.language) for name in follow_up.needs]
    subjects = completer.subjects.all
    fits = [any(map(subject.is_like, needs)) for subject in subjects]
    pairs = [fit and subject.label.coordinated for fit, subject in zip(fits, subjects, strict=True)]
    fits = pairs if any(pairs) and len(needs) == 1 else fits
    if not any(fits) and follow_up.span is None:
        # A reference rewrite may add a whole clause.
        fits = [any(subject.words <= words for words in needs) for subject in subjects]
    fold = zlib.crc32(repr(follow_up.history[:1]).encode()) % _FOLDS
    for gap in completer.gaps():
        if gap.task is TOPICS or (gap.anaphor and gap.anaphor.phrase.form == "zero"):
            marked, known = bool(needs), follow_up.span is None or not needs
        else:
            place = chat.passage.tokens[gap.tokens[0]]
            start = chat.conversation.in_message(place.start, place.end)[1][0]
            marked = bool(needs) and follow_up.span is not None and follow_up.span[0] == start
            known = marked or not needs
        if known:
            right = [not marked, marked and not any(fits), *(marked and fit for fit in fits)]
            table = csr_array(gap.task.table(gap.rows))
            yield Choice(gap.task, table, right, follow_up.learned, follow_up.weight, fold)


def store(
    model: Path, language: Language, taught: list[Choice], *, few: bool = False
) -> dict[str, int]:
    """The second half of `fit_follow_ups`, from the choices to the model's folder."""
    counts = {}
    for task in dict.fromkeys(choice.task for choice in taught):
        own = [choice for choice in taught if choice.task is task]
        unseen = [choice for choice in own if not choice.learned]
        if len(unseen) < _FEWEST:
            continue
        if few:
            scorer = _without_engine(fitted.load(task, None, lang.DEFAULT))
            judges = [scorer] * _FOLDS
        else:
            # A scorer is as sure of its own examples as a network is.
            scorer = _unaided(task, own)
            judges = [_unaided(task, [c for c in own if c.fold != n] or own) for n in range(_FOLDS)]
        scores = [judges[choice.fold].scores(choice.table.toarray()) for choice in unseen]
        fitted.save(_with_engine(scorer, np.vstack(scores), unseen), model, language)
        counts[task.name] = len(unseen)
    return counts


def _unaided(task: Task, taught: Sequence[Choice]) -> Scorer:
    table = vstack([choice.table for choice in taught]) @ diags_array(_others(task))
    return _without_engine(_fitted(task, table, taught, _UNITS))


def _with_engine(scorer: Scorer, scores: Floats, unseen: Sequence[Choice]) -> Scorer:
    """The scorer with its slope and levels set anew, and with weights for the network's odds."""
    task = scorer.task
    free = [at for name, at in task.columns.items() if name in (*ENGINE, *_LEVELS)]
    small = Task(task.name, [Feature("slope", 1, 1), *(task.features[at] for at in free)])
    columns = vstack([choice.table for choice in unseen], "csr")[:, free].toarray()
    found = _fitted(small, np.hstack([scores, columns]), unseen).weights
    weights = found[0] * scorer.weights
    weights[free] += found[1:]
    hidden = scorer.hidden and (*scorer.hidden[:2], found[0] * scorer.hidden[2])
    return Scorer(task, weights, scorer.bias, hidden)


def _without_engine(scorer: Scorer) -> Scorer:
    kept = _others(scorer.task)[:, None]
    hidden = scorer.hidden and (kept * scorer.hidden[0], *scorer.hidden[1:])
    return Scorer(scorer.task, kept * scorer.weights, scorer.bias, hidden)


def _others(task: Task) -> Floats:
    """0 for each feature of the engine's, and 1 for the rest."""
    return np.array([name not in ENGINE for name in task.columns], np.float32)


def _fitted(task: Task, table: Any, taught: Sequence[Choice], units: int = 0) -> Scorer:
    right, sizes = np.concatenate([c.right for c in taught]), [len(c.right) for c in taught]
    return fit_choice(task, table, right, sizes, _PENALTY, [c.weight for c in taught], units)
