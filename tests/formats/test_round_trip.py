import codecs
import pickle
import shutil
import warnings
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from anaphora.formats import detect, dumps, read, write
from anaphora.model import AnaphoraWarning, Annotated, Annotation, Document, InputError
from anaphora.scoring import count
from tests.formats.helpers import (
    SAMPLES,
    STORY,
    chains,
    conllu,
    one,
    over,
    places,
    sample,
    through,
)

pytestmark = pytest.mark.filterwarnings(
    "error::anaphora.model.AnaphoraWarning", "ignore::anaphora.formats.listing.SkippedWarning"
)
each_format = pytest.mark.parametrize("format", SAMPLES)


@each_format
def test_each_sample_is_detected_and_holds_the_story(format):
    annotated = sample(format)
    assert detect(SAMPLES[format]) == format
    assert (annotated.document.id, chains(annotated)) == ("story", STORY)


@each_format
@pytest.mark.parametrize("target", SAMPLES)
def test_every_format_converts_to_every_other(format, target, tmp_path):
    original = sample(format)
    back = through(original, target, tmp_path)
    assert (back.document.id, places(back)) == ("story", places(original))


@each_format
def test_an_unchanged_document_is_written_as_it_was_read(format):
    restored = pickle.loads(pickle.dumps(sample(format)))
    assert dumps([restored], format) == SAMPLES[format].read_text("utf-8")


@each_format
def test_what_we_do_not_interpret_survives_new_coreference(format, tmp_path):
    document, annotation = sample(format)
    first, second = annotation
    changed = Annotated(document, Annotation((replace(first, mentions=first.mentions[:2]), second)))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Bridge")
        assert "kept" in dumps([changed], format)
        assert chains(through(changed, format, tmp_path)) == [["Ada", "her"], ["her brother", "He"]]


SAVED = {
    "mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "spaces": lambda text: text.replace("\t", "   ").encode(),
    "trailing blanks": lambda text: (text.replace("\n", " \t\n") + "\n\n").encode(),
}


@each_format
@pytest.mark.parametrize("saved", SAVED)
def test_how_a_file_was_saved_makes_no_difference(format, saved, tmp_path):
    path = tmp_path / "story.dat"
    path.write_bytes(SAVED[saved](SAMPLES[format].read_text("utf-8")))
    shutil.copy(SAMPLES[format].with_suffix(".txt"), tmp_path)
    (annotated,) = read(path)
    assert (annotated.document.id, places(annotated)) == ("story", places(sample(format)))


@each_format
def test_ids_survive_among_several_documents(format, tmp_path):
    ids = ["bc/cnn/00", "..", "50%2F", "é: a*b", "CON", "README"]
    documents = [over(Document("Ada ran.", id), [(0, 3)]) for id in ids]
    write(documents, format, tmp_path / "out")
    assert sorted(document.id for document, _ in read(tmp_path / "out")) == sorted(ids)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


@each_format
@pytest.mark.parametrize("text", ["", "No one."])
def test_a_document_without_mentions_comes_back(format, text, tmp_path):
    back = through(over(text), format, tmp_path)
    assert (back.document.id, places(back)) == ("doc", places(over(text)))


def test_two_documents_cannot_share_a_file(tmp_path):
    with pytest.raises(InputError, match="'Emma' and 'emma' would share a file"):
        write([over(Document("", id)) for id in ("Emma", "emma")], "sacr", tmp_path)


WORDS = "Ada é 😀 e\u0301 . , # { } \\ < > & &amp; \" ( ) | _ - * 1 -- <p> ]]> l'".split()
PIECES = st.sampled_from([*WORDS, *"   \n\t\xa0\u2028", "\n\n"])


@st.composite
def nested_annotations(draw):
    text = "".join(draw(st.lists(PIECES, min_size=1, max_size=25)))
    assume(text.strip())
    letters = [at for at, letter in enumerate(text) if not letter.isspace()]
    entities, spans = {}, []
    for _ in range(draw(st.integers(0, 8))):
        start, last = sorted(draw(st.sampled_from(letters)) for _ in range(2))
        end = last + 1
        if not any(
            a < start < b < end or start < a < end < b or (a, b) == (start, end) for a, b in spans
        ):
            spans.append((start, end))
            entities.setdefault(draw(st.integers(0, 2)), []).append((start, end))
    return over(text, *map(sorted, entities.values()))


