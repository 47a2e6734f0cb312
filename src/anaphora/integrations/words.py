"""Lists of words, as both peers take them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeGuard

from anaphora.model import Document
from anaphora.text.segmentation import from_words


def is_words(value: Any) -> TypeGuard[Sequence[str]]:
    """Whether this is a list or tuple of strings."""
    return isinstance(value, list | tuple) and all(isinstance(word, str) for word in value)


def unsegmented(words: Sequence[str], speakers: Sequence[str | None] | None = None) -> Document:
    """A document of these words, whose sentences the resolver is left to find."""
    return replace(from_words([words], None if speakers is None else [speakers]), sentences=())
