"""The HTTP API for other programs, as `/openapi.json` describes it."""

import asyncio
from collections.abc import Coroutine, Sequence
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.routing import APIRoute
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from anaphora.api.options import Options
from anaphora.model.version import __version__
from anaphora.service import answers, notes, tasks
from anaphora.service.batches import Batch, Member, ResolveBatch, RewriteBatch
from anaphora.service.bodies import SHORT_TEXT
from anaphora.service.guard import HEALTH
from anaphora.service.lanes import Lane, Lanes
from anaphora.service.monitoring import Metrics, log
from anaphora.service.replies import HttpReply

CLIENT_GONE = 499
"""The status that the log and the metrics give a dropped request, as nginx does."""

_REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": answers.Refusal, "description": description}
    for status, description in {
        401: "The server needs its token.",
        403: "The Host or Origin is not this server's.",
        413: "The text or the request is too large.",
        422: "A field is missing, unknown or wrong.",
        503: "The queue is full, with Retry-After. Or a model or a library is not installed.",
    }.items()
}

api = APIRouter(prefix="/api", responses=_REFUSALS)
metrics_router = APIRouter()
health_router = APIRouter()


@dataclass(frozen=True)
class Service:
    """What the routes of one server share."""

    options: Options
    lanes: Lanes
    metrics: Metrics

    def lane_for(self, size: int) -> Lane:
        """The lane of a request with so many characters."""
        return self.lanes.short if size <= SHORT_TEXT else self.lanes.long


@api.post("/resolve", response_model=answers.Resolved, operation_id="resolve")
async def resolve(body: tasks.ResolveRequest, request: Request) -> Response:
    """Find the entities of a text."""
    return await _answer(body, request)


@api.post("/rewrite", response_model=answers.Rewritten, operation_id="rewrite")
async def rewrite(body: tasks.RewriteRequest, request: Request) -> Response:
    """Replace third-person pronouns with the names of their entities."""
    return await _answer(body, request)


@api.post("/standalone", response_model=answers.Standalone, operation_id="standalone")
async def standalone(body: tasks.StandaloneRequest, request: Request) -> Response:
    """Make a follow-up question stand without its conversation."""
    return await _answer(body, request)


@api.post("/batch/resolve", response_model=answers.ResolvedBatch, operation_id="batch_resolve")
async def batch_resolve(body: ResolveBatch, request: Request) -> Response:
    """Find the entities of several texts."""
    return await _answer_batch(body, request)


@api.post("/batch/rewrite", response_model=answers.RewrittenBatch, operation_id="batch_rewrite")
async def batch_rewrite(body: RewriteBatch, request: Request) -> Response:
    """Rewrite several texts."""
    return await _answer_batch(body, request)


@api.post("/cast", response_model=answers.Cast, operation_id="cast")
async def cast(body: tasks.CastRequest, request: Request) -> Response:
    """List the characters of a story."""
    return await _answer(body, request)


@api.post("/quotes", response_model=answers.Quotes, operation_id="quotes")
async def quotes(body: tasks.QuotesRequest, request: Request) -> Response:
    """List the direct speech of a story, with who says it to whom."""
    return await _answer(body, request)


@api.post("/link_names", response_model=answers.Linked, operation_id="link_names")
async def link_names(body: tasks.LinkNamesRequest, request: Request) -> Response:
    """Give one id to the names that stand for one entity."""
    return await _answer(body, request)


@health_router.get(HEALTH, operation_id="health")
async def health(request: Request) -> answers.Health:
    """Answer once the models are loaded. It needs no token."""
    service = _service(request)
    await service.lanes.load()
    workers = len(service.lanes.long.workers)
    return answers.Health(
        status="ok", version=__version__, engine=service.options.engine, workers=workers
    )


@metrics_router.get("/metrics", response_class=Response, operation_id="metrics")
async def metrics(request: Request) -> Response:
    """Give counts, times and the state of the queues, in Prometheus's format."""
    content = generate_latest(_service(request).metrics.registry)
    return Response(content, media_type=CONTENT_TYPE_LATEST)


PATHS = frozenset(
    route.path
    for router in (api, health_router, metrics_router)
    for route in router.routes
    if isinstance(route, APIRoute)
)


def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _answer(task: tasks.Task, request: Request) -> Response:
    lane = _service(request).lane_for(task.size())
    with lane.admitted():
        (reply,) = await _while_wanted(lane.perform_all([task]), request)
    if not reply.body:
        raise HTTPException(reply.status, reply.detail)
    return Response(reply.body, media_type="application/json")


async def _answer_batch(batch: Batch, request: Request) -> Response:
    service = _service(request)
    batch.over(service.options)  # A wrong option is the batch's fault, and no document's.
    members = await batch.members()
    valid = [member for member in members if isinstance(member, Member)]
    lane = service.lane_for(sum(member.size() for member in valid))
    with lane.admitted():
        done = iter(await _while_wanted(lane.perform_all(valid), request))
    replies = [next(done) if isinstance(member, Member) else member for member in members]
    for reply in replies:
        service.metrics.documents.labels(reply.status).inc()
    return Response(batch.joined(replies), media_type="application/json")


async def _while_wanted(
    work: Coroutine[Any, Any, list[HttpReply]], request: Request
) -> Sequence[HttpReply]:
    """The work's replies, with their warnings passed on. It is cancelled if the client goes."""
    # The body has been read, so the next message can only say that the client has gone.
    job, gone = asyncio.create_task(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([job, gone], return_when=asyncio.FIRST_COMPLETED)
        if not job.done():
            raise HTTPException(CLIENT_GONE, "The client has gone.")
    except asyncio.CancelledError:
        raise HTTPException(503, "The server is stopping. Start it again.") from None
    finally:
        job.cancel()
        gone.cancel()
    replies = job.result()
    notes.so_far().extend(dict.fromkeys(w for reply in replies for w in reply.warnings))
    for trace in dict.fromkeys(reply.trace for reply in replies if reply.trace):
        log.error("%s", trace)
    return replies
