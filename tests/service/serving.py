"""`anaphora serve` in its own process, for the tests and the benchmark."""

import re
import subprocess
import sys
import threading
import time

import httpx

LIMIT = 120
"""Seconds."""
MIXED = "Nora Quill found the letter behind the piano, and she read it twice.\n\n" * 9 + (
    "Koira ei mennyt miehen ja naisen kanssa niitylle, mutta hän oli siellä koko päivän. " * 2
)
"""A text that draws a warning."""


def until(condition, what):
    """Wait for a condition, and return its value."""
    deadline = time.monotonic() + LIMIT
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.02)
    return value


class Served:
    """A server on a free loopback port, which is killed at the end of a `with`."""

    def __init__(self, *options, token=None, cwd=None, env=None):
        self.token, self.lines = token, []
        command = [sys.executable, "-m", "anaphora", "serve", "--port", 0, *options]
        command += ["--token", token] if token else []
        self.process = subprocess.Popen(
            list(map(str, command)),
            cwd=cwd,
            env=env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with self.process.stdout as lines:
            self.lines.extend(lines)

    @property
    def log(self):
        return "".join(self.lines)

    def wait_for(self, pattern):
        """The match, once the server has written it."""
        until(lambda: re.search(pattern, self.log) or not self._reader.is_alive(), pattern)
        found = re.search(pattern, self.log)
        assert found, f"the server never wrote {pattern}: {self.log}"
        return found

    def connect(self):
        """A client with the token, and its own connections."""
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return httpx.Client(base_url=self.url, headers=headers, trust_env=False, timeout=LIMIT)

    def metric(self, name):
        """The value of one line of the metrics, or 0."""
        found = re.search(rf"^{re.escape(name)} (\S+)$", self.client.get("/metrics").text, re.M)
        return float(found[1]) if found else 0

    def wait(self):
        """The exit status, once the server and its workers have ended."""
        status = self.process.wait(LIMIT)
        # The workers write to the same pipe, so it closes when the last has gone.
        self._reader.join(LIMIT)
        assert not self._reader.is_alive()
        return status

    def __enter__(self):
        try:
            self.url, port = self.wait_for(r"(http://127\.0\.0\.1:(\d+))").groups()
        except BaseException:
            self.process.kill()
            raise
        self.port, self.client = int(port), self.connect()
        return self

    def __exit__(self, *_):
        self.client.close()
        self.process.kill()
        self.wait()
