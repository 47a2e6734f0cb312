"""Import and export, through the routes that the page uses."""

import base64
import io
import json
import zipfile
from urllib.parse import unquote

import pytest

from anaphora import formats
from anaphora.scoring import count
from tests.workbench.sheets import Sheet, marked, partition

STORY = "[Zoé|1] met [[her|1] brother|2].\n\n[He|2] smiled at [her|1]."
TREES = """# sent_id = 1
# text = Ada ran.
1\tAda\tAda\tPROPN\tNNP\t_\t2\tnsubj\t_\tEntity=(e1)|Colour=red
2\tran\trun\tVERB\tVBD\t_\t0\troot\t_\tSpaceAfter=No
3\t.\t.\tPUNCT\t.\t_\t2\tpunct\t_\t_

"""


def upload(client, files, **fields):
    encoded = [
        {"name": name, "content": base64.b64encode(content).decode()}
        for name, content in files.items()
    ]
    return client.post("/ui/imports", json={"files": encoded, **fields})


def download(client, layer, format, **query):
    response = client.get(f"/ui/layers/{layer}/export", params={"format": format, **query})
    name = unquote(response.headers["content-disposition"].split("''")[1])
    if not name.endswith(".zip"):
        return {name: response.content}
    archive = zipfile.ZipFile(io.BytesIO(response.content))
    return {name: archive.read(name) for name in archive.namelist()}


def layers(client):
    documents = client.get("/ui/documents").json()
    return {d["name"]: [layer["name"] for layer in d["layers"]] for d in documents}


def edit(client, layer, **fields):
    revision = client.get(f"/ui/layers/{layer}").json()["revision"]
    response = client.post(f"/ui/layers/{layer}/edits", json={"revision": revision, "edit": fields})
    assert response.is_success, response.text


BOTH_WAYS = sorted(set(formats.READABLE) - {"text", "project"})


@pytest.mark.parametrize("format", BOTH_WAYS)
def test_a_new_document_is_imported_edited_and_written_back(client, tmp_path, format):
    rendered = formats.render_files(marked(STORY), format)
    files = {f"story{suffix}": content.encode() for suffix, content in rendered.items()}
    (layer,) = upload(client, files).json()
    edit(client, layer, op="reject", mention=1)
    for name, content in download(client, layer, format).items():
        (tmp_path / name).write_bytes(content)
    (back,) = formats.read(tmp_path / f"story{formats.FORMATS[format].suffixes[0]}")
    chains = [[m.text for m in entity.mentions] for entity in back.annotation]
    assert sorted(chains) == [["her", "her"], ["her brother", "He"]]


@pytest.mark.parametrize("format", BOTH_WAYS)
def test_a_layer_goes_out_and_comes_back_onto_its_document(client, path, format):
    sheet = Sheet(path, STORY)
    assert upload(client, download(client, sheet.id, format), layer="back").is_success
    assert layers(client) == {"story": ["key", "back"]}
    (back,) = formats.read(f"{path}:back")
    assert partition(back) == partition(marked(STORY))


@pytest.mark.parametrize("format", ["html", "csv", "text"])
def test_the_formats_for_reading_are_exported_too(client, path, format):
    (content,) = download(client, Sheet(path, STORY).id, format).values()
    assert "brother" in content.decode()


def test_another_project_is_imported_as_a_layer(client, path, tmp_path):
    Sheet(path, STORY)
    other = Sheet(tmp_path / "other.db", STORY.replace("[He|2]", "[He|1]"))
    upload(client, {"other.db": other.project.path.read_bytes()}, layer="theirs")
    assert partition(next(formats.read(f"{path}:theirs"))) == partition(other.annotated)


def test_columns_that_we_do_not_read_survive_an_edit(client):
    (layer,) = upload(client, {"trees.conllu": TREES.encode()}).json()
    edit(client, layer, op="add", start=4, end=7)
    (content,) = download(client, layer, "conllu").values()
    assert "Colour=red" in content.decode()
    assert "\trun\tVERB\tVBD\t" in content.decode()
    assert len(formats.loads(content.decode(), "x.conllu")[0].annotation) == 2


