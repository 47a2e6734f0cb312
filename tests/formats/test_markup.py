from xml.etree import ElementTree

import pytest

from anaphora.formats import dumps, loads, read
from anaphora.model import AnaphoraWarning, InputError
from tests.formats.helpers import SAMPLES, chains, one, over, sample

TEI = "{http://www.tei-c.org/ns/1.0}"


def test_muc_keeps_min_and_status_and_leaves_out_the_filing():
    document, annotation = sample("muc")
    assert document.text == "Ada met her brother. He smiled at her."
    attributes = [mention.attributes for mention in annotation.entities[1].mentions]
    assert attributes == [(("MIN", "brother"),), (("STATUS", "OPT"),)]
    assert 'MIN="brother"' in dumps([one(dumps([sample("muc")], "json"))], "muc")


def test_muc_is_not_xml():
    content = """<DOC><DOCNO> 1 </DOCNO><HL><COREF REF=b ID=a>B&Q</COREF></HL>
<TXT><p>If 1 < 2, <coref id='b' MIN="*B*|Q>">it</coref> wins &AMP; &LR;.<p>So.</TXT></DOC>
<DOC><DOCNO> 2 </DOCNO><TXT><COREF ID="a">Tom</COREF></TXT></DOC>"""
    first, second = loads(content, "input")
    assert first.document.text == "B&Q\nIf 1 < 2, it wins & &LR;.\n\nSo."
    assert (chains(first), chains(second)) == ([["B&Q", "it"]], [["Tom"]])
    assert first.annotation.mentions()[1].attributes == (("MIN", "*B*|Q>"),)


def test_a_muc_file_may_hold_only_its_text():
    annotated = one('<TXT>\n<COREF ID="1">Ada</COREF> ran.\n</TXT>\n')
    assert (annotated.document.id, annotated.document.text) == ("input", "Ada ran.")
    assert loads(dumps([annotated], "muc"), "other") == [annotated]


def test_muc_text_outside_any_document_is_reported():
    with pytest.warns(AnaphoraWarning, match="'stray' is outside any <DOC>"):
        one("<DOC><TXT>Ada</TXT></DOC> stray")


FRAGMENT = """<rs id="p1" key="MORIN">Madame Morin</rs> entra. <rs id="p2">Elle</rs> vit
<name id="p3" n="3">Paul</name>. <link {}/>"""


@pytest.mark.parametrize(
    "link",
    ['type="coref" args="p2 p1"', 'type="ident" targets="p1 p2"', 'type="coref" target="#p2 #p1"'],
)
def test_tei_identity_links_merge_entities(link):
    annotated = one(FRAGMENT.format(link))
    assert annotated.document.text == "Madame Morin entra. Elle vit Paul."
    assert chains(annotated) == [["Madame Morin", "Elle"], ["Paul"]]
    assert annotated.annotation.entities[0].name == "MORIN"


def test_a_tei_fragment_becomes_p5_with_its_other_links_and_attributes():
    annotated = one(FRAGMENT.format('type="bridge" args="p3 p1"'))
    assert len(annotated.annotation) == 3
    root = ElementTree.fromstring(dumps([annotated], "tei"))
    assert [child.tag for child in root] == [
        f"{TEI}{name}" for name in ("teiHeader", "text", "standOff")
    ]
    assert root.find(f".//{TEI}link").attrib == {"type": "bridge", "target": "#p3 #p1"}
    assert root.find(f"{TEI}text/{TEI}body/{TEI}p/{TEI}name").get("n") == "3"


def test_tei_p4_becomes_p5():
    content = '<!DOCTYPE TEI.2 SYSTEM "tei2.dtd">\n<TEI.2><text><body><p id="x"><rs id="a">Ada</rs>'
    written = dumps([one(content + "</p></body></text></TEI.2>")], "tei")
    assert ElementTree.fromstring(written).tag == f"{TEI}TEI"
    assert '<p xml:id="x">' in written
    assert chains(one(written)) == [["Ada"]]


def test_tei_paragraphs_and_lines_keep_words_apart():
    content = "<TEI><text><head>One</head><p>two<lb/>three\n  fo<hi>ur</hi></p></text></TEI>"
    assert one(content).document.text == "One\n\ntwo\nthree four"


def test_a_tei_corpus_gives_each_of_its_documents():
    members = "".join(f'<TEI xml:id="{id}"><text><p><rs>{id}</rs></p></text></TEI>' for id in "ab")
    documents = loads(f"<teiCorpus><teiHeader/>{members}</teiCorpus>", "input")
    assert [(a.document.id, chains(a)) for a in documents] == [("a", [["a"]]), ("b", [["b"]])]


