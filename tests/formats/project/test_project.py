import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from anaphora import formats
from anaphora.formats.project import locate, read_project, store
from anaphora.formats.project.store import Project
from anaphora.model import AnaphoraError, AnaphoraWarning, InputError
from tests.workbench.marked import OpenLayer

SAMPLE = Path(__file__).with_name("version1.db")


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(SAMPLE, tmp_path / "project.db"))


def chains(annotated):
    return {e.name: [m.text for m in e.mentions] for e in annotated.annotation}


def alter(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def test_the_sample_of_version_1_reads_as_it_was_written(path):
    (annotated,) = formats.read(path)
    document = annotated.document
    assert (document.id, document.language, formats.detect(path)) == ("visit", "en", "project")
    assert (document.sentences, document.paragraphs) == (((0, 5), (5, 9)), ((0, 1), (1, 2)))
    assert chains(annotated) == {"Zoé Marchand": ["Zoé", "She"], "Bo": ["Bo", "him"]}
    assert path.read_bytes() == SAMPLE.read_bytes()


def test_the_history_of_the_sample_can_be_undone_and_redone(path):
    with Project(path).transaction(write=True) as transaction:
        layer = transaction.layer(1)
        assert layer.labels() == ("rename an entity", "reject a mention")
        layer.redo()
        assert chains(layer.annotated())["Bo"] == ["Bo"]
        while layer.undo():
            pass
        assert chains(layer.annotated()) == {"Zoé": ["Zoé", "She", "him"], "Bo": ["Bo"]}


def test_the_first_write_upgrades_version_1_and_keeps_a_chosen_type(path):
    before = [list(read_project(path, layer)) for layer in ("key", "draft")]
    change = [["entities", [2, "Bo", 0, None, "e2"], [2, "Bo", 0, "animal", "e2"]]]
    with closing(sqlite3.connect(path)) as db, db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
        db.execute("INSERT INTO history VALUES (2, 0, 'set a type', ?)", [json.dumps(change)])
    with Project(path).transaction(write=True) as transaction:
        assert [row.id for row in transaction.layer(2).entities() if row.typed] == [2]
    assert [list(read_project(path, layer)) for layer in ("key", "draft")] == before


def test_the_sample_of_version_3_opens_with_its_history(path):
    path.write_bytes(SAMPLE.with_name("version3.db").read_bytes())
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (3,)
    assert chains(next(read_project(path))) == {"Zoé Marchand": ["Zoé", "She"], "Bo": ["Bo", "him"]}
    with Project(path).transaction(write=True) as transaction:
        assert transaction.layer(1).labels() == ("rename an entity", "reject a mention")


def zeros(annotated):
    """Each entity's zeros, by the word that each stands at."""
    text = annotated.document.text
    words = ([text[m.start :].split()[0] for m in e.mentions if not m.text] for e in annotated[1])
    return [own for own in words if own]


def test_a_project_of_release_0_1_opens_whole_with_its_zeros_at_their_verbs(path):
    path.write_bytes(SAMPLE.with_name("release-0.1.db").read_bytes())
    names = "first", "second", "adjudicated", "key", "fewer"
    with pytest.warns(AnaphoraWarning, match="no layer"):
        before = [next(read_project(path, name)) for name in names]
    assert zeros(before[3]) == [["volverá."], ["ha"]]
    assert chains(before[2])["a basket"] == ["a basket", "it", "it", "it"]
    assert "Colour=red" in formats.dumps([before[3]], "conllu")

    with Project(path, create=True).transaction(write=True) as transaction:
        layers = [transaction.layer(id) for id in range(1, 6)]
        assert [layer.annotated() for layer in layers] == before
        _, _, third, key, fewer = layers
        assert key.labels() == ("link a mention", "reject a mention")
        key.redo()
        assert [(row.start, row.status) for row in key.mentions()[1:]] == [
            (14, "linked"),
            (27, "rejected"),
        ]
        for layer in layers:
            while layer.undo():
                pass
        assert [row.start for row in key.mentions()] == [0, 14, 27]
        assert [(row.start, row.entity) for row in fewer.mentions()] == [(0, 1), (27, 1)]
        assert chains(third.annotated())["the mill"] == ["the mill", "it", "it", "it"]


def test_a_layer_is_named_after_a_colon(path, cli):
    assert locate(f"{path}:draft") == (path, "draft")
    assert locate(path.with_name("absent.db:draft")) is locate(__file__) is None
    scores = json.loads(cli("score", path, f"{path}:draft", "--json").out)
    assert scores["measures"]["muc"]["recall"] == 0.5


def test_the_only_layer_needs_no_name_and_several_are_listed(path):
    alter(path, "UPDATE layers SET name = 'final' WHERE name = 'key'")
    with pytest.raises(InputError, match=r"project\.db:LAYER, choosing from: final, draft"):
        list(read_project(path))
    alter(path, "DELETE FROM layers WHERE name = 'draft'")
    assert "Zoé Marchand" in chains(next(read_project(path)))


def test_a_document_without_the_layer_is_reported(path):
    OpenLayer(path, "[Cy|1] left.", id="other")
    with pytest.warns(AnaphoraWarning, match="no layer 'draft'.*other"):
        assert len(list(read_project(path, "draft"))) == 1


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA user_version = 9", "version 9 is too new"),
        ("PRAGMA application_id = 0", "not a workbench project"),
        ("DROP TABLE mentions", "cannot use this project"),
        ("UPDATE contents SET tokens = '['", "visit is damaged"),
        ("UPDATE mentions SET end = 99", "a mention lies outside"),
        ("UPDATE boundaries SET id = id + 99", "a sentence lies outside"),
        ("UPDATE mentions SET details = '7'", "visit is damaged"),
    ],
)
def test_a_project_that_we_cannot_read_says_why(path, statement, cause):
    alter(path, statement)
    with pytest.raises(AnaphoraError, match=cause):
        list(read_project(path))


def test_a_lock_held_by_another_program_is_named(path, cli, monkeypatch):
    monkeypatch.setattr(store, "WAIT_SECONDS", 0.01)
    project = Project(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(AnaphoraError, match="has locked"), project.transaction(write=True):
            pass
        other.execute("COMMIT")
        other.execute("BEGIN EXCLUSIVE")
        outcome = cli("stats", path)
    assert outcome.status == 1
    assert "project.db: another program has locked this project" in outcome.err
    assert cli("stats", path).status == 0


def test_a_truncated_project_says_so(path):
    path.write_bytes(SAMPLE.read_bytes()[: SAMPLE.stat().st_size // 2])
    with pytest.raises(AnaphoraError, match="cannot use this project"):
        list(read_project(path))


def test_a_process_killed_within_an_edit_leaves_the_layer_as_it_was(path):
    script = """
import os, pathlib, sys
from anaphora.formats.project.rows import EntityRow
from anaphora.formats.project.store import Project
with Project(pathlib.Path(sys.argv[1])).transaction(write=True) as transaction:
    # Larger than SQLite's cache, so that part of it reaches the file.
    transaction.layer(1).put(EntityRow(1, "x" * 5_000_000))
    os._exit(1)
"""
    subprocess.run([sys.executable, "-c", script, path], check=False, timeout=120)
    assert path.stat().st_size > SAMPLE.stat().st_size
    assert chains(next(read_project(path))) == chains(next(read_project(SAMPLE)))
