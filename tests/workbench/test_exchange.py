"""Import and export, through the routes that the page uses."""

import base64
import io
import json
import zipfile
from dataclasses import replace
from urllib.parse import unquote

import pytest

from anaphora import formats
from anaphora.model import Annotated, Annotation
from anaphora.scoring import count
from anaphora.workbench import archives
from tests.workbench.marked import OpenLayer, marked, partition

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


BOTH_WAYS = sorted(set(formats.READABLE) & set(formats.WRITABLE) - {"text"})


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
    work = OpenLayer(path, STORY)
    assert upload(client, download(client, work.id, format), layer="back").is_success
    assert layers(client) == {"story": ["key", "back"]}
    (back,) = formats.read(f"{path}:back")
    assert partition(back) == partition(marked(STORY))


@pytest.mark.parametrize("format", ["html", "csv", "text"])
def test_the_formats_for_reading_are_exported_too(client, path, format):
    (content,) = download(client, OpenLayer(path, STORY).id, format).values()
    assert "brother" in content.decode()


def test_another_project_is_imported_as_a_layer(client, path, tmp_path):
    OpenLayer(path, STORY)
    other = OpenLayer(tmp_path / "other.db", STORY.replace("[He|2]", "[He|1]"))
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
    first, second = OpenLayer(path, STORY), OpenLayer(path, "[Cy|1] hurt [himself|1].", id="a/b")
    assert list(download(client, first.id, "tei", everywhere=True)) == ["a%2Fb.xml", "story.xml"]
    (content,) = download(client, first.id, "muc", everywhere=True).values()
    for work, back in zip((first, second), formats.loads(content.decode(), "key"), strict=True):
        assert count(work.annotated, back).conll == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_text_is_decoded_as_people_save_it(client, encoding):
    text = "Zoé est arrivée à Genève.\r\nElle a souri."
    (layer,) = upload(client, {"conte.txt": text.encode(encoding)}).json()
    work = client.get(f"/ui/layers/{layer}").json()
    assert (work["text"], work["language"], work["name"]) == (text, "fr", "conte")


def test_nothing_is_overwritten(client, path):
    work = OpenLayer(path, STORY)
    response = upload(client, download(client, work.id, "json"))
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
    work = OpenLayer(path, STORY)
    copy = client.post("/ui/layers", json={"name": "copy", "source": work.id}).json()
    for layer, left in ((work.id, {"story": ["copy"]}), (copy, {})):
        revision = client.get(f"/ui/layers/{layer}").json()["revision"]
        client.delete(f"/ui/layers/{layer}", params={"revision": revision})
        assert layers(client) == left


def warned(response):
    return " ".join(json.loads(response.headers.get("anaphora-warnings", "[]")))


def exported(client, layer, format):
    return client.get(f"/ui/layers/{layer}/export", params={"format": format})


@pytest.mark.parametrize(
    "respelt",
    ['"{A I} won\'t (yet)," said {A Di}.', "`` {A I} wo n't -LRB- yet -RRB- , '' said {A Di} ."],
)
def test_a_text_that_the_scorer_takes_for_the_same_gains_a_layer(client, respelt):
    files = {"one.sacr": "“{A I} won’t (yet),” said {A Di}.".encode(), "two.sacr": respelt.encode()}
    key, response = upload(client, files).json()
    assert layers(client) == {"one": ["key", "key-2"]}
    assert client.get("/ui/scores", params={"left": key, "right": response}).json()["conll"] == 1


def test_twins_in_one_corpus_stay_apart_each_time(client):
    for layer, ids in (("key", "ab"), ("response", "cd")):
        content = formats.dumps([marked(STORY, id) for id in ids], "json")
        upload(client, {"corpus.json": content.encode()}, layer=layer)
    assert layers(client) == {"a": ["key", "response"], "b": ["key", "response"]}


