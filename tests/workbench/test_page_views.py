"""Try, Evaluate and the API page, in a browser."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

import anaphora
from anaphora.engines.learned.folder import ADAPTERS, Base, describe, shipped
from tests.workbench.driving import Server, answer, press, settle
from tests.workbench.marked import OpenLayer

TEXT = "Nora Quill met Mr. Bell at the station. He carried a letter. She read it, and she smiled."

_UNNAMED = """() => [...document.querySelectorAll("button, input, select, textarea, a")]
  .filter((e) => e.checkVisibility() && !e.ariaLabel && !e.labels?.length)
  .filter((e) => !e.matches("button, a") || !e.textContent.trim())
  .map((e) => e.outerHTML)"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("views") / "project.db", "--token", "sesame") as server:
        yield server


def tried(server, visit, engine):
    page = visit(server, "try")
    page.get_by_label("Engine").select_option(engine)
    page.get_by_label("Text", exact=True).fill(TEXT)
    page.get_by_role("button", name="Resolve").click()
    expect(page.locator(".column")).to_have_text(TEXT)
    assert page.evaluate(_UNNAMED) == []
    return page


def drop(page, text):
    transfer = page.evaluate_handle(
        """(text) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], "story.txt"));
          return transfer;
        }""",
        text,
    )
    page.locator(".try").dispatch_event("drop", {"dataTransfer": transfer})


def mention(page, words):
    return page.locator(".column").get_by_text(words, exact=True)


def test_hovering_lights_a_chain_and_clicking_says_why(server, visit, cli, tmp_path):
    page = tried(server, visit, "activation")
    mention(page, "She").hover()
    expect(page.locator(".mention.lit")).to_have_text(["Nora Quill", "She", "she"])
    mention(page, "She").click()
    expect(page.locator(".rival", has_text="chosen")).to_contain_text("Nora Quill")
    expect(page.locator(".rival", has_text="Bell")).to_contain_text("gender")
    (tmp_path / "text.txt").write_text(TEXT)
    printed = cli(
        "explain", tmp_path / "text.txt", "--engine", "activation", "--mention", "she"
    ).out
    why = page.locator(".why").text_content()
    assert why.startswith('"She" refers to the same as "Nora Quill", because')
    assert why in " ".join(printed.split())
    expect(page.locator(".plot li").first).to_contain_text("Nora Quill")
    assert len(page.locator("polyline").first.get_attribute("points").split()) > 4


def test_changing_a_knowledge_source_resolves_again_and_shows_what_changed(server, visit):
    page = tried(server, visit, "learned")
    page.get_by_label("threshold").fill("1")
    page.keyboard.press("Enter")
    expect(page.get_by_text("threshold = 1")).to_be_visible()
    expect(page.locator(".change", has_text="She").first).to_contain_text("Nora Quill")
    expect(page.locator(".mention.differs", has_text="She").first).to_be_visible()
    page.get_by_role("button", name="Reset").click()
    expect(page.get_by_label("threshold")).not_to_have_value("1")


def test_the_rewritten_text_is_shown_and_a_failure_marks_the_results_as_old(server, visit):
    page = tried(server, visit, "learned")
    expect(page.locator(".rewritten")).to_have_text(anaphora.resolve(TEXT).rewrite())
    expect(page.locator(".rewritten ins[title=She]")).to_have_text("Nora Quill")
    page.route("**/runs", lambda route: route.abort(), times=1)
    page.get_by_label("Scheme").select_option("characters")
    notice = page.locator(".outdated")
    expect(notice).to_contain_text("These results are old. The server does not answer")
    notice.get_by_role("button").click()
    expect(notice).to_be_hidden()
    expect(page.locator(".mention", has_text="a letter")).to_have_count(0)


