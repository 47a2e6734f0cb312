import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx

from anaphora.service import listening
from tests.workbench.driving import Server


def test_a_taken_port_is_refused_if_it_was_asked_for_and_avoided_if_not(cli, path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = cli("workbench", path, "--port", port)
        assert (outcome.status, outcome.err.count("\n")) == (1, 1)
        assert f"cannot listen on 127.0.0.1:{port}" in outcome.err
        monkeypatch.setattr(listening, "DEFAULT_PORT", port)
        with listening.listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] != port


def test_a_text_given_as_the_project_is_refused_and_left_alone(cli, tmp_path):
    story = tmp_path / "story.txt"
    story.write_text("Ada left.")
    outcome = cli("workbench", story, "--port", 0)
    assert outcome.status == 1
    assert "story.txt: this is not a workbench project" in outcome.err
    assert story.read_text() == "Ada left."


def test_the_command_serves_until_interrupted_and_leaves_one_file(path):
    with Server(path, "--token", "sesame") as running:
        with httpx.Client(trust_env=False, follow_redirects=True, timeout=60) as client:
            assert client.get(running.url).status_code == 401
            assert "anaphora workbench" in client.get(running.address).text
            assert client.post(f"{running.url}/ui/documents", json={"text": "Hi."}).json() == 1
        running.process.send_signal(signal.SIGINT)
        assert running.process.wait(60) == 0
    assert list(path.parent.iterdir()) == [path]


ENDLESS = """
import sys, time, anaphora

def wait(*_):
    print("begun", file=sys.stderr, flush=True)
    time.sleep(600)

slow = anaphora.KnowledgeSource(
    name="slow", help="", baseline=False, best=True, behaviours=(False, True), veto=wait
)
"""


def test_an_interrupt_does_not_wait_for_a_long_job(path, tmp_path):
    (tmp_path / "slow.py").write_text(ENDLESS)
    body = {"text": "Ada left. She ran."}
    with ThreadPoolExecutor() as pool, Server(path, "--plugin", tmp_path / "slow.py") as running:
        url = f"{running.url}/api/resolve"
        job = pool.submit(httpx.post, url, json=body, timeout=60, trust_env=False)
        running.wait_for("begun")
        running.process.send_signal(signal.SIGINT)
        assert running.process.wait(60) == 0
        assert job.result(60).status_code == 503