@pytest.mark.parametrize("format", BOTH_WAYS)
def test_an_export_holds_each_type_and_name_on_the_screen_or_says_so(client, tmp_path, format):
    document, annotation = marked(
        "[Georgia|1] is small. [It|1] lured [Bo|2], [who|2] liked [it|2]."
    )
    typed = Annotation(tuple(replace(entity, type="person") for entity in annotation))
    rendered = formats.render_files(Annotated(document, typed), format)
    (layer,) = upload(client, {f"story{k}": v.encode() for k, v in rendered.items()}).json()
    edit(client, layer, op="classify", entity=1, type="place")
    edit(client, layer, op="attach", mention=5, entity=1)
    edit(client, layer, op="rename", entity=1, name="The Republic")
    for name, content in download(client, layer, format).items():
        (tmp_path / name).write_bytes(content)
    (back,) = formats.read(tmp_path / f"story{formats.FORMATS[format].suffixes[0]}")
    georgia, warnings = back.annotation.entities[0], warned(exported(client, layer, format))
    assert "person" not in str([mention.attributes for mention in georgia.mentions])
    assert (georgia.type == "place") == ("entities' types" not in warnings)
    assert (georgia.name == "The Republic") == ("entities' names" not in warnings)
    assert georgia.type == "place" or format not in ("json", "conllu", "sacr", "tei", "brat")
    assert georgia.name == "The Republic" or format not in ("json", "sacr", "tei")


def test_labels_that_the_annotator_did_not_touch_are_kept(client):
    source = '{M1:EN="p PER" Ada} left {M2:EN="GPE" Rome}. {M2:EN="ORG" It} fell.'
    (layer,) = upload(client, {"a.sacr": source.encode()}).json()
    edit(client, layer, op="classify", entity=1, type="animal")
    assert source.replace("p PER", "animal") in exported(client, layer, "sacr").text


THREE = """# sent_id = a
# text = Ada ran.
1 Ada Ada PROPN NNP Number=Sing 2 nsubj _ Entity=(e1)|Colour=red
2 ran run VERB VBD Tense=Past 0 root _ SpaceAfter=No
3 . . PUNCT . _ 2 punct _ _

# sent_id = b
# text = Home she didn't.
1 Home home ADV RB _ 3 advmod _ _
2 she she PRON PRP _ 3 nsubj _ Entity=(e1)
3-4 didn't _ _ _ _ _ _ _ SpaceAfter=No
3 did do AUX VBD _ 0 root _ _
4 n't not PART RB _ 3 advmod _ _
5 . . PUNCT . _ 3 punct _ _

# sent_id = c
# note = untouched
1 The the DET DT _ 2 det 2:det Entity=(e2
2 end end NOUN NN _ 0 root 0:root Entity=e2)

"""


def with_tabs(table):
    return "\n".join(r if r.startswith("#") else r.replace(" ", "\t") for r in table.split("\n"))


def own_columns(table, columns):
    rows = (row.split("\t") for row in table.split("\n") if "\t" in row)
    return [[cells[column] for column in columns] for cells in rows]


def test_a_moved_boundary_keeps_each_words_columns_and_reports_the_lost_trees(client, cli, path):
    (layer,) = upload(client, {"trees.conllu": with_tabs(THREE).encode()}).json()
    edit(client, layer, op="divide", token=3, level=None)
    edit(client, layer, op="divide", token=4, level="sentence")
    response = exported(client, layer, "conllu")
    assert own_columns(response.text, range(1, 6)) == own_columns(with_tabs(THREE), range(1, 6))
    assert "Colour=red" in response.text
    assert "# text = Ada ran. Home\n" in response.text
    assert "# sent_id = b.1\n# text = she didn't.\n" in response.text
    assert "# note = untouched\n1\tThe\tthe\tDET\tDT\t_\t2\tdet\t2:det\t" in response.text
    (back,) = formats.loads(response.text, "x.conllu")
    assert back.document.sentences == ((0, 4), (4, 8), (8, 10))
    assert [[m.text for m in e.mentions] for e in back.annotation] == [["Ada", "she"], ["The end"]]
    assert 'are lost (2); the first is "Ada ran."' in warned(response)
    outcome = cli("convert", path, "--to", "conllu")
    assert (outcome.out, "are lost (2)" in outcome.err) == (response.text, True)


@pytest.mark.parametrize("token", [6, 9])
def test_a_boundary_that_conllu_cannot_hold_is_reported_and_loses_nothing(client, token):
    (layer,) = upload(client, {"trees.conllu": with_tabs(THREE).encode()}).json()
    edit(client, layer, op="divide", token=token, level="sentence")
    response = exported(client, layer, "conllu")
    assert own_columns(response.text, range(9)) == own_columns(with_tabs(THREE), range(9))
    assert "joined to the one before" in warned(response)


