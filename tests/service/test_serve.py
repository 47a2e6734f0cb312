"""The command, with its real processes. A plug-in makes a text wait, fail or kill its worker."""

import json
import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from anaphora.service.bodies import SHORT_TEXT
from tests.service.serving import LIMIT, Served, until

TOKEN = "sesame4711"
FOLLOW_UP = {"history": ["Tell me about basalt."], "question": "How is it formed?"}
PLUGIN = """
import os, pathlib, time, anaphora

GATES = pathlib.Path({gates!r})

def obey(*sides):
    seen = repr(sides)
    if "Faulkner" in seen:
        raise KeyError(seen)
    if "Mortimer" in seen:
        os._exit(1)
    for name in ("Waverley", "Winifred"):
        if name in seen:
            (GATES / f"{{name}}.begun").write_text(str(os.getpid()))
            while not (GATES / f"{{name}}.open").exists():
                time.sleep(0.02)
    return False

obedient = anaphora.KnowledgeSource(
    name="obedient", help="", baseline=False, best=True, behaviours=(False, True), veto=obey
)
"""


def long_text(name):
    return {"text": f"{name} left. She ran." + " " * SHORT_TEXT}


class Gate:
    """Holds each text with this name in its worker, until it is opened."""

    def __init__(self, folder, name):
        self.body = long_text(name)
        self._begun, self._open = folder / f"{name}.begun", folder / f"{name}.open"
        self._begun.unlink(missing_ok=True)
        self._open.unlink(missing_ok=True)

    def worker(self):
        return int(until(lambda: self._begun.exists() and self._begun.read_text(), "the text"))

    def begun(self):
        return self._begun.exists()

    def open(self):
        self._open.touch()


def start(folder, *options):
    (folder / "plugin.py").write_text(PLUGIN.format(gates=str(folder)))
    home = folder / "home"
    home.mkdir()
    env = {k: v for k, v in os.environ.items() if not k.startswith("XDG_")} | {"HOME": str(home)}
    plugin = "--plugin", folder / "plugin.py"
    return Served("--lang", "en", *plugin, *options, token=TOKEN, cwd=home, env=env)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="module")
def served(folder):
    with start(folder, "--queue", 1) as served:
        yield served


@pytest.fixture
def pool():
    with ThreadPoolExecutor(4) as pool:
        yield pool


def open_requests(served, count):
    until(lambda: served.metric('anaphora_open_requests{lane="long"}') == count, f"{count} open")


def test_it_serves_the_api_alone_and_stores_nothing(served, folder):
    answer = served.client.post("/api/rewrite", json={"text": "Nadia left. She ran."})
    assert answer.json()["rewritten"] == "Nadia left. Nadia ran."
    assert served.client.get("/", follow_redirects=True).json()["info"]["title"] == "anaphora"
    for path in ("/ui/documents", "/static/index.html"):
        assert served.client.get(path).status_code == 404
    assert list((folder / "home").iterdir()) == []


def test_only_health_needs_no_token(served):
    with httpx.Client(base_url=served.url, trust_env=False, timeout=LIMIT) as stranger:
        assert stranger.get("/health").json()["status"] == "ok"
        assert stranger.get("/health", headers={"host": "other.example"}).status_code == 403
        for path in ("/metrics", "/openapi.json", "/health/"):
            assert stranger.get(path).status_code == 401
        assert stranger.post("/api/batch/resolve", json={"documents": []}).status_code == 401


def test_a_full_lane_refuses_long_texts_and_keeps_no_short_one_waiting(served, folder, pool):
    gate = Gate(folder, "Waverley")
    held = [pool.submit(served.client.post, "/api/resolve", json=gate.body) for _ in range(2)]
    try:
        gate.worker()
        open_requests(served, 2)
        refused = served.client.post("/api/resolve", json=gate.body)
        assert (refused.status_code, int(refused.headers["retry-after"]) > 0) == (503, True)
        answer = served.client.post("/api/standalone", json=FOLLOW_UP).json()
        assert answer["standalone"] == "How is basalt formed?"
        assert served.client.post("/api/resolve", json={"text": "Bo ran."}).is_success
        assert served.client.get("/health").is_success
        assert not any(request.done() for request in held)
    finally:
        gate.open()
    assert [request.result(LIMIT).status_code for request in held] == [200, 200]


