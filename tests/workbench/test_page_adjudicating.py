"""Adjudication keeps what the annotators and the adjudicator decided, in a browser."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from anaphora import formats
from anaphora.model import Annotated, Annotation
from tests.workbench.driving import PHONE, answer, choose_files, export, given, press, settle
from tests.workbench.marked import marked

EXAMPLES = Path(__file__).parents[2] / "examples/scoring"
MILL = "[Ida|1] left [the mill|2] with [a basket|3]. [She|1] took [it|X], shut [it|X], sold [it|X]."
TYPES = {"e1": "person", "e2": "place", "e3": "object"}


def mill(entity):
    """A file in which the pronouns are the mill's (2) or the basket's (3)."""
    document, annotation = marked(MILL.replace("X", entity), "mill")
    typed = Annotation(tuple(replace(e, type=TYPES[e.id]) for e in annotation))
    return given(f"{entity}.json", formats.dumps([Annotated(document, typed)], "json"))


@pytest.fixture
def adjudicate(empty, visit):
    """Import two files, and begin their adjudication."""

    def adjudicate(left, right):
        page = visit(empty, "annotate")
        choose_files(page, [left, right])
        page.get_by_role("link", name="Evaluate").click()
        expect(page.locator(".measures")).to_be_visible()
        answer(page, "a")
        return page

    return adjudicate


def exported(page, format):
    settle(page)
    page.get_by_role("button", name="Open adjudicated").click()
    expect(page.locator(".annotate select option:checked")).to_have_text("adjudicated")
    settle(page)
    return export(page, format).decode()


def entities(page):
    found = json.loads(exported(page, "json"))["entities"]
    return {e["name"]: (e["type"], len(e["mentions"])) for e in found}


def test_the_choices_differ_and_each_entity_keeps_its_name_and_type(adjudicate):
    page = adjudicate(mill("2"), mill("3"))
    expect(page.locator(".subject q")).to_have_text("it")
    expect(page.locator(".side .entity bdi")).to_have_text(["the mill", "a basket"])
    expect(page.locator(".contrast mark")).to_have_text(["the mill", "a basket"])

    page.set_viewport_size(PHONE)
    boxes = ".masthead :is(a, button), .pane-head > *, .stepper > *, .side, .progress > *"
    assert page.evaluate(_OVERLAPS, boxes) == []
    press(page, "2 2")
    assert entities(page) == {
        "Ida": ("person", 2),
        "the mill": ("place", 1),
        "a basket": ("object", 4),
    }


_OVERLAPS = """(selector) => {
  const all = [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const cross = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const box = (e) => e.getBoundingClientRect();
  return all.filter((a) => box(a).right > innerWidth || a.scrollWidth > a.clientWidth + 1
    || all.some((b) => !a.contains(b) && !b.contains(a) && cross(box(a), box(b))))
    .map((e) => e.outerHTML);
}"""


def test_entities_of_one_name_are_told_apart_by_their_company(adjudicate):
    text = "{M1 A bell} rang in Leeds. Far off in York {M2 A bell} fell. {X It} broke."
    page = adjudicate(*(given(f"{n}.sacr", text.replace("{X", f"{{M{n}")) for n in (1, 2)))
    expect(page.locator(".side .entity bdi")).to_have_text(["A bell", "A bell"])
    expect(page.locator(".contrast")).to_contain_text(["A bell rang in", "in York A bell fell"])


def test_a_ruling_on_an_edge_keeps_the_link_and_a_chain_its_label(adjudicate):
    page = adjudicate(EXAMPLES / "first.sacr", EXAMPLES / "second.sacr")
    expect(page.locator(".side q")).to_have_text(["a brass lamp", "brass lamp"])
    expect(page.locator(".contrast")).to_have_text(["with “a”", "without “a”"])
    press(page, "1 2")
    answer(page, "r")
    expect(page.locator(".stepper")).to_contain_text("4 of 4 settled")
    wanted = (EXAMPLES / "first.sacr").read_text().replace("{attic it}", "{lamp it}")
    assert exported(page, "sacr").strip().endswith(wanted.strip())


def test_the_third_layer_follows_an_annotator_who_comes_to_agree(adjudicate, empty, visit):
    page = adjudicate(mill("2"), mill("3"))
    first = page.locator(".pane select").first.input_value()
    other = visit(empty, f"annotate/{first}")
    for keys in ("End k a", "k a", "k a"):
        answer(other, keys, "basket")
    expect(page.locator(".stepper")).to_have_text("These layers agree on every mention and entity.")
    assert entities(page)["a basket"] == ("object", 4)
