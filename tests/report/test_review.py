"""`anaphora rewrite --to html`."""

import json

import pytest

from anaphora.report import review
from anaphora.rewriting import Choices
from anaphora.rewriting.proposals import Proposer
from anaphora.rewriting.rewriter import phrasing
from tests.report.pages import Page
from tests.report.test_browser import LONG, show  # noqa: F401
from tests.rewriting.marked import marked

STORY = (
    f"</script><b> {{a Ada}} met {{b {LONG}}}.\n\n"
    "{a@0.99 She} waved, and {b@0.3 he} left. It was raining."
)


def page_of(source, least=0.75):
    proposer = Proposer(phrasing(marked(source)), Choices())
    head, tail = review.frame(least)
    return head + review.section(proposer.passage, list(proposer.outcomes()), least) + tail


def test_the_page_has_the_edits_that_the_command_makes(cli, tmp_path):
    path = tmp_path / "notes.md"
    path.write_text("# Notes\n\n**Helen** opened a bakery. She loves her work. It was raining.\n")
    edits = json.loads(cli("rewrite", path, "--every", "--to", "json").out)["edits"]
    assert (
        cli("rewrite", path, "--every", "--to", "html", "-o", tmp_path / "review.html").status == 0
    )
    page = Page((tmp_path / "review.html").read_text("utf-8"))
    assert page.values("data-confidence") == [str(edit["confidence"]) for edit in edits]
    assert page.values("data-source") == ["Helen", "Helen"]
    assert "**" not in page.words
    assert page.values("src") == page.values("href") == []


def test_chunks_are_refused(cli, tmp_path):
    outcome = cli("rewrite", tmp_path, "--to", "html", "--chunks", "paragraphs")
    assert (outcome.status, outcome.out) == (1, "")
    assert "shows no chunks" in outcome.err


def test_the_user_s_text_stays_text():
    content = page_of(STORY)
    assert "b" not in Page(content).tags
    assert content.count("</script>") == 1


@pytest.mark.parametrize(("least", "made"), [("0", 2), ("0.75", 1), ("1", 0)])
def test_the_slider_makes_and_unmakes_edits(show, least, made):  # noqa: F811
    page = show(page_of(STORY, 0.5))
    page.locator("#least").fill(least)
    assert page.locator(".prose ins:visible").count() == made
    assert page.locator("#counts").text_content().startswith(f"{made} replaced, {3 - made} left")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_each_mark_tells_its_source_or_its_reason(show):  # noqa: F811
    page = show(page_of(STORY))
    page.locator(".prose .made").click()
    assert "“She” becomes “Ada”" in page.locator("#verdict").text_content()
    assert page.locator("#source mark").text_content() == "Ada"
    page.keyboard.press("Tab")
    assert f"Left alone. “{LONG}” is only" in page.locator("#verdict").text_content()
    page.keyboard.press("Tab")
    assert page.locator("#verdict").text_content() == "Left alone. The engine linked it to nothing."
    page.keyboard.press("Escape")
    assert page.locator("#detail").is_hidden()
