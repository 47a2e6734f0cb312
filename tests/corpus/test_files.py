import json
import os
from pathlib import Path

import pytest

from anaphora import formats
from anaphora.formats.writer import as_writer
from anaphora.report import writer_for
from tests.corpus.running import PATIENCE
from tests.corpus.samples import FIELD, ids, listing, objects, write_folder

pytestmark = pytest.mark.usefixtures("toy")

TEXTS = {"b.txt": "Bo saw Bo.", "a.txt": "Ada met Bo and Ada.", "sub/a.txt": "Cy and Cy left."}


def spans(annotated):
    return [[m.text for m in entity.mentions] for entity in annotated.annotation]


def test_inputs_come_out_in_order_with_their_singletons(cli):
    Path("z.txt").write_text("Zed ran.")
    outcome = cli("resolve", "z.txt", write_folder(TEXTS), "--to", "json")
    assert (outcome.status, ids(outcome.out)) == (0, ["z", "a", "b", "sub/a"])
    assert [e["name"] for e in objects(outcome.out)[1]["entities"]] == ["Ada", "Bo"]
    assert "4 of 4 documents" in outcome.err


@pytest.mark.parametrize(
    ("name", "format"),
    [("o.conllu", "conllu"), ("o.conll", "conll"), ("o.jsonl", "json"), ("results", "json")],
)
def test_the_suffix_of_the_output_tells_the_format(cli, name, format):
    assert cli("resolve", write_folder(TEXTS), "-o", name).status == 0
    assert formats.detect(name) == format
    assert [spans(d) for d in formats.read(name)][:2] == [[["Ada"] * 2, ["Bo"]], [["Bo"] * 2]]
    assert listing() == sorted([name, "texts"])


@pytest.mark.parametrize("format", ["json", "conllu", "muc", "html", "csv"])
def test_a_file_holds_what_standard_output_shows(cli, format):
    shown = cli("resolve", write_folder(TEXTS), "--to", format).out
    cli("resolve", "texts", "--to", format, "-o", f"new/out.{format}")
    assert Path(f"new/out.{format}").read_bytes().decode() == shown
    _, _, head, tail, _ = as_writer(writer_for(format))
    assert shown.startswith(head) and shown.endswith(tail)
    assert not head or shown.count(head) == 1


@pytest.mark.parametrize(
    ("format", "name"), [("sacr", "out"), ("brat", "out"), ("tei", "out"), ("json", "out/")]
)
def test_a_folder_gets_a_file_for_each_document_and_ids_survive(cli, format, name):
    assert cli("resolve", write_folder(TEXTS), "--to", format, "-o", name).status == 0
    found = {d.document.id: spans(d) for d in formats.read("out")}
    assert found == {"a": [["Ada"] * 2, ["Bo"]], "b": [["Bo"] * 2], "sub/a": [["Cy"] * 2]}
    assert listing() == ["out", "texts"]


def test_several_documents_of_a_one_document_format_need_a_folder(cli, toy):
    outcome = cli("resolve", write_folder(TEXTS), "--to", "sacr")
    assert (outcome.status, outcome.out, toy["resolved"]) == (1, "", [])
    assert "Name a folder with -o" in outcome.err


def test_a_brat_file_is_written_beside_its_text(cli):
    Path("a.txt").write_text("Ada met Ada.")
    assert cli("resolve", "a.txt", "-o", "a.ann").status == 0
    assert [spans(d) for d in formats.read("a.ann")] == [[["Ada", "Ada"]]]


def test_documents_of_one_name_do_not_share_a_file(cli):
    write_folder(TEXTS)
    outcome = cli("resolve", "texts/a.txt", "texts/sub/a.txt", "-o", "out/")
    assert listing("out") == ["a-2.json", "a.json"]
    assert "a-2" in outcome.err


def test_documents_of_one_name_are_told_apart_in_one_file(cli):
    outcome = cli("resolve", write_folder({"a.txt": "Ada", "a.md": "Bo"}), "-o", "out.conll")
    assert [d.document.id for d in formats.read("out.conll")] == ["a", "a-2"]
    assert "a-2" in outcome.err


@pytest.mark.parametrize(
    "command",
    ["resolve --to json", "rewrite", "convert --to json", "validate", "stats --per-document"],
)
def test_an_unreadable_subfolder_is_reported_and_the_rest_is_done(cli, monkeypatch, command):
    texts = dict.fromkeys(("a/locked/b.sacr", "zebra.sacr"), '{a:x="1" Ada} met zebra.')
    folder, listdir = write_folder(texts), os.listdir

    def refusing(path):
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied")
        return listdir(path)

    # Mocked, as permissions do not bind root.
    monkeypatch.setattr(os, "listdir", refusing)
    outcome = cli(*command.split(), folder)
    assert outcome.status == 1 and "zebra" in outcome.out
    assert "locked: cannot read this (Permission denied)" in outcome.err


@pytest.mark.parametrize("command", ["resolve", "rewrite", "convert --to sacr"])
def test_the_encoding_can_be_named(cli, command):
    Path("mac.sacr").write_bytes('{a:x="1" Zoé} rit.'.encode("mac-roman"))
    outcome = cli(*command.split(), "mac.sacr", "--encoding", "mac-roman")
    assert outcome.status == 0 and "Zoé" in outcome.out
    assert "not valid UTF-8" in cli(*command.split(), "mac.sacr", "--encoding", "utf8").err


@pytest.mark.parametrize(
    "name",
    "resolve rewrite cast explain score compare errors agree stats tune ablate validate".split(),
)
def test_every_command_that_reads_text_checks_the_encoding(cli, name):
    assert "unknown encoding 'klingon'" in cli(name, "--encoding", "klingon").err


