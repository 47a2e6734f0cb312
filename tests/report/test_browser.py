"""The pages on a telephone's screen, by keyboard alone."""

import pytest

from anaphora.report import cast
from tests.cast.stories import cast_of
from tests.report import test_entities, test_errors
from tests.scoring.marking import marked
from tests.workbench import driving

FILLER = "Nothing happened for a long while. " * 80
LONG = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"
HIT = "([x, y]) => document.elementFromPoint(x, y).dataset.label"
ARRIVED = """async (selector) => {
  for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
  const error = document.querySelector(selector);
  const { x, y, width } = error.querySelector("header").getBoundingClientRect();
  return error.contains(document.elementFromPoint(x + width / 2, y + 2));
}"""


@pytest.fixture(scope="module")
def show(tmp_path_factory):
    if not driving.INSTALLED:
        pytest.skip(driving.ABSENT)
    with driving.browser() as browser:
        page = browser.new_page(viewport={"width": 390, "height": 700})

        def show(content):
            path = tmp_path_factory.mktemp("page") / "page.html"
            path.write_text(content, "utf-8")
            page.goto(path.as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") <= 390
            return page

        yield show


def follow(page, selector):
    """Tab to a link and press Enter. Returns its target, which must have come into view."""
    from playwright.sync_api import expect

    for _ in range(40):
        if page.locator(f"{selector}:focus").count():
            break
        page.keyboard.press("Tab")
    target = page.locator(f"{selector}:focus").get_attribute("href")
    page.keyboard.press("Enter")
    expect(page.locator(f"{target}:target")).to_be_in_viewport(timeout=30_000)
    return page.locator(target)


def test_enter_walks_through_a_chain(show):
    story = marked(f"[1 Ada] met [2 {LONG}]. {FILLER}[2 He] saw [1 her]. {FILLER}[1 She] left.")
    page = show(test_entities.page_of(story))
    visited = [follow(page, ".anaphora-legend a").locator("..").text_content()]
    visited += [follow(page, "a").locator("..").text_content() for _ in range(3)]
    assert visited == ["Ada", "her", "She", "Ada"]


def test_an_error_leads_to_its_place_and_back(show):
    key, response = (
        marked(f"[1 Ada] met [2 {LONG}]. {FILLER}{sentence * 30}{FILLER}", LONG)
        for sentence in ("[1 She] saw [2 him]. ", "She saw him. ")
    )
    page = show(test_errors.page_of((key, response)))
    assert not page.locator("details[open]").count()
    follow(page, "nav a")
    assert follow(page, ".place").text_content() == "She"
    assert follow(page, "mark:target a").get_attribute("id") == "error-1"


@pytest.mark.parametrize("repeats", [2, 12], ids=["unfolded", "folded"])
def test_every_number_in_the_text_leads_to_its_own_error(show, repeats):
    """Marks end together and have several numbers, and the errors differ much in height."""
    key, response = (
        marked(f"[1 Ada] met [2 Tom]. {sentence * repeats}")
        for sentence in (
            f"[1 She] saw [3 the dog of [2 him]] and [2 I]. {FILLER[:200]}",
            f"[2 She] saw the [4 dog of [1 him]] and I. {FILLER[:200]}",
        )
    )
    page = show(test_errors.page_of((key, response)))
    numbers = page.locator(".anaphora a[data-label]").all()
    missed = []
    for link in numbers[:: max(1, len(numbers) // 12)]:
        link.scroll_into_view_if_needed()
        box = link.bounding_box()
        for x in (box["x"] + box["width"] / 2, box["x"] + box["width"] - 1):
            hit = page.evaluate(HIT, [x, box["y"] + box["height"] * 0.7])
            if hit != link.get_attribute("data-label"):
                missed.append((link.get_attribute("data-label"), "covered by", hit))
        link.press("Enter")
        if not page.evaluate(ARRIVED, link.get_attribute("href")):
            missed.append((link.get_attribute("data-label"), "out of view"))
    assert (len(numbers) > 12, missed) == (True, [])


def test_the_cast_fits_and_its_drawings_lead_to_the_characters(show):
    names = [*(f"Mrs. {chr(65 + n)}therington" for n in range(9)), f"Mr. {LONG}"]
    source = "\n\n".join(f"{{e0 Ada}} met {{e{n} {name}}}." for n, name in enumerate(names, 1))
    page = show(cast.page(cast_of(source)))
    labels = [text.bounding_box() for text in page.locator(".network text:visible").all()]
    assert len(labels) == 11
    assert all(box["height"] >= 14 and 0 <= box["x"] <= 390 - box["width"] for box in labels)
    assert follow(page, ".network a").locator("h2").text_content() == "Ada"
    assert (
        follow(page, "section:target h3 + p:not(.places) a").locator("h2").text_content() in names
    )


def test_a_hundred_characters_lead_to_their_words_and_back(show):
    names = [
        f"Mr. {a}{b}wick" for a in "BCDFGHLMNP" for b in "ar el in od un ab eg is ov ut".split()
    ]
    scenes = (
        f'{{a Ada}} met {{e{n} {name}}}.\n\n"Good day, {{e{n} {name}}}," said {{a Ada}}.'
        for n, name in enumerate(names)
    )
    page = show(cast.page(cast_of("\n\n".join(scenes))))
    assert follow(page, "nav [href='#characters']").locator("tbody tr").count() == 101
    assert not page.locator("#overview").is_visible()
    assert follow(page, ".characters a").locator("h2").text_content() == "Ada"
    for _ in range(20):
        if page.locator(".quotations summary:focus").count():
            break
        page.keyboard.press("Tab")
    addressee = page.locator("summary:focus").text_content().split()[2]
    page.keyboard.press("Enter")
    assert follow(page, ".quotations a").text_content() == f'"Good day, Mr. {addressee},"'
    assert page.locator(".view:visible").count() == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert addressee in follow(page, "q a").locator("h2").text_content()
