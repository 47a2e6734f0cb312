import io
import shutil
import warnings

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from anaphora.formats import WRITABLE, dumps, loads, read
from anaphora.formats.detection import format_of
from anaphora.formats.source import Source
from anaphora.model import Annotation, InputError
from anaphora.report import writer_for
from tests.formats.helpers import SAMPLES, chains, one


def damaged(folder, format, content):
    shutil.copy(SAMPLES[format].with_suffix(".txt"), folder)
    path = folder / "story.dat"
    path.write_text(content, "utf-8")
    return path


@pytest.mark.parametrize(
    ("format", "good", "bad", "line", "cause"),
    [
        ("conll", "\t1)", "\t-", 4, "opens but is never closed"),
        ("conll", "(1|(0)", "(0)", 5, "closes but was never opened"),
        ("conll", "(1|(0)", "one", 4, "not a coreference column"),
        ("conll", "#end document", "", 1, "has no end"),
        ("conll", "#begin document", "#", 14, "has no beginning"),
        ("conll", "story\t0\t2\tat", "at", 10, "not a row"),
        ("conllu", "|Entity=2)", "", 9, "opens but is never closed"),
        ("conllu", "Entity=2)", "Entity=7)", 10, "closes but was never opened"),
        ("conllu", "Entity=2)", "Entity=2", 10, "cannot read Entity"),
        ("conllu", "(2-person-giv", "(2[2/2]-person-giv", 15, "does not follow"),
        ("conllu", "(2-person-giv", "(2[1/2]-person-giv", 15, "lacks a part"),
        ("conllu", "Bridge=1<2", "Bridge=7<2", 10, "'7', which has no mention"),
        ("conllu", "VBD\t_\t0", "0", 8, "has 8 columns"),
        ("conllu", "4\tcase", "9\tcase", 17, "no word of this sentence"),
        ("conllu", "\n\n", "\n", 14, "expected word 6"),
        ("json", '"end": 37', '"end": 99', 1, "out of range"),
        ("json", '"end": 37', '"end": 36', 1, "says 'her' but the text has 'he'"),
        ("json", '"start": 0', '"start": false', 1, "malformed"),
        ("json", '"e2"', '"e1"', 1, "two entities have the id"),
        ("json", '"format_version": 1', '"format_version": 2', 1, "format_version 2 is too new"),
        ("json", "0.98", "NaN", 1, "confidence"),
        ("json", "kept", "\\ud800", 1, "surrogate"),
        ("json", "]}]}", "]}", 1, "invalid JSON"),
        ("json", '"kept"', "[" * 100_000, 1, "nested too deeply"),
        ("jsonlines", "[8, 8]", "[8, 10]", 1, "out of range"),
        ("jsonlines", '"met"', "7", 1, "must be a string"),
        ("jsonlines", '["Tom", ', "[", 1, "not shaped like"),
        ("muc", 'REF="9"', 'REF="99"', 6, "the ID of no mention"),
        ("muc", 'ID="4"', 'ID="3"', 6, "used twice"),
        ("muc", "Ada</COREF>", "Ada", 6, "never closed"),
        ("muc", '<COREF ID="a7">', "", 6, "closes nothing"),
        ("muc", 'ID="a7">', 'ID="a7>', 6, "malformed"),
        ("muc", "</DOC>", "", 1, "<DOC> is never closed"),
        ("tei", "#p4 #p2", "#p4 #p9", 13, "the id of no element"),
        ("tei", '"p3"', '"p2"', 9, "used twice"),
        ("tei", "He</rs>", "He", 10, "<rs> open since line 10"),
        ("tei", "smiled", "&nbsp;", 10, "never expanded"),
        ("tei", "smiled", "<hi>" * 2000, 10, "nested more than"),
        ("sacr", "brother}", "brother", 5, "never closed"),
        ("sacr", "smiled", "}", 5, "never opened"),
        ("sacr", "smiled", "{", 5, "does not open a mention"),
        ("sacr", "smiled", "{M1 a" * 5000 + "}" * 5000, 1, "nested more than"),
        ("brat", "Arg1:T4", "Arg1:T9", 7, "refers to T9"),
        ("brat", "21 23", "22 24", 4, "says 'He' but the text has 'e'"),
        ("brat", "T5\t", "T4\t", 5, "used twice"),
        ("brat", "PER 21 23", "PER 21", 4, "not a line of brat"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_file_fails_with_its_line(format, good, bad, line, cause, tmp_path):
    path = damaged(tmp_path, format, SAMPLES[format].read_text().replace(good, bad, 1))
    with pytest.raises(InputError) as raised:
        list(read(path))
    assert str(raised.value).startswith(f"{path}:{line}: ")
    assert cause in str(raised.value)
    assert raised.value.remedy


@pytest.mark.parametrize("format", ["json", "jsonlines", "conll", "conllu", "muc"])
def test_a_bad_document_can_be_passed_over(format, tmp_path):
    good = SAMPLES[format].read_text()
    bad = good.replace("[8, 8]", "").replace("37", "").replace("1)", "").replace('"9"', '"3"')
    errors = []
    documents = list(read(damaged(tmp_path, format, good + bad + good), on_error=errors.append))
    assert (len(documents), len(errors)) == (2, 1)
    assert good.count("\n") < errors[0].line <= 2 * good.count("\n")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Chapter one\n\nAda ran.",
        "# text = what she wrote\nAda ran.",
        "#begin documenting the case, she said.",
        "{Ada} ran {see below} and {see above}.",
        "{Editor's note: Ada ran.} She fell.",
        "The set {A1 B2} is not {x}, nor {y}.",
        '{"name": "Ada"} is what she typed.',
        '{"Run," said Ada.}',
        "[1] Ada ran.",
        "<Ada> hi\n<Tom> hello",
        "If a < b and c > d, <i>she</i> wins.",
        "Dear <name>, the <COREF> tag is old.",
        "1 Ada ran to the old mill by the river\n2 She fell in the cold and deep water there",
        "T1 was the first of 2 3 trains.\nAda took it.",
        "Ada\t(1815)\nShe ran.",
    ],
)
def test_prose_that_looks_a_little_like_a_format_is_prose(text):
    document, annotation = one(text)
    assert (document.text, document.tokens, len(annotation)) == (text, (), 0)


def test_sacr_without_properties_is_detected():
    assert chains(one("{M1 Ada} ran. {M1 She} fell.")) == [["Ada", "She"]]
    assert chains(one("{Ada Ada} saw {Tom him}. {Ada She} fell.")) == [["Ada", "She"], ["him"]]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ('{"body": "Ada ran."}\n{"body": "So."}', "news", "--text-field"),
        ("id,body\n1,Ada ran.", "news.csv", "--text-field"),
        ("<!DOCTYPE html><p>Ada ran.", "news", "web page"),
        ('<?xml version="1.0"?><feed><entry/></feed>', "news", "not TEI"),
        ("Ada ran.", "news.conllu", "CoNLL-U has ten"),
        ("Ada ran.", "news.json", "invalid JSON"),
        ("# nothing", "news.conll", "no conll document"),
    ],
)
def test_other_files_are_not_taken_for_prose(content, name, cause):
    with pytest.raises(InputError, match=cause):
        loads(content, name)


