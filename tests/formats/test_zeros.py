"""Dropped subjects as an engine gives them: empty spans at their verbs, with no token."""

import pytest

from anaphora import AnaphoraWarning, InputError, Resolver, formats
from anaphora.api.result import as_read
from anaphora.cli.view import View
from anaphora.model import Annotated, Annotation, Entity, Mention
from anaphora.report.entities import fragment
from anaphora.scoring import CONLL, count
from anaphora.text.zeros import verb_of
from tests.rewriting.marked import marked

NEWS = marked("{a El ministro} llegó ayer. {a }Dijo que no {a }ha podido dormir.", "es")
TREEBANK = """# newdoc id = a
# global.Entity = eid-etype-head-other
# sent_id = 1
1 Ana Ana PROPN _ _ 2 nsubj 2:nsubj Entity=(e1--1)
2 salió salir VERB _ VerbForm=Fin 0 root 0:root _

# sent_id = 2
1-2 Del _ _ _ _ _ _ _ _
1 De de ADP _ _ 3 case 3:case _
2 el el DET _ _ 3 det 3:det _
3 viaje viaje NOUN _ _ 6 obl 6:obl _
3.1 _ _ PRON _ _ _ _ 6:nsubj Entity=(e1--1)
4 no no ADV _ _ 6 advmod 6:advmod _
5 ha haber AUX _ VerbForm=Fin 6 aux 6:aux _
6 hablado hablar VERB _ VerbForm=Part 0 root 0:root _

# sent_id = 3
0.1 _ _ PRON _ _ _ _ 1:nsubj Entity=(e1--1)
1-2 Fuese _ _ _ _ _ _ _ _
1 Fue ir VERB _ VerbForm=Fin 0 root 0:root _
2 se él PRON _ _ 1 expl 1:expl _

"""


def read(tmp_path, content, name="a.conllu"):
    (tmp_path / name).write_text(content, "utf-8")
    (found,) = formats.read(tmp_path / name)
    return found


def treebank(tmp_path, nodes=True):
    lines = (line if line[:1] == "#" else line.replace(" ", "\t") for line in TREEBANK.split("\n"))
    return read(tmp_path, "\n".join(line for line in lines if nodes or line[1:2] != "."))


def response(document):
    starts = map(document.text.index, ("ha ", "Fuese"))
    mentions = Mention(0, 3, "Ana"), *(Mention(at, at, form="zero") for at in starts)
    return Annotated(document, Annotation((Entity("e1", mentions),)))


def nodes(content):
    rows = (line.split("\t") for line in content.splitlines() if line[:1].isdigit())
    return [(row[0], row[8], "Entity=" in row[9]) for row in rows if "." in row[0]]


def test_conllu_gets_an_empty_node_that_depends_on_the_main_verb(tmp_path):
    content = formats.dumps([NEWS], "conllu")
    assert nodes(content) == [("0.1", "1:nsubj", True), ("3.1", "6:nsubj", True)]
    back = read(tmp_path, content)
    assert [m.form for m in back.annotation.mentions()][1:] == ["zero", "zero"]
    assert back.document.text == NEWS.document.text
    assert count(back, NEWS, measures=CONLL).conll == count(NEWS, back, measures=CONLL).conll == 1


def test_a_files_lines_gain_rows_and_keep_the_rest(tmp_path):
    plain = treebank(tmp_path, nodes=False)
    content = formats.dumps([response(plain.document)], "conllu")
    assert nodes(content) == [("4.1", "6:nsubj", True), ("0.1", "1:nsubj", True)]
    assert "\n0.1\t" in content.partition("1-2\tFuese")[0]
    kept = [line.split("\t")[:9] for line in content.splitlines() if line[1:2] != "."]
    assert kept == [line.split("\t")[:9] for line in formats.dumps([plain], "conllu").splitlines()]


def test_a_zero_takes_the_node_that_its_verb_has(tmp_path):
    key = treebank(tmp_path)
    verbs = [verb_of(zero, key.document) for zero in key.annotation.mentions()[1:]]
    assert [key.document.tokens[verb].form for verb in verbs] == ["ha", "Fue"]
    content = formats.dumps([response(key.document)], "conllu")
    assert nodes(content) == [("3.1", "6:nsubj", True), ("0.1", "1:nsubj", True)]


def places(annotated):
    return [(m.start, m.end) for m in annotated.annotation.mentions()]


@pytest.mark.parametrize("formats_passed", ["conllu", "json", "conllu json", "json conllu json"])
def test_a_zero_stays_at_its_verb_through_every_format(tmp_path, formats_passed):
    key = treebank(tmp_path)
    assert places(key) == places(response(key.document))
    for first in (NEWS, key, response(treebank(tmp_path, nodes=False).document)):
        back = first
        for format in formats_passed.split():
            back = read(tmp_path, formats.dumps([back], format), f"b.{format}")
            assert places(back) == places(first)


def test_json_with_a_zero_on_its_empty_node_is_read_with_it_at_the_verb(tmp_path):
    content = """{"format_version": 1, "text": "Ana vino. Comió.",
    "tokens": [[0, 3], [4, 8], [8, 9], [9, 9, "_", "1:nsubj"], [10, 15], [15, 16]],
    "sentences": [[0, 3], [3, 6]],
    "entities": [{"id": "e1", "mentions": [{"start": 9, "end": 9, "words": [3]}]}]}"""
    assert places(read(tmp_path, content, "old.json")) == [(10, 10)]


def test_zeros_are_scored_by_their_verb_whatever_the_tokens(tmp_path):
    key = treebank(tmp_path)
    right = marked("{a Ana} salió\nDel viaje no {a }ha hablado\n{a }Fuese", "es")
    wrong = marked("{a Ana} salió\nDel {a }viaje no ha hablado\n{a }Fuese", "es")
    assert count(key, right, measures=CONLL).conll == 1
    assert count(key, wrong, measures=CONLL).conll < 0.7


def test_json_and_csv_keep_the_empty_span(tmp_path):
    back = read(tmp_path, formats.dumps([NEWS], "json"), "a.json")
    assert [(m.start, m.end, m.form) for m in back.annotation.mentions()][1] == (24, 24, "zero")
    assert ",24,24,,zero," in formats.dumps([NEWS], "csv")


@pytest.mark.parametrize("format", ["conll", "jsonlines", "sacr", "muc", "tei", "brat", "webanno"])
def test_other_formats_report_them(format):
    with pytest.warns(AnaphoraWarning, match="cannot hold zero mentions.*2 left out"):
        formats.dumps([NEWS], format)


def test_the_terminal_and_the_page_show_them():
    assert "[∅]aDijo que no [∅]aha podido" in View().show(as_read(NEWS, None))
    assert fragment(NEWS).count(' zero"') == 2


def test_a_given_zero_is_the_start_of_a_word():
    resolver, text = Resolver(language="en"), "Ada sat down. Seems tired."
    result = resolver.resolve(text, must_link=[((0, 3), (14, 14))])
    assert [(m.start, m.form) for m in result.chains[0].mentions] == [(0, "name"), (14, "zero")]
    with pytest.raises(InputError, match="the start of its verb"):
        resolver.resolve(text, mentions=[(16, 16)])