def test_a_joined_sentence_of_conll_2012_keeps_its_tags(client):
    table = with_tabs("""#begin document (12-5); part 000
12-5 0 0 Ada NNP (TOP(S(NP*) - - - Bo (PERSON) (ARG0*) (1)
12-5 0 1 ran VBD (VP*))) run 01 1 Bo * (V*) -

12-5 0 0 She PRP (TOP(NP*)) - - - Bo * (1)

#end document
""")
    (layer,) = upload(client, {"a.conll": table.encode()}).json()
    edit(client, layer, op="divide", token=2, level=None)
    response = exported(client, layer, "conll")
    kept = 3, 4, 6, 7, 8, 9, 10
    assert own_columns(response.text, kept) == own_columns(table, kept)
    assert own_columns(response.text, (2, 5, 11)) == [
        ["0", "*", "(1)"],
        ["1", "*", "-"],
        ["2", "*", "(1)"],
    ]
    assert "are lost (2)" in warned(response)


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as members:
        for name, content in files.items():
            members.writestr(name, content)
    return archive.getvalue()


@pytest.mark.parametrize("format", [f for f in BOTH_WAYS if formats.FORMATS[f].single])
def test_our_own_archive_is_imported_whole(client, path, format):
    works = OpenLayer(path, STORY), OpenLayer(path, "[Cy|1] hurt [himself|1].", id="a/b")
    before = {work.state["name"]: work.chains for work in works}
    archive = client.get(f"/ui/layers/1/export?format={format}&everywhere=true").content
    for document in (1, 2):
        client.delete(f"/ui/documents/{document}?layers=1")
    assert layers(client) == {}
    assert upload(client, {"key.zip": archive}).is_success
    back = {d.id: [[m.text for m in e.mentions] for e in a] for d, a in formats.read(path)}
    assert back == before


def test_what_a_desktop_adds_to_an_archive_is_passed_over(client):
    files = {"a/": "", "a/one.txt": "Ada left.", "__MACOSX/a/._one.txt": "\0", "README.md": "Hi."}
    upload(client, {"A.ZIP": zipped(files | {"../two.txt": "Bo ran."})})
    assert layers(client) == {"one": ["key"], "two": ["key"]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"a.txt": "Ada left."})[:-9], "cannot read this as a zip"),
        (zipped({}), "holds no file"),
        (zipped({"a.txt": "a" * 2**21}), "at most 1 MB in 3 files"),
        (zipped({f"{n}.txt": "a" for n in range(4)}), "at most 1 MB in 3 files"),
        (zipped({"b.zip": zipped({"a.txt": "a"})}), "holds another archive"),
        (zipped({"a.txt": "Ada left.", "b.sacr": "{M1 Bo ran."}), "a.zip/b.sacr"),
    ],
    ids=["cut", "empty", "large", "many", "nested", "bad file"],
)
def test_a_bad_archive_is_named_and_nothing_is_imported(client, monkeypatch, content, cause):
    monkeypatch.setattr(archives, "LARGEST_CONTENT", 2**20)
    monkeypatch.setattr(archives, "MOST_FILES", 3)
    assert cause in upload(client, {"a.zip": content}).json()["detail"]
    assert layers(client) == {}


def test_an_import_sent_again_with_its_receipt_adds_nothing(client):
    first, again = (upload(client, {"a.txt": b"Ada left."}, receipt="r" * 16) for _ in range(2))
    assert (again.json(), layers(client)) == (first.json(), {"a": ["key"]})


@pytest.mark.parametrize("format", BOTH_WAYS)
def test_a_document_is_exported_under_its_new_name_and_language(client, tmp_path, format):
    rendered = formats.render_files(marked(STORY), format)
    (layer,) = upload(client, {f"story{k}": v.encode() for k, v in rendered.items()}).json()
    assert client.put("/ui/documents/1", json={"name": "conte", "language": "fr"}).is_success
    for name, content in download(client, layer, format).items():
        (tmp_path / name).write_bytes(content)
    (back,) = formats.read(tmp_path / f"conte{formats.FORMATS[format].suffixes[0]}")
    assert back.document.id == "conte"
    assert back.document.language in ("fr", None)