@pytest.mark.parametrize("format", SAMPLES)
def test_a_file_cut_short_is_not_taken_for_prose(format):
    content = SAMPLES[format].read_text()
    for length in range(45, len(content), 7):
        assert format_of(Source(io.StringIO(content[:length]), "input", "input")) == format


SCRAPS = st.sampled_from(
    [*'(){}[]<>|"=,:-.#&\\_ \t\n07²٣é', "", "\n\n", "9" * 5000, "null", "1.1", "1-2", "[1/2]", "[]"]
)
EDITS = st.lists(
    st.tuples(st.integers(0, 2000), st.integers(0, 12), SCRAPS), min_size=1, max_size=3
)


def mutated(content, edits):
    for start, length, scrap in edits:
        start %= len(content)
        content = content[:start] + scrap + content[start + length // 3 * (length % 3) :]
    return content


def use_in_every_way(path, format):
    """Read a file, and write whatever it gives as it is and with other coreference."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for annotated in read(path, format, on_error=lambda error: None):
            document, annotation = annotated
            assert all(m.text == document.text[m.start : m.end] for m in annotation.mentions())
            changed = annotated._replace(annotation=Annotation(annotation.entities[1:]))
            for target in WRITABLE:
                dumps([annotated], writer_for(target)).encode()
                dumps([changed], writer_for(target)).encode()


@pytest.mark.parametrize("format", SAMPLES)
@settings(max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(edits=EDITS, detected=st.booleans())
def test_only_our_own_error_comes_out_of_a_damaged_file(format, edits, detected, tmp_path):
    path = damaged(tmp_path, format, mutated(SAMPLES[format].read_text(), edits))
    use_in_every_way(path, None if detected else format)


def test_a_text_over_the_limit_is_refused_unread(cli, tmp_path):
    with (tmp_path / "a.txt").open("wb") as stream:
        stream.truncate(600_000_000)  # Reading it would find it binary.
    outcome = cli("resolve", tmp_path / "a.txt")
    assert outcome.status == 1 and "600,000,000 bytes" in outcome.err
