import pytest
from fastapi.testclient import TestClient

from anaphora.api.options import Options
from anaphora.formats.project.store import Project
from anaphora.service.guard import Access
from anaphora.workbench.app import create_app
from tests.workbench import driving
from tests.workbench.marked import OpenLayer


@pytest.fixture
def path(tmp_path):
    return tmp_path / "project.db"


@pytest.fixture
def client(path):
    app = create_app(Project(path, create=True), Options(), Access())
    with TestClient(app, base_url="http://127.0.0.1:8003") as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    if not driving.INSTALLED:
        pytest.skip(driving.ABSENT)
    with driving.browser() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with driving.Server(tmp_path_factory.mktemp("served") / "project.db") as server:
        yield server


@pytest.fixture
def visit(browser):
    """Open a tab. An error in its scripts, or a request to another server, fails the test."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    context = browser.new_context(viewport=driving.LAPTOP)
    context.set_default_timeout(30_000)
    # Interception begins a moment after the first `route` returns, so a test's own would miss.
    context.route("**/never", lambda route: route.abort())
    faults = []

    def visit(server, view):
        page = context.new_page()
        own = server.url, f"blob:{server.url}"
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))
        page.goto(f"{server.address}#{view}")
        driving.settle(page)
        return page

    yield visit
    context.close()
    # Firefox also reports the refusals and cancellations that the page has dealt with.
    handled = ("Refusal", "AbortError") if driving.FIREFOX else ()
    assert not [fault for fault in faults if not fault.startswith(handled)]


@pytest.fixture
def empty(server):
    """The server with no documents. A text that is already in the project would gain a layer."""
    with Project(server.project).transaction(write=True) as transaction:
        for document in transaction.documents():
            transaction.delete_document(document.id)
    return server


@pytest.fixture
def begin(empty, visit):
    """Open a new layer, with the keyboard on its text."""

    def begin(source):
        work = OpenLayer(empty.project, source)
        return work, visit(empty, f"annotate/{work.id}")

    return begin
