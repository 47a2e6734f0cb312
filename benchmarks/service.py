"""`anaphora serve` under load, on loopback. Needs two idle cores, and takes about two minutes.

Every client sends a fixed number of requests at most, and each server ends with its measurement.
"""

import signal
import statistics
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx

from anaphora.text.decoding import read_text
from benchmarks.common import corpus, table
from tests.service.serving import Served, until

FOLLOW_UPS, CLIENTS = 200, 4
LONG, SHORT = 50_000, 1_000
"""Characters."""
LONG_TEXTS, SHORT_TEXTS = 12, 400
MOST_REQUESTS = 2_000
"""For one client that sends until it is told to stop."""

_BUSY = 'anaphora_busy_workers{lane="long"}'


def pieces(size: int, count: int) -> list[dict[str, str]]:
    """Different passages of a novel, as request bodies."""
    text = read_text(corpus("raw/en/145_middlemarch.txt"))
    return [{"text": text[n * size : (n + 1) * size]} for n in range(1, count + 1)]


def follow_up_times(client: httpx.Client, first: int) -> list[float]:
    """Milliseconds for follow-ups that all differ, so that none is remembered."""
    times = []
    for number in range(first, first + FOLLOW_UPS):
        body = {
            "history": [f"Tell me about Route {number}."],
            "question": f"Who built it in {1000 + number}?",
        }
        start = time.perf_counter()
        client.post("/api/standalone", json=body).raise_for_status()
        times.append(1000 * (time.perf_counter() - start))
        time.sleep(0.02)
    return times


def latency(served: Served) -> list[list[str]]:
    """A follow-up on an idle server, and with both long workers busy and more texts waiting."""
    idle = follow_up_times(served.client, 0)
    (body,), stop = pieces(LONG, 1), threading.Event()

    def keep_busy() -> None:
        with served.connect() as client:
            for _ in range(MOST_REQUESTS):
                if stop.is_set():
                    return
                client.post("/api/resolve", json=body).raise_for_status()

    with ThreadPoolExecutor(CLIENTS) as pool:
        loads = [pool.submit(keep_busy) for _ in range(CLIENTS)]
        try:
            until(lambda: served.metric(_BUSY) == 2, "busy workers")
            busy = follow_up_times(served.client, FOLLOW_UPS)
            assert served.metric(_BUSY) == 2
        finally:
            stop.set()
    for load in loads:
        load.result()
    rows = []
    for name, rank in (("median", 9), ("95th percentile", 18)):
        before, after = (statistics.quantiles(times, n=20)[rank] for times in (idle, busy))
        cells = [f"{before:.1f} ms idle", f"{after:.1f} ms busy", f"{after / before:.2f}"]
        rows.append([f"A follow-up, {name}", *cells])
    return rows


def rate(served: Served, bodies: list[dict[str, str]]) -> float:
    """Words a second, with `CLIENTS` requests open at a time."""
    with ThreadPoolExecutor(CLIENTS) as pool:
        start = time.perf_counter()
        for response in pool.map(lambda b: served.client.post("/api/resolve", json=b), bodies):
            response.raise_for_status()
    return sum(len(body["text"].split()) for body in bodies) / (time.perf_counter() - start)


def shutdown(served: Served) -> str:
    """SIGTERM, while some clients wait for long texts and others send short ones without pause."""

    def send(body: dict[str, str]) -> Counter[str]:
        fates: Counter[str] = Counter()
        with served.connect() as client:
            for _ in range(MOST_REQUESTS):
                try:
                    answered = client.post("/api/resolve", json=body).is_success
                except httpx.ConnectError:
                    break
                except httpx.TransportError:
                    answered = False
                fates["answered" if answered else "lost"] += 1
        return fates

    bodies = [*pieces(LONG, CLIENTS), *pieces(SHORT, CLIENTS)]
    with ThreadPoolExecutor(len(bodies)) as pool:
        clients = [pool.submit(send, body) for body in bodies]
        try:
            long = 'anaphora_open_requests{lane="long"}'
            until(lambda: served.metric(long) == CLIENTS, "the long texts")
            time.sleep(1)
        finally:
            served.process.send_signal(signal.SIGTERM)
    fates = sum((client.result() for client in clients), Counter())
    return (
        f"Across a SIGTERM, {len(bodies)} clients sent requests until they could not connect: "
        f"{fates['answered']} were answered and {fates['lost']} lost. The exit status was "
        f"{served.wait()}."
    )


def load() -> str:
    texts = {LONG: pieces(LONG, LONG_TEXTS), SHORT: pieces(SHORT, SHORT_TEXTS)}
    with Served("--lang", "en", "--workers", 1) as served:
        alone = {size: rate(served, bodies) for size, bodies in texts.items()}
    with Served("--lang", "en", "--workers", 2) as served:
        rows = latency(served)
        for size, bodies in texts.items():
            one, two = alone[size], rate(served, bodies)
            cells = [f"{one:,.0f} with one worker", f"{two:,.0f} with two", f"{two / one:.2f}"]
            rows.append([f"Words a second, texts of {size:,} characters", *cells])
        return f"{table(['', '', '', 'Ratio'], rows)}\n\n{shutdown(served)}"


FIGURES = {"service-load": load}
