"""Middleware that checks each request's Host, Origin, token and size."""

import ipaddress
import json
import secrets
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from anaphora.service import notes

LARGEST_REQUEST = 64 * 2**20
"""Bytes."""

HEALTH = "/health"
"""The one path that needs no token."""

_TOO_LARGE = f"A request holds at most {LARGEST_REQUEST // 2**20} MB. Send less at a time."
_MOST_NOTES = 8
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def is_loopback(host: str) -> bool:
    """Whether a name or address can only mean this machine."""
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


@dataclass(frozen=True)
class Access:
    """The token that requests must carry, if any, and the host names that they may use."""

    token: str | None = None
    hosts: frozenset[str] = frozenset()
    """The names that it answers to, besides loopback."""

    def knows(self, host: str) -> bool:
        """Whether the Host header names this server.

        A hostile page can point its own name at us (DNS rebinding), but not an address.
        """
        try:
            parts = urlsplit(f"//{host}")
            name = parts.hostname or ""
        except ValueError:
            return False
        if parts.netloc != host or "@" in host:
            return False
        return is_loopback(name) or name in self.hosts or bool(self.token and _address(name))

    def accepts(self, token: str | None) -> bool:
        """Whether this is the token."""
        return secrets.compare_digest((token or "").encode(), (self.token or "").encode())


class Guard:
    """Refuses what `Access` does not allow, and adds safe headers and warnings to each answer."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > LARGEST_REQUEST:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if warnings:
                    headers["Anaphora-Warnings"] = _header(warnings)
            await send(message)

        with notes.gathered() as warnings:
            await (self._turn_back(Request(scope)) or self._app)(scope, counted, stamped)

    def _turn_back(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self._access.knows(host):
            return _refusal(403, "This server has another name. Start it with --allow-host NAME.")
        if origin is not None and origin not in (f"http://{host}", f"https://{host}"):
            return _refusal(403, "Pages from other origins may not use this server.")
        needs_token = self._access.token and request.scope["path"] != HEALTH
        if needs_token and (answer := self._sign_in(request, host)):
            return answer
        length = request.headers.get("content-length", "")
        if length.isdecimal() and int(length) > LARGEST_REQUEST:
            return _refusal(413, _TOO_LARGE)
        return None

    def _sign_in(self, request: Request, host: str) -> Response | None:
        # Browsers share cookies between ports, so each server needs its own name.
        cookie = f"anaphora-{quote(host, safe='')}"
        if request.scope["path"] == "/" and self._access.accepts(request.query_params.get("token")):
            # The token moves from the address, which is kept in the history, to a cookie.
            response = RedirectResponse("/", 303)
            response.set_cookie(cookie, self._access.token or "", httponly=True, samesite="lax")
            return response
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        if self._access.accepts(
            bearer if scheme.lower() == "bearer" else request.cookies.get(cookie)
        ):
            return None
        refusal = _refusal(
            401, "A token is needed. Send Authorization: Bearer TOKEN, or open /?token=TOKEN."
        )
        refusal.headers["WWW-Authenticate"] = "Bearer"
        return refusal


def _refusal(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)


def _header(warnings: list[str]) -> str:
    """A JSON list in ASCII, short enough for any proxy."""
    shown = [warning[:300] for warning in warnings[:_MOST_NOTES]]
    if more := len(warnings) - len(shown):
        shown.append(f"There are {more} more warnings.")
    return json.dumps(shown)