def send(served, body):
    """A connection on which a request has been sent."""
    content = json.dumps(body).encode()
    head = (
        f"POST /api/resolve HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {TOKEN}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
    )
    connection = socket.create_connection(("127.0.0.1", served.port))
    connection.sendall(head.encode() + content)
    return connection


def test_the_work_of_a_client_that_has_gone_is_dropped(served, folder):
    running, waiting = Gate(folder, "Waverley"), Gate(folder, "Winifred")
    with send(served, running.body):
        worker = running.worker()
        with send(served, waiting.body):
            open_requests(served, 2)
        open_requests(served, 1)
    assert served.client.post("/api/resolve", json=long_text("Nadia")).is_success
    assert not psutil.pid_exists(worker)
    assert not waiting.begun()
    assert served.metric('anaphora_requests_total{route="/api/resolve",status="499"}') == 2


def test_a_document_that_kills_its_worker_fails_alone(served):
    documents = [long_text("Mortimer"), long_text("Nadia")]
    answer = served.client.post("/api/batch/resolve", json={"documents": documents}).json()
    fatal, other = answer["documents"]
    assert (fatal["status"], "stopped each worker" in fatal["error"]) == (500, True)
    assert other["entities"][0]["name"] == "Nadia"


def test_a_history_too_deep_to_send_to_a_worker_is_refused(served):
    body = json.dumps({**FOLLOW_UP, "history": [{"role": "user", "content": 0}]})
    body = body.replace("0", "[" * 800 + "]" * 800)
    headers = {"content-type": "application/json"}
    assert served.client.post("/api/standalone", content=body, headers=headers).is_client_error
    assert served.client.post("/api/standalone", json=FOLLOW_UP).is_success


def test_the_log_holds_neither_text_nor_token(served):
    client = served.client
    assert client.post("/api/resolve", json={"text": "Faulkner left. He ran."}).is_error
    client.post("/api/resolve", json={"text": "a", "engine": "Faulkner"})
    client.post("/api/resolve", json={"id": "Faulkner", "text": "Bo ran.", "types": "Faulkner"})
    client.get(f"/Faulkner?token={TOKEN}")
    client.get(f"/?token={TOKEN}")
    served.wait_for("other 303")
    assert "/api/resolve 422" in served.log
    for shown in (served.log, client.get("/metrics").text):
        assert "Faulkner" not in shown
        assert TOKEN not in shown


def test_two_workers_run_two_texts_at_once_and_finish_all_on_sigterm(tmp_path, pool):
    gates = Gate(tmp_path, "Waverley"), Gate(tmp_path, "Winifred")
    with start(tmp_path, "--workers", 2) as served:
        bodies = [gate.body for gate in gates]
        held = [pool.submit(served.client.post, "/api/resolve", json=body) for body in bodies]
        assert gates[0].worker() != gates[1].worker()
        held.append(pool.submit(served.client.post, "/api/resolve", json=long_text("Nadia")))
        open_requests(served, 3)
        # As systemd does it: every process at once.
        server = psutil.Process(served.process.pid)
        workers = server.children()
        for process in (server, *workers):
            process.send_signal(signal.SIGTERM)
        served.wait_for("Stopping")
        assert all(w.is_running() and w.status() != psutil.STATUS_ZOMBIE for w in workers)
        for gate in gates:
            gate.open()
        assert [request.result(LIMIT).status_code for request in held] == [200] * 3
        assert served.wait() == 0
        assert "Traceback" not in served.log


def test_a_model_that_cannot_be_loaded_ends_it_with_one_line(tmp_path):
    served = Served("--model", tmp_path)
    assert (served.wait(), len(served.lines)) == (1, 1)
    assert str(tmp_path) in served.log


def test_it_draws_no_token_that_it_would_have_to_log(cli, monkeypatch):
    monkeypatch.delenv("ANAPHORA_TOKEN", raising=False)
    outcome = cli("serve", "--port", 0, "--allow-host", "lab.example")
    assert (outcome.status, "ANAPHORA_TOKEN" in outcome.err) == (1, True)
