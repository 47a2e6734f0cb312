"""One way to spread work: in this process, over local processes or over a Dask cluster."""

import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

from anaphora.api.pool.calls import Parcel, Reply, WorkerLostError

Item = TypeVar("Item")
Value = TypeVar("Value")

AHEAD = 8
"""Items in hand per worker: enough that one long item does not leave the others idle."""


class Workers(Protocol):
    """Where a pool's calls run."""

    def size(self) -> int:
        """How many calls can run at once."""

    def submit(self, parcel: Parcel, item: object) -> Callable[[], Reply]:
        """Start a call, and return the function that waits for it."""

    def close(self) -> None:
        """Abandon the calls that remain."""


class Pool:
    """Applies jobs to items. Without workers, it does so in this process."""

    def __init__(self, workers: Workers | None = None) -> None:
        self.has_workers = workers is not None
        self._workers = workers
        self._token = secrets.token_hex(8)
        self._packed: tuple[object, Parcel] | None = None

    def size(self) -> int:
        """How many items can be worked on at once."""
        return max(1, self._workers.size()) if self._workers else 1

    def map(
        self,
        job: Callable[[Item], Value],
        items: Iterable[Item],
        lost: Callable[[Item, WorkerLostError], Value] | None = None,
    ) -> Iterator[Value]:
        """The job's values in the items' order, reading only a few items ahead.

        The job, items and values must pickle. The same job is sent to a worker once, over any
        number of calls, and kept there, so what it loads is loaded once a worker. A Dask worker
        may call it from several threads. The job's warnings and errors are raised here. A dead
        worker's item is tried again; if it kills every worker that takes it, its value is
        `lost(item, error)`, or else the error is raised.
        """
        if self._workers is None:
            yield from map(job, items)
            return
        if self._packed is None or self._packed[0] is not job:
            # Unlike pickle, it takes a rule that is a lambda, or is defined in a notebook.
            import cloudpickle  # type: ignore[import-untyped]

            self._packed = job, Parcel(self._token, cloudpickle.dumps(job))
        parcel = self._packed[1]
        started: deque[tuple[Item, Callable[[], Reply]]] = deque()

        def oldest() -> Value:
            item, wait = started.popleft()
            try:
                value: Value = wait().unwrap()
            except WorkerLostError as error:
                if lost is None:
                    raise
                return lost(item, error)
            return value

        fault = None
        ahead = iter(items)
        while True:
            try:
                item = next(ahead)
            except StopIteration:
                break
            except Exception as error:
                fault = error  # As without workers, the values of earlier items come first.
                break
            started.append((item, self._workers.submit(parcel, item)))
            while len(started) >= AHEAD * self.size():
                yield oldest()
        while started:
            yield oldest()
        if fault:
            raise fault
