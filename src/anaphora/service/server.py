"""Starting and stopping `anaphora serve`."""

import asyncio
import logging
import signal
import socket
from contextlib import closing, suppress

import uvicorn
from starlette.responses import RedirectResponse

from anaphora.api.options import Options
from anaphora.service.app import create_api
from anaphora.service.engines import Engines
from anaphora.service.guard import Access
from anaphora.service.lanes import Lanes
from anaphora.service.listening import address_of
from anaphora.service.monitoring import log
from anaphora.service.workers import ProcessWorker

_LONG_NICENESS = 5
"""A short request gets three quarters of a core that it shares with a long one."""
_KEEP_ALIVE = 75
"""Seconds: longer than load balancers keep an idle connection, so that they close it first."""


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # New connections are refused first. Open ones then have a second for a request that is
        # on its way, which closing them at once would lose.
        for listener in self.servers:
            listener.close()
        log.info("Stopping, once the requests in hand are answered.")
        await super().shutdown(sockets)


def serve(
    options: Options, listener: socket.socket, access: Access, workers: int, queue: int
) -> None:
    """Load the models, and serve the API until SIGTERM or SIGINT. It logs to standard error.

    Args:
        options: What applies wherever a request chooses nothing else.
        listener: A listening socket. Connections wait on it until the models are loaded.
        access: The token and the host names that the guard allows.
        workers: The processes for long requests. Short ones get as many again.
        queue: How many long requests may wait.

    Raises:
        AnaphoraError: If the models cannot be loaded.
    """
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    log.setLevel(logging.INFO)
    short = [ProcessWorker(options) for _ in range(workers)]
    long = [ProcessWorker(options, _LONG_NICENESS) for _ in range(workers)]
    with closing(Lanes(short, long, queue)) as lanes:
        app = create_api(Engines(options), access, lanes=lanes)
        app.add_route("/", lambda _: RedirectResponse("/openapi.json"))
        asyncio.run(lanes.load())
        config = uvicorn.Config(
            app,
            # Its own log of requests would show a query, with any token in it.
            access_log=False,
            log_level="warning",
            log_config=None,
            ws="none",
            timeout_keep_alive=_KEEP_ALIVE,
            timeout_lame_duck=1,
        )
        server = _Server(config)
        # uvicorn raises the signal again when it is done, which would make the exit a failure.
        signal.signal(signal.SIGTERM, server.handle_exit)
        log.info("The API is at %s", address_of(listener))
        with suppress(KeyboardInterrupt):
            server.run([listener])
