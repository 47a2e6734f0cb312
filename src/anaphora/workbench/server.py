"""Starting the server, and opening its page."""

import contextlib
import errno
import os
import secrets
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterable
from pathlib import Path
from urllib.parse import quote

import platformdirs
import uvicorn

from anaphora.api.options import Options
from anaphora.formats.project.store import Project
from anaphora.model import SettingsError
from anaphora.workbench.app import create_app
from anaphora.workbench.guard import Access, is_loopback

DEFAULT_PORT = 8003


def default_project() -> Path:
    """Where work is kept when the user names no project."""
    return platformdirs.user_data_path("anaphora") / "workbench.db"


def access_for(host: str, token: str | None, names: Iterable[str]) -> Access:
    """Whatever other machines can reach needs a token; one is drawn if none is given."""
    if token is not None and not (token.isascii() and token.isprintable() and token.strip()):
        raise SettingsError("this token cannot go in a header", "Use ASCII letters and digits.")
    hosts = {name.lower() for name in names}
    if not is_loopback(host):
        hosts |= {host.lower(), socket.gethostname().lower()}
    return Access(token or (secrets.token_urlsafe(24) if hosts else None), frozenset(hosts))


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. With no port, the default one, or any free one if that is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, DEFAULT_PORT if port is None else port), family=family
        )
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return listen(host, 0)
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise SettingsError(
            f"cannot listen on {host}:{port or DEFAULT_PORT} ({cause})",
            "Choose another --port or --host.",
        ) from None
    # Without this, each small answer waits 40 ms for the last one's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(
    path: Path,
    options: Options,
    listener: socket.socket,
    access: Access,
    *,
    browser: bool,
    say: Callable[[str], None],
) -> None:
    """Serve a project until the process is interrupted."""
    app = create_app(Project(path, create=True), options, access)
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://{f'[{host}]' if ':' in host else host}:{port}/"
    if access.token:
        address += f"?token={quote(access.token, safe='')}"
    say(f"The workbench is at {address}")
    say(f"Every edit is saved in {path}. Press Ctrl+C to stop.")
    if browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    # SQLite gives up the interpreter at each row, and would wait 5 ms for it behind a long job.
    sys.setswitchinterval(0.0001)
    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
    if any(not t.daemon and t is not threading.main_thread() for t in threading.enumerate()):
        # A job's thread cannot be stopped, and has nothing to store. Python would wait for it.
        os._exit(0)
