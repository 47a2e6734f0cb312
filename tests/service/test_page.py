"""The workbench's API tab."""

import pytest

from anaphora.service.routes import PATHS
from tests.workbench.conftest import browser, server, visit  # noqa: F401

expect = pytest.importorskip("playwright.sync_api").expect


def test_the_tab_describes_every_route_and_sends_its_example(server, visit):  # noqa: F811
    page = visit(server, "api")
    operations = page.locator(".operation")
    expect(operations).to_have_count(len(PATHS))
    assert set(page.locator(".operation h3 code").all_inner_texts()) == PATHS
    assert "undefined" not in page.locator(".view.api").inner_text()
    for path, shown in [
        ("/api/rewrite", "Nadia misses the piano."),
        ("/api/batch/rewrite", "Tomas was late."),
        ("/metrics", "anaphora_requests_total"),
    ]:
        operation = operations.filter(has=page.get_by_text(path, exact=True))
        operation.get_by_role("button", name="Send").click()
        expect(operation.locator(".answer")).to_contain_text(shown)
