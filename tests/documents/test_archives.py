import importlib.util
import re
import zipfile
from io import BytesIO

import pytest

from anaphora import InputError, SetupError
from anaphora.documents import archive as limits
from anaphora.documents import load, save
from anaphora.model import Division
from anaphora.text.segmentation import segment
from tests.documents.making import archive, blocks, changes, docx, epub, members, paragraph, run

BOLD, MONO = "<w:b/>", '<w:rStyle w:val="Mono"/>'
CELLS = "".join(f"<w:tc>{paragraph(run(text))}</w:tc>" for text in "ab")
WORD = docx(
    paragraph(run("Tools"), style="Titre1"),
    paragraph(
        run("zip", MONO),
        run("kit", MONO),
        run(" is small. "),
        run("I", BOLD),
        f"<w:smartTag>{run('t likes it, truly')}</w:smartTag>",
        "<w:r><w:instrText>REF it</w:instrText></w:r>",
    ),
    paragraph(run("run -it"), style="Listing"),
    f"<w:tbl><w:tr>{CELLS}</w:tr></w:tbl>",
    notes=paragraph(run("On it.")),
)
BOOK = epub(
    {
        "z.xhtml": '<body epub:type="frontmatter"><p>For Ada</p></body>',
        "b.xhtml": '<body><h1>One</h1><p>Sell&nbsp;it.</p><h1 id="two">Two</h1></body>',
        "a.xhtml": "<body><pre>run -it</pre><p>Buy <i>it</i>.</p></body>",
    },
    [("b.xhtml", "First"), ("b.xhtml#two", "Second"), ("a.xhtml", "Third")],
)


def test_a_word_document_is_its_prose_in_blocks():
    document = load(WORD, "docx")
    assert blocks(document) == [
        ("heading", "Tools"),
        ("paragraph", "`zipkit` is small. It likes it, truly"),
        ("cell", "a"),
        ("cell", "b"),
        ("note", "On it."),
    ]
    assert "run -it" in document.text
    assert "run" not in [token.form for token in segment(document, "en").tokens]


def test_a_name_takes_the_look_of_the_word_that_it_replaces():
    document = load(WORD, "docx")
    before, after = members(WORD), members(save(document, changes(document, "R&D")))
    body = after["word/document.xml"].decode()
    assert run("R&amp;D", BOLD) in body and " likes R&amp;D, truly" in body
    assert "REF it" in body and "run -it" in body
    assert b"On R&amp;D." in after["word/notes.xml"]
    assert [name for name in before if before[name] != after[name]] == [
        "word/document.xml",
        "word/notes.xml",
    ]
    assert save(document, []) == WORD


def test_code_is_copied_as_code():
    document = load(WORD, "docx")
    after = load(save(document, changes(document, "the `zipkit` tool")), "docx")
    assert after.text == re.sub(r"(?<!-)\b[Ii]t\b", "the `zipkit` tool", document.text)


def test_a_book_is_its_pages_in_spine_order():
    document = load(BOOK, "epub")
    assert document.text == "For Ada\n\nOne\n\nSell\xa0it.\n\nTwo\n\nrun -it\n\nBuy it.\n"
    assert document.title == "The Piano"
    assert document.divisions == (
        Division(0, "paratext", "1"),
        Division(9, "chapter", "First"),
        Division(24, "chapter", "Second"),
        Division(29, "chapter", "Third"),
    )


def test_a_book_is_the_same_outside_its_edits():
    document = load(BOOK, "epub")
    data = save(document, changes(document, "R&D"))
    assert members(data) == {
        name: content.replace(b";it.", b";R&amp;D.").replace(b">it<", b">R&amp;D<")
        for name, content in members(BOOK).items()
    }
    first = zipfile.ZipFile(BytesIO(data)).infolist()[0]
    assert (first.filename, first.compress_type) == ("mimetype", zipfile.ZIP_STORED)


def test_external_entities_are_never_resolved(tmp_path):
    (tmp_path / "private").write_text("Hidden")
    prologue = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    assert load(docx(paragraph(run("Ada"), run("&e;")), prologue=prologue), "docx").text == "Ada\n"


def locked(member):
    return f'<encryption><CipherReference URI="{member}"/></encryption>'


@pytest.mark.parametrize(
    ("data", "markup", "cause"),
    [
        (b"", "docx", "not a whole zip"),
        (WORD[:-40], "docx", "not a whole zip"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "docx", "encrypted"),
        (BOOK, "docx", "lacks word/document.xml"),
        (WORD, "epub", "lacks META-INF/container.xml"),
        (docx("<w:p>"), "docx", "word/document.xml, line 1"),
        (docx("<w:sdt>" * 300, "</w:sdt>" * 300), "docx", "word/document.xml"),
        (epub({"a": "<p>x</p>"}, encryption=locked("b/text/a")), "epub", "encrypted"),
    ],
    ids=range(8),
)
def test_bad_archives_are_refused_by_name(data, markup, cause):
    with pytest.raises(InputError, match=f"^file: .*{cause}"):
        load(data, markup, path="file")


def test_a_locked_font_locks_no_book():
    assert load(epub({"a": "<p>x</p>"}, encryption=locked("b/font.otf")), "epub").text == "x\n"


@pytest.mark.parametrize("limit", ["LARGEST_UNPACKED", "LARGEST_MARKUP", "MOST_MEMBERS"])
def test_oversized_archives_are_refused(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(InputError, match="more than 3 "):
        load(archive(members(WORD)), "docx")


def test_a_missing_extra_gives_its_command(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(SetupError, match=r"pip install '\.\[documents\]'"):
        load(WORD, "docx")
