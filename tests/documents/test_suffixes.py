"""A file holds what its suffix says, or the call is refused."""

import json
from pathlib import Path

import pytest

import anaphora
from tests.documents.making import docx, epub, paragraph, pdf, run

BEFORE = "Nadia sold the piano. She misses it."
AFTER = "Nadia sold the piano. Nadia misses the piano."
FILES = {
    "a.docx": docx(paragraph(run(f"{BEFORE} &lt;script>alert(1)&lt;/script>"))),
    "a.epub": epub({"a": f"<p>{BEFORE}</p>"}),
    "a.pdf": pdf([(72, 200, BEFORE)]),
    "a.html": f"<p>{BEFORE}</p><pre>keep it</pre>".encode(),
    "a.md": f"# Sale\n\n{BEFORE}\n".encode(),
    "a.srt": f"1\n00:00:01,000 --> 00:00:02,000\n{BEFORE}\n".encode(),
    "a.txt": BEFORE.encode(),
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in FILES.items():
        Path(name).write_bytes(content)


def rewritten(name):
    return anaphora.resolve(anaphora.read(name)[0]).rewrite()


@pytest.mark.parametrize(
    ("source", "target"),
    [
        *(("a.docx", f"b.{suffix}") for suffix in "html md epub pdf eml xlsx doc svg".split()),
        *[("a.pdf", "b.pdf"), ("a.pdf", "b.md"), ("a.epub", "b.docx"), ("a.html", "b.md")],
        *[("a.md", "b.html"), ("a.srt", "b.vtt"), ("a.txt", "b.HTML"), ("a.txt", "b.docx")],
        *[("a.txt", "b.txt.gz"), ("a.txt", "b.conllu"), ("a.txt", "b.csv")],
    ],
)
def test_a_rewrite_is_refused_under_another_kinds_suffix(cli, source, target):
    outcome = cli("rewrite", source, "-o", target)
    assert outcome.status and "would hold" in outcome.err
    with pytest.raises(anaphora.InputError, match="would hold"):
        rewritten(source).write(target)
    assert not Path(target).exists()


def test_a_pdf_is_not_replaced_by_its_text():
    with pytest.raises(anaphora.InputError, match=r"Name a \.txt file"):
        rewritten("a.pdf").write("a.pdf")
    assert Path("a.pdf").read_bytes() == FILES["a.pdf"]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("a.docx", f"{AFTER} <script>alert(1)</script>\n"),
        ("a.epub", f"{AFTER}\n"),
        ("a.pdf", f"{AFTER}\n"),
        ("a.html", f"{AFTER}\n\nkeep it\n"),
        ("a.srt", f"{AFTER}\n"),
        ("a.md", f"# Sale\n\n{AFTER}\n"),
    ],
)
def test_a_txt_file_holds_text(cli, source, text):
    assert cli("rewrite", source, "-o", "b.txt").status == 0
    rewritten(source).write("c.txt")
    assert Path("b.txt").read_text() == Path("c.txt").read_text() == text


@pytest.mark.parametrize("command", ["rewrite --to html", "resolve", "convert", "cast"])
def test_a_page_shows_a_documents_script_as_text(cli, command):
    assert cli(*command.split(), "a.docx", "-o", "b.html").status == 0
    assert "<script>alert" not in Path("b.html").read_text()


def test_a_file_read_as_it_stands_keeps_its_suffix(cli):
    assert cli("rewrite", "a.html", "--markup", "text", "-o", "b.html").status == 0
    assert Path("b.html").read_text().startswith("<p>Nadia sold the piano. Nadia")


def test_only_plain_kinds_are_joined(cli):
    assert cli("rewrite", "a.html", "a.srt", "-o", "b.txt").status == 0
    assert Path("b.txt").read_text() == f"{AFTER}\n\nkeep it\n\n{AFTER}\n"
    Path("b.srt").write_bytes(FILES["a.srt"])
    assert "cannot hold several" in cli("rewrite", "a.srt", "b.srt", "-o", "c.srt").err
    assert not Path("c.srt").exists()


@pytest.mark.parametrize(
    "command",
    [
        "resolve a.txt -o b.xlsx",
        "resolve a.txt -o b.jsonl.gz",
        "resolve a.txt --to csv -o b.tsv",
        "rewrite a.txt --to html -o b.docx",
        "rewrite a.docx --to text -o b.docx",
        "quotes a.txt -o b.html",
        "standalone a.txt -o b.csv",
        "convert key.sacr --to conllu -o b.json",
        "convert key.sacr --to json -o b.docx",
        "cast a.txt -o b.xlsx",
        "cast a.txt --to csv -o b.html",
        "score key.sacr key.sacr -o b.html",
        "score key.sacr key.sacr --json -o b.csv",
        "errors key.sacr key.sacr --to html -o b.pdf",
        "stats key.sacr -o b.xlsx",
        "agree key.sacr key.sacr -o b.csv",
        "compare key.sacr key.sacr key.sacr -o b.csv",
    ],
)
def test_every_command_keeps_the_rule(cli, command):
    anaphora.resolve(BEFORE).write("key.sacr")
    outcome = cli(*command.split())
    assert outcome.status and "would hold" in outcome.err
    assert not Path(command.split()[-1]).exists()


def test_a_result_keeps_the_rule():
    result = anaphora.resolve(BEFORE)
    for target, format in [("b.xlsx", None), ("a.docx", None), ("b.html", "json")]:
        with pytest.raises(anaphora.InputError, match="would hold json"):
            result.write(target, format)
    with pytest.raises(anaphora.InputError, match="would hold text"):
        anaphora.Resolver().read_novel("a.txt").write("b.docx")
    result.write("b.unknown")
    assert json.loads(Path("b.unknown").read_text())["text"] == BEFORE


def test_a_json_suffix_asks_for_json(cli):
    anaphora.resolve(BEFORE).write("key.sacr")
    assert cli("score", "key.sacr", "key.sacr", "-o", "b.json").status == 0
    assert isinstance(json.loads(Path("b.json").read_text()), dict)