def test_the_large_model_names_its_command_until_it_is_set_up(server, visit):
    # A folder called `large` where the server runs stands in for the one in the package.
    folder = Path(shutil.copytree(shipped("en"), server.project.with_name("large")))
    small = describe(folder)
    replace(small, base=Base("no/such-encoder", None, "0" * 64, 4, 0)).save(folder)
    (folder / ADAPTERS).write_bytes(b"adapters")
    refusal = "The model large is not set up. Run: anaphora setup --model large"

    page = tried(server, visit, "learned")
    signature = page.locator(".toolbar .count").get_attribute("title")
    page.get_by_label("Model").select_option("large")
    expect(page.locator(".outdated")).to_contain_text(f"These results are old. {refusal}")
    page.get_by_role("button", name="Edit the text").click()
    page.get_by_role("button", name="Resolve").click()
    expect(page.locator(".editor .fault")).to_have_text(refusal)

    work = OpenLayer(server.project, "Eve left.", id="large")
    other = visit(server, f"annotate/{work.id}")
    press(other, "R")
    other.get_by_label("Model").select_option("large")
    other.get_by_role("dialog").get_by_role("button", name="Resolve").click()
    expect(other.locator(".toast.error")).to_contain_text(refusal)
    expect(other.locator(".saved")).to_have_text("Saved")

    replace(small, thresholds=dict.fromkeys(small.thresholds, 99.0)).save(folder)
    page.get_by_role("button", name="Resolve").click()
    expect(page.locator(".column")).to_have_text(TEXT)
    assert page.locator(".toolbar .count").get_attribute("title") != signature
    page.get_by_label("Engine").select_option("activation")
    expect(page.get_by_label("Model")).to_be_hidden()


def test_an_answer_for_an_earlier_text_is_never_shown(server, visit):
    page = tried(server, visit, "learned")
    held = []
    page.route("**/runs", lambda route: held.append(route), times=1)
    with page.expect_request("**/runs"):
        page.get_by_label("Scheme").select_option("characters")
    page.get_by_role("button", name="Edit the text").click()
    page.get_by_label("Text", exact=True).fill("Another text.")
    held[0].continue_()
    settle(page)
    expect(page.get_by_label("Text", exact=True)).to_have_value("Another text.")

    page.get_by_role("button", name="Resolve").click()
    expect(page.locator(".column")).to_have_text("Another text.")
    page.route("**/runs", lambda route: route.abort(), times=1)
    drop(page, "A third text.")
    expect(page.get_by_label("Text", exact=True)).to_have_value("A third text.")
    expect(page.locator(".column")).to_have_count(0)


def test_the_focus_registers_are_stepped_through(server, visit):
    page = tried(server, visit, "focus")
    actor = page.locator(".registers dt:text-is('AF') + dd")
    expect(actor).to_contain_text("Nora Quill")
    press(page, ".")
    expect(actor).to_contain_text("Bell")
    expect(page.locator(".passage", has_text="carried")).to_be_visible()


def test_a_dropped_file_is_resolved_and_goes_on_to_be_annotated(server, visit):
    page = visit(server, "try")
    drop(page, "Zoé est partie. Elle a ri.")
    expect(page.locator(".column")).to_have_attribute("lang", "fr")
    page.get_by_role("button", name="Annotate this").click()
    expect(page.locator(".annotate .mention.proposed").first).to_have_text("Zoé")
    assert page.evaluate(_UNNAMED) == []


def test_two_layers_are_scored_stepped_through_and_adjudicated(server, visit):
    left = "[Ada|1] met [Bo|2]. [She|1] told [him|2] that [it|3] rained."
    work = OpenLayer(server.project, left, "one", "linked", "pair")
    OpenLayer(
        server.project, left.replace("him|2", "him|1").replace("[it|3]", "it"), "two", id="pair"
    )
    page = visit(server, "evaluate")
    answer(page, "o", "pair")
    expect(page.get_by_role("row", name="MUC")).to_have_text("MUC50.0050.0050.00")
    expect(page.locator(".measures tbody tr")).to_have_count(16)
    expect(page.locator(".subject")).to_have_text("1 of 2 differences · Different entityhim")
    press(page, "j")
    expect(page.locator(".subject")).to_contain_text("Missed mention")

    answer(page, "a")
    press(page, "2 z k 1 2")
    expect(page.locator(".stepper")).to_contain_text("2 of 2 settled")
    settle(page)
    assert page.evaluate(_UNNAMED) == []
    work.id = work.layers.documents()[-1]["layers"][-1]["id"]
    assert work.chains == [["Ada", "She"], ["Bo", "him"]]
