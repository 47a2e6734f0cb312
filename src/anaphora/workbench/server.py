"""Starting the server, and opening its page."""

import contextlib
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

import platformdirs
import uvicorn

from anaphora.api.options import Options
from anaphora.formats.project.store import Project
from anaphora.service.guard import Access
from anaphora.service.listening import address_of
from anaphora.workbench.app import create_app


def default_project() -> Path:
    """Where work is kept when the user names no project."""
    return platformdirs.user_data_path("anaphora") / "workbench.db"


def serve(
    path: Path,
    options: Options,
    listener: socket.socket,
    access: Access,
    *,
    browser: bool,
    say: Callable[[str], None],
) -> None:
    """Serve a project until the process is interrupted.

    Args:
        path: The project file, which is made if absent.
        options: The defaults of the page and of the API.
        listener: A socket that is already listening.
        access: The token and the host names that requests may use.
        browser: Whether to open the page.
        say: Takes each line for the user, such as the page's address.
    """
    app = create_app(Project(path, create=True), options, access)
    address = address_of(listener)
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
