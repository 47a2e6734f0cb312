import csv
import io
import json
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from anaphora.cast import html, tables
from anaphora.model import Character
from tests.cast.stories import cast_of

STORY = "{a Ada Stone} met {b Bo}.\n\n{a She} left {b him}.\n\n{a Ada} met {c Cy}."
HOSTILE = '=1+1 <script>"&\x1b[31m'


def hostile():
    return cast_of("<b>{a Ada} met {b Bo}.", listed=[Character(HOSTILE, ("Ada",))])


def test_json_lists_the_largest_first():
    first, *others = json.loads(tables.to_json(cast_of(STORY)))
    assert first == {
        "name": "Ada Stone",
        "aliases": ["Ada"],
        "mentions": 3,
        "gender": "female",
        "pronouns": {"she": 1},
        "first": {"start": 0, "end": 9, "line": 1, "chapter": None},
        "format_version": 1,
    }
    assert [(other["name"], other["mentions"]) for other in others] == [("Bo", 2), ("Cy", 1)]


def test_graphml_holds_the_network():
    graph = ElementTree.fromstring(tables.to_graphml(cast_of(STORY))).find("{*}graph")
    labels = {node.get("id"): node[0].text for node in graph.iterfind("{*}node")}
    edges = graph.iterfind("{*}edge")
    assert {(labels[e.get("source")], labels[e.get("target")], e[0].text) for e in edges} == {
        ("Ada Stone", "Bo", "2"),
        ("Ada Stone", "Cy", "1"),
    }


def test_the_page_has_a_timeline_and_a_network():
    page = html.to_html(cast_of(STORY))
    timeline, network = map(ElementTree.fromstring, re.findall("<svg.*?</svg>", page, re.DOTALL))
    bars = [row.findall("rect[title]") for row in timeline.iterfind("g")]
    assert [len(row) for row in bars] == [3, 2, 1]
    assert float(bars[2][0].get("x")) > float(bars[1][-1].get("x"))
    assert [line[0].text for line in network.iterfind("line")] == [
        "Ada Stone and Bo: 2",
        "Ada Stone and Cy: 1",
    ]


@pytest.mark.parametrize("gap", [" ", "\n\n"])
@pytest.mark.parametrize("count", [1, 2, 22])
def test_nodes_never_overlap(count, gap):
    source = gap.join(f"{{e{n} Mr. {chr(65 + n)}ane}} came." for n in range(count))
    page = html.to_html(cast_of(source))
    circles = re.findall(r'cx="(\d+)" cy="(\d+)" r="([\d.]+)"', page)
    assert len(circles) == count
    for (x, y, r), (u, v, s) in combinations([[*map(float, c)] for c in circles], 2):
        assert abs(complex(x - u, y - v)) >= r + s


def test_names_stay_text():
    cast = hostile()
    page = html.to_html(cast)
    assert "<script" not in page
    assert "&lt;b&gt;<mark>Ada" in page
    assert "\x1b" not in tables.to_table(cast, 200)
    assert "<script>" in "".join(ElementTree.fromstring(tables.to_graphml(cast)).itertext())
    assert list(csv.reader(io.StringIO(tables.to_csv(cast))))[1][0] == f"'{HOSTILE}"


def test_an_empty_book_has_an_empty_cast():
    cast = cast_of("")
    assert json.loads(tables.to_json(cast)) == []
    assert "No characters" in html.to_html(cast)
    assert "no characters" in tables.to_table(cast, 80)
    assert not list(ElementTree.fromstring(tables.to_graphml(cast)).find("{*}graph"))
