"""Who waits for whom. Short and long requests have a lane each, with its own workers and queue."""

import asyncio
import heapq
import itertools
import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from starlette.exceptions import HTTPException

from anaphora.service.replies import HttpReply
from anaphora.service.tasks import Task
from anaphora.service.workers import Worker

QUEUE = 32
"""Long requests that may wait."""
SHORT_PER_LONG = 8
"""Short requests that may wait, for each long one that may."""

_CHARACTERS_A_SECOND = 10_000
_GRACE = 0.5
"""Seconds that a task may go on for a client that has gone: a new process costs more."""


class Lane:
    """Workers, and the bounded queue before them. Only the event loop may call it.

    Args:
        name: `short` or `long`.
        workers: Each does one task at a time.
        room: How many requests may wait.
        interrupts: Whether a task is worth killing its worker for, once its client has gone.
    """

    def __init__(
        self, name: str, workers: Sequence[Worker], room: int, *, interrupts: bool = False
    ) -> None:
        self.name, self.workers = name, workers
        self.requests = 0
        """Those that are admitted and not yet answered."""
        self._most, self._interrupts = len(workers) + room, interrupts
        # The worker that was used last is used first: it remembers a chat's earlier messages.
        self._idle = list(workers)
        self._waiting: list[tuple[float, int, asyncio.Future[Worker]]] = []
        self._tickets = itertools.count()
        self._running: set[asyncio.Task[HttpReply]] = set()
        self._usual_seconds = 1.0

    @property
    def busy(self) -> int:
        """How many workers have a task."""
        return len(self.workers) - len(self._idle)

    @contextmanager
    def admitted(self) -> Iterator[None]:
        """Hold a place for a request, or refuse it with 503 if there is none."""
        if self.requests >= self._most:
            seconds = min(60, math.ceil(self._usual_seconds / len(self.workers)))
            detail = f"The server is busy. Try again in {seconds} s."
            raise HTTPException(503, detail, {"Retry-After": str(seconds)})
        self.requests += 1
        try:
            yield
        finally:
            self.requests -= 1

    async def perform(self, task: Task) -> HttpReply:
        """Wait for a worker, and have it do a task. Cancelling this drops the task."""
        worker = await self._worker_for(task)
        job = asyncio.create_task(self._on(worker, task))
        self._running.add(job)
        job.add_done_callback(self._running.discard)
        try:
            return await asyncio.shield(job)
        except asyncio.CancelledError:
            if self._interrupts:
                job.get_loop().call_later(_GRACE, _interrupt, job, worker)
            raise

    async def perform_all(self, tasks: Sequence[Task]) -> list[HttpReply]:
        """Do tasks on all the workers, queueing each in turn so that other requests get theirs."""
        replies: dict[int, HttpReply] = {}
        remaining = iter(enumerate(tasks))

        async def take_turns() -> None:
            for number, task in remaining:
                replies[number] = await self.perform(task)

        await asyncio.gather(*(take_turns() for _ in self.workers))
        return [replies[number] for number in range(len(tasks))]

    async def _worker_for(self, task: Task) -> Worker:
        if self._idle:
            return self._idle.pop()
        # First is the task that would end first if each began as it came: small ones overtake,
        # and a large one is overtaken for a limited time.
        due = time.monotonic() + task.size() / _CHARACTERS_A_SECOND
        turn: asyncio.Future[Worker] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (due, next(self._tickets), turn))
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._release(turn.result())
            raise

    async def _on(self, worker: Worker, task: Task) -> HttpReply:
        start = time.monotonic()
        try:
            return await worker.perform(task)
        finally:
            self._usual_seconds += (time.monotonic() - start - self._usual_seconds) / 4
            self._release(worker)

    def _release(self, worker: Worker) -> None:
        while self._waiting:
            turn = heapq.heappop(self._waiting)[2]
            if not turn.cancelled():
                turn.set_result(worker)
                return
        self._idle.append(worker)


def _interrupt(job: asyncio.Task[HttpReply], worker: Worker) -> None:
    # Once the job is done, the worker may have another's task.
    if not job.done():
        worker.interrupt()


class Lanes:
    """The two lanes of a server. `queue` long requests may wait, and eight times as many short."""

    def __init__(self, short: Sequence[Worker], long: Sequence[Worker], queue: int = QUEUE) -> None:
        self.short = Lane("short", short, SHORT_PER_LONG * queue)
        self.long = Lane("long", long, queue, interrupts=True)
        self._loaded = False

    async def load(self) -> None:
        """Return once every worker has its models, or raise what stops one."""
        if not self._loaded:
            first, *others = *self.short.workers, *self.long.workers
            # The first makes any download, and finds any fault, alone.
            await first.load()
            await asyncio.gather(*(worker.load() for worker in others))
            self._loaded = True

    def close(self) -> None:
        """End the workers."""
        for worker in (*self.short.workers, *self.long.workers):
            worker.close()
