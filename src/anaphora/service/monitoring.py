"""Metrics and the log. Neither holds anything that a client wrote."""

import logging
import time
from collections.abc import Collection

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from anaphora.service.lanes import Lane, Lanes
from anaphora.service.replies import refusal

log = logging.getLogger("anaphora.service")

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300)


class Metrics:
    """A server's counts, in a registry of their own."""

    def __init__(self, lanes: Lanes) -> None:
        self.registry = CollectorRegistry()
        self.requests = Counter(
            "anaphora_requests", "Requests answered.", ["route", "status"], registry=self.registry
        )
        self.seconds = Histogram(
            "anaphora_request_seconds",
            "From a request's arrival to its answer.",
            ["route"],
            registry=self.registry,
            buckets=_SECONDS,
        )
        self.documents = Counter(
            "anaphora_batch_documents", "Documents in batches.", ["status"], registry=self.registry
        )
        self._gauges = [
            Gauge(f"anaphora_{name}", meaning, ["lane"], registry=self.registry)
            for name, meaning in (
                ("workers", "Workers."),
                ("busy_workers", "Workers that have a task."),
                ("open_requests", "Requests that are running or waiting."),
            )
        ]
        self._watch(lanes.short)
        self._watch(lanes.long)

    def _watch(self, lane: Lane) -> None:
        workers, busy, requests = (gauge.labels(lane.name) for gauge in self._gauges)
        workers.set(len(lane.workers))
        busy.set_function(lambda: lane.busy)
        requests.set_function(lambda: lane.requests)


class Monitor:
    """Middleware that counts and logs each request, and answers for a fault of ours with 500.

    A path that is not among `routes` is called `other`, since it may hold anything.
    """

    def __init__(self, app: ASGIApp, metrics: Metrics, routes: Collection[str]) -> None:
        self._app, self._metrics, self._routes = app, metrics, routes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        route = scope["path"] if scope["path"] in self._routes else "other"
        start, status = time.perf_counter(), 0

        async def watched(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, watched)
        except Exception as error:
            reply = refusal(error)
            log.error("%s: %s", route, reply.trace)
            if not status:
                await JSONResponse({"detail": reply.detail}, reply.status)(scope, receive, watched)
        seconds = time.perf_counter() - start
        self._metrics.requests.labels(route, status).inc()
        self._metrics.seconds.labels(route).observe(seconds)
        # Probes come every few seconds, for ever.
        if route.startswith("/api/") or status != 200:
            log.info("%s %d %.0f ms", route, status, 1000 * seconds)
