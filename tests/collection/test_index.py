import csv
import json
import random
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import pyarrow.parquet
import pytest

import anaphora
from anaphora.collection import relinking

SAMPLE = Path(__file__).parents[1] / "samples" / "index-1.db"


@pytest.fixture(params=["whole", "in steps"])
def either_way(request, monkeypatch):
    """A large index links only what has changed."""
    if request.param == "in steps":
        monkeypatch.setattr(relinking, "SMALL", 0)
        monkeypatch.setattr(relinking, "CHANGED", 1000)


def bearers(index, name):
    return sorted(entity.documents for entity in index.find(name))


def partition(index):
    return {frozenset(mention[:3] for mention in entity.mentions) for entity in index}


def test_variants_are_one_entity_and_namesakes_are_two(news):
    index = anaphora.link(news)
    (norvik,) = index.find("norvik")
    assert (norvik.name, norvik.type) == ("Norvik Corporation", "organization")
    assert norvik.aliases == ("NORVIK CORP.", "Norvik")
    assert bearers(index, "John Smith") == [("goal", "injury"), ("mine", "strike")]
    assert bearers(index, "Ingrid Solberg") == [("mine", "shares", "strike")]
    assert index.find("Monday") == index.find("") == []


def test_pronouns_are_mentions_and_confidence_counts_the_merge(news):
    (norvik,) = anaphora.link(news).find("Norvik")
    texts = {result.id: result.text for result in news}
    assert all(texts[m.document][m.start : m.end] == m.text for m in norvik.mentions)
    sure = {m.text: m.confidence for m in norvik.mentions}
    assert sure["its"] == pytest.approx(0.8 * sure["Norvik Corporation"], abs=1e-3)
    assert len(norvik.merges) == 2
    assert min(sure["Norvik"], sure["NORVIK CORP."]) >= min(m.confidence for m in norvik.merges)
    assert all(0.5 <= m.confidence < 1 and "same name" in m.reason for m in norvik.merges)


def test_order_changes_nothing(news):
    first = list(anaphora.link(news))
    for seed in range(3):
        random.Random(seed).shuffle(news)
        assert list(anaphora.link(news)) == first


def test_adding_one_at_a_time_gives_the_same_entities_and_keeps_ids(news, either_way):
    index, seen = anaphora.Index(), {}
    for result in news:
        index.add(result)
        assert all(mention in [m[:3] for m in index[id].mentions] for id, mention in seen.items())
        seen |= {entity.id: entity.mentions[0][:3] for entity in index}
    assert partition(index) == partition(anaphora.link(news))


def test_a_merged_id_leads_on_and_comes_back_after_a_split(marked, either_way):
    index = anaphora.link([marked("a", "[O Halden] grew."), marked("b", "[O Big Blue] fell.")])
    ids = {entity.name: entity.id for entity in index}
    index.correct(same=[["Big Blue", "Halden"]])
    assert len(index) == 1
    assert {index[id].documents for id in ids.values()} == {("a", "b")}
    index.add([marked("c", "[O HALDEN] rose."), marked("d", "[O Big Blue] rose.")])
    assert [(e.name, len(e.documents)) for e in index] == [("Big Blue", 4)]
    index.correct()
    assert {entity.name: entity.id for entity in index} == ids


def test_a_new_document_can_merge_two_entities(marked, either_way):
    names = "Halden Minerals", "Big Quarry"
    index = anaphora.link(marked(name, f"[O {name}] digs zinc.") for name in names)
    ids = [entity.id for entity in index]
    index.add(marked("c", "[O Halden Minerals], or [O Big Quarry], digs zinc."))
    index.add(marked("d", "[O Big Quarry] is what they call [O Halden Minerals]."))
    assert len(index) == 1
    assert [len(index[id].documents) for id in ids] == [4, 4]


def test_removing_and_replacing(news, marked, either_way, tmp_path):
    with anaphora.Index(tmp_path / "i.db") as index:
        index.add(news)
        norvik, leeds = (index.find(name)[0].id for name in ("Norvik", "Leeds United"))
        index.remove(["goal", "injury"])
        assert leeds not in index and bearers(index, "John Smith") == [("mine", "strike")]
        index.add(marked("mine", "[O Norvik Corporation] digs copper again."))
        assert index[norvik].documents == ("mine", "shares", "strike")
        assert bearers(index, "John Smith") == [("strike",)]
        with pytest.raises(anaphora.InputError, match="no document 'goal'"):
            index.remove(["mine", "goal"])
        assert index.documents == ["mine", "shares", "strike"]
    assert b"striker" not in (tmp_path / "i.db").read_bytes()


