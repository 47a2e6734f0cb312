import pytest

from labels import marked
from labels.texts import LabelError, write_lines

RAW = "Anfang. Ida rief ihren Hund. Er kam."
MARKED = "# hund\n[Ida|1p!] rief [[ihren|1] Hund|2n]. [Er|2] kam.\n\n# neu\n[Beide|p] ruhen.\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(marked, "FOLDER", tmp_path)
    monkeypatch.setattr(marked, "_raw", lambda: {"hund": RAW})
    return tmp_path


def stored(folder, text):
    (folder / "in.txt").write_text(text)
    write_lines(folder / "marked/de-a.jsonl", marked.parse(folder / "in.txt"))
    return {d.id: a for split in ("train", "dev") for d, a in marked.load("de", split)}


def test_marks_become_entities_and_raw_text_is_not_kept(folder):
    found = stored(folder, MARKED)
    assert [(e.type, [(m.text, m.form) for m in e.mentions]) for e in found["hund"]] == [
        ("person", [("Ida", "name"), ("ihren", None)]),
        ("animal", [("ihren Hund", "nominal"), ("Er", None)]),
    ]
    assert found["neu"].entities[0].mentions[0].form == "pronoun"
    kept = (folder / "marked/de-a.jsonl").read_text()
    assert "Beide ruhen." in kept
    assert "Ida" not in kept


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("# neu\n[Ida|1p! rief.\n", "does not fit"),
        ("# neu\n[Ida|q] rief.\n", "does not fit"),
        ("# neu\n[[Ida|p] rief.\n", "is not closed"),
        ("# hund\n[Ida|p] rief eine Katze.\n", "after 'Ida rief '"),
    ],
)
def test_a_faulty_text_is_named(folder, text, fault):
    with pytest.raises(LabelError, match=fault):
        stored(folder, text)


def test_a_changed_raw_text_is_refused(folder, monkeypatch):
    stored(folder, MARKED)
    monkeypatch.setattr(marked, "_raw", lambda: {"hund": f"Neu. {RAW}"})
    with pytest.raises(LabelError, match="lacks the text of hund"):
        [*marked.load("de", "train"), *marked.load("de", "dev")]
