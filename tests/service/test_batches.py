import pytest

from anaphora.service import answers, batches
from anaphora.service.bodies import LONGEST_TEXT
from tests.service.serving import MIXED

TEXTS = {"a": "Nora Quill found the letter. She read it twice.", 7: "Tomas left. He was late."}
DOCUMENTS = [{"id": id, "text": text} for id, text in TEXTS.items()]


def post(client, route, documents, **options):
    return client.post(f"/api/batch/{route}", json={"documents": documents, **options})


@pytest.mark.parametrize(
    ("route", "shape", "options"),
    [
        ("resolve", answers.ResolvedBatch, {"scheme": "characters", "characters": ["Tomas"]}),
        ("rewrite", answers.RewrittenBatch, {"style": "brackets", "markup": "markdown"}),
    ],
)
def test_each_document_gets_what_it_would_get_alone(client, route, shape, options):
    answer = post(client, route, DOCUMENTS, **options).json()
    alone = [client.post(f"/api/{route}", json={**own, **options}).json() for own in DOCUMENTS]
    assert answer == {"documents": alone}
    assert [document.id for document in shape.model_validate(answer).documents] == ["a", 7]


def test_a_documents_own_option_wins(client):
    documents = [{**DOCUMENTS[1], "style": "replace"}, DOCUMENTS[1]]
    answer = post(client, "rewrite", documents, style="brackets").json()["documents"]
    assert [own["rewritten"][12:] for own in answer] == ["Tomas was late.", "He [Tomas] was late."]


@pytest.mark.parametrize(
    ("bad", "id", "status", "cause"),
    [
        ({"id": "b"}, "b", 422, "text: Field required"),
        ({"id": "b", "text": None}, "b", 422, "text: Field required"),
        ({"id": "b", "text": 3}, "b", 422, "text: Input should be a valid string"),
        ({"id": "b", "text": "a", "txet": "a"}, "b", 422, "txet: Extra inputs"),
        ({"id": "b", "text": "a", "markup": "klingon"}, "b", 422, "klingon"),
        ({"id": "b", "file": "AAAA", "markup": "docx"}, "b", 422, ""),
        ({"id": "b", "text": "a" * (LONGEST_TEXT + 1)}, "b", 413, f"{LONGEST_TEXT:,}"),
        ({"id": [], "text": "a"}, 1, 422, "id"),
        ("Ada left.", 1, 422, "no object"),
    ],
)
def test_a_bad_document_fails_alone(client, bad, id, status, cause):
    first, failed, last = post(client, "resolve", [DOCUMENTS[0], bad, {"text": ""}]).json()[
        "documents"
    ]
    assert (first["entities"][0]["name"], last["id"], last["entities"]) == ("Nora Quill", 2, [])
    assert (failed["id"], failed["status"]) == (id, status)
    assert cause in failed["error"]


def test_half_a_surrogate_pair_fails_its_own_document_and_comes_back_in_an_id(client):
    body = r'{"documents": [{"id": "\ud800", "text": "a \ud800"}, {"id": "\ud801", "text": "a"}]}'
    headers = {"content-type": "application/json"}
    bad, good = client.post("/api/batch/resolve", content=body, headers=headers).json()["documents"]
    assert (bad["id"], good["id"], "surrogate" in bad["error"]) == ("\ud800", "\ud801", True)


def test_a_warning_stays_with_its_document(client):
    response = post(client, "resolve", [{"id": "odd", "text": MIXED}, DOCUMENTS[0]])
    odd, plain = response.json()["documents"]
    assert odd["warnings"][0].count("odd is in another language")
    assert "warnings" not in plain
    assert "another language" in response.headers["anaphora-warnings"]


def test_a_fault_of_the_whole_batch_refuses_it(client, monkeypatch):
    assert post(client, "resolve", []).json() == {"documents": []}
    assert "Choose from" in post(client, "resolve", DOCUMENTS, engine="x").json()["detail"]
    assert "documents" in post(client, "resolve", "Ada left.").json()["detail"]
    too_many = post(client, "resolve", [{}] * (batches.MOST_DOCUMENTS + 1))
    assert str(batches.MOST_DOCUMENTS) in too_many.json()["detail"]
    monkeypatch.setattr(batches, "LARGEST_BATCH", 50)
    assert post(client, "resolve", DOCUMENTS).status_code == 413
