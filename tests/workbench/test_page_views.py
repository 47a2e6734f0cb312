"""Try, Evaluate and the API page, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.workbench.driving import Server, answer, press, settle
from tests.workbench.sheets import Sheet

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


def mention(page, words):
    return page.locator(".column").get_by_text(words, exact=True)


def test_hovering_lights_a_chain_and_clicking_says_why(server, visit):
    page = tried(server, visit, "activation")
    mention(page, "She").hover()
    expect(page.locator(".mention.lit")).to_have_text(["Nora Quill", "She", "she"])
    mention(page, "She").click()
    expect(page.locator(".rival", has_text="chosen")).to_contain_text("Nora Quill")
    expect(page.locator(".rival", has_text="Bell")).to_contain_text("gender")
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


def test_the_focus_registers_are_stepped_through(server, visit):
    page = tried(server, visit, "focus")
    actor = page.locator(".registers dt:text-is('AF') + dd")
    expect(actor).to_contain_text("Nora Quill")
    press(page, ".")
    expect(actor).to_contain_text("Bell")
    expect(page.locator(".passage", has_text="carried")).to_be_visible()


def test_a_dropped_file_is_resolved_and_goes_on_to_be_annotated(server, visit):
    page = visit(server, "try")
    transfer = page.evaluate_handle(
        """() => {
          const transfer = new DataTransfer();
          transfer.items.add(new File(["Zoé est partie. Elle a ri."], "conte.txt"));
          return transfer;
        }"""
    )
    page.locator(".try").dispatch_event("drop", {"dataTransfer": transfer})
    expect(page.locator(".column")).to_have_attribute("lang", "fr")
    page.get_by_role("button", name="Annotate this").click()
    expect(page.locator(".annotate .mention.proposed").first).to_have_text("Zoé")
    assert page.evaluate(_UNNAMED) == []


def test_two_layers_are_scored_stepped_through_and_adjudicated(server, visit):
    left = "[Ada|1] met [Bo|2]. [She|1] told [him|2] that [it|3] rained."
    sheet = Sheet(server.project, left, "one", "linked", "pair")
    Sheet(server.project, left.replace("him|2", "him|1").replace("[it|3]", "it"), "two", id="pair")
    page = visit(server, "evaluate")
    answer(page, "o", "pair")
    expect(page.get_by_role("row", name="MUC")).to_have_text("MUC50.050.050.0")
    expect(page.locator(".measures tbody tr")).to_have_count(15)
    expect(page.locator(".subject")).to_have_text("1 of 2 differences · Different entityhim")
    press(page, "j")
    expect(page.locator(".subject")).to_contain_text("Missed mention")

    answer(page, "a")
    press(page, "2 z k 1 2")
    expect(page.locator(".stepper")).to_contain_text("2 of 2 settled")
    settle(page)
    assert page.evaluate(_UNNAMED) == []
    sheet.id = sheet.desk.documents()[-1]["layers"][-1]["id"]
    assert sheet.chains == [["Ada", "She"], ["Bo", "him"]]


def test_the_api_page_describes_the_routes_and_sends_a_request(server, visit):
    page = visit(server, "api")
    expect(page.locator(".operation h3 code")).to_have_text(["/api/resolve", "/api/rewrite"])
    page.get_by_role("button", name="Send").last.click()
    expect(page.locator(".answer").last).to_contain_text('"rewritten"')
