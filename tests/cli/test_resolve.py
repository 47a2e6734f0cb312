"""`anaphora resolve` with real engines, on files as people save them."""

import json
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from anaphora.analysis.pipelines import DEFAULT_PIPELINES, pipeline_path
from anaphora.model import SetupError

TEXTS = {
    "en": "Renée Walsh opened the café at dawn. She didn't wait for her\n"
    "brother, because he was always late.\n\n"
    "\"I can't find the keys,\" said José. He'd left them in Renée's car.\n",
    "fr": "Hélène Marchal a ouvert la crêperie à l'aube. Elle n'attendait pas son\n"
    "frère, parce qu'il était toujours en retard.\n\n"
    "\"J'ai perdu les clés\", dit André. Il les avait laissées près d'Hélène.\n",
}
ENGINES = ["activation", "learned"]


def variants(text):
    """By name, a way of typing the text and the encoding that it is saved in."""
    curly = text.replace("'", "’").replace('\n"', "\n“").replace('"', "”")
    return {
        "plain": (text, "utf-8"),
        "mark": (text, "utf-8-sig"),
        "utf16": (text, "utf-16"),
        "utf16be": (f"\ufeff{text}", "utf-16-be"),
        "cp1252": (curly, "cp1252"),
        "crlf": (text.replace("\n", "\r\n"), "utf-8"),
        "unended": (text.rstrip(), "utf-8"),
        "blanks": (text.replace("\n", " \t\n") + "\n\n", "utf-8"),
        "curly": (curly, "utf-8"),
        "combining": (unicodedata.normalize("NFD", text), "utf-8"),
        "emoji": (text.replace(". ", ". 🙂 ", 1).replace("\n\n", " 👩🏽‍🍳\n\n"), "utf-8"),
        "all": (unicodedata.normalize("NFD", f"🌅 {curly}").replace("\n", "\r\n"), "utf-16"),
    }


def entities(document):
    """Each mention by its letters and by how many stand before it, which no variant changes."""

    def letters(text):
        return "".join(filter(str.isalpha, unicodedata.normalize("NFC", text)))

    text = document["text"]
    return [
        [(len(letters(text[: m["start"]])), letters(m["text"])) for m in entity["mentions"]]
        for entity in document["entities"]
    ]


@pytest.fixture(params=ENGINES)
def engine(request):
    try:
        if request.param == "activation":
            for name in DEFAULT_PIPELINES.values():
                pipeline_path(name)
    except SetupError as error:
        pytest.skip(str(error))
    return request.param


@pytest.mark.parametrize("language", TEXTS)
def test_every_way_of_saving_a_text_gives_the_same_entities(cli, tmp_path, engine, language):
    saved = variants(TEXTS[language])
    for name, (text, encoding) in saved.items():
        (tmp_path / f"{name}.txt").write_bytes(text.encode(encoding))
    outcome = cli("resolve", tmp_path, "--engine", engine, "--to", "json")
    assert outcome.status == 0 and "warning" not in outcome.err
    found = {d["id"]: d for d in map(json.loads, outcome.out.splitlines())}
    for name, (text, _) in saved.items():
        text = text.removeprefix("\ufeff")
        assert (found[name]["text"], found[name]["language"]) == (text, language)
        for mention in (m for entity in found[name]["entities"] for m in entity["mentions"]):
            assert text[mention["start"] : mention["end"]] == mention["text"]
            assert not unicodedata.combining(text[mention["end"]])
    expected = entities(found["plain"])
    assert {name: entities(found[name]) for name in saved} == dict.fromkeys(saved, expected)
    assert expected[0][0][1] in ("RenéeWalsh", "HélèneMarchal") and len(expected[0]) > 1


def test_empty_text_has_no_entities(cli, tmp_path, engine):
    for number, content in enumerate([b"", b" \r\n\n", b"\xef\xbb\xbf", b"\xff\xfe"]):
        (tmp_path / f"{number}.txt").write_bytes(content)
    outcome = cli("resolve", tmp_path, "--engine", engine, "--to", "json")
    assert outcome.status == 0
    assert [json.loads(line)["entities"] for line in outcome.out.splitlines()] == [[]] * 4
    outcome = cli("resolve", tmp_path / "0.txt", "--engine", engine)
    assert (outcome.status, outcome.out, outcome.err) == (0, "0 (en): no entities\n", "")


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("absent.txt", ["absent.txt", "no such file"]),
        ("image.png", ["image.png", "binary"]),
        ("empty", ["empty", "no file"]),
        ("a.txt --engine lerned", ["'lerned'", "mean 'learned'", "activation"]),
        ("a.txt --lang de", ["only English, Spanish and French", "For German.*--model large"]),
        ("a.txt --scheme muc", ["'muc'", "ontonotes"]),
        ("a.txt --preset best", ["'best'", "default"]),
        ("a.txt --to xls", ["'xls'", "conllu"]),
        ("a.txt --from xls", ["'xls'", "conllu"]),
        ("a.txt --set colour=red", ["'colour'"]),
        ("a.txt --config absent.toml", ["absent.toml", "no such file"]),
        ("a.txt --characters absent.csv", ["character|absent.csv"]),
        ("a.txt --jobs 0", ["--jobs", "from 1"]),
        ("a.txt --jobs many", ["--jobs", "integer"]),
        ("a.txt --colour", ["--colour"]),
        ("a.txt -o a.txt/out.json", ["a.txt/out.json", "cannot write"]),
    ],
)
def test_a_mistake_gets_one_clear_line(cli, tmp_path, monkeypatch, engine, arguments, words):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text("Ada left.")
    Path("image.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    Path("empty").mkdir()
    outcome = cli("resolve", "--engine", engine, *arguments.split())
    assert outcome.status in (1, 2)
    assert (outcome.out, outcome.err.count("\n")) == ("", 1) and outcome.err.startswith("error: ")
    for word in words:
        assert re.search(word, outcome.err)


def test_the_commands_that_run_no_engine_start_without_numpy():
    script = "import sys; from anaphora.cli import convert, score, stats; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=120)
    assert "anaphora.cli.score" in loaded.split() and "numpy" not in loaded.split()


def test_the_command_starts_without_heavy_libraries(tmp_path):
    script = (
        "import sys; from anaphora.cli.main import main; main(['resolve', 'absent.txt']);"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, text=True, timeout=120
    )
    heavy = {"spacy", "scipy", "rich", "distributed", "multiprocessing", "torch"}
    assert "anaphora.cli.resolve" in loaded.split() and not heavy & set(loaded.split())