@each_format
@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(annotated=nested_annotations())
def test_any_text_with_nested_mentions_comes_back(format, annotated, tmp_path):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*(sacr reserves|kept by joining)")
        back = through(annotated, format, tmp_path)
    assert places(back) == places(annotated)
    if format not in ("conll", "jsonlines", "webanno"):
        assert back.document.text == annotated.document.text


CROSSING = over("one two three four", [(0, 7)], [(4, 13)])
DISCONTINUOUS = conllu(["1 the Entity=(e1[1/2]-x-2)", "2 big _", "3 dog Entity=(e1[2/2]-x-2)"])
ZERO = conllu(["1 Ada Entity=(e1)", "2 ran _", "2.1 _ 2:nsubj Entity=(e1-x-1)"])


@each_format
def test_crossing_mentions_are_held_or_reported(format, tmp_path):
    if format in ("muc", "tei", "sacr"):
        with pytest.warns(AnaphoraWarning, match="crossing mentions; 1 left out: 'two three' at 4"):
            assert chains(through(CROSSING, format, tmp_path)) == [["one two"]]
    else:
        assert places(through(CROSSING, format, tmp_path)) == places(CROSSING)


@pytest.mark.parametrize("format", ["conll", "conllu"])
def test_brackets_cannot_cross_within_one_entity(format, tmp_path):
    annotated = over("one two three four", [(0, 13), (4, 18)])
    with pytest.warns(AnaphoraWarning, match="crossing mentions of one entity"):
        assert chains(through(annotated, format, tmp_path)) == [["one two three"]]


def bare(annotated):
    return annotated._replace(document=replace(annotated.document, layout=None))


@each_format
def test_discontinuous_mentions_are_held_or_reported(format, tmp_path):
    annotated = bare(one(DISCONTINUOUS))
    if format in ("json", "conllu", "brat"):
        (mention,) = through(annotated, format, tmp_path).annotation.mentions()
        assert mention.parts == ((0, 3), (8, 11))
    else:
        with pytest.warns(AnaphoraWarning, match="discontinuous mentions; 1 widened"):
            assert chains(through(annotated, format, tmp_path)) == [["the big dog"]]


@each_format
def test_zeros_are_held_or_reported(format, tmp_path):
    annotated = bare(one(ZERO))
    if format in ("json", "conllu"):
        back = through(annotated, format, tmp_path)
        assert back.annotation.mentions() == annotated.annotation.mentions()
        assert back.document.tokens[2].syntax.deprel == "2:nsubj"
    else:
        with pytest.warns(AnaphoraWarning, match="zero mentions.*1 left out"):
            assert chains(through(annotated, format, tmp_path)) == [["Ada"]]


@each_format
def test_a_span_in_two_entities_stays_in_both(format, tmp_path):
    annotated = over("Ada saw her", [(0, 3), (8, 11)], [(8, 11)])
    assert places(through(annotated, format, tmp_path)) == places(annotated)


@pytest.mark.parametrize("format", ["conll", "conllu", "jsonlines"])
def test_tokens_are_cut_at_a_mention_unless_they_are_the_input_s_own(format, tmp_path):
    back = through(over("Ada's bookshelf", [(6, 10)]), format, tmp_path)
    assert [token.form for token in back.document.tokens] == ["Ada", "'s", "book", "shelf"]
    start = back.document.text.index("shelf")
    with pytest.warns(AnaphoraWarning, match="end inside a word; 1 widened"):
        assert chains(through(over(back.document, [(start, start + 3)]), format, tmp_path)) == [
            ["shelf"]
        ]


@pytest.mark.parametrize(
    "name",
    [
        "litbank/dev",
        "gum/dev",
        "ontogum/dev",
        "democrat/dev",
        "winobias",
        "samples/158_emma_brat.ann",
        "samples/GUM_bio_byron.conll",
    ],
)
def test_the_corpora_score_100_after_every_format(name, shared, tmp_path):
    key = next(read(shared / "corpora" / name))
    for format in SAMPLES:
        assert count(key, through(key, format, tmp_path)).scores()["bcub"]["f1"] == 1, format