@pytest.mark.parametrize(
    ("name", "language", "cause"),
    [
        ("other", "en", "another document"),
        (" ", "en", "needs a name"),
        ("a", "xx", "unknown language"),
    ],
)
def test_a_bad_name_or_language_changes_nothing(client, path, name, language, cause):
    OpenLayer(path, STORY), OpenLayer(path, "[Cy|1] left.", id="other")
    response = client.put("/ui/documents/1", json={"name": name, "language": language})
    assert cause in response.json()["detail"]
    assert list(layers(client)) == ["story", "other"]


@pytest.mark.parametrize("corrected", [False, True])
def test_a_new_language_cuts_the_words_again_unless_sentences_were_corrected(
    client, path, corrected
):
    work = OpenLayer(path, "[Zoé|1] l'aime. [Elle|1] part.")
    before = work.state["starts"]
    if corrected:
        edit(client, work.id, op="divide", token=1, level="sentence")
    response = client.put("/ui/documents/1", json={"name": "story", "language": "fr"})
    assert (work.state["language"], work.chains) == ("fr", [["Zoé", "Elle"]])
    assert (work.state["starts"] == before) == ("keeps its tokens" in warned(response)) == corrected
    document = work.annotated.document
    assert document.text[slice(*document.char_span(*document.sentences[-1]))] == "Elle part."


def test_a_document_that_gained_a_layer_elsewhere_is_not_deleted(client, path):
    OpenLayer(path, STORY), OpenLayer(path, STORY, "theirs")
    assert client.delete("/ui/documents/1?layers=1").status_code == 409
    assert layers(client) == {"story": ["key", "theirs"]}


def test_a_file_with_predictions_beside_its_key_gives_them_as_a_response(client):
    words, clusters = [["Ada", "saw", "her"]], {"clusters": [[[0, 0]], [[2, 2]]]}
    record = {"doc_key": "d", "sentences": words, "predicted_clusters": [[[0, 0], [2, 2]]]}
    files = {"d.jsonlines": json.dumps(record | clusters).encode()}
    ids = [upload(client, files, layer=role, role=role).json()[0] for role in ("key", "response")]
    assert [len(client.get(f"/ui/layers/{id}").json()["entities"]) for id in ids] == [2, 1]


@pytest.mark.parametrize(
    "text", ["Ada ran.\nHome she didn't.\nThe end", "Ada ran. Home\r\nshe didn’t.  The end\n"]
)
def test_a_treebank_imported_onto_a_text_is_written_back_whole(client, cli, path, text):
    table = with_tabs(THREE).replace("Entity=(e2", "Bridge=e1<e2|Entity=(e2")
    upload(client, {"trees.txt": text.encode()})
    (layer,) = upload(client, {"trees.conllu": table.encode()}, layer="trees").json()
    body = {"name": "copy", "source": layer, "copy_annotation": True}
    copy = client.post("/ui/layers", json=body).json()
    edit(client, copy, op="add", start=4, end=7)
    assert layers(client) == {"trees": ["key", "trees", "copy"]}
    assert (
        cli("convert", f"{path}:trees", "--to", "conllu").out
        == exported(client, layer, "conllu").text
    )
    for response in (exported(client, own, "conllu") for own in (layer, copy)):
        assert own_columns(response.text, range(9)) == own_columns(table, range(9))
        assert all(kept in response.text for kept in ("Colour=red", "Bridge=e1<e2", "# note ="))
        assert not warned(response)


def test_each_layer_is_written_back_with_its_own_files_markup_or_says_so(client):
    files = {f"{n}.sacr": f"#by:{n}\n\n{{A Ada}} said “no”.".encode() for n in ("one", "two")}
    files["three.sacr"] = b'#by:three\n\n{A Ada} said "no".'
    one, two, three = (exported(client, layer, "sacr") for layer in upload(client, files).json())
    assert ("#by:one" in one.text, "#by:two" in two.text, "#by" in three.text) == (
        True,
        True,
        False,
    )
    assert "left out" in warned(three)
