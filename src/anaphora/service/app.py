"""The application: the public routes, behind the guard."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer

from anaphora import lang
from anaphora.model import AnaphoraError
from anaphora.model.version import __version__
from anaphora.service import notes, routes
from anaphora.service.bodies import LONGEST_TEXT
from anaphora.service.engines import Engines
from anaphora.service.guard import LARGEST_REQUEST, Access, Guard
from anaphora.service.lanes import Lanes
from anaphora.service.monitoring import Metrics, Monitor
from anaphora.service.replies import described, refusal
from anaphora.service.workers import ThreadWorker

THREADS = 3
"""In each lane of a server that has no processes."""

_DESCRIPTION = (
    f"Coreference resolution for {lang.listed(codes=lang.served())}. A text holds at most "
    f"{LONGEST_TEXT:,} characters, and a request at most {LARGEST_REQUEST // 2**20} MB. Warnings "
    "come as a JSON list in the header Anaphora-Warnings."
)


def create_api(
    engines: Engines,
    access: Access,
    statuses: Mapping[type, int] = {},
    lanes: Lanes | None = None,
) -> FastAPI:
    """The HTTP API as an application, to which a caller may add routes.

    Args:
        engines: The server's options, and its engines unless `lanes` has workers of its own.
        access: The token and the host names that the guard allows, on every route.
        statuses: The HTTP status of the caller's own kinds of `AnaphoraError`; otherwise 422.
        lanes: Where tasks wait and run. By default, on threads of this process.
    """

    async def refuse(_: Request, error: AnaphoraError) -> JSONResponse:
        reply = refusal(error, statuses)
        return JSONResponse({"detail": reply.detail}, reply.status)

    app = FastAPI(
        title="anaphora",
        version=__version__,
        description=_DESCRIPTION,
        # FastAPI's own pages load their scripts from a CDN; the workbench draws the description.
        docs_url=None,
        redoc_url=None,
        lifespan=_lifespan,
        exception_handlers={AnaphoraError: refuse, RequestValidationError: _refuse_body},
    )
    # The guard checks the token; this only declares it in the description.
    bearer = [Depends(HTTPBearer(auto_error=False))] if access.token else []
    app.include_router(routes.api, dependencies=bearer)
    app.include_router(routes.health_router)
    app.include_router(routes.metrics_router, dependencies=bearer)

    lanes = lanes or Lanes(_threads(engines), _threads(engines))
    metrics = Metrics(lanes)
    app.state.service = routes.Service(engines.base, lanes, metrics)
    app.add_middleware(Guard, access=access)
    app.add_middleware(Monitor, metrics=metrics, routes=routes.PATHS)
    return app


def _threads(engines: Engines) -> list[ThreadWorker]:
    return [ThreadWorker(engines) for _ in range(THREADS)]


@asynccontextmanager
async def _lifespan(_: FastAPI) -> AsyncIterator[None]:
    with notes.routed():
        yield


async def _refuse_body(_: Request, error: RequestValidationError) -> JSONResponse:
    fault = error.errors()[0]
    return JSONResponse({"detail": described(fault, fault["loc"][1:])}, 422)
