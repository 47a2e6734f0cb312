"""Word documents: hidden and struck text, embedded files, text boxes and tracked changes."""

from pathlib import Path

import pytest
from lxml import etree

import anaphora
from anaphora.documents import load, save
from tests.documents.making import RELATION, W, archive, changes, docx, members, paragraph, run

pytestmark = pytest.mark.filterwarnings("ignore::anaphora.AnaphoraWarning")

NS = {"w": W.split('"')[1]}
THEIRS = 'w:id="1" w:author="Bo" w:date="2024-03-01T10:00:00Z"'


def with_parts(data, **parts):
    """`parts` are file names and contents, by the sort of their relation, which is its id too."""
    files = members(data)
    links = "".join(
        f'<Relationship Id="{sort}" Type="{RELATION}/{sort}" Target="{name}"/>'
        for sort, (name, _) in parts.items()
    )
    listing = "word/_rels/document.xml.rels"
    files[listing] = files[listing].replace(b"</R", f"{links}</R".encode())
    return archive(files | {f"word/{name}": content for name, content in parts.values()})


def styled(styles, *body):
    return with_parts(docx(*body), styles=("styles.xml", f"<w:styles {W}>{styles}</w:styles>"))


def style(id, look="", base="", marks=""):
    inside = f'<w:basedOn w:val="{base}"/><w:rPr>{look}</w:rPr>'
    return f'<w:style w:styleId="{id}" {marks}>{inside}</w:style>'


def text(data):
    return " ".join(load(data, "docx").text.split())


def rewritten(data, name="X", word=r"\b[Ii]t\b", **options):
    document = load(data, "docx")
    return save(document, changes(document, name, word), **options)


def body(data):
    return etree.fromstring(members(data)["word/document.xml"])


@pytest.mark.parametrize("property", ["vanish", "strike", "dstrike"])
@pytest.mark.parametrize("value", [None, "1", "true", "on", "0", "false", "off"])
def test_on_and_off_have_three_spellings(property, value):
    look = f"<w:{property}/>" if value is None else f'<w:{property} w:val="{value}"/>'
    data = docx(paragraph(run("Al did "), run("not ", look), run("sign.")))
    assert text(data) == ("Al did not sign." if value in ("0", "false", "off") else "Al did sign.")


HIDE, SHOW, USE = "<w:vanish/>", '<w:vanish w:val="0"/>', '<w:rStyle w:val="C"/>'
WHITE = '<w:color w:val="FFFFFF"/>'
DEFAULTS = "<w:docDefaults><w:rPrDefault><w:rPr>{}</w:rPr></w:rPrDefault></w:docDefaults>"


@pytest.mark.parametrize(
    ("styles", "look", "seen"),
    [
        (style("C", HIDE), USE, False),
        (style("B", HIDE) + style("C", base="B"), USE, False),
        (style("B", HIDE) + style("C", SHOW, "B"), USE, True),
        (style("C", HIDE), USE + SHOW, True),
        (style("Normal", HIDE), "", False),
        (style("Normal", HIDE) + style("C", HIDE), USE, True),
        (style("Normal", HIDE) + style("C", SHOW), USE, False),
        (style("D", HIDE, marks='w:type="paragraph" w:default="1"'), "", False),
        (DEFAULTS.format(HIDE), "", False),
        (style("C", "<w:strike/>"), USE, False),
        ("", "<w:webHidden/>", True),
        ("", f"<w:rPrChange {THEIRS}><w:rPr>{HIDE}</w:rPr></w:rPrChange>", True),
        ("", WHITE, False),
        ("", WHITE + '<w:shd w:val="clear" w:fill="000080"/>', True),
        ("", '<w:highlight w:val="black"/>', False),
        ("", '<w:sz w:val="2"/>', False),
    ],
)
def test_styles_hide_and_show(styles, look, seen):
    data = styled(styles, paragraph(run("Hide it.", look)))
    assert text(data) == "Hide it." * seen
    assert text(rewritten(data)) == "Hide X." * seen


