"""The page and its routes behind the guard, beside the HTTP API."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import anaphora
from anaphora.api.options import Options
from anaphora.formats.project.store import Project
from anaphora.service import guard
from anaphora.service.engines import Engines
from anaphora.workbench.app import STATIC, create_app
from anaphora.workbench.engines import PageChoice
from anaphora.workbench.routes.common import JOBS
from tests.workbench.marked import OpenLayer


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:9000"}, 200),
        ({"host": "[::1]:8003"}, 200),
        ({"origin": "http://127.0.0.1:8003"}, 200),
        ({"host": "other.example"}, 403),
        ({"host": "127.0.0.1.other.example"}, 403),
        ({"host": "other.example@localhost"}, 403),
        ({"host": "["}, 403),
        ({"origin": "http://other.example"}, 403),
        ({"origin": "http://127.0.0.1:9000"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(client, headers, status):
    for route in ("/", "/ui/documents"):
        assert client.get(route, headers=headers).status_code == status


def test_a_token_guards_every_route(path):
    access = guard.Access("sesame", frozenset(["lab.example"]))
    app = create_app(Project(path, create=True), Options(), access)
    client = TestClient(app, base_url="http://lab.example")
    for route in ("/", "/?token=wrong", "/ui/documents?token=sesame", "/static/js/main.js"):
        assert client.get(route).status_code == 401
    assert client.post("/api/resolve", json={"text": ""}).status_code == 401
    assert client.get("/ui/documents", headers={"authorization": "Bearer no"}).status_code == 401
    bearer = {"authorization": "Bearer sesame"}
    assert client.get("/openapi.json", headers=bearer).json()["components"]["securitySchemes"]
    assert client.get("/", headers={**bearer, "host": "other.example"}).status_code == 403
    assert client.get("/?token=sesame").url == "http://lab.example/"
    assert client.get("/ui/documents").json() == []


def test_the_page_needs_no_other_server_and_serves_no_other_file(client):
    assert "default-src 'self'" in client.get("/docs").headers["content-security-policy"]
    sources = "".join(file.read_text("utf-8") for file in STATIC.rglob("*.*"))
    assert set(re.findall(r"https?://[^/]+", sources)) == {"http://www.w3.org"}
    assert client.get("/static/%2e%2e/app.py").status_code == 404


def test_edits_are_stored_while_long_jobs_run_and_queue(client, path, monkeypatch):
    work = OpenLayer(path, "[Ada|1] left.")
    started, release = threading.Semaphore(0), threading.Event()

    def slow(*_):
        started.release()
        assert release.wait(60)
        return anaphora.resolve("")

    monkeypatch.setattr(Engines, "resolve", slow)
    # More jobs than there are threads for all other requests.
    with ThreadPoolExecutor(45) as pool:
        jobs = [pool.submit(client.post, "/api/resolve", json={"text": "a"}) for _ in range(45)]
        assert all(started.acquire(timeout=60) for _ in range(JOBS))
        body = {"revision": work.state["revision"], "edit": {"op": "reject", "mention": 1}}
        client.post(f"/ui/layers/{work.id}/edits", json=body)
        stored, waiting = work.chains, not any(job.done() for job in jobs)
        release.set()
    assert (stored, waiting) == ([], True)
    assert all(job.result(60).is_success for job in jobs)


def test_the_page_may_choose_the_large_model_for_the_learned_engine():
    engines = Engines(Options(fetch=True))
    assert engines.options(PageChoice(large=True)) == Options(model=Path("large"))
    assert engines.options(PageChoice(large=True, engine="focus")).model is None
