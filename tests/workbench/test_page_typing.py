"""Fast keys and double clicks do only what was meant, in a browser."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.workbench.driving import press, settle

STORY = "[Ada|1] met [Bo|2] and [Cy|3] and [Di|4]."


@contextmanager
def slow_edit(page):
    """Hold the first edit back until the block ends, so that keys pile up behind it."""
    held = []
    page.route("**/edits", lambda route: held.append(route), times=1)
    with page.expect_request("**/edits"):
        press(page, "j m")
    yield
    page.evaluate("0")
    held[0].continue_()


def test_keys_typed_ahead_of_a_dialog_go_into_it(begin):
    work, page = begin(STORY)
    with slow_edit(page):
        page.keyboard.type("rMaxx")
        press(page, "Backspace")
        page.keyboard.type(" van Dijk?\njx")
    expect(page.locator(".mention")).to_have_text(["Ada", "Cy", "Di"])
    assert work.names == ["Max van Dijk?", "Cy", "Di"]


def test_keys_typed_ahead_of_a_dialog_that_is_cancelled_do_nothing(begin):
    work, page = begin(STORY)
    with slow_edit(page):
        press(page, "e x j x")
    expect(page.get_by_role("dialog")).to_contain_text("Export")
    press(page, "Escape")
    settle(page)
    assert len(work.chains) == 4


def test_keys_typed_in_a_menu_stay_there(begin, server):
    work, page = begin(STORY)
    other = work.layers.add_layer(work.id, "next", True)
    page.reload()
    settle(page)
    page.get_by_label("Layer", exact=True).focus()
    press(page, "n")
    page.wait_for_url(f"**/{other}")
    settle(page)
    press(page, "e x t")
    expect(page.get_by_label("Layer", exact=True)).to_be_focused()
    page.get_by_role("link", name="Try").focus()
    press(page, "j x")
    settle(page)
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [work.layers.open(id)["undo"] for id in (work.id, other)] == [None, None]


def test_a_double_click_leaves_open_the_dialog_that_it_opened(begin):
    _, page = begin(STORY)
    press(page, "j")
    page.get_by_role("button", name="Type").dblclick()
    expect(page.get_by_role("dialog")).to_contain_text("Type of the entity")