def test_tables_hide_too():
    def table(properties, row, words):
        cell = f"<w:tc>{paragraph(run(*words))}</w:tc>"
        return f"<w:tbl><w:tblPr>{properties}</w:tblPr><w:tr>{row}{cell}</w:tr></w:tbl>"

    tables = [
        table('<w:tblStyle w:val="T"/>', "", ["x"]),
        table("", "<w:trPr><w:hidden/></w:trPr>", ["x"]),
        table("", f"<w:trPr><w:del {THEIRS}/></w:trPr>", ["x"]),
        table("", "", ["Head", WHITE]),
    ]
    assert text(styled(style("T", HIDE), *tables)) == "Head"


def test_a_fields_instruction_and_a_hidden_marks_note_are_not_read():
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")
    )
    field = [begin, begin, separate, run("x"), end, separate, run("y"), end]
    mark = f"<w:r><w:rPr>{HIDE}</w:rPr><w:footnoteReference/></w:r>"
    assert text(docx(paragraph(*field, mark, run("z")), notes=paragraph(run("x")))) == "yz"


def test_a_deleted_paragraph_mark_joins_its_paragraphs():
    first = f"<w:p><w:pPr><w:rPr><w:del {THEIRS}/></w:rPr></w:pPr>{run('Ada ')}</w:p>"
    assert load(docx(first, paragraph(run("Stone"))), "docx").text == "Ada Stone\n"


def test_raised_digits_are_marks_or_exponents():
    up = '<w:vertAlign w:val="superscript"/>'
    data = docx(paragraph(run("Its"), run("1", up), run(" size is 10"), run("6", up)))
    assert text(data) == "Its size is 10⁶"
    assert "".join(body(rewritten(data, "Al's area", "Its size")).itertext()) == "Al's area1 is 106"


MHT = (
    'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\n'
    "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
    '<p class=3D"a">Bo bou=\nght it.</p>\n--b--\n'
)
CHUNK = f'<w:altChunk xmlns:r="{RELATION}" r:id="aFChunk"/>'


@pytest.mark.parametrize(
    "chunk",
    [
        ("a.html", "<p>Bo bought it.</p><p hidden>x</p>"),
        ("a.dat", "<html><body>Bo bought it."),
        ("a.mht", MHT),
        ("a.txt", "Bo bought\r\nit."),
        ("a.docx", docx(paragraph(run("Bo bought it.")))),
    ],
    ids=lambda chunk: chunk[0],
)
def test_an_embedded_file_is_read_and_edited_in_its_place(chunk):
    data = with_parts(docx(paragraph(run("Sell it.")), CHUNK, paragraph(run("It"))), aFChunk=chunk)
    assert text(data) == "Sell it. Bo bought it. It"
    assert text(rewritten(data, "<R&D>")) == "Sell <R&D>. Bo bought <R&D>. <R&D>"


def test_a_change_that_cannot_be_tracked_is_not_made():
    data = with_parts(docx(CHUNK), aFChunk=("a.html", "<p>Buy it.</p>"))
    with pytest.warns(anaphora.AnaphoraWarning, match="cannot be tracked"):
        assert text(rewritten(data, track_changes=True)) == "Buy it."


WORDS = f"<w:hdr {W}>{paragraph(run('She sold '), run('it'))}</w:hdr>"


@pytest.mark.parametrize(
    ("sort", "part", "name"),
    [
        ("aFChunk", ("a.rtf", r"{\rtf1 Hi}"), "word/a.rtf"),
        ("header", ("a.xml", WORDS), "headers"),
        ("comments", ("a.xml", WORDS), "comments"),
        ("diagramData", ("a.xml", WORDS), "SmartArt"),
        ("oleObject", ("a.bin", ""), "embedded objects"),
    ],
)
def test_an_unread_part_gets_a_warning(sort, part, name):
    data = with_parts(docx(CHUNK * (sort == "aFChunk")), **{sort: part})
    with pytest.warns(anaphora.AnaphoraWarning, match=f"a.docx: not read.*{name}"):
        load(data, "docx", path="a.docx")


