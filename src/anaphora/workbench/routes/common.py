"""The server's state and limits, which all routes share."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, TypeVar
from urllib.parse import quote

from anyio import CapacityLimiter, to_thread
from fastapi import Depends, HTTPException, Request, Response

from anaphora.formats.project.store import Project
from anaphora.service.engines import Engines
from anaphora.workbench.layers import Layers
from anaphora.workbench.runs import Runs

JOBS = 3

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Workbench:
    """The project, engines and jobs of one server."""

    project: Project
    engines: Engines
    layers: Layers
    runs: Runs
    _jobs: CapacityLimiter = field(default_factory=lambda: CapacityLimiter(JOBS))

    async def job(self, work: Callable[[], Answer]) -> Answer:
        """Run an engine. Jobs queue for their own threads, so an edit never waits behind them."""
        try:
            return await to_thread.run_sync(work, limiter=self._jobs, abandon_on_cancel=True)
        except asyncio.CancelledError:
            raise HTTPException(503, "The server is stopping. Start it again.") from None


async def _workbench(request: Request) -> Workbench:
    workbench: Workbench = request.app.state.workbench
    return workbench


Bench = Annotated[Workbench, Depends(_workbench)]


def attachment(name: str, content: bytes) -> Response:
    """A file for the browser to save."""
    disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, headers=disposition, media_type="application/octet-stream")
