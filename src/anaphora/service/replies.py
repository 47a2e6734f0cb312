"""What comes of a task: an answer that is ready to send, or a refusal in one line."""

import json
import traceback
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError
from starlette.exceptions import HTTPException

from anaphora.api.pool.calls import WorkerLostError
from anaphora.model import AnaphoraError, SetupError
from anaphora.text.terminal import one_line

_STATUSES: dict[type, int] = {SetupError: 503, WorkerLostError: 500}


class HttpReply(NamedTuple):
    """An HTTP status, with the JSON `body` of an answer or the `detail` of a refusal."""

    status: int
    body: bytes = b""
    detail: str = ""
    warnings: Sequence[str] = ()
    trace: str = ""
    """For the log, where the fault is ours."""


def encoded(answer: object) -> bytes:
    """JSON in UTF-8. Half of a surrogate pair, as an id may hold, goes back as its escape."""
    text = json.dumps(answer, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return text.encode(errors="backslashreplace")


def refusal(error: Exception, statuses: Mapping[type, int] = {}) -> HttpReply:
    """The reply for any error. `statuses` gives those of a caller's own kinds of error."""
    if isinstance(error, HTTPException):
        return HttpReply(error.status_code, detail=error.detail)
    if isinstance(error, ValidationError):
        fault = error.errors()[0]
        return HttpReply(422, detail=described(fault, fault["loc"]))
    if isinstance(error, AnaphoraError):
        status = {**_STATUSES, **statuses}.get(type(error), 422)
        return HttpReply(status, detail=one_line(str(error), 2000))
    if isinstance(error, RecursionError):
        return HttpReply(422, detail="The request is nested too deeply. Send it flatter.")
    # An error's message may quote the text, so only its kind and its place are told.
    kind = type(error).__name__
    trace = "".join(traceback.format_tb(error.__traceback__))
    detail = f"This is a fault in anaphora ({kind}). Please report it, with the server's log."
    return HttpReply(500, detail=detail, trace=f"{kind} at\n{trace.rstrip()}")


def described(fault: Mapping[str, Any], place: Sequence[object]) -> str:
    """One line on a fault that pydantic found. Its own account would echo the whole text."""
    cause = fault["msg"].removeprefix("Value error, ")
    if place and fault["type"] != "json_invalid":
        return one_line(f"{'.'.join(map(str, place))}: {cause}.", 500)
    if fault["type"] == "value_error":
        return one_line(f"{cause}.", 500)
    return 'Send a JSON object, such as {"text": "..."}, with Content-Type: application/json.'
