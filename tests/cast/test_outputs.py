import csv
import io
import json
from xml.etree import ElementTree

from anaphora.cast import tables
from anaphora.model import Character
from tests.cast.stories import as_csv, as_json, as_table, cast_of

STORY = "{a Ada Stone} met {b Bo}.\n\n{a She} left {b him}.\n\n{a Ada} met {c Cy}."
HOSTILE = '=1+1 <script>"&\x1b[31m'


def hostile():
    return cast_of("<b>{a Ada} met {b Bo}.", listed=[Character(HOSTILE, ("Ada",))])


def test_json_lists_the_largest_first():
    first, *others = json.loads(as_json(cast_of(STORY)))
    assert [(m["name"], m["other"]) for m in first.pop("merges")] == [("Ada", "Ada Stone")]
    assert first == {
        "name": "Ada Stone",
        "aliases": ["Ada"],
        "mentions": 3,
        "gender": "female",
        "pronouns": {"she": 1},
        "first": {"start": 0, "end": 9, "line": 1, "chapter": None},
        "group": False,
        "unsure": False,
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


def test_names_stay_text():
    cast = hostile()
    assert "\x1b" not in as_table(cast, 200)
    assert "<script>" in "".join(ElementTree.fromstring(tables.to_graphml(cast)).itertext())
    assert list(csv.reader(io.StringIO(as_csv(cast))))[1][0] == f"'{HOSTILE}"


def test_an_empty_book_has_an_empty_cast():
    cast = cast_of("")
    assert json.loads(as_json(cast)) == []
    assert "no characters" in as_table(cast, 80)
    assert not list(ElementTree.fromstring(tables.to_graphml(cast)).find("{*}graph"))


def test_a_cast_says_why_it_joined_two_names():
    cast = cast_of(STORY)
    (merge,) = cast.roles[0].merges
    assert (merge.name, merge.other, merge.joined) == ("Ada", "Ada Stone", True)
    assert merge.reasons[0] == "the same given name" and not cast.roles[0].unsure
    assert "?" not in as_table(cast) and "Ada = Ada Stone" not in as_table(cast)
    assert "Ada = Ada Stone (9" in tables.sheet(cast, "table", why=True).render()


def test_a_cast_marks_a_merge_that_is_in_doubt(monkeypatch):
    monkeypatch.setattr("anaphora.people.figures.SURE", 1.0)
    cast = cast_of(STORY)
    assert "Ada Stone ?" in as_table(cast) and "? Ada = Ada Stone" in as_table(cast)
    assert next(csv.DictReader(io.StringIO(as_csv(cast))))["unsure"].startswith("Ada = Ada Stone")


def test_a_cast_marks_both_entries_that_were_nearly_joined(monkeypatch):
    monkeypatch.setattr("anaphora.people.names.aliases.JOIN", 1.0)
    cast = cast_of(STORY)
    assert {role.name for role in cast.roles if role.unsure} == {"Ada", "Ada Stone"}
    assert as_table(cast).count("!=") == 1
