"""`anaphora workbench`."""

from pathlib import Path
from typing import Annotated

import typer

from anaphora.api.options import Options
from anaphora.cli.options import with_engine_options
from anaphora.cli.reporting import say
from anaphora.cli.serve import AllowHost, Host
from anaphora.model import require_extra


@with_engine_options
def command(
    options: Options,
    project: Annotated[
        Path | None,
        typer.Argument(help="A project file, made if absent. By default, one in your data folder."),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="8003 by default; 0 takes a free one."),
    ] = None,
    host: Host = "127.0.0.1",
    token: Annotated[
        str | None,
        typer.Option(envvar="ANAPHORA_TOKEN", help="Drawn at random where one is needed."),
    ] = None,
    allow_host: AllowHost = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
) -> None:
    """Try the engines, annotate and evaluate in the browser, and serve the HTTP API."""
    require_extra("workbench", "fastapi", "uvicorn", "prometheus_client")
    from anaphora.service.listening import access_for, listen
    from anaphora.workbench.server import default_project, serve

    access = access_for(host, token, allow_host or ())
    with listen(host, port) as listener:
        serve(project or default_project(), options, listener, access, browser=browser, say=say)
