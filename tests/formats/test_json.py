import json

import pytest

from anaphora.formats import dumps, loads, render, to_dict
from anaphora.model import AnaphoraWarning
from anaphora.text.segmentation import segment
from tests.formats.helpers import SAMPLES, STORY, chains, one, over, sample


def test_the_json_of_raw_text_is_small_even_after_segmenting():
    raw = over("Ada left. She ran.", [(0, 3), (10, 13)])
    assert to_dict(raw._replace(document=segment(raw.document, "en")), "engine:x") == {
        "format_version": 1,
        "id": "doc",
        "language": "en",
        "signature": "engine:x",
        "text": "Ada left. She ran.",
        "entities": [
            {
                "id": "e1",
                "mentions": [
                    {"start": 0, "end": 3, "text": "Ada"},
                    {"start": 10, "end": 13, "text": "She"},
                ],
            }
        ],
    }


def test_the_input_s_own_tokens_sentences_and_speakers_are_carried():
    original = sample("jsonlines")
    back = one(dumps([original], "json"))
    assert (back.document, chains(back)) == (original.document, STORY)


def test_entities_are_named_when_their_file_gave_no_names():
    record = json.loads(dumps([sample("conll")], "json"))
    assert [entity["name"] for entity in record["entities"]] == ["Ada", "her brother"]


def test_every_field_of_a_mention_comes_back():
    assert to_dict(sample("json")) == json.loads(SAMPLES["json"].read_text())


def test_a_new_result_replaces_the_old_signature():
    annotated = one(render(sample("json"), "json", "old"))
    assert json.loads(render(annotated, "json", "new"))["signature"] == "new"


@pytest.mark.parametrize("format", ["json", "jsonlines"])
def test_objects_may_be_indented_or_listed(format):
    record = json.loads(SAMPLES[format].read_text())
    indented = json.dumps(record, indent=2)
    for content in (indented * 2, json.dumps([record] * 2), json.dumps([record] * 2, indent=1)):
        assert [chains(annotated) for annotated in loads(content, "input")] == [STORY] * 2


def test_ids_and_texts_are_optional():
    annotated = one('{"text": "a b", "entities": [{"mentions": [{"start": 2, "end": 3}]}]}')
    assert (annotated.document.id, chains(annotated)) == ("input", [["b"]])


def test_whole_offsets_may_be_written_as_floats():
    assert chains(one('{"doc_key": 7, "sentences": [["a"]], "clusters": [[[0.0, 0.0]]]}')) == [
        ["a"]
    ]


def test_a_document_is_one_line_for_every_tool():
    assert len(dumps([over("a\u2028b\x85c\nd")], "json").splitlines()) == 1


@pytest.mark.parametrize("clusters", ["", ', "clusters": []', ', "clusters": null'])
def test_jsonlines_clusters_may_be_absent(clusters):
    document, annotation = one(f'{{"doc_key": "d", "sentences": [["Hi"], [], ["Bye"]]{clusters}}}')
    assert (document.text, len(annotation)) == ("Hi\nBye", 0)


def test_predicted_clusters_are_not_passed_over_in_silence():
    start = '{"doc_key": "d", "sentences": [["a", "b"]], "predicted_clusters": [[[1, 1]]]'
    assert chains(one(start + "}")) == [["b"]]
    with pytest.warns(AnaphoraWarning, match="predicted_clusters"):
        assert chains(one(start + ', "clusters": [[[0, 0]]]}')) == [["a"]]