def test_bad_documents_are_reported_and_the_rest_are_resolved(cli):
    texts = {"1.txt": "Ada", "2.png": b"\x89PNG\0\0\0\1", "3.txt": "!refuse", "4.txt": "!fault"}
    texts["5.jsonl"] = '{"id": "x", "text": "", "entities": []}\n{oops\n{"text":"", "entities":[]}'
    outcome = cli("resolve", "absent.txt", write_folder(texts), "-o", "out.jsonl")
    assert (outcome.status, ids(Path("out.jsonl").read_text())) == (1, ["1", "x", "5-3"])
    *errors, summary = outcome.err.splitlines()
    places = ["absent.txt", "texts/2.png", "texts/3.txt", "texts/4.txt", "texts/5.jsonl:2"]
    assert [line.split(": ")[1] for line in errors] == places
    assert "3 of 8" in summary and "5 failed" in summary


def test_a_run_that_wholly_fails_leaves_the_old_output(cli):
    Path("out.json").write_text("old")
    assert cli("resolve", "absent.txt", "-o", "out.json").status == 1
    assert (listing(), Path("out.json").read_text()) == (["out.json"], "old")


@pytest.mark.parametrize("output", ["texts/a.txt", "texts"])
def test_an_input_is_never_replaced(cli, output):
    write_folder(TEXTS)
    outcome = cli("resolve", "texts/a.txt", "--to", "text", "-o", output)
    assert outcome.status == 1 and "would replace this input" in outcome.err
    assert Path("texts/a.txt").read_text() == TEXTS["a.txt"]


def test_an_output_among_the_inputs_is_not_read_the_next_time(cli):
    for _ in range(2):
        assert cli("resolve", write_folder(TEXTS), "-o", "texts/out.jsonl").status == 0
        assert ids(Path("texts/out.jsonl").read_text()) == ["a", "b", "sub/a"]


def test_a_replaced_output_keeps_its_permissions_and_links(cli):
    Path("real.jsonl").touch(0o600)
    Path("link.jsonl").symlink_to("real.jsonl")
    cli("resolve", write_folder(TEXTS), "-o", "link.jsonl")
    assert Path("link.jsonl").is_symlink() and len(ids(Path("real.jsonl").read_text())) == 3
    assert os.stat("real.jsonl").st_mode & 0o777 == 0o600


def test_standard_input_and_a_device_as_output(start):
    process = start("-", "--to", "json", "-o", "/dev/stdout", stdin=-1)
    out, err = process.communicate("Ada met Ada.", PATIENCE)
    assert (process.returncode, ids(out), err) == (0, ["stdin"], "")


CONLL = """#begin document (d); part 000
d\t0\t0\tAda\tNNP\t-
d\t0\t1\tsaw\tVBD\t(7)
d\t0\t2\tAda\tNNP\t-

#end document
"""


def test_annotation_is_ignored_unless_its_mentions_are_given(cli):
    Path("d.conll").write_text(CONLL)
    rows = [row.split("\t") for row in cli("resolve", "d.conll", "--to", "conll").out.split("\n")]
    assert [row[:-1] for row in rows[1:4]] == [r.split("\t")[:-1] for r in CONLL.split("\n")[1:4]]
    assert rows[1][-1] == rows[3][-1] != rows[2][-1] == "-"
    (given,) = objects(cli("resolve", "d.conll", "--given-mentions", "--to", "json").out)
    assert [entity["name"] for entity in given["entities"]] == ["saw"]


def test_plain_text_has_no_mentions_to_give(cli):
    outcome = cli("resolve", write_folder({"a.txt": "Ada ran."}), "--given-mentions")
    assert outcome.status == 1 and "a.txt: plain text marks no mentions" in outcome.err


def test_the_input_format_can_be_forced(cli):
    Path("d.conll").write_text(CONLL)
    (document,) = objects(cli("resolve", "d.conll", "--from", "text", "--to", "json").out)
    assert document["text"] == CONLL


def test_a_list_of_characters_reaches_the_engine(cli):
    Path("cast.txt").write_text("Ada (female): Addie\n")
    command = ("resolve", write_folder({"a.txt": "Ada, or Addie."}), "--characters", "cast.txt")
    assert "[Ada]₁, or [Addie]₁." in cli(*command).out


@pytest.mark.parametrize(
    ("command", "suffix"),
    [("rewrite", "txt"), ("resolve --to json", "json"), ("convert --strict --to sacr", "sacr")],
)
def test_a_folder_keeps_its_tree_and_says_what_was_skipped(cli, command, suffix):
    others = {"README": "Read me.", "sub/.draft.txt": "Bo", ".DS_Store": "", ".git/HEAD": ""}
    outcome = cli(*command.split(), write_folder(TEXTS | others), "-o", "out/")
    written = sorted(path.as_posix() for path in Path("out").rglob("*.*"))
    assert (outcome.status, written) == (0, [f"out/{n}.{suffix}" for n in ("a", "b", "sub/a")])
    assert outcome.err.count("texts: skipped README, sub/.draft.txt. ") == 1


@pytest.mark.parametrize("id", ["../up", "/root", "a//b", "a/./b", "a/..\\b", "a/" * 600 + "b"])
@pytest.mark.parametrize("to", ["text", "json"])
def test_no_id_leads_out_of_the_folder(cli, id, to):
    Path("in.jsonl").write_text(json.dumps({"id": id, "text": "Ada"}))
    assert cli("resolve", "in.jsonl", *FIELD, "--to", to, "-o", "out/").status == 0
    assert listing() == ["in.jsonl", "out"] and sum(map(Path.is_file, Path("out").rglob("*"))) == 1