def test_a_corrected_sentence_is_exported_and_a_section_is_reported(client):
    (layer,) = upload(client, {"trees.conllu": TREES.encode()}).json()
    edit(client, layer, op="divide", token=1, level="section")
    response = client.get(f"/ui/layers/{layer}/export?format=conllu")
    assert formats.loads(response.text, "x.conllu")[0].document.sentences == ((0, 1), (1, 3))
    assert "sections" in response.headers["anaphora-warnings"]


def test_every_document_is_exported_at_once(client, path):
    first, second = Sheet(path, STORY), Sheet(path, "[Cy|1] hurt [himself|1].", id="a/b")
    assert list(download(client, first.id, "tei", everywhere=True)) == ["a%2Fb.xml", "story.xml"]
    (content,) = download(client, first.id, "muc", everywhere=True).values()
    for sheet, back in zip((first, second), formats.loads(content.decode(), "key"), strict=True):
        assert count(sheet.annotated, back).conll == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_text_is_decoded_as_people_save_it(client, encoding):
    text = "Zoé est arrivée à Genève.\r\nElle a souri."
    (layer,) = upload(client, {"conte.txt": text.encode(encoding)}).json()
    sheet = client.get(f"/ui/layers/{layer}").json()
    assert (sheet["text"], sheet["language"], sheet["name"]) == (text, "fr", "conte")


def test_nothing_is_overwritten(client, path):
    sheet = Sheet(path, STORY)
    response = upload(client, download(client, sheet.id, "json"))
    assert "key-2" in json.loads(response.headers["anaphora-warnings"])[0]
    upload(client, {"story.txt": b"Another text altogether."})
    upload(client, {"copy.txt": marked(STORY).document.text.encode()})
    assert layers(client) == {"story": ["key", "key-2", "key-3"], "story-2": ["key"]}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "photo.png"),
        ("alone.ann", b"T1\tPER 0 3\tAda\n", "Also choose alone.txt"),
        ("cut.db", b"SQLite format 3\0" + bytes(200), "cut.db: this is not a workbench project"),
        ("bad.json", b'{"format_version": 1, "text": "a", "entities": 3}', "bad.json"),
    ],
)
def test_one_bad_file_is_named_and_nothing_is_imported(client, name, content, cause):
    response = upload(client, {"good.txt": b"Ada left.", name: content})
    assert response.status_code == 422
    assert cause in response.json()["detail"]
    assert layers(client) == {}


def test_a_file_name_is_never_a_path(client, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("Not for the page.")
    stem = str(secret.with_suffix(""))
    assert upload(client, {f"{stem}.ann": b"T1\tPER 0 3\tNot\n"}).status_code == 422
    files = {f"{stem}.ann": b"T1\tPER 0 3\tAda\n", f"{stem}.txt": b"Ada left."}
    (layer,) = upload(client, files).json()
    assert client.get(f"/ui/layers/{layer}").json()["text"] == "Ada left."
    assert secret.read_text() == "Not for the page."
    assert not secret.with_suffix(".ann").exists()


@pytest.mark.parametrize("name", ["", " ", "a:b", "a/b", "a\nb"])
def test_a_layer_has_a_name_that_a_command_line_can_give(client, name):
    assert upload(client, {"a.txt": b"Ada left."}, layer=name).status_code == 422


def test_deleting_the_last_layer_deletes_the_document(client, path):
    sheet = Sheet(path, STORY)
    copy = client.post("/ui/layers", json={"name": "copy", "source": sheet.id}).json()
    for layer, left in ((sheet.id, {"story": ["copy"]}), (copy, {})):
        revision = client.get(f"/ui/layers/{layer}").json()["revision"]
        client.delete(f"/ui/layers/{layer}", params={"revision": revision})
        assert layers(client) == left
