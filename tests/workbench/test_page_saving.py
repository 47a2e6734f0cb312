"""Work is never lost, in Chromium."""

from playwright.sync_api import expect

from tests.workbench.driving import press, settle
from tests.workbench.sheets import Sheet

STORY = "[Ada|1] met [Bo|2] and [Cy|3] and [Di|4]."


def test_undo_and_redo_survive_a_restart(server, visit):
    sheet = Sheet(server.project, STORY)
    page = visit(server, "annotate")
    press(page, "j x j x j x z")
    expect(page.locator(".mention")).to_have_text(["Cy", "Di"])
    settle(page)
    server.kill()

    page = visit(server.start(), "annotate")
    press(page, "Control+Shift+z")
    expect(page.locator(".mention")).to_have_text(["Di"])
    press(page, "z z Control+z")
    expect(page.locator(".mention")).to_have_text(["Ada", "Bo", "Cy", "Di"])
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    assert len(sheet.chains) == 4


def test_a_server_killed_between_edits_loses_neither(server, visit):
    sheet = Sheet(server.project, STORY)
    page = visit(server, "annotate")
    press(page, "j x")
    expect(page.locator(".mention")).to_have_count(3)
    server.kill()
    assert sheet.names == ["Bo", "Cy", "Di"]

    press(page, "j x")
    expect(page.get_by_role("dialog")).to_contain_text("Your last edit is not saved")
    expect(page.locator(".saved")).to_have_text("Not saved")
    expect(page.locator(".mention")).to_have_count(3)
    server.start()
    press(page, "Enter")
    expect(page.locator(".mention")).to_have_text(["Cy", "Di"])
    expect(page.locator(".saved")).to_have_text("Saved")
    assert sheet.names == ["Cy", "Di"]


def test_a_stale_tab_gets_a_conflict_instead_of_overwriting(server, visit):
    sheet = Sheet(server.project, STORY)
    first, second = visit(server, "annotate"), visit(server, "annotate")
    press(first, "j x")
    settle(first)
    press(second, "j j x")
    expect(second.get_by_role("dialog")).to_contain_text("your last edit was not applied")
    assert sheet.names == ["Bo", "Cy", "Di"]

    press(second, "Enter")
    expect(second.locator(".mention")).to_have_text(["Bo", "Cy", "Di"])
    settle(second)
    press(second, "End k x")
    settle(second)
    assert sheet.names == ["Bo", "Cy"]
