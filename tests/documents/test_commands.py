import codecs
import json
import pickle

import pytest

import anaphora
from anaphora.text.tokens import tokenise
from tests.documents.making import docx, epub, paragraph, pdf, run

BEFORE, AFTER = (
    "Nadia sold the piano. She misses it.",
    "Nadia sold the piano. Nadia misses the piano.",
)
PAGE = "Nadia sold [the piano](https://example.com). **She** misses it.\n\n    keep it\n"
REWRITTEN = PAGE.replace("She", "Nadia").replace("misses it", "misses the piano")
FILES = {
    "a.docx": docx(paragraph(run(BEFORE))),
    "b.epub": epub({"a": f"<p>{BEFORE}</p>"}),
    "c.pdf": pdf([(72, 200, BEFORE)]),
}


@pytest.fixture
def folder(tmp_path):
    files = {**FILES, "guide/one page.md": PAGE.encode(), "README.md": b"Hi.", "logo.png": b"\0"}
    for name, content in files.items():
        (tmp_path / "in" / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / "in" / name).write_bytes(content)
    return tmp_path / "in"


def test_offsets_count_in_the_source():
    result = anaphora.resolve(PAGE, markup="markdown", explain=True)
    assert result.text == PAGE
    mentions = [m for entity in result.chains for m in entity.mentions]
    assert [PAGE[m.start : m.end] for m in mentions] == ["Nadia", "She", "the piano", "it"]
    assert {decision.mention for decision in result.decisions} == set(mentions)
    rewritten = result.rewrite(chunks=[0, PAGE.index("**She")])
    assert rewritten == REWRITTEN == "".join(rewritten.chunks)
    assert [PAGE[slice(*edit.source)] for edit in rewritten.edits] == ["Nadia", "the piano"]


def test_given_spans_count_in_the_source():
    resolver, at = anaphora.Resolver(language="en"), PAGE.index("She")
    result = resolver.resolve(PAGE, markup="md", mentions=[(0, 5), (at, at + 3)])
    assert [[m.text for m in e.mentions] for e in result.entities] == [["Nadia", "She"]]
    with pytest.raises(anaphora.InputError, match="covers no prose"):
        resolver.resolve(PAGE, markup="md", mentions=[(len(PAGE) - 3, len(PAGE) - 1)])


def test_a_stored_result_keeps_its_markup(tmp_path):
    anaphora.resolve(PAGE, markup="markdown").write(tmp_path / "a.json")
    (stored,) = anaphora.read(tmp_path / "a.json")
    assert stored.rewrite(min_confidence=0) == anaphora.resolve(stored).rewrite() == REWRITTEN


def test_python_writes_the_same_kind(tmp_path):
    rewritten = anaphora.resolve(FILES["a.docx"], markup="docx").rewrite()
    pickle.loads(pickle.dumps(rewritten)).write(tmp_path / "out.docx")
    assert anaphora.read(tmp_path / "out.docx")[0].text == rewritten == AFTER + "\n"
    with pytest.raises(anaphora.InputError, match="cannot be read as docx"):
        anaphora.resolve("Words", markup="docx")


def test_a_folder_comes_back_as_it_was_laid_out(cli, folder, tmp_path):
    outcome = cli("rewrite", folder, "-o", out := tmp_path / "out")
    assert outcome.status == 0 and "1 of its files" in outcome.err
    names = sorted(p.relative_to(out).as_posix() for p in out.rglob("*.*"))
    assert names == ["README.md", "a.docx", "b.epub", "c.txt", "guide/one page.md"]
    texts = [anaphora.read(out / name)[0].text for name in names[1:]]
    assert texts == [AFTER + "\n"] * 3 + [REWRITTEN]


def test_an_archive_is_written_only_as_its_own_kind(cli, folder, tmp_path):
    assert cli("rewrite", folder / "a.docx").out == AFTER + "\n"
    assert cli("rewrite", folder / "a.docx", "-o", tmp_path / "out.docx").status == 0
    assert anaphora.read(tmp_path / "out.docx")[0].text == AFTER + "\n"
    for source, target in [("b.epub", "x.docx"), ("c.pdf", "x.pdf")]:
        assert cli("rewrite", folder / source, "-o", tmp_path / target).status != 0
        assert not (tmp_path / target).exists()


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be"), (b"", "cp1252")],
)
def test_a_text_keeps_its_encoding(cli, tmp_path, mark, encoding):
    def saved(text):
        return mark + (text + "    café\n").replace("\n", "\r\n").encode(encoding)

    (tmp_path / "page").write_bytes(saved(PAGE))
    cli("rewrite", tmp_path / "page", "--markup", "markdown", "-o", tmp_path / "out.md")
    assert (tmp_path / "out.md").read_bytes() == saved(REWRITTEN)


