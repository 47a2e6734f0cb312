import io
from dataclasses import replace

import pytest
from udapi.block.read.conllu import Conllu
from udapi.core.document import Document as Treebank

from anaphora.formats import dumps, loads
from anaphora.formats.conll import header_of
from anaphora.model import AnaphoraWarning, Document
from tests.formats.helpers import SAMPLES, STORY, chains, conllu, one, over, sample


def udapi_chains(content):
    treebank = Treebank()
    Conllu(filehandle=io.StringIO(content)).apply_on_document(treebank)
    return [
        [" ".join(word.form for word in mention.words) for mention in entity.mentions]
        for entity in treebank.coref_entities
    ]


def table(*rows, header="(doc); part 000"):
    lines = (row.replace(" ", "\t") for row in rows)
    return "\n".join([f"#begin document {header}", *lines, "#end document", ""])


@pytest.mark.parametrize("format", ["conll", "conllu", "jsonlines"])
def test_speakers_are_read_and_placeholders_are_none(format):
    assert [token.speaker for token in sample(format).document.tokens] == ["Tom"] * 5 + [None] * 5


def test_later_parts_have_ids_of_their_own():
    content = table("d 0 0 Hi -") + table("d 2 0 Bye -", header="(doc); part 002")
    first, second = (annotated.document for annotated in loads(content, "input"))
    assert (first.id, second.id, header_of(second)) == ("doc", "doc_2", "(doc); part 002")


@pytest.mark.parametrize(
    "rows",
    [
        ["0 her (1(2)", "1 dog 1)"],
        ["her (1|(2)", "dog 1)"],
        ["d 0 her (2)|(1", "d 1 dog 1)"],
        ["d 0 0 her PRP$ (1|(2)", "d 0 1 dog NN 1)"],
    ],
)
def test_the_word_column_is_found_in_each_dialect(rows):
    assert chains(one(table(*rows))) == [["her dog"], ["her"]]


def test_numbers_are_words_too():
    assert one(table("0 1815 (1)", "1 1816 -")).document.text == "1815 1816"


def test_a_file_without_words_or_header_is_read():
    assert chains(one(table("doc (1", "doc -", "doc 1)"))) == [["_ _ _"]]
    assert chains(one(table("(1", "-", "1)"))) == [["_ _ _"]]
    assert chains(one("d\t0\t0\tAda\t(1)\nd\t0\t1\tran\t-\n")) == [["Ada"]]


@pytest.mark.parametrize("end", ["\t", ""])
def test_an_empty_last_column_stays_empty(end):
    content = table("d 0 0 Ada _ _ (0)", "d 0 1 ran _ _" + end)
    moved = over(one(content).document, [(4, 7)])
    assert dumps([moved], "conll") == table("d 0 0 Ada _ _ ", "d 0 1 ran _ _ (1)")


def test_new_coreference_changes_only_the_last_column():
    original = SAMPLES["conll"].read_text().splitlines()
    written = dumps([over(sample("conll").document, [(4, 7)])], "conll").splitlines()
    assert [line.split("\t")[:-1] for line in written] == [x.split("\t")[:-1] for x in original]
    assert [line.split("\t")[-1] for line in written[1:4]] == ["-", "(1)", "-"]


CONTRACTION = table(
    "1 prix prix NOUN _ _ 0 root _ _ * (1",
    "2-3 des _ _ _ _ _ _ _ _ * _",
    "2 de de ADP _ _ 5 case _ _ * (3",
    "3 les le DET _ _ 5 det _ _ * (2",
    "4 2~000 2~000 NUM _ _ 5 nummod _ _ * _",
    "5 livres livre NOUN _ _ 1 nmod _ _ * 2)|3)|1)",
).replace("~", " ")


@pytest.mark.parametrize("separator", ["\t", " "])
def test_the_words_of_a_contraction_share_its_characters(separator):
    document, annotation = one(CONTRACTION.replace("\t", separator))
    assert document.text == "prix des 2 000 livres"
    assert [token[:3] for token in document.tokens[1:3]] == [("de", 5, 8), ("les", 5, 8)]
    spans = [mention.token_indices(document) for mention in annotation.mentions()]
    assert sorted(spans) == [(0, 1, 2, 3, 4), (1, 2, 3, 4), (2, 3, 4)]
    assert [m.head for m in annotation.mentions()] == [(0, 4), (15, 21), (15, 21)]


def test_a_contraction_keeps_its_words_or_reports_the_spans_that_merge():
    annotated = one(CONTRACTION)
    for format in ("json", "conllu"):
        assert set(one(dumps([annotated], format)).annotation.mentions()) == set(
            annotated.annotation.mentions()
        )
    assert ["les 2 000 livres"] in chains(one(dumps([annotated], "jsonlines")))
    with pytest.warns(AnaphoraWarning, match="would become duplicate spans; 1 left out"):
        dumps([annotated], "sacr")


