"""Where a server listens, and who may use it."""

import errno
import secrets
import socket
from collections.abc import Iterable

from anaphora.model import SettingsError
from anaphora.service.guard import Access, is_loopback

DEFAULT_PORT = 8003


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


def address_of(listener: socket.socket) -> str:
    """The URL at which this machine reaches a listening socket."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"
