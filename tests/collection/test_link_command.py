import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pyarrow
import pytest
from pyarrow import parquet

import anaphora
from anaphora.corpus import indexing
from anaphora.corpus.job import Job
from tests.corpus.dask_cluster import loopback_cluster

ARTICLES = Path(__file__).parents[2] / "examples" / "articles"


@pytest.fixture(autouse=True)
def articles(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copytree(ARTICLES, "articles"))


@pytest.fixture
def resolved(monkeypatch):
    """The ids of the documents that are resolved, in order."""
    ids, call = [], Job.__call__

    def spy(job, task):
        if not isinstance(task, anaphora.InputError):
            ids.append(task.annotated.document.id)
        return call(job, task)

    monkeypatch.setattr(Job, "__call__", spy)
    return ids


def documents(name="Norvik"):
    with anaphora.Index("n.db") as index:
        return index.find(name)[0].documents


def write_rows(*texts):
    Path("t.jsonl").write_text("".join(json.dumps({"body": text}) + "\n" for text in texts))


def test_the_table_and_nothing_stored(cli):
    outcome = cli("link", "articles")
    assert outcome.status == 0 and "Norvik Corporation" in outcome.out.splitlines()[1]
    assert cli("link", "articles", "-o", "e.csv").status == 0
    assert sorted(os.listdir()) == ["articles", "e.csv"]


def test_a_later_run_reads_only_what_has_changed(cli, articles, resolved):
    first = json.loads(
        cli("link", "articles", "--index", "n.db", "--to", "json").out.split("\n")[0]
    )
    resolved.clear()
    (articles / "shares.txt").unlink()
    (articles / "mine.txt").rename(articles / "closure.txt")
    (articles / "goal.txt").write_text("Norvik Corporation sponsors Leeds United.")
    (articles / "injury.txt").write_text("Norvik Corporation pays for the doctors.")
    outcome = cli("link", "articles", "--index", "n.db")
    assert resolved == ["goal", "injury"]
    assert "2 documents read, 3 unchanged, 1 forgotten" in outcome.err
    assert documents(first["id"]) == ("closure", "goal", "injury", "strike")
    cli("link", "articles", "--index", "n.db", "--types", "person")
    assert len(resolved) == 7


def test_other_inputs_and_missing_folders_forget_nothing(cli, articles, resolved):
    cli("link", "articles", "--index", "n.db")
    Path("mine.txt").write_text("Norvik Corporation has another mine.")
    cli("link", "mine.txt", "--index", "n.db")
    assert documents() == ("mine", "mine.txt", "shares", "strike")
    articles.rename("moved")
    assert cli("link", "articles", "--index", "n.db").status == 1
    assert cli("link", "moved", "--index", "n.db").status == 0
    assert (len(resolved), len(documents())) == (6, 4)


def test_rows_that_shift_are_not_read_again(cli, resolved):
    rows = ["Norvik Corporation rose.", "Halden Ltd fell.", "Norvik Corporation closed."]
    arguments = "link", "t.jsonl", "--text-field", "body", "--index", "n.db"
    write_rows(*rows)
    cli(*arguments)
    write_rows("Ada Roe left.", rows[0], rows[2])
    cli(*arguments)
    assert resolved[3:] == ["t-1"] and documents() == ("t-2", "t-3")
    assert cli("link", "--index", "n.db", "--explain", "Halden").status == 1


def test_a_faulty_document_spoils_no_other(cli, articles):
    (articles / "broken.docx").write_bytes(b"no archive")
    for _ in range(2):
        outcome = cli("link", "articles", "--index", "articles/n.db")
        assert outcome.status == 1 and "Norvik" in outcome.out
        assert outcome.err.count("error:") == 1 and "broken.docx" in outcome.err


