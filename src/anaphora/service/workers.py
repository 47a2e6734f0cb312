"""Where a task runs: in a process for `anaphora serve`, on a thread for the workbench."""

import asyncio
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Protocol

import cloudpickle  # type: ignore[import-untyped]
from anyio import CapacityLimiter, to_thread

from anaphora.api.options import Options
from anaphora.api.pool.calls import Parcel
from anaphora.api.pool.processes import Processes
from anaphora.service import notes
from anaphora.service.engines import Engines
from anaphora.service.replies import HttpReply, encoded, refusal
from anaphora.service.tasks import Task


class Worker(Protocol):
    """Does one task at a time."""

    async def load(self) -> None:
        """Load the models, or raise the `AnaphoraError` that says why it cannot."""

    async def perform(self, task: Task) -> HttpReply:
        """Do a task. Whatever goes wrong is told in the reply."""

    def interrupt(self) -> None:
        """End the task in hand early, if that can be done."""

    def close(self) -> None:
        """End the worker."""


def _perform(task: Task, engines: Engines) -> HttpReply:
    with notes.gathered() as heard:
        try:
            reply = HttpReply(200, encoded(task.answer(engines)))
        except Exception as error:
            reply = refusal(error)
    # A client names the language in a field. A model is still the command line's to choose.
    detail = reply.detail.replace("--lang", "the field language")
    return reply._replace(detail=detail, warnings=heard)


class ThreadWorker:
    """Shares this process's engines. It cannot be interrupted."""

    def __init__(self, engines: Engines) -> None:
        self._engines = engines
        self._thread = CapacityLimiter(1)

    async def load(self) -> None:
        """Load the models, unless they are."""
        await to_thread.run_sync(self._engines.load, abandon_on_cancel=True)

    async def perform(self, task: Task) -> HttpReply:
        """Do a task on a thread that the server's other routes do not wait for."""
        return await to_thread.run_sync(
            _perform, task, self._engines, limiter=self._thread, abandon_on_cancel=True
        )

    def interrupt(self) -> None:
        """Let the task run on."""

    def close(self) -> None:
        """Do nothing: the thread is the event loop's."""


class ProcessWorker:
    """A process with engines of its own, which is replaced if it dies or is interrupted.

    Args:
        options: The command line's options.
        niceness: How far it yields the processor to the other processes, once it has loaded.
    """

    def __init__(self, options: Options, niceness: int = 0) -> None:
        # Unlike pickle, cloudpickle takes a plug-in's rule that is a lambda.
        self._parcel = Parcel("", cloudpickle.dumps(_Resident(options, niceness)))
        self._process = Processes(1)
        self._waiter = ThreadPoolExecutor(1)
        self._interrupted = False

    async def load(self) -> None:
        """Start the process, and wait until its models are loaded."""
        await self._call(None)

    async def perform(self, task: Task) -> HttpReply:
        """Do a task. If the process dies of it, a new one tries again, twice."""
        try:
            return await self._call(task)
        except Exception as error:
            return refusal(error)
        finally:
            if self._interrupted:
                self._process, self._interrupted = Processes(1), False
                # The new process loads at once, and the next task queues behind that.
                self._process.submit(self._parcel, None)

    def interrupt(self) -> None:
        """Kill the process. The task in hand then ends in a refusal."""
        self._interrupted = True
        asyncio.get_running_loop().run_in_executor(None, self._process.close)

    def close(self) -> None:
        """Kill the process."""
        self._process.close()
        self._waiter.shutdown()

    async def _call(self, task: Task | None) -> HttpReply:
        wait = self._process.submit(self._parcel, task)
        reply: HttpReply = (await asyncio.wrap_future(self._waiter.submit(wait))).unwrap()
        return reply


class _Resident:
    """What lives in a worker's process. Its first call loads the models."""

    def __init__(self, options: Options, niceness: int) -> None:
        self._options, self._niceness = options, niceness
        self._engines: Engines | None = None

    def __call__(self, task: Task | None) -> HttpReply:
        engines = self._engines = self._engines or self._load()
        with notes.routed():
            return HttpReply(200) if task is None else _perform(task, engines)

    def _load(self) -> Engines:
        # A supervisor may signal every process at once. The server will end this one.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        engines = Engines(self._options)
        engines.load()
        # From here on only requests ask for models, and a request must not start a download.
        engines.base = replace(self._options, fetch=False)
        if hasattr(os, "nice"):
            os.nice(self._niceness)
        return engines