def test_json_gives_the_page(cli, folder):
    record = json.loads(cli("resolve", folder / "c.pdf", "--to", "json").out)
    assert record["entities"][0]["mentions"][1].items() >= {"text": "She", "page": 1}.items()
    assert "1:48 " in cli("explain", folder / "guide/one page.md", "--mention", "she").out


def test_the_field_of_a_record_may_hold_markup(cli, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"body": PAGE}))
    outcome = cli("rewrite", tmp_path / "a.jsonl", "--text-field", "body", "--markup", "md")
    assert json.loads(outcome.out)["rewritten"] == REWRITTEN


def test_a_chunk_begins_with_the_marks_of_its_line(cli, tmp_path):
    (tmp_path / "a.md").write_text("Hello.\n\n## Two\n\n- Three\n")
    outcome = cli("rewrite", tmp_path / "a.md", "--chunks", "paragraphs", "--to", "json")
    assert json.loads(outcome.out)["rewritten_chunks"] == ["Hello.\n\n", "## Two\n\n", "- Three\n"]


def test_markup_text_reads_a_file_as_it_stands(cli, folder):
    outcome = cli("explain", folder / "guide/one page.md", "--markup", "text", "--mention", "it")
    assert outcome.out.count('"it" ') >= 2


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("Set max_retries, or call os.flush().", "Set|max_retries|,|or|call|os.flush()|."),
        ("`git add`'s app.yaml.", "`git add`|'s|app.yaml|."),
        ("See /etc/it.d/a or a.org/it, he/she.", "See|/etc/it.d/a|or|a.org/it|,|he|/|she|."),
        ("a _very_ good end.It was", "a|_|very|_|good|end|.|It|was"),
        ("`No,' said Al, `go'", "`|No|,|'|said|Al|,|`|go|'"),
    ],
)
def test_code_is_one_word_in_plain_text(text, forms):
    assert [token.form for token in tokenise(text, "en")] == forms.split("|")


def test_code_can_be_an_antecedent():
    result = anaphora.resolve("`fetch_all()` returns a list. It raises an error on timeout.")
    assert [mention.text for mention in result.chains[0].mentions] == ["`fetch_all()`", "It"]


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("a.py", "# "),
        ("a.tex", ""),
        ("a.adoc", ""),
        ("Makefile", "# "),
        ("script", "#!/bin/sh\n# "),
        ("a.txt", "% A paper\n\\documentclass{article}\n\n"),
        ("a.mdx", "import A from 'a'\n\n"),
    ],
)
def test_markup_that_is_not_read_is_rewritten_only_as_text(cli, tmp_path, name, opening):
    (path := tmp_path / name).write_text(opening + BEFORE)
    for options in ([], ["--to", "json"], ["--to", "html"]):
        outcome = cli("rewrite", path, *options)
        assert outcome.status == 1 and "--markup text" in outcome.err and not outcome.out
    with pytest.raises(anaphora.InputError, match='markup="text"'):
        anaphora.resolve(anaphora.read(path)[0]).rewrite()
    assert cli("resolve", path).status == 0
    assert cli("rewrite", path, "--markup", "text", "-o", tmp_path / "out" / name).status == 0
    assert "Nadia misses" in (tmp_path / "out" / name).read_text()


def test_a_sphinx_folder_is_its_pages(cli, tmp_path):
    (folder := tmp_path / "in").mkdir()
    for name in ("index.rst", "README.rst", "conf.py", "Makefile"):
        (folder / name).write_text(f"{BEFORE}\n\n.. code::\n\n   {BEFORE}\n")
    assert cli("rewrite", folder, "-o", out := tmp_path / "out").status == 0
    assert {path.name: path.read_text() for path in out.iterdir()} == dict.fromkeys(
        ["index.rst", "README.rst"], f"{AFTER}\n\n.. code::\n\n   {BEFORE}\n"
    )