def test_a_wrong_link_in_one_document_does_not_join_two_firms(marked):
    about = "builds cars in [L Detroit]."
    results = [marked(f"{n}{i}", f"[O {n}] {about}") for n in ("Halden", "Norvik") for i in "123"]
    results.append(marked("both", f"[O Halden] rose. [O It] {about} [O Norvik] cut [O its] jobs."))
    index = anaphora.link(results)
    own = [
        [m.text for m in index.find(n)[0].mentions if m.document == "both"]
        for n in ("Halden", "Norvik")
    ]
    assert own == [["Halden", "It"], ["Norvik", "its"]]


def test_a_namesake_that_the_text_sets_apart_stays_apart(marked):
    text = "[P John Smith] runs the mine. {} [P2 John Smith] runs the mine's canteen."
    sizes = [len(anaphora.link([marked("a", text.format(word))])) for word in ("And", "Another")]
    assert sizes == [1, 2]


def test_a_list_of_people_is_no_entity(marked):
    text = "[P Ada Roe and Tom Hale] left [L Trinidad and Tobago]. [P2 Ada Roe] saw [L2 Tobago]."
    names = {entity.name for entity in anaphora.link([marked("a", text)])}
    assert names == {"Ada Roe", "Trinidad and Tobago", "Tobago"}


@pytest.mark.parametrize(
    "one, other, count",
    [
        ("[L Portland], Maine", "[L Portland, Oregon]", 2),
        ("[L Portland], Maine", "[L Portland], USA", 1),
        ("[L Portland], Maine", "[L Portland]", 1),
        ("[L Portland], Maine", "[L Portland], Paris and Rome", 1),
        ("[L Paris], Texas", "[L Paris]", 2),
        ("[L Paris], France", "[L Paris]", 1),
        ("[L London], England", "[L London], UK", 1),
        ("[L Chicago], Illinois", "[L Chicago]", 1),
    ],
)
def test_a_state_tells_towns_apart(marked, one, other, count):
    texts = {"a": f"A harbour opened in {one}.", "b": f"The harbour in {other} is closed."}
    assert len(anaphora.link(marked(id, text) for id, text in texts.items())) == count


def test_a_legal_form_shows_a_firm(marked):
    texts = {"a": "[P Norvik] mines copper.", "b": "[P Norvik Corp.] sells copper."}
    assert [e.type for e in anaphora.link(map(marked, texts, texts.values()))] == ["organization"]


def test_a_ticker_in_brackets_is_a_name(marked):
    texts = {"a": "[O Norvik] (OSE: NVK) mines copper.", "b": "[O NVK] fell with copper."}
    assert bearers(anaphora.link(map(marked, texts, texts.values())), "NVK") == [("a", "b")]


def test_different_wins_even_within_a_document(marked):
    results = [marked("a", "[O Norvik Bank] lends. [O Norvik] pays.")]
    assert len(anaphora.link(results)) == 1
    assert len(anaphora.link(results, different=[["norvik", "Norvik Bank"]])) == 2
    with pytest.raises(anaphora.InputError, match="both the same and different"):
        anaphora.link([], same=[["A", "B"], ["B", "C"]], different=[["A", "C"]])


def test_across_languages_and_without_a_language_folder(marked):
    index = anaphora.link(
        [
            marked("en", "[P Ingrid Solberg] of [O Norvik] flew to [L Germany]."),
            marked("fr", "[P Ingrid Solberg] dirige [O Norvik SA] en [L Allemagne].", "fr"),
            marked("es", "[P Ingrid Solberg] dirige [O Norvik] en [L Alemania].", "es"),
            marked("ru", "[P Ингрид Солберг] руководит фирмой [O Норвик].", "ru"),
        ]
    )
    assert [len(entity.documents) for entity in index] == [4, 4, 3]


def test_many_bearers_of_one_name(marked, either_way):
    def text(bearer):
        firm, town = f"Firm{chr(97 + bearer % 26) * 2}{bearer}", f"Town{bearer}x"
        return f"[P John Smith] works for [O {firm}] in [L {town}]."

    index = anaphora.link(marked(f"{n}-{k}", text(n)) for n in range(120) for k in "ab")
    index.add(marked("77-c", text(77)))
    found = bearers(index, "John Smith")
    assert len(found) == 120 and ("77-a", "77-b", "77-c") in found
    assert all(len({id.split("-")[0] for id in ids}) == 1 for ids in found)