def test_new_mentions_nest_with_the_other_tei_elements():
    document = one(
        "<TEI><text><p><hi>Ada</hi> Byron met <hi>Tom and</hi> Ann</p></text></TEI>"
    ).document
    with pytest.warns(AnaphoraWarning, match="cross other elements; 1 left out: 'and Ann'"):
        written = dumps([over(document, [(0, 9)], [(0, 3)], [(14, 17)], [(18, 25)])], "tei")
    assert chains(one(written)) == [["Ada Byron"], ["Ada"], ["Tom"]]
    assert written.count("<hi>") == 2


def test_control_characters_cannot_break_tei():
    with pytest.warns(AnaphoraWarning, match="control characters"):
        written = dumps([over("Ada\x0c\x1b ran\r\n", [(0, 3)])], "tei")
    assert one(written).document.text == "Ada \ufffd ran\r\n"


@pytest.mark.parametrize(
    "subset",
    [
        '[<!ENTITY x "text">]',
        '[<!ENTITY x SYSTEM "{}">]',
        '[<!ENTITY % p SYSTEM "{}"> %p;]',
        'SYSTEM "{}"',
    ],
)
def test_xml_entities_are_never_expanded_or_fetched(subset, tmp_path):
    (tmp_path / "other").write_text('<!ENTITY x "private">')
    declaration = subset.format((tmp_path / "other").as_uri())
    with pytest.raises(InputError, match="never expanded") as raised:
        one(f"<!DOCTYPE TEI {declaration}>\n<TEI><text><rs>&x;</rs></text></TEI>")
    assert "private" not in str(raised.value)


def test_sacr_gives_names_and_types_and_skips_comments():
    content = (
        '{Madame_Morin:EN="p PER",n=2  Elle } vit {T1:EN="f FAC" le pont}.\n#COLOR:T1=hsl(0)\n'
    )
    document, (person, place) = one(content)
    assert document.text == " Elle  vit le pont.\n"
    assert (person.name, person.type, place.name, place.type) == (
        "Madame Morin",
        "person",
        None,
        "place",
    )
    assert (person.mentions[0].text, dict(person.mentions[0].attributes)["n"]) == ("Elle", "2")


def brat(folder, text, annotations):
    (folder / "a.txt").write_bytes(text.encode())
    (folder / "a.ann").write_text(annotations)
    (annotated,) = read(folder)
    return annotated


def test_brat_relations_other_than_identity_do_not_merge(tmp_path):
    lines = "T1\tPER 0 3\tAda\nT2\tPER 7 13\ta poet\nR1\tcop Arg1:T2 Arg2:T1\n"
    assert chains(brat(tmp_path, "Ada is a poet", lines)) == [["Ada"], ["a poet"]]


def test_brat_entities_may_be_labels_beside_the_types(tmp_path):
    typed = "T1\tPROP_PER 0 3\tAda\nT2\tPRON_PER 5 8\tshe\n"
    labelled = "T3\tAda_Byron-0 0 3\tAda\nT4\tAda_Byron-0 5 8\tshe\n"
    (entity,) = brat(tmp_path, "Ada, she", typed + labelled).annotation
    assert (entity.name, entity.type, len(entity.mentions)) == ("Ada Byron", "person", 2)
    assert chains(brat(tmp_path, "Ada, she", labelled)) == [["Ada"], ["she"]]


@pytest.mark.parametrize(
    ("text", "offsets"),
    [("So\r\nAda", "3 6"), ("So\r\nAda", "4 7"), ("So\nAda", "4 7"), ("\ufeffSo\nAda", "4 7")],
)
def test_brat_offsets_outlive_new_line_ends_and_marks(text, offsets, tmp_path):
    annotated = brat(tmp_path, text, f"T1\tPER {offsets}\tAda\n")
    assert chains(annotated) == [["Ada"]]


def test_brat_cuts_a_mention_at_a_line_end():
    assert dumps([over("Ada\nByron", [(0, 9)])], "brat") == "T1\tMention 0 3;4 9\tAda Byron\n"


def test_brat_lines_that_lose_their_mention_are_reported():
    with pytest.warns(AnaphoraWarning, match="1 other brat line"):
        written = dumps([over(sample("brat").document, [(0, 3)])], "brat")
    assert written == "T1\tPER 0 3\tAda\n#1\tAnnotatorNotes T1\tkept\n"


def test_brat_needs_its_text():
    with pytest.raises(InputError, match="second file"):
        one(SAMPLES["brat"].read_text())
