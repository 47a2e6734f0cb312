"""The application: the public routes, behind the guard."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer

from anaphora import lang
from anaphora.model import AnaphoraError, SetupError
from anaphora.model.version import __version__
from anaphora.service import notes, routes
from anaphora.service.bodies import LONGEST_TEXT
from anaphora.service.engines import Engines
from anaphora.service.guard import LARGEST_REQUEST, Access, Guard
from anaphora.text.terminal import one_line

_DESCRIPTION = (
    f"Coreference resolution for {lang.listed(codes=lang.served())}. A text holds at most "
    f"{LONGEST_TEXT:,} characters, and a request at most {LARGEST_REQUEST // 2**20} MB. Warnings "
    "come as a JSON list in the header Anaphora-Warnings."
)


def create_api(engines: Engines, access: Access, statuses: Mapping[type, int] = {}) -> FastAPI:
    """The HTTP API as an application, to which a caller may add routes.

    Args:
        engines: What resolves the texts.
        access: The token and the host names that the guard allows, on every route.
        statuses: The HTTP status of the caller's own kinds of `AnaphoraError`; otherwise 422.
    """

    async def refuse(_: Request, error: AnaphoraError) -> JSONResponse:
        status = {SetupError: 503, **statuses}.get(type(error), 422)
        return JSONResponse({"detail": one_line(str(error), 2000)}, status)

    app = FastAPI(
        title="anaphora",
        version=__version__,
        description=_DESCRIPTION,
        # FastAPI's own pages load their scripts from a CDN; ours draws the same description.
        docs_url=None,
        redoc_url=None,
        lifespan=_lifespan,
        exception_handlers={AnaphoraError: refuse, RequestValidationError: _refuse_body},
    )
    app.state.service = routes.Service(engines)
    app.add_middleware(Guard, access=access)

    # The guard checks the token; this only declares it in the description.
    bearer = [Depends(HTTPBearer(auto_error=False))] if access.token else []
    app.include_router(routes.router, dependencies=bearer)
    return app


@asynccontextmanager
async def _lifespan(_: FastAPI) -> AsyncIterator[None]:
    with notes.routed():
        yield


async def _refuse_body(_: Request, error: RequestValidationError) -> JSONResponse:
    """One line on the first fault. FastAPI's own answer would echo the whole text."""
    fault = error.errors()[0]
    place = ".".join(map(str, fault["loc"][1:]))
    cause = fault["msg"].removeprefix("Value error, ")
    if place and fault["type"] != "json_invalid":
        detail = f"{place}: {cause}."
    elif fault["type"] == "value_error":
        detail = f"{cause}."
    else:
        detail = 'Send a JSON object, such as {"text": "..."}, with Content-Type: application/json.'
    return JSONResponse({"detail": one_line(detail, 500)}, 422)
