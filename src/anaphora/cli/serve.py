"""`anaphora serve`."""

from typing import Annotated

import typer

from anaphora.api.options import Options
from anaphora.cli.options import with_engine_options
from anaphora.model import SettingsError, require_extra

Host = Annotated[
    str, typer.Option(metavar="ADDRESS", help="Any address but loopback needs a token.")
]
AllowHost = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="Another name to answer to, such as a proxy's."),
]


@with_engine_options
def command(
    options: Options,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes a free one.")
    ] = 8003,
    host: Host = "127.0.0.1",
    token: Annotated[
        str | None, typer.Option(envvar="ANAPHORA_TOKEN", help="What each request must carry.")
    ] = None,
    allow_host: AllowHost = None,
    workers: Annotated[
        int,
        typer.Option(min=1, max=256, metavar="N", help="Cores to use. Each loads the model twice."),
    ] = 1,
    queue: Annotated[
        int,
        typer.Option(
            min=0, metavar="N", help="Long requests that may wait; eight times as many short ones."
        ),
    ] = 32,
) -> None:
    """Serve the HTTP API alone. It stores nothing."""
    require_extra("serve", "fastapi", "uvicorn", "prometheus_client")
    from anaphora.service.listening import access_for, listen
    from anaphora.service.server import serve

    access = access_for(host, token, allow_host or ())
    if access.token and not token:
        # One that we drew would have to be printed, and a service's output is its log.
        raise SettingsError(
            "other machines could reach this server, so it needs a token",
            "Set ANAPHORA_TOKEN, or give --token.",
        )
    with listen(host, port) as listener:
        serve(options, listener, access, workers, queue)
