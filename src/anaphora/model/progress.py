"""How far the reading of one text has come, for a front that shows it."""

from collections.abc import Callable
from contextvars import ContextVar

reading_watcher: ContextVar[Callable[[int, int], None] | None] = ContextVar("reading", default=None)
"""An engine tells it the words read and the words in all, again and again."""
