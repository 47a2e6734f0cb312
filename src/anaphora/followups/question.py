"""A question that stands alone."""

from collections.abc import Iterable
from typing import Any, Self

from anaphora.rewriting import Edit, Rewritten

DEFAULT_CONFIDENCE = 0.6


class Standalone(Rewritten):
    """A follow-up question with names for its pronouns, as a string that also knows its topic.

    In each of its `edits`, `entity` is `m` and the index of a message in the history, such as
    `m0`, and `source` is where that message has the name.
    """

    topic: str | None
    """What the question is about and does not name, or None."""

    def __new__(cls, original: str, edits: Iterable[Edit] = (), topic: str | None = None) -> Self:
        self = super().__new__(cls, original, edits)
        self.topic = topic
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.original, self.edits, self.topic)

    @property
    def query(self) -> str:
        """The question and its topic together, for a search."""
        return f"{self.text.rstrip()} {self.topic}" if self.topic else self.text

    def to_dict(self) -> dict[str, Any]:
        """The fields `standalone`, `topic`, `query` and `edits`, for JSON."""
        edits = super().to_dict()["edits"]
        return {"standalone": self.text, "topic": self.topic, "query": self.query, "edits": edits}