def test_conllu_gives_spacing_heads_forms_types_and_minimal_spans():
    document, annotation = sample("conllu")
    assert document.text == "Ada met her brother. He smiled at her."
    assert (document.sentences, document.paragraphs) == (((0, 5), (5, 10)), ((0, 2),))
    assert [entity.type for entity in annotation] == ["person", "person"]
    mentions = annotation.mentions()
    assert [m.form for m in mentions] == ["name", "nominal", "possessive", "pronoun", "pronoun"]
    assert mentions[1].head == (12, 19)
    assert dict(mentions[1].attributes) == {"infstat": "new", "minspan": "2", "MIN": "brother"}


def test_a_multiword_token_is_cut_where_its_words_spell_it():
    content = conllu(["1-2 Ada's SpaceAfter=No", "1 Ada Entity=(e1)", "2 's _", "3 ! _"])
    assert (one(content).document.text, chains(one(content))) == ("Ada's!", [["Ada"]])


def test_a_declaration_holds_for_the_later_documents_of_a_file():
    first = conllu(["1 Ada Entity=(person-1)"], fields="etype-GRP")
    second = "# newdoc id = next\n1\tRome\t_\t_\t_\t_\t0\t_\t_\tEntity=(place-1)\n\n"
    documents = loads(first + second, "input")
    assert [entity.type for _, annotation in documents for entity in annotation] == [
        "person",
        "place",
    ]
    assert dumps(documents, "conllu") == first + second
    assert one(dumps(documents[1:], "conllu")).annotation == documents[1].annotation


def test_edited_conllu_keeps_the_attributes_of_its_mentions():
    document, annotation = sample("conllu")
    edited = sample("conllu")._replace(
        annotation=replace(annotation, entities=annotation.entities[1:])
    )
    with pytest.warns(AnaphoraWarning, match="Bridge"):
        content = dumps([edited], "conllu")
    assert dict(one(content).annotation.mentions()[0].attributes)["infstat"] == "new"
    assert one(content).document == document
    assert udapi_chains(content) == STORY[1:]


@pytest.mark.parametrize("format", SAMPLES)
def test_udapi_reads_our_conllu_from_every_format(format):
    assert udapi_chains(dumps([sample(format)], "conllu")) == STORY


def test_udapi_keeps_the_entities_of_two_documents_apart():
    raw = over("Ada ran. She fell.", [(0, 3), (9, 12)])
    other = raw._replace(document=Document(raw.document.text, "other"))
    reread = [one(dumps([annotated], "conllu")) for annotated in (raw, other)]
    for documents in ([raw, other], reread):
        assert udapi_chains(dumps(documents, "conllu")) == [["Ada", "She"]] * 2


def test_links_between_entities_follow_their_new_ids():
    content = conllu(
        ["1 Ada Entity=(e1)", "2 Tom Entity=(e2)", "3 they Entity=(e3)|SplitAnte=e1<e3,e2<e3"]
    )
    written = dumps([one(content)] * 2, "conllu")
    assert "SplitAnte=d2.e1<d2.e3,d2.e2<d2.e3" in written
    assert udapi_chains(written) == [["Ada"], ["Tom"], ["they"]] * 2


def test_a_last_column_may_be_empty_straight_after_the_word():
    content = table("d 0 0 Ada (0)", "d 0 1 ( ", "d 0 2 ran ")
    moved = over(one(content).document, [(6, 9)])
    assert dumps([moved], "conll") == table("d 0 0 Ada ", "d 0 1 ( ", "d 0 2 ran (1)")


def test_sentences_are_joined_where_a_mention_crosses_them():
    with pytest.warns(AnaphoraWarning, match="kept by joining"):
        content = dumps([over("Ada read Stop. Go. Then she left.", [(9, 18)])], "conllu")
    assert udapi_chains(content) == [["Stop . Go ."]]


def test_the_input_s_own_sentences_are_never_joined():
    with pytest.warns(AnaphoraWarning, match="cross sentences; 1 left out"):
        content = dumps([over(sample("conllu").document, [(12, 23)], [(0, 3)])], "conllu")
    assert udapi_chains(content) == [["Ada"]]


def test_udapi_reads_our_zeros_and_discontinuous_mentions():
    rows = ["1 the Entity=(e1[1/2]-x-2)", "2 big _", "3 dog Entity=(e1[2/2]-x-2)"]
    as_json = dumps([one(conllu([*rows, "3.1 it 3:dep Entity=(e1-x-1)"]))], "json")
    assert udapi_chains(dumps([one(as_json)], "conllu")) == [["the dog", "it"]]
