import json

import pytest

from anaphora.formats import dumps, loads
from anaphora.model import AnaphoraWarning, InputError
from tests.formats.helpers import SAMPLES, STORY, chains, one, over


def region(id, start, text, label="Mention"):
    value = {"start": start, "end": start + len(text), "text": text, "labels": [label]}
    return {"id": id, "from_name": "ner", "to_name": "txt", "type": "labels", "value": value}


def relation(*labels, to="a"):
    return {"from_id": "b", "to_id": to, "type": "relation", "labels": list(labels)}


def task(*result, text="Ida fed her cat.", **fields):
    data = {"source": "a long note about where the text is from", "body": text}
    return json.dumps([{"id": 4, "annotations": [{"result": result}], "data": data, **fields}])


REGIONS = region("a", 0, "Ida", "PER"), region("b", 8, "her")


@pytest.mark.parametrize("labels", [(), ("refers_to",), ("Coreference",), ("sure", "same as")])
def test_a_relation_of_identity_joins_its_regions(labels):
    found = one(task(*REGIONS, relation(*labels)))
    assert (found.document.id, chains(found)) == ("4", [["Ida", "her"]])
    assert found.annotation.entities[0].type == "person"


def test_another_relation_joins_nothing_and_survives_its_own_format():
    content = task(*REGIONS, relation("owns"))
    with pytest.warns(AnaphoraWarning, match="join nothing: 'owns'"):
        found = one(content)
    assert chains(found) == [["Ida"], ["her"]]
    assert json.loads(dumps([found], "labelstudio")) == json.loads(content)


@pytest.mark.parametrize("start", [2, 3])
def test_offsets_may_count_code_points_or_utf_16_units(start):
    (mention,) = one(task(region("a", start, "Ida"), text="😊 Ida ran")).annotation.mentions()
    assert (mention.start, mention.text) == (2, "Ida")


def test_the_ground_truth_is_read_and_a_skipped_annotation_never():
    joined, apart = {"result": [*REGIONS, relation()]}, {"result": REGIONS}
    for done in [joined | {"ground_truth": True}, apart], [joined, apart | {"was_cancelled": True}]:
        assert chains(one(task(annotations=done))) == [["Ida", "her"]]
    with pytest.warns(AnaphoraWarning, match="of 2 annotations"):
        one(task(annotations=[joined, apart]))


def test_resolving_adds_a_prediction_beside_the_annotation(cli, tmp_path):
    (tmp_path / "a.json").write_text(task(*REGIONS))
    inputs = tmp_path / "absent", tmp_path / "a.json", SAMPLES["sacr"]
    content = cli("resolve", *inputs, "--to", "labelstudio").out
    first, second = json.loads(content)
    assert first["annotations"] == json.loads(task(*REGIONS))[0]["annotations"]
    assert first["predictions"][0]["result"][0]["from_name"] == "ner"
    assert "annotations" not in second
    assert chains(loads(content, "a", role="key")[0]) == [["Ida"], ["her"]]
    assert ["Ida", "her"] in chains(loads(content, "a", role="response")[0])


def test_documents_are_written_as_one_list():
    documents = [one(SAMPLES["sacr"].read_text()), over("Bo saw Bo.", [(0, 2), (7, 9)])]
    content = dumps(documents, "labelstudio")
    assert json.loads(content)[1]["data"] == {"text": "Bo saw Bo.", "document_id": "doc"}
    assert [chains(back) for back in loads(content, "a")] == [STORY, [["Bo", "Bo"]]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (task(*REGIONS, text="s3://bucket/a.txt"), "says 'Ida' but the text has"),
        (task(*REGIONS, relation(to="z")), "leads to 'z', no region"),
        (task(*REGIONS, data={"dialogue": []}), "has no text"),
    ],
)
def test_a_broken_task_is_refused(content, cause):
    with pytest.raises(InputError, match=f"input:1: .*{cause}"):
        one(content)
