import runpy
import sys
from pathlib import Path

from pyarrow import csv, parquet

EXAMPLE = Path(__file__).parents[2] / "examples" / "graphrag"


def test_nodes_and_edges_are_merged(tmp_path, monkeypatch):
    for name in ("entities", "relationships"):
        table = csv.read_csv(EXAMPLE / f"{name}.csv")
        units = [[[f"unit {number % 2}"] for number in range(len(table))]]
        parquet.write_table(
            table.append_column("text_unit_ids", units), tmp_path / f"{name}.parquet"
        )
    monkeypatch.setattr(sys, "argv", ["merge.py", str(tmp_path), str(tmp_path / "out")])
    runpy.run_path(str(EXAMPLE / "merge.py"), run_name="__main__")
    nodes = parquet.read_table(tmp_path / "out" / "entities.parquet").to_pylist()
    edges = parquet.read_table(tmp_path / "out" / "relationships.parquet").to_pylist()
    assert [(node["title"], node["frequency"], node["degree"]) for node in nodes] == [
        ("NORVIK CORPORATION", 6, 2),
        ("INGRID SOLBERG", 3, 1),
        ("KIRUNA", 2, 1),
    ]
    assert [(edge["source"], edge["target"], edge["weight"]) for edge in edges] == [
        ("INGRID SOLBERG", "NORVIK CORPORATION", 13),
        ("NORVIK CORPORATION", "KIRUNA", 11),
    ]
    assert nodes[0]["text_unit_ids"] == ["unit 0", "unit 1"]


def test_a_blank_title_and_a_very_long_description_stop_nothing():
    rows = [("NORVIK CORP.", "A miner. " * 20_000), (None, None), ("NORVIK CORPORATION", None)]
    nodes = [{"title": title, "description": text, "type": None} for title, text in rows]
    merged, _ = runpy.run_path(str(EXAMPLE / "merge.py"))["merge"](nodes, [])
    assert [node["title"] for node in merged] == ["NORVIK CORPORATION", None]
