"""The application: the HTTP API, with the page and its routes added."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles

from anaphora.api.options import Options
from anaphora.formats.project.layer import Conflict, Missing
from anaphora.formats.project.store import Project, StorageError
from anaphora.service.app import create_api
from anaphora.service.engines import Engines
from anaphora.service.guard import Access
from anaphora.workbench.layers import Layers
from anaphora.workbench.routes import documents, layers, trying
from anaphora.workbench.routes.common import Workbench
from anaphora.workbench.runs import Runs

STATIC = Path(__file__).with_name("static")


def create_app(project: Project, options: Options, access: Access) -> FastAPI:
    """The ASGI application of one project.

    Args:
        project: Where the page's work is stored.
        options: What applies wherever a request chooses nothing else.
        access: The token and the host names that requests may use.
    """
    engines = Engines(options)
    app = create_api(engines, access, {Missing: 404, Conflict: 409, StorageError: 503})
    app.state.workbench = Workbench(project, engines, Layers(project, engines), Runs(engines))
    for module in (documents, layers, trying):
        app.include_router(module.router, prefix="/ui", include_in_schema=False)

    # Some Windows registries call scripts plain text, which browsers refuse to run as modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_route("/", lambda _: FileResponse(STATIC / "index.html"))
    app.add_route("/docs", lambda _: RedirectResponse("/#api"))
    return app
