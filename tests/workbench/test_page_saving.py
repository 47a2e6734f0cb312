"""Work is never lost, in a browser."""

import pytest
from playwright.sync_api import expect

from anaphora.workbench import edits
from tests.workbench.driving import answer, download, press, settle

STORY = "[Ada|1] met [Bo|2] and [Cy|3] and [Di|4]."


def test_undo_and_redo_survive_a_restart(server, visit, begin):
    work, page = begin(STORY)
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
    assert len(work.chains) == 4


def test_a_server_killed_between_edits_loses_neither(server, begin):
    work, page = begin(STORY)
    press(page, "j x")
    expect(page.locator(".mention")).to_have_count(3)
    server.kill()
    assert work.names == ["Bo", "Cy", "Di"]

    press(page, "j x")
    page.get_by_role("button", name="Cancel").click()
    settle(page)
    expect(page.locator(".saved")).to_have_text("Not saved")
    press(page, "x")
    expect(page.get_by_role("dialog")).to_contain_text("Your last edit is not saved")
    expect(page.locator(".saved")).to_have_text("Not saved")
    expect(page.locator(".mention")).to_have_count(3)
    server.start()
    press(page, "Enter")
    expect(page.locator(".mention")).to_have_text(["Cy", "Di"])
    expect(page.locator(".saved")).to_have_text("Saved")
    assert work.names == ["Cy", "Di"]


def test_a_stale_tab_gets_a_conflict_instead_of_overwriting(server, visit, begin):
    (work, first), second = begin(STORY), visit(server, "annotate")
    press(first, "j x")
    settle(first)
    press(second, "j j x")
    expect(second.get_by_role("dialog")).to_contain_text("your last edit was not applied")
    assert work.names == ["Bo", "Cy", "Di"]

    press(second, "Enter")
    expect(second.locator(".mention")).to_have_text(["Bo", "Cy", "Di"])
    settle(second)
    press(second, "End k x")
    settle(second)
    assert work.names == ["Bo", "Cy"]


def lose_answer(page, address):
    """Let the next such request reach the server, and drop its answer."""
    page.route(address, lambda route: (route.fetch(), route.abort()), times=1)


@pytest.mark.parametrize("choice", ["Try again", "Cancel"])
def test_an_edit_whose_answer_was_lost_is_made_once_and_shown(begin, choice):
    work, page = begin(STORY)
    lose_answer(page, "**/edits")
    press(page, "j x")
    page.get_by_role("button", name=choice).click()
    expect(page.locator(".mention")).to_have_text(["Bo", "Cy", "Di"])
    expect(page.locator(".saved")).to_have_text("Saved")
    expect(page.get_by_role("dialog")).to_have_count(0)
    work.travel(back=True)
    assert (len(work.chains), work.state["undo"]) == (4, None)


def test_an_edit_that_was_stored_unseen_is_not_blamed_on_another_person(begin):
    work, page = begin(STORY)
    lose_answer(page, "**/edits")
    page.route(f"**/layers/{work.id}", lambda route: route.abort(), times=1)
    press(page, "j x")
    page.get_by_role("button", name="Cancel").click()
    settle(page)
    press(page, "j x")
    expect(page.locator(".toast.warning")).to_contain_text("An earlier edit was stored after all")
    expect(page.locator(".mention")).to_have_text(["Bo", "Cy", "Di"])
    assert work.names == ["Bo", "Cy", "Di"]


def test_a_new_text_whose_answer_was_lost_is_added_once(begin):
    work, page = begin(STORY)
    lose_answer(page, "**/documents")
    press(page, "N")
    page.keyboard.type("Eve left.")
    page.get_by_label("Start from").select_option("")
    page.get_by_role("button", name="Create").click()
    expect(page.locator(".fault")).to_contain_text("does not answer")
    page.get_by_role("button", name="Create").click()
    expect(page.locator(".column")).to_have_text("Eve left.")
    assert [len(document["layers"]) for document in work.layers.documents()] == [1, 1]


def test_a_deletion_that_was_cancelled_too_late_is_shown(begin):
    _, page = begin(STORY)
    held = []
    page.route("**/documents/*", lambda route: held.append(route), times=1)
    page.get_by_role("button", name="Delete this document").click()
    with page.expect_request("**/documents/*"):
        page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Cancel").click()
    held[0].continue_()
    expect(page.get_by_text("This project has no documents yet")).to_be_visible()


def test_a_tab_that_is_behind_exports_only_what_it_shows(begin):
    work, page = begin(STORY)
    work.edit(edits.Reject(mention=1))
    press(page, "e")
    page.get_by_label("Format").select_option("sacr")
    page.get_by_role("button", name="Download").click()
    expect(page.locator(".fault")).to_contain_text("nothing was exported")
    expect(page.locator(".mention")).to_have_text(["Bo", "Cy", "Di"])
    assert download(page)[1].count(b"{") == 3


def test_a_first_resolution_goes_on_after_a_reload(empty, visit):
    page = visit(empty, "annotate")
    held = []
    page.route("**/proposals", lambda route: held.append(route), times=1)
    with page.expect_request("**/proposals"):
        answer(page, "N", "Ada left. She ran.", "Tab")
    expect(page.locator(".saved")).to_have_text("Not yet resolved")
    page.reload()
    expect(page.locator(".mention")).to_have_text(["Ada", "She"])
    expect(page.locator(".saved")).to_have_text("Saved")
