"""Evaluate gives the command's figures for what is on the screen, in a browser."""

import pytest
from playwright.sync_api import expect

from anaphora.workbench import edits
from tests.workbench.driving import answer, choose_files, press, settle
from tests.workbench.marked import OpenLayer

CURLY = "“{Eva I} won’t go,” said {Eva Eva}. {Tom Tom} left {Eva her}, and {Tom he} ran."
STRAIGHT = '"{Tom I} won\'t go," said {Eva Eva}. {Tom Tom} left {Tom her}, and {Eva he} ran.'
LEFT = "[Bo|1] and [he|1] met [Cy|2], [him|2], [his|2] dog and [it|3]."


def printed_rows(output):
    rows = output[: output.rindex("\n\n") if "\n\n" in output else None].splitlines()[1:]
    return ["".join(row.split()) for row in rows if row[-1:].isdigit() and ":" not in row]


def shown_rows(page):
    return ["".join(r.split()) for r in page.locator(".measures tbody tr").all_text_contents()]


@pytest.fixture
def pair(server, visit, request):
    """Open Evaluate on two layers of a new document."""

    def pair(left, right, names=("one", "two")):
        id = request.node.name
        works = [
            OpenLayer(server.project, f"{text} {id}", name, "linked", id)
            for text, name in zip((left, right), names, strict=True)
        ]
        page = visit(server, f"annotate/{works[0].id}")
        page.get_by_role("link", name="Evaluate").click()
        expect(page.locator(".measures")).to_be_visible()
        settle(page)
        return *works, page

    return pair


def test_a_response_with_other_quotation_marks_is_scored_as_the_command_scores_it(
    server, visit, cli, tmp_path
):
    files = tmp_path / "curly.sacr", tmp_path / "straight.sacr"
    for file, content in zip(files, (CURLY, STRAIGHT), strict=True):
        file.write_text(content, "utf-8")
    page = visit(server, "annotate")
    choose_files(page, files[0])
    page.get_by_role("link", name="Evaluate").click()
    expect(page.get_by_text("This document has only one layer")).to_be_visible()
    choose_files(page, files[1])
    expect(page.locator(".evaluate .document")).to_have_text("curly")
    printed = cli("score", *files).out
    assert shown_rows(page) == printed_rows(printed)
    for name, value in zip(
        ("CoNLL", "Kappa"), page.locator(".headline dd").all()[::2], strict=True
    ):
        assert f"{name}{value.text_content()}" in printed_rows(printed)

    choose_files(page, {"name": "wrong.sacr", "mimeType": "", "buffer": b"{M1 Another} text."})
    expect(page.locator(".toast.warning")).to_contain_text("This is not the text of “curly”")
    expect(page.get_by_text("This document has only one layer")).to_be_visible()
    expect(page.locator(".measures")).to_have_count(0)


def test_a_layer_is_compared_with_itself_only_on_request(pair):
    *_, page = pair(LEFT, LEFT.replace("|2", "|1"))
    page.get_by_label("Response", exact=False).first.select_option(label="one")
    expect(page.locator(".stepper")).to_contain_text("Both sides are the same layer")


def test_documents_without_a_response_count_and_are_counted(pair, server, cli):
    OpenLayer(server.project, "[Di|1] hurt [herself|1].", "gold", id="unanswered")
    *_, page = pair(LEFT, LEFT, ("gold", "guess"))
    page.get_by_label("All documents").check()
    expect(page.locator(".coverage")).to_have_text(
        "2 documents. 1 with no response layer, scored as empty."
    )
    layers = (f"{server.project}:{name}" for name in ("gold", "guess"))
    assert shown_rows(page) == printed_rows(cli("score", *layers, "--allow-missing").out)


def test_adjudication_keeps_agreements_and_goes_on_only_with_its_own_pair(pair, server):
    left, _, page = pair(LEFT, LEFT.replace("|2", "|1").replace("[it|3]", "it"))
    OpenLayer(server.project, left.state["text"], "third", id=left.state["name"])
    press(page, "a")
    expect(page.get_by_role("dialog")).not_to_contain_text("Go on with")
    press(page, "Escape")
    answer(page, "a")
    page.locator("button.side").first.dblclick()
    expect(page.locator(".stepper")).to_contain_text("3 of 4 settled")
    press(page, "k 2")
    settle(page)
    left.id = left.layers.documents()[-1]["layers"][-1]["id"]
    assert left.chains == [["Bo", "he", "Cy", "him", "his"], ["it"]]

    page.reload()
    settle(page)
    press(page, "a")
    expect(page.get_by_label("Into").locator("option")).to_have_text(
        ["A new layer", "Go on with adjudicated"]
    )
    page.get_by_label("Into").select_option(index=1)
    page.get_by_role("button", name="Begin").click()
    expect(page.locator(".stepper")).to_contain_text("3 of 4 settled")


def test_a_ruling_on_a_side_that_changed_elsewhere_shows_the_change_first(pair):
    _, right, page = pair(LEFT, LEFT.replace("[it|3]", "it"))
    answer(page, "a")
    right.edit(edits.Add(**right.span("it"), entity=right.entity("Bo")))
    answer(page, "2")
    expect(page.locator(".side .entity bdi")).to_have_text(["it", "Bo"])
    expect(page.locator(".stepper")).to_contain_text("0 of 1 settled")


def test_figures_are_marked_as_old_until_they_can_be_had_again(pair):
    *_, page = pair(LEFT, LEFT.replace("[it|3]", "it"))
    mentions, notice = page.locator(".headline dd").nth(1), page.locator(".outdated:visible")
    page.route("**/ui/scores?*", lambda route: route.abort(), times=1)
    page.get_by_label("Singletons").uncheck()
    expect(notice).to_contain_text("These results are old. The server does not answer")
    expect(mentions).to_have_text("90.91")
    notice.get_by_role("button").click()
    expect(mentions).to_have_text("100.00")
    expect(notice).to_have_count(0)

    page.route("**/ui/comparison?*", lambda route: route.abort(), times=1)
    page.locator(".pane select").first.select_option(label="two")
    expect(notice).to_contain_text("These results are old. The server does not answer")


def test_figures_follow_an_edit_in_another_tab(pair, server, visit):
    _, right, page = pair(LEFT, LEFT)
    press(visit(server, f"annotate/{right.id}"), "j x")
    expect(page.locator(".headline dd").nth(1)).to_have_text("90.91")
