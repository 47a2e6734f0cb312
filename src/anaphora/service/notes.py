"""Warnings, gathered for the request that caused them."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from anaphora.model import AnaphoraWarning

_NOTES: ContextVar[list[str] | None] = ContextVar("notes", default=None)


@contextmanager
def routed() -> Iterator[None]:
    """While the server runs, send each warning to the request that is gathering, if one is.

    `warnings.catch_warnings` changes global state, so requests on several threads cannot each
    use it.
    """
    with warnings.catch_warnings():
        elsewhere: Callable[..., None] = warnings.showwarning

        def show(message: Warning | str, category: type[Warning], *rest: Any, **more: Any) -> None:
            notes = _NOTES.get()
            if notes is None or not issubclass(category, AnaphoraWarning):
                elsewhere(message, category, *rest, **more)
            elif str(message) not in notes:
                notes.append(str(message))

        warnings.simplefilter("always", AnaphoraWarning)
        warnings.showwarning = show
        yield


@contextmanager
def gathered() -> Iterator[list[str]]:
    """The warnings of this request so far. Its worker threads inherit the list."""
    notes: list[str] = []
    token = _NOTES.set(notes)
    try:
        yield notes
    finally:
        _NOTES.reset(token)


def so_far() -> list[str]:
    """The list that is being gathered, to read or to add to."""
    notes = _NOTES.get()
    return [] if notes is None else notes
