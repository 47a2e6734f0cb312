"""The batch of each step, drawn from the seed and the step alone so that a run can resume.

Each step draws passages of one length, from a sentence to a chapter, and a window size.
"""

from collections.abc import Sequence

import numpy as np
from torch.utils.data import Dataset

from anaphora.engines.learned.pieces import Vocabulary
from anaphora.training.augmentation import augment
from anaphora.training.batches import Batch, collate
from anaphora.training.examples import Example
from anaphora.training.pronominalisation import pronominalise
from anaphora.training.recipe import Recipe

# Users bring a sentence as well as a chapter, so passages of every length are trained on.
_LENGTHS = (4400, 2200, 1100, 300, 60, 25)
_LENGTH_SHARES = (0.15, 0.4, 0.26, 0.09, 0.06, 0.04)
_WINDOW_SHARES = (0.5, 0.67, 0.75, 0.75, 1.0)
_MOST_TEXTS = 400


class Batches(Dataset[Batch]):
    """Random passages of similar length, `recipe.batch` words in all."""

    def __init__(
        self,
        examples: Sequence[tuple[Example, float]],
        vocabulary: Vocabulary,
        recipe: Recipe,
        widest: int,
    ) -> None:
        self._examples = [example for example, _ in examples]
        self._lengths = np.array([len(example.words) for example in self._examples])
        self._weights = self._lengths * np.array([weight for _, weight in examples])
        self._vocabulary, self._recipe, self._widest = vocabulary, recipe, widest

    def __getitem__(self, step: int) -> Batch:
        random = np.random.default_rng([self._recipe.seed, step])
        anchor = random.choice(self._lengths, p=self._weights / self._weights.sum())
        length = min(anchor, random.choice(_LENGTHS, p=_LENGTH_SHARES), self._recipe.batch)
        weights = self._weights * (self._lengths >= 0.6 * length)
        if length == anchor:
            # Short texts keep their share, which passages cut from long ones would take.
            weights *= self._lengths <= length / 0.6
        passages: list[Example] = []
        left = self._recipe.batch
        for index in random.choice(len(weights), _MOST_TEXTS, p=weights / weights.sum()):
            passage = _passage(self._examples[index], length, random)
            if self._recipe.pronouns:
                passage = pronominalise(passage, self._recipe.pronouns, random)
            passages.append(augment(passage, random) if self._recipe.augment else passage)
            left -= len(passage.words)
            if left < length / 2:
                break
        widest = self._widest * random.choice(_WINDOW_SHARES)
        context = int(random.integers(widest // 6))
        # Of some near sizes, the one that leaves least padding.
        sizes = (min(self._widest, int(widest * share)) for share in (1, 0.92, 0.85, 1.08, 1.15))
        batches = (collate(passages, self._vocabulary, size, context)[0] for size in sizes)
        return min(batches, key=lambda batch: batch["ids"].numel())

    def sample(self, count: int, length: int) -> list[Example]:
        """Some passages of at most about `length` words, the same for a seed."""
        random = np.random.default_rng(self._recipe.seed)
        drawn = random.choice(len(self._weights), count, p=self._weights / self._weights.sum())
        return [_passage(self._examples[index], length, random) for index in drawn]


def _passage(example: Example, length: int, random: np.random.Generator) -> Example:
    count = len(example.words)
    if count <= length:
        return example
    starts = example.words.sentence_starts()
    # Drawn past both ends, so that a text's opening and close are seen as often as its middle.
    wanted = np.clip(random.integers(-length // 2, count - length // 2), 0, count - length)
    start = starts[np.searchsorted(starts, wanted, "right") - 1]
    stop = np.append(starts, count)[np.searchsorted(starts, start + length)]
    return example.crop(int(start), int(min(stop, start + 1.1 * length + 40)))
