import csv
import json
from decimal import Decimal
from pathlib import Path

import pytest

from anaphora.corpus import parquet
from tests.corpus.running import PATIENCE
from tests.corpus.samples import FIELD, listing, objects, write_folder

pa = pytest.importorskip("pyarrow")
pq = pytest.importorskip("pyarrow.parquet")
pytestmark = pytest.mark.usefixtures("toy")

TABLE = pa.table(
    {
        "id": pa.array([7, 8, 9], pa.uint8()),
        "text": pa.array(["Zoé met Zoé.", "Bo ran.", ""], pa.large_string()),
        "price": pa.array([Decimal("1.10"), None, Decimal("12345678901234567890.01")]),
        "when": pa.array([1, None, 10**18], pa.timestamp("ns")),
        "blob": [b"\xff", None, b""],
        "kind": pa.array(["a", "b", "a"]).dictionary_encode(),
        "vector": pa.array([[0.5, float("inf")], [], None], pa.list_(pa.float32())),
    },
    metadata={"made": "here"},
)


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(parquet, "BATCH", 2)
    monkeypatch.setattr("anaphora.corpus.parquet_output.BATCH", 2)


def written(table=TABLE, name="in.parquet"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(table, name)
    return name


@pytest.mark.parametrize(
    ("command", "added"),
    [("resolve", ["language", "entities"]), ("rewrite", ["rewritten", "edits"])],
)
def test_other_columns_keep_their_values_and_types(cli, command, added):
    assert cli(command, written(), *FIELD, "-o", "out.parquet").status == 0
    table = pq.read_table("out.parquet")
    assert table.column_names == [*TABLE.column_names, *added]
    assert table.drop_columns(added).equals(pq.read_table("in.parquet"))
    assert table.schema.metadata[b"made"] == b"here" and listing() == ["in.parquet", "out.parquet"]
    record = objects(cli(command, "in.parquet", *FIELD).out)[0]
    assert table[added[0]][0].as_py() == record[added[0]]


def test_entities_are_nested_values_of_one_type_even_where_there_are_none(cli):
    cli("resolve", written(), *FIELD, "-o", "out.parquet")
    cli("resolve", written(TABLE[:0], "none.parquet"), *FIELD, "-o", "empty.parquet")
    (entity,) = pq.read_table("out.parquet")["entities"][0].as_py()
    assert [(m["start"], m["text"]) for m in entity["mentions"]] == [(0, "Zoé"), (8, "Zoé")]
    assert pq.read_schema("empty.parquet") == pq.read_schema("out.parquet")


def test_a_bad_row_is_reported_and_keeps_its_place(cli):
    table = pa.table({"text": ["Ada", None, "!refuse", "Bo"], "entities": [1, 2, 3, 4]})
    outcome = cli("resolve", written(table), *FIELD, "-o", "out.parquet")
    assert outcome.status == 1 and "in.parquet:2: " in outcome.err and ":3: the toy" in outcome.err
    found = pq.read_table("out.parquet").to_pydict()
    assert found["entities"] == [1, 2, 3, 4]
    assert [e and e[0]["name"] for e in found["anaphora_entities"]] == ["Ada", None, None, "Bo"]


def test_parquet_becomes_json_and_csv(cli):
    first, _, last = cli("resolve", written(), *FIELD).out.splitlines()
    assert '"price": 12345678901234567890.01,' in last
    assert [json.loads(first)[name] for name in ("id", "when", "blob", "kind", "vector")] == [
        *(7, "1970-01-01 00:00:00.000000001", "/w==", "a", [0.5, None])
    ]
    assert cli("resolve", "in.parquet", *FIELD, "-o", "out.csv").status == 0
    row = next(csv.DictReader(Path("out.csv").read_text().splitlines()))
    assert (row["price"], row["vector"], row["language"]) == ("1.10", "[0.5, null]", "en")


def test_json_records_become_parquet_with_the_type_that_holds_them_all(cli):
    records = [
        {"text": "Ada", "n": 1, "mixed": 1},
        {"text": "Bo", "n": None, "tags": []},
        {"text": "Cy", "n": 2.5, "tags": ["a"], "mixed": "one", "empty": {}},
    ]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, records)))
    outcome = cli("resolve", "in.jsonl", *FIELD, "-o", "out.parquet")
    found = pq.read_table("out.parquet").to_pydict()
    assert (found["n"], found["tags"]) == ([1, None, 2.5], [None, [], ["a"]])
    assert (found["mixed"], found["empty"][2]) == (["1", None, '"one"'], "{}")
    assert outcome.status == 0 and "'mixed' have no one type" in outcome.err


@pytest.mark.parametrize("command", ["resolve", "rewrite"])
def test_plain_texts_become_rows(cli, command):
    assert cli(command, write_folder({"a.txt": "Ada", "b.md": "Bo"}), "-o", "o.parquet").status == 0
    found = pq.read_table("o.parquet").to_pydict()
    assert (found["id"], found["text"]) == (["a", "b"], ["Ada", "Bo"])


def test_a_folder_of_shards_gives_the_same_tree_or_one_file(cli):
    written(pa.table({"text": ["Ada"], "n": pa.array([1], pa.int8())}), "in/y=1/a.parquet")
    written(pa.table({"city": ["Lyon"], "text": ["Bo"], "n": [300]}), "in/y=2/a.parquet")
    Path("in/_SUCCESS").touch()
    assert cli("resolve", "in", *FIELD, "-o", "out").status == 0
    assert pq.ParquetFile("out/y=2/a.parquet").read()["entities"][0][0]["name"].as_py() == "Bo"
    assert cli("resolve", "in", *FIELD, "-o", "all.parquet").status == 0
    found = pq.read_table("all.parquet").to_pydict()
    assert (found["text"], found["n"], found["city"]) == (["Ada", "Bo"], [1, 300], [None, "Lyon"])


def test_a_stopped_run_resumes(cli, toy):
    table = pa.table({"text": ["Ada", "Bo", "!unset"]})
    command = ("resolve", written(table), *FIELD, "-o", "out.parquet")
    assert cli(*command).status == 1
    toy.go()
    assert "Resuming after 2" in cli(*command).err
    assert pq.read_table("out.parquet")["language"].to_pylist() == ["en"] * 3


def test_parquet_comes_through_a_pipe(start):
    with Path(written()).open("rb") as stream:
        process = start("-", *FIELD, "-o", "out.parquet", stdin=stream)
        process.communicate(timeout=PATIENCE)
    assert pq.read_table("out.parquet")["language"].to_pylist() == ["en"] * 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("in.parquet",), "this is a Parquet file, not text. To resolve one of its columns"),
        (("in.parquet", "--text-field", "body"), "no column 'body'. Its columns are 'id', 'text'"),
        (("in.parquet", *FIELD, "--to", "parquet"), "Name one with -o"),
        (("in.parquet", *FIELD, "--to", "parquet", "-o", "o.csv"), "would hold parquet"),
        (("in.parquet", *FIELD, "-o", "."), "would replace this input"),
        (("cut.parquet", *FIELD, "-o", "o.parquet"), "cut.parquet: this cannot be read as Parquet"),
    ],
)
def test_refusals(cli, arguments, cause):
    Path("cut.parquet").write_bytes(Path(written()).read_bytes()[:-20])
    outcome = cli("resolve", *arguments)
    assert outcome.status == 1 and cause in outcome.err
    assert listing() == ["cut.parquet", "in.parquet"] or "replace" in cause