def test_offsets_count_in_the_markup(cli):
    source = "<h1>News</h1><p>Shares in <b>Norvik Corporation</b> fell.</p>"
    Path("a.html").write_text(source)
    lines = map(json.loads, cli("link", "a.html", "--to", "json").out.splitlines())
    (mention,) = next(line for line in lines if "Norvik" in line["name"])["mentions"]
    assert source[mention["start"] : mention["end"]] == mention["text"] == "Norvik Corporation"


def test_an_interrupted_run_resumes_without_an_index(cli, resolved, monkeypatch):
    render = indexing.Recorded.render

    def stop(product, result, task):
        if len(resolved) == 3:
            raise KeyboardInterrupt
        return render(product, result, task)

    monkeypatch.setattr(indexing.Recorded, "render", stop)
    assert cli("link", "articles", "-o", "e.json").status == 130
    assert cli("link", "articles", "-o", "e.json").status == 0
    assert resolved[3:] == ["mine", "shares", "strike"]
    assert Path("e.json").read_text() == cli("link", "articles", "--to", "json").out


def test_a_kill_while_writing_leaves_the_last_state(cli):
    cli("link", "articles", "--index", "n.db")
    program = (
        "import os, anaphora; from anaphora.collection import relinking\n"
        "relinking.save = lambda *_: os._exit(9)\n"
        "index = anaphora.Index('n.db'); index._db.execute('PRAGMA cache_size = 1')\n"
        "index.remove(index.documents)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 9
    assert Path("n.db-journal").exists()
    assert documents() == ("mine", "shares", "strike")


def test_explain_and_the_users_file(cli):
    names = Path(__file__).parents[1] / "samples" / "names-1.toml"
    cli("link", "articles", "--index", "n.db", "--names", names)
    explained = cli("link", "articles", "--index", "n.db", "--explain", "stockholm").out
    assert explained.startswith("Kiruna (place, ") and "your list says" in explained
    assert "same name" in cli("link", "--index", "n.db", "--explain", "Norvik").out
    with closing(sqlite3.connect("n.db")) as connection:
        query = "SELECT text FROM mentions JOIN entities ON id = entity WHERE name = 'Kiruna'"
        assert {text for (text,) in connection.execute(query)} == {"Kiruna", "Stockholm"}


def test_workers_and_a_cluster_give_the_same(cli):
    command = "link", "articles", "--to", "json"
    alone = cli(*command).out
    assert cli(*command, "-j", 2).out == alone
    with loopback_cluster(workers=1) as cluster:
        assert cli(*command, "--scheduler", cluster.address).out == alone


def test_parquet_rows_are_documents(cli):
    rows = {"id": [7, 9], "body": ["Norvik Corporation rose.", "Norvik Corporation fell."]}
    parquet.write_table(pyarrow.table(rows), "t.parquet")
    assert cli("link", "t.parquet", "--text-field", "body", "-o", "e.parquet").status == 0
    (entity,) = parquet.read_table("e.parquet").to_pylist()
    assert [mention["document"] for mention in entity["mentions"]] == ["7", "9"]


@pytest.mark.parametrize(
    "arguments, names, cause",
    [
        ("", "", "nothing to link"),
        ("--index none.db", "", "no such index"),
        ("articles --to xml", "", "unknown output format"),
        ("articles --index a -o a", "", "would replace the index"),
        ("articles --index articles/mine.txt", "", "not an index"),
        ("articles -o articles/mine.txt", "", "would replace this input"),
        ("articles -o e.xlsx", "", "xlsx"),
        ("articles -o out/", "", "one file"),
        ("articles --names n.toml", "same = [", "n.toml: this is not TOML"),
        ("articles --names n.toml", 'same = ["A", "B"]', "lists of two or more names"),
        ("articles --names n.toml", "alike = []", "unknown key 'alike'"),
        ("articles --names n.toml", "format_version = 2", "too new"),
    ],
)
def test_refusals(cli, arguments, names, cause):
    Path("n.toml").write_text(names)
    outcome = cli("link", *arguments.split())
    assert outcome.status == 1 and cause in outcome.err
    assert sorted(os.listdir()) == ["articles", "n.toml"]
