"""A real server and a real browser, for the tests and the benchmarks."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

BROWSER = os.environ.get("ANAPHORA_TEST_BROWSER", "chromium")
"""The command of Chromium or of Firefox, such as `firefox-esr`."""
FIREFOX = "firefox" in BROWSER
INSTALLED = shutil.which(BROWSER)
ABSENT = f"{BROWSER} is not installed; on Debian, run: apt install {BROWSER}"
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
LIMIT = 120
"""Seconds."""

# The children of a background job ignore SIGINT, unlike a command in a terminal.
_MAIN = """
import runpy, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
runpy.run_module("anaphora", run_name="__main__")
"""


class Server:
    """`anaphora workbench` in its own process, on a loopback port that it keeps across restarts."""

    def __init__(self, project, *options):
        self.project, self.options, self.port = project, options, 0

    def start(self):
        command = [sys.executable, "-c", _MAIN, "workbench", self.project, "--no-browser"]
        command += ["--port", self.port, *self.options]
        self.process = subprocess.Popen(
            list(map(str, command)), cwd=self.project.parent, stderr=subprocess.PIPE, text=True
        )
        self.log = []
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        found = self.wait_for(r"(http://127\.0\.0\.1:(\d+))\S*")
        self.address, self.url, self.port = found[0], found[1], int(found[2])
        return self

    def _read(self):
        with self.process.stderr as lines:
            self.log.extend(lines)

    def wait_for(self, pattern):
        """The match, once the server has written it."""
        deadline = time.monotonic() + LIMIT
        while self._reader.is_alive() and time.monotonic() < deadline:
            if found := re.search(pattern, "".join(self.log)):
                return found
            time.sleep(0.02)
        raise AssertionError(f"the server never wrote {pattern}: {self.kill()}")

    def kill(self):
        """End it with no chance to tidy up. Returns all that it wrote."""
        self.process.kill()
        self.process.wait(LIMIT)
        self._reader.join(LIMIT)
        return "".join(self.log)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        log = self.kill()
        assert "Traceback" not in log, log


@contextmanager
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        if FIREFOX:
            # This channel speaks WebDriver BiDi, and so needs no patched build.
            launched = playwright.firefox.launch(
                channel="moz-firefox", executable_path=INSTALLED, downloads_path=folder
            )
            launched.downloads = Path(folder)
        else:
            launched = playwright.chromium.launch(executable_path=INSTALLED, args=["--disable-gpu"])
        yield launched
        launched.close()


def settle(page):
    """Wait until the page has loaded, and every key that was pressed has had its effect."""
    page.locator(".view:visible").wait_for()
    page.locator("[data-busy]").first.wait_for(state="detached")


def press(page, keys):
    """Press keys, given with spaces between them, without waiting between one and the next."""
    for key in keys.split():
        page.keyboard.press(key)


def answer(page, keys, *replies):
    """Open a dialog with `keys`, type words and press keys by turns, and end with Enter."""
    press(page, keys)
    dialog = page.get_by_role("dialog")
    dialog.wait_for()
    for index, reply in enumerate(replies):
        if index % 2:
            press(page, reply)
        else:
            page.keyboard.type(reply)
    press(page, "Enter")
    dialog.wait_for(state="detached")
    settle(page)


def download(page, ask=None):
    """Call `ask` or click Download, and return the name and the content of the saved file."""
    ask = ask or page.get_by_role("button", name="Download").click
    if not FIREFOX:
        with page.expect_download() as saved:
            ask()
        return saved.value.suggested_filename, Path(saved.value.path()).read_bytes()
    # Playwright is not told of a download there, unless it is a navigation.
    ask()
    for _ in range(10 * LIMIT):
        files = list(page.context.browser.downloads.iterdir())
        if len(files) == 1 and files[0].suffix != ".part" and (content := files[0].read_bytes()):
            files[0].unlink()
            return files[0].name, content
        page.wait_for_timeout(100)
    raise AssertionError("nothing was downloaded")


def choose_files(page, files):
    """Import files into the view that is open."""
    press(page, "i")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Files").set_input_files(files)
    dialog.get_by_role("button", name="Import").click()
    dialog.wait_for(state="detached")
    settle(page)


def given(name, content):
    """A text as a file to choose."""
    return {"name": name, "mimeType": "", "buffer": content.encode()}


def export(page, format):
    """The content of the open layer's export."""
    press(page, "e")
    page.get_by_label("Format").select_option(format)
    _, content = download(page)
    settle(page)
    return content


def click_quickly(page, button, times):
    """Click as a hand does: each click counts on from the last, and the button is held a while."""
    button.hover()
    for count in range(1, times + 1):
        page.mouse.down(click_count=count)
        settle(page)
        page.mouse.up(click_count=count)
    settle(page)
