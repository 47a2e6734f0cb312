import csv
import io
import json

import pytest

TEXT = "Helen opened a bakery.\r\n\r\nShe loves her work."
REWRITTEN = "Helen opened a bakery.\r\n\r\nHelen loves her work."
CHUNKS = ["Helen opened a bakery.\r\n\r\n", "Helen loves her work."]


@pytest.fixture
def story(tmp_path):
    path = tmp_path / "story.txt"
    path.write_bytes(TEXT.encode())
    return path


def test_only_the_pronouns_change(cli, story):
    outcome = cli("rewrite", story)
    assert (outcome.status, outcome.out, outcome.err) == (0, REWRITTEN, "")
    assert cli("rewrite", story, "--every").out.endswith("Helen loves Helen's work.")
    assert cli("rewrite", story, "--style", "brackets").out.endswith("loves her [Helen] work.")


def test_an_empty_text_stays_empty(cli, story):
    story.write_bytes(b"")
    outcome = cli("rewrite", story)
    assert (outcome.status, outcome.out) == (0, "")


@pytest.mark.parametrize("chunks", ["paragraphs", "0,26", "26"])
def test_json_has_edits_and_chunks(cli, story, chunks):
    record = json.loads(cli("rewrite", story, "--chunks", chunks, "--to", "json").out)
    assert (record["format_version"], record["id"], record["text"]) == (1, "story", TEXT)
    assert record["rewritten_chunks"] == CHUNKS
    (edit,) = record["edits"]
    assert (edit["start"], edit["end"], edit["new_end"], edit["source"]) == (26, 29, 31, [0, 5])


def test_records_keep_their_fields_and_a_bad_one_does_not_stop_the_run(cli, tmp_path):
    path = tmp_path / "records.jsonl"
    records = [{"body": TEXT, "chunks": [999]}, {"n": 2, "body": TEXT, "chunks": [26]}]
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    outcome = cli("rewrite", path, "--text-field", "body", "--chunks-field", "chunks")
    assert outcome.status == 1
    assert "records.jsonl:1: the chunk boundary 999" in outcome.err
    record = json.loads(outcome.out.splitlines()[-1])
    assert record.items() >= records[1].items()
    assert record["rewritten_chunks"] == CHUNKS


def test_a_table_gains_columns(cli, tmp_path):
    path = tmp_path / "records.csv"
    path.write_text("n,body\n7,Tom left. He ran.\n")
    (row,) = csv.DictReader(io.StringIO(cli("rewrite", path, "--text-field", "body").out))
    assert (row["n"], row["rewritten"]) == ("7", "Tom left. Tom ran.")


@pytest.mark.parametrize(
    "options",
    ["--style bold", "--min-confidence 60", "--chunks lines", "--chunks-field c", "--to conll"],
)
def test_a_bad_option_gets_one_line(cli, story, options):
    outcome = cli("rewrite", story, *options.split())
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
