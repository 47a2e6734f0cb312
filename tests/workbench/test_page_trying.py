"""Try with documents, quotations and the options of rewriting, in a browser."""

from playwright.sync_api import expect

import anaphora
from anaphora.engines.registry import ENGINES
from anaphora.workbench.runs import KEPT_RUNS
from tests.workbench.driving import download, press, settle
from tests.workbench.test_markup import FILES, ONE, TWO

CHAT = (
    "Tom: Brightwell makes pumps. The company grew last year.\n"
    "Priya: I will send you the log.\nTom: Thanks.\nPriya: No trouble."
)


def open_file(page, name, content):
    given = {"name": name, "mimeType": "", "buffer": content}
    page.locator(".editor [type=file]").set_input_files(given)


def test_markdown_shows_its_prose_and_comes_back_byte_for_byte(server, visit):
    page = visit(server, "try")
    open_file(page, "sale.md", FILES["a.md"])
    expect(page.locator(".column p")).to_have_text(["Sale", f"{ONE} {TWO}"])
    expect(page.locator(".rewritten")).to_contain_text(f"**{ONE}** Nora Quill misses")
    assert download(page) == ("sale-rewritten.md", FILES["a.md"].replace(b"She", b"Nora Quill"))

    page.get_by_role("button", name="Edit the text").click()
    expect(page.get_by_label("Markup")).to_have_value("markdown")
    page.get_by_label("Text", exact=True).fill("Bo *left*.")
    page.get_by_role("button", name="Resolve").click()
    expect(page.locator(".column")).to_have_text("Bo left.")


def test_a_docx_is_refused_when_damaged_and_else_rewritten_and_annotated(server, visit):
    page = visit(server, "try")
    open_file(page, "cut.docx", FILES["a.docx"][:-30])
    expect(page.locator(".toast.error")).to_contain_text("cut.docx: ")
    open_file(page, "sale.docx", FILES["a.docx"])
    expect(page.locator(".column")).to_have_text(f"{ONE} {TWO}")
    name, content = download(page)
    assert name == "sale-rewritten.docx"
    assert "Nora Quill misses" in anaphora.resolve(content, markup="docx").text

    page.get_by_role("button", name="Annotate this").click()
    expect(page.locator(".annotate .document")).to_have_text("sale")
    expect(page.locator(".annotate .mention.proposed").first).to_have_text("Nora Quill")
    settle(page)
    page.get_by_role("link", name="Try").click()
    page.get_by_role("button", name="Edit the text").click()
    expect(page.locator(".editor")).to_contain_text("The text of sale.docx")
    page.get_by_label("Text", exact=True).fill("Bo left.")
    page.get_by_role("button", name="Resolve").click()
    expect(page.locator(".try .column")).to_have_text("Bo left.")


def test_quotations_lead_to_their_words_and_never_outlast_their_text(server, visit):
    page = visit(server, "try")
    speech = '"You are late," said Nora to Tom.'
    open_file(page, "a.txt", ("It rained.\n\n" * 40 + speech).encode())
    quotation = page.locator(".quotation")
    expect(quotation).to_contain_text('"You are late,"Nora')
    quotation.click()
    expect(page.locator(".passage", has_text="late")).to_be_in_viewport()

    page.route("**/quotations", lambda route: route.abort(), times=1)
    page.get_by_label("Scheme").select_option("characters")
    expect(page.locator(".panel.right .fault")).to_contain_text("does not answer")
    expect(quotation).to_have_count(0)


def test_rewriting_follows_its_options_however_fast_they_change(server, visit):
    page = visit(server, "try")
    open_file(page, "chat.txt", CHAT.encode())
    result, rewritten = anaphora.resolve(CHAT), page.locator(".rewritten")
    expect(rewritten).to_have_text(result.rewrite())
    held = []
    page.route("**/rewritten?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/rewritten?*"):
        page.get_by_label("Descriptions", exact=True).check()
    page.get_by_label("I and you").check()
    expect(rewritten).to_contain_text("Priya will send Tom the log")
    held[0].continue_()
    wanted = result.rewrite(descriptions=True, speakers=True)
    assert download(page) == ("chat-rewritten.txt", wanted.encode())
    expect(rewritten).to_have_text(wanted)


def test_a_text_keeps_its_line_ends_and_settings_through_an_edit_and_a_reload(server, visit):
    page = visit(server, "try")
    page.get_by_label("Scheme").select_option("characters")
    open_file(page, "sale.txt", f"{ONE}\r\n{TWO}\r\n".encode())
    expect(page.locator(".rewritten")).to_contain_text("Nora Quill misses")
    page.reload()
    expect(page.locator(".rewritten")).to_contain_text("Nora Quill misses")
    expect(page.get_by_label("Scheme")).to_have_value("characters")
    name, content = download(page)
    assert (name, content.count(b"\r\n")) == ("sale-rewritten.txt", 2)

    page.get_by_role("button", name="Edit the text").click()
    press(page, "Control+End B o Enter")
    page.reload()
    expect(page.get_by_label("Text", exact=True)).to_have_value(f"{ONE}\n{TWO}\nBo\n")
    page.get_by_role("button", name="Resolve").click()
    assert download(page)[1] == content + b"Bo\r\n"


def test_two_quick_changes_are_both_named_and_a_lost_result_is_made_again(server, visit):
    page = visit(server, "try")
    open_file(page, "sale.txt", f"{ONE} {TWO}".encode())
    expect(page.locator(".column")).to_be_visible()
    held = []
    page.route("**/runs", lambda route: held.append(route), times=1)
    with page.expect_request("**/runs"):
        page.get_by_label("Scheme").select_option("characters")
    page.get_by_label("Language").select_option("en")
    changes = page.locator(".part", has_text="What changed")
    expect(changes).to_contain_text("scheme = characters and language = English")
    held[0].continue_()
    settle(page)

    for _ in range(KEPT_RUNS):
        page.request.post(f"{server.url}/ui/runs", data={"text": "Bo left.", "choice": {}})
    page.locator(".column").get_by_text("She").click()
    page.get_by_role("button", name="Resolve again").click()
    expect(page.locator(".why")).to_contain_text("Nora Quill")
    expect(page.locator(".outdated")).to_be_hidden()


def test_only_the_engines_of_the_texts_language_are_offered(server, visit):
    page = visit(server, "try")
    engines = page.get_by_label("Engine").locator("option")
    page.get_by_label("Engine").select_option("focus")
    page.get_by_role("button", name="Spanish example").click()
    expect(page.locator(".column")).to_have_attribute("lang", "es")
    expect(engines).to_have_text(["learned"])
    page.get_by_role("button", name="Edit the text").click()
    page.get_by_label("Text", exact=True).fill(f"{ONE} {TWO}")
    expect(engines).to_have_text(list(ENGINES))
