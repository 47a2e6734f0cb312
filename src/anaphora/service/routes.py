"""The HTTP API for other programs, as `/openapi.json` describes it."""

import asyncio
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Depends, HTTPException
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field
from starlette.requests import HTTPConnection

from anaphora.api.followups import LONGEST_QUESTION
from anaphora.formats.json import FORMAT_VERSION
from anaphora.service.bodies import Given, KnownLanguage, Request
from anaphora.service.engines import Choice, Engines


class ResolveRequest(Choice, Given):
    """A text, and how to resolve it."""


class RewriteRequest(ResolveRequest):
    """A text, and how to rewrite it."""

    style: Literal["replace", "brackets"] = Field(
        "replace", description="Replace each pronoun, or add the name after it."
    )
    min_confidence: float | None = Field(
        None, ge=0, le=1, description="Make no edit that is less likely to be right."
    )
    chunks: list[int] | None = Field(
        None, description="Where your chunks begin. An entity is named once in each."
    )
    descriptions: bool = Field(False, description="Also replace `the company` with its name.")
    speakers: bool = Field(False, description="Also replace I and you, where the speaker is known.")


class StandaloneRequest(Request):
    """A question, and the conversation before it."""

    history: list[str | dict[str, Any]] = Field(
        description="Strings, or messages with a role and a content.",
        examples=[[{"role": "user", "content": "Tell me about malaria."}]],
    )
    question: str = Field(max_length=LONGEST_QUESTION, examples=["How is it treated?"])
    language: KnownLanguage | None = Field(None, description="Detected when not given.")


class _Answer(BaseModel):
    model_config = ConfigDict(extra="allow")


class Mention(_Answer):
    """Offsets are half-open, and count code points in the text."""

    start: int
    end: int
    text: str
    confidence: float | None = None


class Entity(_Answer):
    """The mentions of one referent, in text order."""

    id: str
    name: str
    type: str | None = None
    mentions: list[Mention]


class Resolved(_Answer):
    """A document in anaphora's JSON format."""

    format_version: int
    id: str
    language: str
    signature: str
    text: str
    entities: list[Entity]


class Edit(_Answer):
    """`original`, at `start:end`, became `replacement`, at `new_start:new_end`."""

    start: int
    end: int
    original: str
    new_start: int
    new_end: int
    replacement: str
    entity: str


class Rewritten(_Answer):
    """The rewritten text. Every character outside the edits is the original's."""

    format_version: int
    id: str
    text: str = Field(description="The text as it was sent, or as it was taken from the file.")
    rewritten: str
    edits: list[Edit]
    rewritten_chunks: list[str] | None = None
    file: str | None = Field(
        None,
        description="For a file, the rewritten one in base64. That of a PDF or a mail is its text.",
    )


class Standalone(_Answer):
    """The question with names for its pronouns."""

    standalone: str
    topic: str | None = Field(description="What the question is about and does not name.")
    query: str = Field(description="The two together, for a search.")
    edits: list[Edit]


class Refusal(BaseModel):
    """The cause and its remedy."""

    detail: str


_REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": description}
    for status, description in {
        401: "The server needs its token.",
        403: "The Host or Origin is not this server's.",
        413: "The text or the request is too large.",
        422: "A field is missing, unknown or wrong.",
        503: "A model, a pipeline or a library is not installed, or the server is stopping.",
    }.items()
}

JOBS = 3


@dataclass(frozen=True)
class Service:
    """The engines, and the threads that run them."""

    engines: Engines
    _jobs: CapacityLimiter = field(default_factory=lambda: CapacityLimiter(JOBS))

    async def job(self, work: Callable[[], JSONResponse]) -> JSONResponse:
        """Run an engine on a thread."""
        try:
            return await to_thread.run_sync(work, limiter=self._jobs, abandon_on_cancel=True)
        except asyncio.CancelledError:
            raise HTTPException(503, "The server is stopping. Start it again.") from None


async def _service(request: HTTPConnection) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]
router = APIRouter(prefix="/api", responses=_REFUSALS)


@router.post("/resolve", response_model=Resolved, operation_id="resolve")
async def resolve(body: ResolveRequest, service: Served) -> JSONResponse:
    """Find the entities of a text."""

    def work() -> JSONResponse:
        return JSONResponse(service.engines.resolve(body.to_resolve(), body).to_dict())

    return await service.job(work)


@router.post("/rewrite", response_model=Rewritten, operation_id="rewrite")
async def rewrite(body: RewriteRequest, service: Served) -> JSONResponse:
    """Replace third-person pronouns with the names of their entities."""

    def work() -> JSONResponse:
        result = service.engines.resolve(body.to_resolve(), body)
        rewritten = result.rewrite(
            style=body.style,
            min_confidence=body.min_confidence,
            chunks=body.chunks,
            descriptions=body.descriptions,
            speakers=body.speakers,
        )
        own = {"format_version": FORMAT_VERSION, "id": result.id, "text": result.text}
        if body.file is not None:
            own["file"] = b64encode(rewritten.to_bytes()).decode()
        return JSONResponse({**own, **rewritten.to_dict()})

    return await service.job(work)


@router.post("/standalone", response_model=Standalone, operation_id="standalone")
async def standalone(body: StandaloneRequest, service: Served) -> JSONResponse:
    """Make a follow-up question stand without its conversation."""

    def work() -> JSONResponse:
        answer = service.engines.reader(body.language).standalone(body.history, body.question)
        return JSONResponse(answer.to_dict())

    return await service.job(work)
