import re

from anaphora.model import Annotation, Entity, Mention
from anaphora.report.errors import page
from anaphora.scoring import Conditions
from anaphora.scoring.alignment import align
from anaphora.scoring.error_report import ErrorReport
from tests.report.pages import Page
from tests.scoring.marking import marked, save

KEY = "[1 Ada] met [2 Tom] by [3 the old mill] race. [1 She] waved at [2 him]."
RESPONSE = "[1 Ada] met [2 Tom] by the [3 old mill race]. [2 She] waved at [1 him]."


def page_of(*pairs):
    report = ErrorReport.of([align(*pair, Conditions()) for pair in pairs], Conditions())
    return page(report, "key", "response")


def test_the_page_is_self_contained_and_keeps_text_as_text(cli, tmp_path):
    key, response = (
        save(tmp_path / name, ("<img src=x>", text.replace("Tom", "<script>\x1b</script>")))
        for name, text in (("<i>key.json", KEY), ("r.json", RESPONSE))
    )
    assert cli("errors", key, response, "-o", tmp_path / "errors.html").out == ""
    page = Page((tmp_path / "errors.html").read_text("utf-8"))
    assert page.tags.isdisjoint({"script", "img", "i", "link"})
    assert "<script>␛</script>" in page.text
    assert "\x1b" not in cli("errors", key, response).out


def test_each_error_and_its_place_link_to_each_other():
    key, response = marked(KEY), marked(RESPONSE)
    content = page_of((key, response), (key, key), (key, response))
    page = Page(content)
    assert page.text == key.document.text * 2
    assert sorted(f"#{id}" for id in page.values("id")) == sorted(set(page.values("href")))
    errors = re.findall(r'<li id="(error-\d+)">.*?href="#(d(\d)-\d+-\d+)"', content, re.DOTALL)
    assert [document for *_, document in errors].count("3") == len(errors) / 2 == 10
    for error, place, _ in errors:
        assert content.index(f'id="{place}"') < content.index(f'href="#{error}"')


def test_a_zero_has_a_place():
    response = marked("[1 Ana] vino. Cantó.")
    mentions = Mention(0, 3, "Ana"), Mention(10, 10, "")
    key = response._replace(annotation=Annotation((Entity("1", mentions),)))
    page = Page(page_of((key, response)))
    assert page.marks == ["Ana", ""] and "missed_link zero" in page.values("class")


def test_a_perfect_response_shows_no_text():
    page = Page(page_of((marked(KEY), marked(KEY))))
    assert "No errors." in page.words and not page.text


def test_the_page_of_two_systems_lists_what_only_one_gets_right(cli, tmp_path):
    other = KEY.replace("[2 Tom]", "Tom")
    for name in "ab":
        (tmp_path / name).mkdir()
    sources = {"key.json": KEY, "a/r.json": KEY.replace("[1 She]", "[2 She]"), "b/r.json": other}
    files = [save(tmp_path / name, source) for name, source in sources.items()]
    assert cli("errors", *files, "-o", tmp_path / "errors.html").status == 0
    page = Page((tmp_path / "errors.html").read_text("utf-8"))
    assert "Missed links of A, where B is right" in page.words
    assert "Missed mentions of B, where A is right" in page.words
    assert f"A: {files[1]}" in page.words
    assert page.text == marked(KEY).document.text
    assert sorted(f"#{id}" for id in page.values("id")) == sorted(set(page.values("href")))
