"""Marked-up documents in the HTTP API and in a project."""

import base64
import json

import pytest

import anaphora
from anaphora import formats
from anaphora.api.result import in_prose
from anaphora.formats.project.store import Project
from tests.documents import making
from tests.documents.test_mail import mail
from tests.workbench.test_exchange import layers, upload

ONE, TWO = "Nora Quill sold the mill.", "She misses the garden."
FILES = {
    "a.md": f"# Sale\r\n\r\n**{ONE}** {TWO}\r\n\r\n```\r\nshe = 1\r\n```\r\n".encode("utf-8-sig"),
    "a.html": f"<!doctype html><p>{ONE} <i>{TWO}</i><script>she = 1</script>".encode(),
    "a.srt": f"1\n00:00:01,000 --> 00:00:02,000\n{ONE} {TWO}\n".encode(),
    "a.docx": making.docx(making.paragraph(making.run(f"{ONE} "), making.run(TWO, "<w:i/>"))),
    "a.epub": making.epub({"1.xhtml": f"<body><p>{ONE} {TWO}</p></body>"}),
    "a.pdf": making.pdf([(72, 100, f"{ONE} {TWO}")]),
    "a.eml": mail(f"{ONE} {TWO} I will tell you more."),
}


def sent(name):
    return {"file": base64.b64encode(FILES[name]).decode(), "markup": name[2:]}


def chains(entities):
    return {tuple((m.start, m.end) for m in entity.mentions) for entity in entities}


@pytest.mark.parametrize("name", FILES)
def test_the_api_answers_for_a_file_as_python_does(client, name):
    result = anaphora.resolve(FILES[name], markup=name[2:])
    resolved = client.post("/api/resolve", json=sent(name)).json()
    assert resolved == json.loads(json.dumps(result.to_dict()))
    answer = client.post("/api/rewrite", json=sent(name)).json()
    assert "Nora Quill misses" in answer["rewritten"]
    assert base64.b64decode(answer["file"]) == result.rewrite().to_bytes()


def test_a_text_in_markdown_keeps_its_code(client):
    text = FILES["a.md"].decode("utf-8-sig")
    answer = client.post("/api/rewrite", json={"text": text, "markup": "markdown"}).json()
    assert (answer["rewritten"], "file" in answer) == (text.replace("She", "Nora Quill"), False)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"text": "a", "markup": "latex"}, "Choose from: markdown"),
        ({"text": "a", "markup": "docx"}, "Send its content as `file`"),
        ({"file": "YQ=="}, "markup: Field required"),
        ({"file": "YQ==", "text": "a", "markup": "html"}, "not both"),
        ({"file": "Ada left.", "markup": "text"}, "file: this is not base64"),
        ({**sent("a.pdf"), "markup": "docx"}, "archive"),
    ],
)
def test_a_bad_document_gets_one_clear_line(client, body, cause):
    response = client.post("/api/resolve", json=body)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("name", FILES)
def test_an_imported_document_is_its_prose_and_resolves_as_its_file_does(client, path, name):
    (layer,) = upload(client, {name: FILES[name]}).json()
    work = client.get(f"/ui/layers/{layer}").json()
    ticket = client.post(f"/ui/layers/{layer}/proposals", json={"choice": {}}).json()
    adoption = {"revision": work["revision"], "proposal": ticket}
    client.post(f"/ui/layers/{layer}/adoption", json=adoption)
    result = in_prose(anaphora.resolve(FILES[name], markup=name[2:]))
    document, annotation = next(formats.read(path))
    assert (document.id, document.text) == ("a", result.text)
    assert chains(annotation) == chains(result.entities)
    with Project(path).transaction() as transaction:
        assert transaction.document(1).blocks == result._document.blocks


def test_a_result_with_the_sources_offsets_becomes_a_layer_of_the_prose(client, path):
    result = anaphora.resolve(FILES["a.md"], markup="markdown")
    upload(client, {"a.md": FILES["a.md"], "a.json": json.dumps(result.to_dict()).encode()})
    assert layers(client) == {"a": ["key", "key-2"]}
    assert chains(next(formats.read(f"{path}:key-2")).annotation) == chains(
        in_prose(result).entities
    )


def test_a_damaged_document_in_an_archive_is_named_and_nothing_is_imported(client):
    archive = making.archive({"a.md": FILES["a.md"], "b.docx": FILES["a.docx"][:-30]})
    assert "all.zip/b.docx" in upload(client, {"all.zip": archive}).json()["detail"]
    assert layers(client) == {}