@pytest.mark.parametrize("track_changes", [False, True])
def test_a_text_boxs_copy_takes_the_same_edits(track_changes):
    def box(branch, *runs):
        return f"<mc:{branch}><w:txbxContent>{paragraph(*runs)}</w:txbxContent></mc:{branch}>"

    boxes = box("Choice", run("Buy it now")) + box("Fallback", run("Buy i"), run("t now"))
    both = f'<w:r><mc:AlternateContent xmlns:mc="mc">{boxes}</mc:AlternateContent></w:r>'
    assert text(docx(paragraph(both))) == "Buy it now"
    after = body(rewritten(docx(paragraph(both)), track_changes=track_changes))
    assert "".join(after.xpath("//w:t/text()", namespaces=NS)) == "Buy X now" * 2


def revisions(data):
    """Each text with the revisions around it, outermost first."""
    root = body(data)
    ids = root.xpath("//@w:id", namespaces=NS)
    assert len(ids) == len(set(ids))
    return [
        (
            *(
                f"{etree.QName(own).localname} {own.xpath('@w:author', namespaces=NS)[0]}"
                for own in element.xpath("ancestor::*[@w:author]", namespaces=NS)
            ),
            element.text,
        )
        for element in root.xpath("//w:t | //w:del//w:delText", namespaces=NS)
    ]


@pytest.mark.parametrize("sort", ["ins", "moveTo"])
@pytest.mark.parametrize("frame", ["{}", "<w:smartTag>{}</w:smartTag>"])
def test_our_words_never_stand_in_anothers_insertion(sort, frame):
    inserted = f"<w:{sort} {THEIRS}>{frame.format(run('Buy it now'))}</w:{sort}>"
    assert revisions(rewritten(docx(paragraph(inserted, run(" and use it"))))) == [
        (f"{sort} Bo", "Buy "),
        (f"{sort} Bo", "del anaphora", "it"),
        ("ins anaphora", "X"),
        (f"{sort} Bo", " now"),
        (" and use ",),
        ("del anaphora", "it"),
        ("ins anaphora", "X"),
    ]


@pytest.mark.parametrize(
    ("setting", "tracked"),
    [
        ("<w:trackRevisions/>", True),
        ('<w:trackRevisions w:val="off"/>', False),
        ('<w:documentProtection w:edit="trackedChanges" w:enforcement="1"/>', True),
        ('<w:documentProtection w:edit="trackedChanges" w:enforcement="0"/>', False),
    ],
)
def test_a_documents_settings_ask_for_tracking(setting, tracked):
    settings = "settings.xml", f"<w:settings {W}>{setting}</w:settings>"
    after = rewritten(with_parts(docx(paragraph(run("It"))), settings=settings))
    changed = [("del anaphora", "It"), ("ins anaphora", "X")]
    assert revisions(after) == (changed if tracked else [("X",)])


def test_a_tracked_name_has_the_look_but_not_the_history():
    look = f"<w:b/><w:rPrChange {THEIRS}><w:rPr/></w:rPrChange>"
    after = rewritten(docx(paragraph(run("Buy it or rent it now", look))))
    assert text(after) == "Buy X or rent X now" and len(revisions(after)) == 7
    looks = body(after).xpath("//w:ins//w:rPr/*", namespaces=NS)
    assert [etree.QName(own).localname for own in looks] == ["b", "b"]


def test_tracking_can_be_asked_for(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.docx").write_bytes(docx(paragraph(run("Nadia left. She was late."))))
    assert cli("rewrite", "a.docx", "--track-changes", "-o", "b.docx").status == 0
    assert cli("rewrite", "a.docx", "--track-changes", "-o", "out/").status == 0
    anaphora.resolve(anaphora.read("a.docx")[0]).rewrite().write("c.docx", track_changes=True)
    for name in ("b.docx", "out/a.docx", "c.docx"):
        ours = revisions(Path(name).read_bytes())[1:3]
        assert ours == [("del anaphora", "She"), ("ins anaphora", "Nadia")]
    assert "only a DOCX" in cli("rewrite", "a.docx", "--track-changes").err
    with pytest.raises(anaphora.InputError, match="only a DOCX"):
        anaphora.resolve("Hi.").rewrite().write("a.txt", track_changes=True)