def test_identify_leaves_the_index_alone(news, marked):
    index = anaphora.link(news[:-1])
    norvik, striker = (
        index.find("Norvik")[0].id,
        next(e.id for e in index if e.documents == ("goal",) and e.type == "person"),
    )
    assert {m.text: id for m, id in index.identify(news[0]).items()}["its"] == norvik
    assert striker in index.identify(news[-1]).values()
    assert index.identify(marked("x", "[O Halden] grew.")) == {}
    assert len(index.documents) == 4


def test_documents_without_ids_and_with_one_id(marked):
    texts = "[O Norvik] rose.", "[O Norvik] fell \ud800."
    index = anaphora.Index()
    assert len(set(index.add(marked("document", text) for text in texts))) == 2
    with pytest.raises(anaphora.InputError, match="two documents have the id 'a'"):
        index.add(marked("a", text) for text in texts)
    with pytest.raises(anaphora.InputError, match="cannot take a dict"):
        index.add([{}])
    assert len(index.documents) == 2


def test_threads_share_an_index(news):
    index = anaphora.Index()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda result: (index.add(result), index.find("Norvik")), news))
    assert partition(index) == partition(anaphora.link(news))


def test_a_full_disk_loses_nothing(news, marked, tmp_path):
    with anaphora.Index(tmp_path / "i.db") as index:
        index.add(news)
        before = list(index)
        index._db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(anaphora.InputError, match="no room"):
            index.add(marked(str(n), f"[O Firm{n}] grew a good deal.") for n in range(300))
    with anaphora.Index(tmp_path / "i.db") as index:
        assert list(index) == before


def test_other_files_are_refused_and_left_alone(tmp_path):
    text, other, newer = (tmp_path / name for name in ("a.txt", "b.db", "c.db"))
    text.write_text("Some notes.\n" * 20)
    shutil.copy(SAMPLE, newer)
    for path, statement in ((other, "CREATE TABLE t (x)"), (newer, "PRAGMA user_version = 2")):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(statement)
    for path, cause in ((text, "not an index"), (other, "not an index"), (newer, "too new")):
        content = path.read_bytes()
        with pytest.raises(anaphora.InputError, match=cause):
            anaphora.Index(path)
        assert path.read_bytes() == content


def test_format_version_1_opens_and_grows(marked, tmp_path):
    with anaphora.Index(shutil.copy(SAMPLE, tmp_path)) as index:
        (norvik,) = index.find("Big Copper")
        assert (norvik.name, norvik.documents) == ("Norvik", ("mine", "shares", "strike"))
        assert bearers(index, "John Smith") == [("football", "injury"), ("mine", "strike")]
        index.add(marked("new", "[O Big Copper] is back."))
        assert "new" in index[norvik.id].documents


def test_the_schema_is_that_of_its_version(tmp_path):
    """Another table or column needs a new version, a migration and a sample."""

    def columns(path):
        with closing(sqlite3.connect(path)) as connection:
            query = "SELECT m.name, c.* FROM sqlite_master m, pragma_table_info(m.name) c"
            return sorted(connection.execute(query), key=str)

    anaphora.Index(tmp_path / "new.db").close()
    assert columns(tmp_path / "new.db") == columns(shutil.copy(SAMPLE, tmp_path))


def test_every_format_keeps_text_as_text(marked, tmp_path):
    name = "=A<script>&Co"
    index = anaphora.link([marked("a", "[O Norvik] met [P Ada Roe]."), marked(name, "[O Norvik]")])
    for suffix in ("jsonl", "csv", "parquet", "graphml", "html"):
        index.write(tmp_path / f"e.{suffix}")
    index.write(tmp_path / "m.csv", "mentions-csv")
    lines = [*map(json.loads, (tmp_path / "e.jsonl").read_text().splitlines())]
    assert [m["document"] for m in lines[0]["mentions"]] == [name, "a"]
    assert pyarrow.parquet.read_table(tmp_path / "e.parquet").to_pylist() == lines
    rows, mentions = (
        [*csv.DictReader((tmp_path / n).read_text().splitlines())] for n in ("e.csv", "m.csv")
    )
    assert (rows[0]["documents"], mentions[0]["document"]) == (f"'{name}; a", f"'{name}")
    (edge,) = ElementTree.parse(tmp_path / "e.graphml").findall(".//{*}edge")
    assert {edge.get("source"), edge.get("target")} == {line["id"] for line in lines}
    page = (tmp_path / "e.html").read_text()
    assert page.count("<script>") == 1 and "<mark>Norvik</mark> met Ada Roe." in page
